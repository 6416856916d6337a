// The squares that a growing draft has taken, a bit each.
#pragma once

#include "stages/layout/graph/draft.h"

typedef struct {
    int side;
    uint64_t *bits; // strips of 64 columns, each from its top row to its bottom row
} Ground;

enum { STRIP = 64 };

static inline Ground ground_new(Arena *arena, int side)
{
    return (Ground){side, NEW_ARRAY(arena, uint64_t, (side / STRIP + 1) * side)};
}

static inline Box ground_box(const Ground *ground)
{
    return (Box){0, 0, ground->side - 1, ground->side - 1};
}

// The columns of a strip that the box covers.
static inline uint64_t strip_mask(Box box, int strip)
{
    int first = max_int(box.left - strip * STRIP, 0);
    int last = min_int(box.right - strip * STRIP, STRIP - 1);
    return (UINT64_MAX << first) & (UINT64_MAX >> (STRIP - 1 - last));
}

// What lies off the ground is never free.
static inline bool ground_is_free(const Ground *ground, Box box)
{
    if (!box_within(box, ground_box(ground))) {
        return false;
    }
    for (int strip = box.left / STRIP; strip * STRIP <= box.right; strip++) {
        uint64_t mask = strip_mask(box, strip);
        const uint64_t *rows = &ground->bits[(ptrdiff_t)strip * ground->side];
        for (int y = box.top; y <= box.bottom; y++) {
            if (rows[y] & mask) {
                return false;
            }
        }
    }
    return true;
}

static inline void ground_set(Ground *ground, Box box, bool taken)
{
    for (int strip = box.left / STRIP; strip * STRIP <= box.right; strip++) {
        uint64_t mask = strip_mask(box, strip);
        uint64_t *rows = &ground->bits[(ptrdiff_t)strip * ground->side];
        for (int y = box.top; y <= box.bottom; y++) {
            rows[y] = taken ? rows[y] | mask : rows[y] & ~mask;
        }
    }
}

// All of a line but its ends, which are its rooms'.
static inline void ground_set_line(Ground *ground, const Points *line, bool taken)
{
    for (size_t i = 1; i < line->count; i++) {
        int side = side_toward(line->items[i - 1], line->items[i]);
        Point last = point_toward(line->items[i], side, i + 1 == line->count ? -1 : 0);
        ground_set(ground, box_between(point_toward(line->items[i - 1], side, 1), last), taken);
    }
}
