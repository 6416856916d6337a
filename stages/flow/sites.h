// Where everything of a flow goes on its level.
#pragma once

#include "stages/flow/room_uses.h"
#include "stages/flow/templates.h"

struct FlowSites {
    Flow graph;
    GraphLayout layout;
    const HandMadeRoom **hand_made; // by room of the graph: as it was turned, or NULL
    int *pickup_squares;
    Squares return_squares; // of the exits that lead one way to the entry
    bool has_landing;       // in its exit room: see ways_back.h
    Box landing;            // its floor
    int landing_step;       // in its north wall
};

// Chooses and marks the squares, on the grid as the layout gave it. False if a room has no place.
bool choose_sites(Level *level, FlowSites *sites, RoomsInUse in_use);

// The squares of a link's doors, and then of its one-way step.
static inline const int *neck_of(const FlowSites *sites, size_t link)
{
    return &sites->layout.links[link].squares[sites->layout.links[link].neck];
}
