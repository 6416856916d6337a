// The landscape stage. Each step does nothing unless the plan asks for a landscape.
#pragma once

#include "model/level.h"

// Opens the outer wall at the level's two ends, and moves the ways in and on there where the
// layout leaves them free. It comes before the vaults are cut.
void open_pass(Level *level);
// Gives every square its height. Where the height changes, floor becomes steps or cliff: a cliff is
// a wall to every later step. All squares that were joined still are, and no others.
void sink_level(Level *level);
// Gives steps, cliffs and floors their entities, once floors and walls have theirs. It gives a
// superblock level's floors their heights too.
void place_relief(Level *level);
