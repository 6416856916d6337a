// Chooses a level's terrain style, and how much of the level it covers.
#pragma once

#include "stages/plan/choices.h"

// After the shape and the walls, which the defaults go by.
void choose_terrain(const Choices *choices, LevelPlan *level);
