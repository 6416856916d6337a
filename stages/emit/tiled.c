#include "stages/emit/tiled.h"

#include "core/numbers.h"
#include "stages/emit/facts.h"
#include "stages/emit/literals.h"
#include "stages/emit/tiled_properties.h"

const char *const PROPERTY_TYPE_NAMES[] = {
    [PROPERTY_STRING] = "string", [PROPERTY_FILE] = "file",     [PROPERTY_INT] = "int",
    [PROPERTY_BOOL] = "bool",     [PROPERTY_OBJECT] = "object",
};

enum {
    ON_FLOOR,
    ON_DECOR,
    ON_WALLS,
    ON_PROPS,
    ON_EXITS,
    ON_DOORS,
    ON_CHESTS,
    ON_KEYS,
    ON_TRAPS,
    ON_MONSTERS
};

static const char *const LAYER_NAMES[TILED_LAYERS] = {
    [ON_FLOOR] = "floor", [ON_DECOR] = "decor",       [ON_WALLS] = "walls",   [ON_PROPS] = "props",
    [ON_EXITS] = "exits", [ON_DOORS] = "doors",       [ON_CHESTS] = "chests", [ON_KEYS] = "keys",
    [ON_TRAPS] = "traps", [ON_MONSTERS] = "monsters",
};

static const int LAYER_OF_ROLE[ROLES] = {
    [ROLE_FLOOR] = ON_PROPS, [ROLE_WALL] = ON_PROPS,       [ROLE_DECOR] = ON_PROPS,
    [ROLE_SIGN] = ON_PROPS,  [ROLE_ITEM] = ON_PROPS,       [ROLE_EXIT] = ON_EXITS,
    [ROLE_DOOR] = ON_DOORS,  [ROLE_CHEST] = ON_CHESTS,     [ROLE_KEY] = ON_KEYS,
    [ROLE_TRAP] = ON_TRAPS,  [ROLE_MONSTER] = ON_MONSTERS, [ROLE_LEVER] = ON_PROPS,
    [ROLE_GATE] = ON_DOORS,  [ROLE_ONEWAY] = ON_PROPS,
};

// A tile's gid is known only once all of the level's sheets are. Until then it is coded as
// 1 + its sheet's number * TILES_PER_SHEET + its number in the sheet.
enum { TILES_PER_SHEET = 256 };
enum { WORLD_GAP = 2, TYPICAL_SQUARE = 9, TYPICAL_OBJECT = 600, TYPICAL_SHEET = 200 };

static int code_of(Sprite sprite)
{
    return sprite.sheet ? 1 + (int)sprite.sheet_number * TILES_PER_SHEET + sprite.tile : 0;
}

static void lay_tiles(TiledMap *map, Artist *artist)
{
    for (int layer = ON_FLOOR; layer <= ON_WALLS; layer++) {
        map->layers[layer].gids = NEW_ARRAY(map->arena, int, map->width * map->height);
    }
    int square = 0;
    for (Point at = {0, 0}; at.y < map->height; at.y++) {
        for (at.x = 0; at.x < map->width; at.x++, square++) {
            map->layers[ON_FLOOR].gids[square] = code_of(floor_sprite(artist, at));
            map->layers[ON_WALLS].gids[square] = code_of(wall_sprite(artist, at));
        }
    }
}

// False if the thing is more than a tile can say, or its square has decor already.
static bool lay_as_decor(TiledMap *map, const Thing *thing, Sprite sprite)
{
    Placed placed = thing->placed;
    int *tile = &map->layers[ON_DECOR].gids[placed.at.y * map->width + placed.at.x];
    if ((thing->role != ROLE_DECOR && thing->role != ROLE_FLOOR) || *tile ||
        entity_squares(placed.entity) > 1 || placed.entity->contents.count ||
        sprite.area.width != TILE_SIDE || sprite.area.height != TILE_SIDE) {
        return false;
    }
    *tile = code_of(sprite);
    return true;
}

static void place_things(TiledMap *map, Artist *artist, const Level *level, const TileMap *tiles,
                         const char *ending)
{
    for (size_t i = 0; i < tiles->things.count; i++) {
        const Thing *thing = &tiles->things.items[i];
        bool is_held = thing->holder != NO_HOLDER;
        // Of what is held, only keys and traps need more than a place in the holder's `contents`.
        if (is_held && thing->role != ROLE_KEY && thing->role != ROLE_TRAP) {
            continue;
        }
        Sprite sprite = thing_sprite(artist, thing);
        if (lay_as_decor(map, thing, sprite)) {
            continue;
        }
        sprite.area.y += sprite.area.height;
        TiledLayer *layer = &map->layers[LAYER_OF_ROLE[thing->role]];
        PUSH(map->arena, layer->objects,
             (TiledObject){tiled_object_id((int)i), entity_name(thing->placed.entity),
                           ROLE_NAMES[thing->role], code_of(sprite), sprite.area, !is_held,
                           thing_properties(level, tiles, thing, ending)});
        map->likely_size += TYPICAL_OBJECT;
    }
    map->next_object_id = tiled_object_id((int)tiles->things.count);
}

// Our sheets are a tileset each, and the game's images share a collection that comes last.
// Returns the gid of each sheet's first tile.
static const int *gather_tilesets(TiledMap *map, const GameImages *images, Sheets sheets)
{
    int *first_gids = NEW_ARRAY(map->arena, int, sheets.count);
    int next_gid = 1;
    for (size_t i = 0; i < sheets.count; i++) {
        const Sheet *sheet = sheets.items[i];
        if (sheet->kind != SHEET_GAME) {
            int tiles = sheet->columns * sheet->rows;
            PUSH(map->arena, map->tilesets,
                 (Tileset){sheet->name,
                           next_gid,
                           TILE_SIDE,
                           TILE_SIDE,
                           tiles,
                           sheet->columns,
                           {&sheets.items[i], 1, 1}});
            first_gids[i] = next_gid;
            next_gid += tiles;
        }
    }
    Tileset collection = {.name = images ? images->game : NULL, .first_gid = next_gid};
    for (size_t i = 0; i < sheets.count; i++) {
        const Sheet *sheet = sheets.items[i];
        if (sheet->kind == SHEET_GAME) {
            first_gids[i] = next_gid + collection.tile_count++;
            collection.tile_width = max_int(collection.tile_width, sheet->tile_width);
            collection.tile_height = max_int(collection.tile_height, sheet->tile_height);
            PUSH(map->arena, collection.sheets, sheet);
        }
    }
    if (collection.tile_count) {
        PUSH(map->arena, map->tilesets, collection);
    }
    return first_gids;
}

static int gid_of(const int *first_gids, int code)
{
    return code ? first_gids[(code - 1) / TILES_PER_SHEET] + (code - 1) % TILES_PER_SHEET : 0;
}

static void settle_gids(TiledMap *map, const int *first_gids)
{
    for (TiledLayer *layer = map->layers; layer < map->layers + TILED_LAYERS; layer++) {
        for (int square = 0; layer->gids && square < map->width * map->height; square++) {
            layer->gids[square] = gid_of(first_gids, layer->gids[square]);
        }
        for (size_t i = 0; i < layer->objects.count; i++) {
            layer->objects.items[i].gid = gid_of(first_gids, layer->objects.items[i].gid);
        }
    }
}

void write_tiled_level(const GameImages *images, const Level *level, const char *ending,
                       void (*spell)(Buffer *text, const TiledMap *map), Output *output)
{
    Arena *arena = level->arena;
    const char *path = level->plan->path;
    TileMap tiles = level_tile_map(level);
    Artist *artist = artist_new(arena, images, &tiles);
    TiledMap map = {.arena = arena,
                    .width = tiles.width,
                    .height = tiles.height,
                    .images = text_format(arena, "%s%s", way_to_root(arena, path),
                                          &SHEETS_FOLDER[strlen("tiled/")]),
                    .properties = level_properties(level),
                    .likely_size = (size_t)tiles.width * (size_t)tiles.height * TYPICAL_SQUARE};
    for (int layer = 0; layer < TILED_LAYERS; layer++) {
        map.layers[layer].name = LAYER_NAMES[layer];
    }
    lay_tiles(&map, artist);
    place_things(&map, artist, level, &tiles, ending);
    Sheets sheets = artist_sheets(artist);
    settle_gids(&map, gather_tilesets(&map, images, sheets));
    for (size_t i = 0; i < sheets.count; i++) {
        PUSH(arena, output->sheets, sheets.items[i]);
    }
    Buffer text = {.arena = arena};
    buffer_reserve(&text, map.likely_size + sheets.count * TYPICAL_SHEET);
    spell(&text, &map);
    PUSH(arena, output->files,
         (File){text_format(arena, "tiled%s%s", path, ending), buffer_slice(&text)});
}

void write_tiled_world(Arena *arena, const ChainOutline *chain, const char *ending, Files *files)
{
    Buffer text = {.arena = arena};
    buffer_add_text(&text, "{\"type\":\"world\",\"onlyShowAdjacentMaps\":false,\"maps\":[");
    Point at = {0, 0};
    int next_row = 0;
    for (size_t i = 0; i < chain->levels.count; i++) {
        LevelOutline level = chain->levels.items[i];
        at = level.is_side ? at : (Point){0, next_row};
        buffer_add_text(&text, i ? ",\n{\"fileName\":" : "\n{\"fileName\":");
        add_json_string(&text, text_format(arena, "%s%s", path_name(level.path), ending));
        buffer_format(&text, ",\"x\":%d,\"y\":%d,\"width\":%d,\"height\":%d}", at.x * TILE_SIDE,
                      at.y * TILE_SIDE, level.width * TILE_SIDE, level.height * TILE_SIDE);
        at.x += level.width + WORLD_GAP;
        next_row = max_int(next_row, at.y + level.height + WORLD_GAP);
    }
    buffer_add_text(&text, "]}\n");
    const char *folder = path_folder(arena, chain->levels.items[0].path);
    PUSH(arena, *files,
         (File){text_format(arena, "tiled%s/%s%s.world", folder, chain->name, ending),
                buffer_slice(&text)});
}

const char *tiled_image_path(const TiledMap *map, const Sheet *sheet)
{
    return text_format(map->arena, "%s%s.png", map->images, sheet->name);
}

void add_property_number(Buffer *text, const Property *property)
{
    if (property->type == PROPERTY_BOOL) {
        buffer_add_text(text, property->number ? "true" : "false");
    } else {
        add_number(text, property->number);
    }
}
