// What can be wrong with the graph of one level.
#pragma once

#include "flow/flow.h"

typedef enum { GRAPH_SOUND, GRAPH_FAULTY, GRAPH_TOO_LARGE } GraphResult;

// Reports rooms that cannot be reached, an order of play that strands the player, and links that
// cross. `which_level` starts each message. It counts what it looks at off `states_left`, and
// reports nothing if they run out first.
GraphResult check_graph(Log *log, Arena *scratch, const Flow *graph, const char *which_level,
                        int *states_left);

// Whether it can still be drawn flat with one more link, from its entrance to its exit.
bool is_flat_with_ends_joined(Arena *arena, const Flow *graph);
