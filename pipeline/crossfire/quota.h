// How many monsters and how much treasure Crossfire's own generator would give a level.
#pragma once

#include "model/level.h"

// The experience that a character needs for a level, between figures of the game's own table.
// The game has 0 for level 1, which would leave a single monster there.
int64_t experience_for_level(int level);
// For a level that has its walls.
Quota draw_own_quota(const Level *level);
