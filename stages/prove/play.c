// Plays the level from each arrival square. On a generated level, every order of spending keys must
// get to everything; designed.c has the claims about any other.
#include "stages/prove/play.h"

#include "stages/prove/orders.h"

bool must_be_reached(const Place *place)
{
    return place->outside_room || place->kind == PLACE_LOCK;
}

const char *place_noun(const Place *place)
{
    if (place->kind == PLACE_LOCK) {
        return "the locked door";
    }
    return place->door ? "the gate" : "the floor";
}

bool check_not_exhausted(Game *game)
{
    return !play_is_exhausted(&game->play) ||
           board_fail(game->board, game->arrival,
                      "there are too many orders of play to try, with a limit of %d states; give "
                      "each door a code of its own, or have fewer one-way steps",
                      MOST_STATES);
}

bool game_fail(Game *game, int square, const char *what, const char *problem)
{
    Point from = board_point(game->board, game->arrival);
    return check_not_exhausted(game) &&
           board_fail(game->board, square, "%s %s a player who arrives at %d,%d", what, problem,
                      from.x, from.y);
}

static bool check_escape(Game *game, Reach reach)
{
    const Board *board = game->board;
    bool escapes = reach.reached[board->place_at[board->arrivals.items[0]]];
    for (size_t i = 0; i < board->one_way_exits.count; i++) {
        escapes = escapes || reach.reached[board->place_at[board->one_way_exits.items[i]]];
    }
    return escapes || board_fail(game->board, game->arrival,
                                 "a player who arrives here without the seals' keys is shut in");
}

// The least that a level must allow: to leave by the way in, and to get to the way on.
static bool check_finish(Game *game, Reach reach)
{
    Board *board = game->board;
    const Point *way_on = board->scene->way_on;
    const Goal *missed = NULL;
    bool finishes = false;
    for (size_t i = 0; i < board->goals.count; i++) {
        const Goal *exit = &board->goals.items[i];
        if (!exit->is_way) {
            continue;
        }
        if (exit->square == game->arrival && !exit->is_usable) {
            return board_fail(board, exit->square, "a player who arrives there cannot go back");
        }
        if (way_on ? exit->square == board_square(board, *way_on) : exit->square != game->arrival) {
            finishes |= exit->is_usable && reach.reached[board->place_at[exit->square]];
            missed = exit;
        }
    }
    return finishes || !missed ||
           game_fail(game, missed->square, missed->entity->kind, "cannot be taken by");
}

// The chain's proof takes it that a key to no lock here can be carried off.
bool check_keys_to_carry(Game *game, State state)
{
    const Board *board = game->board;
    for (size_t i = 0; board->stance == STANCE_WARY && i < board->keys.count; i++) {
        const DoorKey *key = &board->keys.items[i];
        if (!state.found[key->code] && !board->codes.items[key->code].is_wire &&
            !board_in_room(board, board_point(board, key->square))) {
            return game_fail(game, key->square, "the key", "can be out of reach of");
        }
    }
    return true;
}

static bool check_all_is_reached(Game *game, State state, Reach reach)
{
    const Board *board = game->board;
    for (size_t i = 0; i < board->goals.count; i++) {
        const Goal *goal = &board->goals.items[i];
        if (!reach.reached[board->place_at[goal->square]]) {
            return game_fail(game, goal->square, goal->entity->kind, "can be out of reach of");
        }
        if (!state_opens_chests(board, state, goal->codes)) {
            return game_fail(game, goal->square, goal->entity->kind, "has no key for");
        }
    }
    for (size_t i = 0; i < board->places.count; i++) {
        const Place *place = &board->places.items[i];
        if (!reach.reached[i] && must_be_reached(place)) {
            return game_fail(game, place->square, place_noun(place), "can be out of reach of");
        }
    }
    return check_keys_to_carry(game, state);
}

static bool check_ending(void *context, State state, Reach reach)
{
    Game *game = context;
    game->board->reached = reach.reached;
    if (game->board->stance == STANCE_HOPEFUL) {
        return check_finish(game, reach);
    }
    return game->brings_keys ? check_all_is_reached(game, state, reach) : check_escape(game, reach);
}

static bool play_from(Game *game, int arrival, bool brings_keys)
{
    game->arrival = arrival;
    game->brings_keys = brings_keys;
    Orders orders = {.play = &game->play, .check_ending = check_ending, .context = game};
    State start = state_at(&game->play, game->board->place_at[arrival], brings_keys);
    return try_orders(&orders, start) || (!game->board->fault && check_not_exhausted(game));
}

static bool play_generated(Game *game)
{
    const Board *board = game->board;
    const Numbers arrivals = board->arrivals;
    for (size_t i = 0; i < arrivals.count; i++) {
        int arrival = arrivals.items[i];
        if ((!board->is_sealed_off[board->place_at[arrival]] && !play_from(game, arrival, true)) ||
            (board->seals.count && !play_from(game, arrival, false))) {
            return false;
        }
    }
    return true;
}

// With every other lock open, shutting this one must still part some of its neighbours.
static bool check_lock_cuts(Board *board, int lock)
{
    const Place *place = &board->places.items[lock];
    bool *shut = NEW_ARRAY(board->arena, bool, board->places.count);
    bool *reached = NEW_ARRAY(board->arena, bool, board->places.count);
    shut[lock] = true;
    board_explore(board, board->place_at[board->arrivals.items[0]], shut, reached);
    board->reached = reached;
    for (size_t i = 0; i < place->neighbours.count; i++) {
        if (!reached[place->neighbours.items[i]]) {
            return true;
        }
    }
    return board_fail(board, place->square, "the locked door can be walked around");
}

bool board_play(Board *board)
{
    board_find_seals(board);
    Game game = {.board = board, .play = {.arena = board->arena, .board = board}};
    if (board->stance == STANCE_HOPEFUL) {
        return play_from(&game, board->arrivals.items[0], true);
    }
    bool is_sound = board->is_designed ? play_designed(&game) : play_generated(&game);
    for (size_t i = 0; is_sound && i < board->places.count; i++) {
        const Entity *door = board->places.items[i].door;
        is_sound = !door || !entity_has(door, ENTITY_SOLE_WAY) || check_lock_cuts(board, (int)i);
    }
    return is_sound;
}
