#include "model/mats.h"

#include <stdlib.h>

static bool are_in_range(Point a, Point b)
{
    return abs(a.x - b.x) <= MAT_RANGE && abs(a.y - b.y) <= MAT_RANGE;
}

Mats group_mats(Arena *arena, const Point *squares, size_t count)
{
    size_t *rings = NEW_ARRAY(arena, size_t, count);
    size_t *waiting = NEW_ARRAY(arena, size_t, count);
    bool *is_grouped = NEW_ARRAY(arena, bool, count);
    for (size_t first = 0; first < count; first++) {
        size_t queued = !is_grouped[first];
        waiting[0] = first;
        while (queued) {
            Point at = squares[waiting[--queued]];
            for (size_t i = first; i < count; i++) {
                if (!is_grouped[i] && are_in_range(at, squares[i])) {
                    is_grouped[i] = true;
                    rings[i] = first;
                    waiting[queued++] = i;
                }
            }
        }
    }
    return (Mats){squares, rings, count};
}

Point next_mat(Mats mats, Point at)
{
    size_t own = 0;
    while (own < mats.count && !same_point(mats.squares[own], at)) {
        own++;
    }
    for (size_t step = 1; own < mats.count && step < mats.count; step++) {
        size_t i = (own + step) % mats.count;
        if (mats.rings[i] == mats.rings[own] && !same_point(mats.squares[i], at)) {
            return mats.squares[i];
        }
    }
    return at;
}
