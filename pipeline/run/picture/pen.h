// Plain shapes, in pixels. Whatever falls outside the image is left out.
#pragma once

#include "art/image.h"
#include "core/geometry.h"

void fill_rectangle(Image *image, Rectangle area, Color color);
// A border just inside `area`. With a `dash` above 0, it has gaps of that length.
void frame_rectangle(Image *image, Rectangle area, int thickness, int dash, Color color);
// A smooth line with round ends. From a point to itself, it is a disc.
void draw_stroke(Image *image, Point from, Point to, int width, Color color);

static inline Rectangle rectangle_grown(Rectangle area, int by)
{
    return (Rectangle){area.x - by, area.y - by, area.width + 2 * by, area.height + 2 * by};
}
