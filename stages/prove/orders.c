#include "stages/prove/orders.h"

// Once all keys of a code are spent, it matters what that has put in reach, and not which doors.
static const char *position_name(const Play *play, State state, Reach reach)
{
    const Board *board = play->board;
    bool *is_lying = NEW_ARRAY(play->arena, bool, board->codes.count);
    char *name = NEW_ARRAY(play->arena, char, board->keys.count + board->places.count + 1);
    char *letter = name;
    for (size_t key = 0; key < board->keys.count; key++) {
        is_lying[board->keys.items[key].code] |= !state.taken[key];
        *letter++ = state.taken[key] ? 't' : '.';
    }
    for (size_t place = 0; place < board->places.count; place++) {
        int code = board->places.items[place].code;
        bool is_over = code != NO_CODE && !is_lying[code] && !state.held[code];
        *letter++ = (char)('0' + (is_over ? 0 : reach.seen[place] + reach.reached[place]));
    }
    return name;
}

// The locks in reach that the player has a key for: of one code, or of all with NO_CODE.
static Numbers find_choices(const Play *play, State state, Reach reach, int only_code)
{
    const Board *board = play->board;
    Numbers choices = {0};
    for (int lock = 0; reach.shut.count && lock < (int)board->places.count; lock++) {
        int code = board->places.items[lock].code;
        if (reach.seen[lock] && !reach.reached[lock] && state.held[code] > 0 &&
            (only_code == NO_CODE || code == only_code)) {
            PUSH(play->arena, choices, lock);
        }
    }
    return choices;
}

// A code whose key is in hand, and all of whose shut doors are in reach; or NO_CODE. Every order
// opens one of those doors, and so it may as well do that first.
static int find_ripe_code(const Play *play, State state, Reach reach)
{
    const Board *board = play->board;
    int *known = NEW_ARRAY(play->arena, int, board->codes.count);
    for (size_t place = 0; place < board->places.count; place++) {
        int code = board->places.items[place].code;
        if (code != NO_CODE) {
            known[code] += reach.seen[place];
        }
    }
    for (size_t i = 0; i < reach.shut.count; i++) {
        int code = board->places.items[reach.shut.items[i]].code;
        if (state.held[code] > 0 && known[code] == board->codes.items[code].locks) {
            return code;
        }
    }
    return NO_CODE;
}

static bool try_move(Orders *orders, State state, Move move)
{
    return !play_is_exhausted(orders->play) &&
           try_orders(orders, state_after(orders->play, state, move));
}

// A key brought from before can do harm: it may open the way to a door that wastes another.
static bool try_brought_keys(Orders *orders, State state, Reach reach)
{
    const Board *board = orders->play->board;
    bool *is_wanted = NEW_ARRAY(orders->play->arena, bool, board->codes.count);
    for (size_t i = 0; i < reach.shut.count; i++) {
        int code = board->places.items[reach.shut.items[i]].code;
        is_wanted[code] = !state.held[code];
    }
    for (int key = 0; key < (int)board->keys.count; key++) {
        const DoorKey *brought = &board->keys.items[key];
        int place = board->place_at[brought->square];
        if (is_wanted[brought->code] && !state.taken[key] &&
            (orders->was_passed[place] || reach.reached[place]) &&
            !try_move(orders, state, (Move){MOVE_TAKE, key})) {
            return false;
        }
    }
    return true;
}

bool try_orders(Orders *orders, State state)
{
    Play *play = orders->play;
    Reach reach = reach_none(play);
    state_spread(play, &state, &reach);
    if (reaches_any(reach, orders->havens)) {
        return true;
    }
    int ripe = orders->check_ending ? NO_CODE : find_ripe_code(play, state, reach);
    Numbers choices = find_choices(play, state, reach, ripe);
    if (!choices.count) {
        return orders->check_ending && orders->check_ending(orders->context, state, reach);
    }
    if (!table_add(play->arena, &orders->tried, position_name(play, state, reach))) {
        return true;
    }
    for (size_t i = 0; i < choices.count; i++) {
        if (!try_move(orders, state, (Move){MOVE_OPEN, choices.items[i]})) {
            return false;
        }
    }
    return !orders->was_passed || ripe != NO_CODE || try_brought_keys(orders, state, reach);
}
