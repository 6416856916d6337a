// A map: its groups flattened and, if it is infinite, its chunks joined.
#include "core/numbers.h"
#include "tiled/reading.h"

#include <limits.h>

typedef struct {
    size_t layer;
    Box box;
    const uint32_t *gids;
} Chunk;

typedef struct {
    TmxReading *reading;
    TmxMap *map;
    LIST(Chunk) chunks;
} Drawing;

static const char *const LAYER_ELEMENTS[] = {[TMX_TILE_LAYER] = "layer",
                                             [TMX_OBJECT_LAYER] = "objectgroup",
                                             [TMX_IMAGE_LAYER] = "imagelayer",
                                             [TMX_GROUP_LAYER] = "group"};

// NULL after an error.
static uint32_t *new_layer_gids(TmxReading *reading, const TmxMap *map, Source source)
{
    size_t count = (size_t)map->width * (size_t)map->height;
    return tmx_spend(reading, source, &reading->squares, count, TMX_MAX_SQUARES,
                     "squares in all its layers")
               ? NEW_ARRAY(reading->arena, uint32_t, count)
               : NULL;
}

static void read_chunk(Drawing *drawing, TmxEncoding encoding, const TmxNode *node)
{
    TmxReading *reading = drawing->reading;
    int most_x = TMX_MAX_COORDINATE / drawing->map->tile_width;
    int most_y = TMX_MAX_COORDINATE / drawing->map->tile_height;
    int x = tmx_int(reading, node, "x", -most_x, most_x, 0);
    int y = tmx_int(reading, node, "y", -most_y, most_y, 0);
    int width = tmx_required_int(reading, node, "width", 1, TMX_MAX_SIDE);
    int height = tmx_required_int(reading, node, "height", 1, TMX_MAX_SIDE);
    size_t count = (size_t)width * (size_t)height;
    if (tmx_spend(reading, tmx_source(reading, node), &reading->chunk_squares, count,
                  TMX_MAX_SQUARES, "squares in all its chunks")) {
        Box box = {x, y, x + width - 1, y + height - 1};
        uint32_t *gids = NEW_ARRAY(reading->scratch, uint32_t, count);
        tmx_read_gids(reading, encoding, node, box, gids);
        PUSH(reading->scratch, drawing->chunks, (Chunk){drawing->map->layers.count, box, gids});
    }
}

// For the layer that is added to the map next.
static void read_squares(Drawing *drawing, const TmxNode *node, TmxLayer *layer)
{
    TmxReading *reading = drawing->reading;
    const TmxMap *map = drawing->map;
    // In JSON, the layer itself has all that XML puts in <data>.
    const TmxNode *data = tmx_child(node, "data") ? tmx_child(node, "data") : node;
    TmxEncoding encoding = tmx_read_encoding(reading, data);
    if (map->infinite) {
        Slice text = data->text;
        if (slice_word(&text, " \t\r\n").length) {
            tmx_fail(reading, layer->source,
                     "the map is infinite, but this layer is not in chunks; open the file in Tiled "
                     "and save it again");
        }
        for (const TmxNode *chunk = NULL; tmx_each(reading, data, "chunk", &chunk);) {
            read_chunk(drawing, encoding, chunk);
        }
        return;
    }
    if (tmx_int(reading, node, "width", 0, INT_MAX, map->width) != map->width ||
        tmx_int(reading, node, "height", 0, INT_MAX, map->height) != map->height) {
        tmx_fail(reading, layer->source,
                 "this layer is not %d by %d squares, as its map is; use Map > Resize Map in Tiled",
                 map->width, map->height);
    }
    uint32_t *gids = new_layer_gids(reading, map, layer->source);
    if (gids) {
        tmx_read_gids(reading, encoding, data, (Box){0, 0, map->width - 1, map->height - 1}, gids);
    }
    layer->gids = gids;
}

static void read_layers(Drawing *drawing, const TmxNode *parent, const TmxLayer *group)
{
    TmxReading *reading = drawing->reading;
    for (const TmxNode *node = parent->first_child; node && !reading->failed; node = node->next) {
        size_t kind = 0;
        while (kind < COUNT_OF(LAYER_ELEMENTS) && !tmx_node_is(node, LAYER_ELEMENTS[kind])) {
            kind++;
        }
        if (kind == COUNT_OF(LAYER_ELEMENTS) ||
            !tmx_spend(reading, tmx_source(reading, node), &reading->layers, 1, TMX_MAX_LAYERS,
                       "layers")) {
            continue;
        }
        TmxLayer layer = tmx_read_layer(reading, node, (TmxLayerKind)kind, group);
        if (kind == TMX_GROUP_LAYER) {
            read_layers(drawing, node, arena_copy(reading->arena, &layer, sizeof layer));
            continue;
        }
        if (kind == TMX_TILE_LAYER) {
            read_squares(drawing, node, &layer);
        }
        PUSH(reading->arena, drawing->map->layers, layer);
    }
}

// Its left lies beyond its right if there is no tile.
static Box box_round_tiles(const Drawing *drawing)
{
    Box box = {INT_MAX, INT_MAX, INT_MIN, INT_MIN};
    for (size_t i = 0; i < drawing->chunks.count; i++) {
        const Chunk *chunk = &drawing->chunks.items[i];
        const uint32_t *gid = chunk->gids;
        for (int y = chunk->box.top; y <= chunk->box.bottom; y++) {
            for (int x = chunk->box.left; x <= chunk->box.right; x++) {
                if (*gid++) {
                    box = (Box){min_int(box.left, x), min_int(box.top, y), max_int(box.right, x),
                                max_int(box.bottom, y)};
                }
            }
        }
    }
    return box;
}

static void copy_chunk(const TmxMap *map, const Chunk *chunk, uint32_t *gids)
{
    const uint32_t *gid = chunk->gids;
    for (int y = chunk->box.top; y <= chunk->box.bottom; y++) {
        for (int x = chunk->box.left; x <= chunk->box.right; x++, gid++) {
            if (*gid) {
                gids[(y - map->origin.y) * map->width + (x - map->origin.x)] = *gid;
            }
        }
    }
}

static void move_to_origin(const TmxMap *map, TmxLayer *layer)
{
    TmxPoint origin = {DECIMAL_UNIT * map->origin.x * map->tile_width,
                       DECIMAL_UNIT * map->origin.y * map->tile_height};
    if (layer->kind == TMX_IMAGE_LAYER) {
        layer->offset.x -= origin.x;
        layer->offset.y -= origin.y;
    }
    for (size_t i = 0; i < layer->objects.count; i++) {
        layer->objects.items[i].at.x -= origin.x;
        layer->objects.items[i].at.y -= origin.y;
    }
}

static bool fit_to_tiles(const Drawing *drawing)
{
    TmxMap *map = drawing->map;
    Box box = box_round_tiles(drawing);
    if (box.left > box.right) {
        return tmx_fail(drawing->reading, map->source,
                        "this infinite map has no tiles, and so no size; draw some in Tiled");
    }
    map->origin = (Point){box.left, box.top};
    map->width = box.right - box.left + 1;
    map->height = box.bottom - box.top + 1;
    return max_int(map->width, map->height) <= TMX_MAX_SIDE ||
           tmx_fail(drawing->reading, map->source,
                    "the tiles of this infinite map reach from %d,%d to %d,%d, but a side can have "
                    "at most %d squares; erase the stray ones in Tiled",
                    box.left, box.top, box.right, box.bottom, TMX_MAX_SIDE);
}

static void join_chunks(const Drawing *drawing)
{
    TmxMap *map = drawing->map;
    size_t next = 0;
    for (size_t i = 0; i < map->layers.count; i++) {
        TmxLayer *layer = &map->layers.items[i];
        move_to_origin(map, layer);
        if (layer->kind != TMX_TILE_LAYER) {
            continue;
        }
        uint32_t *gids = new_layer_gids(drawing->reading, map, layer->source);
        if (!gids) {
            return;
        }
        for (; next < drawing->chunks.count && drawing->chunks.items[next].layer == i; next++) {
            copy_chunk(map, &drawing->chunks.items[next], gids);
        }
        layer->gids = gids;
    }
}

const TmxMap *tmx_read_map_node(TmxReading *reading, const TmxNode *root)
{
    TmxMap *map = NEW(reading->arena, TmxMap);
    map->source = tmx_source(reading, root);
    map->path = reading->path;
    const char *orientation = tmx_attribute(root, "orientation");
    if (!text_equal(orientation, "orthogonal")) {
        tmx_fail(reading, map->source,
                 "this map's orientation is %.*s, and only square grids can be used; in Tiled, set "
                 "Orientation to Orthogonal under Map > Map Properties",
                 QUOTED(slice_of(orientation ? orientation : "not given")));
    }
    map->class_name = tmx_string(reading, root, "class", "");
    map->render_order = tmx_string(reading, root, "renderorder", "right-down");
    map->infinite = tmx_bool(reading, root, "infinite", false);
    if (!map->infinite) {
        map->width = tmx_required_int(reading, root, "width", 1, TMX_MAX_SIDE);
        map->height = tmx_required_int(reading, root, "height", 1, TMX_MAX_SIDE);
    }
    map->tile_width = tmx_required_int(reading, root, "tilewidth", 1, TMX_MAX_IMAGE_SIDE);
    map->tile_height = tmx_required_int(reading, root, "tileheight", 1, TMX_MAX_IMAGE_SIDE);
    map->background = tmx_color(reading, root, "backgroundcolor", TMX_NO_COLOR);
    map->properties = tmx_read_properties(reading, root);
    tmx_read_tileset_uses(reading, root);
    map->tilesets = reading->tilesets;
    Drawing drawing = {.reading = reading, .map = map};
    read_layers(&drawing, root, NULL);
    if (map->infinite && !reading->failed && fit_to_tiles(&drawing)) {
        join_chunks(&drawing);
    }
    return map;
}
