// The levels of a manifest or of a pack, in one form, for commands that look at either.
#pragma once

#include "input/map_file.h"
#include "run/command.h"
#include "stages/scene.h"

typedef struct {
    Arena *arena;       // reset once the visit is over
    const json_t *line; // of levels.jsonl
    const MapFile *map;
} SourcedLevel;

typedef bool LevelVisitor(void *context, const SourcedLevel *level);

// Visits levels in plan order. `selection` is NULL for all, "CHAIN" or "CHAIN:LEVEL". A manifest's
// levels are baked for the purpose. False after an error, or if the visitor returns false.
bool visit_levels(Command *command, const char *path, const char *selection, LevelVisitor *visit,
                  void *context);
