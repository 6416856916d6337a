#include "crossfire/object.h"

#include "core/numbers.h"

#include <inttypes.h>
#include <limits.h>

// The slowest ground in the game has 20.
enum { STALLING_PENALTY = 100 };

typedef enum {
    READ_FLAG,
    READ_MOVEMENT,
    READ_SPEED,
    READ_PENALTY,
    READ_WIRE,
    READ_INT,
    READ_EXPERIENCE,
    READ_TEXT,
} Reading;

typedef struct {
    const char *key;
    Reading reading;
    unsigned flag;
    size_t member;
} TraitField;

static const TraitField TRAIT_FIELDS[] = {
    {"alive", READ_FLAG, TRAIT_ALIVE, 0},
    {"attacktype", READ_FLAG, TRAIT_ATTACKS, 0},
    {"auto_apply", READ_FLAG, TRAIT_ROLLED, 0},
    {"connected", READ_WIRE, TRAIT_WIRED, 0},
    {"exp", READ_EXPERIENCE, 0, 0},
    {"face", READ_TEXT, 0, offsetof(Traits, face)},
    {"generator", READ_FLAG, TRAIT_GENERATOR, 0},
    {"hp", READ_INT, 0, offsetof(Traits, hp)},
    {"invisible", READ_FLAG, TRAIT_INVISIBLE, 0},
    {"is_floor", READ_FLAG, TRAIT_FLOOR, 0},
    {"is_used_up", READ_FLAG, TRAIT_USED_UP, 0},
    {"level", READ_INT, 0, offsetof(Traits, level)},
    {"lifesave", READ_FLAG, TRAIT_WEARS_OUT, 0},
    {"monster", READ_FLAG, TRAIT_MONSTER, 0},
    {"move_allow", READ_MOVEMENT, TRAIT_ALLOWS, 0},
    {"move_block", READ_MOVEMENT, TRAIT_BLOCKS, 0},
    {"move_off", READ_MOVEMENT, TRAIT_FIRES_BEHIND, 0},
    {"move_on", READ_MOVEMENT, TRAIT_FIRES, 0},
    {"move_slow_penalty", READ_PENALTY, TRAIT_STALLS, 0},
    {"name", READ_TEXT, 0, offsetof(Traits, name)},
    {"no_drop", READ_FLAG, TRAIT_NO_DROP, 0},
    {"no_pick", READ_FLAG, TRAIT_FIXED, 0},
    {"nrof", READ_INT, 0, offsetof(Traits, count)},
    {"one_hit", READ_FLAG, TRAIT_FLEETING, 0},
    {"randomitems", READ_TEXT, 0, offsetof(Traits, treasure_list)},
    {"slaying", READ_TEXT, 0, offsetof(Traits, slaying)},
    {"sp", READ_INT, 0, offsetof(Traits, sp)},
    {"speed", READ_SPEED, TRAIT_ACTIVE, 0},
    {"startequip", READ_FLAG, TRAIT_GOD_GIVEN, 0},
    {"type", READ_INT, 0, offsetof(Traits, type)},
    {"weight", READ_INT, 0, offsetof(Traits, weight)},
};

_Static_assert(COUNT_OF(TRAIT_FIELDS) < 32, "trait_field() starts with too short a stride");

// The fields are in the order of the alphabet.
static const TraitField *trait_field(Slice key)
{
    const int initial = key.length ? small_letter(key.bytes[0]) : 0;
    const TraitField *const end = TRAIT_FIELDS + COUNT_OF(TRAIT_FIELDS);
    const TraitField *field = TRAIT_FIELDS;
    for (size_t stride = 16; stride; stride /= 2) {
        field += stride <= (size_t)(end - field) && field[stride - 1].key[0] < initial ? stride : 0;
    }
    for (; field < end && field->key[0] == initial; field++) {
        if (key.length > 1 && small_letter(key.bytes[1]) == field->key[1] &&
            is_game_word(key, field->key)) {
            return field;
        }
    }
    return NULL;
}

bool is_trait(Slice key)
{
    return trait_field(key) != NULL;
}

bool is_numeric_trait(Slice key)
{
    const TraitField *field = trait_field(key);
    return field && field->reading != READ_TEXT && field->reading != READ_MOVEMENT &&
           field->reading != READ_SPEED && field->reading != READ_PENALTY;
}

// A movement set is a bit mask, or words such as `all -fly_high`.
static bool includes_walking(Slice moves)
{
    if (moves.length && is_digit(moves.bytes[0])) {
        return slice_leading_int(moves) % 2 != 0;
    }
    bool walking = false;
    for (Slice word; (word = slice_word(&moves, " \t")).length;) {
        if (is_game_word(word, "all") || is_game_word(word, "walk")) {
            walking = true;
        } else if (is_game_word(word, "-walk") || is_game_word(word, "-all")) {
            walking = false;
        }
    }
    return walking;
}

// Not by strtod, whose decimal point depends on the locale.
static int tenths_of(const char *number)
{
    const char *point = number + strspn(number, "0123456789");
    int tenth = point[0] == '.' && is_digit(point[1]) ? point[1] - '0' : 0;
    return 10 * clamp_int(slice_leading_int(slice_of(number)), 0, INT16_MAX) + tenth;
}

static void set_flag(Traits *traits, unsigned flag, bool on)
{
    traits->flags = on ? traits->flags | flag : traits->flags & ~flag;
}

void traits_apply(Traits *traits, Slice key, const char *value)
{
    const TraitField *field = trait_field(key);
    if (!field) {
        return;
    }
    void *member = (char *)traits + field->member;
    switch (field->reading) {
    case READ_FLAG:
        set_flag(traits, field->flag, slice_leading_int(slice_of(value)) != 0);
        break;
    case READ_MOVEMENT:
        set_flag(traits, field->flag, includes_walking(slice_of(value)));
        break;
    case READ_SPEED:
        set_flag(traits, field->flag, is_digit(value[strspn(value, "+-.0")]));
        traits->pace = tenths_of(value + strspn(value, "+-"));
        break;
    case READ_PENALTY:
        set_flag(traits, field->flag, slice_leading_int(slice_of(value)) > STALLING_PENALTY);
        break;
    case READ_WIRE:
        set_flag(traits, field->flag, slice_leading_int(slice_of(value)) != 0);
        traits->wire = value + strspn(value, "+0");
        break;
    case READ_INT:
        *(int *)member = clamp_int(slice_leading_int(slice_of(value)), -INT_MAX, INT_MAX);
        break;
    case READ_EXPERIENCE:
        traits->experience = slice_leading_int(slice_of(value));
        break;
    case READ_TEXT:
        *(const char **)member = *value ? value : NULL;
        break;
    }
}

const char *field_closer(Slice key)
{
    if (is_game_word(key, "msg")) {
        return "endmsg";
    }
    if (is_game_word(key, "lore")) {
        return "endlore";
    }
    return is_game_word(key, "maplore") ? "endmaplore" : NULL;
}

Object *object_derive(Arena *arena, const Object *original)
{
    Object *copy = arena_copy(arena, original, sizeof *original);
    copy->fields.items = arena_copy(arena, copy->fields.items, copy->fields.count * sizeof(Field));
    copy->fields.capacity = copy->fields.count;
    copy->inventory.capacity = copy->inventory.count; // so that a push moves it first
    copy->text = (Slice){0};
    return copy;
}

Object *object_recast(Arena *arena, const Object *original, const Archetype *archetype)
{
    Object *copy = object_derive(arena, original);
    copy->archetype = archetype;
    copy->traits = archetype->plain.traits;
    for (size_t i = 0; i < copy->fields.count; i++) {
        traits_apply(&copy->traits, slice_of(copy->fields.items[i].key),
                     copy->fields.items[i].value);
    }
    return copy;
}

static bool has_key(Field field, const char *key)
{
    return small_letter(field.key[0]) == small_letter(key[0]) &&
           is_game_word(slice_of(field.key), key);
}

void object_unset(Object *object, const char *key)
{
    size_t kept = 0;
    for (size_t i = 0; i < object->fields.count; i++) {
        if (!has_key(object->fields.items[i], key)) {
            object->fields.items[kept++] = object->fields.items[i];
        }
    }
    object->fields.count = kept;
}

void object_set(Arena *arena, Object *object, const char *key, const char *value)
{
    // The field goes last, as the last word on a trait is the one that counts.
    object_unset(object, key);
    PUSH(arena, object->fields, (Field){key, value, NULL});
    traits_apply(&object->traits, slice_of(key), value);
}

void object_set_number(Arena *arena, Object *object, const char *key, int64_t value)
{
    object_set(arena, object, key, text_format(arena, "%" PRId64, value));
}

const char *object_field(const Object *object, const char *key)
{
    for (size_t i = object->fields.count; i > 0; i--) {
        if (has_key(object->fields.items[i - 1], key)) {
            return object->fields.items[i - 1].value;
        }
    }
    return NULL;
}

bool is_map_exit(const Object *object)
{
    const Traits *traits = &object->traits;
    // Without the game, a path in `slaying` is all that tells an exit of an unknown archetype.
    return traits->type == TYPE_EXIT ||
           (traits->slaying && (traits->type == TYPE_TELEPORTER ||
                                (object->archetype->unknown && traits->slaying[0] == '/')));
}

bool is_destination_field(Slice key)
{
    return is_game_word(key, "slaying") || is_game_word(key, "hp") || is_game_word(key, "sp");
}

void object_write_open(Buffer *buffer, const Object *object)
{
    if (object->text.length) {
        buffer_add(buffer, object->text);
        return;
    }
    buffer_add_text(buffer, "arch ");
    buffer_add_text(buffer, object->archetype->name);
    buffer_add_char(buffer, '\n');
    for (size_t i = 0; i < object->fields.count; i++) {
        Field field = object->fields.items[i];
        const char *closer = field_closer(slice_of(field.key));
        buffer_add_text(buffer, field.key);
        buffer_add_text(buffer, closer ? "\n" : *field.value ? " " : "");
        buffer_add_text(buffer, field.value);
        buffer_add_text(buffer, closer ? closer : "");
        buffer_add_char(buffer, '\n');
    }
    for (size_t i = 0; i < object->inventory.count; i++) {
        object_write_open(buffer, object->inventory.items[i]);
        buffer_add_text(buffer, "end\n");
    }
}

void object_keep_text(Arena *arena, Object *object)
{
    Buffer text = {.arena = arena};
    buffer_reserve(&text, SHORT_TEXT);
    object_write_open(&text, object);
    object->text = buffer_slice(&text);
}
