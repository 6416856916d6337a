// Decides a chain's quest. All of it follows from the chain's seed, so each level can work out its
// own part, and levels still build in any order.
#pragma once

#include "stages/plan/choices.h"

// Before the level's shape, which must have room for the last level's sanctum.
void choose_quest(const Choices *choices, const Chain *chain, LevelPlan *level);
// After its styles: reports what a quest needs and the level lacks.
void check_quest(const Choices *choices, const LevelPlan *level);
