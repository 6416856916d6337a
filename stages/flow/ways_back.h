// Makes a flow's level safe for a player who comes by the way on, or goes back for a quest's key.
#pragma once

#include "flow/flow.h"
#include "model/level.h"

// The rooms that need an exit which leads one way to the entry. Where such exits are not enough, it
// adds a room to the graph, so that a player who comes by the way on can only start at the entry.
Indexes provide_ways_back(const Level *level, Flow *graph);
