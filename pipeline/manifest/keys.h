// The manifest's keys. Parsing, ranges, the canonical form and the help all follow from the
// table in keys.c.
#pragma once

#include "core/text.h"

// In the order of the canonical form.
typedef enum {
    KEY_PACK,
    KEY_VERSION,
    KEY_GENERATOR,
    KEY_GAME,
    KEY_FORMAT,
    KEY_MAP_ROOT,
    KEY_STYLES,
    KEY_MAPS,
    KEY_RANDOM_SEED,
    KEY_COUNT,
    KEY_REROLL,
    KEY_DUNGEON_NAME,
    KEY_DUNGEON_LEVEL,
    KEY_DUNGEON_DEPTH,
    KEY_DIFFICULTY,
    KEY_DIFFICULTY_INCREASE,
    KEY_ORIGIN_MAP,
    KEY_ORIGIN_X,
    KEY_ORIGIN_Y,
    KEY_FINAL_MAP,
    KEY_FINAL_EXIT_ARCHETYPE,
    KEY_EXIT_ON_FINAL_MAP,
    KEY_LINK_SOURCE_MAP,
    KEY_INHERIT,
    KEY_QUEST,
    KEY_QUESTSTYLE,
    KEY_LAYOUTSTYLE,
    KEY_LAYOUTOPTIONS1,
    KEY_LAYOUTOPTIONS2,
    KEY_CORRIDOR_WIDTH,
    KEY_ROOM_COUNT,
    KEY_ROOM_SIZE,
    KEY_DEAD_END_ROOMS,
    KEY_TWISTINESS,
    KEY_SPARSENESS,
    KEY_LOOPS,
    KEY_OPENNESS,
    KEY_GENERATIONS,
    KEY_COLUMNS,
    KEY_PYRAMIDS,
    KEY_PATCHSTYLE,
    KEY_BLOCKS,
    KEY_GRID_COLUMNS,
    KEY_GRID_ROWS,
    KEY_RAMPS,
    KEY_HUGE_ROOMS,
    KEY_COLLAPSE_PIECES,
    KEY_XSIZE,
    KEY_YSIZE,
    KEY_SYMMETRY,
    KEY_EXPAND2X,
    KEY_FLOORSTYLE,
    KEY_MULTIPLE_FLOORS,
    KEY_WALLSTYLE,
    KEY_ORNAMENTSTYLE,
    KEY_DOORSTYLE,
    KEY_EXITSTYLE,
    KEY_ORIENTATION,
    KEY_MONSTERSTYLE,
    KEY_DECORSTYLE,
    KEY_DECOROPTIONS,
    KEY_TREASURESTYLE,
    KEY_TREASUREOPTIONS,
    KEY_CHESTSTYLE,
    KEY_TRAPSTYLE,
    KEY_TRAP_CHANCE,
    KEY_ROOM,
    KEY_SPECIAL_ROOMS,
    KEY_FOUNTAINS,
    KEY_SIDE_DUNGEONS,
    KEY_DARKNESS,
    KEY_OUTDOOR,
    KEY_SIGN,
    KEY_REQUIRE,
    KEY_FILE,
    // Generator 2 adds these:
    KEY_KIT,
    KEY_MOVES,
    KEY_FLOW,
    KEY_BRANCH_FROM,
    KEY_REJOIN,
    KEY_REGION,
    KEY_RESET_GROUP,
    KEY_RESET_TIMEOUT,
    KEY_GAME_BALANCE,
    KEY_THREAT,
    KEY_THREAT_INCREASE,
    KEY_PACING,
    KEY_LOOT,
    KEY_DECOR_DENSITY,
    KEY_TERRAINSTYLE,
    KEY_TERRAIN,
    KEY_LANDSCAPE,
    KEY_TERRACES,
    KEY_HEIGHTMAP,
    KEY_TOTAL,
} KeyId;

// What a key is about, in the order of the help.
typedef enum {
    GROUP_PACK,
    GROUP_CHAINS,
    GROUP_EXITS,
    GROUP_SHAPE,
    GROUP_LAYOUTS,
    GROUP_SUPERBLOCKS,
    GROUP_TERRAIN,
    GROUP_LOOKS,
    GROUP_STOCK,
    GROUP_CROSSFIRE,
    KEY_GROUPS,
} KeyGroup;

// The narrowest section that may set a key. Wider ones set defaults.
typedef enum { SCOPE_PACK, SCOPE_CHAIN, SCOPE_LEVEL } Scope;

typedef enum {
    VALUE_NUMBER,
    VALUE_RANGE,    // a number, or A..B
    VALUE_SWITCH,   // yes, no, a number that is 0 or not, or 0..1
    VALUE_DECIMAL,  // in millionths; may be a range
    VALUE_TREASURE, // a number, a range, or the names of bits
    VALUE_SEED,
    VALUE_WORD,  // in any letter case
    VALUE_WORDS, // a list of them
    VALUE_NAME,  // safe as a file's name
    VALUE_VERSION,
    VALUE_MAP_PATH,
    VALUE_CONDITIONS, // the only kind of key that may be repeated
    VALUE_QUEST,      // `low` seals, and a boss if `high` is 1
    VALUE_LEVEL,      // of the chain named `text`, from `low` to `high`
    VALUE_TEXT,
} ValueKind;

enum { DECIMAL_ONE = 1000000, MOST_SEALS = 12, MOST_TERRACES = 16 };

enum {
    TREASURE_CONCENTRATED = 1,
    TREASURE_HIDDEN = 2,
    TREASURE_KEYED = 4,
    TREASURE_DOORED = 8,
    TREASURE_TRAPPED = 16,
    TREASURE_SPARSE = 32,
    TREASURE_RICH = 64,
    TREASURE_BITS = 7,
};

// The word for each bit, lowest first.
extern const char *const TREASURE_WORDS[TREASURE_BITS];

typedef struct {
    const char *name;
    KeyGroup group;
    Scope scope;
    ValueKind kind;
    int low, high; // of a number; of a text, `high` is the most bytes
    const char *help;
} ManifestKey;

extern const ManifestKey KEYS[KEY_TOTAL];

// The first generator that has the key.
static inline int key_generator(KeyId key)
{
    return key > KEY_FILE ? 2 : 1;
}

// KEY_TOTAL if there is none. `name` is in lower case.
KeyId key_named(const char *name);
Strings key_names(Arena *arena);
const char *scope_name(Scope scope);
// What a key takes, in a few words.
const char *key_usage(Arena *arena, const ManifestKey *key);
