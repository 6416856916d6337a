#include "art/surfaces.h"

#include "core/numbers.h"
#include "core/random.h"

typedef enum { SLABS, BRICKS, TILES, PLANKS, COBBLES, MARBLE, SOIL, LEAVES } Pattern;

typedef struct {
    const char *word;
    Pattern pattern;
    uint32_t rgb;
} Material;

// The first whose word is in the name counts, and the last has none.
static const Material FLOORS[] = {
    {"wood", PLANKS, 0xa87c4f},    {"marble", MARBLE, 0xbdb8ae},  {"cobble", COBBLES, 0x948e84},
    {"pstone", COBBLES, 0xa8977a}, {"stones", COBBLES, 0x968f80}, {"grass", LEAVES, 0x62944a},
    {"brush", LEAVES, 0x76904a},   {"dirt", SOIL, 0x94754f},      {"earth", SOIL, 0x8a6a48},
    {"desert", SOIL, 0xd0b678},    {"beach", SOIL, 0xd8c48e},     {"snow", SOIL, 0xdde6ee},
    {"ice", MARBLE, 0xaed2e2},     {"rock", COBBLES, 0x7e7a76},   {"sewer", SLABS, 0x74836c},
    {"slate", TILES, 0x8a929c},    {"tile", TILES, 0xb4aa98},     {"shop", TILES, 0xb89c68},
    {"", SLABS, 0x98948a},
};

static const Material WALLS[] = {
    {"wood", PLANKS, 0x96622f},  {"timber", PLANKS, 0x845430}, {"hedge", LEAVES, 0x3c7a38},
    {"tree", LEAVES, 0x3c7a38},  {"mine", COBBLES, 0x86684a},  {"rough", COBBLES, 0x7c746c},
    {"cave", COBBLES, 0x80705c}, {"rock", COBBLES, 0x7c746c},  {"boulder", COBBLES, 0x7c746c},
    {"bwall", BRICKS, 0xa8583e}, {"ewall", PLANKS, 0xb0563c},  {"cwall", BRICKS, 0x8c92a0},
    {"sea", MARBLE, 0x3c6cb0},   {"lava", MARBLE, 0xd05a20},   {"", BRICKS, 0x7a8296},
};

static const struct {
    const char *word;
    uint32_t rgb;
} TINTS[] = {
    {"red", 0xb04a3c},   {"blue", 0x5478b8},  {"green", 0x4e9468}, {"moss", 0x5c8450},
    {"black", 0x44444e}, {"white", 0xe0ded8}, {"beige", 0xd4bc90}, {"tan", 0xc8a470},
    {"brown", 0x96763c}, {"dark", 0x34502e},  {"gray", 0x8e9094},
};

enum { TINT_ALPHA = 160, WALL_FRONT = 13, WALL_RIM = 5 };

typedef struct {
    Pattern pattern;
    Color color;
    uint32_t grain;   // the same for all tiles of a material, so that their edges meet
    uint32_t variant; // for what stays within a tile
} Surface;

static Surface surface_of(const Material *material, const char *name, int variant)
{
    while (!strstr(name, material->word)) {
        material++;
    }
    uint32_t grain = (uint32_t)seed_with_text(0, slice_of(name));
    Color color = color_of(material->rgb);
    for (size_t i = 0; i < COUNT_OF(TINTS); i++) {
        Color tint = color_of(TINTS[i].rgb);
        tint.alpha = strstr(name, TINTS[i].word) ? TINT_ALPHA : 0;
        color = color_over(color, tint);
    }
    // So that two floors of one material can be told apart.
    color.red = (uint8_t)clamp_int(color.red + (int)(grain % 13) - 6, 0, UINT8_MAX);
    color = color_lit(color, 94 + (int)(grain / 13 % 13));
    return (Surface){material->pattern, color, grain, grain + 1 + (uint32_t)variant};
}

// From -reach to reach.
static int noise(uint32_t salt, int x, int y, int reach)
{
    uint32_t bits = salt ^ (uint32_t)x * 0x9e3779b1U ^ (uint32_t)y * 0x85ebca77U;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
    bits = (bits ^ bits >> 12) * 0x297a2d39U;
    return (int)(bits >> 16) % (2 * reach + 1) - reach;
}

// The patterns give the light on a pixel, in percent.

// Courses of blocks, each shifted by `shift` against the one above.
static int masonry(const Surface *surface, int x, int y, int width, int height, int shift)
{
    int course = y / height;
    int along = (x + course * shift) % TILE_SIDE;
    bool is_cut = course * shift % width && (along / width == course * shift % TILE_SIDE / width);
    if (along % width == width - 1 || y % height == height - 1) {
        return 72;
    }
    int bevel = along % width == 0 || y % height == 0 ? 8 : 0;
    return 100 + bevel +
           noise(is_cut ? surface->grain : surface->variant, along / width, course, 5);
}

// Stones round scattered centres, with a joint wherever two centres are equally near.
static int cobbles(const Surface *surface, int x, int y)
{
    enum { STONES = 3, FINE = 3, CELL = TILE_SIDE * FINE / STONES, JOINT = 150 };
    int nearest = INT16_MAX;
    int second = INT16_MAX;
    int light = 0;
    for (int row = y * FINE / CELL - 1; row <= y * FINE / CELL + 1; row++) {
        for (int column = x * FINE / CELL - 1; column <= x * FINE / CELL + 1; column++) {
            int stone = (row + STONES) % STONES * STONES + (column + STONES) % STONES;
            int dx = x * FINE - column * CELL - CELL / 2 - noise(surface->grain, stone, 0, 10);
            int dy = y * FINE - row * CELL - CELL / 2 - noise(surface->grain, stone, 1, 10);
            int distance = dx * dx + dy * dy;
            second = min_int(second, max_int(nearest, distance));
            if (distance < nearest) {
                nearest = distance;
                light = 102 - (dx + dy) / 4 + noise(surface->grain, stone, 2, 5);
            }
        }
    }
    return second - nearest < JOINT ? 76 : light;
}

int tiling_clouds(uint32_t salt, int x, int y, int reach)
{
    enum { CELL = 8, CELLS = TILE_SIDE / CELL };
    int sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        int right = corner % 2;
        int below = corner / 2;
        sum += noise(salt, (x / CELL + right) % CELLS, (y / CELL + below) % CELLS, reach) *
               (right ? x % CELL : CELL - x % CELL) * (below ? y % CELL : CELL - y % CELL);
    }
    return sum / (CELL * CELL);
}

static int light_on(const Surface *surface, int x, int y)
{
    int speckle = noise(surface->variant, x, y, 2);
    int fleck = noise(surface->variant, x / 2, y / 2, 40);
    switch (surface->pattern) {
    case SLABS:
        return masonry(surface, x, y, 16, 16, 8) + speckle;
    case BRICKS:
        return masonry(surface, x, y, 16, 4, 8) + speckle;
    case TILES:
        return masonry(surface, x, y, 16, 16, 0) + ((x / 16 + y / 16) % 2 ? -5 : 3);
    case PLANKS:
        return masonry(surface, x, y, 32, 8, 13) + noise(surface->variant, x / 8, y, 4);
    case COBBLES:
        return cobbles(surface, x, y) + speckle;
    case MARBLE:
        return masonry(surface, x, y, 32, 32, 0) +
               ((x + y + tiling_clouds(surface->variant, x, y, 7) + 32) % 19 < 2 ? -9 : 0);
    case SOIL:
        return 100 + tiling_clouds(surface->grain, x, y, 4) + speckle + (fleck == 40 ? -16 : 0) +
               (fleck == -40 ? 12 : 0);
    case LEAVES:
        break;
    }
    return 100 + tiling_clouds(surface->grain, x, y, 6) +
           noise(surface->variant, x, (y + x % 3) / 3, 9);
}

void paint_floor(Image *tile, const char *name, int variant)
{
    Surface surface = surface_of(FLOORS, name, variant);
    bool is_turned = strstr(name, "vert") != NULL;
    for (int y = 0; y < TILE_SIDE; y++) {
        for (int x = 0; x < TILE_SIDE; x++) {
            // Quieter than a wall, so that what stands on it stands out.
            int light = is_turned ? light_on(&surface, y, x) : light_on(&surface, x, y);
            *image_at(tile, x, y) = color_lit(surface.color, 100 + (light - 100) * 3 / 4);
        }
    }
}

static unsigned without_lone_corners(unsigned joins)
{
    for (unsigned corner = 0; corner < 4; corner++) {
        unsigned sides =
            (corner % 2 ? JOIN_EAST : JOIN_WEST) | (corner / 2 ? JOIN_SOUTH : JOIN_NORTH);
        if ((joins & sides) != sides) {
            joins &= ~((unsigned)JOIN_NORTH_WEST << corner);
        }
    }
    return joins;
}

void number_wall_shapes(uint8_t shapes[JOIN_SETS])
{
    uint8_t count = 0;
    for (unsigned joins = 0; joins < JOIN_SETS; joins++) {
        unsigned kept = without_lone_corners(joins);
        shapes[joins] = kept == joins ? count++ : shapes[kept];
    }
}

unsigned joins_of_shape(int shape)
{
    unsigned joins = 0;
    while (without_lone_corners(joins) != joins || shape-- > 0) {
        joins++;
    }
    return joins;
}

// How far a pixel of a wall's top is from the edge of that top.
static int depth_in_top(unsigned joins, int x, int y)
{
    int west = x;
    int east = TILE_SIDE - 1 - x;
    int south = max_int(0, TILE_SIDE - 1 - WALL_FRONT - y);
    int depth = joins & JOIN_WEST ? TILE_SIDE : west;
    depth = joins & JOIN_EAST ? depth : min_int(depth, east);
    depth = joins & JOIN_NORTH ? depth : min_int(depth, y);
    depth = joins & JOIN_SOUTH ? depth : min_int(depth, south);
    // Only the nearest corner can be within the rim's reach.
    unsigned corner = (unsigned)JOIN_NORTH_WEST << ((east < west) + 2 * (south < y));
    return joins & corner ? depth : min_int(depth, max_int(min_int(west, east), min_int(y, south)));
}

// Seen from above and a little from the south: a dark top with a bright rim, and a front wherever
// the square to the south is open.
static int light_on_wall(int light, unsigned joins, int x, int y)
{
    int down = y - (TILE_SIDE - WALL_FRONT);
    if (!(joins & JOIN_SOUTH) && down >= 0) {
        bool is_edge = (x == 0 && !(joins & JOIN_WEST)) ||
                       (x == TILE_SIDE - 1 && !(joins & JOIN_EAST)) || y == TILE_SIDE - 1;
        return is_edge ? 28 : (2 * light - 100) * (92 - 2 * down) / 100;
    }
    int depth = depth_in_top(joins, x, y);
    if (depth == 0 || depth == WALL_RIM) {
        return depth ? 24 : 34;
    }
    return depth < WALL_RIM ? (depth == 1 ? 136 : 118) + (light - 100) / 2 : 34 + (light - 100) / 5;
}

void make_wall_texture(const char *name, WallTexture *texture)
{
    Surface surface = surface_of(WALLS, name, 0);
    texture->color = surface.color;
    for (int y = 0; y < TILE_SIDE; y++) {
        for (int x = 0; x < TILE_SIDE; x++) {
            texture->light[y][x] = light_on(&surface, x, y);
        }
    }
}

void paint_wall(Image *tile, const WallTexture *texture, int shape)
{
    unsigned joins = joins_of_shape(shape);
    for (int y = 0; y < TILE_SIDE; y++) {
        for (int x = 0; x < TILE_SIDE; x++) {
            int light = light_on_wall(texture->light[y][x], joins, x, y);
            *image_at(tile, x, y) = color_lit(texture->color, light);
        }
    }
}
