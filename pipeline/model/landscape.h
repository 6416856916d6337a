// A level that is sunk into a heightfield, on terraces that are joined by steps.
#pragma once

#include "model/pieces.h"

enum { TERRACE_RISE = 2 * METRE };

// A team's picture, which is stretched over the level.
typedef struct {
    int width, height;
    const uint16_t *greys; // row after row
} Heightmap;

typedef struct {
    int terraces;               // 0 for a level with no landscape
    const Heightmap *heightmap; // or NULL for a generated one
} LandscapePlan;

// What a square is beside wall or floor. Steps are the Direction in which they climb.
enum { FOOTING_LEVEL = 0, FOOTING_CLIFF = 0xff };

// Where the level is open to a valley. The squares from the edge up to the first floor are wall in
// the flat formats, which have nothing beyond them, and floor in 3D.
typedef struct {
    int side;   // GATE_NORTH and so on
    int square; // on that edge
    int first_floor;
    int inward; // the step from square to square
} PassEnd;

typedef struct {
    PassEnd ends[2];
    int end_count;
    // By square:
    uint8_t *footings;
    int *field; // the heights before they were clamped to the terraces
} Landscape;
