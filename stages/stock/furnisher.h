// Puts decor down in sets, where it is in nobody's way.
#pragma once

#include "model/level.h"

// What decor has made of a square.
typedef enum { PLOT_FREE, PLOT_KEPT_CLEAR, PLOT_FURNISHED, PLOT_BLOCKED } Plot;

typedef struct {
    Level *level;
    Random random;
    uint8_t *plots;  // a Plot by square
    int centrepiece; // the square of the room's, or NO_SQUARE
    Squares round;   // memory for squares_round()
} Furnisher;

// False if it does not fit, or would bar or cut off anything.
bool put_decor(Furnisher *furnisher, const Entity *decor, int square);
bool suits_standing(const Grid *grid, int square, Standing standing);
// A few of one entry together, as near to `square` as its standing allows, and in the same room.
void put_clump(Furnisher *furnisher, const Entry *entry, int square);
// One set of the entry: a run along two facing walls, the corners, a block of rows, or a clump.
void put_set(Furnisher *furnisher, const Entry *entry, const Room *room);
