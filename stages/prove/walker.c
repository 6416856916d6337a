#include "stages/prove/walker.h"

Walker walker_start(Arena *arena, const Board *board, Point start)
{
    Walker walker = {
        .play = {.arena = arena, .board = board},
        .square = board_square(board, start),
        .spends_freely = !board->is_designed,
        .was_passed = NEW_ARRAY(arena, bool, board->places.count),
        .was_found = NEW_ARRAY(arena, bool, board->hidden_doors.count),
        .worth = arena_alloc_raw(arena, (size_t)board->size),
        .unseen = arena_alloc_raw(arena, (size_t)board->size),
        .queue = arena_alloc_raw(arena, (size_t)(board->size + 1) * sizeof(int)),
        .found_from = arena_alloc_raw(arena, (size_t)(board->size + DIRECTIONS) * sizeof(int)),
    };
    int place = board->place_at[walker.square];
    walker.state = state_at(&walker.play, place, !board->is_sealed_off[place]);
    return walker;
}

bool walker_can_pass(const Walker *walker, int place)
{
    const Board *board = walker->play.board;
    return state_can_pass(board, walker->state, place) ||
           (walker->spends_freely && walker->state.held[board->places.items[place].code] > 0);
}

bool walker_holds_keys(const Walker *walker, Numbers codes)
{
    for (size_t i = 0; i < codes.count; i++) {
        if (!walker->state.held[codes.items[i]]) {
            return false;
        }
    }
    return true;
}

void walker_forget_worth(const Walker *walker)
{
    memset(walker->worth, WORTHLESS, (size_t)walker->play.board->size);
}

void walker_raise_worth(const Walker *walker, int square, Worth worth)
{
    if (worth > walker->worth[square] &&
        !(walker->play.board->squares[square] & (SQUARE_FIRES | SQUARE_LOCKED))) {
        walker->worth[square] = (uint8_t)worth;
    }
}

// Appends the unseen neighbours of `square`, and returns the queue's new length. It has no branch,
// since on a maze none could be predicted, and loads before it stores: see docs/performance.md.
static inline size_t look_round(uint8_t *unseen, int stride, int square, int *queue, size_t queued)
{
    uint8_t *row = unseen + square - 1;
    uint8_t *above = row - stride;
    uint8_t *below = row + stride;
    const uint8_t is_new[DIRECTIONS] = {row[0],   row[2],   above[1], below[1],
                                        above[0], above[2], below[0], below[2]};
    const int up = square - stride;
    const int down = square + stride;
    const int beside[DIRECTIONS] = {square - 1, square + 1, up,       down,
                                    up - 1,     up + 1,     down - 1, down + 1};
    memset(above, false, 3);
    memset(row, false, 3);
    memset(below, false, 3);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        queue[queued] = beside[direction];
        queued += is_new[direction];
    }
    return queued;
}

// The same, in the directions that the rules and the board allow.
static size_t look_round_with_care(const Board *board, uint8_t *unseen, int square, int *queue,
                                   size_t queued)
{
    const unsigned bars = board->bars ? board->bars[square] : 0;
    for (int direction = 0; direction < board->directions; direction++) {
        const int next = square + board->steps[direction];
        const unsigned is_new = unseen[next] & ~(bars >> direction);
        unseen[next] ^= (uint8_t)is_new;
        queue[queued] = next;
        queued += is_new;
    }
    return queued;
}

int walker_search(const Walker *walker, Worth enough)
{
    const Board *board = walker->play.board;
    const uint8_t *squares = board->squares;
    const int stride = board->stride;
    const bool steps_freely = board->directions == DIRECTIONS && !board->bars;
    const uint8_t *worth = walker->worth;
    uint8_t *unseen = walker->unseen;
    int *queue = walker->queue;
    int *found_from = walker->found_from;
    for (int square = 0, size = board->size; square < size; square++) {
        unseen[square] = !(squares[square] & SQUARE_WALL);
    }
    int best = NOT_FOUND;
    Worth best_worth = WORTHLESS;
    int square = queue[0] = walker->square;
    unseen[square] = false;
    for (size_t next = 0, queued = 1; next < queued && best_worth < enough; next++) {
        // Unless this turn has yet to find it, the next square is loaded before this turn stores.
        const bool is_found = next + 1 < queued;
        const int following = queue[next + 1];
        if (worth[square] > best_worth) {
            best = (int)next;
            best_worth = worth[square];
        }
        unsigned what = squares[square] & (SQUARE_FIRES | SQUARE_LOCKED);
        if (!what || !next ||
            (what == SQUARE_LOCKED && walker_can_pass(walker, board->place_at[square]))) {
            for (size_t i = 0; i < DIRECTIONS; i++) {
                found_from[queued + i] = (int)next;
            }
            queued = steps_freely ? look_round(unseen, stride, square, queue, queued)
                                  : look_round_with_care(board, unseen, square, queue, queued);
        }
        square = is_found ? following : queue[next + 1];
    }
    return best;
}

static void note_deed(Walker *walker, Deed deed)
{
    deed.steps = walker->solution.steps.count;
    PUSH(walker->play.arena, walker->solution.deeds, deed);
}

static void note_deed_here(Walker *walker, DeedKind kind, const Entity *entity)
{
    note_deed(walker, (Deed){kind, entity, board_point(walker->play.board, walker->square), 0});
}

static void pass_lock(Walker *walker, int place)
{
    const Board *board = walker->play.board;
    if (!state_can_pass(board, walker->state, place)) {
        state_apply(board, &walker->state, (Move){MOVE_OPEN, place});
    }
    if (!walker->was_passed[place] && board->places.items[place].kind == PLACE_LOCK) {
        note_deed_here(walker, DEED_OPEN, board->places.items[place].door);
    }
    walker->was_passed[place] = true;
}

static void pass_door(Walker *walker)
{
    const Board *board = walker->play.board;
    for (size_t i = 0; i < board->hidden_doors.count; i++) {
        const Placed door = board->hidden_doors.items[i];
        if (!walker->was_found[i] && board_square(board, door.at) == walker->square) {
            walker->was_found[i] = true;
            note_deed_here(walker, DEED_OPEN, door.entity);
        }
    }
}

static void pass_one_way(Walker *walker)
{
    const Board *board = walker->play.board;
    for (size_t i = 0; i < board->crossings.count; i++) {
        const Crossing *crossing = &board->crossings.items[i];
        if (crossing->square == walker->square && crossing->entity->role == ROLE_ONEWAY) {
            note_deed_here(walker, DEED_CROSS, crossing->entity);
        }
    }
}

static void step_to(Walker *walker, int square)
{
    const Board *board = walker->play.board;
    walker->square = square;
    PUSH(walker->play.arena, walker->solution.steps, board_point(board, square));
    if (board->squares[square] & SQUARE_LOCKED) {
        pass_lock(walker, board->place_at[square]);
    } else if (board->squares[square] & SQUARE_DOOR) {
        pass_door(walker);
    }
    if (board->bars) {
        pass_one_way(walker);
    }
}

void walker_follow(Walker *walker, int at)
{
    Numbers way_back = {0};
    for (; at > 0; at = walker->found_from[at]) {
        PUSH(walker->play.arena, way_back, walker->queue[at]);
    }
    while (way_back.count) {
        step_to(walker, way_back.items[--way_back.count]);
    }
    walker->state.place = walker->play.board->place_at[walker->square];
}

void walker_take(Walker *walker, int key)
{
    state_apply(walker->play.board, &walker->state, (Move){MOVE_TAKE, key});
    note_deed(walker, deed_of_key(walker->play.board, key));
}

void walker_leap(Walker *walker, const Crossing *exit, bool ends_there)
{
    const Board *board = walker->play.board;
    note_deed_here(walker, DEED_CROSS, exit->entity);
    walker->square = exit->landing;
    walker->state.place = board->place_at[exit->landing];
    if (!ends_there) {
        PUSH(walker->play.arena, walker->solution.steps, board_point(board, exit->landing));
    }
}
