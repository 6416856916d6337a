// Decides where the pieces of a superblock level are, what they are for, and where their gates are.
#pragma once

#include "model/level.h"

// A junction and its three dead ends: the start room, the end room and a portal.
enum { FEWEST_PIECES = 4, FEWEST_CELLS = 6, LEAST_GRID_SIDE = 2 };

// The start room comes first. There are none if no two rooms lie in the direction asked for.
Pieces grow_pieces(const Level *level);
