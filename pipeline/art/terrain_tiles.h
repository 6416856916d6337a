// Our own water, lava, chasms, shores and bridges. As with floors, a name suggests the material.
#pragma once

#include "art/surfaces.h"

enum { BRIDGE_ACROSS, BRIDGE_DOWN, BRIDGE_SHAPES };

// Each draws on a clear image of TILE_SIDE by TILE_SIDE, and leaves clear what shows below.

// `shape` is numbered like a wall's.
void paint_terrain(Image *tile, const char *name, int shape);
void paint_bridge(Image *tile, const char *name, int shape);
