// Translates a chain's settings into the message of a `/!` exit, for the game's own generator.
#pragma once

#include "stages/plan/plan.h"

// The message with which the game would go on from `level`, a level of `chain` but its last.
const char *translate_to_game(Arena *arena, const Plan *plan, const Chain *chain,
                              const LevelPlan *level);
