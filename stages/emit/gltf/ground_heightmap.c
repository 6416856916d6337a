// The heightmap for engines' terrain tools, which build a landscape's ground by themselves.
#include "stages/emit/gltf/ground.h"

#include "art/image.h"
#include "core/boxes.h"
#include "core/numbers.h"

enum { PIXELS_A_SQUARE = SQUARE_LENGTH / METRE };

// Masonry gives way to the terrace that it stands on.
static int bare_height(const Ground *ground, Point at, int corner)
{
    const Level *level = ground->level;
    return plot_at(ground, at) == PLOT_MASONRY
               ? level->heights[grid_square(&level->grid, at.x, at.y)]
               : plot_height(ground, at, corner);
}

// Each pixel stands for the middle of its square metre.
static void draw_plot(const Ground *ground, Point at, uint16_t *first, int stride)
{
    enum { WHOLE = 2 * PIXELS_A_SQUARE };
    int corners[CORNERS];
    for (int i = 0; i < CORNERS; i++) {
        corners[i] = bare_height(ground, at, i);
    }
    for (int y = 0; y < PIXELS_A_SQUARE; y++) {
        for (int x = 0; x < PIXELS_A_SQUARE; x++) {
            int north = corners[0] * (WHOLE - 2 * x - 1) + corners[1] * (2 * x + 1);
            int south = corners[3] * (WHOLE - 2 * x - 1) + corners[2] * (2 * x + 1);
            int height = (north * (WHOLE - 2 * y - 1) + south * (2 * y + 1)) / (WHOLE * WHOLE);
            first[y * stride + x] = (uint16_t)clamp_int(
                (height + HEIGHTMAP_DEPTH * METRE) / (METRE / HEIGHTMAP_UNITS), 0, UINT16_MAX);
        }
    }
}

Slice ground_heightmap(const Ground *ground)
{
    Box box = ground_box(ground);
    Point size = {box_width(box) * PIXELS_A_SQUARE, box_height(box) * PIXELS_A_SQUARE};
    Arena *scratch = arena_child(ground->level->arena);
    uint16_t *greys = NEW_ARRAY(scratch, uint16_t, size.x * size.y);
    for (Point at = {0, box.top}; at.y <= box.bottom; at.y++) {
        for (at.x = box.left; at.x <= box.right; at.x++) {
            int first = ((at.y - box.top) * size.x + at.x - box.left) * PIXELS_A_SQUARE;
            draw_plot(ground, at, &greys[first], size.x);
        }
    }
    Slice png = greys_to_png(scratch, greys, size.x, size.y);
    png.bytes = arena_copy(ground->level->arena, png.bytes, png.length);
    arena_free(scratch);
    return png;
}
