// One SQL script for the whole pack. The values of a row are in the order of sql_schema.c.
#include "stages/emit/format.h"

#include "stages/emit/facts.h"
#include "stages/emit/literals.h"
#include "stages/emit/sql_schema.h"
#include "stages/layout/layout.h"

// A statement ends soon after this many bytes, far below what either database refuses.
enum { STATEMENT_BYTES = 64 << 10, TYPICAL_SQUARE = 16, TYPICAL_THING = 160 };

// The rows being added to one table.
typedef struct {
    Buffer *script;
    const char *table;
    Slice key;    // the values that each row starts with
    bool is_open; // a statement has been started
    size_t start; // of that statement in the script
} Rows;

static Slice key_of(Arena *arena, const char *pack, const char *level)
{
    Buffer key = {.arena = arena};
    add_sql_string(&key, pack);
    if (level) {
        buffer_add_char(&key, ',');
        add_sql_string(&key, level);
    }
    return buffer_slice(&key);
}

static void end_rows(Rows *rows)
{
    buffer_add_text(rows->script, rows->is_open ? ");\n" : "");
    rows->is_open = false;
}

static void start_row(Rows *rows)
{
    if (rows->script->length - rows->start > STATEMENT_BYTES) {
        end_rows(rows);
    }
    if (rows->is_open) {
        buffer_add_text(rows->script, "),\n(");
    } else {
        rows->is_open = true;
        rows->start = rows->script->length;
        buffer_format(rows->script, "INSERT INTO %s VALUES\n(", rows->table);
    }
    buffer_add(rows->script, rows->key);
}

static void put_text(Rows *rows, const char *text)
{
    buffer_add_char(rows->script, ',');
    add_sql_string(rows->script, text);
}

static void put_number(Rows *rows, int64_t number)
{
    buffer_add_char(rows->script, ',');
    add_number(rows->script, number);
}

static void put_number_if(Rows *rows, bool has_one, int64_t number)
{
    if (has_one) {
        put_number(rows, number);
    } else {
        put_text(rows, NULL);
    }
}

static void put_point(Rows *rows, Point point)
{
    put_number(rows, point.x);
    put_number(rows, point.y);
}

// The version is left out, as it is of the maps: it must not move the digest.
static void write_start(const PackOutline *pack, Buffer *script)
{
    write_sql_schema(script, pack->name);
    Rows rows = {
        .script = script, .table = "packs", .key = key_of(script->arena, pack->name, NULL)};
    start_row(&rows);
    put_number(&rows, pack->generator);
    put_text(&rows, pack->seed);
    end_rows(&rows);
    rows.table = "chains";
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

// For each square, what its floor or wall is made of, or NULL. Equal names are the same pointer.
static const char **materials_of(Arena *arena, const TileMap *tiles, Role role)
{
    const Entity **entities = role == ROLE_WALL ? tiles->walls : tiles->floors;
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
static void put_object(Rows *rows, const Thing *thing, int number)
{
    const Entity *entity = thing->placed.entity;
    bool is_monster = thing->role == ROLE_MONSTER;
    start_row(rows);
    put_number(rows, number);
    put_number_if(rows, thing->holder != NO_HOLDER, thing->holder + 1);
    put_text(rows, ROLE_NAMES[thing->role]);
    put_point(rows, thing->placed.at);
    put_text(rows, entity->kind);
    put_text(rows, entity_name(entity));
    put_number(rows, entity->quantity);
    put_text(rows, entity->lock);
    put_number(rows, entity_has(entity, ENTITY_HIDDEN));
    put_number_if(rows, is_monster || thing->role == ROLE_TRAP, entity->level);
    put_number_if(rows, is_monster, entity->hit_points);
    put_number_if(rows, is_monster, entity->threat);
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

static void turn_to(Rows *rows, const char *table)
{
    end_rows(rows);
    rows->table = table;
}

static void write_level(const char *pack, const Level *level, Buffer *script)
{
    TileMap tiles = level_tile_map(level);
    const Thing *things = tiles.things.items;
    Rows rows = {
        .script = script, .table = "levels", .key = key_of(level->arena, pack, level->plan->path)};
    buffer_reserve(rows.script, (size_t)tiles.width * (size_t)tiles.height * TYPICAL_SQUARE +
                                    tiles.things.count * TYPICAL_THING);
    put_level(&rows, level, &tiles);
    turn_to(&rows, "terrain");
    put_terrain(&rows, &tiles, ROLE_FLOOR);
    put_terrain(&rows, &tiles, ROLE_WALL);
    turn_to(&rows, "pieces");
    for (size_t i = 0; i < level->pieces.count; i++) {
        put_piece(&rows, &level->pieces.items[i], (int)i + 1);
    }
    turn_to(&rows, "objects");
    for (int i = 0; i < (int)tiles.things.count; i++) {
        put_object(&rows, &things[i], i + 1);
    }
    turn_to(&rows, "exits");
    for (int i = 0; i < (int)tiles.things.count; i++) {
        if (things[i].role == ROLE_EXIT) {
            put_exit(&rows, level, things[i].placed, i + 1);
        }
    }
    end_rows(&rows);
}

static const Script SCRIPT = {"sql/", ".sql", write_start, write_level, "COMMIT;\n"};

const Format SQL_FORMAT = {.name = "sql", .script = &SCRIPT};
