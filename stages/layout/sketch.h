// Drawing tools that several layouts use.
#pragma once

#include "core/numbers.h"
#include "stages/layout/layout.h"

// Makes a bottleneck a door, unless there is one beside it.
void sketch_try_door(Sketch *sketch, int square);
void sketch_scatter_doors(Sketch *sketch, int percent_of_bottlenecks);

// Makes a door of a wall square that has floor on two opposite sides, wall on the others and no
// door beside it. False if it has not.
bool sketch_pierce(Sketch *sketch, int square);

// Builds a wall with one door through `square`, across to the walls on both sides. `side` is EAST
// or SOUTH, the way it runs. Does nothing where it would block a door or lean on a wall.
void sketch_cross_wall(Sketch *sketch, int square, int side);
// Cuts an open box into rooms, with cross walls along its length.
void sketch_cut_into_rooms(Sketch *sketch, Box strip);
// Adds to the sketch's rooms each rectangle of floor that has only walls and doors round it.
void sketch_find_rooms(Sketch *sketch);

// Turns the plain floor of the room round (x, y) into a porch or heart.
void sketch_mark_room(Sketch *sketch, int x, int y, Cell cell);
// Turns porch and heart back into plain floor.
void forget_zones(Grid *grid);
// Swaps rows and columns, for a layout that draws in one direction only.
void sketch_transpose(Sketch *sketch);
