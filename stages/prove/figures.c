#include "stages/prove/figures.h"

#include "stages/prove/board.h"

const char *const FIGURE_NAMES[FIGURES] = {
    [FIGURE_FLOOR] = "floor",           [FIGURE_ROUTE] = "route",   [FIGURE_MONSTERS] = "monsters",
    [FIGURE_EXPERIENCE] = "experience", [FIGURE_CHESTS] = "chests", [FIGURE_LOCKS] = "locks",
    [FIGURE_TRAPS] = "traps",
};

static int64_t count_traps(const Object *object)
{
    int64_t traps = object->traits.type == TYPE_RUNE || object->traits.type == TYPE_TRAP;
    for (size_t i = 0; i < object->inventory.count; i++) {
        traps += count_traps(object->inventory.items[i]);
    }
    return traps;
}

Figures measure_level(const Proof *proof, Points route)
{
    const Board *board = proof->board;
    Figures figures = {.of[FIGURE_ROUTE] = (int64_t)route.count};
    int64_t open = 0;
    for (int square = 0; square < board->size; square++) {
        open += !(board->squares[square] & SQUARE_WALL);
    }
    figures.of[FIGURE_FLOOR] = 100 * open / board->scene->width / board->scene->height;
    for (size_t i = 0; i < board->notable.count; i++) {
        const Object *object = board->notable.items[i].object;
        if (object_has(object, TRAIT_MONSTER | TRAIT_GENERATOR)) {
            figures.of[FIGURE_MONSTERS]++;
            figures.of[FIGURE_EXPERIENCE] += object->traits.experience;
        }
        figures.of[FIGURE_TRAPS] += count_traps(object);
    }
    for (size_t i = 0; i < board->goals.count; i++) {
        const Goal *goal = &board->goals.items[i];
        figures.of[FIGURE_CHESTS] += is_chest_to_open(goal->object);
        figures.of[FIGURE_LOCKS] += (int64_t)goal->codes.count;
    }
    for (size_t i = 0; i < board->places.count; i++) {
        figures.of[FIGURE_LOCKS] += board->places.items[i].kind == PLACE_LOCK;
    }
    return figures;
}
