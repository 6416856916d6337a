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
    "room", "purpose", "template",
};
// clang-format on

typedef struct {
    Rows *rows;
    int count;            // of the level's rows so far
    int object;           // 0 for the level itself
    const char *material; // in place of an object, or NULL
} PropertyRows;

static const char *unless_empty(const char *text)
{
    return text && *text ? text : NULL;
}

static void put_room(Rows *rows, const RoomFacts *room, int number, int object)
{
    start_row(rows);
    put_number(rows, number);
    put_text(rows, room->name);
    put_text(rows, unless_empty(room->purpose));
    put_text(rows, unless_empty(room->template_name));
    put_box(rows, room->floor);
    put_number(rows, object);
}

static void put_decimal(Rows *rows, Decimal value)
{
    buffer_add_char(rows->script, ',');
    add_decimal(rows->script, value);
}

static void put_own_object(Rows *rows, const Level *level, const OwnObject *own)
{
    const TmxObject *object = &own->object;
    TmxPoint at = in_squares(level, object->at);
    TmxPoint size = in_squares(level, (TmxPoint){object->width, object->height});
    start_row(rows);
    put_number(rows, object->id);
    put_text(rows, own->layer->name);
    put_text(rows, object->class_name);
    put_text(rows, object->name);
    put_text(rows, own_shape_name(object));
    put_decimal(rows, at.x);
    put_decimal(rows, at.y);
    put_decimal(rows, size.x);
    put_decimal(rows, size.y);
    put_decimal(rows, object->rotation);
    put_text(rows, own_points(level->arena, level, object));
    put_text(rows, object->text ? object->text->text : NULL);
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
        put_decimal(rows, property->number);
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
    if (table->material) {
        put_text(rows, table->material);
    } else {
        put_number_if(rows, table->object != 0, table->object);
    }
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

static void put_materials(Rows *rows, const Level *level, const TileMap *tiles)
{
    const Entity **const grids[] = {tiles->floors, tiles->terrains, tiles->walls};
    PropertyRows table = {.rows = rows};
    Table done = {0};
    const Entity *latest = NULL;
    turn_to(rows, "material_properties");
    for (size_t i = 0; i < COUNT_OF(grids); i++) {
        for (int square = 0; grids[i] && square < tiles->width * tiles->height; square++) {
            const Entity *entity = grids[i][square];
            if (entity && entity != latest && table_add(level->arena, &done, entity->kind)) {
                table.material = entity->kind;
                put_properties(&table, material_properties(level->arena, entity));
            }
            latest = entity ? entity : latest;
        }
    }
}

// In the order of the objects' numbers.
static void put_all_properties(Rows *rows, const Level *level, const TileMap *tiles, OwnObjects own,
                               RoomFactsList rooms)
{
    Arena *scratch = arena_child(level->arena);
    PropertyRows table = {.rows = rows};
    turn_to(rows, "properties");
    put_properties(&table, level_properties_2(level));
    for (size_t i = 0; i < tiles->things.count; i++) {
        table.object++;
        put_properties(&table,
                       thing_properties_2(scratch, level, tiles, &tiles->things.items[i], ""));
        arena_reset(scratch);
    }
    for (size_t i = 0; i < own.count; i++) {
        table.object++;
        put_properties(&table, own.items[i].object.properties);
    }
    for (size_t i = 0; i < rooms.count; i++) {
        table.object++;
        put_properties(&table, room_properties(scratch, level, tiles, &rooms.items[i]));
    }
    arena_free(scratch);
}

void write_added_tables(Rows *rows, const Level *level, const TileMap *tiles)
{
    OwnObjects own = level_own_objects(level, tiles);
    RoomFactsList rooms = level_room_facts(level);
    turn_to(rows, "rooms");
    for (size_t i = 0; i < rooms.count; i++) {
        put_room(rows, &rooms.items[i], (int)i + 1,
                 tiled_object_id((int)(tiles->things.count + own.count + i)));
    }
    Patches patches = level_patches(level, tiles);
    turn_to(rows, "relief");
    for (size_t i = 0; i < patches.count; i++) {
        put_patch(rows, &patches.items[i]);
    }
    turn_to(rows, "own_objects");
    for (size_t i = 0; i < own.count; i++) {
        put_own_object(rows, level, &own.items[i]);
    }
    put_all_properties(rows, level, tiles, own, rooms);
    if (level->plan->game->kit) {
        put_materials(rows, level, tiles);
    }
}
