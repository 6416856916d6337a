// Squares and rectangles of them. x runs to the right and y down.
#pragma once

#include <stdbool.h>

typedef struct {
    int x, y;
} Point;

// The corners are included.
typedef struct {
    int left, top, right, bottom;
} Box;

static inline bool same_point(Point a, Point b)
{
    return a.x == b.x && a.y == b.y;
}

static inline Box box_inset(Box box, int by)
{
    return (Box){box.left + by, box.top + by, box.right - by, box.bottom - by};
}

static inline bool box_contains(Box box, Point point)
{
    return point.x >= box.left && point.x <= box.right && point.y >= box.top &&
           point.y <= box.bottom;
}

static inline Box box_including(Box box, Point point)
{
    return (Box){point.x < box.left ? point.x : box.left, point.y < box.top ? point.y : box.top,
                 point.x > box.right ? point.x : box.right,
                 point.y > box.bottom ? point.y : box.bottom};
}
