// Lists the keys, locks, exits and chests of a scene, and checks each entity where it stands.
#include "stages/prove/squares.h"

#include "core/numbers.h"

enum { MOST_CODES = 256, MOST_ARRIVALS = 256, MOST_CROSSINGS = 2048 };

static bool is_exit(const Entity *entity)
{
    return entity_has(entity, ENTITY_LEADS_AWAY);
}

// Or a heap of loot.
static bool is_chest(const Entity *entity)
{
    return entity->role == ROLE_CHEST || entity_has(entity, ENTITY_SPILLS);
}

static int code_number(Board *board, const Entity *entity)
{
    bool is_wired = entity->role == ROLE_LEVER || entity->role == ROLE_GATE;
    return board_code(board, is_wired ? entity->wire : entity->lock, is_wired);
}

static bool check_code_count(Board *board, int square)
{
    return board->codes.count <= MOST_CODES ||
           board_fail(board, square, "the level has more than %d different locks and keys",
                      MOST_CODES);
}

static bool is_usable(const Board *board, UseKind use)
{
    return use == USE_CERTAIN || (use == USE_DOUBTFUL && board->stance != STANCE_WARY);
}

static UseKind note_use(Board *board, const Entity *entity, int square, Use use)
{
    if (use.kind != USE_CERTAIN) {
        PUSH(board->arena, board->cautions,
             (Caution){entity, square, board_point(board, square), .use = use,
                       .is_heeded = board->stance != STANCE_PLAIN && !is_usable(board, use.kind)});
    }
    return use.kind;
}

static Use use_on_square(const Board *board, const Entity *entity, int square, bool is_under_floor)
{
    Use use = board->scene->rules->use_of(entity, is_under_floor);
    unsigned carries_off =
        SQUARE_MAT | (square_marks_of(entity, false, false) & SQUARE_FIRES ? 0 : SQUARE_FIRES);
    return use.kind == USE_CERTAIN && board->squares[square] & carries_off
               ? (Use){USE_DOUBTFUL, "lies where a player cannot stop"}
               : use;
}

// A trap in a chest or a door can work a wire too.
static void note_wires_inside(Board *board, const Entity *holder, Point at)
{
    for (size_t i = 0; i < holder->contents.count; i++) {
        const Entity *item = holder->contents.items[i];
        if (item->wire) {
            Effect effect = {.wire = item->wire, .trips_wire = true};
            PUSH(board->arena, board->cautions,
                 (Caution){item, board_square(board, at), at, .effect = effect});
        }
        note_wires_inside(board, item, at);
    }
}

static void note_effects(Board *board, Placed placed, bool is_under_floor)
{
    const Entity *entity = placed.entity;
    const Entity **harmless = &board->harmless[(uintptr_t)entity % HARMLESS_REMEMBERED];
    if (*harmless == entity) {
        return;
    }
    Effect effect = board->scene->rules->effect_of(placed);
    *harmless = effect.kind || effect.wire || entity->contents.count ? NULL : entity;
    note_wires_inside(board, entity, placed.at);
    if (effect.kind == EFFECT_LEVER) {
        int square = board_square(board, placed.at);
        Use use = use_on_square(board, entity, square, is_under_floor);
        effect.kind = is_usable(board, use.kind) ? EFFECT_LEVER : EFFECT_NONE;
    }
    for (size_t part = 0; (effect.kind || effect.wire) && part < entity_squares(entity); part++) {
        int square = board_square(board, placed_square(placed, part));
        PUSH(board->arena, board->cautions, (Caution){entity, square, placed.at, .effect = effect});
    }
}

// Notes the keys and locks in `object` and in all that it gives up. `use` is the worst of those of
// its holders.
static bool search(Board *board, const Entity *entity, Numbers behind, Goal *goal, UseKind use)
{
    if (!check_code_count(board, goal->square)) {
        return false;
    }
    bool is_key = (entity->role == ROLE_KEY && !entity_has(entity, ENTITY_FIXED)) ||
                  (entity->role == ROLE_LEVER && entity == goal->entity);
    if (entity != goal->entity && (is_key || (is_chest(entity) && entity->contents.count))) {
        UseKind own =
            note_use(board, entity, goal->square, board->scene->rules->use_of(entity, false));
        use = own > use ? own : use;
    }
    if (is_key) {
        DoorKey key = {entity,
                       goal->square,
                       code_number(board, entity),
                       min_int(entity->quantity, MOST_LOCKS + 1),
                       behind,
                       is_usable(board, use)};
        PUSH(board->arena, board->keys, key);
    }
    const char *objection = board->scene->rules->objection(board->arena, entity);
    if (objection) {
        return board_fail(board, goal->square, "%s", objection);
    }
    if (!is_chest(entity) && !gives_way(entity)) {
        return true;
    }
    if (is_chest(entity) && entity->lock) {
        int code = code_number(board, entity);
        behind.capacity = behind.count; // the caller's list must stay as it is
        PUSH(board->arena, behind, code);
        PUSH(board->arena, goal->codes, code);
    }
    for (size_t i = 0; i < entity->contents.count; i++) {
        const Entity *item = entity->contents.items[i];
        bool vanishes = !is_chest(entity) && entity_has(item, ENTITY_VANISHES);
        if (!vanishes && !search(board, item, behind, goal, use)) {
            return false;
        }
    }
    return true;
}

static bool add_arrival(Board *board, int square)
{
    if (board->squares[square] & (SQUARE_WALL | SQUARE_LOCKED | SQUARE_OCCUPIED)) {
        return board_fail(board, square, "a player who arrives here finds the square blocked");
    }
    PUSH(board->arena, board->arrivals, square);
    return board->arrivals.count <= MOST_ARRIVALS ||
           board_fail(board, square, "the level has more than %d exits", MOST_ARRIVALS);
}

// An exit that leads nowhere on the level is only a way out.
static bool note_crossing(Board *board, Placed placed)
{
    const Entity *entity = placed.entity;
    const int square = board_square(board, placed.at);
    const Point step = direction_step(entity->direction);
    Point landing = {placed.at.x + step.x, placed.at.y + step.y};
    if (entity->role != ROLE_ONEWAY) {
        landing = arrival_square(entity->target.square, board->scene->entry);
        if (!scene_contains(board->scene, landing) ||
            board->squares[board_square(board, landing)] & (SQUARE_WALL | SQUARE_LOCKED)) {
            return true;
        }
    } else if (entity->direction == DIRECTION_NONE) {
        return board_fail(board, square, "the one-way square has no direction");
    }
    PUSH(board->arena, board->crossings, (Crossing){entity, square, board_square(board, landing)});
    return board->crossings.count <= MOST_CROSSINGS ||
           board_fail(board, square, "the level has more than %d one-way squares", MOST_CROSSINGS);
}

// Nothing leads to the exits of a hand-made room, unless the level ends there.
static bool is_arrival(const Board *board, Placed exit)
{
    const Point *goal = board->scene->goal;
    return !entity_has(exit.entity, ENTITY_BOUNCES) &&
           (!board_in_room(board, exit.at) ||
            (board->is_designed && goal && same_point(*goal, exit.at)));
}

static bool is_handled(const Entity *entity)
{
    return is_exit(entity) || is_chest(entity) || entity->role == ROLE_KEY ||
           entity->role == ROLE_LEVER;
}

static bool note_entity(Board *board, Placed placed, bool is_under_floor)
{
    const Entity *entity = placed.entity;
    Goal goal = {.entity = entity, .square = board_square(board, placed.at)};
    note_effects(board, placed, is_under_floor);
    bool matters =
        gives_way(entity) || is_lock(entity) || is_handled(entity) || entity->role == ROLE_ONEWAY;
    for (size_t part = 0; matters && part < entity_squares(entity); part++) {
        int square = board_square(board, placed_square(placed, part));
        if (board->squares[square] & SQUARE_WALL) {
            return board_fail(board, square, "%s overlaps a wall", entity->kind);
        }
    }
    // Most are monsters that hold nothing.
    if (entity_has(entity, ENTITY_CAN_CARRY) && !entity->contents.count) {
        return true;
    }
    UseKind use = USE_CERTAIN;
    if (is_handled(entity)) {
        use = note_use(board, entity, goal.square,
                       use_on_square(board, entity, goal.square, is_under_floor));
    }
    goal.is_usable = is_usable(board, use);
    goal.is_way = is_exit(entity) && !entity_has(entity, ENTITY_NO_RETURN) &&
                  (!board_in_room(board, placed.at) || board->scene->way_on);
    if (!search(board, entity, (Numbers){0}, &goal, use)) {
        return false;
    }
    if (is_lock(entity)) {
        PUSH(board->arena, goal.codes, code_number(board, entity));
        PUSH(board->arena, board->locked_doors, goal);
    } else if (is_chest(entity) || is_exit(entity)) {
        PUSH(board->arena, board->goals, goal);
    } else if (entity_has(entity, ENTITY_HIDDEN)) {
        PUSH(board->arena, board->hidden_doors, placed);
    }
    if (is_exit(entity) && entity_has(entity, ENTITY_NO_RETURN)) {
        PUSH(board->arena, board->one_way_exits, goal.square);
        return !board->is_designed || note_crossing(board, placed);
    }
    if (entity->role == ROLE_ONEWAY) {
        return note_crossing(board, placed);
    }
    return !is_exit(entity) || !is_arrival(board, placed) || add_arrival(board, goal.square);
}

bool board_survey(Board *board)
{
    const Scene *scene = board->scene;
    if (!board_mark_squares(board)) {
        return false;
    }
    if (!scene_contains(scene, scene->entry)) {
        board->fault = "the entry is outside the map";
        board->fault_square = scene->entry;
        return false;
    }
    bool sound = add_arrival(board, board_square(board, scene->entry));
    for (size_t i = 0; sound && i < board->notable.count; i++) {
        Placed placed = board->notable.items[i];
        int square = board_square(board, placed.at);
        bool is_under_floor = board->covered && (size_t)board->covered[square] > i;
        sound = note_entity(board, placed, is_under_floor) && check_code_count(board, square);
    }
    return sound;
}
