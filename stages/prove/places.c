// Divides the board into places, and joins those that a player can step between.
#include "stages/prove/board.h"

enum { MOST_LOCKS = 256, MAT_RANGE = 5 };
enum { NOT_FLOOR = SQUARE_WALL | SQUARE_LOCKED | SQUARE_FIRES };

static int add_place(Board *board, PlaceKind kind, int square, int code)
{
    PUSH(board->arena, board->places, (Place){.kind = kind, .square = square, .code = code});
    board->place_at[square] = (int)board->places.count - 1;
    return board->place_at[square];
}

static bool is_unclaimed_floor(const Board *board, int square)
{
    return !(board->squares[square] & NOT_FLOOR) && board->place_at[square] == NO_PLACE;
}

// Claims a row of floor at a time, and queues the rows that touch it, corners included.
static void spread_floor(Board *board, int start, Numbers *waiting)
{
    int place = add_place(board, PLACE_FLOOR, start, NO_CODE);
    board->place_at[start] = NO_PLACE;
    PUSH(board->arena, *waiting, start);
    while (waiting->count) {
        int first = waiting->items[--waiting->count];
        if (!is_unclaimed_floor(board, first)) {
            continue;
        }
        while (is_unclaimed_floor(board, first - 1)) {
            first--;
        }
        int end = first;
        while (is_unclaimed_floor(board, end)) {
            board->place_at[end++] = place;
        }
        for (int row = -board->stride; row <= board->stride; row += 2 * board->stride) {
            bool in_run = false;
            for (int square = first - 1 + row; square <= end + row; square++) {
                bool open = is_unclaimed_floor(board, square);
                if (open && !in_run) {
                    PUSH(board->arena, *waiting, square);
                }
                in_run = open;
            }
        }
    }
}

// One key opens a door and, in a cascade, those with its code that share an edge with it.
static void spread_lock(Board *board, int start, const int *code_at, Numbers *waiting)
{
    int place = add_place(board, PLACE_LOCK, start, code_at[start] - 1);
    PUSH(board->arena, *waiting, start);
    while (waiting->count) {
        int square = waiting->items[--waiting->count];
        for (int i = 0; i < EDGE_DIRECTIONS; i++) {
            int next = square + board->steps[i];
            if (code_at[next] == code_at[start] && board->place_at[next] == NO_PLACE) {
                board->place_at[next] = place;
                PUSH(board->arena, *waiting, next);
            }
        }
    }
}

static bool group_locks(Board *board, Numbers *waiting)
{
    if (!board->locked_doors.count) {
        return true;
    }
    int *code_at = NEW_ARRAY(board->arena, int, board->size); // the code's number, plus one
    for (size_t i = 0; i < board->locked_doors.count; i++) {
        const Goal *door = &board->locked_doors.items[i];
        if (!(board->squares[door->square] & SQUARE_LOCKED)) {
            return board_fail(board, door->square,
                              "something on the square lets a player through the locked door");
        }
        if (code_at[door->square] || object_squares(door->object) > 1) {
            return board_fail(board, door->square, "a locked door must have one square to itself");
        }
        code_at[door->square] = door->codes.items[door->codes.count - 1] + 1;
    }
    for (size_t i = 0; i < board->locked_doors.count; i++) {
        int square = board->locked_doors.items[i].square;
        if (board->place_at[square] == NO_PLACE) {
            spread_lock(board, square, code_at, waiting);
        }
        if (board->places.count > MOST_LOCKS) {
            return board_fail(board, square, "the level has more than %d locks", MOST_LOCKS);
        }
    }
    return true;
}

static void join(Board *board, int square, int other_square)
{
    int ends[2] = {board->place_at[square], board->place_at[other_square]};
    if (ends[1] == NO_PLACE || ends[0] == ends[1]) {
        return;
    }
    for (int i = 0; i < 2; i++) {
        Numbers *neighbours = &board->places.items[ends[i]].neighbours;
        if (!neighbours->count || neighbours->items[neighbours->count - 1] != ends[1 - i]) {
            PUSH(board->arena, *neighbours, ends[1 - i]);
        }
    }
}

// A shop mat carries a player to another, through walls.
static void join_mats(Board *board, int mat)
{
    Point at = board_point(board, mat);
    Box level = {0, 0, board->scene->width - 1, board->scene->height - 1};
    for (Point other = {0, at.y - MAT_RANGE}; other.y <= at.y + MAT_RANGE; other.y++) {
        for (other.x = at.x - MAT_RANGE; other.x <= at.x + MAT_RANGE; other.x++) {
            if (box_contains(level, other) &&
                board->squares[board_square(board, other)] & SQUARE_MAT) {
                join(board, mat, board_square(board, other));
            }
        }
    }
}

bool board_divide(Board *board)
{
    Numbers waiting = {0};
    Numbers thresholds = {0};
    size_t bytes = (size_t)board->size * sizeof(int);
    board->place_at = memset(arena_alloc_raw(board->arena, bytes), NO_PLACE, bytes);
    if (!group_locks(board, &waiting)) {
        return false;
    }
    for (int square = 0; square < board->size; square++) {
        unsigned what = board->squares[square];
        if (what & SQUARE_WALL) {
            continue;
        }
        if (what & (NOT_FLOOR | SQUARE_MAT)) {
            PUSH(board->arena, thresholds, square);
        }
        if (board->place_at[square] == NO_PLACE && what & SQUARE_FIRES) {
            add_place(board, PLACE_FIRING, square, NO_CODE);
        } else if (board->place_at[square] == NO_PLACE) {
            spread_floor(board, square, &waiting);
        }
        board->places.items[board->place_at[square]].outside_room |= !(what & SQUARE_IN_ROOM);
    }
    for (size_t i = 0; i < thresholds.count; i++) {
        if (board->squares[thresholds.items[i]] & SQUARE_MAT) {
            join_mats(board, thresholds.items[i]);
        }
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            join(board, thresholds.items[i], thresholds.items[i] + board->steps[direction]);
        }
    }
    return true;
}

void board_explore(const Board *board, int start, const bool *shut, bool *reached)
{
    memset(reached, false, board->places.count);
    reached[start] = true;
    Numbers waiting = {0};
    PUSH(board->arena, waiting, start);
    while (waiting.count) {
        const Place *place = &board->places.items[waiting.items[--waiting.count]];
        for (size_t i = 0; i < place->neighbours.count; i++) {
            int next = place->neighbours.items[i];
            if (reached[next] || shut[next]) {
                continue;
            }
            reached[next] = true;
            // Arriving on an exit does not fire it, so only `start` may be one and be left again.
            if (board->places.items[next].kind != PLACE_FIRING) {
                PUSH(board->arena, waiting, next);
            }
        }
    }
}
