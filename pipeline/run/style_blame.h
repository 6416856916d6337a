// Tells the user which style entry keeps a generated level from being proven.
#pragma once

#include "model/level_plan.h"
#include "stages/prove/prove.h"

// Returns false. A refusal that no object is to blame for is a bug.
bool blame_refusal(Log *log, const LevelPlan *plan, const Proof *proof);
// Warns of the proof's culprit, and says what comes of it. It names no level, so that one cause
// gives one warning.
void blame_with_warning(Log *log, const LevelPlan *plan, const Proof *proof,
                        const char *consequence);
