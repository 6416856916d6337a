#include "stages/flow/ways_back.h"

#include "flow/graft.h"
#include "flow/search.h"

// Of the flow's search. The prover may need many times as many for the same level.
enum { MOST_BACKWARD_STATES = 10000 };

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

// Whether a player may come by the way on before ever coming by the entry.
static bool is_met_from_below(const LevelPlan *plan)
{
    return plan->has_back_door && plan_way(plan, WAY_ON) && !plan->quest.seals.count;
}

// A player who passed a quest's key by must also be able to go back for it, up any one-way link.
static bool needs_return_exit(const Level *level, const Flow *graph)
{
    const LevelPlan *plan = level->plan;
    bool has_one_way = has_one_way_link(graph);
    bool is_in_quest = plan->quest.has_seals || plan->quest.key.code;
    if (!is_met_afresh(plan) && !(is_in_quest && has_one_way)) {
        return false;
    }
    const bool *is_reached = has_one_way ? flow_reach(level->arena, graph, graph->exit, 0)
                                         : flow_sure_reach(level->arena, graph, graph->exit);
    return !is_reached[graph->entrance] &&
           (plan->ports.items[WAY_BACK].exits || plan->ports.items[WAY_ON].exits);
}

static Flow with_return_exits(Arena *arena, const Flow *graph, Indexes rooms)
{
    Flow copy = flow_copy(arena, graph, NULL);
    for (size_t i = 0; i < rooms.count; i++) {
        PUSH(arena, copy.links,
             (FlowLink){.from = rooms.items[i], .to = graph->entrance, .is_one_way = true});
    }
    flow_list_by_room(arena, &copy);
    return copy;
}

// Where a player lands for good who starts from the exit room of a fresh map, or NO_FLOW_ROOM.
static int find_pitfall(const Level *level, const Flow *graph, Indexes return_exits,
                        int *states_left)
{
    Arena *arena = level->arena;
    Flow backward = with_return_exits(arena, graph, return_exits);
    backward.entrance = graph->exit;
    backward.exit = graph->entrance;
    if (is_met_from_below(level->plan)) { // the way round by other levels
        PUSH(arena, backward.links, (FlowLink){.from = graph->exit, .to = graph->entrance});
        flow_list_by_room(arena, &backward);
    }
    Acts acts = flow_search(arena, &backward, states_left).stranding;
    while (acts.count && acts.items[acts.count - 1].kind != ACT_DROP) {
        acts.count--;
    }
    return acts.count ? backward.links.items[acts.items[acts.count - 1].what].to : NO_FLOW_ROOM;
}

static Indexes choose_return_exits(const Level *level, const Flow *graph, int *states_left)
{
    Indexes rooms = {0};
    if (needs_return_exit(level, graph)) {
        PUSH(level->arena, rooms, graph->exit);
    }
    while ((is_met_afresh(level->plan) || is_met_from_below(level->plan)) &&
           has_one_way_link(graph)) {
        int pitfall = find_pitfall(level, graph, rooms, states_left);
        if (pitfall == NO_FLOW_ROOM) {
            break;
        }
        PUSH(level->arena, rooms, pitfall);
    }
    return rooms;
}

static bool has_shared_keys(Arena *arena, const Flow *graph)
{
    const int *needs = flow_needs(arena, graph);
    for (size_t opener = 0; opener < graph->openers.count; opener++) {
        if (needs[opener] > 1) {
            return true;
        }
    }
    return false;
}

// The flow's checker vouches only for a player who starts at the entrance. With shared keys, one
// who starts at the other end may waste them, and so may one whom a return exit takes out of a pit.
static bool needs_landing(const Level *level, const Flow *graph, Indexes return_exits,
                          int states_used)
{
    if (!level->plan->game->props.oneway || !has_shared_keys(level->arena, graph)) {
        return false;
    }
    if (is_met_from_below(level->plan) || states_used > MOST_BACKWARD_STATES) {
        return true;
    }
    if (!return_exits.count || return_exits.items[return_exits.count - 1] == graph->exit) {
        return false;
    }
    Flow forward = with_return_exits(level->arena, graph, return_exits);
    Verdict verdict = flow_search(level->arena, &forward, &(int){MOST_BACKWARD_STATES});
    return verdict.is_stuck || !verdict.is_complete;
}

WaysBack plan_ways_back(const Level *level, const Flow *graph)
{
    int states_left = MOST_FLOW_STATES;
    Indexes rooms = choose_return_exits(level, graph, &states_left);
    bool has_landing = needs_landing(level, graph, rooms, MOST_FLOW_STATES - states_left);
    if (has_landing) {
        rooms.count = 0;
        PUSH(level->arena, rooms, graph->exit);
    }
    return (WaysBack){rooms, has_landing};
}
