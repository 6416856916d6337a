#include "stages/prove/search.h"

#include "core/table.h"

typedef struct {
    Play *play;
    Aim aim;
    bool *visited;
    Moves moves;
    Table tried;
} Search;

static bool is_attained(const Board *board, State state, Reach reach, Aim aim)
{
    return reaches_any(reach, aim.places) && state_opens_chests(board, state, aim.codes);
}

// False only if no play gets there. If it is true, keys may still fall short.
static bool aim_is_in_hope(Play *play, State state, Aim aim)
{
    State hope = state_copy(play, state);
    Reach reach = reach_none(play);
    state_spread_hopefully(play, &hope, &reach);
    return is_attained(play->board, hope, reach, aim);
}

static bool search_from(Search *search, State state)
{
    Play *play = search->play;
    state_settle(play, &state, &search->moves);
    Reach reach = state_reach(play, state);
    for (size_t place = 0; search->visited && place < play->board->places.count; place++) {
        search->visited[place] |= reach.reached[place];
    }
    if (is_attained(play->board, state, reach, search->aim)) {
        return true;
    }
    if (!table_add(play->arena, &search->tried, state_name(play, state)) ||
        !aim_is_in_hope(play, state, search->aim)) {
        return false;
    }
    const Moves choices = state_moves(play, state);
    const size_t made = search->moves.count;
    for (size_t i = 0; i < choices.count && !play_is_exhausted(play); i++) {
        search->moves.count = made;
        PUSH(play->arena, search->moves, choices.items[i]);
        if (search_from(search, state_after(play, state, choices.items[i]))) {
            return true;
        }
    }
    return false;
}

Playthrough find_playthrough(Play *play, State state, Aim aim, bool *visited)
{
    Search search = {.play = play, .aim = aim};
    search.visited = visited;
    bool is_found = search_from(&search, state_copy(play, state));
    return (Playthrough){is_found, search.moves};
}

static bool make_move(const Play *play, State *state, Move move)
{
    const Board *board = play->board;
    if (move.kind == MOVE_CROSS) {
        return true;
    }
    if (move.kind == MOVE_OPEN && state->held[board->places.items[move.what].code] <= 0) {
        return false;
    }
    if (move.kind == MOVE_TAKE) {
        int place = board->place_at[board->keys.items[move.what].square];
        if (!state_can_take(board, *state, move.what) ||
            (place != state->place && !state_reach(play, *state).reached[place])) {
            return false;
        }
        state->place = place;
    }
    state_apply(board, state, move);
    return true;
}

bool moves_succeed(Play *play, State state, Moves moves, Aim aim)
{
    // Its many small searches need their memory only for the moment.
    Play trial = {.arena = play->scratch, .board = play->board};
    arena_reset(trial.arena);
    state = state_copy(&trial, state);
    for (size_t i = 0; i < moves.count; i++) {
        if (!make_move(&trial, &state, moves.items[i])) {
            return false;
        }
    }
    return is_attained(play->board, state, state_reach(&trial, state), aim);
}

Moves needed_moves(Play *play, State state, Moves moves, Aim aim)
{
    // The state before each move, so that only what comes after it has to be tried again.
    State *before = NEW_ARRAY(play->arena, State, moves.count + 1);
    before[0] = state;
    for (size_t i = 0; i < moves.count; i++) {
        before[i + 1] = state_copy(play, before[i]);
        make_move(play, &before[i + 1], moves.items[i]);
    }
    Move *end = NEW_ARRAY(play->arena, Move, moves.count + 1) + moves.count;
    Moves needed = {.items = end};
    for (size_t i = moves.count; i-- > 0;) {
        if (moves.items[i].kind != MOVE_CROSS && !moves_succeed(play, before[i], needed, aim)) {
            *--needed.items = moves.items[i];
            needed.capacity = ++needed.count;
        }
    }
    return needed;
}
