// Takes one level from its plan through the stages, up to and including its proof.
#pragma once

#include "core/log.h"
#include "stages/prove/proven_level.h"

// Works in the log's arena. False, with an error that names the level and its seed, if no
// attempt fits or the prover rejects one, which is a bug.
bool build_level(Log *log, const LevelPlan *plan, Built *built);
