// Draws what a chart points out over the picture of its level, and the legend for it.
#pragma once

#include "art/image.h"
#include "run/picture/chart.h"

typedef enum {
    LEGEND_ROUTE,
    LEGEND_IN,
    LEGEND_ON,
    LEGEND_END,
    LEGEND_FORK,
    LEGEND_SIDE,
    LEGEND_KEY,
    LEGEND_LOCK,
    LEGEND_PARTED,
    LEGEND_HIDDEN,
    LEGEND_WIRE,
    LEGEND_ONE_WAY,
    LEGEND_ENTRIES,
} LegendEntry;

// `side` is the pixels to a square. Returns a bit for each LegendEntry that it drew.
unsigned draw_overlay(Arena *arena, Image *picture, const Chart *chart, int side);

// Draws the entries whose bits are set, in rows as wide as `area`, and returns the height of them
// all. With NULL for the image it only measures.
int draw_legend(Image *image, Rectangle area, unsigned entries, Color ink);
