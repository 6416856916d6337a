// Tilesets and their tiles.
#include "core/numbers.h"
#include "tiled/reading.h"

#include <limits.h>
#include <stdlib.h>

enum { LARGEST_FIRST_GID = (1 << 28) - 1 }; // the bits above it are a gid's flags

static bool check_size_known(TmxReading *reading, const TmxImage *image)
{
    return (image->width > 0 && image->height > 0) ||
           tmx_fail(reading, image->source,
                    "the size of the image '%s' is not known; make it a PNG, or save the tileset "
                    "again in Tiled",
                    image->path);
}

// Like Tiled, this asks for no margin after the last tile.
static int tiles_along(const TmxTileset *tileset, int image_side, int tile_side)
{
    return max_int(0, image_side - tileset->margin + tileset->spacing) /
           (tile_side + tileset->spacing);
}

static void cut_image(TmxReading *reading, const TmxNode *node, TmxTileset *tileset)
{
    const TmxImage *image = tileset->image;
    if (!check_size_known(reading, image)) {
        return;
    }
    int columns = tiles_along(tileset, image->width, tileset->tile_width);
    int count = columns * tiles_along(tileset, image->height, tileset->tile_height);
    if (count == 0 || count > TMX_MAX_TILES) {
        tmx_fail(reading, tmx_source(reading, node),
                 "the image '%s' holds %d tiles, but must hold from 1 to %d; check the tile size, "
                 "margin and spacing in Tiled",
                 image->path, count, TMX_MAX_TILES);
    } else if (tileset->columns && tileset->columns != columns) {
        tmx_fail(reading, image->source,
                 "the image '%s' is %d tiles wide, but was %d when the tileset was saved; open the "
                 "tileset and its maps in Tiled, let it adjust them, and save them",
                 image->path, columns, tileset->columns);
    }
    tileset->columns = columns;
    tileset->tile_count = tileset->id_limit = count;
}

static TmxPicture read_own_picture(TmxReading *reading, const TmxNode *node)
{
    const TmxImage *image = tmx_read_image(reading, node);
    TmxPicture picture = {.image = image};
    if (!image) {
        tmx_fail(reading, tmx_source(reading, node),
                 "this tile has no image; choose one in Tiled, or remove the tile");
    } else if (check_size_known(reading, image)) {
        picture.x = tmx_int(reading, node, "x", 0, image->width - 1, 0);
        picture.y = tmx_int(reading, node, "y", 0, image->height - 1, 0);
        int wide = image->width - picture.x, high = image->height - picture.y;
        picture.width = tmx_int(reading, node, "width", 1, wide, wide);
        picture.height = tmx_int(reading, node, "height", 1, high, high);
    }
    return picture;
}

static TmxTile read_tile(TmxReading *reading, const TmxNode *node, const TmxTileset *tileset,
                         int id)
{
    TmxTile tile = {.source = tmx_source(reading, node), .id = id};
    tile.class_name = tmx_class(reading, node, "");
    tile.probability =
        tmx_decimal(reading, node, "probability", 0, TMX_MAX_PROBABILITY, DECIMAL_UNIT);
    tile.picture = tileset->image ? tmx_picture(tileset, id) : read_own_picture(reading, node);
    tile.properties = tmx_read_properties(reading, node);
    for (const TmxNode *child = NULL; tmx_each(reading, node, "frame", &child);) {
        TmxFrame frame;
        frame.tile = tmx_required_int(reading, child, "tileid", 0, TMX_MAX_TILES - 1);
        frame.milliseconds = tmx_int(reading, child, "duration", 0, INT_MAX, 0);
        PUSH(reading->arena, tile.animation, frame);
    }
    const TmxNode *shapes = tmx_child(node, "objectgroup");
    if (shapes) {
        TmxLayer collision = tmx_read_layer(reading, shapes, TMX_OBJECT_LAYER, NULL);
        tile.collision = arena_copy(reading->arena, &collision, sizeof collision);
    }
    return tile;
}

static int compare_tiles(const void *one, const void *other)
{
    const TmxTile *a = one, *b = other;
    return a->id != b->id ? a->id - b->id : a->source.line - b->source.line;
}

static void read_tiles(TmxReading *reading, const TmxNode *node, TmxTileset *tileset)
{
    size_t count = 0;
    if (!tmx_spend(reading, tileset->source, &count, tmx_count_children(node, "tile"),
                   TMX_MAX_TILES, "tiles in a tileset")) {
        return;
    }
    TMX_RESERVE(reading->arena, tileset->tiles, count);
    for (const TmxNode *child = NULL; tmx_each(reading, node, "tile", &child);) {
        int id = tmx_required_int(reading, child, "id", 0, TMX_MAX_TILES - 1);
        if (tileset->image && id >= tileset->id_limit) {
            // Tiled keeps what it knew of such a tile, in case the image grows again.
            log_warning(reading->reader->log, tmx_source(reading, child),
                        "tile %d lies beyond the image '%s', and is left out", id,
                        tileset->image->path);
        } else {
            tileset->tiles.items[tileset->tiles.count++] = read_tile(reading, child, tileset, id);
        }
    }
    qsort(tileset->tiles.items, tileset->tiles.count, sizeof(TmxTile), compare_tiles);
    if (!tileset->image && tileset->tiles.count) {
        tileset->tile_count = (int)tileset->tiles.count;
        tileset->id_limit = tileset->tiles.items[tileset->tiles.count - 1].id + 1;
    }
}

static void check_tiles(TmxReading *reading, const TmxTileset *tileset)
{
    for (size_t i = 0; i < tileset->tiles.count && !reading->failed; i++) {
        const TmxTile *tile = &tileset->tiles.items[i];
        if (i > 0 && tileset->tiles.items[i - 1].id == tile->id) {
            tmx_fail(reading, tile->source, "tile %d is described twice; remove one", tile->id);
        }
        for (size_t frame = 0; frame < tile->animation.count; frame++) {
            int shown = tile->animation.items[frame].tile;
            if (!tmx_has_tile(tileset, shown)) {
                tmx_fail(reading, tile->source,
                         "the animation of tile %d shows tile %d, which the tileset lacks; remove "
                         "that frame in Tiled's Tile Animation Editor",
                         tile->id, shown);
            }
        }
    }
}

static void read_drawing(TmxReading *reading, const TmxNode *node, TmxTileset *tileset)
{
    tileset->object_alignment =
        (TmxAlignment)tmx_choice(reading, node, "objectalignment", TMX_ALIGNMENT_NAMES);
    tileset->tile_render_size = tmx_string(reading, node, "tilerendersize", "tile");
    tileset->fill_mode = tmx_string(reading, node, "fillmode", "stretch");
    tileset->background = tmx_color(reading, node, "backgroundcolor", TMX_NO_COLOR);
    const TmxNode *offset = tmx_child(node, "tileoffset");
    if (offset) {
        int most = TMX_MAX_IMAGE_SIDE;
        tileset->tile_offset.x = tmx_int(reading, offset, "x", -most, most, 0);
        tileset->tile_offset.y = tmx_int(reading, offset, "y", -most, most, 0);
    }
    const TmxNode *grid = tmx_child(node, "grid");
    if (grid) {
        tileset->grid.orientation = tmx_string(reading, grid, "orientation", "orthogonal");
        tileset->grid.width = tmx_int(reading, grid, "width", 0, TMX_MAX_IMAGE_SIDE, 0);
        tileset->grid.height = tmx_int(reading, grid, "height", 0, TMX_MAX_IMAGE_SIDE, 0);
    }
    const TmxNode *allowed = tmx_child(node, "transformations");
    if (allowed) {
        tileset->transformations.flip_horizontally = tmx_bool(reading, allowed, "hflip", false);
        tileset->transformations.flip_vertically = tmx_bool(reading, allowed, "vflip", false);
        tileset->transformations.rotate = tmx_bool(reading, allowed, "rotate", false);
        tileset->transformations.prefer_untransformed =
            tmx_bool(reading, allowed, "preferuntransformed", false);
    }
}

TmxTileset *tmx_read_tileset_node(TmxReading *reading, const TmxNode *node)
{
    TmxTileset *tileset = NEW(reading->arena, TmxTileset);
    tileset->source = tmx_source(reading, node);
    tileset->name = tmx_string(reading, node, "name", "");
    tileset->class_name = tmx_string(reading, node, "class", "");
    tileset->image = tmx_read_image(reading, node);
    int least = tileset->image ? 1 : 0; // an empty collection has no size yet
    tileset->tile_width = tmx_required_int(reading, node, "tilewidth", least, TMX_MAX_IMAGE_SIDE);
    tileset->tile_height = tmx_required_int(reading, node, "tileheight", least, TMX_MAX_IMAGE_SIDE);
    tileset->spacing = tmx_int(reading, node, "spacing", 0, TMX_MAX_IMAGE_SIDE, 0);
    tileset->margin = tmx_int(reading, node, "margin", 0, TMX_MAX_IMAGE_SIDE, 0);
    tileset->columns = tmx_int(reading, node, "columns", 0, TMX_MAX_TILES, 0);
    tileset->properties = tmx_read_properties(reading, node);
    read_drawing(reading, node, tileset);
    if (tileset->image) {
        cut_image(reading, node, tileset);
    }
    read_tiles(reading, node, tileset);
    check_tiles(reading, tileset);
    tmx_read_terrain_sets(reading, node, tileset);
    return tileset;
}

void tmx_read_tileset_uses(TmxReading *reading, const TmxNode *root)
{
    TmxTilesetUses uses = {0};
    size_t count = 0;
    int least_gid = 1;
    for (const TmxNode *node = NULL; tmx_each(reading, root, "tileset", &node);) {
        TmxTilesetUse use = {.source = tmx_source(reading, node)};
        int first_gid = tmx_required_int(reading, node, "firstgid", least_gid, LARGEST_FIRST_GID);
        const char *target = tmx_attribute(node, "source");
        tmx_spend(reading, use.source, &count, 1, TMX_MAX_TILESETS, "tilesets");
        use.first_gid = (uint32_t)first_gid;
        use.tileset = target ? tmx_external_tileset(reading, use.source, target)
                             : tmx_read_tileset_node(reading, node);
        if (!reading->failed) {
            PUSH(reading->arena, uses, use);
            // A tileset with no tiles shares its first gid with the next.
            least_gid = first_gid + (use.tileset->id_limit > 0);
        }
    }
    reading->tilesets = uses;
}
