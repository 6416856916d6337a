// The walks through a proven level. On a generated one the player goes to the goal if the keys in
// hand allow it, and else to the nearest key that is needed, again and again.
#include "stages/prove/walker.h"

typedef struct {
    Numbers locks; // that stand between the player and the goal
    bool *needed;  // by code: one of them has it
} Barriers;

static Barriers find_barriers(const Walker *walker, int goal)
{
    Arena *arena = walker->play.arena;
    const Board *board = walker->play.board;
    Barriers barriers = {.needed = NEW_ARRAY(arena, bool, board->codes.count)};
    bool *shut = NEW_ARRAY(arena, bool, board->places.count);
    bool *reached = NEW_ARRAY(arena, bool, board->places.count);
    for (size_t i = 0; i < board->places.count; i++) {
        if (board->places.items[i].kind == PLACE_LOCK) {
            shut[i] = true;
            board_explore(board, board->place_at[walker->square], shut, reached);
            shut[i] = false;
            if (!reached[board->place_at[goal]]) {
                PUSH(arena, barriers.locks, (int)i);
                barriers.needed[board->places.items[i].code] = true;
            }
        }
    }
    return barriers;
}

// On a generated level a route may cross any gate, and leaves the levers alone.
static bool can_take(const Walker *walker, size_t key)
{
    const Board *board = walker->play.board;
    const DoorKey *lying = &board->keys.items[key];
    if (board->is_designed) {
        return state_can_take(board, walker->state, (int)key);
    }
    return !walker->state.taken[key] && !board->codes.items[lying->code].is_wire &&
           walker_holds_keys(walker, lying->behind);
}

// Every other square becomes worthless. `needed` is by code, or NULL.
static void appraise_keys(const Walker *walker, const bool *needed)
{
    const Board *board = walker->play.board;
    walker_forget_worth(walker);
    for (size_t i = 0; i < board->keys.count; i++) {
        const DoorKey *key = &board->keys.items[i];
        if (can_take(walker, i)) {
            bool is_needed = needed && needed[key->code] && !walker->state.held[key->code];
            walker_raise_worth(walker, key->square, is_needed ? NEEDED : USEFUL);
        }
    }
}

// Goes to the worthiest square, and takes what lies there.
static bool fetch(Walker *walker, Worth enough)
{
    const Board *board = walker->play.board;
    int found = walker_search(walker, enough);
    if (found == NOT_FOUND) {
        return false;
    }
    walker_follow(walker, found);
    for (size_t i = 0; i < board->keys.count; i++) {
        if (board->keys.items[i].square == walker->square && can_take(walker, i)) {
            walker_take(walker, (int)i);
        }
    }
    return true;
}

static bool is_barred(const Walker *walker, Barriers barriers)
{
    for (size_t i = 0; i < barriers.locks.count; i++) {
        if (!walker_can_pass(walker, barriers.locks.items[i])) {
            return true;
        }
    }
    return false;
}

static Solution finish_walk(Walker *walker, int goal)
{
    if (walker->play.board->is_designed) {
        return solve_designed(walker, goal);
    }
    const Barriers barriers = find_barriers(walker, goal);
    do {
        appraise_keys(walker, barriers.needed);
        Worth wanted = is_barred(walker, barriers) ? NEEDED : GOAL;
        if (wanted == GOAL) {
            walker->worth[goal] = GOAL;
        }
        if (!fetch(walker, wanted)) {
            return (Solution){0};
        }
    } while (walker->square != goal);
    return walker->solution;
}

// From behind the seals, the way out is the one-way exit.
static int end_of_walk(const Board *board, Point start, Point goal)
{
    bool is_sealed_in = board->is_sealed_off[board->place_at[board_square(board, start)]];
    return is_sealed_in && board->one_way_exits.count && !board->is_designed
               ? board->one_way_exits.items[0]
               : board_square(board, goal);
}

Solution proof_solution(Arena *arena, const Proof *proof, Point start, Point goal)
{
    const Board *board = proof->board;
    if (!board_is_open_at(board, start) || !board_is_open_at(board, goal)) {
        return (Solution){0};
    }
    Walker walker = walker_start(arena, board, start);
    return finish_walk(&walker, end_of_walk(board, start, goal));
}

Points proof_route(Arena *arena, const Proof *proof, Point start, Point goal)
{
    return proof_solution(arena, proof, start, goal).steps;
}

// On a designed level the walker opens only the locks that it goes to.
static void appraise_locks(const Walker *walker)
{
    const Board *board = walker->play.board;
    for (size_t i = 0; board->is_designed && i < board->locked_doors.count; i++) {
        const int square = board->locked_doors.items[i].square;
        const int place = board->place_at[square];
        if (!walker_can_pass(walker, place) &&
            walker->state.held[board->places.items[place].code] > 0) {
            walker->worth[square] = USEFUL;
        }
    }
}

Points proof_tour(Arena *arena, const Proof *proof, Point start, Point goal)
{
    const Board *board = proof->board;
    if (!board_is_open_at(board, start) || !board_is_open_at(board, goal)) {
        return (Points){0};
    }
    Walker walker = walker_start(arena, board, start);
    bool *opened = NEW_ARRAY(arena, bool, board->goals.count);
    for (;;) {
        appraise_keys(&walker, NULL);
        appraise_locks(&walker);
        for (size_t i = 0; i < board->goals.count; i++) {
            const Goal *chest = &board->goals.items[i];
            if (chest->entity->role == ROLE_CHEST && !opened[i] &&
                walker_holds_keys(&walker, chest->codes)) {
                walker_raise_worth(&walker, chest->square, USEFUL);
            }
        }
        if (!fetch(&walker, USEFUL)) {
            return finish_walk(&walker, end_of_walk(board, start, goal)).steps;
        }
        for (size_t i = 0; i < board->goals.count; i++) {
            opened[i] |= board->goals.items[i].square == walker.square &&
                         walker_holds_keys(&walker, board->goals.items[i].codes);
        }
    }
}
