#include "stages/flow/room_uses.h"

#include "flow/graft.h"
#include "flow/search.h"

// An exit keeps its neighbours clear.
enum { FLOOR_PER_EXIT = 9, FLOOR_PER_PICKUP = 2 };

enum { MOST_LUCK = 256 };

static bool has_one_way_link(const Flow *graph)
{
    for (size_t i = 0; i < graph->links.count; i++) {
        if (graph->links.items[i].is_one_way) {
            return true;
        }
    }
    return false;
}

// Whether a player may come back by the way on, and find all shut again since the map was reset.
static bool is_met_afresh(const LevelPlan *plan)
{
    return plan->game->rules->resets && plan_way(plan, WAY_ON);
}

// A player who passed a quest's key by must also be able to go back for it, up any one-way link.
static bool needs_return_exit(const Level *level, const Flow *graph)
{
    const LevelPlan *plan = level->plan;
    bool has_one_way = has_one_way_link(graph);
    if (!is_met_afresh(plan) && !(plan->quest.sign && has_one_way)) {
        return false;
    }
    const bool *is_reached = has_one_way ? flow_reach(level->arena, graph, graph->exit, 0)
                                         : flow_sure_reach(level->arena, graph, graph->exit);
    return !is_reached[graph->entrance] &&
           (plan->ports.items[WAY_BACK].exits || plan->ports.items[WAY_ON].exits);
}

// Where a player lands for good who starts from the exit room of a fresh map, or NO_FLOW_ROOM.
static int find_pitfall(Arena *arena, const Flow *graph, Indexes return_exits)
{
    Flow backward = flow_copy(arena, graph, NULL);
    backward.entrance = graph->exit;
    backward.exit = graph->entrance;
    for (size_t i = 0; i < return_exits.count; i++) {
        PUSH(arena, backward.links,
             (FlowLink){.from = return_exits.items[i],
                        .to = graph->entrance,
                        .is_one_way = true,
                        .opener = NO_OPENER});
    }
    flow_list_by_room(arena, &backward);
    int states_left = MOST_FLOW_STATES;
    Acts acts = flow_search(arena, &backward, &states_left).stranding;
    while (acts.count && acts.items[acts.count - 1].kind != ACT_DROP) {
        acts.count--;
    }
    return acts.count ? backward.links.items[acts.items[acts.count - 1].what].to : NO_FLOW_ROOM;
}

static Indexes choose_return_exits(const Level *level, const Flow *graph)
{
    Indexes rooms = {0};
    if (needs_return_exit(level, graph)) {
        PUSH(level->arena, rooms, graph->exit);
    }
    while (is_met_afresh(level->plan) && has_one_way_link(graph)) {
        int pitfall = find_pitfall(level->arena, graph, rooms);
        if (pitfall == NO_FLOW_ROOM) {
            break;
        }
        PUSH(level->arena, rooms, pitfall);
    }
    return rooms;
}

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
RoomsInUse choose_rooms_in_use(const Level *level, const Flow *graph)
{
    Arena *arena = level->arena;
    Random random = level_stream(level, "rooms in use");
    RoomsInUse in_use = {NEW_ARRAY(arena, int, level->ports.count),
                         choose_return_exits(level, graph), NO_FLOW_ROOM};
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
