// Makes every file of a plan's dungeons, in the pack's order: those of the levels, of each chain
// and of the whole pack. A bake writes them, and a rebuild compares them.
#pragma once

#include "run/level_files.h"

// Each is called on the calling thread, and stops the assembly by returning false.
typedef struct {
    void *context;
    bool (*take_parcel)(void *context, const Parcel *parcel);
    // The next part of the script, which counts as the last of the files.
    bool (*take_script)(void *context, Slice text);
    // The level's files and script are given to the two above.
    bool (*note_level)(void *context, const FinishedLevel *level, const LevelFiles *files);
} Recipient;

bool assemble(Command *command, const Plan *plan, const Packing *packing,
              const Recipient *recipient);
