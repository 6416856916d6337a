// Joins what water has cut apart. The dry floor falls into parts. The smallest are drowned, the
// rest are joined by the best straight bridges, and where none will do the water gives a strip of
// floor back. Both lie only where there was floor, so neither opens a way that the layout did not
// have.
#include "stages/terrain/land.h"

#include "core/boxes.h"
#include "core/groups.h"
#include "core/numbers.h"

#include <stdlib.h>

enum { LARGEST_SCRAP = 9, LONGEST_BRIDGE = 7, NO_PART = 0 };
// What a bridge costs for each of its squares, and for each wall or dry square beside one.
enum { COST_OF_LENGTH = 2, COST_OF_WALL = 1, COST_OF_BANK = 5, COSTS = 32 };
// A bridge that is not needed must save this many steps, and lie this far from any other.
enum { LONG_WALK = 20, BRIDGE_SPACING = 4 };

// Where a bridge could go: from the dry square `from`, over `length` deep ones.
typedef struct {
    int from, side, length;
    bool hugs_bank;
} Span;

typedef LIST(Span) Spans;

typedef struct {
    Land *land;
    Grid *grid;
    int *parts; // by square
    Groups joined;
    Squares banks; // the dry squares beside deep floor
    Squares queue;
    Spans spans[COSTS];
} Crossings;

static bool is_sunken_floor(const Land *land, int square)
{
    return is_deep(land, square) && land->grounds[square] == GROUND_FLOOR;
}

static bool is_dry_step(const Land *land, int from, int to)
{
    return grid_is_floor(land->grid, to) && (!land->rooms || land->rooms[from] == land->rooms[to]);
}

// Leaves the part's squares in the queue.
static void number_part(Crossings *crossings, int start)
{
    const Land *land = crossings->land;
    int part = groups_add(land->arena, &crossings->joined);
    crossings->queue.count = 0;
    PUSH(land->arena, crossings->queue, start);
    crossings->parts[start] = part;
    for (size_t i = 0; i < crossings->queue.count; i++) {
        int square = crossings->queue.items[i];
        bool is_bank = false;
        for (int side = 0; side < SIDES; side++) {
            int next = square + land->grid->steps[side];
            if (is_sunken_floor(land, next)) {
                is_bank = true;
            } else if (!crossings->parts[next] && is_dry_step(land, square, next)) {
                crossings->parts[next] = part;
                PUSH(land->arena, crossings->queue, next);
            }
        }
        if (is_bank) {
            PUSH(land->arena, crossings->banks, square);
        }
    }
}

static bool is_scrap(const Land *land, Squares part)
{
    bool may_go = part.count <= LARGEST_SCRAP;
    for (size_t i = 0; may_go && i < part.count; i++) {
        may_go = land->grounds[part.items[i]] == GROUND_FLOOR;
    }
    return may_go;
}

static void drown(Crossings *crossings, Squares scrap, Form form)
{
    for (size_t i = 0; i < scrap.count; i++) {
        if (crossings->land->forms[scrap.items[i]]) {
            uncover(crossings->land, scrap.items[i]);
        }
        cover(crossings->land, scrap.items[i], form);
        crossings->parts[scrap.items[i]] = NO_PART;
    }
}

// A part that is not beside deep floor has lost nothing, and gets no number.
static void find_parts(Crossings *crossings)
{
    Land *land = crossings->land;
    for (size_t i = 0; i < land->floor.count; i++) {
        int square = land->floor.items[i];
        for (int side = 0; side < SIDES && is_sunken_floor(land, square); side++) {
            int start = square + land->grid->steps[side];
            if (crossings->parts[start] || !grid_is_floor(land->grid, start)) {
                continue;
            }
            size_t banks = crossings->banks.count;
            number_part(crossings, start);
            if (is_scrap(land, crossings->queue)) {
                drown(crossings, crossings->queue, land->forms[square]);
                crossings->banks.count = banks;
            }
        }
    }
}

static void consider_span(Crossings *crossings, int from, int side)
{
    Land *land = crossings->land;
    int along = land->grid->steps[side];
    int across = land->grid->steps[crossing_side(side)];
    Span span = {from, side, 0, false};
    int cost = 0;
    int at = from + along;
    for (; is_sunken_floor(land, at) && span.length < LONGEST_BRIDGE; at += along) {
        span.length++;
        cost += COST_OF_LENGTH;
        for (int flank = at - across; flank <= at + across; flank += 2 * across) {
            bool is_dry = grid_is_open(land->grid, flank);
            span.hugs_bank = span.hugs_bank || is_dry;
            cost += is_dry ? COST_OF_BANK : is_deep(land, flank) ? 0 : COST_OF_WALL;
        }
    }
    // One that is mostly beside a bank is better left to dry ground.
    if (span.length && crossings->parts[at] && cost < 4 * span.length + COST_OF_BANK - 1) {
        cost += random_below(&land->random, 2);
        PUSH(land->arena, crossings->spans[min_int(cost, COSTS - 1)], span);
    }
}

static int far_end(const Grid *grid, Span span)
{
    return span.from + (span.length + 1) * grid->steps[span.side];
}

static bool meets_bridge(const Land *land, Span span)
{
    int along = land->grid->steps[span.side];
    int across = land->grid->steps[crossing_side(span.side)];
    bool found = false;
    for (int at = span.from; at <= far_end(land->grid, span); at += along) {
        found |= land->bridges[at - across] | land->bridges[at] | land->bridges[at + across];
    }
    return found;
}

// A later lake leaves it and its ends alone.
static void build(Crossings *crossings, Span span)
{
    Land *land = crossings->land;
    int along = land->grid->steps[span.side];
    int end = far_end(land->grid, span);
    groups_join(&crossings->joined, crossings->parts[span.from], crossings->parts[end]);
    land->grounds[span.from] = land->grounds[end] = GROUND_FIXED;
    for (int at = span.from + along; at < end; at += along) {
        land->grounds[at] = GROUND_FIXED;
        land->bridges[at] = (uint8_t)span.side;
        land->grid->cells[at] = CELL_FLOOR;
        crossings->parts[at] = crossings->parts[end];
    }
}

static bool are_joined(Crossings *crossings, int one, int other)
{
    return groups_find(&crossings->joined, crossings->parts[one]) ==
           groups_find(&crossings->joined, crossings->parts[other]);
}

static void build_needed_bridges(Crossings *crossings)
{
    for (size_t i = 0; i < crossings->banks.count; i++) {
        consider_span(crossings, crossings->banks.items[i], EAST);
        consider_span(crossings, crossings->banks.items[i], SOUTH);
    }
    for (const Spans *spans = crossings->spans; spans < crossings->spans + COSTS; spans++) {
        for (size_t i = 0; i < spans->count; i++) {
            Span span = spans->items[i];
            if (!are_joined(crossings, span.from, far_end(crossings->grid, span)) &&
                !meets_bridge(crossings->land, span)) {
                build(crossings, span);
            }
        }
    }
}

static void drain_back_to_bank(Land *land, const int *came_from, int square)
{
    for (; is_deep(land, square); square = came_from[square]) {
        uncover(land, square);
    }
}

// All banks reach out over the deep floor at one pace, so the nearest meet first.
static void raise_causeways(Crossings *crossings)
{
    Land *land = crossings->land;
    int *came_from = NEW_ARRAY(land->arena, int, land->grid->size);
    Squares waiting = crossings->banks;
    for (size_t i = 0; i < land->floor.count; i++) {
        if (land->bridges[land->floor.items[i]]) {
            PUSH(land->arena, waiting, land->floor.items[i]);
        }
    }
    for (size_t i = 0; i < waiting.count; i++) {
        int square = waiting.items[i];
        for (int side = 0; crossings->parts[square] && side < SIDES; side++) {
            int next = square + land->grid->steps[side];
            if (!crossings->parts[next] && is_sunken_floor(land, next)) {
                crossings->parts[next] = crossings->parts[square];
                came_from[next] = square;
                PUSH(land->arena, waiting, next);
            } else if (crossings->parts[next] && (came_from[square] || came_from[next]) &&
                       groups_join(&crossings->joined, crossings->parts[square],
                                   crossings->parts[next])) {
                drain_back_to_bank(land, came_from, square);
                drain_back_to_bank(land, came_from, next);
            }
        }
    }
}

// Whether the span's ends are no more than `limit` steps apart.
static bool is_short_walk(Crossings *crossings, Span span, int limit)
{
    Land *land = crossings->land;
    Squares *queue = &crossings->queue;
    int end = far_end(land->grid, span);
    Point goal = grid_point(land->grid, end);
    queue->count = 0;
    PUSH(land->arena, *queue, span.from);
    for (size_t taken = 0; taken < queue->count && !land->is_met[end]; limit--) {
        for (size_t front = queue->count; taken < front; taken++) {
            int square = queue->items[taken];
            Point at = grid_point(land->grid, square);
            for (int side = 0; side < SIDES && abs(at.x - goal.x) + abs(at.y - goal.y) <= limit;
                 side++) {
                int next = square + land->grid->steps[side];
                if (!land->is_met[next] && is_dry_step(land, square, next)) {
                    land->is_met[next] = true;
                    PUSH(land->arena, *queue, next);
                }
            }
        }
    }
    bool is_reached = land->is_met[end];
    forget_met(land, *queue);
    return is_reached;
}

// True if no span near this one was tried before.
static bool claim_surroundings(const Grid *grid, bool *is_tried, Span span)
{
    if (is_tried[span.from]) {
        return false;
    }
    Point at = grid_point(grid, span.from);
    Box box = box_inset(box_at(at), -BRIDGE_SPACING);
    box = box_clipped(box, grid_box(grid));
    for (int y = box.top; y <= box.bottom; y++) {
        for (int x = box.left; x <= box.right; x++) {
            is_tried[grid_square(grid, x, y)] = true;
        }
    }
    return true;
}

static bool is_still_open(const Land *land, Span span)
{
    int along = land->grid->steps[span.side];
    bool is_open = !span.hugs_bank && !meets_bridge(land, span);
    for (int i = 1; is_open && i <= span.length; i++) {
        is_open = is_deep(land, span.from + i * along);
    }
    return is_open;
}

static void build_short_cuts(Crossings *crossings)
{
    Land *land = crossings->land;
    bool *is_tried = NEW_ARRAY(land->arena, bool, land->grid->size);
    for (const Spans *spans = crossings->spans; spans < crossings->spans + COSTS; spans++) {
        for (size_t i = 0; i < spans->count; i++) {
            Span span = spans->items[i];
            if (is_still_open(land, span) && claim_surroundings(land->grid, is_tried, span) &&
                !is_short_walk(crossings, span, span.length + LONG_WALK)) {
                build(crossings, span);
            }
        }
    }
}

void make_crossings(Land *land)
{
    Crossings crossings = {
        .land = land, .grid = land->grid, .parts = NEW_ARRAY(land->arena, int, land->grid->size)};
    groups_add(land->arena, &crossings.joined); // for NO_PART
    find_parts(&crossings);
    if (land->bridge) {
        build_needed_bridges(&crossings);
    }
    raise_causeways(&crossings);
    build_short_cuts(&crossings);
}
