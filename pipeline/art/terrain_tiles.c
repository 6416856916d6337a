#include "art/terrain_tiles.h"

#include "core/numbers.h"

#include <stdlib.h>

// From its edge inward, deep terrain has a bank, a bright or dark line, a slope and then its
// depths.
typedef struct {
    const char *word;
    uint32_t bank, line, slope, depths, ripple;
} Liquid;

static const Liquid LIQUIDS[] = {
    {"lava", 0x2a1c1c, 0x9c2a10, 0xdc5214, 0xf58220, 0xffd050},
    {"magma", 0x2a1c1c, 0x9c2a10, 0xdc5214, 0xf58220, 0xffd050},
    {"blood", 0x3c2420, 0xb04848, 0x901c20, 0x701018, 0xa83030},
    {"shallow", 0x3a4428, 0x9cc8ac, 0x4c9488, 0x367870, 0x64ac9c},
    {"sea", 0x8c7c54, 0xc4e4ec, 0x58a4d0, 0x3678b8, 0x6cb0dc},
    {"water", 0x8c7c54, 0xc4e4ec, 0x58a4d0, 0x3678b8, 0x6cb0dc},
    {"lake", 0x8c7c54, 0xc4e4ec, 0x58a4d0, 0x3678b8, 0x6cb0dc},
    {"block", 0xb8b0a0, 0x4c4450, 0x241e30, 0x06050c, 0x06050c},
    {"chasm", 0xb8b0a0, 0x4c4450, 0x241e30, 0x06050c, 0x06050c},
};

// In pixels.
enum { CORNER_RADIUS = 20, BANK = 3, LINE = 5, SLOPE = 11, FRAY = 3 };

static const Liquid *liquid_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(LIQUIDS); i++) {
        if (strstr(name, LIQUIDS[i].word)) {
            return &LIQUIDS[i];
        }
    }
    return NULL;
}

// Within a twentieth.
static int length_of(int across, int down)
{
    int longer = max_int(across, down);
    return max_int(longer, (7 * longer + 4 * min_int(across, down)) / 8);
}

// How far a pixel is from the edge of the shape, whose corners are round. Negative outside it.
static int depth_in_shape(unsigned joins, int x, int y)
{
    int depth = TILE_SIDE;
    for (unsigned corner = 0; corner < 4; corner++) {
        int across = corner % 2 ? TILE_SIDE - 1 - x : x;
        int down = corner / 2 ? TILE_SIDE - 1 - y : y;
        bool ends_across = !(joins & (corner % 2 ? JOIN_EAST : JOIN_WEST));
        bool ends_down = !(joins & (corner / 2 ? JOIN_SOUTH : JOIN_NORTH));
        depth = min_int(depth, min_int(ends_across ? across : depth, ends_down ? down : depth));
        if (ends_across && ends_down && max_int(across, down) < CORNER_RADIUS) {
            depth = min_int(depth, CORNER_RADIUS -
                                       length_of(CORNER_RADIUS - across, CORNER_RADIUS - down));
        } else if (!(joins & (unsigned)JOIN_NORTH_WEST << corner) && !ends_across && !ends_down) {
            depth = min_int(depth, length_of(across, down));
        }
    }
    return depth;
}

static bool is_ripple(int x, int y)
{
    int along = (x + y / 8 * 13) % TILE_SIDE;
    return along < 9 && y % 8 == (abs(along - 4) > 2 ? 4 : 3);
}

static Color liquid_color(const Liquid *liquid, int depth, int x, int y)
{
    if (depth < SLOPE) {
        return color_of(depth < BANK ? liquid->bank : depth < LINE ? liquid->line : liquid->slope);
    }
    return color_of(is_ripple(x, y) ? liquid->ripple : liquid->depths);
}

void paint_terrain(Image *tile, const char *name, int shape)
{
    const Liquid *liquid = liquid_named(name);
    unsigned joins = joins_of_shape(shape);
    if (!liquid) {
        paint_floor(tile, name, shape % FLOOR_VARIANTS);
    }
    for (int y = 0; y < TILE_SIDE; y++) {
        for (int x = 0; x < TILE_SIDE; x++) {
            int depth = depth_in_shape(joins, x, y) + tiling_clouds(1, x, y, FRAY);
            if (depth < 1) {
                *image_at(tile, x, y) = (Color){0};
            } else if (liquid) {
                *image_at(tile, x, y) = liquid_color(liquid, depth, x, y);
            }
        }
    }
}

void paint_bridge(Image *tile, const char *name, int shape)
{
    enum { MARGIN = 3, RAIL = 4, PLANK = 8 };
    Color color = color_of(strstr(name, "stone") ? 0xaaa69c : 0xb9854a);
    for (int across = MARGIN; across < TILE_SIDE - MARGIN; across++) {
        int inset = min_int(across, TILE_SIDE - 1 - across) - MARGIN;
        for (int along = 0; along < TILE_SIDE; along++) {
            int deck = along % PLANK == PLANK - 1 ? 62 : 100 + along / PLANK % 2 * 10;
            int light = inset == 0 || inset == RAIL ? 36 : inset < RAIL ? 76 : deck;
            *(shape == BRIDGE_ACROSS ? image_at(tile, along, across)
                                     : image_at(tile, across, along)) = color_lit(color, light);
        }
    }
}
