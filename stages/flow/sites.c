#include "stages/flow/sites.h"

#include "core/boxes.h"
#include "core/numbers.h"

#include <stdlib.h>

// An exit keeps its neighbours clear, and so does the end of a passage.
enum { FLOOR_PER_EXIT = 9, FLOOR_PER_PICKUP = 2 };

// What speaks for a square. Each counts for more than all those below it.
enum {
    MERIT_LOOKS = 1 << 8, // the most; it is also what chance adds
    MERIT_CLEAR = 1 << 10,
    MERIT_SPOT = 1 << 11,
    MERIT_BARE = 1 << 12,
};

typedef struct {
    Level *level;
    const FlowSites *sites;
    Random random;
    bool *is_used; // by square: something stands there
} Siting;

static bool has_one_way_link(const Flow *graph)
{
    for (size_t i = 0; i < graph->links.count; i++) {
        if (graph->links.items[i].is_one_way) {
            return true;
        }
    }
    return false;
}

// A player who comes back to a map that was reset finds it all shut again. And one who passed a
// quest's key by must be able to go back for it, also up a one-way link.
static bool needs_return_exit(const Level *level, const Flow *graph)
{
    const LevelPlan *plan = level->plan;
    bool has_one_way = has_one_way_link(graph);
    if (!(plan->game->rules->resets && plan_way(plan, WAY_ON)) &&
        !(plan->quest.sign && has_one_way)) {
        return false;
    }
    const bool *is_reached = has_one_way ? flow_reach(level->arena, graph, graph->exit, 0)
                                         : flow_sure_reach(level->arena, graph, graph->exit);
    return !is_reached[graph->entrance] &&
           (plan->ports.items[WAY_BACK].exits || plan->ports.items[WAY_ON].exits);
}

// Among the flagged rooms: rather not an end of the level, and best a dead end.
static int draw_side_room(const Flow *graph, const bool *is_allowed, Random *random)
{
    int best = graph->entrance;
    int best_merit = 0;
    for (int i = 0; i < (int)graph->rooms.count; i++) {
        int merit = 1 + random_below(random, MERIT_LOOKS);
        merit += graph->rooms.items[i].links.count == 1 ? MERIT_LOOKS : 0;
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
    RoomsInUse in_use = {NEW_ARRAY(arena, int, level->ports.count), NO_FLOW_ROOM, NO_FLOW_ROOM};
    in_use.ports[WAY_BACK] = graph->entrance;
    in_use.ports[WAY_ON] = graph->exit;
    for (size_t i = FIRST_SIDE_PORT; i < level->ports.count; i++) {
        in_use.ports[i] = draw_side_room(
            graph, flow_reach(arena, graph, graph->entrance, BOTH_WAYS_ONLY), &random);
    }
    if (needs_return_exit(level, graph)) {
        in_use.return_exit = graph->exit;
    }
    if (level->plan->quest.key.code) {
        in_use.quest_key =
            draw_side_room(graph, flow_sure_reach(arena, graph, graph->entrance), &random);
    }
    return in_use;
}

int floor_needed(const Level *level, const Flow *graph, RoomsInUse in_use, int room)
{
    int exits = in_use.return_exit == room;
    for (size_t i = 0; i < level->ports.count; i++) {
        exits += in_use.ports[i] == room;
    }
    int pickups = (int)graph->rooms.items[room].pickups.count + (in_use.quest_key == room);
    return FLOOR_PER_EXIT * exits + FLOOR_PER_PICKUP * pickups;
}

static void mark_with_neighbours(Level *level, int square)
{
    level->marks[square] |= MARK_TAKEN;
    for (int side = 0; side < NEIGHBOURS; side++) {
        int next = square + level->grid.steps[side];
        level->marks[next] |= grid_is_floor(&level->grid, next) ? MARK_TAKEN : 0;
    }
}

// Passages stay bare, and so does the floor at their ends.
static void mark_passages(Siting *siting)
{
    const FlowSites *sites = siting->sites;
    for (size_t i = 0; i < sites->graph.links.count; i++) {
        const LaidLink *link = &sites->layout.links[i];
        for (int step = 0; step < link->length; step++) {
            mark_with_neighbours(siting->level, link->squares[step]);
            siting->is_used[link->squares[step]] = true;
        }
        // A one-way square may push a player on to the next.
        if (sites->graph.links.items[i].is_one_way) {
            int last = link->squares[link->length - 1];
            siting->is_used[last + siting->level->grid.steps[link->direction]] = true;
        }
    }
}

static void mark_furniture(Siting *siting, int room)
{
    const HandMadeRoom *hand_made = siting->sites->hand_made[room];
    Box box = siting->sites->layout.rooms[room].box;
    for (size_t i = 0; hand_made && i < hand_made->entities.count; i++) {
        Placed placed = hand_made->entities.items[i];
        Role role = placed.entity->role;
        for (size_t part = 0;
             role != ROLE_FLOOR && role != ROLE_WALL && part < entity_squares(placed.entity);
             part++) {
            Point at = placed_square(placed, part);
            int square = grid_square(&siting->level->grid, box.left + at.x, box.top + at.y);
            siting->level->marks[square] |= MARK_TAKEN;
            siting->is_used[square] |= role != ROLE_DECOR && role != ROLE_TERRAIN;
        }
    }
}

static bool has_spot(const Siting *siting, int room, Point at, SpotUse use)
{
    const HandMadeRoom *hand_made = siting->sites->hand_made[room];
    Box box = siting->sites->layout.rooms[room].box;
    for (size_t i = 0; hand_made && i < hand_made->spots.count; i++) {
        RoomSpot spot = hand_made->spots.items[i];
        if (spot.use == use && same_point(spot.at, (Point){at.x - box.left, at.y - box.top})) {
            return true;
        }
    }
    return false;
}

// A lever stands against a wall. All else is set off by the middle of its room.
static int looks(const Grid *grid, Box floor, Point at, SpotUse use)
{
    int off_middle =
        abs(2 * at.x - floor.left - floor.right) + abs(2 * at.y - floor.top - floor.bottom);
    int walls = 0;
    for (int side = 0; side < SIDES; side++) {
        walls += !grid_is_open(grid, grid_square(grid, at.x, at.y) + grid->steps[side]);
    }
    bool is_misplaced = use == FOR_LEVER && walls != 1;
    return is_misplaced ? 0 : max_int(0, MERIT_LOOKS - 4 * off_middle);
}

// An exit may fire when it is stepped on, so it goes where nobody has to step, and beside no other.
static bool can_hold(const Siting *siting, int square, SpotUse use)
{
    const Level *level = siting->level;
    if (!grid_is_floor(&level->grid, square)) {
        return false;
    }
    if (use == FOR_EXIT) {
        return !siting->is_used[square] && !(level->marks[square] & MARK_CALM) &&
               grid_can_spare(&level->grid, square);
    }
    return !level_is_port(level, square) && square != siting->sites->return_square;
}

// NO_SQUARE if the room has none. Keys may share a square where there is no other.
static int claim_square(Siting *siting, int room, SpotUse use)
{
    Level *level = siting->level;
    Box floor = siting->sites->layout.rooms[room].floor;
    int best = NO_SQUARE;
    int best_merit = -1;
    for (Point at = {floor.left, floor.top}; at.y <= floor.bottom; at.y++) {
        for (at.x = floor.left; at.x <= floor.right; at.x++) {
            int square = grid_square(&level->grid, at.x, at.y);
            if (!can_hold(siting, square, use)) {
                continue;
            }
            int merit = looks(&level->grid, floor, at, use) + random_below(&siting->random, 4);
            merit += level->marks[square] ? 0 : MERIT_CLEAR;
            merit += has_spot(siting, room, at, use) ? MERIT_SPOT : 0;
            merit += siting->is_used[square] ? 0 : MERIT_BARE;
            best = merit > best_merit ? square : best;
            best_merit = max_int(merit, best_merit);
        }
    }
    if (best != NO_SQUARE && use == FOR_EXIT) {
        level_claim_arrival(level, best);
    }
    level->marks[best] |= MARK_TAKEN;
    siting->is_used[best] = true;
    return best;
}

static bool site_exits(Siting *siting, FlowSites *sites, RoomsInUse in_use)
{
    Level *level = siting->level;
    for (size_t i = 0; i < level->ports.count; i++) {
        if (i == WAY_ON && level->plan->quest.sanctum) {
            continue; // it is inside
        }
        level->ports.items[i].square = claim_square(siting, in_use.ports[i], FOR_EXIT);
        if (level->ports.items[i].square == NO_SQUARE) {
            return false;
        }
    }
    if (in_use.return_exit == NO_FLOW_ROOM) {
        return true;
    }
    sites->return_square = claim_square(siting, in_use.return_exit, FOR_EXIT);
    return sites->return_square != NO_SQUARE;
}

bool choose_sites(Level *level, FlowSites *sites, RoomsInUse in_use)
{
    const Flow *graph = &sites->graph;
    Siting siting = {level, sites, level_stream(level, "sites"),
                     NEW_ARRAY(level->arena, bool, level->grid.size)};
    mark_passages(&siting);
    for (int i = 0; i < (int)graph->rooms.count; i++) {
        mark_furniture(&siting, i);
    }
    bool has_places = site_exits(&siting, sites, in_use);
    sites->pickup_squares = NEW_ARRAY(level->arena, int, graph->pickups.count);
    for (size_t i = 0; has_places && i < graph->pickups.count; i++) {
        Pickup pickup = graph->pickups.items[i];
        bool is_lever = graph->openers.items[pickup.opener].kind == OPENER_LEVER;
        sites->pickup_squares[i] =
            claim_square(&siting, pickup.room, is_lever ? FOR_LEVER : FOR_KEY);
        has_places = sites->pickup_squares[i] != NO_SQUARE;
    }
    if (has_places && in_use.quest_key != NO_FLOW_ROOM) {
        level->quest_key_square = claim_square(&siting, in_use.quest_key, FOR_KEY);
        has_places = level->quest_key_square != NO_SQUARE;
    }
    return has_places;
}
