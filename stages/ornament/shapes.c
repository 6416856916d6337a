// Recognises the shapes that walls make. A wall may be two squares thick, where the level is
// doubled or two mirrored copies meet.
#include "stages/ornament/mason.h"

enum { LARGEST_BLOCK = 11 };

static bool is_clear(const Grid *grid, int x, int y)
{
    Cell cell = grid_get(grid, x, y);
    return cell != CELL_WALL && cell != CELL_DOOR;
}

unsigned arms_of(const Grid *grid, Box core)
{
    if (!is_clear(grid, core.left - 1, core.top - 1) || !box_is_wall(grid, core) ||
        !is_clear(grid, core.right + 1, core.top - 1) ||
        !is_clear(grid, core.left - 1, core.bottom + 1) ||
        !is_clear(grid, core.right + 1, core.bottom + 1)) {
        return 0;
    }
    unsigned arms = 0;
    for (int side = 0; side < SIDES; side++) {
        Box strip = box_beside(core, side, 1);
        if (box_is_wall(grid, strip)) {
            arms |= 1U << side;
        } else if (box_within(strip, grid_box(grid)) && !box_is_floor(grid, strip)) {
            return 0;
        }
    }
    return arms;
}

bool find_branching(const Grid *grid, Point at, Box *core)
{
    for (int size = 0; size < 4 && grid_get(grid, at.x, at.y) == CELL_WALL; size++) {
        *core = (Box){at.x, at.y, at.x + size % 2, at.y + size / 2};
        unsigned missing = arms_of(grid, *core) ^ ((1U << SIDES) - 1);
        if (!(missing & (missing - 1))) {
            return true;
        }
    }
    return false;
}

// Whether there is floor on the two outer sides of a corner, and between them.
static bool stands_free(const Grid *grid, int x, int y, int dx, int dy)
{
    return grid_get(grid, x + dx, y) >= CELL_FLOOR && grid_get(grid, x, y + dy) >= CELL_FLOOR &&
           grid_get(grid, x + dx, y + dy) >= CELL_FLOOR;
}

bool find_block(const Grid *grid, Point at, Box *block)
{
    if (grid_get(grid, at.x, at.y) != CELL_WALL || !stands_free(grid, at.x, at.y, -1, -1)) {
        return false;
    }
    Box box = box_at(at);
    while (box_width(box) < LARGEST_BLOCK && grid_get(grid, box.right + 1, at.y) == CELL_WALL) {
        box.right++;
    }
    while (box_height(box) < LARGEST_BLOCK && grid_get(grid, at.x, box.bottom + 1) == CELL_WALL) {
        box.bottom++;
    }
    *block = box;
    return stands_free(grid, box.right, box.top, 1, -1) &&
           stands_free(grid, box.left, box.bottom, -1, 1) &&
           stands_free(grid, box.right, box.bottom, 1, 1) && box_is_wall(grid, box);
}

bool find_column(const Level *level, Point at, Box *column)
{
    // Its corners are all its squares, so nothing can be attached.
    return grid_contains(&level->grid, at) && find_block(&level->grid, at, column) &&
           box_width(*column) <= 2 && box_height(*column) <= 2;
}
