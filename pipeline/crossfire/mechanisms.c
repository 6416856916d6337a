#include "crossfire/mechanisms.h"

#include "core/random.h"
#include "crossfire/entities.h"

// A hand-made room numbers its wires from 1, and the sets of 200 rooms end below the first of ours.
enum { WIRES_IN_SET = 4000, FIRST_WIRE = 1000000, WIRES = 1000000000 };

typedef struct {
    const char *key, *value;
} FixedField;

typedef struct {
    int type;
    unsigned traits;      // of TELLING_TRAITS, those that it has
    FixedField fields[8]; // that it has beside those; a NULL key ends them
    const char *own;      // the key whose value differs from one to the next
} Form;

enum {
    TELLING_TRAITS = TRAIT_BLOCKS | TRAIT_ALLOWS | TRAIT_FIRES | TRAIT_FIRES_BEHIND | TRAIT_FIXED |
                     TRAIT_WIRED | TRAIT_ACTIVE | TRAIT_ATTACKS | TRAIT_ALIVE | TRAIT_MONSTER |
                     TRAIT_GENERATOR | TRAIT_USED_UP | TRAIT_WEARS_OUT | TRAIT_STALLS,
};

static const Form FORMS[] = {
    [MECHANISM_LEVER] = {TYPE_LEVER, TRAIT_FIXED | TRAIT_WIRED, .own = "connected"},
    [MECHANISM_GATE] = {TYPE_GATE,
                        TRAIT_FIXED | TRAIT_WIRED | TRAIT_BLOCKS,
                        {{"activate_on_release", "0"}},
                        "connected"},
    [MECHANISM_ITEM_DOOR] = {TYPE_CHECKER,
                             TRAIT_FIXED | TRAIT_BLOCKS,
                             {{"type", "64"}, {"last_sp", "1"}},
                             "slaying"},
    // With `all`, a player who levitates is moved too.
    [MECHANISM_ONE_WAY] = {TYPE_MOVER,
                           TRAIT_FIXED | TRAIT_FIRES | TRAIT_ACTIVE | TRAIT_ATTACKS,
                           {{"level", "1"},
                            {"attacktype", "1"},
                            {"speed", "1"},
                            {"move_on", "all"},
                            {"move_type", "all"},
                            {"invisible", "0"},
                            {"is_animated", "0"}},
                           "sp"},
};

// The game counts eight directions, clockwise from 1 for north.
static int compass_number(Direction direction)
{
    return 2 * (int)direction - 1;
}

Direction mechanism_direction(const Object *mover)
{
    for (int direction = DIRECTION_NORTH; direction < DIRECTION_COUNT; direction++) {
        if (mover->traits.sp == compass_number((Direction)direction)) {
            return (Direction)direction;
        }
    }
    return DIRECTION_NONE;
}

void make_mechanism(Arena *arena, Object *object, Mechanism mechanism, const Recipe *recipe)
{
    for (const FixedField *field = FORMS[mechanism].fields; field->key; field++) {
        object_set(arena, object, field->key, field->value);
    }
    if (recipe->wire) {
        Seed hash = seed_with_text(0, slice_of(recipe->wire));
        object_set_number(arena, object, "connected", (int64_t)(FIRST_WIRE + hash % WIRES));
    }
    if (recipe->direction != DIRECTION_NONE && mechanism == MECHANISM_ONE_WAY) {
        int number = compass_number(recipe->direction);
        object_set_number(arena, object, "sp", number);
        object_set(arena, object, "face", text_format(arena, "director.1%d1", number));
        object_set(arena, object, "name", "one-way passage");
    }
    object_set(arena, object, MECHANISM_FIELD, "1");
}

void move_wires(Arena *arena, Object *object, int set)
{
    if (object->traits.wire) {
        int64_t wire = slice_leading_int(slice_of(object->traits.wire));
        object_set_number(arena, object, "connected", wire + (int64_t)set * WIRES_IN_SET);
    }
    const size_t count = object->inventory.count;
    const Object *const *items = object->inventory.items;
    object->inventory.count = object->inventory.capacity = 0;
    for (size_t i = 0; i < count; i++) {
        Object *item = object_derive(arena, items[i]);
        move_wires(arena, item, set);
        PUSH(arena, object->inventory, item);
    }
}

static bool is_among(const char *key, const char *const *keys)
{
    while (*keys && !text_equal(*keys, key)) {
        keys++;
    }
    return *keys != NULL;
}

// The game has many fields that change what these objects do, so only known ones are let by.
static bool has_form(const Object *object, const Form *form)
{
    static const char *const LOOKS[] = {
        MECHANISM_FIELD,   "name", "msg", "face", "blocksview", ON_CYCLE_FIELD,
        HIDDEN_DOOR_FIELD, NULL};
    size_t known = 0;
    for (const FixedField *field = form->fields; field->key; field++, known++) {
        if (!text_equal(object_field(object, field->key), field->value)) {
            return false;
        }
    }
    for (size_t i = 0; i < object->fields.count; i++) {
        const char *key = object->fields.items[i].key;
        known += is_among(key, LOOKS) || text_equal(key, form->own);
    }
    return known == object->fields.count && object_field(object, form->own) &&
           !object->inventory.count && object_squares(object) == 1 &&
           (object->traits.flags & TELLING_TRAITS) == form->traits;
}

Mechanism mechanism_of(const Object *object)
{
    if (!object->fields.count) {
        return MECHANISM_NONE;
    }
    for (size_t mechanism = MECHANISM_LEVER; mechanism < COUNT_OF(FORMS); mechanism++) {
        if (object->traits.type == FORMS[mechanism].type && object_field(object, MECHANISM_FIELD) &&
            has_form(object, &FORMS[mechanism]) &&
            (mechanism != MECHANISM_ONE_WAY || mechanism_direction(object) != DIRECTION_NONE)) {
            return (Mechanism)mechanism;
        }
    }
    return MECHANISM_NONE;
}
