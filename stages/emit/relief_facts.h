// A level's heights, steps and cliffs as rectangles, for the Tiled formats and SQL.
#pragma once

#include "model/level.h"
#include "model/tile_map.h"

typedef struct {
    Box box;
    const char *kind; // "terrace", "steps", "ramp" or "cliff"
    int height;       // in centimetres: of the middle of steps or a ramp, and of a cliff's top
    Direction up;     // of steps or a ramp
} Patch;

typedef LIST(Patch) Patches;

// They do not overlap. They cover a landscape, the floor of a superblock level, and no flat level.
Patches level_patches(const Level *level, const TileMap *tiles);
