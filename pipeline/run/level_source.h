// The levels of a manifest or of a pack, in one form, for commands that look at either.
#pragma once

#include "input/assets.h"
#include "model/scene.h"
#include "run/command.h"

typedef struct {
    const char *path;
    Hash hash;
} HashedFile;

typedef LIST(HashedFile) HashedFiles;

// What there is to know beside the levels.
typedef struct {
    const char *name, *version;
    size_t level_count;
    Assets *assets; // what the levels' entities are from
    Slice manifest; // in canonical form
    // These two are whole only once all levels have been visited.
    HashedFiles inputs;  // "styles/..." and "maps/..." of the team's, and "game/..."
    HashedFiles patched; // by map path
} Overview;

typedef struct {
    Arena *arena;       // reset once the visit is over
    const json_t *line; // of levels.jsonl
    const Scene *scene;
    Fields properties; // the game's own, of its map
    const Overview *overview;
} SourcedLevel;

typedef struct {
    const char *path;         // of a manifest, whose levels are baked for the purpose, or of a pack
    const char *selection;    // NULL for all, "CHAIN" or "CHAIN:LEVEL"
    bool takes_unknown_kinds; // which are otherwise an error
    // A kit's levels are as its Tiled maps give them, even where they are baked for the purpose.
    bool reads_maps_back;
    bool (*visit)(void *context, const SourcedLevel *level);
    void *context;
    Overview overview; // filled in before the first visit
} LevelSource;

// Visits the levels in plan order. False after an error, or if `visit` returns false.
bool visit_levels(Command *command, LevelSource *source);
