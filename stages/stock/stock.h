// The stock stage: monsters, treasure and decor. Treasure comes in two halves, since vaults shape
// the grid before it is styled, and keys need monsters to carry them.
#pragma once

#include "model/level.h"

// Chooses where concentrated treasure lies, and cuts its vaults off from the rest.
Outcome site_hoards(Level *level);
void place_monsters(Level *level);
// Chests, traps, the vaults' doors and all keys.
void place_treasure(Level *level);
// Last of all, so that it moves nothing else.
void place_decor(Level *level);
