// Makes the level a pass, by cutting a straight gateway from each of two opposite edges:
//
//     ###########        ###########
//     ##..#....##        ##..#....>=
//     ##<.#.#.>##   ->   =<..#.#..##
//     ##....#..##        ##....#..##
//     ###########        ###########
//
// The threshold (=) is open only in 3D, where there is land beyond it. A flat map keeps its border.
//
// An end stays shut if a gateway there would be a way round something: into a heart, a sanctum, or
// any room of a flow but the first and the last.
#include "stages/landscape/landscape.h"

#include "core/boxes.h"
#include "core/flood.h"
#include "core/numbers.h"
#include "model/rooms.h"

#include <stdlib.h>

enum { CORNER_CLEARANCE = 3, NEAR_STEPS = 4, DEPTH_COST = 3 };

typedef struct {
    int mouth;     // the gateway's outermost floor; NO_SQUARE if there is no gateway
    int threshold; // on the edge. Where the level has no border, it is the mouth.
    int landing;   // the first floor
    int inward;    // the step toward that
    int length;    // from the mouth to the landing
} Gateway;

typedef struct {
    Level *level;
    const int *to_way_on; // by square, in steps
} Siting;

// Whether the square is rock or floor that a gateway may use.
static bool is_plain(const Level *level, int square)
{
    return level->grid.cells[square] != CELL_DOOR &&
           !(level->marks[square] & (MARK_BARRIER | MARK_VAULT)) &&
           !meets_hand_made_room(level, box_at(grid_point(&level->grid, square)));
}

static Gateway gateway_at(const Level *level, int side, int lane)
{
    const Grid *grid = &level->grid;
    Point step = step_through((Point){0, 0}, facing_side(side));
    Point start = side % 2 ? (Point){step.x > 0 ? 0 : grid->width - 1, lane}
                           : (Point){lane, step.y > 0 ? 0 : grid->height - 1};
    int across = side % 2 ? grid->stride : 1;
    int square = grid_square(grid, start.x, start.y);
    int inward = step.y * grid->stride + step.x;
    Gateway gateway = {grid_is_open(grid, square) ? square : square + inward, square, square,
                       inward, 0};
    while (grid->cells[square] == CELL_WALL && is_plain(level, square) &&
           !grid_is_open(grid, square - across) && !grid_is_open(grid, square + across)) {
        gateway.length += square != gateway.threshold;
        square += inward;
    }
    gateway.landing = square;
    // An exit may fire when stepped on, so nobody must need to cross it.
    bool serves = grid_is_floor(grid, square) && is_plain(level, square) &&
                  (square != gateway.mouth || level->flow_sites || grid_can_spare(grid, square));
    return serves ? gateway : (Gateway){.mouth = NO_SQUARE};
}

static bool share_a_room(const Level *level, int one, int other)
{
    for (const Room *room = level->rooms.items; room != LIST_END(level->rooms); room++) {
        if (box_contains(room->box, grid_point(&level->grid, one))) {
            return box_contains(room->box, grid_point(&level->grid, other));
        }
    }
    return false;
}

static bool may_serve(const Siting *siting, Way way, int landing)
{
    const Level *level = siting->level;
    if (way == WAY_ON && level->plan->quest.sanctum) {
        return false;
    }
    if (level->flow_sites) {
        return share_a_room(level, level->ports.items[way].square, landing);
    }
    int to_way_on = siting->to_way_on[landing];
    if (way == WAY_ON) {
        return !level->has_heart || to_way_on <= NEAR_STEPS;
    }
    bool is_goal_fixed = level->has_heart || level->plan->quest.sanctum;
    return !is_goal_fixed ||
           2 * to_way_on >= siting->to_way_on[level->ports.items[WAY_BACK].square];
}

// The best is short and near the middle of its edge, and far from the way on if it is the way in.
static Gateway best_gateway(const Siting *siting, Way way, int side)
{
    const Grid *grid = &siting->level->grid;
    int lanes = side % 2 ? grid->height : grid->width;
    Gateway best = {.mouth = NO_SQUARE};
    int best_merit = 0;
    for (int lane = CORNER_CLEARANCE; lane < lanes - CORNER_CLEARANCE; lane++) {
        Gateway gateway = gateway_at(siting->level, side, lane);
        if (gateway.mouth == NO_SQUARE || !may_serve(siting, way, gateway.landing)) {
            continue;
        }
        int merit =
            -DEPTH_COST * gateway.length - abs(lane - lanes / 2) +
            (way == WAY_BACK && siting->level->has_heart ? siting->to_way_on[gateway.landing] : 0);
        if (best.mouth == NO_SQUARE || merit > best_merit) {
            best = gateway;
            best_merit = merit;
        }
    }
    return best;
}

typedef struct {
    int side;            // of the way in
    Gateway gateways[2]; // by Way
    int count;
} Pass;

static Pass pass_from(const Siting *siting, int side)
{
    Pass pass = {.side = side};
    pass.gateways[WAY_BACK] = best_gateway(siting, WAY_BACK, side);
    pass.gateways[WAY_ON] = best_gateway(siting, WAY_ON, facing_side(side));
    // With the way in left where it is, a way on at the edge might come to lie beside it.
    if (pass.gateways[WAY_BACK].mouth == NO_SQUARE && !siting->level->flow_sites) {
        pass.gateways[WAY_ON].mouth = NO_SQUARE;
    }
    pass.count =
        (pass.gateways[WAY_BACK].mouth != NO_SQUARE) + (pass.gateways[WAY_ON].mouth != NO_SQUARE);
    return pass;
}

// The orientation says where the way in is. With stairs any side will do, but the longer way first.
static Pass best_pass(const Siting *siting)
{
    static const int BY_ORIENTATION[] = {GATE_WEST, GATE_EAST, GATE_SOUTH, GATE_NORTH};
    static const int ORDERS[2][GATE_SIDES] = {{GATE_SOUTH, GATE_NORTH, GATE_WEST, GATE_EAST},
                                              {GATE_WEST, GATE_EAST, GATE_SOUTH, GATE_NORTH}};
    const Level *level = siting->level;
    if (level->plan->orientation >= ORIENTATION_RIGHT) {
        return pass_from(siting, BY_ORIENTATION[level->plan->orientation - ORIENTATION_RIGHT]);
    }
    Pass best = {0};
    for (int i = 0; i < GATE_SIDES && best.count < 2; i++) {
        Pass pass = pass_from(siting, ORDERS[level->grid.width >= level->grid.height][i]);
        best = pass.count > best.count ? pass : best;
    }
    return best;
}

static void move_port(Level *level, Way way, int square)
{
    int old = level->ports.items[way].square;
    level->marks[old] &= (uint8_t) ~(MARK_TAKEN | MARK_CALM);
    for (int i = 0; i < NEIGHBOURS; i++) {
        level->marks[old + level->grid.steps[i]] &= (uint8_t)~MARK_CALM;
    }
    level->ports.items[way].square = square;
}

void open_pass(Level *level)
{
    if (!level->plan->landscape.terraces) {
        return;
    }
    Landscape *landscape = level->landscape = NEW(level->arena, Landscape);
    Siting siting = {
        level, grid_distances(level->scratch, &level->grid, level->ports.items[WAY_ON].square)};
    Pass pass = best_pass(&siting);
    for (Way way = WAY_BACK; way <= WAY_ON; way++) {
        Gateway gateway = pass.gateways[way];
        if (gateway.mouth == NO_SQUARE) {
            continue;
        }
        // A flow has exactly its own passages, so there the whole gateway is open only in 3D.
        int first_floor = level->flow_sites ? gateway.landing : gateway.mouth;
        for (int square = first_floor; square != gateway.landing; square += gateway.inward) {
            level->grid.cells[square] = CELL_FLOOR;
        }
        if (!level->flow_sites) {
            move_port(level, way, first_floor);
        }
        level_claim_arrival(level, first_floor);
        int side = way == WAY_BACK ? pass.side : facing_side(pass.side);
        landscape->ends[landscape->end_count++] =
            (PassEnd){side, gateway.threshold, first_floor, gateway.inward};
    }
    level_claim_arrival(level, level->ports.items[WAY_BACK].square);
    level_claim_arrival(level, level->ports.items[WAY_ON].square);
}
