// Tries every order of spending keys that could matter, for a player who takes all that is in reach
// and can come back from anywhere.
#pragma once

#include "core/table.h"
#include "stages/prove/state.h"

typedef struct Orders Orders;

struct Orders {
    Play *play;
    Numbers havens; // places: an order that gets to one is good, whatever comes after
    // Judges a state from which there is no going on. If NULL, each of those is bad.
    bool (*check_ending)(void *context, State state, Reach reach);
    void *context;
    // By place, or NULL: the player may already hold any of the keys that lie there.
    const bool *was_passed;
    Table tried;
};

// False at the first bad order, or if there are too many. It changes `state`.
bool try_orders(Orders *orders, State state);
