// Turns a layout's sketch into a level of exactly the size asked for.
#pragma once

#include "stages/layout/layout.h"

Size sketch_size(const Shape *shape);
// Gives the level its squares, its rooms and the walls' generations. False if the mirrored copies
// cannot be joined.
bool unfold(Sketch *sketch, Level *level);
