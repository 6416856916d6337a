// Exits that have no destination: buildings and holes that were drawn, and never given an inside.
#pragma once

#include "crossfire/map_file.h"

// Whether the map's object number `index` is such an exit, and one that a player could take for a
// way in.
bool is_empty_way_in(const char *map_path, const MapFile *map, size_t index);
