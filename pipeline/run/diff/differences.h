// What differs between two packs or manifests.
#pragma once

#include "run/diff/fingerprint.h"
#include "run/level_source.h"

typedef enum { WAS_ADDED, WAS_REMOVED, WAS_CHANGED } Fate;

typedef struct {
    const char *name; // a chain's name, a map's path, a manifest's line or an input's path
    Fate fate;
    Strings aspects; // of a changed level
    bool walls_moved;
} Difference;

typedef LIST(Difference) Differences;

typedef enum { IN_CHAINS, IN_LEVELS, IN_PATCHED, IN_MANIFEST, IN_INPUTS, PARTS } DiffPart;

typedef struct {
    Differences in[PARTS];
    size_t unchanged_levels;
    bool lacked_game;
} Comparison;

bool compare_sources(Command *command, const char *old_path, const char *new_path,
                     Comparison *comparison);
