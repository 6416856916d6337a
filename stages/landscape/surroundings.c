// The ground rises with the distance from the level and its valleys, and at first too steeply to be
// climbed. Those crags line both sides of each valley, from the rampart to the edge of the land, so
// the only way from one valley to the other leads through the level.
//
//     ^^^^^^^^^^^^^^^^^^^^^
//     ..^^^^^^^^^^^^^^^^^..
//     .....###########.....
//     .....<  level  >.....
//     .....###########.....
//     ..^^^^^^^^^^^^^^^^^..
#include "stages/landscape/surroundings.h"

#include "core/noise.h"
#include "core/numbers.h"

#include <stdlib.h>

// Distances are in sixteenths of a square.
enum { FINE = 16, CRAG_DEPTH = 2 * FINE, RIDGE_DISTANCE = 14 * FINE };
enum {
    CRAG_RISE = 9 * METRE / 2, // each of these three is for one square
    FLANK_RISE = 2 * METRE,
    FAR_SIDE_FALL = 5 * METRE / 2,
    BUTTRESSES = 9 * METRE,
    PEAKS = 34 * METRE,
    HILLS = 6 * METRE,
    MEADOW_SWELL = 7 * METRE,
    WALL_TOPS = 3 * METRE,
    SNOW_ABOVE_LEVEL = 36 * METRE,
};
enum { MOUTH_INSET = 2, VALLEY_SPREAD = 5, VALLEY_WOBBLE = 10, SWELL_DISTANCE = 8 };

typedef struct {
    const Level *level;
    Noise buttresses, ranges, ridges, rubble, swells, banks;
} Sculptor;

int distance_beyond(const Grid *grid, Point corner, int side)
{
    const int by_side[GATE_SIDES] = {-corner.y, corner.x - grid->width, corner.y - grid->height,
                                     -corner.x};
    return by_side[side];
}

// From -NOISE_RANGE / 2 on.
static int swing(Noise noise, Point corner)
{
    return noise_at(noise,
                    (Point){corner.x + SURROUNDINGS_MARGIN, corner.y + SURROUNDINGS_MARGIN}) -
           NOISE_RANGE / 2;
}

// Nearly the length of the diagonal, and never less than the longer side.
static int distance_of(int across, int along)
{
    return max_int(across, along) + min_int(across, along) * 3 / 8;
}

static int distance_from_level(const Grid *grid, Point corner)
{
    return distance_of(FINE * max_int(0, max_int(-corner.x, corner.x - grid->width)),
                       FINE * max_int(0, max_int(-corner.y, corner.y - grid->height)));
}

// A valley opens from nearly the whole width of the level.
static int distance_from_valley(const Sculptor *sculptor, Point corner, int side)
{
    const Grid *grid = &sculptor->level->grid;
    int out = distance_beyond(grid, corner, side);
    int aside = max_int(distance_beyond(grid, corner, (side + 1) % GATE_SIDES),
                        distance_beyond(grid, corner, (side + 3) % GATE_SIDES));
    Point on_bank = side % 2 ? (Point){corner.x, corner.y < grid->height / 2 ? 0 : grid->height}
                             : (Point){corner.x < grid->width / 2 ? 0 : grid->width, corner.y};
    int wobble = swing(sculptor->banks, on_bank) * clamp_int(out, 0, SWELL_DISTANCE) *
                 VALLEY_WOBBLE / NOISE_RANGE;
    int spread = max_int(0, out) * VALLEY_SPREAD + wobble;
    return distance_of(max_int(0, FINE * (aside + MOUTH_INSET) - spread), FINE * max_int(0, -out));
}

static int mountainside(int distance)
{
    return (min_int(distance, CRAG_DEPTH) * CRAG_RISE +
            clamp_int(distance - CRAG_DEPTH, 0, RIDGE_DISTANCE - CRAG_DEPTH) * FLANK_RISE) /
           FINE;
}

// Only the buttresses stand on the crags, which they make steeper.
static int peaks(const Sculptor *sculptor, Point corner, int distance)
{
    int ridge = NOISE_RANGE / 2 - 2 * abs(swing(sculptor->ridges, corner));
    int shape = swing(sculptor->ranges, corner) + ridge / 2 + swing(sculptor->rubble, corner) / 5;
    int share = clamp_int(distance - CRAG_DEPTH, 0, RIDGE_DISTANCE - CRAG_DEPTH);
    int buttress =
        (swing(sculptor->buttresses, corner) + NOISE_RANGE / 2) * BUTTRESSES / NOISE_RANGE;
    return buttress * min_int(distance, CRAG_DEPTH) / CRAG_DEPTH +
           shape * PEAKS / NOISE_RANGE * share / (RIDGE_DISTANCE - CRAG_DEPTH) -
           max_int(0, distance - RIDGE_DISTANCE) * FAR_SIDE_FALL / FINE;
}

// About the tops of the walls, but never below the rampart near an open end.
static int level_rim(const Level *level, Point corner)
{
    const Grid *grid = &level->grid;
    const Landscape *landscape = level->landscape;
    int nearest = grid_square(grid, clamp_int(corner.x, 0, grid->width - 1),
                              clamp_int(corner.y, 0, grid->height - 1));
    int rim = landscape->field[nearest] + WALL_TOPS;
    for (const PassEnd *end = landscape->ends; end < landscape->ends + landscape->end_count;
         end++) {
        int within = max_int(0, -distance_beyond(grid, corner, end->side));
        rim = max_int(rim, level->heights[end->square] + RAMPART_HEIGHT - within * METRE / 2);
    }
    return rim;
}

static int height_at(const Sculptor *sculptor, Point corner)
{
    const Level *level = sculptor->level;
    const Landscape *landscape = level->landscape;
    int distance = distance_from_level(&level->grid, corner);
    int height = level_rim(level, corner) + mountainside(distance);
    if (!distance) {
        height += (swing(sculptor->swells, corner) + NOISE_RANGE / 2) * HILLS / NOISE_RANGE;
    }
    for (const PassEnd *end = landscape->ends; end < landscape->ends + landscape->end_count;
         end++) {
        int out = distance_beyond(&level->grid, corner, end->side);
        int from_valley = distance_from_valley(sculptor, corner, end->side);
        int swell = swing(sculptor->swells, corner) * MEADOW_SWELL / NOISE_RANGE *
                    clamp_int(out - 1, 0, SWELL_DISTANCE) / SWELL_DISTANCE;
        height = min_int(height, level->heights[end->square] + swell + mountainside(from_valley));
        distance = min_int(distance, from_valley);
    }
    return height + peaks(sculptor, corner, distance);
}

Surroundings raise_surroundings(const Level *level)
{
    const int margin = SURROUNDINGS_MARGIN;
    Random random = level_stream(level, "surroundings");
    Sculptor sculptor = {.level = level};
    sculptor.buttresses = noise_new(&random, 3);
    sculptor.ranges = noise_new(&random, 13);
    sculptor.ridges = noise_new(&random, 9);
    sculptor.rubble = noise_new(&random, 2);
    sculptor.swells = noise_new(&random, 6);
    sculptor.banks = noise_new(&random, 7);
    Surroundings land = {level, level->grid.width + 2 * margin + 1,
                         level->grid.height + 2 * margin + 1, NULL,
                         level->plan->landscape.terraces * TERRACE_RISE / 2 + SNOW_ABOVE_LEVEL};
    land.heights = NEW_ARRAY(level->arena, int, land.width *land.height);
    for (Point corner = {0, -margin}; corner.y <= level->grid.height + margin; corner.y++) {
        for (corner.x = -margin; corner.x <= level->grid.width + margin; corner.x++) {
            *land_height(&land, corner) = height_at(&sculptor, corner);
        }
    }
    return land;
}
