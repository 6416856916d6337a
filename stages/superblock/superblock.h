// The superblock layout: a dungeon of 3D pieces. No two share a column, so its plan view is a grid
// like any other, and the later stages need know only of its spots.
#pragma once

#include "stages/expand/choices.h"
#include "stages/level.h"

// Settles the size, the grid and the count, or reports why they do not fit together. `shape` has
// its other settings already.
void choose_superblock_grid(const Choices *choices, Shape *shape);
// Whether the room that a level must hold is a quest's, and not one that `room` names.
bool is_sanctum(const Choices *choices, const Room *room);
// Reports what the keys ask for that such a level cannot have. False after an error.
bool check_superblock_keys(const Choices *choices, const Room *room);

// Gives the level its pieces, its grid and spots, and the squares of all its ways.
Outcome lay_out_pieces(Level *level);
