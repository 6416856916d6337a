#include "stages/emit/sql_added.h"

#include "stages/emit/relief_facts.h"
#include "stages/emit/tiled_syntax.h"

// What the Tiled formats say that the other tables have too.
// clang-format off
static const char *const IN_COLUMNS[] = {
    "name", "path", "chain", "depth", "parent", "layout", "difficulty", "darkness", "outdoor",
    "entry_x", "entry_y", "role", "archetype", "square_x", "square_y", "holder", "quantity", "way",
    "target_map", "target_file", "target_x", "target_y", "locked", "hidden", "level", "hit_points",
    "experience", "lock_code", "contents", "treasure_list", "treasure_rolls", "trapped", "message",
};
// clang-format on

typedef struct {
    Rows *rows;
    int count;  // of the level's rows so far
    int object; // 0 for the level itself
} PropertyRows;

static const char *unless_empty(const char *text)
{
    return text && *text ? text : NULL;
}

static void put_room(Rows *rows, const RoomFacts *room, int number)
{
    start_row(rows);
    put_number(rows, number);
    put_text(rows, room->name);
    put_text(rows, unless_empty(room->purpose));
    put_text(rows, unless_empty(room->template_name));
    put_box(rows, room->floor);
}

static void put_patch(Rows *rows, const Patch *patch)
{
    start_row(rows);
    put_text(rows, patch->kind);
    put_box(rows, patch->box);
    put_number(rows, patch->height);
    put_text(rows, patch->up ? DIRECTION_NAMES[patch->up] : NULL);
}

static bool is_in_a_column(const TmxProperty *property)
{
    for (size_t i = 0; !is_kits_own(property) && i < COUNT_OF(IN_COLUMNS); i++) {
        if (IN_COLUMNS[i][0] == property->name[0] && text_equal(IN_COLUMNS[i], property->name)) {
            return true;
        }
    }
    return false;
}

// A float is there as text too, since it may have more digits than a database keeps.
static void put_values(Rows *rows, const TmxProperty *property)
{
    TmxType type = property->type;
    bool has_text = is_text_property(property) || type == TMX_FLOAT;
    put_text(rows, has_text ? property_text(rows->script->arena, property, "") : NULL);
    put_number_if(rows, type == TMX_INT || type == TMX_BOOL || type == TMX_OBJECT,
                  property->number);
    if (type == TMX_FLOAT) {
        buffer_add_char(rows->script, ',');
        add_decimal(rows->script, property->number);
    } else {
        put_text(rows, NULL);
    }
}

static void put_property(PropertyRows *table, const TmxProperty *property, int member_of)
{
    Rows *rows = table->rows;
    int number = ++table->count;
    start_row(rows);
    put_number(rows, number);
    put_number_if(rows, table->object != 0, table->object);
    put_number_if(rows, member_of != 0, member_of);
    put_text(rows, property->name);
    put_text(rows, TMX_TYPE_NAMES[property->type]);
    put_text(rows, unless_empty(property->custom_type));
    put_values(rows, property);
    for (size_t i = 0; i < property->members.count; i++) {
        put_property(table, &property->members.items[i], number);
    }
}

static void put_properties(PropertyRows *table, TmxProperties properties)
{
    for (size_t i = 0; i < properties.count; i++) {
        if (!is_in_a_column(&properties.items[i])) {
            put_property(table, &properties.items[i], 0);
        }
    }
}

void write_added_tables(Rows *rows, const Level *level, const TileMap *tiles)
{
    RoomFactsList rooms = level_room_facts(level);
    turn_to(rows, "rooms");
    for (size_t i = 0; i < rooms.count; i++) {
        put_room(rows, &rooms.items[i], (int)i + 1);
    }
    Patches patches = level_patches(level, tiles);
    turn_to(rows, "relief");
    for (size_t i = 0; i < patches.count; i++) {
        put_patch(rows, &patches.items[i]);
    }
    Arena *scratch = arena_child(level->arena);
    PropertyRows table = {rows, 0, 0};
    turn_to(rows, "properties");
    put_properties(&table, level_properties_2(level));
    for (int i = 0; i < (int)tiles->things.count; i++) {
        table.object = tiled_object_id(i);
        put_properties(&table,
                       thing_properties_2(scratch, level, tiles, &tiles->things.items[i], ""));
        arena_reset(scratch);
    }
    arena_free(scratch);
}
