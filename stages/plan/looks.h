// One look for a chain: the unset styles are chosen together, and stay the same from level to
// level.
#pragma once

#include "stages/plan/choices.h"

// The layouts to draw from. No style that is set has a say, since a style moves no wall.
const char *const *layouts_in_look(const Choices *choices);
// The style of this kind that goes with the chain's look, or NULL if none at hand does.
const char *name_in_look(const Choices *choices, const LevelPlan *level, StyleKind kind);
// Leaves each unset style of floors, walls and doors the one entry that the whole chain uses.
void keep_one_floor_and_wall(const Choices *choices, Styles *styles);
void keep_one_door(const Choices *choices, Styles *styles);
