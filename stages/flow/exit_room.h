// What may stand in the middle of a flow's exit room, with an aisle round it: a quest's sanctum, a
// landing (see ways_back.h), or a landing with the sanctum inside.
//
//     ...........
//     ..###v###..      v is the one-way step into the landing
//     ..#.....#..
//     ..#.>.<.#..      its exits: the way on, and the one to the entry
//     ..#.....#..
//     ..#######..
//     ...........
#pragma once

#include "stages/flow/sites.h"

// The exit room if it has any of these, and else NO_FLOW_ROOM. It then takes no template.
static inline int built_up_room(const Level *level, const FlowSites *sites)
{
    return sites->has_landing || level->plan->quest.sanctum ? sites->graph.exit : NO_FLOW_ROOM;
}

RoomOutline exit_room_outline(const Level *level, const FlowSites *sites);
// Raises the walls, once the level has its grid. The sanctum stays solid for its own stage.
void build_up_exit_room(Level *level, FlowSites *sites);
