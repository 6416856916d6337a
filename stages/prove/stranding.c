// The plain search through every state doubles with each key that can be left lying. So a quick
// argument goes first, and the plain search only looks for the order to blame.
//
// The argument: a stranded player who plays on ends in a dead end, a set of places that cannot be
// left and in which all is taken. Its first place that the player came to is the start, or lies
// after a one-way step. Whatever was left lying before that, the player then gets to all that can
// be reached from there, so only the order of spending keys counts. It is enough that each order,
// from each such place, gets to a haven, back to the start, or back before that step.
#include "stages/prove/stranding.h"

#include "stages/prove/orders.h"

typedef struct {
    Play *play;
    State start;
    // By lock or gate: the places that a player may get to without it. NULL until they are needed.
    const bool **reached_without;
} Argument;

// The doors that keep their key count as one, if they have one code.
static const bool *reach_without(Argument *argument, int avoided)
{
    Play *play = argument->play;
    const Board *board = play->board;
    int code = avoided == NO_PLACE ? NO_CODE : board->places.items[avoided].code;
    bool is_kept = code != NO_CODE && board->codes.items[code].is_kept;
    Reach reach = reach_none(play);
    for (int place = 0; place < (int)board->places.count; place++) {
        reach.seen[place] =
            place == avoided || (is_kept && board->places.items[place].code == code);
    }
    State state = state_copy(play, argument->start);
    state_spread_hopefully(play, &state, &reach);
    return reach.reached;
}

// Opens the locks and gates without which no player steps from `from` to `state`'s place.
static void open_what_was_needed(Argument *argument, State *state, int from)
{
    const Board *board = argument->play->board;
    for (int place = 0; place < (int)board->places.count; place++) {
        int code = board->places.items[place].code;
        if (code == NO_CODE) {
            continue;
        }
        if (!argument->reached_without[place]) {
            argument->reached_without[place] = reach_without(argument, place);
        }
        const bool *reached = argument->reached_without[place];
        if (!reached[from] || !reached[state->place]) {
            state->opened[place] = true;
            state->found[code] += board->codes.items[code].is_kept;
        }
    }
}

static bool leads_to_no_dead_end(Argument *argument, int from, int place, Numbers havens)
{
    Play *play = argument->play;
    if (play->board->places.items[place].kind == PLACE_FIRING) {
        return true;
    }
    if (play->board->places.items[from].kind != PLACE_FIRING) {
        havens.capacity = havens.count; // the caller's list must stay as it is
        PUSH(play->arena, havens, from);
    }
    State state = state_at(play, place, false);
    Reach reach = reach_none(play);
    state_spread(play, &state, &reach);
    if (reaches_any(reach, havens)) {
        return true;
    }
    // A seal's key that was brought may be spent by now, but then its one door is open.
    state = state_copy(play, argument->start);
    state.place = place;
    open_what_was_needed(argument, &state, from);
    Orders orders = {.play = play, .havens = havens, .was_passed = reach_without(argument, place)};
    return !play_is_exhausted(play) && try_orders(&orders, state);
}

static bool argue_for_one_way_steps(Argument *argument, Numbers havens)
{
    const Board *board = argument->play->board;
    const bool *in_hope = reach_without(argument, NO_PLACE);
    for (size_t i = 0; i < board->after_one_ways.count; i++) {
        const int to = board->after_one_ways.items[i];
        const Place *place = &board->places.items[to];
        for (size_t s = 0; in_hope[to] && s < place->sources.count; s++) {
            const int from = place->sources.items[s];
            if (in_hope[from] && board->places.items[from].kind != PLACE_FIRING &&
                !numbers_have(place->neighbours, from) &&
                !leads_to_no_dead_end(argument, from, to, havens)) {
                return false;
            }
        }
    }
    return true;
}

bool is_surely_never_stranded(Play *play, State start, Numbers havens)
{
    const Board *board = play->board;
    const Place *first = &board->places.items[start.place];
    Argument argument = {play, start, NEW_ARRAY(play->arena, const bool *, board->places.count)};
    if (first->kind == PLACE_FIRING) {
        // The step off it cannot be taken back.
        for (size_t i = 0; i < first->neighbours.count; i++) {
            if (!leads_to_no_dead_end(&argument, start.place, first->neighbours.items[i], havens)) {
                return false;
            }
        }
        return argue_for_one_way_steps(&argument, havens);
    }
    if (!try_orders(&(Orders){.play = play, .havens = havens}, state_copy(play, start))) {
        return false;
    }
    havens.capacity = havens.count; // the caller's list must stay as it is
    PUSH(play->arena, havens, start.place);
    return argue_for_one_way_steps(&argument, havens);
}

typedef struct {
    State state;
    int before; // the index of the step that led here
    Move move;
} Step;
typedef LIST(Step) Steps;

static Deed deed_of_crossing(const Board *board, int from, int to)
{
    for (size_t i = 0; i < board->crossings.count; i++) {
        const Crossing *crossing = &board->crossings.items[i];
        int place = board->place_at[crossing->square];
        if (place == to || (place == from && board->place_at[crossing->landing] == to)) {
            return (Deed){DEED_CROSS, crossing->entity, board_point(board, crossing->square), 0};
        }
    }
    return (Deed){DEED_CROSS, NULL, board_point(board, board->places.items[to].square), 0};
}

// The player may have crossed from anywhere at home.
static Deed deed_of_step(const Play *play, Steps steps, const Step *step)
{
    const Board *board = play->board;
    if (step->move.kind == MOVE_TAKE) {
        return deed_of_key(board, step->move.what);
    }
    if (step->move.kind == MOVE_OPEN) {
        const Place *lock = &board->places.items[step->move.what];
        return (Deed){DEED_OPEN, lock->door, board_point(board, lock->square), 0};
    }
    bool *is_home;
    Numbers home = state_home(play, steps.items[step->before].state, &is_home);
    Deed deed = {0};
    for (size_t i = 0; i < home.count && !deed.entity; i++) {
        deed = deed_of_crossing(board, home.items[i], step->move.what);
    }
    return deed;
}

static Stranding tell_order(const Play *play, Steps steps, int last)
{
    const Board *board = play->board;
    Stranding stranding = {"", board->places.items[steps.items[0].state.place].square};
    Deed later = {.at = {-1, -1}};
    for (int i = last; i > 0; i = steps.items[i].before) {
        Deed deed = deed_of_step(play, steps, &steps.items[i]);
        // To step on a square that pushes and to be pushed are two moves, but one deed.
        if (deed.kind != DEED_CROSS || later.kind != DEED_CROSS || !same_point(deed.at, later.at)) {
            stranding.order = text_format(play->arena, "%s%s%s", deed_text(play->arena, deed),
                                          i == last ? "" : ", ", stranding.order);
        }
        stranding.square = i == last ? board_square(board, deed.at) : stranding.square;
        later = deed;
    }
    return stranding;
}

static bool has_hope(Play *play, State state, Numbers havens, const Return *back)
{
    State hope = state_copy(play, state);
    Reach reach = reach_none(play);
    if (back) {
        hope.place = back->entry;
        reach.seen[back->outside] = true;
    }
    state_spread_hopefully(play, &hope, &reach);
    return reaches_any(reach, havens);
}

// Breadth first, so that the order is a short one.
Stranding search_every_state(Play *play, State start, Numbers havens, const Return *back)
{
    const Board *board = play->board;
    // If every step can be taken back, nothing is lost by leaving a thing or gained by taking it.
    const bool takes_all = !back && !board->after_one_ways.count &&
                           board->places.items[start.place].kind != PLACE_FIRING;
    Steps steps = {0};
    Table tried = {0};
    PUSH(play->arena, steps, (Step){.state = state_copy(play, start)});
    for (int next = 0; next < (int)steps.count && !play_is_exhausted(play); next++) {
        State state = steps.items[next].state;
        if (takes_all) {
            state_settle(play, &state, &(Moves){0});
        }
        if (!table_add(play->arena, &tried, state_name(play, state))) {
            continue;
        }
        if (!has_hope(play, state, havens, back)) {
            return tell_order(play, steps, next);
        }
        const Moves moves = state_moves(play, state);
        for (size_t i = 0; i < moves.count && !play_is_exhausted(play); i++) {
            Step step = {state_after(play, state, moves.items[i]), next, moves.items[i]};
            PUSH(play->arena, steps, step);
        }
    }
    return (Stranding){0};
}

Stranding find_stranding(Play *play, State start, Numbers havens)
{
    return is_surely_never_stranded(play, start, havens)
               ? (Stranding){0}
               : search_every_state(play, start, havens, NULL);
}
