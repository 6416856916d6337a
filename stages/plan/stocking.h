// The keys that say how a level is stocked.
#pragma once

#include "stages/plan/choices.h"

extern const char *const PACING_NAMES[PACINGS + 1]; // NULL ends the list

// Reports the words of a `pacing` that are none. False if there is one.
bool check_pacing(Log *log, const Setting *setting);
bool has_game_balance(const Choices *choices);
Stocking choose_stocking(const Choices *choices);
// A side dungeon is a quarter of its level's threat, and richer for its size.
Stocking side_stocking(Stocking parent);
