// Whether a player who left a quest's key lying can go back for it. On a level that is not designed
// that follows from its claims. Here only the quick argument is tried, and so a sound level with
// very many orders of play may get a no.
#include "stages/prove/orders.h"
#include "stages/prove/stranding.h"

bool board_is_retraceable(const Board *board)
{
    if (!board->is_designed || !board->after_one_ways.count) {
        return true;
    }
    Play play = {.arena = board->arena, .board = board};
    int entry = board->place_at[board->arrivals.items[0]];
    // An end is always in reach, so an open way from there will do.
    bool is_open = board->ends.count == 1 &&

                   state_reach(&play, state_at(&play, board->ends.items[0], false)).reached[entry];
    return is_open ||
           is_surely_never_stranded(&play, state_at(&play, entry, true), (Numbers){&entry, 1, 1});
}

static bool has_taken(void *key, State state, Reach reach)
{
    (void)reach;
    return state.taken[*(const int *)key];
}

bool board_keeps_in_reach(const Board *board, int key)
{
    if (!board->is_designed) {
        return true;
    }
    Play play = {.arena = board->arena, .board = board};
    int place = board->place_at[board->keys.items[key].square];
    Orders orders = {.play = &play, .havens = {&place, 1, 1}};
    if (board->keys.items[key].behind.count) {
        orders = (Orders){.play = &play, .check_ending = has_taken, .context = &key};
    }
    return try_orders(&orders, state_at(&play, board->place_at[board->arrivals.items[0]], true));
}
