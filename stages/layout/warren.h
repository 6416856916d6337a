// What the two halves of the warren share: warren.c digs the maze and warren_rooms.c adds rooms.
#pragma once

#include "core/boxes.h"
#include "stages/layout/sketch.h"

typedef struct {
    Sketch *sketch;
    Grid *grid;
    Box nodes;    // all of them, by column and row
    Point origin; // of the first; an even side has a thick border there, away from the mirrors
    bool *is_node;
} Warren;

static inline int node_square(const Warren *warren, int column, int row)
{
    return grid_square(warren->grid, warren->origin.x + 2 * column, warren->origin.y + 2 * row);
}

// The side of a node's one opening, leaving `ignored` aside. SIDES if it has none or several.
int only_opening(const Warren *warren, int node, int ignored);
// In random order.
Squares find_dead_ends(Warren *warren);
// Leaves the rooms' floor marked as a zone.
void place_warren_rooms(Warren *warren);
