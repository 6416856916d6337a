// What the prover needs to know of a game: how a player moves, and what only the game can tell of
// an entity.
#pragma once

#include "model/effect.h"
#include "model/entity.h"

typedef struct {
    int moves; // 4, or 8 where a player slips diagonally between two walls
    // Why the entity would not work as it seems to, or NULL.
    const char *(*objection)(Arena *arena, const Entity *entity);
    Effect (*effect_of)(Placed placed);
    // Whether a player who stands on a key, a chest, an exit or a lever can use it.
    Use (*use_of)(const Entity *entity, bool is_covered);
} Rules;
