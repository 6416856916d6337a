// Where the game's objects belong in a room, for styles that say nothing of it.
#pragma once

#include "input/assets.h"

// From the generator's built-in table. Empty if it has none, or the archetype is not in it.
Placement usual_placement(Assets *assets, const char *archetype);
