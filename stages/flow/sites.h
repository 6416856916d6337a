// Where everything of a flow goes on its level.
#pragma once

#include "stages/flow/templates.h"

struct FlowSites {
    Flow graph;
    GraphLayout layout;
    const HandMadeRoom **hand_made; // by room of the graph: as it was turned, or NULL
    int *pickup_squares;
    int return_square; // of an exit that leads back to the entry, or NO_SQUARE
};

// Which room each of a level's ports is in, and so on. It is settled before the rooms are drawn,
// so that they can be made large enough.
typedef struct {
    int *ports;      // by port
    int return_exit; // or NO_FLOW_ROOM, like the next
    int quest_key;
} RoomsInUse;

RoomsInUse choose_rooms_in_use(const Level *level, const Flow *graph);

// The squares of floor that a room needs for all that.
int floor_needed(const Level *level, const Flow *graph, RoomsInUse in_use, int room);

// Chooses and marks the squares, on the grid as the layout gave it. False if a room has no place.
bool choose_sites(Level *level, FlowSites *sites, RoomsInUse in_use);
