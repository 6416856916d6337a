#include "stages/flow/room_uses.h"

// An exit keeps its neighbours clear.
enum { FLOOR_PER_EXIT = 9, FLOOR_PER_PICKUP = 2 };

enum { MOST_LUCK = 256 };

// Among the flagged rooms: rather not an end of the level, and best a dead end.
static int draw_side_room(const Flow *graph, const bool *is_allowed, Random *random)
{
    int best = graph->entrance;
    int best_merit = 0;
    for (int i = 0; i < (int)graph->rooms.count; i++) {
        int merit = 1 + random_below(random, MOST_LUCK);
        merit += graph->rooms.items[i].links.count == 1 ? MOST_LUCK : 0;
        if (is_allowed[i] && i != graph->entrance && i != graph->exit && merit > best_merit) {
            best = i;
            best_merit = merit;
        }
    }
    return best;
}

// A side port is where a player who arrives by it needs nothing to get to the way back.
RoomsInUse choose_rooms_in_use(const Level *level, const Flow *graph, Indexes return_exits)
{
    Arena *arena = level->arena;
    Random random = level_stream(level, "rooms in use");
    RoomsInUse in_use = {NEW_ARRAY(arena, int, level->ports.count), return_exits, NO_FLOW_ROOM};
    in_use.ports[WAY_BACK] = graph->entrance;
    in_use.ports[WAY_ON] = graph->exit;
    for (size_t i = FIRST_SIDE_PORT; i < level->ports.count; i++) {
        in_use.ports[i] = draw_side_room(
            graph, flow_reach(arena, graph, graph->entrance, BOTH_WAYS_ONLY), &random);
    }
    if (level->plan->quest.key.code) {
        in_use.quest_key =
            draw_side_room(graph, flow_sure_reach(arena, graph, graph->entrance), &random);
    }
    return in_use;
}

int floor_needed(const Level *level, const Flow *graph, RoomsInUse in_use, int room)
{
    int exits = 0;
    for (size_t i = 0; i < in_use.return_exits.count; i++) {
        exits += in_use.return_exits.items[i] == room;
    }
    for (size_t i = 0; i < level->ports.count; i++) {
        exits += in_use.ports[i] == room;
    }
    int pickups = (int)graph->rooms.items[room].pickups.count + (in_use.quest_key == room);
    return FLOOR_PER_EXIT * exits + FLOOR_PER_PICKUP * pickups;
}
