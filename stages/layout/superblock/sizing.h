// Fits the count of pieces, their grid and the level's size to each other.
#pragma once

#include "stages/layout/layout.h"

// Reports what the keys ask for that a superblock level cannot have. False after an error.
bool check_superblock_keys(const ShapeRequest *request);
// Settles the size, the grid and the count. `shape` has its other settings already.
void choose_superblock_grid(const ShapeRequest *request, Shape *shape);
