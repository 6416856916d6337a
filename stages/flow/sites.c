#include "stages/flow/sites.h"

#include "core/boxes.h"
#include "core/numbers.h"

#include <stdlib.h>

// What speaks for a square. Each counts for more than all those below it.
enum {
    MERIT_LOOKS = 1 << 8, // the most; it is also what chance adds
    MERIT_CLEAR = 1 << 10,
    MERIT_NO_OTHERS_SPOT = 1 << 11,
    MERIT_SPOT = 1 << 12,
    MERIT_BARE = 1 << 13,
};

typedef struct {
    Level *level;
    const FlowSites *sites;
    Random random;
    bool *is_used; // by square: something stands there
    bool *has_exit;
    bool *is_approach; // to a room's own barrier, which the grid shows as wall or as plain floor
} Siting;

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

static void mark_landing_step(Siting *siting)
{
    int step = siting->sites->landing_step;
    mark_with_neighbours(siting->level, step);
    siting->is_used[step] = siting->is_used[step + siting->level->grid.steps[SOUTH]] = true;
}

static bool is_barrier(const Entity *entity)
{
    return entity->role == ROLE_GATE || entity->role == ROLE_ONEWAY ||
           (entity->role == ROLE_DOOR && entity_has(entity, ENTITY_LOCKED));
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
            for (int side = 0; side < NEIGHBOURS && is_barrier(placed.entity); side++) {
                siting->is_approach[square + siting->level->grid.steps[side]] = true;
            }
        }
    }
}

// A spot for something else is better left to that: a key there could keep a boss from its room.
static int merit_of_spot(const Siting *siting, int room, Point at, SpotUse use)
{
    const HandMadeRoom *hand_made = siting->sites->hand_made[room];
    Box box = siting->sites->layout.rooms[room].box;
    int merit = MERIT_NO_OTHERS_SPOT;
    for (size_t i = 0; hand_made && i < hand_made->spots.count; i++) {
        RoomSpot spot = hand_made->spots.items[i];
        if (same_point(spot.at, (Point){at.x - box.left, at.y - box.top})) {
            merit = spot.use == use || merit == MERIT_SPOT ? MERIT_SPOT : 0;
        }
    }
    return merit;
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
        return !siting->is_used[square] && !siting->is_approach[square] &&
               !(level->marks[square] & MARK_CALM) && grid_can_spare(&level->grid, square);
    }
    return !siting->has_exit[square];
}

// A landing holds its room's exits, and nothing else of the flow's.
static bool is_on_its_side(const FlowSites *sites, int room, Point at, SpotUse use)
{
    if (!sites->has_landing || room != sites->graph.exit) {
        return true;
    }
    return use == FOR_EXIT ? box_contains(sites->landing, at)
                           : !box_contains(box_inset(sites->landing, -1), at);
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
            if (!can_hold(siting, square, use) || !is_on_its_side(siting->sites, room, at, use)) {
                continue;
            }
            int merit = looks(&level->grid, floor, at, use) + random_below(&siting->random, 4);
            merit += level->marks[square] ? 0 : MERIT_CLEAR;
            merit += merit_of_spot(siting, room, at, use);
            merit += siting->is_used[square] ? 0 : MERIT_BARE;
            best = merit > best_merit ? square : best;
            best_merit = max_int(merit, best_merit);
        }
    }
    if (best != NO_SQUARE && use == FOR_EXIT) {
        level_claim_arrival(level, best);
        siting->has_exit[best] = true;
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
    for (size_t i = 0; i < in_use.return_exits.count; i++) {
        int square = claim_square(siting, in_use.return_exits.items[i], FOR_EXIT);
        if (square == NO_SQUARE) {
            return false;
        }
        PUSH(level->arena, sites->return_squares, square);
    }
    return true;
}

bool choose_sites(Level *level, FlowSites *sites, RoomsInUse in_use)
{
    const Flow *graph = &sites->graph;
    Siting siting = {level,
                     sites,
                     level_stream(level, "sites"),
                     NEW_ARRAY(level->arena, bool, level->grid.size),
                     NEW_ARRAY(level->arena, bool, level->grid.size),
                     NEW_ARRAY(level->arena, bool, level->grid.size)};
    mark_passages(&siting);
    if (sites->has_landing) {
        mark_landing_step(&siting);
    }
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
