// The steps of the ornament stage that take wall away, or add it to the walls that are there.
#include "stages/ornament/mason.h"

// The middle one of three columns has the others within 11x11.
enum { WIDEST_SPACING = 5 };
// The floor that new masonry leaves between itself and any other wall.
enum { SPARE = 2, SHORTEST_DOUBLED = 5 };

static bool has_sister(const Level *level, Box column, int side, int distance)
{
    Point at = {column.left + (side == EAST ? distance : 0),
                column.top + (side == SOUTH ? distance : 0)};
    Box sister;
    return find_column(level, at, &sister) && box_width(sister) == box_width(column) &&
           box_height(sister) == box_height(column);
}

// Whether it is one of three in a line, evenly spaced.
static bool is_in_a_row(const Level *level, Box column)
{
    int widest = level->plan->shape.doubled ? 2 * WIDEST_SPACING : WIDEST_SPACING;
    for (int side = EAST; side <= SOUTH; side += SOUTH - EAST) {
        for (int spacing = 2; spacing <= widest; spacing++) {
            bool before = has_sister(level, column, side, -spacing);
            bool after = has_sister(level, column, side, spacing);
            if ((before && (after || has_sister(level, column, side, -2 * spacing))) ||
                (after && has_sister(level, column, side, 2 * spacing))) {
                return true;
            }
        }
    }
    return false;
}

void remove_lone_columns(Mason *mason)
{
    for (int y = 0; y <= mason->quarter.bottom; y++) {
        for (int x = 0; x <= mason->quarter.right; x++) {
            Box column;
            if (find_column(mason->level, (Point){x, y}, &column) &&
                !is_in_a_row(mason->level, column) && is_treated(mason, SITUATION_LONE_COLUMN)) {
                remove_island(mason, column);
            }
        }
    }
}

// Whether there is only floor in `space`, but for the arms that run straight out from `core`.
static bool has_only_arms(const Grid *grid, Box core, unsigned arms, Box space)
{
    for (int y = space.top; y <= space.bottom; y++) {
        for (int x = space.left; x <= space.right; x++) {
            unsigned toward = (unsigned)((x < core.left) << WEST | (x > core.right) << EAST |
                                         (y < core.top) << NORTH | (y > core.bottom) << SOUTH);
            bool on_arm = !(toward & (toward - 1)) && !(toward & ~arms);
            Cell cell = grid_get(grid, x, y);
            if (on_arm ? cell != CELL_WALL : cell < CELL_FLOOR) {
                return false;
            }
        }
    }
    return true;
}

// With `flat_backed`, nothing is built on a side that has no arm.
static bool build_round(Mason *mason, Box core, int radius, bool flat_backed)
{
    const Grid *grid = mason->grid;
    unsigned arms = arms_of(grid, core);
    Box mass = core;
    Box space = core;
    for (int side = 0; side < SIDES; side++) {
        if (arms & 1U << side || !flat_backed) {
            mass = box_extend(mass, side, radius);
            space = box_extend(space, side, radius + SPARE);
        }
    }
    return box_within(space, grid_box(grid)) && has_only_arms(grid, core, arms, space) &&
           build_onto(mason, mass, grid_square(grid, core.left, core.top));
}

void add_masonry(Mason *mason)
{
    for (int y = 0; y <= mason->quarter.bottom; y++) {
        for (int x = 0; x <= mason->quarter.right; x++) {
            Box core;
            // A small pyramid where there is the room, and else a pair of buttresses.
            if (find_branching(mason->grid, (Point){x, y}, &core) &&
                is_treated(mason, SITUATION_MASONRY) && !build_round(mason, core, 2, false) &&
                !build_round(mason, core, 1, false)) {
                build_round(mason, core, 1, true);
            }
        }
    }
}

// A thin wall of the first class, with floor to spare on this face.
static bool can_double(const Mason *mason, Box at, int face)
{
    const Grid *grid = mason->grid;
    return box_is_wall(grid, at) &&
           mason->level->wall_classes[grid_square(grid, at.left, at.top)] == 1 &&
           box_is_floor(grid, box_beside(at, opposite_side(face), 1)) &&
           box_is_floor(grid, box_beside(at, face, 1 + SPARE));
}

static void double_from(Mason *mason, Point start, int face)
{
    int along = crossing_side(face);
    Box run = box_at(start);
    if (!can_double(mason, run, face) ||
        can_double(mason, box_beside(run, opposite_side(along), 1), face)) {
        return;
    }
    while (can_double(mason, box_beside(run, along, 1), face)) {
        run = box_extend(run, along, 1);
    }
    Box lining = box_beside(run, face, 1);
    // A lining that faces its own image must leave the spare floor between the two.
    if (box_depth(run, along) >= SHORTEST_DOUBLED &&
        is_original(mason->level, box_beside(lining, face, SPARE)) &&
        is_treated(mason, SITUATION_DOUBLING)) {
        build_onto(mason, lining, grid_square(mason->grid, start.x, start.y));
    }
}

void double_early_walls(Mason *mason)
{
    const Grid *grid = mason->grid;
    for (int y = 0; y <= mason->quarter.bottom; y++) {
        for (int x = 0; x <= mason->quarter.right; x++) {
            int square = grid_square(grid, x, y);
            for (int face = 0; face < SIDES && grid->cells[square] == CELL_WALL; face++) {
                if (grid_is_floor(grid, square + grid->steps[face])) {
                    double_from(mason, (Point){x, y}, face);
                }
            }
        }
    }
}
