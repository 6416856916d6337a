// The claims about a designed level that a player may enter by any exit, in any order, and that
// stays as it was left. The rest of the campaign is one more place, which every exit leads to and
// from. The player can always get out to it, and can then still finish the level from its entry.
#include "stages/prove/play.h"

#include "stages/prove/stranding.h"

static void add_step(Board *board, int from, int to)
{
    Place *places = board->places.items;
    Numbers *lists[] = {&places[from].neighbours, &places[to].sources};
    if (!numbers_have(*lists[0], to)) {
        // The level's own board shares these lists.
        lists[0]->capacity = lists[0]->count;
        lists[1]->capacity = lists[1]->count;
        PUSH(board->arena, *lists[0], to);
        PUSH(board->arena, *lists[1], from);
    }
}

static void join_port(Board *joined, int port, int outside)
{
    const Place place = joined->places.items[port];
    if (place.kind != PLACE_FIRING) {
        add_step(joined, port, outside);
        add_step(joined, outside, port);
        return;
    }
    for (size_t i = 0; i < place.sources.count; i++) {
        add_step(joined, place.sources.items[i], outside);
    }
    for (size_t i = 0; i < place.neighbours.count; i++) {
        add_step(joined, outside, place.neighbours.items[i]);
        if (!numbers_have(place.sources, place.neighbours.items[i])) {
            PUSH(joined->arena, joined->after_one_ways, place.neighbours.items[i]);
        }
    }
}

// The outside is its last place.
static Board with_outside(const Board *board, Numbers ports)
{
    Board joined = *board;
    joined.places.capacity = joined.places.count;
    joined.after_one_ways.capacity = joined.after_one_ways.count;
    PUSH(joined.arena, joined.places,
         (Place){.kind = PLACE_FLOOR, .square = board->arrivals.items[0], .code = NO_CODE});
    for (size_t i = 0; i < ports.count; i++) {
        join_port(&joined, ports.items[i], (int)board->places.count);
    }
    return joined;
}

// Whether a player who comes by this port can walk to the entry, and meets nothing to take or to
// open before the places that are open from there.
static bool is_as_entry(Play *play, int port, int entry, const bool *is_home)
{
    const Board *board = play->board;
    if (is_home[port]) {
        return true;
    }
    bool *reached = NEW_ARRAY(play->arena, bool, board->places.count);
    board_explore(board, port, is_home, reached);
    for (size_t i = 0; i < board->places.count; i++) {
        const Place *place = &board->places.items[i];
        if (reached[i] && (place->keys.count || place->code != NO_CODE)) {
            return false;
        }
    }
    return state_reach(play, state_at(play, port, false)).reached[entry];
}

// Without keys that doors compete for, nothing that a player does can shut a way.
static bool may_waste_keys(Play *play, Numbers ports)
{
    const Board *board = play->board;
    bool is_shared = false;
    for (size_t code = 0; code < board->codes.count; code++) {
        is_shared |= board->codes.items[code].locks > 1;
    }
    const Place *entry = &board->places.items[ports.items[0]];
    const bool starts_beside = entry->kind == PLACE_FIRING && entry->neighbours.count == 1;
    bool *is_home;
    state_home(play,
               state_at(play, starts_beside ? entry->neighbours.items[0] : ports.items[0], false),
               &is_home);
    for (size_t i = 1; is_shared && i < ports.count; i++) {
        if (!is_as_entry(play, ports.items[i], ports.items[0], is_home)) {
            return true;
        }
    }
    return false;
}

bool check_back_doors(Game *game)
{
    Board *board = game->board;
    Numbers ports = {0};
    PUSH(board->arena, ports, board->place_at[board->arrivals.items[0]]);
    for (size_t i = 1; i < board->arrivals.count; i++) {
        // The campaign's proof shows that nobody comes first from behind the seals.
        const int port = board->place_at[board->arrivals.items[i]];
        if (!board->is_sealed_off[port]) {
            PUSH(board->arena, ports, port);
        }
    }
    const bool may_waste = board->ends.count && may_waste_keys(&game->play, ports);
    const Board joined = with_outside(board, ports);
    Return back = {(int)board->places.count, ports.items[0]};
    Play play = {.arena = board->arena, .board = &joined};
    const State start = state_at(&play, back.outside, true);
    // A chain's last level may end in a room with no exit.
    Numbers havens = {board->ends.items, board->ends.count, board->ends.count};
    PUSH(board->arena, havens, back.outside);
    Stranding stranding = find_stranding(&play, start, havens);
    const char *loss = "there is no way out";
    if (!stranding.order && may_waste) {
        stranding = search_every_state(&play, start, board->ends, &back);
        loss = "the way on is out of reach from the entry";
    }
    if (stranding.order) {
        return board_fail(board, stranding.square,
                          "a player who comes first by another exit can get stuck: %s, and %s",
                          stranding.order, loss);
    }
    game->play.bytes = play.bytes;
    return check_not_exhausted(game);
}
