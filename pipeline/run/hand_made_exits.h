// Checks the exits that the link stage did not point: those that people put in hand-edited levels
// and in the maps that a pack patches. A room's are checked when it is loaded.
//
// Only the levels that such an exit can rightly lead to are remembered, so memory stays flat.
#pragma once

#include "model/level.h"
#include "stages/link/exit_rules.h"
#include "stages/plan/plan.h"

typedef struct {
    const char *from; // a map path
    Link link;
    Source source;
} ExitToLevel;

typedef LIST(ExitToLevel) ExitsToLevels;

typedef struct {
    const Plan *plan;

    ExitsToLevels from_patched;
    Table patched_targets; // the paths that those lead to
    Arena *arena;          // for the two below
    ExitsToLevels from_levels;
    Table levels; // a LinkedLevel by its path
} HandMadeExits;

HandMadeExits hand_made_exits_start(Arena *arena, const Plan *plan);
// Takes a linked level, on the calling thread, and checks its exits to maps outside the pack.
bool hand_made_exits_add(HandMadeExits *exits, Log *log, const Level *level);
// Checks the exits to the pack's levels, once all of those have been added.
bool hand_made_exits_check(const HandMadeExits *exits, Log *log);
// Makes ready for the levels of another seed.
void hand_made_exits_forget_levels(HandMadeExits *exits);
