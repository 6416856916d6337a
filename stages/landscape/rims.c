// A rim is a stretch of raised squares that touch lower ones, even at a corner. Its fringe is the
// other open squares that touch it. Steps must join all parts of the fringe, and the rest of the
// rim is cliff, so a rim never changes which way leads where.
//
//     . . . . . . .     upper fringe
//     X X X ^ X X X     rim: cliffs, and steps that climb north
//     . . . . . . .     lower fringe
//
// Where that cannot be, as at a lock or a corridor's bend, the rim's squares there are lowered. The
// rim thus moves uphill until it can be built, or until nothing is left of the terrace.
#include "stages/landscape/rims.h"

#include "core/boxes.h"
#include "core/groups.h"

// A long rim gets steps about this many squares apart.
enum { STEPS_APART = 9 };

typedef struct {
    Terrace terrace;
    Squares waiting; // each may be on a rim that has changed
    int *visits;     // by square, the number of the last survey that met it
    int *places;     // and its place in that survey's fringe
    int *settled;    // and the round in which its rim was last built
    int visit, round;
    // Of the rim being surveyed:
    Squares rim, fringe, lowered;
    Groups parts; // of the fringe
} Mason;

static bool is_rim(const Terrace *terrace, int square)
{
    for (int i = 0; terrace->is_raised[square] && i < NEIGHBOURS; i++) {
        int next = square + terrace->grid->steps[i];
        if (grid_is_open(terrace->grid, next) && !terrace->is_raised[next]) {
            return true;
        }
    }
    return false;
}

static bool is_fringe(const Mason *mason, int square)
{
    return mason->visits[square] == mason->visit && mason->places[square] >= 0;
}

static void meet(Mason *mason, int square)
{
    Arena *arena = mason->terrace.scratch;
    mason->visits[square] = mason->visit;
    mason->places[square] = -1;
    if (is_rim(&mason->terrace, square)) {
        mason->settled[square] = mason->round;
        mason->terrace.footings[square] = FOOTING_CLIFF;
        PUSH(arena, mason->rim, square);
    } else {
        mason->places[square] = groups_add(arena, &mason->parts);
        PUSH(arena, mason->fringe, square);
    }
}

// Parts that meet only through a lock are not joined.
static bool may_be_locked(const Terrace *terrace, int square)
{
    return terrace->grid->cells[square] == CELL_DOOR && terrace->stays_level[square];
}

static void survey(Mason *mason, int start)
{
    const Grid *grid = mason->terrace.grid;
    mason->visit++;
    mason->rim.count = mason->fringe.count = mason->parts.count = 0;
    meet(mason, start);
    for (size_t i = 0; i < mason->rim.count * NEIGHBOURS; i++) {
        int next = mason->rim.items[i / NEIGHBOURS] + grid->steps[i % NEIGHBOURS];
        if (grid_is_open(grid, next) && mason->visits[next] != mason->visit) {
            meet(mason, next);
        }
    }
    for (size_t i = 0; i < mason->fringe.count * SIDES; i++) {
        int own = mason->fringe.items[i / SIDES];
        int next = own + grid->steps[i % SIDES];
        if (is_fringe(mason, next) && !may_be_locked(&mason->terrace, own) &&
            !may_be_locked(&mason->terrace, next)) {
            groups_join(&mason->parts, (int)(i / SIDES), mason->places[next]);
        }
    }
}

static int step_toward(const Grid *grid, Direction direction)
{
    Point step = direction_step(direction);
    return step.y * grid->stride + step.x;
}

// Steps have level ground before and behind them, and beside them only rock, cliff or their like.
static Direction climb_at(const Mason *mason, int square)
{
    const Terrace *terrace = &mason->terrace;
    for (Direction up = DIRECTION_NORTH; up < DIRECTION_COUNT; up++) {
        int ahead = step_toward(terrace->grid, up);
        bool suits = is_fringe(mason, square + ahead) && terrace->is_raised[square + ahead] &&
                     is_fringe(mason, square - ahead) && !terrace->is_raised[square - ahead];
        int across = ahead == 1 || ahead == -1 ? terrace->grid->stride : 1;
        for (int beside = square - across; suits && beside <= square + across;
             beside += 2 * across) {
            suits = !grid_is_open(terrace->grid, beside) ||
                    terrace->footings[beside] == FOOTING_CLIFF ||
                    (terrace->footings[beside] == up && terrace->is_raised[beside]);
        }
        if (suits) {
            return up;
        }
    }
    return DIRECTION_NONE;
}

// A flight is three squares wide where it can be.
static void widen(Mason *mason, int square, Direction up)
{
    int across = up == DIRECTION_EAST || up == DIRECTION_WEST ? mason->terrace.grid->stride : 1;
    for (int beside = square - across; beside <= square + across; beside += 2 * across) {
        bool is_on_rim = mason->visits[beside] == mason->visit && !is_fringe(mason, beside);
        if (is_on_rim && climb_at(mason, beside) == up) {
            mason->terrace.footings[beside] = (uint8_t)up;
        }
    }
}

static bool has_steps_near(const Terrace *terrace, int square)
{
    const Grid *grid = terrace->grid;
    Box near = box_inset(box_at(grid_point(grid, square)), -STEPS_APART);
    for (int y = near.top; y <= near.bottom; y++) {
        for (int x = near.left; x <= near.right; x++) {
            int other = grid_contains(grid, (Point){x, y}) ? grid_square(grid, x, y) : square;
            if (terrace->is_raised[other] && terrace->footings[other] &&
                terrace->footings[other] != FOOTING_CLIFF) {
                return true;
            }
        }
    }
    return false;
}

// From the middle of the list on, so that a short rim has its steps away from its ends.
static bool build_steps(Mason *mason)
{
    bool has_steps = false;
    for (size_t i = 0; i < mason->rim.count; i++) {
        int square = mason->rim.items[(i + mason->rim.count / 2) % mason->rim.count];
        Direction up = climb_at(mason, square);
        int ahead = step_toward(mason->terrace.grid, up);
        if (up && (groups_join(&mason->parts, mason->places[square + ahead],
                               mason->places[square - ahead]) ||
                   !has_steps_near(&mason->terrace, square))) {
            mason->terrace.footings[square] = (uint8_t)up;
            widen(mason, square, up);
            has_steps = true;
        }
    }
    return has_steps;
}

// The part that the first steps join stays. The rim gives way to every other.
static void lower_where_unjoined(Mason *mason)
{
    const Terrace *terrace = &mason->terrace;
    const int *square = mason->rim.items;
    while (terrace->footings[*square] == FOOTING_CLIFF) {
        square++;
    }
    int landing = *square + step_toward(terrace->grid, terrace->footings[*square]);
    int joined = groups_find(&mason->parts, mason->places[landing]);
    for (size_t i = 0; i < mason->rim.count * NEIGHBOURS; i++) {
        int own = mason->rim.items[i / NEIGHBOURS];
        int next = own + terrace->grid->steps[i % NEIGHBOURS];
        if (is_fringe(mason, next) && groups_find(&mason->parts, mason->places[next]) != joined) {
            PUSH(terrace->scratch, mason->lowered, own);
        }
    }
}

// Adds the squares that must go to `lowered`, or else leaves the rim built.
static void try_rim(Mason *mason, int start)
{
    const Terrace *terrace = &mason->terrace;
    size_t before = mason->lowered.count;
    survey(mason, start);
    for (size_t i = 0; i < mason->rim.count; i++) {
        if (terrace->stays_level[mason->rim.items[i]]) {
            PUSH(terrace->scratch, mason->lowered, mason->rim.items[i]);
        }
    }
    if (mason->lowered.count > before) {
        return;
    }
    if (build_steps(mason)) {
        lower_where_unjoined(mason);
        return;
    }
    for (size_t i = 0; i < mason->rim.count; i++) {
        PUSH(terrace->scratch, mason->lowered, mason->rim.items[i]);
    }
}

// Whatever is left of a rim touches one of the squares that it lost, and so is tried again.
static void lower(Mason *mason)
{
    const Terrace *terrace = &mason->terrace;
    mason->waiting.count = 0;
    for (size_t i = 0; i < mason->lowered.count; i++) {
        int square = mason->lowered.items[i];
        for (int side = 0; terrace->is_raised[square] && side < NEIGHBOURS; side++) {
            PUSH(terrace->scratch, mason->waiting, square + terrace->grid->steps[side]);
        }
        terrace->is_raised[square] = false;
        terrace->footings[square] = FOOTING_LEVEL;
    }
    mason->lowered.count = 0;
}

void build_rims(Terrace terrace)
{
    int size = terrace.grid->size;
    Mason mason = {.terrace = terrace};
    mason.visits = NEW_ARRAY(terrace.scratch, int, size);
    mason.places = NEW_ARRAY(terrace.scratch, int, size);
    mason.settled = NEW_ARRAY(terrace.scratch, int, size);
    for (int square = 0; square < size; square++) {
        if (is_rim(&terrace, square)) {
            PUSH(terrace.scratch, mason.waiting, square);
        }
    }
    for (mason.round = 1; mason.waiting.count; mason.round++) {
        for (size_t i = 0; i < mason.waiting.count; i++) {
            int square = mason.waiting.items[i];
            if (mason.settled[square] != mason.round && is_rim(&terrace, square)) {
                try_rim(&mason, square);
            }
        }
        lower(&mason);
    }
}
