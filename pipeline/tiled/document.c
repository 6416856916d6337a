#include "tiled/document.h"

#include <stdlib.h>

const char *const TMX_TYPE_NAMES[] = {"string", "int",    "float", "bool", "color",
                                      "file",   "object", "class", "list", NULL};
const char *const TMX_TERRAIN_SET_KIND_NAMES[] = {"mixed", "corner", "edge", NULL};
const char *const TMX_ALIGNMENT_NAMES[] = {"unspecified", "topleft",     "top",   "topright",
                                           "left",        "center",      "right", "bottomleft",
                                           "bottom",      "bottomright", NULL};

static int compare_name_to_property(const void *name, const void *property)
{
    return strcmp(name, ((const TmxProperty *)property)->name);
}

const TmxProperty *tmx_property(TmxProperties properties, const char *name)
{
    return properties.count ? bsearch(name, properties.items, properties.count, sizeof(TmxProperty),
                                      compare_name_to_property)
                            : NULL;
}

static int compare_id_to_tile(const void *id, const void *tile)
{
    return *(const int *)id - ((const TmxTile *)tile)->id;
}

const TmxTile *tmx_tile(const TmxTileset *tileset, int id)
{
    return tileset->tiles.count ? bsearch(&id, tileset->tiles.items, tileset->tiles.count,
                                          sizeof(TmxTile), compare_id_to_tile)
                                : NULL;
}

bool tmx_has_tile(const TmxTileset *tileset, int id)
{
    return id >= 0 && id < tileset->id_limit && (tileset->image || tmx_tile(tileset, id));
}

TmxPicture tmx_picture(const TmxTileset *tileset, int id)
{
    if (!tileset->image) {
        return tmx_tile(tileset, id)->picture;
    }
    return (TmxPicture){
        .image = tileset->image,
        .x = tileset->margin + id % tileset->columns * (tileset->tile_width + tileset->spacing),
        .y = tileset->margin + id / tileset->columns * (tileset->tile_height + tileset->spacing),
        .width = tileset->tile_width,
        .height = tileset->tile_height,
    };
}

TmxCell tmx_cell(TmxTilesetUses tilesets, uint32_t gid)
{
    uint32_t number = gid & ~TMX_FLIPS;
    size_t low = 0;
    for (size_t high = tilesets.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (tilesets.items[middle].first_gid <= number) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (low == 0) {
        return (TmxCell){0};
    }
    const TmxTilesetUse *use = &tilesets.items[low - 1];
    int id = (int)(number - use->first_gid);
    return tmx_has_tile(use->tileset, id) ? (TmxCell){use->tileset, id, gid & TMX_FLIPS}
                                          : (TmxCell){0};
}

TmxPoint tmx_object_corner(const TmxObject *object)
{
    if (!object->cell.tileset) {
        return object->at;
    }
    TmxAlignment alignment = object->cell.tileset->object_alignment;
    // The nine alignments run in rows of three.
    int place = (int)(alignment ? alignment : TMX_ALIGN_BOTTOM_LEFT) - TMX_ALIGN_TOP_LEFT;
    return (TmxPoint){object->at.x - object->width * (place % 3) / 2,
                      object->at.y - object->height * (place / 3) / 2};
}

TmxUpright tmx_object_upright(const TmxObject *object)
{
    const Decimal quarter = 90 * DECIMAL_UNIT;
    Decimal turns = (object->rotation % (4 * quarter) + 4 * quarter + quarter / 2) / quarter % 4;
    TmxPoint at = object->at;
    TmxUpright box = {
        tmx_object_corner(object), {object->width, object->height}, object->cell.flips};
    for (Decimal turn = 0; turn < turns; turn++) {
        box =
            (TmxUpright){{at.x - (box.corner.y - at.y) - box.size.y, at.y + (box.corner.x - at.x)},
                         {box.size.y, box.size.x},
                         (~box.flips & TMX_FLIP_DIAGONAL) |
                             (box.flips & TMX_FLIP_HORIZONTAL ? TMX_FLIP_VERTICAL : 0) |
                             (box.flips & TMX_FLIP_VERTICAL ? 0 : TMX_FLIP_HORIZONTAL)};
    }
    return box;
}

TmxLayer *tmx_layer(TmxLayers layers, const char *name)
{
    for (size_t i = 0; i < layers.count; i++) {
        if (text_equal(layers.items[i].name, name)) {
            return &layers.items[i];
        }
    }
    return NULL;
}

TmxLayer tmx_new_layer(TmxLayerKind kind, const char *name)
{
    return (TmxLayer){.kind = kind,
                      .name = name,
                      .class_name = "",
                      .blend_mode = "normal",
                      .visible = true,
                      .opacity = DECIMAL_UNIT,
                      .parallax = {DECIMAL_UNIT, DECIMAL_UNIT},
                      .tint = TMX_NO_COLOR,
                      .draw_order = "index",
                      .color = TMX_NO_COLOR};
}

TmxObject tmx_new_object(TmxShape shape, Point at, int width, int height)
{
    return (TmxObject){.name = "",
                       .class_name = "",
                       .shape = shape,
                       .at = {at.x * DECIMAL_UNIT, at.y * DECIMAL_UNIT},
                       .width = width * DECIMAL_UNIT,
                       .height = height * DECIMAL_UNIT,
                       .opacity = DECIMAL_UNIT,
                       .visible = true};
}

bool is_named_as_tiled_map(Arena *arena, const char *path)
{
    const char *folded = text_lower(arena, slice_of(path));
    return text_ends(folded, ".tmx") || text_ends(folded, ".tmj");
}
