// What the prover needs to know of a game: how a player moves, and what only the game can tell of
// an entity.
#pragma once

#include "model/effect.h"
#include "model/entity.h"

typedef struct {
    int moves; // 4, or 8 where a player slips diagonally between two walls
    // Maps are loaded afresh from time to time, so a player may come by any port and find all shut.
    bool resets;
    // A one-way square does not keep a player off, but pushes whoever steps on it along.
    bool one_ways_push;
    // Why the entity would not work as it seems to, or NULL.
    const char *(*objection)(Arena *arena, const Entity *entity);
    Effect (*effect_of)(Placed placed);
    // Whether a player who stands on a key, a chest, an exit or a lever can use it.
    Use (*use_of)(const Entity *entity, bool is_covered);
} Rules;

// The rules of a game whose entities do just what their roles and flags say, and whose levels stay
// as a player left them.
const Rules *plain_rules(int moves);
