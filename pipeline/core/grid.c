#include "core/grid.h"

Grid grid_new(Arena *arena, int width, int height, Cell fill)
{
    int stride = width + 2;
    Grid grid = {
        .width = width,
        .height = height,
        .stride = stride,
        .size = stride * (height + 2),
        .steps = {-1, 1, -stride, stride, -stride - 1, -stride + 1, stride - 1, stride + 1},
    };
    grid.cells = NEW_ARRAY(arena, uint8_t, grid.size);
    grid_fill(&grid, grid_box(&grid), fill);
    return grid;
}

void grid_fill(Grid *grid, Box box, Cell cell)
{
    int width = box.right - box.left + 1;
    for (int y = box.top; y <= box.bottom && width > 0; y++) {
        memset(&grid->cells[grid_square(grid, box.left, y)], (int)cell, (size_t)width);
    }
}

void grid_room(Grid *grid, Box box, Cell inside)
{
    grid_fill(grid, (Box){box.left, box.top, box.right, box.top}, CELL_WALL);
    grid_fill(grid, (Box){box.left, box.bottom, box.right, box.bottom}, CELL_WALL);
    grid_fill(grid, (Box){box.left, box.top, box.left, box.bottom}, CELL_WALL);
    grid_fill(grid, (Box){box.right, box.top, box.right, box.bottom}, CELL_WALL);
    grid_fill(grid, box_inset(box, 1), inside);
}

int grid_count_open(const Grid *grid)
{
    int count = 0;
    for (int square = 0; square < grid->size; square++) {
        count += grid_is_open(grid, square);
    }
    return count;
}
