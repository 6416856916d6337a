// How large the levels of a flow can be, whatever its `chance`, `via` and `through` come to.
#pragma once

#include "flow/flow.h"

// Gives each flow of a family its `level_rooms`. Reports one that includes itself without end, or
// that passes the limit of rooms.
bool measure_flows(Log *log, Flows family);

// The fewest rooms that a link's `via` and `through` add.
int least_rooms_on(const FlowLink *link);

// The most links that a room of a measured flow has in any level.
int most_links_at(Arena *arena, const Flow *flow, int room);
