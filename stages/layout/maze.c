// ###############   Walls grow from the border into open floor, and branch, but never touch
// #..#....#..#..#   another wall, so the floor stays one region with no loop. A full maze grows
// #.##.##.#.....#   until there is no room left. A sparse one keeps some halls clear.
// #....#..####.##
// ####.#........#
// #....####.###.#
// #.##....#...#.#
// ###############
#include "stages/layout/sketch.h"

enum { FULL = 1 };
enum { STRAIGHT_PERCENT = 55, DOOR_PERCENT = 8, LONGEST_WALL = 150 };
enum { LEAST_HALL = 3, LARGEST_HALL = 12, HALL_PERCENT = 35 };

// Floor that walls keep out of. It is plain floor again by the end.
static const Cell CELL_HALL = CELL_PORCH;

static void keep_halls_clear(Sketch *sketch)
{
    Grid *grid = &sketch->grid;
    int widest = clamp_int(grid->width / 3, LEAST_HALL, LARGEST_HALL);
    int tallest = clamp_int(grid->height / 3, LEAST_HALL, LARGEST_HALL);
    for (int left = (grid->width - 2) * (grid->height - 2) * HALL_PERCENT / 100; left > 0;) {
        int width = random_between(sketch->random, LEAST_HALL, widest);
        int height = random_between(sketch->random, LEAST_HALL, tallest);
        int x = random_between(sketch->random, 1, grid->width - 1 - width);
        int y = random_between(sketch->random, 1, grid->height - 1 - height);
        grid_fill(grid, (Box){x, y, x + width - 1, y + height - 1}, CELL_HALL);
        left -= (width + 1) * (height + 1);
    }
}

static bool can_grow(const Grid *grid, int wall, int side)
{
    int ahead = grid->steps[side];
    int aside = side < NORTH ? grid->stride : 1;
    int next = wall + ahead;
    return grid->cells[next] == CELL_FLOOR && grid_is_floor(grid, next - aside) &&
           grid_is_floor(grid, next + aside) && grid_is_floor(grid, next + ahead) &&
           grid_is_floor(grid, next + ahead - aside) && grid_is_floor(grid, next + ahead + aside);
}

// A side on which the wall can grow, or SIDES.
static int draw_heading(Sketch *sketch, int wall, int heading)
{
    int open[SIDES];
    int count = 0;
    bool straight_is_open = false;
    for (int side = 0; side < SIDES; side++) {
        if (can_grow(&sketch->grid, wall, side)) {
            open[count++] = side;
            straight_is_open = straight_is_open || side == heading;
        }
    }
    if (straight_is_open && random_percent(sketch->random, STRAIGHT_PERCENT)) {
        return heading;
    }
    return count ? open[random_below(sketch->random, count)] : SIDES;
}

static void grow_walls(Sketch *sketch)
{
    Grid *grid = &sketch->grid;
    Squares roots = {0};
    for (int square = 0; square < grid->size; square++) {
        if (grid->cells[square] == CELL_WALL) {
            PUSH(sketch->arena, roots, square);
        }
    }
    while (roots.count) {
        int wall = squares_take(&roots, sketch->random);
        int heading = SIDES;
        for (int length = 0; (heading = draw_heading(sketch, wall, heading)) != SIDES; length++) {
            PUSH(sketch->arena, roots, wall);
            if (length == LONGEST_WALL) {
                break;
            }
            wall += grid->steps[heading];
            grid->cells[wall] = CELL_WALL;
        }
    }
}

static void draw_maze(Sketch *sketch)
{
    Grid *grid = &sketch->grid;
    grid_room(grid, grid_box(grid), CELL_FLOOR);
    if (sketch->shape->options1 != FULL) {
        keep_halls_clear(sketch);
    }
    grow_walls(sketch);
    for (int square = 0; square < grid->size; square++) {
        if (grid->cells[square] == CELL_HALL) {
            grid->cells[square] = CELL_FLOOR;
        }
    }
    if (random_one_in(sketch->random, 2)) {
        sketch_scatter_doors(sketch, DOOR_PERCENT);
    }
}

const Layout MAZE = {.name = "maze", .draw = draw_maze, .most_options1 = FULL};
