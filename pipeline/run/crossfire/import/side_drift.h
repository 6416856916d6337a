// The size that the game's levels really have.
//
// To double or mirror a level, the game halves a side, and gets back two squares fewer. It hands
// that size on to the next level, so a chain shrinks. Once a half is too small, it draws a new one.
#pragma once

#include <stdbool.h>

typedef struct {
    bool is_doubled;
    int mirrored_halves; // 0 if the side is never mirrored, 1 if at random, 2 if always
    int levels;
} SideDrift;

typedef struct {
    int low, high;
} Sides;

// One range for the whole chain. Deep levels count the most, as they hold the most experience.
Sides typical_sides(SideDrift drift, Sides asked);
