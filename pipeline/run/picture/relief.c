#include "run/picture/relief.h"

#include "core/numbers.h"
#include "model/relief.h"
#include "run/picture/pen.h"

enum {
    DEEPEST_SHADE = 130,
    BRIGHTEST_LIGHT = 90,
    BARS = 3,
    BAR_ALPHA = 230,
    SMALLEST_OUTLINED = 16
};

static Color tint_of(int height, HeightRange range)
{
    int span = max_int(1, range.highest - range.lowest);
    int above_middle = 2 * (height - range.lowest) - span;
    return above_middle < 0
               ? (Color){8, 12, 48, (uint8_t)(-above_middle * DEEPEST_SHADE / span)}
               : (Color){255, 244, 214, (uint8_t)(above_middle * BRIGHTEST_LIGHT / span)};
}

static void draw_bars(Image *picture, Rectangle square, Direction up)
{
    Point step = direction_step(up);
    int side = square.width;
    int thickness = max_int(1, side / 6);
    for (int bar = 0; bar < BARS; bar++) {
        int along = (2 * bar + 1) * side / (2 * BARS);
        int place = (step.x + step.y > 0 ? along : side - along) - thickness / 2;
        int inset = (1 + 3 * bar) * side / 20;
        Rectangle area =
            step.x ? (Rectangle){square.x + place, square.y + inset, thickness, side - 2 * inset}
                   : (Rectangle){square.x + inset, square.y + place, side - 2 * inset, thickness};
        fill_rectangle(picture, rectangle_grown(area, side >= SMALLEST_OUTLINED),
                       (Color){16, 16, 20, BAR_ALPHA});
        fill_rectangle(picture, area, (Color){255, 236, 160, BAR_ALPHA});
    }
}

void draw_relief(Image *picture, const Chart *chart, int side)
{
    const Scene *scene = &chart->scene;
    HeightRange range = scene->heights ? height_range(scene, &chart->tiles) : (HeightRange){0, 0};
    for (Point at = {0, 0}; range.lowest < range.highest && at.y < scene->height; at.y++) {
        for (at.x = 0; at.x < scene->width; at.x++) {
            int square = tile_map_square(&chart->tiles, at);
            Rectangle area = {at.x * side, at.y * side, side, side};
            Direction up = climb_on(scene, &chart->tiles, at);
            if (!chart->tiles.walls[square]) {
                fill_rectangle(picture, area, tint_of(scene->heights[square], range));
            }
            if (up) {
                draw_bars(picture, area, up);
            }
        }
    }
}
