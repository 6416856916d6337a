// The terrain stage: lays rivers, lakes, chasms and grass over a level whose ways, vaults and rooms
// are sited, and bridges what it cuts.
//
// It only ever takes squares away from the player, and keeps joined whatever was joined without a
// door between. So no lock can be walked around that could not be before, and nothing is cut off.
#pragma once

#include "model/level.h"

// Makes the squares that block CELL_DEEP, and fills LAYER_TERRAIN.
void lay_terrain(Level *level);
