// Where the levels of a contact sheet go, and how large their squares can be.
#pragma once

#include "art/image.h"
#include "core/geometry.h"

// In pixels.
enum { SHEET_MARGIN = 20, CAPTION_HEIGHT = 44, NARROWEST_CELL = 216, SMALLEST_SQUARE = 3 };

typedef struct {
    int side;          // the pixels to a square
    int width, height; // with the margins, and without the legend
    Rectangle *cells;  // for each level: its caption, and its picture below that
} Arrangement;

// `sizes` are in squares. False if the levels do not fit LONGEST_PNG_SIDE with room for a legend,
// even with SMALLEST_SQUARE.
bool arrange(Arena *arena, const Point *sizes, size_t count, Arrangement *arrangement);
