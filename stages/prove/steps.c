// Bars single steps between open squares.
#include "stages/prove/board.h"

void board_bar_step(Board *board, int square, int direction)
{
    board->bars = board->bars ? board->bars : NEW_ARRAY(board->arena, uint8_t, board->size);
    board->bars[square] |= (uint8_t)(1U << direction);
}

static void bar_round_one_way(Board *board, const Crossing *one_way)
{
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const int step = board->steps[direction];
        if (one_way->square + step == one_way->landing) {
            continue;
        }
        board_bar_step(board, one_way->square - step, direction);
        if (board->scene->rules->one_ways_push) {
            board_bar_step(board, one_way->square, direction);
        }
    }
}

void board_bar_steps(Board *board)
{
    for (size_t i = 0; i < board->crossings.count; i++) {
        if (board->crossings.items[i].entity->role == ROLE_ONEWAY) {
            bar_round_one_way(board, &board->crossings.items[i]);
        }
    }
}

static bool is_one_way_like(const Board *board, int square, Direction direction)
{
    for (size_t i = 0; i < board->crossings.count; i++) {
        const Crossing *other = &board->crossings.items[i];
        if (other->square == square && other->entity->direction == direction) {
            return true;
        }
    }
    return false;
}

static bool check_pushing_square(Board *board, const Crossing *one_way)
{
    const int *place_at = board->place_at;
    const int ahead = place_at[one_way->landing];
    const int behind = place_at[2 * one_way->square - one_way->landing];
    const int own = place_at[one_way->square];
    if (ahead == NO_PLACE || board->places.items[ahead].kind != PLACE_FLOOR ||
        board->places.items[own].kind != PLACE_FLOOR ||
        is_one_way_like(board, one_way->landing, one_way->entity->direction)) {
        return board_fail(board, one_way->square,
                          "the one-way square must be plain floor, and push a player onto more");
    }
    for (int direction = 0; direction < board->directions; direction++) {
        const int beside = one_way->square + board->steps[direction];
        if (place_at[beside] != NO_PLACE && place_at[beside] != ahead &&
            place_at[beside] != behind &&
            !is_one_way_like(board, beside, one_way->entity->direction)) {
            return board_fail(board, one_way->square,
                              "the one-way square can be stepped on from the side");
        }
    }
    return true;
}

static bool check_nothing_lies_on(Board *board, int square)
{
    bool is_bare = !numbers_have(board->arrivals, square);
    for (size_t i = 0; i < board->keys.count; i++) {
        is_bare = is_bare && board->keys.items[i].square != square;
    }
    for (size_t i = 0; i < board->goals.count; i++) {
        is_bare = is_bare && board->goals.items[i].square != square;
    }
    return is_bare || board_fail(board, square, "a player cannot stop on the one-way square");
}

// The board lets a player onto a square that pushes only from behind. The game does from any side,
// which comes to the same if every side is the place behind it or the place ahead.
bool board_check_one_ways(Board *board)
{
    for (size_t i = 0; board->scene->rules->one_ways_push && i < board->crossings.count; i++) {
        const Crossing *crossing = &board->crossings.items[i];
        if (crossing->entity->role == ROLE_ONEWAY &&
            (!check_pushing_square(board, crossing) ||
             !check_nothing_lies_on(board, crossing->square))) {
            return false;
        }
    }
    return true;
}
