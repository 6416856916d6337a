// Chests with their contents and traps.
#pragma once

#include "model/level.h"

typedef struct {
    Level *level;
    Random random;
    Random trap_random;
    bool is_choosy; // it takes the more valuable of two draws
} Treasurer;

Treasurer treasurer_start(Level *level);
// The draws of treasure that the level's difficulty and monsters are worth at most.
int treasure_earned(const Level *level);
// For a level that has a style of traps.
const Entity *draw_trap(Treasurer *treasurer);
// `lock` is a code, or NULL.
void place_chest(Treasurer *treasurer, int square, int draws, bool trapped, const char *lock);
// Shares `amount` draws among the level's hoards, and locks and guards them as its options say.
void stock_hoards(Treasurer *treasurer, int amount);
