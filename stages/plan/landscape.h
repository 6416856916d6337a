// Settles whether a level is sunk into a landscape, and into which.
#pragma once

#include "stages/plan/choices.h"

bool wants_landscape(const Choices *choices);
// Once the level has its shape and its styles.
LandscapePlan choose_landscape(const Choices *choices, const LevelPlan *level);
