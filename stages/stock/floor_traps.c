// A room for traps has them on its floor, in place of monsters.
#include "stages/stock/stock.h"

#include "stages/stock/chests.h"
#include "stages/stock/course.h"
#include "stages/stock/purposes.h"

enum { FEWEST_TRAPS = 2, SQUARES_PER_TRAP = 16 };

// A player who has found it can walk round it.
static bool suits_trap(const Level *level, int square)
{
    return level_is_free(level, square, MARK_TAKEN | MARK_CALM | MARK_MONSTER) &&
           grid_can_spare(&level->grid, square) && !level_touches(level, square, MARK_TAKEN);
}

static void trap_room(Treasurer *treasurer, Box box)
{
    Level *level = treasurer->level;
    Squares floor = {0};
    for (int y = box.top; y <= box.bottom; y++) {
        for (int x = box.left; x <= box.right; x++) {
            PUSH(level->arena, floor, grid_square(&level->grid, x, y));
        }
    }
    for (size_t left = FEWEST_TRAPS + floor.count / SQUARES_PER_TRAP; left && floor.count;) {
        int square = squares_take(&floor, &treasurer->trap_random);
        if (suits_trap(level, square)) {
            level->marks[square] |= MARK_TAKEN;
            level_place(level, LAYER_FIXTURE, draw_trap(treasurer), square);
            left--;
        }
    }
}

void place_floor_traps(Level *level)
{
    Treasurer treasurer = {level, .trap_random = level_stream(level, "floor traps")};
    for (size_t i = 0; level->plan->styles.traps && i < level->rooms.count; i++) {
        if (purpose_of(&level->rooms.items[i]) == PURPOSE_TRAPS) {
            trap_room(&treasurer, level->rooms.items[i].box);
        }
    }
}
