// The walk that finishes a proven level: to the goal if the keys in hand allow it, and else to
// the nearest key that is needed, again and again.
#include "stages/prove/board.h"

enum { NOWHERE = 0 };

typedef struct {
    Arena *arena;
    const Board *board;
    int goal;
    int square; // where the player stands
    Points route;
    int64_t *held; // keys by code
    bool *needed;  // by code: a lock with it stands between the entry and the goal
    bool *taken;   // by key
    bool *opened;  // by place
    // Of the last search:
    uint8_t *unseen;  // by square
    int *queue;       // the squares found
    int *first_found; // by position in the queue: where those found from that square start
    size_t queued, searched;
} Walker;

static void find_needed_codes(Walker *walker)
{
    const Board *board = walker->board;
    bool *shut = NEW_ARRAY(walker->arena, bool, board->places.count);
    bool *reached = NEW_ARRAY(walker->arena, bool, board->places.count);
    for (size_t i = 0; i < board->places.count; i++) {
        if (board->places.items[i].kind == PLACE_LOCK) {
            shut[i] = true;
            board_explore(board, board->place_at[walker->square], shut, reached);
            shut[i] = false;
            walker->needed[board->places.items[i].code] |= !reached[board->place_at[walker->goal]];
        }
    }
}

static bool can_pass_lock(const Walker *walker, int square)
{
    int place = walker->board->place_at[square];
    return walker->opened[place] || walker->held[walker->board->places.items[place].code] > 0;
}

// Searches outward from the player. True as soon as `goal` is found.
static bool search(Walker *walker, int goal)
{
    const Board board = *walker->board;
    uint8_t *unseen = walker->unseen;
    int *queue = walker->queue;
    for (int square = 0; square < board.size; square++) {
        unseen[square] = !(board.squares[square] & SQUARE_WALL);
    }
    size_t queued = 0;
    walker->searched = 0;
    queue[queued++] = walker->square;
    unseen[walker->square] = false;
    for (size_t next = 0; next < queued && (goal == NOWHERE || unseen[goal]); next++) {
        int square = queue[next];
        unsigned what = next ? board.squares[square] : 0;
        walker->first_found[next] = (int)queued;
        if (what & SQUARE_FIRES || (what & SQUARE_LOCKED && !can_pass_lock(walker, square))) {
            continue;
        }
        // With no branch, since on a maze none could be predicted.
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            int beside = square + board.steps[direction];
            queue[queued] = beside;
            queued += unseen[beside];
            unseen[beside] = false;
        }
        walker->searched = next + 1;
    }
    walker->queued = queued;
    return !unseen[goal];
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

// The first of the worthiest squares that the last search came to, or NOWHERE.
static int nearest_worthy(const Walker *walker, const uint8_t *worth)
{
    int best = NOWHERE;
    for (size_t i = 0; i < walker->queued; i++) {
        int square = walker->queue[i];
        if (worth[square] > worth[best] &&
            !(walker->board->squares[square] & (SQUARE_FIRES | SQUARE_LOCKED))) {
            best = square;
        }
    }
    return best;
}

// A key that is needed goes before one that can only help to get at another.
static uint8_t *worth_of_keys(const Walker *walker, Arena *arena)
{
    const Board *board = walker->board;
    uint8_t *worth = NEW_ARRAY(arena, uint8_t, board->size);
    for (size_t i = 0; i < board->keys.count; i++) {
        const BoardKey *key = &board->keys.items[i];
        if (can_take(walker, i)) {
            worth[key->square] |= walker->needed[key->code] && !walker->held[key->code] ? 3 : 1;
        }
    }
    return worth;
}

// Follows the last search to `end`, spending keys on the way, and takes what lies there.
static void walk_to(Walker *walker, int end)
{
    const Board *board = walker->board;
    Numbers way_back = {0};
    int at = 0;
    while (walker->queue[at] != end) {
        at++;
    }
    for (int from = (int)walker->searched - 1; at > 0; at = from) {
        PUSH(walker->arena, way_back, walker->queue[at]);
        while (walker->first_found[from] > at) {
            from--;
        }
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
        .unseen = arena_alloc_raw(arena, (size_t)board->size),
        .queue = arena_alloc_raw(arena, (size_t)(board->size + 1) * sizeof(int)),
        .first_found = arena_alloc_raw(arena, (size_t)board->size * sizeof(int)),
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

static Points finish_walk(Walker *walker)
{
    find_needed_codes(walker);
    while (!search(walker, walker->goal)) {
        int key = nearest_worthy(walker, worth_of_keys(walker, walker->arena));
        if (key == NOWHERE) {
            return (Points){0};
        }
        walk_to(walker, key);
    }
    walk_to(walker, walker->goal);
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
    for (Arena *scratch = arena_child(arena);; arena_reset(scratch)) {
        uint8_t *worth = worth_of_keys(&walker, scratch);
        for (size_t i = 0; i < board->goals.count; i++) {
            const Goal *chest = &board->goals.items[i];
            worth[chest->square] |=
                is_chest_to_open(chest->object) && !opened[i] && holds_keys(&walker, chest->codes);
        }
        search(&walker, NOWHERE);
        int next = nearest_worthy(&walker, worth);
        if (next == NOWHERE) {
            return finish_walk(&walker);
        }
        walk_to(&walker, next);
        for (size_t i = 0; i < board->goals.count; i++) {
            opened[i] |= board->goals.items[i].square == next &&
                         holds_keys(&walker, board->goals.items[i].codes);
        }
    }
}
