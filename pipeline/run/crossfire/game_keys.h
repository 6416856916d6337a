// The keys and layouts that the game's own generator knows. It has drifted from its guide, which
// manifests follow, so import/game_parameters.h translates from it, and exit_message.h to it.
#pragma once

#include "input/assets.h"
#include "manifest/manifest.h"

// What some release of the game reads of an exit's message. It sets the origin itself.
extern const KeyId GAME_KEYS[];
extern const size_t GAME_KEY_COUNT;

// Whether the release at hand reads this one of GAME_KEYS.
bool game_reads(const Assets *assets, KeyId key);
// The layout that the game takes a word for: the last of its own that is part of it. Or NULL.
const char *game_layout(const Assets *assets, const char *word);
// The game has an onion's bits for "no outer wall" and "irregular" the other way round.
int swap_onion_bits(int options);
