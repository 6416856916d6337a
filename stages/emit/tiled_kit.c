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

static void add_own_object(TiledMap *map, const OwnObject *own)
{
    size_t layers_before = map->layers.count;
    TmxLayer *layer = tiled_object_layer(map, own->layer->name);
    if (map->layers.count > layers_before) {
        const char *name = layer->name;
        *layer = *own->layer;
        layer->name = name;
        layer->offset = (TmxPoint){0, 0};
        layer->visible = true;
        layer->objects.count = layer->objects.capacity = 0;
    }
    PUSH(map->arena, layer->objects, own->object);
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

void add_kit_objects(TiledMap *map, const KitTiles *kit, OwnObjects objects)
{
    for (size_t i = 0; i < objects.count; i++) {
        add_own_object(map, &objects.items[i]);
    }
    choose_tilesets(map, kit->tilesets);
}
