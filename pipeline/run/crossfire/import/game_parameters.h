// Translates the message of a `/!` exit, as the game's own generator reads it, into a chain's keys.
#pragma once

#include "input/assets.h"
#include "manifest/manifest.h"

typedef struct {
    Section section;
    Strings oddities; // what was dropped or is surprising, a sentence each
    int levels;
} Translation;

// Never fails: whatever cannot be used becomes an oddity.
// For generator 1 it is the translation of release 1, which was less exact.
Translation translate_from_game(Assets *assets, const char *message, int generator);
