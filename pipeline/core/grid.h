// A rectangle of cells.
//
// A square is an index into `cells`. A frame of CELL_VOID surrounds the rectangle, so every
// square in it has eight neighbours that can be read without a bounds check.
#pragma once

#include "core/geometry.h"
#include "core/text.h"

typedef enum {
    CELL_VOID,
    CELL_DEEP, // terrain that blocks
    CELL_WALL,
    CELL_DOOR,
    CELL_FLOOR,
    // Floor that a layout sets apart, until the ways in and on are chosen:
    CELL_PORCH, // where the way in may be, and where mirrored copies may be joined
    CELL_HEART, // where the way on must be
} Cell;

// The first four share an edge, and are in the order of the wall-joining bits.
enum { WEST, EAST, NORTH, SOUTH, SIDES, NEIGHBOURS = 8 };

typedef struct {
    int width, height;
    int stride, size; // of `cells`, frame included
    int steps[NEIGHBOURS];
    uint8_t *cells;
    bool has_no_diagonal_steps; // for floods and grid_can_spare()
} Grid;

enum { NO_SQUARE = 0, UNREACHED = -1 };

typedef LIST(Point) Points;

Grid grid_new(Arena *arena, int width, int height, Cell fill);
void grid_fill(Grid *grid, Box box, Cell cell);
// A closed room: wall on the box's edge and `inside` within.
void grid_room(Grid *grid, Box box, Cell inside);
int grid_count_open(const Grid *grid);

static inline int grid_square(const Grid *grid, int x, int y)
{
    return (y + 1) * grid->stride + x + 1;
}

static inline Point grid_point(const Grid *grid, int square)
{
    return (Point){square % grid->stride - 1, square / grid->stride - 1};
}

static inline bool grid_contains(const Grid *grid, Point point)
{
    return point.x >= 0 && point.y >= 0 && point.x < grid->width && point.y < grid->height;
}

static inline Cell grid_get(const Grid *grid, int x, int y)
{
    return (Cell)grid->cells[grid_square(grid, x, y)];
}

static inline void grid_set(Grid *grid, int x, int y, Cell cell)
{
    grid->cells[grid_square(grid, x, y)] = (uint8_t)cell;
}

static inline bool grid_is_open(const Grid *grid, int square)
{
    return grid->cells[square] >= CELL_DOOR;
}

static inline bool grid_is_floor(const Grid *grid, int square)
{
    return grid->cells[square] >= CELL_FLOOR;
}

// Whether the open neighbours of `square` stay joined to each other without it. With no branch,
// so that the compiler can test many squares at once.
static inline bool grid_can_spare(const Grid *grid, int square)
{
    const int stride = grid->stride;
    const int ring[NEIGHBOURS] = {-stride, -stride + 1, 1,  stride + 1,
                                  stride,  stride - 1,  -1, -stride - 1};
    // Going round, a group of open squares ends at each shut side that has something open before
    // the next side. A shut corner parts the sides beside it only without diagonal steps.
    uint8_t groups = 0;
    for (int side = 0; side < NEIGHBOURS; side += 2) {
        bool corner_open = grid_is_open(grid, square + ring[side + 1]);
        bool next_open = grid_is_open(grid, square + ring[(side + 2) % NEIGHBOURS]);
        bool side_shut = !grid_is_open(grid, square + ring[side]);
        bool parts = grid->has_no_diagonal_steps ? next_open & (side_shut | !corner_open)
                                                 : side_shut & (corner_open | next_open);
        groups = (uint8_t)(groups + parts);
    }
    return groups <= 1;
}

static inline Box grid_box(const Grid *grid)
{
    return (Box){0, 0, grid->width - 1, grid->height - 1};
}
