// Proves that no order of play strands a player, who may leave anything lying, take any one-way
// step, and spend a key on any lock that it fits.
#pragma once

#include "stages/prove/state.h"

typedef struct {
    const char *order; // in words, and empty if the start is hopeless; NULL if none was found
    int square;        // of its last move
} Stranding;

// A player is stranded once none of the places in `havens` can be reached any more.
Stranding find_stranding(Play *play, State start, Numbers havens);

// A player who leaves for the place `outside`, comes in again at `entry`, and then stays inside.
typedef struct {
    int outside, entry;
} Return;

// Its two halves. The first is quick, and may be false of a sound level. With a Return, the second
// looks for a state in which that player could reach no haven.
bool is_surely_never_stranded(Play *play, State start, Numbers havens);
Stranding search_every_state(Play *play, State start, Numbers havens, const Return *back);
