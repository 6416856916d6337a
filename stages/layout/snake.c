// ##############   Parallel strips, with a door at alternate ends, so that the way on leads
// #............#   through every one. Half of all snakes have their strips cut into rooms.
// #............#
// ############+#
// #............#
// #............#
// #+############
// #............#
// #............#
// ##############
#include "stages/layout/sketch.h"

// The first strip is drawn at the bottom with its porch on the right, where mirrored copies meet.
static void draw_strips(Sketch *sketch)
{
    Grid *grid = &sketch->grid;
    int span = grid->height - 1;
    int most = max_int(3, span / 4);
    int strips = random_between(sketch->random, max_int(3, most / 2), most);
    bool has_rooms = random_one_in(sketch->random, 2);
    int far_end = 1;
    for (int strip = 0; strip < strips; strip++) {
        Box box = {1, span - (strip + 1) * span / strips + 1, grid->width - 2,
                   span - strip * span / strips - 1};
        grid_fill(grid, box, CELL_FLOOR);
        if (strip > 0) {
            grid_set(grid, far_end, box.bottom + 1, CELL_DOOR);
            far_end = grid->width - 1 - far_end;
        }
        if (has_rooms) {
            sketch_cut_into_rooms(sketch, box);
        }
    }
    sketch_mark_room(sketch, grid->width - 2, grid->height - 2, CELL_PORCH);
    sketch_mark_room(sketch, far_end, 1, CELL_HEART);
    sketch_find_rooms(sketch);
}

static void draw_snake(Sketch *sketch)
{
    int width = sketch->grid.width;
    int height = sketch->grid.height;
    bool upright = random_one_in(sketch->random, 2);
    if (upright) {
        sketch->grid = grid_new(sketch->arena, height, width, CELL_WALL);
    }
    draw_strips(sketch);
    if (upright) {
        sketch_transpose(sketch);
    }
}

const Layout SNAKE = {.name = "snake", .draw = draw_snake, .may_flip = true};
