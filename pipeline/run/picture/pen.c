#include "run/picture/pen.h"

#include "core/numbers.h"

// A stroke is sampled SAMPLES by SAMPLES times a pixel, at the odd ones of FINE steps.
enum { SAMPLES = 2, FINE = 2 * SAMPLES };

static void blend(Image *image, int x, int y, Color color)
{
    if (x >= 0 && y >= 0 && x < image->width && y < image->height) {
        *image_at(image, x, y) = color_over(*image_at(image, x, y), color);
    }
}

void fill_rectangle(Image *image, Rectangle area, Color color)
{
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            blend(image, x, y, color);
        }
    }
}

void frame_rectangle(Image *image, Rectangle area, int thickness, int dash, Color color)
{
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            int across = min_int(x, area.width - 1 - x);
            int down = min_int(y, area.height - 1 - y);
            bool in_gap = dash && max_int(across, down) / dash % 2;
            if (min_int(across, down) < thickness && !in_gap) {
                blend(image, area.x + x, area.y + y, color);
            }
        }
    }
}

// Whether x,y lies within `radius` of the line from 0,0 to `end`.
static bool is_near(int64_t x, int64_t y, Point end, int64_t radius)
{
    int64_t length_squared = (int64_t)end.x * end.x + (int64_t)end.y * end.y;
    int64_t along = x * end.x + y * end.y;
    if (along > 0 && along < length_squared) {
        int64_t aside = x * end.y - y * end.x;
        return aside * aside <= radius * radius * length_squared;
    }
    x -= along > 0 ? end.x : 0;
    y -= along > 0 ? end.y : 0;
    return x * x + y * y <= radius * radius;
}

void draw_stroke(Image *image, Point from, Point to, int width, Color color)
{
    int reach = width / 2 + 1;
    Point end = {(to.x - from.x) * FINE, (to.y - from.y) * FINE};
    for (int y = min_int(from.y, to.y) - reach; y < max_int(from.y, to.y) + reach; y++) {
        for (int x = min_int(from.x, to.x) - reach; x < max_int(from.x, to.x) + reach; x++) {
            int covered = 0;
            for (int sample = 0; sample < SAMPLES * SAMPLES; sample++) {
                covered +=
                    is_near((x - from.x) * FINE + sample % SAMPLES * 2 + 1,
                            (y - from.y) * FINE + sample / SAMPLES * 2 + 1, end, width * FINE / 2);
            }
            Color share = color;
            share.alpha = (uint8_t)(color.alpha * covered / (SAMPLES * SAMPLES));
            blend(image, x, y, share);
        }
    }
}
