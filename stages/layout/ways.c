// Puts the ways in and on as far apart as they can be, and finds a place for a side exit.
#include "stages/layout/layout.h"

#include "core/flood.h"
#include "core/numbers.h"
#include "stages/layout/sketch.h"

#include <limits.h>

typedef struct {
    Cell cell;
    int least_progress, most_progress;
} Wanted;

// How far a square lies toward the side on which the way on should be. 0 for stairs.
static int progress(const Level *level, int square)
{
    if (level->plan->orientation < ORIENTATION_RIGHT) {
        return 0;
    }
    Point at = grid_point(&level->grid, square);
    const int by_orientation[] = {at.x, -at.x, -at.y, at.y};
    return by_orientation[level->plan->orientation - ORIENTATION_RIGHT];
}

// An exit may fire when stepped on, so it only goes where nobody has to step.
static bool suits_way(const Level *level, int square, Wanted wanted)
{
    if (level->grid.cells[square] != wanted.cell || level->marks[square]) {
        return false;
    }
    int toward = progress(level, square);
    return toward >= wanted.least_progress && toward <= wanted.most_progress &&
           grid_can_spare(&level->grid, square);
}

typedef struct {
    int square, distance;
} Farthest;

// The first on the grid of those that are farthest from `start`, or else NO_SQUARE.
static Farthest farthest_spare(const Level *level, Flood *flood, int start, Wanted wanted)
{
    flood_run(flood, &level->grid, start);
    Farthest best = {NO_SQUARE, 0};
    for (size_t i = flood->front_count - 1; i > 0; i--) {
        Front front = flood_front(flood, i);
        if (front.distance < best.distance) {
            break;
        }
        while (front.bits) {
            int square = front_take(&front);
            if ((best.square == NO_SQUARE || square < best.square) &&
                suits_way(level, square, wanted)) {
                best = (Farthest){square, front.distance};
            }
        }
    }
    return best;
}

static int draw_square(const Level *level, Cell cell, Random *random)
{
    const Grid *grid = &level->grid;
    int start = random_below(random, grid->size);
    for (int i = 0; i < grid->size; i++) {
        int square = start + i < grid->size ? start + i : start + i - grid->size;
        if (grid->cells[square] == cell) {
            return square;
        }
    }
    return NO_SQUARE;
}

// The last quarter of the squares of this kind, in the direction of the way on.
static Wanted leading_part(const Level *level, Cell cell)
{
    if (level->plan->orientation < ORIENTATION_RIGHT) {
        return (Wanted){cell, INT_MIN, INT_MAX};
    }
    int least = INT_MAX;
    int most = INT_MIN;
    for (int square = 0; square < level->grid.size; square++) {
        if (level->grid.cells[square] == cell) {
            least = min_int(least, progress(level, square));
            most = max_int(most, progress(level, square));
        }
    }
    return (Wanted){cell, most - (most - least) / 4, INT_MAX};
}

static Outcome find_far_squares(Level *level)
{
    const Grid *grid = &level->grid;
    Random random = level_stream(level, "ways");
    bool has_heart = memchr(grid->cells, CELL_HEART, (size_t)grid->size) &&
                     memchr(grid->cells, CELL_PORCH, (size_t)grid->size);
    if (!has_heart) {
        forget_zones(&level->grid); // a hand-made room may have taken the one and left the other
    }
    level->has_heart = has_heart;
    Wanted entrance = {has_heart ? CELL_PORCH : CELL_FLOOR, INT_MIN, INT_MAX};
    int somewhere = draw_square(level, entrance.cell, &random);
    if (somewhere == NO_SQUARE) {
        return RETRY_NO_WAYS;
    }
    Flood flood = flood_new(level->scratch, grid);
    Wanted goal = leading_part(level, has_heart ? CELL_HEART : CELL_FLOOR);
    int way_on = farthest_spare(level, &flood, somewhere, goal).square;
    if (way_on == NO_SQUARE) {
        return RETRY_NO_WAYS;
    }
    if (level->plan->orientation >= ORIENTATION_RIGHT) {
        int side = level->plan->orientation <= ORIENTATION_LEFT ? grid->width : grid->height;
        entrance.most_progress = progress(level, way_on) - (has_heart ? 1 : side / 3);
    }
    Farthest way_in = farthest_spare(level, &flood, way_on, entrance);
    // Without diagonal steps, a porch that is all passage has no square to spare. Another room of
    // the layout serves then, or the heart of a mirrored copy.
    static const Cell OTHERS[] = {CELL_HEART, CELL_FLOOR};
    bool lacks_porch = way_in.square == NO_SQUARE && has_heart && grid->has_no_diagonal_steps;
    for (size_t i = 0; lacks_porch && i < COUNT_OF(OTHERS); i++) {
        entrance.cell = OTHERS[i];
        Farthest other = farthest_spare(level, &flood, way_on, entrance);
        way_in = other.distance > way_in.distance ? other : way_in;
    }
    if (way_in.square == NO_SQUARE) {
        return RETRY_NO_WAYS;
    }
    level->ports.items[WAY_BACK].square = way_in.square;
    level->ports.items[WAY_ON].square = way_on;
    // A level that is mostly rock cannot be asked for a walk longer than its tunnels.
    int least_steps =
        max_int(4, min_int((grid->width + grid->height) / 4, grid_count_open(grid) / 4));
    return way_in.distance >= least_steps ? ACCEPTED : RETRY_TOO_DULL;
}

Outcome site_ways(Level *level)
{
    if (level->ports.items[WAY_BACK].square != NO_SQUARE) {
        return ACCEPTED;
    }
    Outcome outcome = find_far_squares(level);
    if (outcome != ACCEPTED) {
        return outcome;
    }
    forget_zones(&level->grid);
    level_claim_arrival(level, level->ports.items[WAY_BACK].square);
    level_claim_arrival(level, level->ports.items[WAY_ON].square);
    return ACCEPTED;
}

// An inner wall beside plain floor, clear of doors and of all that is marked.
static bool can_hold_exit(const Level *level, int square)
{
    const Grid *grid = &level->grid;
    bool is_beside_floor = false;
    for (int side = 0; grid->cells[square] == CELL_WALL && side < NEIGHBOURS; side++) {
        int next = square + grid->steps[side];
        if (grid->cells[next] == CELL_VOID || (side < SIDES && grid->cells[next] == CELL_DOOR) ||
            level->marks[next]) {
            return false;
        }
        is_beside_floor = is_beside_floor || (side < SIDES && grid_is_floor(grid, next));
    }
    return is_beside_floor;
}

// Without diagonal steps, a level that is all one passage has no floor to spare.
static bool site_port_in_wall(Level *level, Port *port, Random *random)
{
    Squares walls = {0};
    for (int square = 0; square < level->grid.size; square++) {
        if (can_hold_exit(level, square)) {
            PUSH(level->arena, walls, square);
        }
    }
    if (!walls.count) {
        return false;
    }
    port->square = squares_take(&walls, random);
    level->grid.cells[port->square] = CELL_FLOOR;
    level_claim_arrival(level, port->square);
    return true;
}

static bool site_port(Level *level, Port *port, Random *random)
{
    for (Squares floor = level_free_squares(level, MARK_TAKEN | MARK_CALM | MARK_VAULT);
         floor.count;) {
        int square = squares_take(&floor, random);
        if (grid_can_spare(&level->grid, square) && !level_touches(level, square, MARK_BARRIER)) {
            port->square = square;
            level_claim_arrival(level, square);
            return true;
        }
    }
    return level->grid.has_no_diagonal_steps && site_port_in_wall(level, port, random);
}

Outcome site_side_ports(Level *level)
{
    Random random = level_stream(level, "side exit");
    for (size_t i = FIRST_SIDE_PORT; i < level->ports.count; i++) {
        Port *port = &level->ports.items[i];
        if (port->square == NO_SQUARE && !site_port(level, port, &random)) {
            return RETRY_NO_SITE;
        }
    }
    return ACCEPTED;
}
