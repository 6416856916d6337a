// Plays the level from each arrival square, in every order of spending keys that could matter.
#include "stages/prove/board.h"

// Counted in places and keys looked at. Only hand-made levels with many doors to a code get near.
enum { MOST_EFFORT = 20000000 };

typedef struct {
    Board *board;
    int arrival;
    bool brings_keys; // to the seals; without them a player need only get away
    int *locks_with_code;
    bool *reached;  // by place
    int64_t *found; // keys by code, spent ones included
    int64_t *spent;
    int64_t effort;
} Game;

// A key that a door could use up is not counted on for a chest.
static bool can_open_chests(const Game *game, Numbers codes)
{
    for (size_t i = 0; i < codes.count; i++) {
        if (game->found[codes.items[i]] <= game->locks_with_code[codes.items[i]]) {
            return false;
        }
    }
    return true;
}

static void look_around(Game *game, const bool *shut)
{
    const Board *board = game->board;
    board_explore(board, board->place_at[game->arrival], shut, game->reached);
    bool *taken = NEW_ARRAY(board->arena, bool, board->keys.count);
    for (size_t code = 0; code < board->codes.count; code++) {
        game->found[code] = game->brings_keys && board->is_carried[code];
        game->spent[code] = 0;
    }
    for (bool more = true; more;) {
        more = false;
        game->effort += (int64_t)(board->keys.count + board->places.count);
        for (size_t i = 0; i < board->keys.count; i++) {
            const DoorKey *key = &board->keys.items[i];
            int place = board->place_at[key->square];
            bool in_reach = game->reached[place] && board->places.items[place].kind != PLACE_FIRING;
            if (!taken[i] && in_reach && (key->is_usable || board->stance == STANCE_PLAIN) &&
                can_open_chests(game, key->behind)) {
                game->found[key->code] += key->count;
                taken[i] = more = true;
            }
        }
    }
    for (size_t place = 0; board->stance != STANCE_HOPEFUL && place < board->places.count;
         place++) {
        if (board->places.items[place].kind == PLACE_LOCK && !shut[place]) {
            game->spent[board->places.items[place].code]++;
        }
    }
}

static bool can_unlock(const Game *game, int lock)
{
    const Board *board = game->board;
    const Place *place = &board->places.items[lock];
    if (game->found[place->code] <= game->spent[place->code]) {
        return false;
    }
    for (size_t i = 0; i < place->neighbours.count; i++) {
        int beside = place->neighbours.items[i];
        bool can_stand = board->places.items[beside].kind != PLACE_FIRING ||
                         beside == board->place_at[game->arrival];
        if (game->reached[beside] && can_stand) {
            return true;
        }
    }
    return false;
}

// Opens the gates whose levers are in reach. False if there is none left to open.
static bool pull_levers(Game *game, bool *shut)
{
    const Board *board = game->board;
    if (!board->wire_count) {
        return false;
    }
    bool *is_pulled = NEW_ARRAY(board->arena, bool, board->wire_count);
    for (size_t i = 0; i < board->cautions.count; i++) {
        const Caution *lever = &board->cautions.items[i];
        int place = board->place_at[lever->square];
        is_pulled[lever->wire] |= lever->effect.kind == EFFECT_LEVER && place != NO_PLACE &&
                                  game->reached[place] &&
                                  board->places.items[place].kind != PLACE_FIRING;
    }
    game->effort += (int64_t)board->cautions.count;
    bool opened = false;
    for (size_t i = 0; i < board->places.count; i++) {
        const Place *gate = &board->places.items[i];
        if (gate->kind == PLACE_GATE && shut[i] && is_pulled[gate->code]) {
            shut[i] = false;
            opened = true;
        }
    }
    return opened;
}

static bool fail_from_arrival(Game *game, int square, const char *what, const char *problem)
{
    Point from = board_point(game->board, game->arrival);
    return board_fail(game->board, square, "%s %s a player who arrives at %d,%d", what, problem,
                      from.x, from.y);
}

static bool check_escape(Game *game)
{
    const Board *board = game->board;
    bool escapes = game->reached[board->place_at[board->arrivals.items[0]]];
    for (size_t i = 0; i < board->one_way_exits.count; i++) {
        escapes = escapes || game->reached[board->place_at[board->one_way_exits.items[i]]];
    }
    return escapes || board_fail(game->board, game->arrival,
                                 "a player who arrives here without the seals' keys is shut in");
}

// The least that a level must allow: to leave by the way in, and to get to the way on.
static bool check_finish(Game *game)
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
            finishes |= exit->is_usable && game->reached[board->place_at[exit->square]];
            missed = exit;
        }
    }
    return finishes || !missed ||
           fail_from_arrival(game, missed->square, missed->entity->kind, "cannot be taken by");
}

// The chain's proof takes it that a key to no lock here can be carried off.
static bool check_keys_to_carry(Game *game)
{
    Board *board = game->board;
    for (size_t i = 0; i < board->keys.count; i++) {
        const DoorKey *key = &board->keys.items[i];
        if (!game->found[key->code] && !board_in_room(board, board_point(board, key->square))) {
            return fail_from_arrival(game, key->square, "the key", "can be out of reach of");
        }
    }
    return true;
}

static bool check_ending(Game *game)
{
    const Board *board = game->board;
    if (board->stance == STANCE_HOPEFUL) {
        return check_finish(game);
    }
    if (!game->brings_keys) {
        return check_escape(game);
    }
    for (size_t i = 0; i < board->goals.count; i++) {
        const Goal *goal = &board->goals.items[i];
        if (!game->reached[board->place_at[goal->square]]) {
            return fail_from_arrival(game, goal->square, goal->entity->kind,
                                     "can be out of reach of");
        }
        if (!can_open_chests(game, goal->codes)) {
            return fail_from_arrival(game, goal->square, goal->entity->kind, "has no key for");
        }
    }
    for (size_t i = 0; i < board->places.count; i++) {
        const Place *place = &board->places.items[i];
        if (!game->reached[i] && (place->outside_room || place->kind == PLACE_LOCK)) {
            return fail_from_arrival(game, place->square,
                                     place->kind == PLACE_LOCK ? "the locked door" : "the floor",
                                     "can be out of reach of");
        }
    }
    return board->stance != STANCE_WARY || check_keys_to_carry(game);
}

static bool play_on(Game *game, const bool *shut_so_far)
{
    Board *board = game->board;
    bool *shut = arena_copy(board->arena, shut_so_far, board->places.count);
    Numbers choices = {0};
    for (bool opened = true; opened;) {
        if (game->effort > MOST_EFFORT) {
            return board_fail(board, game->arrival,
                              "there are too many orders of spending keys to try; give each door a "
                              "code of its own");
        }
        look_around(game, shut);
        opened = pull_levers(game, shut);
        choices.count = 0;
        for (int lock = 0; lock < (int)board->places.count; lock++) {
            if (!shut[lock] || board->places.items[lock].kind != PLACE_LOCK ||
                !can_unlock(game, lock)) {
                continue;
            }
            // With a key in hand for every door of a code, the order cannot matter.
            int code = board->places.items[lock].code;
            if (game->found[code] >= game->locks_with_code[code]) {
                shut[lock] = false;
                opened = true;
            } else {
                PUSH(board->arena, choices, lock);
            }
        }
    }
    for (size_t i = 0; i < choices.count; i++) {
        shut[choices.items[i]] = false;
        if (!play_on(game, shut)) {
            return false;
        }
        shut[choices.items[i]] = true;
    }
    return choices.count || check_ending(game);
}

// With every other lock open, shutting this one must still part some of its neighbours.
static bool check_lock_cuts(Game *game, int lock, bool *shut)
{
    Board *board = game->board;
    const Place *place = &board->places.items[lock];
    shut[lock] = true;
    board_explore(board, board->place_at[board->arrivals.items[0]], shut, game->reached);
    shut[lock] = false;
    for (size_t i = 0; i < place->neighbours.count; i++) {
        if (!game->reached[place->neighbours.items[i]]) {
            return true;
        }
    }
    return board_fail(board, place->square, "the locked door can be walked around");
}

bool board_play(Board *board)
{
    Arena *arena = board->arena;
    board_find_seals(board);
    Game game = {
        .board = board,
        .locks_with_code = NEW_ARRAY(arena, int, board->codes.count),
        .reached = NEW_ARRAY(arena, bool, board->places.count),
        .found = NEW_ARRAY(arena, int64_t, board->codes.count),
        .spent = NEW_ARRAY(arena, int64_t, board->codes.count),
    };
    bool *shut = NEW_ARRAY(arena, bool, board->places.count);
    bool *none = NEW_ARRAY(arena, bool, board->places.count);
    for (size_t i = 0; i < board->places.count; i++) {
        const Place *place = &board->places.items[i];
        shut[i] = place->kind == PLACE_LOCK || place->kind == PLACE_GATE;
        // At best no key is ever wasted, which comes to the same as that none is used up.
        if (place->kind == PLACE_LOCK && board->stance != STANCE_HOPEFUL) {
            game.locks_with_code[place->code]++;
        }
    }
    board->reached = game.reached;
    if (board->stance == STANCE_HOPEFUL) {
        game.arrival = board->arrivals.items[0];
        game.brings_keys = true;
        return play_on(&game, shut);
    }
    for (size_t i = 0; i < board->arrivals.count; i++) {
        game.arrival = board->arrivals.items[i];
        game.brings_keys = true;
        if (!board->is_sealed_off[board->place_at[game.arrival]] && !play_on(&game, shut)) {
            return false;
        }
        game.brings_keys = false;
        if (board->seals.count && !play_on(&game, shut)) {
            return false;
        }
    }
    for (size_t i = 0; i < board->places.count; i++) {
        if (board->places.items[i].kind == PLACE_LOCK && !check_lock_cuts(&game, (int)i, none)) {
            return false;
        }
    }
    return true;
}
