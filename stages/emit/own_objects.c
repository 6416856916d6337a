#include "stages/emit/own_objects.h"

#include "art/kit_layers.h"
#include "stages/emit/tiled_syntax.h"

// The top left square of the hand-made room that has this one. An edited level is all one drawing.
static Point origin_of_drawing(const Level *level, Point at)
{
    for (const Room *room = level->rooms.items; room != LIST_END(level->rooms); room++) {
        if (room->hand_made && box_contains(room->box, at)) {
            return (Point){room->box.left, room->box.top};
        }
    }
    return (Point){0, 0};
}

// Ids start afresh in each drawing, and a level may have one room twice.
static const char *key_of(Arena *arena, Point origin, const char *id)
{
    return text_format(arena, "%d,%d:%s", origin.x, origin.y, id);
}

static void note_id(const Level *level, TileMap *tiles, Point at, int drawn_id, int new_id)
{
    Arena *arena = level->arena;
    if (drawn_id) {
        table_put(arena, &tiles->new_ids,
                  key_of(arena, origin_of_drawing(level, at), text_format(arena, "%d", drawn_id)),
                  arena_copy(arena, &new_id, sizeof new_id));
    }
}

void number_drawn_objects(const Level *level, TileMap *tiles)
{
    int count = 0;
    for (const Thing *thing = tiles->things.items; thing != LIST_END(tiles->things); thing++) {
        note_id(level, tiles, thing->placed.at, thing->placed.entity->drawn_id,
                tiled_object_id(count++));
    }
    PlacedArts arts = level_scene(level).art;
    for (const PlacedArt *placed = arts.items; placed != LIST_END(arts); placed++) {
        TmxLayers layers = placed->art->layers;
        for (const TmxLayer *layer = layers.items; layer != LIST_END(layers); layer++) {
            for (size_t i = 0; i < layer->objects.count; i++) {
                note_id(level, tiles, placed->at, layer->objects.items[i].id,
                        tiled_object_id(count++));
            }
        }
    }
    const HandMap *edit = level->plan->edit;
    for (size_t i = 0; edit && i < edit->rooms.count; i++) {
        note_id(level, tiles, (Point){0, 0}, edit->rooms.items[i].drawn_id,
                tiled_object_id(count++));
    }
}

TmxProperties renumbered(Arena *arena, const Level *level, const TileMap *tiles, Point drawn_at,
                         TmxProperties properties)
{
    COPY_ITEMS(arena, properties);
    for (TmxProperty *own = properties.items; own != LIST_END(properties); own++) {
        own->members = renumbered(arena, level, tiles, drawn_at, own->members);
        // Those of the baker's have no text.
        if (own->type == TMX_OBJECT && own->text && own->number) {
            const char *key = key_of(arena, origin_of_drawing(level, drawn_at), own->text);
            const int *id = table_get(&tiles->new_ids, slice_of(key));
            own->number = id ? *id : 0;
        }
    }
    return properties;
}

OwnObjects level_own_objects(const Level *level, const TileMap *tiles)
{
    OwnObjects list = {0};
    if (!level->plan->game->kit) {
        return list;
    }
    const Scene scene = level_scene(level);
    for (const PlacedArt *placed = scene.art.items; placed != LIST_END(scene.art); placed++) {
        TmxLayers layers = placed->art->layers;
        for (const TmxLayer *layer = layers.items; layer != LIST_END(layers); layer++) {
            for (size_t i = 0; i < layer->objects.count; i++) {
                TmxObject object =
                    placed_art_object(&scene, *placed, layer, layer->objects.items[i]);
                object.id = tiled_object_id((int)(tiles->things.count + list.count));
                object.properties =
                    renumbered(level->arena, level, tiles, placed->at, object.properties);
                PUSH(level->arena, list, (OwnObject){object, layer});
            }
        }
    }
    return list;
}

TmxPoint in_squares(const Level *level, TmxPoint pixels)
{
    const KitTiles *kit = level->plan->game->kit;
    return (TmxPoint){pixels.x / kit->tile_width, pixels.y / kit->tile_height};
}

const char *own_shape_name(const TmxObject *object)
{
    const char *name = shape_name(object->shape);
    return name ? name : object->shape == TMX_TILE ? "tile" : "rectangle";
}

const char *own_points(Arena *arena, const Level *level, const TmxObject *object)
{
    Strings pairs = {0};
    for (size_t i = 0; i < object->points.count; i++) {
        TmxPoint point = in_squares(level, object->points.items[i]);
        PUSH(arena, pairs,
             text_format(arena, "%s,%s", decimal_text(arena, point.x),
                         decimal_text(arena, point.y)));
    }
    return pairs.count ? text_join(arena, pairs, " ") : NULL;
}
