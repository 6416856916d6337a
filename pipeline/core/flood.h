// A breadth-first flood of a grid's open squares, in eight directions.
//
// Floods are the largest part of building a level, so a step has no branch, which on a maze could
// not be predicted, and few stores: it looks up all its new neighbours at once.
#pragma once

#include "core/grid.h"

enum { NEIGHBOUR_SETS = 1 << NEIGHBOURS };

typedef struct {
    ptrdiff_t stride;
    uint8_t *unvisited; // by square: 1 if it is open and has not been queued, else 0
    int *queue;         // with room for NEIGHBOURS more than there are squares
    // For each set of neighbours, as bits in the order of the grid's steps:
    int (*steps)[NEIGHBOURS];
    uint8_t *sizes;
} Flood;

Flood flood_new(Arena *arena, const Grid *grid);
// The steps from `start` to each square in eight directions, through doors, or UNREACHED.
int *grid_distances(Arena *arena, const Grid *grid, int start);

// Appends the unvisited neighbours of `square` to the queue, and returns its new length.
static inline int flood_from(const Flood *flood, int square, int queued)
{
    uint8_t *row = flood->unvisited + square;
    uint8_t *above = row - flood->stride;
    uint8_t *below = row + flood->stride;
    int set = row[-1] + 2 * row[1] + 4 * above[0] + 8 * below[0] +
              16 * (above[-1] + 2 * above[1] + 4 * below[-1] + 8 * below[1]);
    int found[NEIGHBOURS];
    for (int i = 0; i < NEIGHBOURS; i++) {
        found[i] = square + flood->steps[set][i];
    }
    memcpy(flood->queue + queued, found, sizeof found);
    memset(above - 1, 0, 3);
    memset(row - 1, 0, 3);
    memset(below - 1, 0, 3);
    return queued + flood->sizes[set];
}
