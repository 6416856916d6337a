// A game, as the stages see it. Any thread may use it. input/reader.h has the other half of the
// interface, which reads the game's data before any level is built.
#pragma once

#include "model/recipe.h"
#include "model/rules.h"

typedef struct Level Level;

// What a game's own generator would stock a level with.
typedef struct {
    int *monsters; // how many of each entry of the level's style
    int draws;     // of treasure
} Quota;

// The entities that the stages place by themselves, and not from a style.
typedef struct {
    const Entity *sign, *key, *fountain, *loose_treasure;
    const Entity *horizontal_lock, *vertical_lock, *horizontal_door, *vertical_door;
    const Entity *lever, *gate, *oneway; // each is NULL if the game lacks it
    const Entity *vertical_gate;         // for a vertical wall; NULL if `gate` suits any
    const Entity *steps, *cliff;         // of a landscape; each is NULL if the game lacks it
} Props;

typedef struct {
    const Rules *rules;
    Props props;
    const KitTiles *kit; // or NULL
    // The threat that the monsters on each 1,000 squares of a level add up to.
    int64_t (*threat_for)(int difficulty);
    Quota (*own_quota)(const Level *level); // NULL in a game that has no generator
    const Entity *(*make)(Arena *arena, const Recipe *recipe);
    // The properties that the level's map has in the game's own files.
    Fields (*describe)(const Level *level);
} Game;
