// Makes space in a grid for a hand-made room.
#pragma once

#include "model/level.h"

// The room's own squares become CELL_VOID, which no later stage touches, and a ring of floor round
// them keeps the level in one piece. The site is clear of the hand-made rooms that the level has
// already. False if none was found.
bool site_room(Level *level, const HandMadeRoom *room, Random *random);
