// The parameters of a `/!` exit, as the game's own generator reads them. It has drifted from its
// guide, which manifests follow, so they are translated both ways.
#pragma once

#include "input/assets.h"
#include "manifest/manifest.h"
#include "stages/plan/plan.h"

typedef struct {
    Section section;
    Strings oddities; // what was dropped or is surprising, a sentence each
    int levels;
} Translation;

// Never fails: whatever cannot be used becomes an oddity.
// For generator 1 it is the translation of release 1, which was less exact.
Translation translate_from_game(Assets *assets, const char *message, int generator);

// The message with which the game would go on from `level`, a level of `chain` but its last.
const char *translate_to_game(Arena *arena, const Plan *plan, const Chain *chain,
                              const LevelPlan *level);
