// Boxes and sides on a grid, for the layouts and the ornament stage.
#pragma once

#include "core/grid.h"
#include "core/numbers.h"

static inline int box_width(Box box)
{
    return box.right - box.left + 1;
}

static inline int box_height(Box box)
{
    return box.bottom - box.top + 1;
}

static inline Box box_at(Point point)
{
    return (Box){point.x, point.y, point.x, point.y};
}

// The middle square, or the middle two along a side of even length.
static inline Box box_middle(Box box)
{
    int across = (box_width(box) - 1) / 2;
    int down = (box_height(box) - 1) / 2;
    return (Box){box.left + across, box.top + down, box.right - across, box.bottom - down};
}

static inline bool box_within(Box inner, Box outer)
{
    return inner.left >= outer.left && inner.top >= outer.top && inner.right <= outer.right &&
           inner.bottom <= outer.bottom;
}

static inline bool boxes_overlap(Box one, Box other)
{
    return one.left <= other.right && one.right >= other.left && one.top <= other.bottom &&
           one.bottom >= other.top;
}

// The part of the box that lies within `limits`.
static inline Box box_clipped(Box box, Box limits)
{
    return (Box){max_int(box.left, limits.left), max_int(box.top, limits.top),
                 min_int(box.right, limits.right), min_int(box.bottom, limits.bottom)};
}

static inline int opposite_side(int side)
{
    return side ^ 1;
}

// One of the two sides at a right angle to `side`: EAST or SOUTH.
static inline int crossing_side(int side)
{
    return side < NORTH ? SOUTH : EAST;
}

// How far the box reaches in the direction of `side`.
static inline int box_depth(Box box, int side)
{
    return side < NORTH ? box_width(box) : box_height(box);
}

// Moves one edge outward, or inward if `by` is negative.
static inline Box box_extend(Box box, int side, int by)
{
    return (Box){box.left - (side == WEST ? by : 0), box.top - (side == NORTH ? by : 0),
                 box.right + (side == EAST ? by : 0), box.bottom + (side == SOUTH ? by : 0)};
}

// The part of the box, `depth` squares deep, that lies along one of its edges.
static inline Box box_edge(Box box, int side, int depth)
{
    return box_extend(box, opposite_side(side), depth - box_depth(box, side));
}

// The strip, `depth` squares deep, just outside one edge.
static inline Box box_beside(Box box, int side, int depth)
{
    return box_edge(box_extend(box, side, depth), side, depth);
}

// Whether the box is on the grid and holds only cells from `least` to `most`.
static inline bool box_holds(const Grid *grid, Box box, Cell least, Cell most)
{
    if (!box_within(box, grid_box(grid))) {
        return false;
    }
    for (int y = box.top; y <= box.bottom; y++) {
        const uint8_t *row = &grid->cells[grid_square(grid, 0, y)];
        for (int x = box.left; x <= box.right; x++) {
            if (row[x] < least || row[x] > most) {
                return false;
            }
        }
    }
    return true;
}

static inline bool box_is_wall(const Grid *grid, Box box)
{
    return box_holds(grid, box, CELL_WALL, CELL_WALL);
}

static inline bool box_is_floor(const Grid *grid, Box box)
{
    return box_holds(grid, box, CELL_FLOOR, CELL_HEART);
}

// Takes off each outermost row and column that is all wall.
static inline Box without_wall_round(const Grid *grid, Box box)
{
    for (int side = 0; side < SIDES; side++) {
        while (box_depth(box, side) > 1 && box_is_wall(grid, box_edge(box, side, 1))) {
            box = box_extend(box, side, -1);
        }
    }
    return box;
}
