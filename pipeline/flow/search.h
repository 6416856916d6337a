// Plays a level's graph in every order that a player could.
#pragma once

#include "flow/flow.h"

typedef enum {
    ACT_TAKE, // a pickup; of a lever, that is to pull it
    ACT_OPEN, // a link with a lock
    ACT_DROP, // down a one-way link from which there may be no way back
} ActKind;

typedef struct {
    ActKind kind;
    int what;       // the number of the pickup or the link
    int room;       // where the player stands to do it
    bool is_choice; // else it can do no harm, and the search takes it as done
} Act;

typedef LIST(Act) Acts;

typedef struct {
    bool is_complete; // false if the states ran out
    bool *is_reached; // by room, in some order of play
    bool *is_passed;  // by link, likewise
    bool is_stuck;
    Acts stranding; // with the fewest choices of all orders after which the exit is out of reach
} Verdict;

// Counts each state that it looks at off `states_left`.
Verdict flow_search(Arena *arena, const Flow *flow, int *states_left);
