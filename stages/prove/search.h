// Looks for one order of play that gets somewhere.
#pragma once

#include "stages/prove/state.h"

typedef struct {
    Numbers places; // any of them will do
    Numbers codes;  // of the chests to be opened there
} Aim;

typedef struct {
    bool is_found;
    Moves moves; // with all that could be taken and opened on the way
} Playthrough;

// Sets `visited`, by place, wherever any of the plays that it tried got to. That may be NULL.
Playthrough find_playthrough(Play *play, State state, Aim aim, bool *visited);

// Whether the moves can be made in that order, and leave the way to the aim open. To open a lock is
// here to set a key aside for it, and the player crosses to wherever the next key lies.
bool moves_succeed(Play *play, State state, Moves moves, Aim aim);
// Leaves out each move that the others succeed without.
Moves needed_moves(Play *play, State state, Moves moves, Aim aim);
