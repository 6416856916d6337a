// Pictures in memory, and as PNG. Blending and scaling use integers only.
#pragma once

#include "core/text.h"

// The colour is not multiplied by the alpha.
typedef struct {
    uint8_t red, green, blue, alpha;
} Color;

typedef struct {
    int width, height;
    Color *pixels; // row after row
} Image;

// In pixels.
typedef struct {
    int x, y, width, height;
} Rectangle;

enum { OPAQUE = 255, LONGEST_PNG_SIDE = 4096 };

// An opaque colour from 0xRRGGBB.
Color color_of(uint32_t rgb);
// 100 leaves it as it is; less is darker.
Color color_lit(Color color, int percent);
Color color_over(Color below, Color above);

// The edges are scaled, not the size, so that rectangles which met still do.
Rectangle rectangle_scaled(Rectangle rectangle, int times, int divided_by);

// Transparent all over.
Image image_new(Arena *arena, int width, int height);
// Lays the part `from` of `source` over the part `to` of `target`, which may reach past its edge.
// Each pixel is the mean of those that it stands for.
void image_draw(Image *target, Rectangle to, const Image *source, Rectangle from);

// False unless the bytes are a sound PNG with no side longer than LONGEST_PNG_SIDE.
bool image_from_png(Arena *arena, Slice png, Image *image);
Slice image_to_png(Arena *arena, const Image *image);
// A grey PNG of 16 bits, from samples that lie row after row.
Slice greys_to_png(Arena *arena, const uint16_t *greys, int width, int height);

static inline Color *image_at(const Image *image, int x, int y)
{
    return &image->pixels[(size_t)y * (size_t)image->width + (size_t)x];
}

static inline Rectangle image_bounds(const Image *image)
{
    return (Rectangle){0, 0, image->width, image->height};
}
