#include "stages/landscape/field.h"

#include "core/noise.h"
#include "core/numbers.h"

#include <limits.h>

enum { FRACTION = 256, SAMPLES_A_SIDE = 3, CLIMB = 420, SHORTEST_HILL = 10 };

// A place between two pixels: the first, the second, and how far toward that it lies.
typedef struct {
    int first, second, toward;
} Between;

// For the middle of one of `count` equal parts of a picture's side.
static Between between(int part, int count, int pixels)
{
    int64_t middle = (2 * (int64_t)part + 1) * pixels * FRACTION / (2 * (int64_t)count);
    int place = clamp_int(middle - FRACTION / 2, 0, (pixels - 1) * FRACTION);
    return (Between){place / FRACTION, min_int(place / FRACTION + 1, pixels - 1), place % FRACTION};
}

static int blend(int first, int second, Between place)
{
    return first + (second - first) * place.toward / FRACTION;
}

static int grey_at(const Heightmap *picture, Between x, Between y)
{
    const uint16_t *upper = picture->greys + (size_t)y.first * (size_t)picture->width;
    const uint16_t *lower = picture->greys + (size_t)y.second * (size_t)picture->width;
    return blend(blend(upper[x.first], upper[x.second], x),
                 blend(lower[x.first], lower[x.second], x), y);
}

static int grey_over(const Heightmap *picture, const Grid *grid, Point at)
{
    int sum = 0;
    for (int i = 0; i < SAMPLES_A_SIDE * SAMPLES_A_SIDE; i++) {
        Between x = between(at.x * SAMPLES_A_SIDE + i % SAMPLES_A_SIDE,
                            grid->width * SAMPLES_A_SIDE, picture->width);
        Between y = between(at.y * SAMPLES_A_SIDE + i / SAMPLES_A_SIDE,
                            grid->height * SAMPLES_A_SIDE, picture->height);
        sum += grey_at(picture, x, y);
    }
    return sum;
}

// It climbs from the way in toward the way on.
static int slope_at(const Level *level, Point at)
{
    Point from = port_point(level, WAY_BACK);
    Point to = port_point(level, WAY_ON);
    Point run = {to.x - from.x, to.y - from.y};
    int64_t along = (int64_t)(at.x - from.x) * run.x + (int64_t)(at.y - from.y) * run.y;
    return clamp_int(along * CLIMB / max_int(1, run.x * run.x + run.y * run.y), 0, CLIMB);
}

// The lowest floor gets the first terrace, and the highest the last.
static void stretch(const Level *level, int *field)
{
    const Grid *grid = &level->grid;
    int least = INT_MAX;
    int most = INT_MIN;
    for (int square = 0; square < grid->size; square++) {
        least = grid_is_open(grid, square) ? min_int(least, field[square]) : least;
        most = grid_is_open(grid, square) ? max_int(most, field[square]) : most;
    }
    int top = level->plan->landscape.terraces * TERRACE_RISE - 1;
    for (int square = 0; square < grid->size; square++) {
        field[square] =
            clamp_int((int64_t)(field[square] - least) * top / max_int(1, most - least), 0, top);
    }
}

int *draw_field(const Level *level)
{
    const Grid *grid = &level->grid;
    const Heightmap *picture = level->plan->landscape.heightmap;
    Random random = level_stream(level, "heightfield");
    Noise hills = noise_new(&random, max_int(SHORTEST_HILL, (grid->width + grid->height) / 5));
    int *field = NEW_ARRAY(level->arena, int, grid->size);
    for (Point at = {0, 0}; at.y < grid->height; at.y++) {
        for (at.x = 0; at.x < grid->width; at.x++) {
            field[grid_square(grid, at.x, at.y)] =
                picture ? grey_over(picture, grid, at) : slope_at(level, at) + noise_at(hills, at);
        }
    }
    stretch(level, field);
    return field;
}
