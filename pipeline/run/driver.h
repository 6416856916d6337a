// The one way from a plan to proven levels, for every command that needs them.
//
//   calling thread   plans a level, which is the only step that may load a style
//   any thread       builds it, proves it, links it, and calls `prepare`
//   calling thread   proves what spans levels, and calls `take`, in plan order
//
// An exit needs the square of the port at its other end. Two levels that are made one after the
// other tell each other. Any other level is built a second time to find out, so that no level has
// to be remembered.
//
// A worker gets a LevelPlan, which holds loaded styles and no way to the loader.
#pragma once

#include "run/build_level.h"
#include "run/command.h"
#include "stages/plan/plan.h"

// A level with its side dungeon, if it has one. It lasts until `take` returns.
typedef struct {
    Log log; // its messages, and the arena that holds all of it
    LevelPlan plan;
    Built built[2];
    size_t count;
    Seed pack_seed; // only where the drive has `seeds`
    bool is_last;   // of its seed
    void *prepared;
} FinishedLevel;

typedef struct {
    Seed first, last;
} SeedRange;

typedef struct {
    const Plan *plan;
    PlanCursor first;
    size_t count; // of levels from there
    // NULL for the plan's own seed: messages go to the command, and a level that fails ends the
    // drive. Else the levels are made for each seed, and `take` gets those that failed too.
    const SeedRange *seeds;
    void *context;
    // On any thread, for a level that has passed its own proof. What it returns is `prepared`.
    void *(*prepare)(const void *context, const FinishedLevel *level);
    // False ends the drive.
    bool (*take)(void *context, const FinishedLevel *level);
} Drive;

// False after an error, or if `take` or the user stopped it.
bool drive_levels(Command *command, const Drive *drive);
