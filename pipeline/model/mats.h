// A mat carries a player to any other within MAT_RANGE squares. Where a file can give each of them
// only one target, those that lead to each other make a ring.
#pragma once

#include "core/arena.h"
#include "core/geometry.h"

enum { MAT_RANGE = 5 };
// Grouping takes time by the square of their number, so no more than these are looked at.
enum { MOST_MATS = 1024 };

typedef struct {
    const Point *squares;
    const size_t *rings; // of each, as the place of that ring's first mat
    size_t count;
} Mats;

Mats group_mats(Arena *arena, const Point *squares, size_t count);
// The one after the mat at `at` in its ring, which for a lone one is itself.
Point next_mat(Mats mats, Point at);
