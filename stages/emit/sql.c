// One SQL script for the whole pack. The values of a row are in the order of sql_schema.c.
#include "stages/emit/format.h"

#include "stages/emit/sql_added.h"
#include "stages/emit/tiled.h"
#include "stages/layout/layout.h"

enum { TYPICAL_SQUARE = 16, TYPICAL_THING = 160 };

// A generator's version of the format.
typedef struct {
    const SqlDialect *dialect;
    const TiledContent *facts; // so that the formats cannot disagree
    bool has_whole_experience; // and not just 32 bits of it
    void (*write_more)(Rows *rows, const Level *level, const TileMap *tiles); // or NULL
} SqlVersion;

static const SqlVersion VERSION_1 = {&SQL_DIALECT_1, &TILED_CONTENT, false, NULL};
static const SqlVersion VERSION_2 = {&SQL_DIALECT_2, &TILED_CONTENT_2, true, write_added_tables};

// The version is left out, as it is of the maps: it must not move the digest.
static void write_start(const SqlDialect *dialect, const PackOutline *pack, Buffer *script)
{
    write_sql_schema(script, dialect, pack->name);
    Rows rows = rows_start(script, dialect, pack->name, NULL);
    turn_to(&rows, "packs");
    start_row(&rows);
    put_number(&rows, pack->generator);
    put_text(&rows, pack->seed);
    turn_to(&rows, "chains");
    for (size_t i = 0; i < pack->chains.count; i++) {
        const ChainExtent *chain = &pack->chains.items[i];
        start_row(&rows);
        put_text(&rows, chain->name);
        put_number(&rows, chain->first);
        put_number(&rows, chain->last);
    }
    end_rows(&rows);
}

static void put_level(Rows *rows, const Level *level, const TileMap *tiles)
{
    const LevelPlan *plan = level->plan;
    start_row(rows);
    put_text(rows, plan->chain);
    put_number(rows, plan->number);
    put_text(rows, plan->parent);
    put_text(rows, level_title(level));
    put_text(rows, plan->shape.layout->name);
    put_point(rows, (Point){tiles->width, tiles->height});
    put_number(rows, plan->difficulty);
    put_number(rows, plan->darkness);
    put_number(rows, plan->outdoor);
    put_point(rows, tiles->entry);
}

// For each square, what its floor, terrain or wall is made of, or NULL. Equal names are the same
// pointer.
static const char **materials_of(Arena *arena, const TileMap *tiles, Role role)
{
    const Entity **entities = role == ROLE_WALL    ? tiles->walls
                              : role == ROLE_FLOOR ? tiles->floors
                                                   : tiles->terrains;
    const char **materials = NEW_ARRAY(arena, const char *, tiles->width * tiles->height);
    Table known = {0};
    const Entity *latest = NULL;
    char *material = NULL;
    for (int square = 0; square < tiles->width * tiles->height; square++) {
        const Entity *entity = entities[square];
        if (entity && entity != latest) {
            Slice name = role == ROLE_WALL ? entity->family : slice_of(entity->kind);
            latest = entity;
            material = material && slice_is(name, material) ? material : table_get(&known, name);
            if (!material) {
                material = text_copy(arena, name);
                table_put(arena, &known, material, material);
            }
        }
        materials[square] = entity ? material : NULL;
    }
    return materials;
}

static int run_length(const char *const *row, const char *material, int most)
{
    int length = 0;
    while (length < most && row[length] == material) {
        length++;
    }
    return length;
}

// Covers the squares with rectangles, each as wide and then as high as it can be.
static void put_terrain(Rows *rows, const TileMap *tiles, Role role)
{
    const char **corner = materials_of(rows->script->arena, tiles, role);
    for (Point at = {0, 0}; at.y < tiles->height; at.y++) {
        for (at.x = 0; at.x < tiles->width; at.x++, corner++) {
            const char *material = *corner;
            if (!material) {
                continue;
            }
            Point size = {run_length(corner, material, tiles->width - at.x), 0};
            for (; at.y + size.y < tiles->height; size.y++) {
                const char **row = corner + (ptrdiff_t)size.y * tiles->width;
                if (run_length(row, material, size.x) < size.x) {
                    break;
                }
                memset(row, 0, (size_t)size.x * sizeof *row);
            }
            start_row(rows);
            put_text(rows, ROLE_NAMES[role]);
            put_point(rows, at);
            put_point(rows, size);
            put_text(rows, material);
        }
    }
}

static void put_piece(Rows *rows, const Piece *piece, int number)
{
    start_row(rows);
    put_number(rows, number);
    put_point(rows, piece->cell);
    put_number(rows, piece->elevation);
    put_text(rows, piece->mesh->name);
    put_number(rows, piece->turn);
    put_number(rows, piece->mirrored);
    put_text(rows, PIECE_ROLE_NAMES[piece->role]);
}

// The numbers are the objects' ids in the Tiled formats too.
static void put_object(Rows *rows, const SqlVersion *version, const Thing *thing, int number)
{
    const Entity *entity = thing->placed.entity;
    bool is_monster = thing->role == ROLE_MONSTER;
    start_row(rows);
    put_number(rows, number);
    put_number_if(rows, thing->holder != NO_HOLDER, thing->holder + 1);
    put_text(rows, role_of_object(thing));
    put_point(rows, thing->placed.at);
    put_text(rows, entity->kind);
    put_text(rows, entity_name(entity));
    put_number(rows, entity->quantity);
    put_text(rows, entity->lock);
    put_number(rows, entity_has(entity, ENTITY_HIDDEN));
    put_number_if(rows, is_monster || thing->role == ROLE_TRAP, entity->level);
    put_number_if(rows, is_monster, entity->hit_points);
    put_number_if(rows, is_monster,
                  entity->threat + (version->has_whole_experience ? entity->excess_threat : 0));
    put_text(rows, entity->loot.list);
    put_number(rows, entity->loot.rolls);
    put_text(rows, entity->message);
}

static void put_exit(Rows *rows, const Level *level, Placed exit, int number)
{
    start_row(rows);
    put_number(rows, number);
    put_text(rows, way_name(port_of_exit(level, exit.entity)));
    put_point(rows, exit.at);
    put_text(rows, exit_target(level, exit.entity));
    put_point(rows, exit.entity->target.square);
}

static void write_level(const SqlVersion *version, const char *pack, const Level *level,
                        Buffer *script)
{
    TileMap tiles = version->facts->tile_map(level);
    const Thing *things = tiles.things.items;
    Rows rows = rows_start(script, version->dialect, pack, level->plan->path);
    buffer_reserve(rows.script, (size_t)tiles.width * (size_t)tiles.height * TYPICAL_SQUARE +
                                    tiles.things.count * TYPICAL_THING);
    turn_to(&rows, "levels");
    put_level(&rows, level, &tiles);
    turn_to(&rows, "terrain");
    put_terrain(&rows, &tiles, ROLE_FLOOR);
    put_terrain(&rows, &tiles, ROLE_WALL);
    if (tiles.terrains) {
        put_terrain(&rows, &tiles, ROLE_TERRAIN);
    }
    turn_to(&rows, "pieces");
    for (size_t i = 0; i < level->pieces.count; i++) {
        put_piece(&rows, &level->pieces.items[i], (int)i + 1);
    }
    turn_to(&rows, "objects");
    for (int i = 0; i < (int)tiles.things.count; i++) {
        put_object(&rows, version, &things[i], i + 1);
    }
    turn_to(&rows, "exits");
    for (int i = 0; i < (int)tiles.things.count; i++) {
        if (things[i].role == ROLE_EXIT) {
            put_exit(&rows, level, things[i].placed, i + 1);
        }
    }
    if (version->write_more) {
        version->write_more(&rows, level, &tiles);
    }
    end_rows(&rows);
}

static void write_start_1(const PackOutline *pack, Buffer *script)
{
    write_start(VERSION_1.dialect, pack, script);
}

static void write_start_2(const PackOutline *pack, Buffer *script)
{
    write_start(VERSION_2.dialect, pack, script);
}

static void write_level_1(const char *pack, const Level *level, Buffer *script)
{
    write_level(&VERSION_1, pack, level, script);
}

static void write_level_2(const char *pack, const Level *level, Buffer *script)
{
    write_level(&VERSION_2, pack, level, script);
}

static const Script SCRIPT_1 = {"sql/", ".sql", write_start_1, write_level_1, "COMMIT;\n"};
static const Script SCRIPT_2 = {"sql/", ".sql", write_start_2, write_level_2, "COMMIT;\n"};

const Format SQL_FORMAT = {.name = "sql", .script = &SCRIPT_1};
const Format SQL_FORMAT_2 = {.name = "sql", .script = &SCRIPT_2};
