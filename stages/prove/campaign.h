// The proof of how a pack's chains are joined to each other.
//
// Every exit between two levels has one that leads back, and each chain's own proof shows that all
// of it can be reached from anywhere in it, but for what lies behind its seals. So it is enough to
// look at whole chains: each must hang, by its branches, from one that a player starts in, and no
// other chain may lead to what a quest's seals guard.
#pragma once

#include "core/text.h"

enum { NO_CHAIN = -1 };

typedef struct {
    int chain;       // the one that holds the level beyond this end, or NO_CHAIN
    const char *map; // the hand-made map beyond it, or NULL
} ChainEnd;

typedef struct {
    const char *name;
    ChainEnd start, end;
    bool has_seals; // which guard its end
} CampaignChain;

typedef LIST(CampaignChain) Campaign;

typedef struct {
    const char *cause; // NULL if the campaign is proven
    int chain;         // that is to blame
    bool is_at_end;    // or else at its start
} CampaignFault;

CampaignFault prove_campaign(Arena *arena, Campaign campaign);
