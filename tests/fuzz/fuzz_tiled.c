// The input is Tiled's files, each after a form feed and a line with its path. The first is read,
// as a map, a tileset and a baked level, and may name the others. Any other path is an image.
#include "tests/fuzz/harness.h"

#include "run/verify/record_tiled.h"
#include "tiled/reader.h"

static const char PNG_HEADER[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x48\0\0\0\x14";

static bool fetch(void *context, Arena *arena, const char *path, Slice *content)
{
    const Files *files = context;
    if (!path_stays_inside(path)) {
        found_fault("the reader asked for %s", path);
    }
    *content = (Slice){PNG_HEADER, sizeof PNG_HEADER - 1};
    for (size_t i = 0; i < files->count; i++) {
        if (text_equal(files->items[i].path, path)) {
            // A copy, so that the sanitizer sees a read past its end, or after its time.
            *content = files->items[i].content;
            content->bytes = arena_copy(arena, content->bytes, content->length);
            break;
        }
    }
    return true;
}

static void check_tile(const TmxTileset *tileset, int id)
{
    if (!tileset || !tmx_has_tile(tileset, id)) {
        found_fault("tile %d is used, and is not there", id);
    }
    TmxPicture picture = tmx_picture(tileset, id);
    if (picture.x + picture.width > picture.image->width ||
        picture.y + picture.height > picture.image->height) {
        found_fault("tile %d lies beyond its image", id);
    }
}

static void check_properties(TmxProperties properties)
{
    for (size_t i = 0; i < properties.count; i++) {
        if (tmx_property(properties, properties.items[i].name) != &properties.items[i]) {
            found_fault("the property %s cannot be found", properties.items[i].name);
        }
    }
}

static void check_tileset(const TmxTileset *tileset)
{
    for (size_t i = 0; i < tileset->tiles.count; i++) {
        check_tile(tileset, tileset->tiles.items[i].id);
        check_properties(tileset->tiles.items[i].properties);
    }
    for (size_t i = 0; i < tileset->terrain_sets.count; i++) {
        const TmxTerrainSet *set = &tileset->terrain_sets.items[i];
        for (size_t at = 0; at < set->tiles.count; at++) {
            check_tile(tileset, set->tiles.items[at].tile);
            for (int place = 0; place < TMX_PLACES; place++) {
                if (set->tiles.items[at].terrain_at[place] > set->terrains.count) {
                    found_fault("a tile has a terrain that %s lacks", set->name);
                }
            }
        }
    }
}

static void check_layer(const TmxMap *map, const TmxLayer *layer)
{
    for (int i = 0; layer->kind == TMX_TILE_LAYER && i < map->width * map->height; i++) {
        if (layer->gids[i]) {
            TmxCell cell = tmx_cell(map->tilesets, layer->gids[i]);
            check_tile(cell.tileset, cell.id);
        }
    }
    for (size_t i = 0; i < layer->objects.count; i++) {
        const TmxObject *object = &layer->objects.items[i];
        check_properties(object->properties);
        if (object->shape == TMX_TILE) {
            check_tile(object->cell.tileset, object->cell.id);
        }
    }
}

void fuzz_one(Command *command, Slice input)
{
    Files files = split_files(command->arena, input);
    if (!files.count) {
        return;
    }
    Log log = {.arena = command->arena};
    TmxReader reader = {.log = &log, .fetch = fetch, .context = &files};
    const TmxMap *map = tmx_read_map(&reader, files.items[0].path);
    const TmxTileset *tileset = tmx_read_tileset(&reader, files.items[0].path);
    if (log.errors != (size_t)!map + !tileset && !log_is_full(&log)) {
        found_fault("%zu errors do not match what was read", log.errors);
    }
    if (map) {
        record_tiled_map(&(Log){.arena = command->arena}, "/p/main/level1", files.items[0]);
    }
    if (tileset) {
        check_tileset(tileset);
    }
    for (size_t i = 0; map && i < map->tilesets.count; i++) {
        check_tileset(map->tilesets.items[i].tileset);
    }
    for (size_t i = 0; map && i < map->layers.count; i++) {
        check_layer(map, &map->layers.items[i]);
    }
}
