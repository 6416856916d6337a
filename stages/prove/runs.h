// Finds the groups of flagged squares that are a player's step apart. It works on whole runs of
// them, of which there are far fewer than squares.
#pragma once

#include "stages/prove/board.h"

// Squares in a row, up to but without `end`.
typedef struct {
    int first, end;
    int leader; // the number of the first run of its group
} Run;

typedef LIST(Run) Runs;

// In the order of their squares. A flag is 0 or 1, and 0 on the board's frame.
Runs find_runs(const Board *board, const uint8_t *flags);
