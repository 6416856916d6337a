// Divides the board into places, and joins those that a player can step between.
#include "model/mats.h"
#include "stages/prove/runs.h"

enum { MOST_LOCKS = 256 };
enum { NOT_FLOOR = SQUARE_WALL | SQUARE_LOCKED | SQUARE_FIRES };

static int add_place(Board *board, PlaceKind kind, int square, int code)
{
    PUSH(board->arena, board->places, (Place){.kind = kind, .square = square, .code = code});
    board->place_at[square] = (int)board->places.count - 1;
    return board->place_at[square];
}

static void group_floor(Board *board)
{
    Runs runs = find_runs(board, board_flag_without(board, NOT_FLOOR));
    const uint8_t *squares = board->squares;
    int *place_at = board->place_at;
    for (int i = 0; i < (int)runs.count; i++) {
        const Run run = runs.items[i];
        int place = run.leader == i ? add_place(board, PLACE_FLOOR, run.first, NO_CODE)
                                    : place_at[runs.items[run.leader].first];
        for (int square = run.first; square < run.end; square++) {
            place_at[square] = place;
        }
        // A room is a box, so a run lies within it if both its ends do.
        board->places.items[place].outside_room |=
            !(squares[run.first] & squares[run.end - 1] & SQUARE_IN_ROOM);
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

static bool group_locks(Board *board)
{
    if (!board->locked_doors.count) {
        return true;
    }
    Numbers waiting = {0};
    int *code_at = NEW_ARRAY(board->arena, int, board->size); // the code's number, plus one
    for (size_t i = 0; i < board->locked_doors.count; i++) {
        const Goal *door = &board->locked_doors.items[i];
        if (!(board->squares[door->square] & SQUARE_LOCKED)) {
            return board_fail(board, door->square,
                              "something on the square lets a player through the locked door");
        }
        if (code_at[door->square] || entity_squares(door->entity) > 1) {
            return board_fail(board, door->square, "a locked door must have one square to itself");
        }
        code_at[door->square] = door->codes.items[door->codes.count - 1] + 1;
    }
    for (size_t i = 0; i < board->locked_doors.count; i++) {
        int square = board->locked_doors.items[i].square;
        if (board->place_at[square] == NO_PLACE) {
            spread_lock(board, square, code_at, &waiting);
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

// The open squares that are not plain floor, where one place meets another.
static Numbers find_thresholds(Board *board)
{
    const uint8_t *is_plain = board_flag_without(board, SQUARE_LOCKED | SQUARE_FIRES | SQUARE_MAT);
    const uint8_t *end = is_plain + board->size;
    Numbers thresholds = {0};
    for (const uint8_t *at = is_plain; (at = memchr(at, false, (size_t)(end - at))); at++) {
        int square = (int)(at - is_plain);
        unsigned what = board->squares[square];
        if (what & SQUARE_WALL) {
            continue;
        }
        PUSH(board->arena, thresholds, square);
        if (board->place_at[square] == NO_PLACE) {
            add_place(board, PLACE_FIRING, square, NO_CODE);
        }
        board->places.items[board->place_at[square]].outside_room |= !(what & SQUARE_IN_ROOM);
    }
    return thresholds;
}

// Their squares are kept out of the floor by SQUARE_FIRES.
static void add_gates_and_carriers(Board *board)
{
    for (size_t i = 0; i < board->cautions.count; i++) {
        const Caution *caution = &board->cautions.items[i];
        if (!caution->is_heeded) {
            continue;
        }
        int place = board->place_at[caution->square];
        if (caution->effect.kind == EFFECT_SHUT_GATE && place == NO_PLACE) {
            add_place(board, PLACE_GATE, caution->square, caution->wire);
        } else if (caution->effect.kind == EFFECT_CARRIER && board->stance == STANCE_HOPEFUL &&
                   place == NO_PLACE) {
            add_place(board, PLACE_CARRIER, caution->square, NO_CODE);
        }
    }
}

// A route may cross a gate, and a carrier leads to nothing but its landing.
static void connect_gates_and_carriers(Board *board)
{
    for (size_t i = 0; i < board->places.count; i++) {
        Place *place = &board->places.items[i];
        if (place->kind == PLACE_GATE) {
            board->squares[place->square] &= (uint8_t)~SQUARE_FIRES;
        } else if (place->kind == PLACE_CARRIER) {
            place->neighbours.count = 0;
        }
    }
    for (size_t i = 0; i < board->cautions.count; i++) {
        const Caution *caution = &board->cautions.items[i];
        int place = board->place_at[caution->square];
        if (!caution->effect.has_landing || place == NO_PLACE ||
            board->places.items[place].kind != PLACE_CARRIER) {
            continue;
        }
        Numbers landing = board_open_squares(board, caution->effect.landing);
        for (size_t n = 0; n < landing.count; n++) {
            PUSH(board->arena, board->places.items[place].neighbours,
                 board->place_at[landing.items[n]]);
        }
    }
}

bool board_divide(Board *board)
{
    size_t bytes = (size_t)board->size * sizeof(int);
    board->place_at = memset(arena_alloc_raw(board->arena, bytes), NO_PLACE, bytes);
    if (!group_locks(board)) {
        return false;
    }
    group_floor(board);
    add_gates_and_carriers(board);
    Numbers thresholds = find_thresholds(board);
    for (size_t i = 0; i < thresholds.count; i++) {
        if (board->squares[thresholds.items[i]] & SQUARE_MAT) {
            join_mats(board, thresholds.items[i]);
        }
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            join(board, thresholds.items[i], thresholds.items[i] + board->steps[direction]);
        }
    }
    connect_gates_and_carriers(board);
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
