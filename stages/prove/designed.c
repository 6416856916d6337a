// The claims about a designed level: one with gates, one-way steps, kept keys, or locks that are
// not the only way. Its designer may let a player miss a room for good, but never the way on.
#include "stages/prove/play.h"

#include "stages/prove/search.h"
#include "stages/prove/stranding.h"

static const char NOT_REACHED[] = "cannot be reached by";

static Numbers one_place(const Game *game, int square)
{
    Numbers places = {0};
    PUSH(game->board->arena, places, game->board->place_at[square]);
    return places;
}

// An exit that fires mostly stands in a room, and then to arrive on it is to arrive in that room.
static State arrive(Game *game, int square, bool brings_keys)
{
    const Board *board = game->board;
    const int place = board->place_at[square];
    const Numbers beside = board->places.items[place].neighbours;
    bool is_in_room = board->places.items[place].kind == PLACE_FIRING && beside.count == 1 &&
                      board->places.items[beside.items[0]].kind == PLACE_FLOOR &&
                      numbers_have(board->places.items[beside.items[0]].neighbours, place);
    game->arrival = square;
    return state_at(&game->play, is_in_room ? beside.items[0] : place, brings_keys);
}

// Where the level is finished. A map that was read back may not say.
static Numbers find_ends(const Board *board)
{
    const Point *goal = board->scene->goal ? board->scene->goal : board->scene->way_on;
    Numbers ends = {0};
    if (goal && board_is_open_at(board, *goal)) {
        PUSH(board->arena, ends, board->place_at[board_square(board, *goal)]);
        return ends;
    }
    for (size_t i = 0; i < board->goals.count; i++) {
        const Goal *exit = &board->goals.items[i];
        if (exit->is_way && exit->square != board->arrivals.items[0]) {
            PUSH(board->arena, ends, board->place_at[exit->square]);
        }
    }
    return ends;
}

static bool check_all_can_be_reached(Game *game, State start)
{
    const Board *board = game->board;
    bool *visited = NEW_ARRAY(board->arena, bool, board->places.count);
    visited[board->place_at[game->arrival]] = true;
    game->board->reached = visited;
    for (size_t i = 0; i < board->goals.count; i++) {
        const Goal *goal = &board->goals.items[i];
        const int place = board->place_at[goal->square];
        Aim aim = {one_place(game, goal->square), goal->codes};
        if ((!visited[place] || aim.codes.count) &&
            !find_playthrough(&game->play, start, aim, visited).is_found) {
            return game_fail(game, goal->square, goal->entity->kind,
                             visited[place] ? "has no key for" : NOT_REACHED);
        }
    }
    for (size_t i = 0; i < board->places.count; i++) {
        const Place *place = &board->places.items[i];
        if (!visited[i] && must_be_reached(place) &&
            !find_playthrough(&game->play, start, (Aim){.places = one_place(game, place->square)},
                              visited)
                 .is_found) {
            return game_fail(game, place->square, place_noun(place), NOT_REACHED);
        }
    }
    return true;
}

static bool check_keys_can_be_taken(Game *game, State start)
{
    State hope = state_copy(&game->play, start);
    Reach reach = reach_none(&game->play);
    state_spread_hopefully(&game->play, &hope, &reach);
    return check_keys_to_carry(game, hope);
}

static bool check_never_stranded(Game *game, State start, Numbers havens, const char *loss)
{
    Stranding stranding = find_stranding(&game->play, start, havens);
    if (!stranding.order) {
        return check_not_exhausted(game);
    }
    if (!stranding.order[0]) {
        return game_fail(game, game->board->places.items[havens.items[0]].square,
                         "the floor where the level ends", NOT_REACHED);
    }
    Point from = board_point(game->board, game->arrival);
    return board_fail(game->board, stranding.square,
                      "a player who arrives at %d,%d can get stuck: %s, and %s", from.x, from.y,
                      stranding.order, loss);
}

static bool check_way_back(Game *game, State start)
{
    const int entry = game->board->arrivals.items[0];
    return game->arrival == entry ||
           find_playthrough(&game->play, start, (Aim){.places = one_place(game, entry)}, NULL)
               .is_found ||
           game_fail(game, entry, "the way back", NOT_REACHED);
}

static bool check_later_arrival(Game *game, int square, Numbers ends)
{
    const Board *board = game->board;
    Numbers ways = one_place(game, board->arrivals.items[0]);
    for (size_t i = 0; i < ends.count; i++) {
        PUSH(board->arena, ways, ends.items[i]);
    }
    State start = arrive(game, square, !board->is_sealed_off[board->place_at[square]]);
    return check_way_back(game, start) &&
           check_never_stranded(game, start, ways, "neither the way back nor the way on is left");
}

// From the entry, a player with the keys always gets to an end, and so one without them always gets
// as far as a seal. It is then enough that the way back from there is open.
static bool is_open_back_from_seals(Game *game)
{
    const Board *board = game->board;
    const int entry = board->place_at[board->arrivals.items[0]];
    bool is_open = board->ends.count > 0;
    for (size_t i = 0; i < board->ends.count; i++) {
        is_open = is_open && board->is_sealed_off[board->ends.items[i]];
    }
    for (size_t i = 0; is_open && i < board->seals.count; i++) {
        const Numbers before = board->places.items[board->seals.items[i]].sources;
        for (size_t b = 0; is_open && b < before.count; b++) {
            is_open = board->is_sealed_off[before.items[b]] ||
                      state_reach(&game->play, state_at(&game->play, before.items[b], false))
                          .reached[entry];
        }
    }
    return is_open;
}

// A player who comes without the seals' keys must be able to go back for them.
static bool check_without_seal_keys(Game *game, int square)
{
    if (square == game->board->arrivals.items[0] && is_open_back_from_seals(game)) {
        return true;
    }
    State start = arrive(game, square, false);
    return check_way_back(game, start) &&
           check_never_stranded(game, start, one_place(game, game->board->arrivals.items[0]),
                                "there is no way back for the seals' keys");
}

bool play_designed(Game *game)
{
    const Board *board = game->board;
    const Numbers ends = game->board->ends = find_ends(board);
    // Without resets, a player who comes back finds the level as it was left.
    Numbers arrivals = board->arrivals;
    arrivals.count = board->scene->rules->resets ? arrivals.count : 1;
    const State start = arrive(game, arrivals.items[0], true);
    bool is_sound =
        check_all_can_be_reached(game, start) && check_keys_can_be_taken(game, start) &&
        (!ends.count || check_never_stranded(game, start, ends, "the way on is out of reach"));
    for (size_t i = 0; is_sound && i < arrivals.count; i++) {
        is_sound = (i == 0 || check_later_arrival(game, arrivals.items[i], ends)) &&
                   (!board->seals.count || check_without_seal_keys(game, arrivals.items[i]));
    }
    return is_sound && (!board->scene->has_back_door || check_back_doors(game));
}
