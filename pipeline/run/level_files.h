// What a finished level adds to a pack.
#pragma once

#include "run/driver.h"
#include "stages/emit/format.h"
#include "stages/pack/parcel.h"

typedef struct {
    WriterContext context;
    Formats formats;
    const Packing *packing;
} Encoding;

typedef struct {
    Parcel parcel;
    Slice index_lines;
    Slice script;
    Sheets sheets;
} LevelFiles;

// On any thread. The result is in the level's arena.
LevelFiles *level_files(const Encoding *encoding, const FinishedLevel *level);
