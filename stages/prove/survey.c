// Reads the objects of a scene as the game's rules do, and checks each where it stands.
#include "stages/prove/board.h"
#include "stages/prove/crossfire_effects.h"

enum { MOST_CODES = 256, MOST_ARRIVALS = 256 };
enum { CREATURE = TRAIT_MONSTER | TRAIT_GENERATOR | TRAIT_ALIVE };

static bool is_inside(const Scene *scene, Point point)
{
    return (unsigned)point.x < (unsigned)scene->width &&
           (unsigned)point.y < (unsigned)scene->height;
}

static bool gives_way(const Object *object)
{
    return object->traits.type == TYPE_DOOR || object_has(object, CREATURE);
}

static bool is_locked_door(const Object *object)
{
    return object->traits.type == TYPE_LOCKED_DOOR && object_has(object, TRAIT_BLOCKS);
}

static bool is_exit(const Object *object)
{
    return object->traits.type == TYPE_EXIT ||
           (object->traits.type == TYPE_TELEPORTER && object->traits.slaying);
}

static bool is_chest(const Object *object)
{
    // An empty container with no lock is only furniture.
    return object->traits.type == TYPE_TREASURE ||
           (object->traits.type == TYPE_CONTAINER &&
            (object->inventory.count || object->traits.slaying));
}

static unsigned effect_of_scenery(const Object *object, bool blocks)
{
    return (object_has(object, TRAIT_ALLOWS) ? SQUARE_ALLOWED : 0) | (blocks ? SQUARE_WALL : 0);
}

static unsigned effect_on_square(const Object *object, bool blocks, bool in_room)
{
    if (is_scenery(object)) {
        return effect_of_scenery(object, blocks);
    }
    unsigned effect = effect_of_scenery(object, false);
    if (is_locked_door(object)) {
        return effect | SQUARE_LOCKED | SQUARE_DOOR;
    }
    int type = object->traits.type;
    effect |= type == TYPE_DOOR ? SQUARE_DOOR : 0;
    bool is_wired_gate =
        (type == TYPE_GATE || type == TYPE_TIMED_GATE) && object_has(object, TRAIT_WIRED);
    if (gives_way(object) || (is_wired_gate && in_room)) {
        return effect | (blocks || object_has(object, TRAIT_ALIVE) ? SQUARE_OCCUPIED : 0);
    }
    if (is_exit(object) &&
        (object_has(object, TRAIT_FIRES) || object->traits.type == TYPE_TELEPORTER)) {
        effect |= SQUARE_FIRES;
    }
    return effect | (blocks ? SQUARE_WALL : 0) |
           (type == TYPE_SHOP_MAT || (type == TYPE_TELEPORTER && !is_exit(object)) ? SQUARE_MAT
                                                                                   : 0);
}

static void cover_square(Board *board, int square)
{
    if (board->notable.count) {
        board->covered =
            board->covered ? board->covered : NEW_ARRAY(board->arena, int, board->size);
        board->covered[square] = (int)board->notable.count;
    }
}

static bool mark_squares(Board *board, Placed placed)
{
    const Object *object = placed.object;
    for (size_t part = 0; part < object_squares(object); part++) {
        Point at = placed_square(placed, part);
        if (!is_inside(board->scene, at)) {
            board->fault = text_format(board->arena, "%s overhangs the edge of the map",
                                       object->archetype->name);
            board->fault_square = placed.at;
            return false;
        }
        bool blocks = part ? object->archetype->tails.items[part - 1].blocks
                           : object_has(object, TRAIT_BLOCKS);
        if (is_cover(object)) {
            cover_square(board, board_square(board, at));
        }
        board->squares[board_square(board, at)] |=
            (uint8_t)effect_on_square(object, blocks, board_in_room(board, at));
    }
    return true;
}

static int code_number(Board *board, const char *slaying)
{
    for (size_t i = 0; i < board->codes.count; i++) {
        if (text_equal(board->codes.items[i], slaying)) {
            return (int)i;
        }
    }
    PUSH(board->arena, board->codes, slaying);
    return (int)board->codes.count - 1;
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

static UseKind note_use(Board *board, const Object *object, int square, Use use)
{
    if (use.kind != USE_CERTAIN) {
        PUSH(board->arena, board->cautions,
             (Caution){object, square, board_point(board, square), .use = use,
                       .is_heeded = board->stance != STANCE_PLAIN && !is_usable(board, use.kind)});
    }
    return use.kind;
}

static Use use_on_square(const Board *board, const Object *object, int square, bool is_under_floor)
{
    Use use = use_of(object, is_under_floor);
    unsigned carries_off =
        SQUARE_MAT | (effect_on_square(object, false, false) & SQUARE_FIRES ? 0 : SQUARE_FIRES);
    return use.kind == USE_CERTAIN && board->squares[square] & carries_off
               ? (Use){USE_DOUBTFUL, "lies where a player cannot stop"}
               : use;
}

// A trap in a chest or a door can work a wire too.
static void note_wires_inside(Board *board, const Object *holder, Point at)
{
    for (size_t i = 0; i < holder->inventory.count; i++) {
        const Object *item = holder->inventory.items[i];
        if (item->traits.wire) {
            Effect effect = {.wire = item->traits.wire, .trips_wire = true};
            PUSH(board->arena, board->cautions,
                 (Caution){item, board_square(board, at), at, .effect = effect});
        }
        note_wires_inside(board, item, at);
    }
}

static void note_effects(Board *board, Placed placed, bool is_under_floor)
{
    const Object *object = placed.object;
    Effect effect = effect_of(placed);
    note_wires_inside(board, object, placed.at);
    if (effect.kind == EFFECT_LEVER) {
        int square = board_square(board, placed.at);
        Use use = use_on_square(board, object, square, is_under_floor);
        effect.kind = is_usable(board, use.kind) ? EFFECT_LEVER : EFFECT_NONE;
    }
    for (size_t part = 0; (effect.kind || effect.wire) && part < object_squares(object); part++) {
        int square = board_square(board, placed_square(placed, part));
        PUSH(board->arena, board->cautions, (Caution){object, square, placed.at, .effect = effect});
    }
}

static bool check_traps(Board *board, const Object *chest, int square)
{
    for (size_t i = 0; i < chest->inventory.count; i++) {
        const Traits *item = &chest->inventory.items[i]->traits;
        if (item->type != TYPE_RUNE && item->type != TYPE_TRAP) {
            continue;
        }
        if (chest->traits.type == TYPE_CONTAINER || item->level == 0) {
            return board_fail(board, square, "the trap in %s would never fire",
                              chest->archetype->name);
        }
    }
    return true;
}

// Notes the keys and locks in `object` and in all that it gives up. `use` is the worst of those of
// its holders.
static bool search(Board *board, const Object *object, Numbers behind, Goal *goal, UseKind use)
{
    const Traits *traits = &object->traits;
    if (!check_code_count(board, goal->square)) {
        return false;
    }
    bool is_key = traits->type == TYPE_SPECIAL_KEY && !object_has(object, TRAIT_FIXED);
    if (object != goal->object && (is_key || (is_chest(object) && object->inventory.count))) {
        UseKind own = note_use(board, object, goal->square, use_of(object, false));
        use = own > use ? own : use;
    }
    if (is_key) {
        DoorKey key = {goal->square, code_number(board, traits->slaying),
                       traits->count > 1 ? traits->count : 1, behind, is_usable(board, use)};
        PUSH(board->arena, board->keys, key);
    }
    if (traits->type == TYPE_TREASURE && traits->slaying) {
        return board_fail(board, goal->square, "the game ignores the lock on %s",
                          object->archetype->name);
    }
    if (!is_chest(object) && !gives_way(object)) {
        return true;
    }
    if (is_chest(object) && !check_traps(board, object, goal->square)) {
        return false;
    }
    if (is_chest(object) && traits->slaying) {
        int code = code_number(board, traits->slaying);
        behind.capacity = behind.count; // the caller's list must stay as it is
        PUSH(board->arena, behind, code);
        PUSH(board->arena, goal->codes, code);
    }
    for (size_t i = 0; i < object->inventory.count; i++) {
        const Object *item = object->inventory.items[i];
        bool vanishes = !is_chest(object) && object_has(item, TRAIT_NO_DROP | TRAIT_GOD_GIVEN);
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

static bool note_object(Board *board, Placed placed, bool is_under_floor)
{
    const Object *object = placed.object;
    Goal goal = {.object = object, .square = board_square(board, placed.at)};
    note_effects(board, placed, is_under_floor);
    bool matters = gives_way(object) || is_locked_door(object) || is_exit(object) ||
                   is_chest(object) || object->traits.type == TYPE_SPECIAL_KEY;
    for (size_t part = 0; matters && part < object_squares(object); part++) {
        int square = board_square(board, placed_square(placed, part));
        if (board->squares[square] & SQUARE_WALL) {
            return board_fail(board, square, "%s overlaps a wall", object->archetype->name);
        }
    }
    // Most are creatures that hold nothing.
    if (object->traits.type == 0 && !object->inventory.count) {
        return true;
    }
    // Without coordinates, such a teleporter carries a player to a near one, as a shop mat does.
    if (object->traits.type == TYPE_TELEPORTER && !is_exit(object) &&
        (object->traits.hp || object->traits.sp)) {
        return board_fail(board, goal.square,
                          "a teleporter to a square of the same level cannot be proven");
    }
    UseKind use = USE_CERTAIN;
    if (is_chest(object) || is_exit(object) || object->traits.type == TYPE_SPECIAL_KEY) {
        use = note_use(board, object, goal.square,
                       use_on_square(board, object, goal.square, is_under_floor));
    }
    goal.is_usable = is_usable(board, use);
    goal.is_way = is_exit(object) && !object_field(object, ONE_WAY_FIELD) &&
                  (!board_in_room(board, placed.at) || board->scene->way_on);
    if (!search(board, object, (Numbers){0}, &goal, use)) {
        return false;
    }
    if (is_locked_door(object)) {
        PUSH(board->arena, goal.codes, code_number(board, object->traits.slaying));
        PUSH(board->arena, board->locked_doors, goal);
    } else if (is_chest(object) || is_exit(object)) {
        PUSH(board->arena, board->goals, goal);
    }
    if (is_exit(object) && object_field(object, ONE_WAY_FIELD)) {
        PUSH(board->arena, board->one_way_exits, goal.square);
        return true;
    }
    // Nothing leads to the exits of a hand-made room.
    return object->traits.type != TYPE_EXIT || board_in_room(board, placed.at) ||
           add_arrival(board, goal.square);
}

static void settle_squares(Board *board)
{
    uint8_t *squares = board->squares;
    for (int square = 0, size = board->size; square < size; square++) {
        uint8_t lifted = squares[square] & SQUARE_ALLOWED ? SQUARE_WALL | SQUARE_LOCKED : 0;
        squares[square] &= (uint8_t)~lifted;
    }
    for (int square = 0; board->scene->room && square < board->size; square++) {
        squares[square] |= board_in_room(board, board_point(board, square)) ? SQUARE_IN_ROOM : 0;
    }
    for (int x = 0; x < board->stride; x++) {
        squares[x] = squares[board->size - 1 - x] = SQUARE_WALL;
    }
    for (int row = 0; row < board->size; row += board->stride) {
        squares[row] = squares[row + board->stride - 1] = SQUARE_WALL;
    }
}

static bool is_tile(const Object *object)
{
    return is_scenery(object) && object_squares(object) == 1;
}

// Passes over copies of `tile`, as long as they lie on the map.
static const Placed *skip_tiles(Scene scene, const Object *tile, const Placed *next,
                                const Placed *end)
{
    while (next < end && next->object == tile && is_inside(&scene, next->at)) {
        next++;
    }
    return next;
}

// Nine objects in ten are a square of floor or wall, so those take a short way. Returns the first
// that cannot.
static const Placed *mark_tiles(Board *board, const Placed *next, const Placed *end)
{
    const Scene scene = *board->scene;
    const int stride = board->stride;
    uint8_t *top_left = board->squares + board_square(board, (Point){0, 0});
    const bool may_cover = board->notable.count > 0;
    while (next < end && is_tile(next->object) && is_inside(&scene, next->at) &&
           !(may_cover && is_cover(next->object))) {
        const Placed placed = *next++;
        unsigned effect = effect_of_scenery(placed.object, object_has(placed.object, TRAIT_BLOCKS));
        if (effect) {
            top_left[placed.at.y * stride + placed.at.x] |= (uint8_t)effect;
        } else {
            next = skip_tiles(scene, placed.object, next, end);
        }
    }
    return next;
}

static bool mark_list(Board *board, PlacedList list)
{
    const Placed *end = list.items + list.count;
    for (const Placed *next = list.items; (next = mark_tiles(board, next, end)) < end; next++) {
        if (!mark_squares(board, *next)) {
            return false;
        }
        if (!is_scenery(next->object)) {
            PUSH(board->arena, board->notable, *next);
        }
    }
    return true;
}

bool board_survey(Board *board)
{
    const Scene *scene = board->scene;
    board->squares = NEW_ARRAY(board->arena, uint8_t, board->size);
    for (size_t list = 0; list < scene->list_count; list++) {
        if (scene->lists[list].count && !mark_list(board, scene->lists[list])) {
            return false;
        }
    }
    settle_squares(board);
    if (!is_inside(scene, scene->entry)) {
        board->fault = "the entry is outside the map";
        board->fault_square = scene->entry;
        return false;
    }
    bool sound = add_arrival(board, board_square(board, scene->entry));
    for (size_t i = 0; sound && i < board->notable.count; i++) {
        Placed placed = board->notable.items[i];
        int square = board_square(board, placed.at);
        bool is_under_floor = board->covered && (size_t)board->covered[square] > i;
        sound = note_object(board, placed, is_under_floor) && check_code_count(board, square);
    }
    return sound;
}
