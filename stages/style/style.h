// The style stage: gives the grid its floors, walls, doors and exits. Each step has a random stream
// of its own.
#pragma once

#include "model/level.h"

void place_floors(Level *level);
// Walls and every kind of door but the locked ones.
void place_walls_and_doors(Level *level);
void place_room(Level *level);
void place_exits(Level *level);
void place_sign(Level *level);
void place_fountain(Level *level);

// The piece, of the class of wall on `square`, that would join the walls and doors round it.
const Entity *wall_piece(const Level *level, int square);
// Whether a door on `square` stands in a wall that runs left to right.
bool is_in_horizontal_wall(const Grid *grid, int square);
