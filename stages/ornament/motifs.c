// Finds the places that ornaments go, once the walls are final.
#include "stages/ornament/mason.h"

#include <stdlib.h>

enum { WIDEST_OPENING = 4, WIDEST_DOUBLED_OPENING = 6, WIDEST_PORTAL = 3 };
enum { SMALLEST_PYRAMID = 3 };

static void note(Mason *mason, Situation situation, Box box)
{
    add_motif(mason, situation, box, is_treated(mason, situation));
}

static void look_for_block(Mason *mason, Point at)
{
    Box block;
    if (find_column(mason->level, at, &block)) {
        note(mason, SITUATION_COLUMN, block);
    } else if (find_block(mason->grid, at, &block) &&
               min_int(box_width(block), box_height(block)) >= SMALLEST_PYRAMID &&
               abs(box_width(block) - box_height(block)) <= 1) {
        // Its lowest step stays bare wall, with corners like any other.
        note(mason, SITUATION_PYRAMID, box_inset(block, 1));
    }
}

// Whether a gap between two jambs is in a wall that parts two spaces, or where a passage enters
// a room. Every square of a corridor lies between two walls too, and so does a row of columns.
static bool is_door_like(const Grid *grid, Box opening, Box gap, int along)
{
    if (box_holds(grid, gap, CELL_DOOR, CELL_DOOR)) {
        return true;
    }
    int front = crossing_side(along);
    int back = opposite_side(front);
    if (!box_is_floor(grid, gap) || box_is_floor(grid, box_beside(opening, along, 1)) ||
        box_is_floor(grid, box_beside(opening, opposite_side(along), 1)) ||
        !box_is_floor(grid, box_beside(gap, front, 1)) ||
        !box_is_floor(grid, box_beside(gap, back, 1))) {
        return false;
    }
    return (box_is_floor(grid, box_beside(opening, front, 1)) &&
            box_is_floor(grid, box_beside(opening, back, 1))) ||
           box_is_floor(grid, box_beside(opening, front, 2)) ||
           box_is_floor(grid, box_beside(opening, back, 2));
}

static void look_for_opening(Mason *mason, Point at)
{
    const Grid *grid = mason->grid;
    int jamb = grid_square(grid, at.x, at.y);
    int widest = mason->level->plan->shape.doubled ? WIDEST_DOUBLED_OPENING : WIDEST_OPENING;
    for (int along = EAST; along <= SOUTH; along += SOUTH - EAST) {
        int width = 0;
        while (width < widest && grid_is_open(grid, jamb + (width + 1) * grid->steps[along])) {
            width++;
        }
        if (!width || grid->cells[jamb + (width + 1) * grid->steps[along]] != CELL_WALL) {
            continue;
        }
        Box gap = box_beside(box_at(at), along, width);
        Box opening = box_extend(box_at(at), along, width + 1);
        if (!is_door_like(grid, opening, gap, along)) {
            continue;
        }
        if (width <= WIDEST_PORTAL && box_is_floor(grid, gap) &&
            is_treated(mason, SITUATION_PORTAL)) {
            add_motif(mason, SITUATION_PORTAL, opening, true);
        } else {
            note(mason, SITUATION_OPENING, opening);
        }
    }
}

// The tip of a wall that is one or two squares thick.
static bool find_end(const Grid *grid, Point at, Box *tip)
{
    for (int size = 0; size < 3; size++) {
        *tip = (Box){at.x, at.y, at.x + size % 2, at.y + size / 2};
        unsigned arms = arms_of(grid, *tip);
        for (int side = 0; arms && side < SIDES; side++) {
            if (arms == 1U << side && box_depth(*tip, side) == 1 &&
                box_within(box_inset(*tip, -1), grid_box(grid))) {
                return true;
            }
        }
    }
    return false;
}

static void look_for_joint(Mason *mason, Point at)
{
    Box box;
    if (find_branching(mason->grid, at, &box)) {
        note(mason, SITUATION_BRANCHING, box);
    } else if (find_end(mason->grid, at, &box)) {
        note(mason, SITUATION_END, box);
    }
}

// A wall square has an outer corner, and the floor in the crook of it an inner one.
static void look_for_corner(Mason *mason, Point at)
{
    const Grid *grid = mason->grid;
    int square = grid_square(grid, at.x, at.y);
    for (int corner = 0; corner < 4; corner++) {
        int across = WEST + corner % 2;
        int down = NORTH + corner / 2;
        int dx = grid->steps[across];
        int dy = grid->steps[down];
        if (grid->cells[square - dx] == CELL_WALL && grid->cells[square - dy] == CELL_WALL &&
            grid_is_floor(grid, square + dx) && grid_is_floor(grid, square + dy) &&
            grid_is_floor(grid, square + dx + dy)) {
            note(mason, SITUATION_OUTER_CORNER, box_at(at));
        }
        if (grid->cells[square + dx] != CELL_WALL || grid->cells[square + dy] != CELL_WALL ||
            !grid_is_floor(grid, square + dx + dy)) {
            continue;
        }
        // Only a room's corner has space for something to stand in it.
        Box crook = box_at(grid_point(grid, square + dx + dy));
        if (box_is_floor(grid, box_extend(box_extend(crook, across, 2), down, 2))) {
            note(mason, SITUATION_INNER_CORNER, crook);
        }
    }
}

void find_motifs(Mason *mason)
{
    // The first to claim a square has it: a jamb is also a wall's end, and an end has corners.
    static void (*const LOOKS[])(Mason *, Point) = {look_for_block, look_for_opening,
                                                    look_for_joint, look_for_corner};
    const Grid *grid = mason->grid;
    LIST(Point) exposed = {0};
    for (int y = 0; y <= mason->quarter.bottom; y++) {
        for (int x = 0; x <= mason->quarter.right; x++) {
            int square = grid_square(grid, x, y);
            bool is_exposed = false;
            for (int i = 0; i < NEIGHBOURS && !is_exposed && grid->cells[square] == CELL_WALL;
                 i++) {
                is_exposed = grid_is_open(grid, square + grid->steps[i]);
            }
            if (is_exposed) {
                PUSH(mason->level->arena, exposed, (Point){x, y});
            }
        }
    }
    for (size_t look = 0; look < COUNT_OF(LOOKS); look++) {
        for (size_t i = 0; i < exposed.count; i++) {
            LOOKS[look](mason, exposed.items[i]);
        }
    }
}
