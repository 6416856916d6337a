// The walk through a designed level. A search over its places settles what to take and to open, and
// the walker then goes for the nearest of those things that does not spoil the rest.
#include "stages/prove/search.h"
#include "stages/prove/walker.h"

static bool walk_to_square(Walker *walker, int square)
{
    walker_forget_worth(walker);
    walker->worth[square] = GOAL;
    int found = walker_search(walker, GOAL);
    if (found != NOT_FOUND) {
        walker_follow(walker, found);
    }
    return found != NOT_FOUND;
}

// A one-way exit in reach from whose landing the rest can be done, or NULL.
static const Crossing *walk_to_exit(Walker *walker, Moves rest, Aim aim, bool *is_used)
{
    const Board *board = walker->play.board;
    for (size_t i = 0; i < board->crossings.count; i++) {
        const Crossing *exit = &board->crossings.items[i];
        State landed = walker->state;
        landed.place = board->place_at[exit->landing];
        if (exit->entity->role != ROLE_ONEWAY && !is_used[i] &&
            moves_succeed(&walker->play, landed, rest, aim) &&
            walk_to_square(walker, exit->square)) {
            is_used[i] = true;
            return exit;
        }
    }
    return NULL;
}

// On foot if that can be done, and else through one-way exits.
static bool travel_to(Walker *walker, int square, Moves rest, Aim aim)
{
    bool *is_used = NEW_ARRAY(walker->play.arena, bool, walker->play.board->crossings.count);
    while (!walk_to_square(walker, square)) {
        const Crossing *exit = walk_to_exit(walker, rest, aim, is_used);
        if (!exit) {
            return false;
        }
        walker_leap(walker, exit, !rest.count && exit->landing == square);
    }
    return true;
}

static int key_square(const Board *board, Move take)
{
    return board->keys.items[take.what].square;
}

static Moves with_first(Arena *arena, Moves moves, size_t first)
{
    Moves changed = {arena_copy(arena, moves.items, moves.count * sizeof(Move)), moves.count,
                     moves.count};
    memmove(changed.items + 1, changed.items, first * sizeof(Move));
    changed.items[0] = moves.items[first];
    return changed;
}

// Walks to the nearest of the keys and makes it the first move, unless that would spoil the rest.
static bool walk_to_nearest_key(Walker *walker, Moves *moves, Aim aim)
{
    const Board *board = walker->play.board;
    walker_forget_worth(walker);
    for (size_t i = 0; i < moves->count; i++) {
        if (moves->items[i].kind == MOVE_TAKE) {
            walker_raise_worth(walker, key_square(board, moves->items[i]), NEEDED);
        }
    }
    const int found = walker_search(walker, NEEDED);
    if (found == NOT_FOUND) {
        return false;
    }
    size_t nearest = 0;
    while (moves->items[nearest].kind != MOVE_TAKE ||
           key_square(board, moves->items[nearest]) != walker->queue[found]) {
        nearest++;
    }
    const Moves changed = with_first(walker->play.arena, *moves, nearest);
    if (nearest && !moves_succeed(&walker->play, walker->state, changed, aim)) {
        return false;
    }
    *moves = changed;
    walker_follow(walker, found);
    return true;
}

Solution solve_designed(Walker *walker, int goal)
{
    Play *play = &walker->play;
    const Board *board = play->board;
    play->scratch = arena_child(play->arena);
    Aim aim = {0};
    PUSH(play->arena, aim.places, board->place_at[goal]);
    Playthrough playthrough = find_playthrough(play, walker->state, aim, NULL);
    if (!playthrough.is_found) {
        return (Solution){0};
    }
    Moves moves = needed_moves(play, walker->state, playthrough.moves, aim);
    for (; moves.count; moves.items++, moves.count--) {
        if (moves.items[0].kind == MOVE_OPEN) {
            state_apply(board, &walker->state, moves.items[0]);
        } else if (walk_to_nearest_key(walker, &moves, aim) ||
                   travel_to(walker, key_square(board, moves.items[0]), moves, aim)) {
            walker_take(walker, moves.items[0].what);
        } else {
            return (Solution){0};
        }
    }
    return travel_to(walker, goal, moves, aim) ? walker->solution : (Solution){0};
}
