// ######################   Chambers are scattered through the rock, the largest first, and each is
// ###....########...####   hollowed to an oval with a rough edge. Winding tunnels join the nearest
// #.......####.......###   until all are one cave, and a few more make loops. Then the rock is
// #...#.......#.......##   weathered: what juts out falls away, and what is cut off fills in.
// ##......###....#....##
// ####..#######.....####
// #####..######..#######
// ######........########
// ######################
#include "stages/layout/sketch.h"

#include "core/boxes.h"
#include "core/flood.h"
#include "core/groups.h"
#include "core/noise.h"

#include <stdlib.h>

enum { SMALLEST_CHAMBER = 4, SMALLEST_WITH_PILLARS = 9, SQUARES_PER_PILLAR = 55 };
enum { TRIES_PER_CHAMBER = 4, ROCK_BETWEEN = 2, NO_CHAMBER = 0 };
// Of a square's eight neighbours, how many must be open for rock to fall, and for floor to last.
enum { OPEN_TO_FALL = 6, OPEN_TO_LAST = 3 };

typedef struct {
    Box box;
    LIST(int) neighbours; // those that a tunnel from it was considered for
} Chamber;

typedef struct {
    Sketch *sketch;
    Grid *grid;
    Box inside;             // all but the border
    LIST(Chamber) chambers; // from 1
    int *nearest;           // by square, the nearest chamber
    bool *is_crowded;       // by square: too near a chamber to be the middle of another
    Squares claimed;        // the squares that have one, the nearest first
    Groups joined;          // the chambers
    Noise roughness, breadth;
} Cave;

static Point middle_of(Box box)
{
    return (Point){(box.left + box.right) / 2, (box.top + box.bottom) / 2};
}

static int count_open_round(const Grid *grid, int square)
{
    int open = 0;
    for (int i = 0; i < NEIGHBOURS; i++) {
        open += grid_is_open(grid, square + grid->steps[i]);
    }
    return open;
}

static bool is_unclaimed(const Cave *cave, Box box)
{
    bool is_clear = true;
    for (int y = box.top; is_clear && y <= box.bottom; y++) {
        const int *row = &cave->nearest[grid_square(cave->grid, 0, y)];
        for (int x = box.left; is_clear && x <= box.right; x++) {
            is_clear = !row[x];
        }
    }
    return is_clear;
}

// A chamber's wall lies at a rough distance from its middle, in percent of the way to its box.
static bool is_within_reach(const Cave *cave, Point at, int distance_squared)
{
    enum { LEAST_REACH = 62, ROUGHNESS = 64 };
    int reach = LEAST_REACH;
    if (distance_squared > reach * reach) {
        reach += ROUGHNESS * noise_at(cave->roughness, at) / NOISE_RANGE;
    }
    return distance_squared <= reach * reach;
}

static void hollow_chamber(Cave *cave, Box box)
{
    int number = (int)cave->chambers.count;
    PUSH(cave->sketch->arena, cave->chambers, (Chamber){.box = box});
    int width = box_width(box);
    int height = box_height(box);
    for (int y = box.top; y <= box.bottom; y++) {
        for (int x = box.left; x <= box.right; x++) {
            int square = grid_square(cave->grid, x, y);
            cave->nearest[square] = number;
            PUSH(cave->sketch->arena, cave->claimed, square);
            int across = (2 * x - box.left - box.right) * 100 / width;
            int down = (2 * y - box.top - box.bottom) * 100 / height;
            if (is_within_reach(cave, (Point){x, y}, across * across + down * down)) {
                cave->grid->cells[square] = CELL_FLOOR;
            }
        }
    }
}

static void try_chamber(Cave *cave, int side)
{
    Random *random = cave->sketch->random;
    int x = 1 + random_below(random, cave->inside.right);
    int y = 1 + random_below(random, cave->inside.bottom);
    if (cave->is_crowded[grid_square(cave->grid, x, y)]) {
        return;
    }
    int shorter = random_between(random, max_int(SMALLEST_CHAMBER, side * 2 / 3), side);
    bool is_tall = random_one_in(random, 3);
    int width = min_int(is_tall ? shorter : side, cave->inside.right);
    int height = min_int(is_tall ? side : shorter, cave->inside.bottom);
    int left = clamp_int(x - width / 2, 1, cave->inside.right - width + 1);
    int top = clamp_int(y - height / 2, 1, cave->inside.bottom - height + 1);
    Box box = {left, top, left + width - 1, top + height - 1};
    if (is_unclaimed(cave, box_inset(box, -ROCK_BETWEEN))) {
        hollow_chamber(cave, box);
        Box round = box_clipped(box_inset(box, -ROCK_BETWEEN - 1), cave->inside);
        for (y = round.top; y <= round.bottom; y++) {
            memset(&cave->is_crowded[grid_square(cave->grid, round.left, y)], true,
                   (size_t)box_width(round));
        }
    }
}

static void scatter_chambers(Cave *cave)
{
    int width = box_width(cave->inside);
    int height = box_height(cave->inside);
    int largest =
        min_int(shape_setting(cave->sketch->shape, KEY_ROOM_SIZE), (width + height) * 2 / 7);
    largest = max_int(largest, SMALLEST_CHAMBER);
    for (int side = largest; side >= max_int(SMALLEST_CHAMBER, largest / 3); side--) {
        // Few tries at the largest size leave space for every other.
        int eagerness = side == largest ? 0 : min_int(TRIES_PER_CHAMBER, largest - side);
        for (int tries = 1 + eagerness * width * height / (side * side); tries > 0; tries--) {
            try_chamber(cave, side);
        }
    }
    // A sketch with no space for a second chamber is all one.
    if (cave->chambers.count == 2) {
        cave->chambers.count = 1;
        cave->claimed.count = 0;
        grid_fill(cave->grid, cave->inside, CELL_WALL);
        hollow_chamber(cave, cave->inside);
    }
}

static void dig(Cave *cave, Point at)
{
    if (box_contains(cave->inside, at)) {
        grid_set(cave->grid, at.x, at.y, CELL_FLOOR);
    }
}

// A tunnel swells to three squares and narrows to one.
static void dig_tunnel(Cave *cave, Box from, Box to)
{
    Points line = winding_line(cave->sketch->arena, cave->sketch->random, middle_of(from),
                               middle_of(to), (Winding){.spacing = 5, .swing = 4}, cave->inside);
    for (size_t i = 0; i < line.count; i++) {
        Point at = line.items[i];
        int breadth = noise_at(cave->breadth, at) * 100 / NOISE_RANGE;
        dig(cave, at);
        if (breadth > 48) {
            dig(cave, (Point){at.x + 1, at.y});
            dig(cave, (Point){at.x, at.y + 1});
        }
        if (breadth > 82) {
            dig(cave, (Point){at.x - 1, at.y});
            dig(cave, (Point){at.x, at.y - 1});
        }
    }
}

static void consider_tunnel(Cave *cave, int one, int other)
{
    Chamber *first = &cave->chambers.items[min_int(one, other)];
    int second = max_int(one, other);
    for (size_t i = 0; i < first->neighbours.count; i++) {
        if (first->neighbours.items[i] == second) {
            return;
        }
    }
    PUSH(cave->sketch->arena, first->neighbours, second);
    int loops = shape_setting(cave->sketch->shape, KEY_LOOPS);
    if (groups_join(&cave->joined, one, other) || random_percent(cave->sketch->random, loops / 2)) {
        dig_tunnel(cave, first->box, cave->chambers.items[second].box);
    }
}

// All chambers claim the rock round them at one pace, so the nearest pairs meet first.
static void join_chambers(Cave *cave)
{
    const Grid *grid = cave->grid;
    while (cave->joined.count < cave->chambers.count) {
        groups_add(cave->sketch->arena, &cave->joined);
    }
    for (size_t i = 0; i < cave->claimed.count; i++) {
        int square = cave->claimed.items[i];
        for (int side = 0; side < SIDES; side++) {
            int next = square + grid->steps[side];
            if (cave->nearest[next] == NO_CHAMBER && grid->cells[next] != CELL_VOID) {
                cave->nearest[next] = cave->nearest[square];
                PUSH(cave->sketch->arena, cave->claimed, next);
            } else if (cave->nearest[next] && cave->nearest[next] != cave->nearest[square]) {
                consider_tunnel(cave, cave->nearest[square], cave->nearest[next]);
            }
        }
    }
}

// Floor that meets other floor only at a corner, where players of some games could slip through.
static bool is_pinch(const Grid *grid, int square)
{
    bool found = false;
    for (int across = WEST; across <= EAST; across++) {
        for (int down = NORTH; down <= SOUTH; down++) {
            int beside = square + grid->steps[across];
            found |= grid_is_open(grid, beside) && grid_is_open(grid, square + grid->steps[down]) &&
                     !grid_is_open(grid, beside + grid->steps[down]);
        }
    }
    return found;
}

static void weather_square(Grid *grid, int square)
{
    int open = count_open_round(grid, square);
    if (!grid_is_open(grid, square)) {
        grid->cells[square] =
            open >= OPEN_TO_FALL || is_pinch(grid, square) ? CELL_FLOOR : CELL_WALL;
    } else if (open < OPEN_TO_LAST && grid_can_spare(grid, square)) {
        grid->cells[square] = CELL_WALL;
    }
}

// Only a square that differs from two of the four beside it can change.
static void weather(Cave *cave)
{
    const int stride = cave->grid->stride;
    for (int y = 1; y <= cave->inside.bottom; y++) {
        const uint8_t *first = &cave->grid->cells[grid_square(cave->grid, 1, y)];
        for (const uint8_t *at = first, *end = first + cave->inside.right; at < end; at++) {
            if (abs(at[-1] + at[1] + at[-stride] + at[stride] - SIDES * *at) >=
                2 * (CELL_FLOOR - CELL_WALL)) {
                weather_square(cave->grid, (int)(at - cave->grid->cells));
            }
        }
    }
}

static void fill_what_is_cut_off(Cave *cave)
{
    Grid *grid = cave->grid;
    Point start = middle_of(cave->chambers.items[1].box);
    const int *steps =
        grid_distances(cave->sketch->arena, grid, grid_square(grid, start.x, start.y));
    for (int square = 0; square < grid->size; square++) {
        if (grid_is_open(grid, square) && steps[square] == UNREACHED) {
            grid->cells[square] = CELL_WALL;
        }
    }
}

// Each stands clear of all other rock, so it shuts no way.
static void raise_pillars(Cave *cave, Box chamber)
{
    Random *random = cave->sketch->random;
    if (min_int(box_width(chamber), box_height(chamber)) < SMALLEST_WITH_PILLARS) {
        return;
    }
    for (int left = box_width(chamber) * box_height(chamber) / SQUARES_PER_PILLAR; left > 0;
         left--) {
        int x = random_between(random, chamber.left + 2, chamber.right - 3);
        int y = random_between(random, chamber.top + 2, chamber.bottom - 3);
        int size = random_between(random, 1, 3);
        Box pillar = {x, y, x + size % 2, y + size / 2};
        if (box_is_floor(cave->grid, box_inset(pillar, -1))) {
            grid_fill(cave->grid, pillar, CELL_WALL);
        }
    }
}

static void draw_cave(Sketch *sketch)
{
    Cave cave = {
        .sketch = sketch,
        .grid = &sketch->grid,
        .inside = box_inset(grid_box(&sketch->grid), 1),
        .is_crowded = NEW_ARRAY(sketch->arena, bool, sketch->grid.size),
        .nearest = NEW_ARRAY(sketch->arena, int, sketch->grid.size),
    };
    cave.roughness = noise_new(sketch->random, 4);
    cave.breadth = noise_new(sketch->random, 5);
    PUSH(sketch->arena, cave.chambers, (Chamber){0});
    sketch->grid.has_no_diagonal_steps = true;

    scatter_chambers(&cave);
    join_chambers(&cave);
    weather(&cave);
    weather(&cave);
    fill_what_is_cut_off(&cave);
    for (size_t i = 1; i < cave.chambers.count; i++) {
        raise_pillars(&cave, cave.chambers.items[i].box);
        PUSH(sketch->arena, sketch->rooms,
             without_wall_round(cave.grid, cave.chambers.items[i].box));
    }
}

static const LayoutSetting SETTINGS[] = {
    {KEY_ROOM_SIZE, 13, 19, false},
    {KEY_LOOPS, 50, 50, false},
};

const Layout CAVE = {
    .name = "cave",
    .first_generator = 2,
    .draw = draw_cave,
    .is_natural = true,
    .settings = SETTINGS,
    .setting_count = COUNT_OF(SETTINGS),
};
