// Which of a flow's rooms hold the level's exits and its quest's key. It is settled before the
// rooms are drawn, so that they can be made large enough.
#pragma once

#include "flow/flow.h"
#include "model/level.h"

typedef struct {
    int *ports;           // by port
    Indexes return_exits; // which lead one way to the entry
    int quest_key;        // or NO_FLOW_ROOM
} RoomsInUse;

RoomsInUse choose_rooms_in_use(const Level *level, const Flow *graph, Indexes return_exits);

// The squares of floor that a room needs for those and for its pickups.
int floor_needed(const Level *level, const Flow *graph, RoomsInUse in_use, int room);
