#include "run/picture/arrangement.h"

#include "art/surfaces.h"
#include "core/numbers.h"

// In pixels.
enum {
    COMFORTABLE_SIDE = 2000, // of a picture, which is larger only to keep its squares clear
    CLEAR_SQUARE = 12,
    NARROWEST_SHEET = 480,
    WIDTH_STEP = 32,
    LEGEND_ROOM = 200,
};

// Sets the levels in rows like words, in a sheet of at most `width`.
static void flow(const Point *sizes, size_t count, int width, Arrangement *arrangement)
{
    Point next = {SHEET_MARGIN, SHEET_MARGIN};
    arrangement->width = NARROWEST_SHEET;
    arrangement->height = 0;
    for (size_t i = 0; i < count; i++) {
        Rectangle cell = {0, 0, max_int(NARROWEST_CELL, sizes[i].x * arrangement->side),
                          CAPTION_HEIGHT + sizes[i].y * arrangement->side};
        if (i && next.x + cell.width + SHEET_MARGIN > width) {
            next = (Point){SHEET_MARGIN, arrangement->height};
        }
        cell.x = next.x;
        cell.y = next.y;
        arrangement->cells[i] = cell;
        next.x += cell.width + SHEET_MARGIN;
        arrangement->width = max_int(arrangement->width, next.x);
        arrangement->height = max_int(arrangement->height, cell.y + cell.height + SHEET_MARGIN);
    }
}

// Takes the narrowest sheet that is no taller than wide, or else the widest allowed.
static bool fits(const Point *sizes, size_t count, int longest, Arrangement *arrangement)
{
    int width = NARROWEST_SHEET;
    do {
        width = min_int(longest, width + WIDTH_STEP);
        flow(sizes, count, width, arrangement);
    } while (width < longest && arrangement->height + LEGEND_ROOM > arrangement->width);
    return arrangement->width <= longest && arrangement->height + LEGEND_ROOM <= longest;
}

bool arrange(Arena *arena, const Point *sizes, size_t count, Arrangement *arrangement)
{
    arrangement->cells = NEW_ARRAY(arena, Rectangle, count);
    for (int side = TILE_SIDE; side >= SMALLEST_SQUARE; side--) {
        arrangement->side = side;
        if (fits(sizes, count, side > CLEAR_SQUARE ? COMFORTABLE_SIDE : LONGEST_PNG_SIDE,
                 arrangement)) {
            return true;
        }
    }
    return false;
}
