// The land in and round a landscape level, for the formats that are 3D: hills over its solid rock,
// a valley at each open end, and mountains everywhere else.
#pragma once

#include "model/level.h"

enum {
    SURROUNDINGS_MARGIN = 24, // in squares, on each side
    RAMPART_HEIGHT =
        9 * METRE / 2, // the least that the wall at an open end rises above its gateway
};

typedef struct {
    const Level *level;
    int width, height; // in corners of squares, margins included
    int *heights;      // row after row
    int snow_line;
} Surroundings;

Surroundings raise_surroundings(const Level *level);

// `corner` is the top left one of that square of the level, and so is negative in the margin.
static inline int *land_height(const Surroundings *land, Point corner)
{
    return &land->heights[(corner.y + SURROUNDINGS_MARGIN) * land->width + corner.x +
                          SURROUNDINGS_MARGIN];
}

// How far a corner lies outside the level on one side. It is negative within.
int distance_beyond(const Grid *grid, Point corner, int side);
