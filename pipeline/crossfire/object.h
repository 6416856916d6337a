// Crossfire's objects: an archetype, the fields that differ from it, and an inventory.
#pragma once

#include "model/entity.h"

// Crossfire's numbers for the types of object that matter to a dungeon.
enum {
    TYPE_TREASURE = 4, // a chest that spills its contents; it ignores any lock
    TYPE_LOCKED_DOOR = 20,
    TYPE_SPECIAL_KEY = 21,
    TYPE_DOOR = 23,
    TYPE_TIMED_GATE = 26,
    TYPE_MOVER = 40,
    TYPE_TELEPORTER = 41,
    TYPE_CHECKER = 64, // of a player's inventory
    TYPE_EXIT = 66,
    TYPE_TERRAIN = 67,
    TYPE_SHOP_MAT = 69,
    TYPE_GATE = 91,
    TYPE_LEVER = 93,
    TYPE_CONTAINER = 122, // a chest that can be locked; it never springs a trap
    TYPE_RUNE = 154,
    TYPE_TRAP = 155,
};

enum {
    TRAIT_BLOCKS = 1 << 0, // move_block includes walking
    TRAIT_ALLOWS = 1 << 1, // move_allow does, which overrides any block on the square
    TRAIT_FIRES = 1 << 2,  // move_on does
    TRAIT_MONSTER = 1 << 3,
    TRAIT_GENERATOR = 1 << 4,
    TRAIT_ALIVE = 1 << 5,
    TRAIT_FLOOR = 1 << 6,
    TRAIT_FIXED = 1 << 7,  // cannot be picked up
    TRAIT_ROLLED = 1 << 8, // the server replaces it with a draw from its list
    TRAIT_NO_DROP = 1 << 9,
    TRAIT_GOD_GIVEN = 1 << 10, // vanishes when dropped
    TRAIT_USED_UP = 1 << 11,   // vanishes with time
    TRAIT_WIRED = 1 << 12,     // has a `connected` number
    TRAIT_FLEETING = 1 << 13,  // vanishes when it hits
    TRAIT_INVISIBLE = 1 << 14,
    TRAIT_ACTIVE = 1 << 15,       // has a speed, so it acts with time
    TRAIT_FIRES_BEHIND = 1 << 16, // move_off includes walking
    TRAIT_STALLS = 1 << 17,       // slows a player far more than any of the game's own ground
    TRAIT_ATTACKS = 1 << 18,      // has an attacktype
    TRAIT_WEARS_OUT = 1 << 19,    // has `lifesave`: a mover then works only so many times
};

// What the game's rules make of an object: its archetype's fields, overridden by its own.
typedef struct {
    unsigned flags;
    int type, level, count, weight;
    int hp, sp; // on an exit, the square it leads to
    int pace;   // its speed, in whole tenths of a move a tick
    int64_t experience;
    const char *name, *face;
    const char *slaying; // an exit's map, or the code of a lock or key
    const char *treasure_list;
    const char *wire; // its `connected` number
} Traits;

typedef struct Archetype Archetype;
typedef struct Object Object;

struct Object {
    const Archetype *archetype;
    Traits traits;
    Fields fields; // the value of `msg` or `lore` is whole lines
    LIST(const Object *) inventory;
    Slice text;          // see object_keep_text()
    const Entity *entry; // the style's entry that it is, or was derived from; or NULL
};

struct Archetype {
    const char *name;
    bool unknown; // a stand-in for a name that the game does not have
    Parts tails;  // the squares it covers beside its head's
    Object plain; // an object of this archetype with nothing changed
};

// An object on a map.
typedef struct {
    const Object *object;
    Point at;
} PlacedObject;

typedef LIST(PlacedObject) PlacedObjects;

// Whatever the locale.
static inline int small_letter(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

// The game reads an object's keys, and the words round them, in any letter case.
static inline bool is_game_word(Slice text, const char *word)
{
    if (text.length != strlen(word)) {
        return false;
    }
    size_t i = 0;
    while (i < text.length &&
           (text.bytes[i] == word[i] || small_letter(text.bytes[i]) == small_letter(word[i]))) {
        i++;
    }
    return i == text.length;
}

// Whether a field bears on the traits.
bool is_trait(Slice key);
bool is_numeric_trait(Slice key);
// Takes one field into account. `value` must outlive the traits.
void traits_apply(Traits *traits, Slice key, const char *value);
// The word that closes a field of several lines, or NULL for a one-line field.
const char *field_closer(Slice key);

// A copy that can be changed without touching the original.
Object *object_derive(Arena *arena, const Object *original);
// The same fields and inventory on another archetype.
Object *object_recast(Arena *arena, const Object *original, const Archetype *archetype);
void object_set(Arena *arena, Object *object, const char *key, const char *value);
void object_set_number(Arena *arena, Object *object, const char *key, int64_t value);
// For a field that bears on no trait.
void object_unset(Object *object, const char *key);
const char *object_field(const Object *object, const char *key); // its own, or NULL

// Whether it is an exit, or a teleporter to another map.
bool is_map_exit(const Object *object);
// Whether the field is one of those that say where an exit leads.
bool is_destination_field(Slice key);

// Appends the object in the game's syntax, without its square and its closing `end`.
void object_write_open(Buffer *buffer, const Object *object);
// Keeps that text in an object that is finished and will be written often. SHORT_TEXT bytes of it
// can always be read, so that a short one is copied in one move.
enum { SHORT_TEXT = 32 };
void object_keep_text(Arena *arena, Object *object);

static inline bool object_has(const Object *object, unsigned any_of_traits)
{
    return (object->traits.flags & any_of_traits) != 0;
}

static inline size_t object_squares(const Object *object)
{
    return 1 + object->archetype->tails.count;
}

// The square that part number `part` covers. The head is part 0.
static inline Point object_square(PlacedObject placed, size_t part)
{
    return part_square(placed.object->archetype->tails, placed.at, part);
}

static inline bool object_covers(PlacedObject placed, Point square)
{
    for (size_t part = 0; part < object_squares(placed.object); part++) {
        if (same_point(object_square(placed, part), square)) {
            return true;
        }
    }
    return false;
}
