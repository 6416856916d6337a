#include "stages/prove/state.h"

static size_t state_bytes(const Board *board)
{
    return 2 * board->codes.count * sizeof(int) + board->keys.count + board->places.count;
}

// Its arrays are one block, which starts with `found`.
static State empty_state(Play *play, int place)
{
    const Board *board = play->board;
    size_t bytes = state_bytes(board);
    play->bytes += bytes > USUAL_STATE_BYTES ? (int64_t)bytes : USUAL_STATE_BYTES;
    State state = {.place = place, .found = arena_alloc(play->arena, bytes, 1)};
    state.held = state.found + board->codes.count;
    state.taken = (bool *)(state.held + board->codes.count);
    state.opened = state.taken + board->keys.count;
    return state;
}

State state_at(Play *play, int place, bool brings_keys)
{
    State state = empty_state(play, place);
    for (size_t code = 0; code < play->board->codes.count; code++) {
        state.found[code] = brings_keys && play->board->codes.items[code].is_carried;
        state.held[code] = state.found[code];
    }
    return state;
}

State state_copy(Play *play, State state)
{
    State copy = empty_state(play, state.place);
    memcpy(copy.found, state.found, state_bytes(play->board));
    return copy;
}

void state_apply(const Board *board, State *state, Move move)
{
    if (move.kind == MOVE_TAKE) {
        const DoorKey *key = &board->keys.items[move.what];
        state->taken[move.what] = true;
        state->found[key->code] += key->count;
        state->held[key->code] += key->count;
    } else if (move.kind == MOVE_OPEN) {
        state->opened[move.what] = true;
        state->held[board->places.items[move.what].code]--;
    } else {
        state->place = move.what;
    }
}

State state_after(Play *play, State state, Move move)
{
    State after = state_copy(play, state);
    state_apply(play->board, &after, move);
    return after;
}

// A key that a door could use up is not counted on for a chest.
bool state_opens_chests(const Board *board, State state, Numbers codes)
{
    for (size_t i = 0; i < codes.count; i++) {
        if (state.found[codes.items[i]] <= board->codes.items[codes.items[i]].locks) {
            return false;
        }
    }
    return true;
}

bool state_can_take(const Board *board, State state, int key)
{
    return !state.taken[key] && state_opens_chests(board, state, board->keys.items[key].behind);
}

bool state_can_pass(const Board *board, State state, int place)
{
    int code = board->places.items[place].code;
    return code == NO_CODE ||
           (board->codes.items[code].is_kept ? state.found[code] > 0 : state.opened[place]);
}

bool state_can_spare_key(const Board *board, State state, int lock)
{
    int code = board->places.items[lock].code;
    return state.held[code] > 0 && state.found[code] >= board->codes.items[code].locks;
}

Reach reach_none(const Play *play)
{
    size_t places = play->board->places.count;
    bool *flags = NEW_ARRAY(play->arena, bool, 2 * places);
    return (Reach){.reached = flags, .seen = flags + places};
}

bool reaches_any(Reach reach, Numbers places)
{
    for (size_t i = 0; i < places.count; i++) {
        if (reach.reached[places.items[i]]) {
            return true;
        }
    }
    return false;
}

// A search outward from the player.
typedef struct {
    const Play *play;
    State *state;
    Reach *reach;
    Numbers places; // in the order in which they were reached
    size_t next;    // of those, the first that has not been looked out from
    Numbers lying;  // the keys in them that are not taken
} Spread;

static void enter(Spread *spread, int place)
{
    spread->reach->reached[place] = spread->reach->seen[place] = true;
    PUSH(spread->play->arena, spread->places, place);
}

static Spread start_spread(const Play *play, State *state, Reach *reach)
{
    Spread spread = {.play = play, .state = state, .reach = reach};
    enter(&spread, state->place);
    return spread;
}

static void look_out(Spread *spread, const Place *place)
{
    Arena *arena = spread->play->arena;
    for (size_t i = 0; i < place->keys.count; i++) {
        PUSH(arena, spread->lying, place->keys.items[i]);
    }
    for (size_t i = 0; i < place->neighbours.count; i++) {
        int next = place->neighbours.items[i];
        if (spread->reach->seen[next]) {
            continue;
        }
        if (state_can_pass(spread->play->board, *spread->state, next)) {
            enter(spread, next);
        } else {
            spread->reach->seen[next] = true;
            PUSH(arena, spread->reach->shut, next);
        }
    }
}

static void walk_on(Spread *spread)
{
    for (; spread->next < spread->places.count; spread->next++) {
        const Place *place = &spread->play->board->places.items[spread->places.items[spread->next]];
        // Arriving on an exit does not fire it, so only the first place may be one and be left.
        if (place->kind != PLACE_FIRING || spread->next == 0) {
            look_out(spread, place);
        }
    }
}

static bool take_keys(Spread *spread)
{
    const Board *board = spread->play->board;
    const size_t before = spread->lying.count;
    spread->lying.count = 0;
    for (size_t i = 0; i < before; i++) {
        int key = spread->lying.items[i];
        if (state_can_take(board, *spread->state, key)) {
            state_apply(board, spread->state, (Move){MOVE_TAKE, key});
        } else if (!spread->state->taken[key]) {
            spread->lying.items[spread->lying.count++] = key;
        }
    }
    return spread->lying.count < before;
}

static bool open_locks(Spread *spread, bool is_hopeful)
{
    const Board *board = spread->play->board;
    State *state = spread->state;
    Numbers *shut = &spread->reach->shut;
    const size_t before = shut->count;
    shut->count = 0;
    for (size_t i = 0; i < before; i++) {
        int lock = shut->items[i];
        if (state_can_pass(board, *state, lock) ||
            (is_hopeful && state->held[board->places.items[lock].code] > 0)) {
            enter(spread, lock);
        } else if (state_can_spare_key(board, *state, lock)) {
            state_apply(board, state, (Move){MOVE_OPEN, lock});
            enter(spread, lock);
        } else {
            shut->items[shut->count++] = lock;
        }
    }
    return shut->count < before;
}

static void spread_fully(Spread spread, bool is_hopeful)
{
    for (bool more = true; more;) {
        walk_on(&spread);
        more = take_keys(&spread);
        more |= open_locks(&spread, is_hopeful);
    }
}

void state_spread(const Play *play, State *state, Reach *reach)
{
    spread_fully(start_spread(play, state, reach), false);
}

void state_spread_hopefully(const Play *play, State *state, Reach *reach)
{
    spread_fully(start_spread(play, state, reach), true);
}

Reach state_reach(const Play *play, State state)
{
    Reach reach = reach_none(play);
    Spread spread = start_spread(play, &state, &reach);
    walk_on(&spread);
    return reach;
}

Numbers state_home(const Play *play, State state, bool **is_home)
{
    const Place *places = play->board->places.items;
    const Reach reach = state_reach(play, state);
    Numbers home = {0};
    PUSH(play->arena, home, state.place);
    *is_home = NEW_ARRAY(play->arena, bool, play->board->places.count);
    (*is_home)[state.place] = true;
    for (size_t next = 0; next < home.count && places[state.place].kind != PLACE_FIRING; next++) {
        const Numbers sources = places[home.items[next]].sources;
        for (size_t i = 0; i < sources.count; i++) {
            int source = sources.items[i];
            if (reach.reached[source] && !(*is_home)[source] &&
                places[source].kind != PLACE_FIRING) {
                (*is_home)[source] = true;
                PUSH(play->arena, home, source);
            }
        }
    }
    return home;
}

Moves state_moves(const Play *play, State state)
{
    const Board *board = play->board;
    bool *is_listed;
    const Numbers home = state_home(play, state, &is_listed);
    Moves moves = {0};
    for (size_t i = 0; i < home.count; i++) {
        const Place *place = &board->places.items[home.items[i]];
        for (size_t k = 0; k < place->keys.count; k++) {
            if (state_can_take(board, state, place->keys.items[k])) {
                PUSH(play->arena, moves, (Move){MOVE_TAKE, place->keys.items[k]});
            }
        }
        for (size_t n = 0; n < place->neighbours.count; n++) {
            int next = place->neighbours.items[n];
            if (is_listed[next] || board->places.items[next].kind == PLACE_FIRING) {
                continue;
            }
            is_listed[next] = true;
            if (state_can_pass(board, state, next)) {
                PUSH(play->arena, moves, (Move){MOVE_CROSS, next});
            } else if (state.held[board->places.items[next].code] > 0) {
                PUSH(play->arena, moves, (Move){MOVE_OPEN, next});
            }
        }
    }
    return moves;
}

void state_settle(Play *play, State *state, Moves *moves)
{
    for (bool more = true; more;) {
        const size_t before = moves->count;
        const Moves choices = state_moves(play, *state);
        for (size_t i = 0; i < choices.count; i++) {
            Move move = choices.items[i];
            if (move.kind == MOVE_TAKE ||
                (move.kind == MOVE_OPEN && state_can_spare_key(play->board, *state, move.what))) {
                state_apply(play->board, state, move);
                PUSH(play->arena, *moves, move);
            }
        }
        more = moves->count > before;
        play->bytes += (int64_t)play->board->places.count;
    }
}

const char *state_name(const Play *play, State state)
{
    bool *is_home;
    state_home(play, state, &is_home);
    const size_t keys = play->board->keys.count;
    const size_t places = play->board->places.count;
    char *name = NEW_ARRAY(play->arena, char, keys + places + 1);
    for (size_t key = 0; key < keys; key++) {
        name[key] = state.taken[key] ? 't' : '.';
    }
    for (size_t place = 0; place < places; place++) {
        name[keys + place] = (char)('0' + state.opened[place] + 2 * is_home[place]);
    }
    return name;
}
