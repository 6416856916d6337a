// The stock stage: monsters, treasure and decor. Treasure comes in two halves, since vaults shape
// the grid before it is styled, and keys need monsters to carry them.
#pragma once

#include "model/level.h"

// With `game_balance`, asks the game what the later steps are to place.
void draw_quota(Level *level);
// Chooses where concentrated treasure lies, and cuts its vaults off from the rest.
Outcome site_hoards(Level *level);
// The same, but hoards that the manifest did not ask for are left out where no room suits them.
Outcome site_hoards_that_suit(Level *level);
void place_monsters(Level *level);
// Chests, traps, the vaults' doors and all keys.
void place_treasure(Level *level);
// Last of all, so that it moves nothing else.
void place_decor(Level *level);

// These steps stock a level by its structure instead, in this order.
void survey_course(Level *level);
void give_purposes(Level *level);
// Keeps squares for the chests, so that monsters can guard them.
void site_prizes(Level *level);
void place_encounters(Level *level);
void place_loot(Level *level);
// On the floor of the rooms that are for traps.
void place_floor_traps(Level *level);
void place_furnishings(Level *level);

// Whether treasure lies beside the hoards: not if the manifest asks for it to be concentrated.
bool takes_prizes(const LevelPlan *plan);
