#include "stages/emit/gltf/ground.h"

#include "core/boxes.h"
#include "core/numbers.h"

#include <limits.h>

// How far a cliff's rocks stand above the terrace at its top. Both are less than any wall's height.
enum { LEAST_CRAG = METRE / 2, MOST_CRAG = 3 * METRE / 2 };

static int square_of(const Ground *ground, Point at)
{
    return grid_square(&ground->level->grid, at.x, at.y);
}

Box ground_box(const Ground *ground)
{
    return box_inset(grid_box(&ground->level->grid), -SURROUNDINGS_MARGIN);
}

Plot plot_at(const Ground *ground, Point at)
{
    if (grid_contains(&ground->level->grid, at)) {
        return ground->plots[square_of(ground, at)];
    }
    return box_contains(ground_box(ground), at) ? PLOT_LAND : PLOT_NONE;
}

Point plot_round(Point corner, int number)
{
    return (Point){corner.x - (number == 1 || number == 2), corner.y - (number >= 2)};
}

int roughness(const Ground *ground, Point at, int bound)
{
    Random random = {
        seed_with_number(ground->level->seed, (uint64_t)(uint32_t)at.x << 32 | (uint32_t)at.y)};
    return random_below(&random, bound);
}

// The terrace at the top of steps, and any other square's own.
static int terrace_of(const Ground *ground, int square)
{
    return ground->level->heights[square] +
           (ground->plots[square] == PLOT_STEPS ? TERRACE_RISE / 2 : 0);
}

static int crag_height(const Ground *ground, Point corner)
{
    int highest = INT_MIN;
    for (int i = 0; i < CORNERS; i++) {
        Point at = plot_round(corner, i);
        if (plot_at(ground, at) >= PLOT_CLIFF) {
            highest = max_int(highest, terrace_of(ground, square_of(ground, at)));
        }
    }
    return highest + LEAST_CRAG + roughness(ground, corner, MOST_CRAG - LEAST_CRAG);
}

int plot_height(const Ground *ground, Point at, int corner)
{
    const Level *level = ground->level;
    int square = square_of(ground, at);
    switch (plot_at(ground, at)) {
    case PLOT_MASONRY:
        return ground->tops[square];
    case PLOT_CLIFF:
        return crag_height(ground, box_corner(box_at(at), corner));
    case PLOT_FLOOR:
        return level->heights[square];
    case PLOT_STEPS: {
        int top_side = level->landscape->footings[square] - DIRECTION_NORTH;
        bool is_high = corner == top_side || corner == (top_side + 1) % CORNERS;
        return level->heights[square] + (is_high ? TERRACE_RISE : -TERRACE_RISE) / 2;
    }
    default:
        return *land_height(&ground->land, box_corner(box_at(at), corner));
    }
}

static void find_open_plots(Ground *ground, const TileMap *tiles)
{
    for (Point at = {0, 0}; at.y < tiles->height; at.y++) {
        for (at.x = 0; at.x < tiles->width; at.x++) {
            uint8_t footing = ground->level->landscape->footings[square_of(ground, at)];
            Plot plain = cover_of(tiles, at).kind == FACE_TOP ? PLOT_LAND : PLOT_FLOOR;
            ground->plots[square_of(ground, at)] = (uint8_t)(footing == FOOTING_CLIFF ? PLOT_CLIFF
                                                             : footing                ? PLOT_STEPS
                                                                                      : plain);
        }
    }
    const Landscape *landscape = ground->level->landscape;
    for (const PassEnd *end = landscape->ends; end < landscape->ends + landscape->end_count;
         end++) {
        for (int square = end->square; square != end->first_floor; square += end->inward) {
            ground->plots[square] = PLOT_FLOOR;
        }
    }
}

// INT_MIN where the square is to be land: in solid rock, unless it is ornamented or a rampart.
static int masonry_top(const Ground *ground, Point at)
{
    const Level *level = ground->level;
    const Landscape *landscape = level->landscape;
    int square = square_of(ground, at);
    int top = level->wall_heights ? level->heights[square] + extruded_height(level, at) : INT_MIN;
    for (int i = 0; i < NEIGHBOURS; i++) {
        int next = square + level->grid.steps[i];
        if (ground->plots[next] >= PLOT_CLIFF) {
            top = max_int(top, terrace_of(ground, next) + extruded_height(level, at));
        }
    }
    for (const PassEnd *end = landscape->ends; end < landscape->ends + landscape->end_count;
         end++) {
        if (!grid_contains(&level->grid, step_through(at, end->side))) {
            top = max_int(top, level->heights[end->square] + RAMPART_HEIGHT);
        }
    }
    return top;
}

static void find_masonry(Ground *ground)
{
    const Grid *grid = &ground->level->grid;
    for (int square = 0; square < grid->size; square++) {
        if (ground->plots[square] == PLOT_LAND) {
            ground->tops[square] = masonry_top(ground, grid_point(grid, square));
            ground->plots[square] = ground->tops[square] == INT_MIN ? PLOT_LAND : PLOT_MASONRY;
        }
    }
}

// Land is never higher than what is built beside it.
static void settle_land(Ground *ground)
{
    const Grid *grid = &ground->level->grid;
    for (Point corner = {0, 0}; corner.y <= grid->height; corner.y++) {
        for (corner.x = 0; corner.x <= grid->width; corner.x++) {
            int *height = land_height(&ground->land, corner);
            for (int i = 0; i < CORNERS; i++) {
                *height = min_int(*height, plot_height(ground, plot_round(corner, i), i));
            }
        }
    }
}

const Ground *survey_ground(const Level *level, const TileMap *tiles)
{
    Ground *ground = NEW(level->arena, Ground);
    *ground = (Ground){.level = level, .land = raise_surroundings(level)};
    ground->plots = NEW_ARRAY(level->arena, uint8_t, level->grid.size);
    ground->tops = NEW_ARRAY(level->arena, int, level->grid.size);
    find_open_plots(ground, tiles);
    find_masonry(ground);
    settle_land(ground);
    return ground;
}
