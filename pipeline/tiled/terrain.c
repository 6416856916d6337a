// Terrain sets, from each of the three forms that Tiled has saved them in:
//
//     1.5 and later   a Wang set with one list of colours, and a type
//     up to 1.4       a Wang set with colours for edges and others for corners
//     up to 1.4       a tileset's terrain types, which its tiles name by their corners
#include "tiled/reading.h"

#include <stdlib.h>

// Which of a set's terrains the numbers for one place on a tile count through.
typedef struct {
    int skipped, count;
} Numbering;

static int read_icon(TmxReading *reading, const TmxNode *node, const TmxTileset *tileset)
{
    int id = tmx_int(reading, node, "tile", TMX_NO_TILE, TMX_MAX_TILES - 1, TMX_NO_TILE);
    return tmx_has_tile(tileset, id) ? id : TMX_NO_TILE;
}

static Numbering read_terrains(TmxReading *reading, const TmxNode *owner, const char *element,
                               const TmxTileset *tileset, TmxTerrainSet *set)
{
    Numbering numbering = {.skipped = (int)set->terrains.count};
    size_t count = set->terrains.count;
    for (const TmxNode *node = NULL; tmx_each(reading, owner, element, &node);) {
        TmxTerrain terrain = {.source = tmx_source(reading, node)};
        tmx_spend(reading, terrain.source, &count, 1, TMX_MAX_TERRAINS, "terrains in a set");
        terrain.name = tmx_string(reading, node, "name", "");
        terrain.class_name = tmx_string(reading, node, "class", "");
        terrain.color = tmx_color(reading, node, "color", TMX_NO_COLOR);
        terrain.icon = read_icon(reading, node, tileset);
        terrain.probability =
            tmx_decimal(reading, node, "probability", 0, TMX_MAX_PROBABILITY, DECIMAL_UNIT);
        terrain.properties = tmx_read_properties(reading, node);
        PUSH(reading->arena, set->terrains, terrain);
        numbering.count++;
    }
    return numbering;
}

// Exactly `count` numbers between commas. One that is left out is -1.
static bool parse_numbers(const char *text, int64_t *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        Slice field = {text, strcspn(text, ",")};
        text += field.length;
        if (*text != (i + 1 < count ? ',' : '\0')) {
            return false;
        }
        text += *text == ',';
        Slice word = slice_word(&field, " \t\r\n");
        numbers[i] = -1;
        if ((word.length && !slice_to_int(word, &numbers[i])) ||
            slice_word(&field, " \t\r\n").length) {
            return false;
        }
    }
    return true;
}

// The older XML has a hexadecimal digit for each place, with the top last.
static bool parse_wang_id(const char *text, int64_t numbers[TMX_PLACES])
{
    if (!text_starts(text, "0x")) {
        return parse_numbers(text, numbers, TMX_PLACES);
    }
    char *end;
    unsigned long long digits = strtoull(text, &end, 16);
    for (int place = 0; place < TMX_PLACES; place++, digits >>= 4) {
        numbers[place] = (int64_t)(digits & 0xf);
    }
    return !*end && !digits;
}

static void refuse_terrains(TmxReading *reading, Source source, const char *text)
{
    tmx_fail(reading, source,
             "'%.*s' does not give this tile terrains of its set; mark the tile again in Tiled",
             QUOTED(slice_of(text)));
}

static void add_tile(TmxReading *reading, const TmxTileset *tileset, TmxTerrainSet *set,
                     TmxTerrainTile tile)
{
    if (tmx_has_tile(tileset, tile.tile)) {
        PUSH(reading->arena, set->tiles, tile);
    } else if (!reading->failed) {
        log_warning(reading->reader->log, tile.source,
                    "the terrain set '%.*s' marks tile %d, which the tileset lacks; it is left out",
                    QUOTED(slice_of(set->name)), tile.tile);
    }
}

static TmxTerrainTile read_wang_tile(TmxReading *reading, const TmxNode *node, Numbering edges,
                                     Numbering corners)
{
    TmxTerrainTile tile = {.source = tmx_source(reading, node)};
    tile.tile = tmx_required_int(reading, node, "tileid", 0, TMX_MAX_TILES - 1);
    const char *text = tmx_attribute(node, "wangid");
    int64_t numbers[TMX_PLACES];
    bool valid = text && parse_wang_id(text, numbers);
    for (int place = 0; valid && place < TMX_PLACES; place++) {
        Numbering numbering = place % 2 ? corners : edges;
        valid = numbers[place] >= 0 && numbers[place] <= numbering.count;
        if (valid && numbers[place]) {
            tile.terrain_at[place] = (uint8_t)(numbering.skipped + numbers[place]);
        }
    }
    if (!valid) {
        refuse_terrains(reading, tile.source, text ? text : "");
    }
    return tile;
}

// The older form could list a tile again as it looks when flipped. The newer has no place for it.
static bool is_flipped(TmxReading *reading, const TmxNode *node)
{
    return tmx_bool(reading, node, "hflip", false) || tmx_bool(reading, node, "vflip", false) ||
           tmx_bool(reading, node, "dflip", false);
}

static TmxTerrainSet read_wang_set(TmxReading *reading, const TmxNode *node,
                                   const TmxTileset *tileset)
{
    TmxTerrainSet set = {.source = tmx_source(reading, node)};
    set.name = tmx_string(reading, node, "name", "");
    set.class_name = tmx_string(reading, node, "class", "");
    set.kind = (TmxTerrainSetKind)tmx_choice(reading, node, "type", TMX_TERRAIN_SET_KIND_NAMES);
    set.icon = read_icon(reading, node, tileset);
    set.properties = tmx_read_properties(reading, node);
    Numbering edges = read_terrains(reading, node, "wangcolor", tileset, &set);
    Numbering corners = edges;
    if (!set.terrains.count) {
        edges = read_terrains(reading, node, "wangedgecolor", tileset, &set);
        corners = read_terrains(reading, node, "wangcornercolor", tileset, &set);
        if (!edges.count != !corners.count) {
            set.kind = edges.count ? TMX_EDGE_SET : TMX_CORNER_SET;
        }
    }
    for (const TmxNode *child = NULL; tmx_each(reading, node, "wangtile", &child);) {
        if (!is_flipped(reading, child)) {
            add_tile(reading, tileset, &set, read_wang_tile(reading, child, edges, corners));
        }
    }
    return set;
}

static TmxTerrainSet read_terrain_types(TmxReading *reading, const TmxNode *node,
                                        const TmxTileset *tileset)
{
    static const int CORNERS[] = {TMX_TOP_LEFT, TMX_TOP_RIGHT, TMX_BOTTOM_LEFT, TMX_BOTTOM_RIGHT};
    TmxTerrainSet set = {.source = tmx_source(reading, tmx_child(node, "terrain")),
                         .name = "Terrains",
                         .class_name = "",
                         .kind = TMX_CORNER_SET,
                         .icon = TMX_NO_TILE};
    int count = read_terrains(reading, node, "terrain", tileset, &set).count;
    for (const TmxNode *child = NULL; tmx_each(reading, node, "tile", &child);) {
        const char *text = tmx_attribute(child, "terrain");
        if (!text) {
            continue;
        }
        TmxTerrainTile tile = {.source = tmx_source(reading, child)};
        tile.tile = tmx_required_int(reading, child, "id", 0, TMX_MAX_TILES - 1);
        int64_t numbers[COUNT_OF(CORNERS)];
        bool valid = parse_numbers(text, numbers, COUNT_OF(CORNERS));
        for (size_t i = 0; valid && i < COUNT_OF(CORNERS); i++) {
            valid = numbers[i] >= -1 && numbers[i] < count;
            tile.terrain_at[CORNERS[i]] = valid ? (uint8_t)(numbers[i] + 1) : 0;
        }
        if (!valid) {
            refuse_terrains(reading, tile.source, text);
        }
        add_tile(reading, tileset, &set, tile);
    }
    return set;
}

void tmx_read_terrain_sets(TmxReading *reading, const TmxNode *node, TmxTileset *tileset)
{
    if (tmx_child(node, "terrain")) {
        PUSH(reading->arena, tileset->terrain_sets, read_terrain_types(reading, node, tileset));
    }
    for (const TmxNode *child = NULL; tmx_each(reading, node, "wangset", &child);) {
        PUSH(reading->arena, tileset->terrain_sets, read_wang_set(reading, child, tileset));
    }
}
