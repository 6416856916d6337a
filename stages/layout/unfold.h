// Turns a layout's sketch into a grid of exactly the size asked for.
#pragma once

#include "stages/layout/layout.h"

Size sketch_size(const Shape *shape);
// Gives the level its grid, and the walls' generations. False if the mirrored copies cannot be
// joined.
bool unfold(Sketch *sketch, Level *level);
