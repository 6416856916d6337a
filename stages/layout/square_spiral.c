// ##############   Strips are peeled off the bottom, left, top and right in turn, each with a
// #..+.........#   door into the next, until only the heart is left. Half of all square spirals
// #..#########+#   have their strips cut into rooms.
// #..#......#..#
// #..#......+..#
// #+############
// #............#
// ##############
#include "stages/layout/sketch.h"

enum { BROADEST_STRIP = 6, LEAST_HEART = 2 };

// Walls off a strip on one side of `rest`, and gives it a door at its far end.
static Box peel(Grid *grid, Box *rest, int side, int breadth)
{
    Box strip = *rest;
    Box wall = *rest;
    Point door;
    if (side == SOUTH) {
        wall.top = wall.bottom = rest->bottom - breadth;
        strip.top = wall.bottom + 1;
        rest->bottom = wall.top - 1;
        door = (Point){wall.left, wall.top};
    } else if (side == WEST) {
        wall.left = wall.right = rest->left + breadth;
        strip.right = wall.left - 1;
        rest->left = wall.right + 1;
        door = (Point){wall.left, wall.top};
    } else if (side == NORTH) {
        wall.top = wall.bottom = rest->top + breadth;
        strip.bottom = wall.top - 1;
        rest->top = wall.bottom + 1;
        door = (Point){wall.right, wall.bottom};
    } else {
        wall.left = wall.right = rest->right - breadth;
        strip.left = wall.right + 1;
        rest->right = wall.left - 1;
        door = (Point){wall.right, wall.bottom};
    }
    grid_fill(grid, wall, CELL_WALL);
    grid_set(grid, door.x, door.y, CELL_DOOR);
    return strip;
}

static void draw_square_spiral(Sketch *sketch)
{
    static const int TURNS[SIDES] = {SOUTH, WEST, NORTH, EAST};
    Grid *grid = &sketch->grid;
    int broadest = clamp_int(min_int(grid->width, grid->height) / 9, 1, BROADEST_STRIP);
    int breadth = random_between(sketch->random, (broadest + 1) / 2, broadest);
    bool has_rooms = random_one_in(sketch->random, 2);
    Box rest = box_inset(grid_box(grid), 1);
    grid_fill(grid, rest, CELL_FLOOR);
    for (int turn = 0;; turn++) {
        int side = TURNS[turn % SIDES];
        int available = side >= NORTH ? rest.bottom - rest.top + 1 : rest.right - rest.left + 1;
        if (available - breadth - 1 < max_int(LEAST_HEART, breadth)) {
            break;
        }
        Box strip = peel(grid, &rest, side, breadth);
        if (has_rooms) {
            sketch_cut_into_rooms(sketch, strip);
        }
    }
    grid_fill(grid, rest, CELL_HEART);
    sketch_mark_room(sketch, grid->width - 2, grid->height - 2, CELL_PORCH);
    sketch_find_rooms(sketch);
}

const Layout SQUARE_SPIRAL = {.name = "squarespiral", .draw = draw_square_spiral, .may_flip = true};
