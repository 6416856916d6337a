// The proof of a quest, over a whole chain.
//
// Each level's own proof shows that all of it can be reached, from both ends, by a player who
// brings one key for each of its seals; that each seal cuts off one and the same prize; and that a
// player who arrives behind them without keys gets out. What is left to show is that each seal has
// exactly one key, that it lies before the seal, and that a player can always go back for it. Keys
// cannot be wasted, since a key fits only its own seal.
#pragma once

#include "core/table.h"
#include "stages/prove/prove.h"

// Starts zeroed, but for the arena, at each chain.
typedef struct {
    Arena *arena;
    Table keys;     // where each code's key is
    Table spare;    // where a second one is
    Table seals;    // where each seal is
    Table exits;    // a level with an exit to each map
    Table lost;     // a level that may part a player from each key for good
    Strings behind; // the codes of the keys since the last level with no way back
} ChainProof;

// What the plan or the index says of a level.
typedef struct {
    const char *path;
    size_t seals;
    Token way_on;    // its code is the map that it leads to, or NULL if there is none
    Points branches; // its exits to other chains, the way on aside
} LevelClaim;

// Takes the levels in plan order. Returns what is wrong, or NULL.
const char *chain_proof_add(ChainProof *proof, LevelClaim level, const QuestFacts *facts);
