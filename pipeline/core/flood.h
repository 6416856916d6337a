// A breadth-first flood of a grid's open squares, in eight or four directions and through doors.
//
// Floods are the largest part of building a level, so this one moves a row's squares together, as
// the bits of a word. The grid is cut into upright strips, each a word wide.
#pragma once

#include "core/grid.h"

// Squares of one word that are the same number of steps from the start.
typedef struct {
    uint64_t bits;
    int first_square; // of the word
    int distance;
} Front;

typedef struct {
    int stride, rows, words; // with the grid's frame
    int *first_squares;      // by word: the square of its lowest bit
    uint64_t *unvisited;
    // The fronts of the last run, the nearest first. A place is a word's number with the distance
    // in the upper half, so that one sum moves both.
    uint64_t *bits, *places;
    size_t front_count;
} Flood;

// For any number of runs on grids of this size.
Flood flood_new(Arena *arena, const Grid *grid);
void flood_run(Flood *flood, const Grid *grid, int start);
// Of the last run:
bool flood_reached_all(const Flood *flood);
// By square: the steps from the start, or UNREACHED.
int *flood_distances(Arena *arena, const Flood *flood);

// The same, of a flood that is needed only once.
int *grid_distances(Arena *arena, const Grid *grid, int start);

static inline Front flood_front(const Flood *flood, size_t number)
{
    uint64_t place = flood->places[number];
    return (Front){flood->bits[number], flood->first_squares[(uint32_t)place], (int)(place >> 32)};
}

// Takes the first square out of a front that has some.
static inline int front_take(Front *front)
{
    int square = front->first_square + __builtin_ctzll(front->bits);
    front->bits &= front->bits - 1;
    return square;
}
