// A map that was edited by hand, and takes a level's place.
#pragma once

#include "stages/plan/choices.h"

// Reads the level's `file`, if it has one, and finds which of its exits is which way. Settles the
// level's size, and whether it has a side dungeon. False if it has no such file.
bool choose_hand_edit(const Choices *choices, LevelPlan *level);
