// Reads the catalog from a game's data folder, of Crossfire 1.75 or of a later server.
#pragma once

#include "crossfire/data.h"

bool read_game_folder(Assets *assets);
// The true name of the game's region, in whatever letter case it is asked for, or NULL.
const char *region_named(Assets *assets, const char *name);
