// Finds which of the game's exits each chain of an earlier import stands for now.
#pragma once

#include "run/crossfire/import/found_exit.h"

typedef struct {
    const ChainSection *section;
    const char *map;
    Point at;
    const char *imported_as; // the fingerprint in its comment, or NULL
    bool is_imported;        // or else it is the operator's own, and is never moved or dropped
    const FoundExit *exit;   // the result: NULL if it has vanished
} OldChain;

typedef LIST(OldChain) OldChains;

// Returns, for each exit, whether it has a chain.
const bool *match_exits(Arena *arena, OldChains chains, FoundExits exits);
