// What a reviewer must be warned of: a level or a quest that is not proven, and what the index
// promises and the map lacks. A pack's maps may have been edited since it was baked.
#pragma once

#include "run/picture/chart.h"
#include "stages/prove/chain.h"

// Starts zeroed, but for the quest's arena, which is reset for each chain.
typedef struct {
    const char *chain;
    ChainProof quest;
    bool is_quest_given_up; // after a fault, from which all later ones would only follow
} Audit;

// Takes the levels in plan order. The sentences are in the level's arena.
Strings audit_level(Audit *audit, const SourcedLevel *level, const Chart *chart);

// The noun for what a quest's step counts on, if the map lacks it; otherwise NULL.
const char *missing_for_step(const TileMap *tiles, const char *step);
