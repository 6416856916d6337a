#include "stages/prove/squares.h"

static unsigned marks_of_inert(const Entity *entity, bool blocks)
{
    return (entity_has(entity, ENTITY_BRIDGES) ? SQUARE_ALLOWED : 0) | (blocks ? SQUARE_WALL : 0);
}

unsigned square_marks_of(const Entity *entity, bool blocks, bool in_room)
{
    if (entity_has(entity, ENTITY_INERT)) {
        return marks_of_inert(entity, blocks);
    }
    unsigned marks = marks_of_inert(entity, false);
    if (is_lock(entity)) {
        return marks | SQUARE_LOCKED | SQUARE_DOOR;
    }
    if (entity->role == ROLE_DOOR &&
        !entity_has(entity, ENTITY_LOCKED | ENTITY_GATE | ENTITY_WEAK_WALL)) {
        marks |= SQUARE_DOOR;
    }
    if (gives_way(entity) || (in_room && entity_has(entity, ENTITY_GATE) && entity->wire)) {
        return marks | (blocks || entity_has(entity, ENTITY_ALIVE) ? SQUARE_OCCUPIED : 0);
    }
    return marks | (blocks ? SQUARE_WALL : 0) |
           (entity_has(entity, ENTITY_FIRES) ? SQUARE_FIRES : 0) |
           (entity_has(entity, ENTITY_MAT) ? SQUARE_MAT : 0);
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
    const Entity *entity = placed.entity;
    for (size_t part = 0; part < entity_squares(entity); part++) {
        Point at = placed_square(placed, part);
        if (!scene_contains(board->scene, at)) {
            board->fault =
                text_format(board->arena, "%s overhangs the edge of the map", entity->kind);
            board->fault_square = placed.at;
            return false;
        }
        bool blocks = part_blocks(entity, part);
        if (entity_has(entity, ENTITY_COVERS)) {
            cover_square(board, board_square(board, at));
        }
        board->squares[board_square(board, at)] |=
            (uint8_t)square_marks_of(entity, blocks, board_in_room(board, at));
    }
    return true;
}

static void settle_squares(Board *board)
{
    uint8_t *squares = board->squares;
    for (int square = 0, size = board->size; square < size; square++) {
        uint8_t lifted = squares[square] & SQUARE_ALLOWED ? SQUARE_WALL | SQUARE_LOCKED : 0;
        squares[square] &= (uint8_t)~lifted;
    }
    for (int square = 0; board->scene->hand_made.count && square < board->size; square++) {
        squares[square] |= board_in_room(board, board_point(board, square)) ? SQUARE_IN_ROOM : 0;
    }
    for (int x = 0; x < board->stride; x++) {
        squares[x] = squares[board->size - 1 - x] = SQUARE_WALL;
    }
    for (int row = 0; row < board->size; row += board->stride) {
        squares[row] = squares[row + board->stride - 1] = SQUARE_WALL;
    }
}

static bool is_tile(const Entity *entity)
{
    return entity_has(entity, ENTITY_INERT) && entity_squares(entity) == 1;
}

// Passes over copies of `tile`, as long as they lie on the map.
static const Placed *skip_tiles(Scene scene, const Entity *tile, const Placed *next,
                                const Placed *end)
{
    while (next < end && next->entity == tile && scene_contains(&scene, next->at)) {
        next++;
    }
    return next;
}

// Nine entities in ten are a square of floor or wall, so those take a short way. Returns the first
// that cannot.
static const Placed *mark_tiles(Board *board, const Placed *next, const Placed *end)
{
    const Scene scene = *board->scene;
    const int stride = board->stride;
    uint8_t *top_left = board->squares + board_square(board, (Point){0, 0});
    const bool may_cover = board->notable.count > 0;
    while (next < end && is_tile(next->entity) && scene_contains(&scene, next->at) &&
           !(may_cover && entity_has(next->entity, ENTITY_COVERS))) {
        const Placed placed = *next++;
        unsigned effect = marks_of_inert(placed.entity, entity_has(placed.entity, ENTITY_BLOCKS));
        if (effect) {
            top_left[placed.at.y * stride + placed.at.x] |= (uint8_t)effect;
        } else {
            next = skip_tiles(scene, placed.entity, next, end);
        }
    }
    return next;
}

static bool mark_list(Board *board, PlacedList list)
{
    const Placed *end = LIST_END(list);
    for (const Placed *next = list.items; (next = mark_tiles(board, next, end)) < end; next++) {
        if (!mark_squares(board, *next)) {
            return false;
        }
        if (!entity_has(next->entity, ENTITY_INERT)) {
            PUSH(board->arena, board->notable, *next);
            board->is_designed |= entity_shows_design(next->entity);
        }
    }
    return true;
}

bool board_mark_squares(Board *board)
{
    const Scene *scene = board->scene;
    board->squares = NEW_ARRAY(board->arena, uint8_t, board->size);
    for (size_t list = 0; list < scene->list_count; list++) {
        if (scene->lists[list].count && !mark_list(board, scene->lists[list])) {
            return false;
        }
    }
    settle_squares(board);
    return true;
}
