// Hand-made rooms, read from specialmaps/ and made ready to paste.
#pragma once

#include "input/style_shelf.h"
#include "model/level_plan.h"

// NULL, with a warning, if a level with this room in it could not be proven.
const HandMadeRoom *load_room(Assets *assets, StyleFile *file);
// All that can be used, by name. Each call makes a new list in the assets' arena.
HandMadeRooms load_all_rooms(Assets *assets);
// Loads a style of any kind, a room too. False if it cannot be used, which has been reported.
bool load_any_style(Assets *assets, StyleFile *file);
