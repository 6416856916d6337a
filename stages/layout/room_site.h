// Makes space in a grid for a hand-made room.
#pragma once

#include "stages/level.h"

// The room's own squares become CELL_VOID, which no later stage touches, and a ring of floor round
// them keeps the level in one piece. False if no site was found.
bool clear_room_site(Level *level);
