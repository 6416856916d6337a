// A map in a kit's tiles, with what the team drew in its rooms. Its gids are the kit's.
#include "stages/emit/tiled_art.h"

#include "art/kit_layers.h"

TmxObject **draw_with_kit(TiledMap *map, const Scene *scene, const TileMap *tiles)
{
    KitDrawing drawing = kit_drawing(map->arena, scene, tiles);
    map->tile_width = scene->kit->tile_width;
    map->tile_height = scene->kit->tile_height;
    map->layers = drawing.layers;
    return drawing.objects;
}

// The team's objects of one room, which are numbered anew in their order.
typedef struct {
    Arena *arena;
    Table new_ids; // an int, by the id in the room as text
} Numbering;

static Numbering number_objects(TiledMap *map, const Art *art)
{
    Numbering numbering = {.arena = map->arena};
    int next = map->next_object_id;
    for (const TmxLayer *layer = art->layers.items; layer != LIST_END(art->layers); layer++) {
        for (size_t i = 0; i < layer->objects.count; i++, next++) {
            table_put(map->arena, &numbering.new_ids,
                      text_format(map->arena, "%d", layer->objects.items[i].id),
                      arena_copy(map->arena, &next, sizeof next));
        }
    }
    return numbering;
}

// A reference to anything but an object of the team's leads nowhere afterwards.
static TmxProperties renumbered(const Numbering *numbering, TmxProperties properties)
{
    COPY_ITEMS(numbering->arena, properties);
    for (TmxProperty *own = properties.items; own != LIST_END(properties); own++) {
        own->members = renumbered(numbering, own->members);
        // Those of the baker's have no text.
        if (own->type == TMX_OBJECT && own->text && own->number) {
            const int *id = table_get(&numbering->new_ids, slice_of(own->text));
            own->number = id ? *id : 0;
        }
    }
    return properties;
}

// An entity that was drawn in the room may refer to them too.
static void renumber_in_things(TiledMap *map, PlacedArt placed, const Numbering *numbering,
                               int things_end)
{
    Box room = {placed.at.x, placed.at.y, placed.at.x + placed.art->width - 1,
                placed.at.y + placed.art->height - 1};
    for (TmxLayer *layer = map->layers.items; layer != LIST_END(map->layers); layer++) {
        for (size_t i = 0; i < layer->objects.count; i++) {
            TmxObject *object = &layer->objects.items[i];
            TmxPoint corner = tmx_object_corner(object);
            Point square = {
                (int)(corner.x / DECIMAL_UNIT / map->tile_width),
                (int)(((corner.y + object->height) / DECIMAL_UNIT - 1) / map->tile_height)};
            if (object->id < things_end && box_contains(room, square)) {
                object->properties = renumbered(numbering, object->properties);
            }
        }
    }
}

static void add_objects_of(TiledMap *map, const Scene *scene, PlacedArt placed,
                           const TmxLayer *from, const Numbering *numbering)
{
    size_t layers_before = map->layers.count;
    TmxLayer *layer = tiled_object_layer(map, from->name);
    if (map->layers.count > layers_before) {
        const char *name = layer->name;
        *layer = *from;
        layer->name = name;
        layer->offset = (TmxPoint){0, 0};
        layer->visible = true;
        layer->objects.count = layer->objects.capacity = 0;
    }
    for (size_t i = 0; i < from->objects.count; i++) {
        TmxObject object = placed_art_object(scene, placed, from, from->objects.items[i]);
        object.id = map->next_object_id++;
        object.properties = renumbered(numbering, object.properties);
        PUSH(map->arena, layer->objects, object);
    }
}

static void mark_tilesets_of(TmxTilesetUses all, const TmxLayer *layer, int size, bool *is_used)
{
    uint32_t first = 0; // the gids of the tileset that was found last
    uint32_t end = 0;
    for (int square = 0; layer->gids && square < size; square++) {
        uint32_t gid = layer->gids[square] & ~TMX_FLIPS;
        if (gid && (gid < first || gid >= end)) {
            size_t i = 0;
            while (i + 1 < all.count && all.items[i + 1].first_gid <= gid) {
                i++;
            }
            is_used[i] = true;
            first = all.items[i].first_gid;
            end = first + (uint32_t)all.items[i].tileset->id_limit;
        }
    }
    for (size_t n = 0; n < layer->objects.count; n++) {
        for (size_t i = 0; i < all.count; i++) {
            is_used[i] |= all.items[i].tileset == layer->objects.items[n].cell.tileset;
        }
    }
}

static void choose_tilesets(TiledMap *map, TmxTilesetUses all)
{
    bool *is_used = NEW_ARRAY(map->arena, bool, all.count);
    for (size_t i = 0; i < map->layers.count; i++) {
        mark_tilesets_of(all, &map->layers.items[i], map->width * map->height, is_used);
    }
    for (size_t i = 0; i < all.count; i++) {
        if (is_used[i]) {
            PUSH(map->arena, map->tilesets, all.items[i]);
        }
    }
}

void add_kit_objects(TiledMap *map, const Scene *scene)
{
    const int things_end = map->next_object_id;
    for (size_t i = 0; i < scene->art.count; i++) {
        PlacedArt placed = scene->art.items[i];
        Numbering numbering = number_objects(map, placed.art);
        renumber_in_things(map, placed, &numbering, things_end);
        for (size_t n = 0; n < placed.art->layers.count; n++) {
            const TmxLayer *layer = &placed.art->layers.items[n];
            if (layer->kind == TMX_OBJECT_LAYER) {
                add_objects_of(map, scene, placed, layer, &numbering);
            }
        }
    }
    choose_tilesets(map, scene->kit->tilesets);
}
