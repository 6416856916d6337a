// Divides the board into places, and joins those that a player can step between.
#include "model/mats.h"
#include "stages/prove/runs.h"

enum { NOT_FLOOR = SQUARE_WALL | SQUARE_LOCKED | SQUARE_FIRES };

static int add_place(Board *board, PlaceKind kind, int square, int code)
{
    PUSH(board->arena, board->places, (Place){.kind = kind, .square = square, .code = code});
    board->place_at[square] = (int)board->places.count - 1;
    return board->place_at[square];
}

// Over the steps that can be taken both ways.
static void spread_floor(Board *board, int start, Numbers *waiting)
{
    const int place = add_place(board, PLACE_FLOOR, start, NO_CODE);
    const uint8_t *squares = board->squares;
    const uint8_t *bars = board->bars;
    int *place_at = board->place_at;
    unsigned common = SQUARE_IN_ROOM;
    PUSH(board->arena, *waiting, start);
    while (waiting->count) {
        const int square = waiting->items[--waiting->count];
        common &= squares[square];
        for (int i = 0; i < board->directions; i++) {
            const int next = square + board->steps[i];
            if (place_at[next] == NO_PLACE && !(squares[next] & NOT_FLOOR) &&
                !((bars[square] >> i | bars[next] >> opposite_direction(i)) & 1)) {
                place_at[next] = place;
                PUSH(board->arena, *waiting, next);
            }
        }
    }
    board->places.items[place].outside_room = !common;
}

static void group_barred_floor(Board *board)
{
    Numbers waiting = {0};
    for (int square = 0; square < board->size; square++) {
        if (!(board->squares[square] & NOT_FLOOR) && board->place_at[square] == NO_PLACE) {
            spread_floor(board, square, &waiting);
        }
    }
}

// Much quicker, but only for a board where no step is barred.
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
static void spread_lock(Board *board, const Goal *door, const int *code_at, Numbers *waiting)
{
    const int start = door->square;
    PlaceKind kind = door->entity->role == ROLE_GATE ? PLACE_GATE : PLACE_LOCK;
    int place = add_place(board, kind, start, code_of_door(door));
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
        code_at[door->square] = code_of_door(door) + 1;
    }
    for (size_t i = 0; i < board->locked_doors.count; i++) {
        const Goal *door = &board->locked_doors.items[i];
        const int square = door->square;
        if (board->place_at[square] == NO_PLACE) {
            spread_lock(board, door, code_at, &waiting);
        }
        Place *lock = &board->places.items[board->place_at[square]];
        if (!lock->door || entity_has(door->entity, ENTITY_SOLE_WAY)) {
            lock->door = door->entity;
        }
        if (board->places.count > MOST_LOCKS) {
            return board_fail(board, square, "the level has more than %d locks", MOST_LOCKS);
        }
    }
    return true;
}

static void lead(Board *board, int from, int to)
{
    if (from == NO_PLACE || to == NO_PLACE || from == to) {
        return;
    }
    Numbers *neighbours = &board->places.items[from].neighbours;
    if (!neighbours->count || neighbours->items[neighbours->count - 1] != to) {
        PUSH(board->arena, *neighbours, to);
    }
}

static void join_neighbours(Board *board, int square)
{
    const int *place_at = board->place_at;
    for (int direction = 0; direction < board->directions; direction++) {
        const int next = square + board->steps[direction];
        if (board_allows_step(board, square, direction)) {
            lead(board, place_at[square], place_at[next]);
        }
        if (board_allows_step(board, next, opposite_direction(direction))) {
            lead(board, place_at[next], place_at[square]);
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
                lead(board, board->place_at[mat], board->place_at[board_square(board, other)]);
            }
        }
    }
}

// The open squares that are not plain floor, where one place meets another.
static Numbers find_thresholds(Board *board)
{
    uint8_t *is_plain = board_flag_without(board, SQUARE_LOCKED | SQUARE_FIRES | SQUARE_MAT);
    for (int square = 0; board->bars && square < board->size; square++) {
        is_plain[square] &= !board->bars[square];
    }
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
        if (place->kind == PLACE_GATE && !place->door) {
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

// To land on an exit does not fire it, so the player can go on from there.
static void connect_one_way_exit(Board *board, const Crossing *exit)
{
    const int from = board->place_at[exit->square];
    const int to = board->place_at[exit->landing];
    Place *place = &board->places.items[from];
    if (place->kind == PLACE_FIRING && entity_has(exit->entity, ENTITY_FIRES)) {
        place->kind = PLACE_CARRIER;
        place->neighbours.count = 0;
    }
    lead(board, from, to);
    const Place *landing = &board->places.items[to];
    for (size_t i = 0; landing->kind == PLACE_FIRING && i < landing->neighbours.count; i++) {
        lead(board, from, landing->neighbours.items[i]);
    }
}

// Lists each neighbour once, and each step at its other end too.
static void find_sources(Board *board)
{
    for (int from = 0; from < (int)board->places.count; from++) {
        Numbers *neighbours = &board->places.items[from].neighbours;
        size_t kept = 0;
        for (size_t i = 0; i < neighbours->count; i++) {
            Numbers *sources = &board->places.items[neighbours->items[i]].sources;
            if (!sources->count || sources->items[sources->count - 1] != from) {
                PUSH(board->arena, *sources, from);
                neighbours->items[kept++] = neighbours->items[i];
            }
        }
        neighbours->count = kept;
    }
}

static void find_one_way_steps(Board *board)
{
    int *neighbour_of = NEW_ARRAY(board->arena, int, board->places.count); // a place, plus one
    for (int to = 0; to < (int)board->places.count; to++) {
        const Place *place = &board->places.items[to];
        for (size_t i = 0; i < place->neighbours.count; i++) {
            neighbour_of[place->neighbours.items[i]] = to + 1;
        }
        bool is_two_way = true;
        for (size_t i = 0; i < place->sources.count; i++) {
            is_two_way = is_two_way && neighbour_of[place->sources.items[i]] == to + 1;
        }
        if (!is_two_way) {
            PUSH(board->arena, board->after_one_ways, to);
        }
    }
}

static void connect_designed(Board *board)
{
    for (size_t i = 0; i < board->crossings.count; i++) {
        if (board->crossings.items[i].entity->role != ROLE_ONEWAY) {
            connect_one_way_exit(board, &board->crossings.items[i]);
        }
    }
    find_sources(board);
    find_one_way_steps(board);
}

bool board_divide(Board *board)
{
    size_t bytes = (size_t)board->size * sizeof(int);
    board->place_at = memset(arena_alloc_raw(board->arena, bytes), NO_PLACE, bytes);
    if (!group_locks(board)) {
        return false;
    }
    board_bar_steps(board);
    (board->bars ? group_barred_floor : group_floor)(board);
    add_gates_and_carriers(board);
    Numbers thresholds = find_thresholds(board);
    for (size_t i = 0; i < thresholds.count; i++) {
        if (board->squares[thresholds.items[i]] & SQUARE_MAT) {
            join_mats(board, thresholds.items[i]);
        }
        join_neighbours(board, thresholds.items[i]);
    }
    connect_gates_and_carriers(board);
    if (board->is_designed) {
        connect_designed(board);
    }
    board_hand_out_keys(board);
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
