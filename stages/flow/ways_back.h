// Makes a flow's level safe for a player who comes by the way on, or goes back for a quest's key.
#pragma once

#include "flow/flow.h"
#include "model/level.h"

typedef struct {
    Indexes return_exits; // the rooms that need an exit which leads one way to the entry
    // Where such exits are not enough, the exit room has a walled landing that a one-way step leads
    // into. Both of its exits are in there, so whoever comes by the way on must start at the entry.
    bool has_landing;
} WaysBack;

WaysBack plan_ways_back(const Level *level, const Flow *graph);
