// The walk that finishes a proven level: to the goal if the keys in hand allow it, and else to
// the nearest key that is needed, again and again.
#include "stages/prove/board.h"

enum { NOT_FOUND = -1 };

// What a square has for the player. A key that is needed goes before one that can only help to get
// at another.
typedef enum { WORTHLESS, USEFUL, NEEDED, GOAL } Worth;

typedef struct {
    Arena *arena;
    const Board *board;
    int goal;
    int square; // where the player stands
    Points route;
    int64_t *held;    // keys by code
    Numbers barriers; // the locks that stand between the player and the goal
    bool *needed;     // by code: a barrier has it
    bool *taken;      // by key
    bool *opened;     // by place
    // Of the last search:
    uint8_t *worth;  // by square
    uint8_t *unseen; // by square
    int *queue;      // the squares found
    int *found_from; // by position in the queue: the position of the square a step before
} Walker;

static void find_barriers(Walker *walker)
{
    const Board *board = walker->board;
    bool *shut = NEW_ARRAY(walker->arena, bool, board->places.count);
    bool *reached = NEW_ARRAY(walker->arena, bool, board->places.count);
    for (size_t i = 0; i < board->places.count; i++) {
        if (board->places.items[i].kind == PLACE_LOCK) {
            shut[i] = true;
            board_explore(board, board->place_at[walker->square], shut, reached);
            shut[i] = false;
            if (!reached[board->place_at[walker->goal]]) {
                PUSH(walker->arena, walker->barriers, (int)i);
                walker->needed[board->places.items[i].code] = true;
            }
        }
    }
}

static bool can_pass_lock(const Walker *walker, int place)
{
    return walker->opened[place] || walker->held[walker->board->places.items[place].code] > 0;
}

// Appends the unseen neighbours of `square`, and returns the queue's new length. It has no branch,
// since on a maze none could be predicted, and loads before it stores: see docs/performance.md.
static inline size_t look_round(uint8_t *unseen, int stride, int square, int *queue, size_t queued)
{
    uint8_t *row = unseen + square - 1;
    uint8_t *above = row - stride;
    uint8_t *below = row + stride;
    const uint8_t is_new[DIRECTIONS] = {row[0],   row[2],   above[1], below[1],
                                        above[0], above[2], below[0], below[2]};
    const int up = square - stride;
    const int down = square + stride;
    const int beside[DIRECTIONS] = {square - 1, square + 1, up,       down,
                                    up - 1,     up + 1,     down - 1, down + 1};
    memset(above, false, 3);
    memset(row, false, 3);
    memset(below, false, 3);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        queue[queued] = beside[direction];
        queued += is_new[direction];
    }
    return queued;
}

// Searches outward from the player, until it finds a square that is worth `enough`. Returns the
// position in the queue of the first of the worthiest squares, or NOT_FOUND.
static int search(const Walker *walker, Worth enough)
{
    const Board board = *walker->board;
    const uint8_t *worth = walker->worth;
    uint8_t *unseen = walker->unseen;
    int *queue = walker->queue;
    int *found_from = walker->found_from;
    for (int square = 0; square < board.size; square++) {
        unseen[square] = !(board.squares[square] & SQUARE_WALL);
    }
    int best = NOT_FOUND;
    Worth best_worth = WORTHLESS;
    int square = queue[0] = walker->square;
    for (size_t next = 0, queued = 1; next < queued && best_worth < enough; next++) {
        // Unless this turn has yet to find it, the next square is loaded before this turn stores.
        const bool is_found = next + 1 < queued;
        const int following = queue[next + 1];
        if (worth[square] > best_worth) {
            best = (int)next;
            best_worth = worth[square];
        }
        unsigned what = board.squares[square] & (SQUARE_FIRES | SQUARE_LOCKED);
        if (!what || !next ||
            (what == SQUARE_LOCKED && can_pass_lock(walker, board.place_at[square]))) {
            for (size_t i = 0; i < DIRECTIONS; i++) {
                found_from[queued + i] = (int)next;
            }
            queued = look_round(unseen, board.stride, square, queue, queued);
        }
        square = is_found ? following : queue[next + 1];
    }
    return best;
}

static bool holds_keys(const Walker *walker, Numbers codes)
{
    for (size_t i = 0; i < codes.count; i++) {
        if (!walker->held[codes.items[i]]) {
            return false;
        }
    }
    return true;
}

static bool can_take(const Walker *walker, size_t key)
{
    return !walker->taken[key] && holds_keys(walker, walker->board->keys.items[key].behind);
}

// A player cannot stop on an exit or a lock to take what lies there.
static void raise_worth(const Walker *walker, int square, Worth worth)
{
    if (worth > walker->worth[square] &&
        !(walker->board->squares[square] & (SQUARE_FIRES | SQUARE_LOCKED))) {
        walker->worth[square] = (uint8_t)worth;
    }
}

// Every other square becomes worthless.
static void appraise_keys(const Walker *walker)
{
    const Board *board = walker->board;
    memset(walker->worth, WORTHLESS, (size_t)board->size);
    for (size_t i = 0; i < board->keys.count; i++) {
        const DoorKey *key = &board->keys.items[i];
        if (can_take(walker, i)) {
            bool is_needed = walker->needed[key->code] && !walker->held[key->code];
            raise_worth(walker, key->square, is_needed ? NEEDED : USEFUL);
        }
    }
}

// Follows the last search to this position in its queue, spending keys on the way, and takes what
// lies there.
static void walk_to(Walker *walker, int at)
{
    const Board *board = walker->board;
    const int end = walker->queue[at];
    Numbers way_back = {0};
    for (; at > 0; at = walker->found_from[at]) {
        PUSH(walker->arena, way_back, walker->queue[at]);
    }
    while (way_back.count) {
        int square = way_back.items[--way_back.count];
        int place = board->place_at[square];
        if (board->squares[square] & SQUARE_LOCKED && !walker->opened[place]) {
            walker->opened[place] = true;
            walker->held[board->places.items[place].code]--;
        }
        PUSH(walker->arena, walker->route, board_point(board, square));
    }
    walker->square = end;
    for (size_t i = 0; i < board->keys.count; i++) {
        if (board->keys.items[i].square == end && can_take(walker, i)) {
            walker->taken[i] = true;
            walker->held[board->keys.items[i].code] += board->keys.items[i].count;
        }
    }
}

static bool is_open_square(const Board *board, Point at)
{
    return box_contains((Box){0, 0, board->scene->width - 1, board->scene->height - 1}, at) &&
           board->place_at[board_square(board, at)] != NO_PLACE;
}

static Walker start_walk(Arena *arena, const Board *board, Point start, Point goal)
{
    Walker walker = {
        .arena = arena,
        .board = board,
        .goal = board_square(board, goal),
        .square = board_square(board, start),
        .held = NEW_ARRAY(arena, int64_t, board->codes.count),
        .needed = NEW_ARRAY(arena, bool, board->codes.count),
        .taken = NEW_ARRAY(arena, bool, board->keys.count),
        .opened = NEW_ARRAY(arena, bool, board->places.count),
        .worth = arena_alloc_raw(arena, (size_t)board->size),
        .unseen = arena_alloc_raw(arena, (size_t)board->size),
        .queue = arena_alloc_raw(arena, (size_t)(board->size + 1) * sizeof(int)),
        .found_from = arena_alloc_raw(arena, (size_t)(board->size + DIRECTIONS) * sizeof(int)),
    };
    bool is_sealed_in = board->is_sealed_off[board->place_at[walker.square]];
    for (size_t code = 0; code < board->codes.count; code++) {
        walker.held[code] = board->is_carried[code] && !is_sealed_in;
    }
    if (is_sealed_in && board->one_way_exits.count) {
        walker.goal = board->one_way_exits.items[0];
    }
    return walker;
}

static bool is_barred(const Walker *walker)
{
    for (size_t i = 0; i < walker->barriers.count; i++) {
        if (!can_pass_lock(walker, walker->barriers.items[i])) {
            return true;
        }
    }
    return false;
}

static Points finish_walk(Walker *walker)
{
    find_barriers(walker);
    do {
        appraise_keys(walker);
        Worth wanted = is_barred(walker) ? NEEDED : GOAL;
        if (wanted == GOAL) {
            walker->worth[walker->goal] = GOAL;
        }
        int found = search(walker, wanted);
        if (found == NOT_FOUND) {
            return (Points){0};
        }
        walk_to(walker, found);
    } while (walker->square != walker->goal);
    return walker->route;
}

Points proof_route(Arena *arena, const Proof *proof, Point start, Point goal)
{
    if (!is_open_square(proof->board, start) || !is_open_square(proof->board, goal)) {
        return (Points){0};
    }
    Walker walker = start_walk(arena, proof->board, start, goal);
    return finish_walk(&walker);
}

Points proof_tour(Arena *arena, const Proof *proof, Point start, Point goal)
{
    const Board *board = proof->board;
    if (!is_open_square(board, start) || !is_open_square(board, goal)) {
        return (Points){0};
    }
    Walker walker = start_walk(arena, board, start, goal);
    bool *opened = NEW_ARRAY(arena, bool, board->goals.count);
    for (;;) {
        appraise_keys(&walker);
        for (size_t i = 0; i < board->goals.count; i++) {
            const Goal *chest = &board->goals.items[i];
            if (chest->entity->role == ROLE_CHEST && !opened[i] &&
                holds_keys(&walker, chest->codes)) {
                raise_worth(&walker, chest->square, USEFUL);
            }
        }
        int found = search(&walker, USEFUL);
        if (found == NOT_FOUND) {
            return finish_walk(&walker);
        }
        walk_to(&walker, found);
        for (size_t i = 0; i < board->goals.count; i++) {
            opened[i] |= board->goals.items[i].square == walker.square &&
                         holds_keys(&walker, board->goals.items[i].codes);
        }
    }
}
