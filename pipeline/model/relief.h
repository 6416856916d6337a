// A scene's heights as flat formats and pictures show them.
#pragma once

#include "model/tile_map.h"

// The way up on steps or a ramp: an open square whose height lies between those of the open
// squares on two opposite sides of it. DIRECTION_NONE elsewhere. The scene must have heights.
Direction climb_on(const Scene *scene, const TileMap *tiles, Point at);

// The lowest and the highest of its open squares.
typedef struct {
    int lowest, highest;
} HeightRange;

HeightRange height_range(const Scene *scene, const TileMap *tiles);
