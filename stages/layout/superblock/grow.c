// The pieces grow as a tree, which reaches any count up to a full grid with no dead lock. Ramps
// and loops are then added only where the two placement bans allow: the gates into a cell differ
// by at most one level, and three or more are level. Gates are made in facing pairs, so each is
// closed.
#include "stages/layout/superblock/grow.h"

#include "core/numbers.h"
#include "stages/layout/layout.h"

enum { NO_PIECE = -1, BRANCH_PERCENT = 30, ONWARD_PERCENT = 75, DEAD_ENDS_PER_PORTAL = 4 };

typedef LIST(int) Indices;

typedef struct {
    Arena *arena;
    const LevelPlan *plan;
    Random random;
    int columns, rows;
    int *owners; // of each cell, or NO_PIECE
    Pieces pieces;
} Growth;

static bool is_on_grid(const Growth *growth, Point cell)
{
    return box_contains((Box){0, 0, growth->columns - 1, growth->rows - 1}, cell);
}

static int *owner_of(const Growth *growth, Point cell)
{
    return &growth->owners[cell.y * growth->columns + cell.x];
}

static bool is_vacant(const Growth *growth, Point cell)
{
    return is_on_grid(growth, cell) && *owner_of(growth, cell) == NO_PIECE;
}

static int neighbour_of(const Growth *growth, int piece, int side)
{
    Point cell = step_through(growth->pieces.items[piece].cell, side);
    return is_on_grid(growth, cell) ? *owner_of(growth, cell) : NO_PIECE;
}

static bool chance(Growth *growth, KeyId percent)
{
    return random_percent(&growth->random, shape_setting(&growth->plan->shape, percent));
}

static int add_piece(Growth *growth, Point cell)
{
    *owner_of(growth, cell) = (int)growth->pieces.count;
    PUSH(growth->arena, growth->pieces, (Piece){.cell = cell, .span = 1});
    return *owner_of(growth, cell);
}

static void join(Growth *growth, int piece, int side, int elevation)
{
    int slot = random_between(&growth->random, 1, SLOTS);
    growth->pieces.items[piece].gates[side] = (Gate){slot, elevation};
    growth->pieces.items[neighbour_of(growth, piece, side)].gates[facing_side(side)] =
        (Gate){SLOTS + 1 - slot, elevation};
}

// The new piece, or NO_PIECE if this one is hemmed in.
static int sprout(Growth *growth, int piece)
{
    int sides[GATE_SIDES];
    int count = 0;
    Point cell = growth->pieces.items[piece].cell;
    for (int side = 0; side < GATE_SIDES; side++) {
        sides[count] = side;
        count += is_vacant(growth, step_through(cell, side));
    }
    if (!count) {
        return NO_PIECE;
    }
    int side = sides[random_below(&growth->random, count)];
    int added = add_piece(growth, step_through(cell, side));
    join(growth, piece, side, 0);
    return added;
}

// It starts as a junction, and a tree never loses a dead end by growing.
static void grow_tree(Growth *growth, size_t count)
{
    Indices growing = {0};
    add_piece(growth, (Point){growth->columns / 2, growth->rows / 2});
    PUSH(growth->arena, growing, 0);
    while (growth->pieces.count < count) {
        size_t at = growth->pieces.count < FEWEST_PIECES ? 0 : growing.count - 1;
        if (at && random_percent(&growth->random, BRANCH_PERCENT)) {
            at = (size_t)random_below(&growth->random, (int)growing.count);
        }
        int added = sprout(growth, growing.items[at]);
        if (added == NO_PIECE) {
            growing.items[at] = growing.items[--growing.count];
        } else {
            PUSH(growth->arena, growing, added);
        }
    }
}

// The pieces in the order of their distance from `first`.
static Indices walk_from(const Growth *growth, int first)
{
    bool *seen = NEW_ARRAY(growth->arena, bool, growth->pieces.count);
    Indices order = {0};
    PUSH(growth->arena, order, first);
    seen[first] = true;
    for (size_t i = 0; i < order.count; i++) {
        for (int side = 0; side < GATE_SIDES; side++) {
            int next = neighbour_of(growth, order.items[i], side);
            if (growth->pieces.items[order.items[i]].gates[side].slot && !seen[next]) {
                seen[next] = true;
                PUSH(growth->arena, order, next);
            }
        }
    }
    return order;
}

static bool is_dead_end(const Growth *growth, int piece)
{
    return count_gates(growth->pieces.items[piece].gates) == 1;
}

// How far a piece lies toward the side on which the way on should be. 0 for stairs.
static int progress(const Growth *growth, int piece)
{
    Point at = growth->pieces.items[piece].cell;
    const int by_orientation[] = {0, 0, at.x, -at.x, -at.y, at.y};
    return by_orientation[growth->plan->orientation - ORIENTATION_DOWN];
}

// Returns the start room, which is the farthest that it can be from the end room, or NO_PIECE.
static int choose_start_and_end(Growth *growth)
{
    Indices order = walk_from(growth, 0);
    int end = NO_PIECE;
    for (size_t i = 0; i < order.count; i++) {
        int piece = order.items[i];
        if (is_dead_end(growth, piece) &&
            (end == NO_PIECE || progress(growth, piece) >= progress(growth, end))) {
            end = piece;
        }
    }
    order = walk_from(growth, end);
    for (size_t i = order.count - 1; i > 0; i--) {
        int piece = order.items[i];
        if (is_dead_end(growth, piece) && (growth->plan->orientation < ORIENTATION_RIGHT ||
                                           progress(growth, piece) < progress(growth, end))) {
            growth->pieces.items[piece].role = PIECE_START;
            growth->pieces.items[end].role = PIECE_END;
            return piece;
        }
    }
    return NO_PIECE;
}

// Where the way on is a stair, most ramps lead the same way as it.
static int draw_rise(Growth *growth)
{
    Orientation orientation = growth->plan->orientation;
    int up_percent = orientation == ORIENTATION_UP     ? ONWARD_PERCENT
                     : orientation == ORIENTATION_DOWN ? 100 - ONWARD_PERCENT
                                                       : 50;
    return random_percent(&growth->random, up_percent) ? 1 : -1;
}

// Works outward from the start room, which is at elevation 0.
static void add_ramps(Growth *growth, Indices order)
{
    bool *is_done = NEW_ARRAY(growth->arena, bool, order.count);
    for (size_t i = 0; i < order.count; i++) {
        Piece *piece = &growth->pieces.items[order.items[i]];
        int onward = piece->elevation;
        if (count_gates(piece->gates) == 2 && chance(growth, KEY_RAMPS)) {
            piece->role = PIECE_RAMP;
            onward += draw_rise(growth);
        }
        is_done[order.items[i]] = true;
        for (int side = 0; side < GATE_SIDES; side++) {
            int next = neighbour_of(growth, order.items[i], side);
            if (piece->gates[side].slot && !is_done[next]) {
                Piece *beyond = &growth->pieces.items[next];
                piece->gates[side].elevation = beyond->elevation = onward;
                beyond->gates[facing_side(side)].elevation = onward;
            }
        }
    }
}

static bool is_flat_passage(const Growth *growth, int piece)
{
    return piece != NO_PIECE && !is_dead_end(growth, piece) &&
           growth->pieces.items[piece].role != PIECE_RAMP;
}

static void add_loops(Growth *growth)
{
    const Piece *pieces = growth->pieces.items;
    for (int piece = 0; piece < (int)growth->pieces.count; piece++) {
        for (int side = GATE_EAST; side <= GATE_SOUTH; side++) {
            int next = neighbour_of(growth, piece, side);
            if (is_flat_passage(growth, piece) && is_flat_passage(growth, next) &&
                !pieces[piece].gates[side].slot &&
                pieces[piece].elevation == pieces[next].elevation && chance(growth, KEY_LOOPS)) {
                join(growth, piece, side, pieces[piece].elevation);
            }
        }
    }
}

// Spreads a dead end over three vacant cells behind and beside it, if there are such.
static bool enlarge(Growth *growth, int index)
{
    Piece *piece = &growth->pieces.items[index];
    int side = 0;
    while (!piece->gates[side].slot) {
        side++;
    }
    for (int turn = 1; turn < GATE_SIDES; turn += 2) {
        Point beside = step_through(piece->cell, (side + turn) % GATE_SIDES);
        Point behind = step_through(piece->cell, facing_side(side));
        Point across = step_through(beside, facing_side(side));
        if (is_vacant(growth, beside) && is_vacant(growth, behind) && is_vacant(growth, across)) {
            *owner_of(growth, beside) = *owner_of(growth, behind) = index;
            *owner_of(growth, across) = index;
            piece->gates[side].slot += turn == 1 ? 0 : SLOTS;
            piece->cell =
                (Point){min_int(piece->cell.x, across.x), min_int(piece->cell.y, across.y)};
            piece->span = HUGE_SPAN;
            return true;
        }
    }
    return false;
}

// The first spare dead end is a portal, and the first after it with the space is a huge room.
static void choose_roles(Growth *growth)
{
    bool has_portal = false;
    bool owes_huge_room = shape_setting(&growth->plan->shape, KEY_HUGE_ROOMS) > 0;
    for (int i = 0; i < (int)growth->pieces.count; i++) {
        Piece *piece = &growth->pieces.items[i];
        if (count_gates(piece->gates) > 2) {
            piece->role = PIECE_JUNCTION;
        }
        if (!is_dead_end(growth, i) || piece->role == PIECE_START) {
            continue;
        }
        bool is_spare = piece->role != PIECE_END;
        if (is_spare && !has_portal) {
            piece->role = PIECE_PORTAL;
            has_portal = true;
        } else if ((owes_huge_room || chance(growth, KEY_HUGE_ROOMS)) && enlarge(growth, i)) {
            piece->role = is_spare ? PIECE_HUGE_ROOM : PIECE_END;
            owes_huge_room = false;
        } else if (is_spare) {
            bool is_portal = random_one_in(&growth->random, DEAD_ENDS_PER_PORTAL);
            piece->role = is_portal ? PIECE_PORTAL : PIECE_ROOM;
        }
    }
}

Pieces grow_pieces(const Level *level)
{
    const Shape *shape = &level->plan->shape;
    Growth growth = {.arena = level->arena,
                     .plan = level->plan,
                     .random = level_stream(level, "layout"),
                     .columns = shape_setting(shape, KEY_GRID_COLUMNS),
                     .rows = shape_setting(shape, KEY_GRID_ROWS)};
    growth.owners = NEW_ARRAY(level->arena, int, growth.columns *growth.rows);
    for (int cell = 0; cell < growth.columns * growth.rows; cell++) {
        growth.owners[cell] = NO_PIECE;
    }
    grow_tree(&growth, (size_t)max_int(FEWEST_PIECES, shape_setting(shape, KEY_BLOCKS)));
    Pieces ordered = {0};
    int start = choose_start_and_end(&growth);
    if (start == NO_PIECE) {
        return ordered;
    }
    Indices order = walk_from(&growth, start);
    add_ramps(&growth, order);
    add_loops(&growth);
    choose_roles(&growth);
    for (size_t i = 0; i < order.count; i++) {
        PUSH(level->arena, ordered, growth.pieces.items[order.items[i]]);
    }
    return ordered;
}
