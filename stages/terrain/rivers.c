// Rivers and chasms. A winding line is drawn from edge to edge, through rock and floor alike, and
// then steered: away from doors and stairs, and across passages instead of along them. Of a few
// such courses, the one that runs farthest through open places is kept.
#include "stages/terrain/land.h"

#include "core/boxes.h"
#include "core/numbers.h"

#include <limits.h>
#include <stdlib.h>

enum {
    FEWEST_COURSES = 2,
    MOST_COURSES = 6,
    SHORTEST_COURSE = 12,
    NARROWEST = 2,
    WIDEST = 4,
    CHASM_TAPER = 4
};
// A course may lie this far to each side of its line, which may move this far aside in one step.
enum { LEEWAY = 6, LANES = 2 * LEEWAY + 1, STEEPEST = 3 };
// What it costs to steer through a square, and to lie one square off the line.
enum {
    COST_OF_ROCK = 1,
    COST_OF_FIXED = 60,
    COST_OF_NEARNESS = 3,
    COST_OF_PASSAGE = 9,
    COST_OF_STRAYING = 2
};
enum { IMPOSSIBLE = INT_MAX / 4 };
// What each square of a course is worth. One that lies between the two ways is worth a third more.
enum { WORTH_OF_ROCK = 1, WORTH_OF_OPEN_FLOOR = 5, WORTH_OF_PASSAGE = -5, WORTH_OF_CROSSING = 8 };
// Nobody would see a river that is all in the rock. One square in so many must be floor.
enum { SQUARES_PER_SIGHT = 7 };

static const Winding MEANDERING = {.spacing = 8, .swing = 11};
static const Winding JAGGED = {.spacing = 4, .swing = 3};

// A river's course, with one position across the level for each position along it.
typedef struct {
    const Land *land;
    const uint8_t *costs; // by square
    bool runs_down;
    int length, breadth; // of the land's extent
    int *across;
} Bed;

// A part of a course's squares.
typedef struct {
    Points line;
    size_t first, end;
    int worth, sights;
} Reach;

// From along and across to x and y, or back.
static Point oriented(const Bed *bed, Point point)
{
    return bed->runs_down ? (Point){point.y, point.x} : point;
}

static Point on_level(const Bed *bed, Point along_and_across)
{
    Point at = oriented(bed, along_and_across);
    return (Point){bed->land->extent.left + at.x, bed->land->extent.top + at.y};
}

static int square_at(const Bed *bed, int along, int across)
{
    Point at = on_level(bed, (Point){along, across});
    return grid_square(bed->land->grid, at.x, at.y);
}

static Bed draw_bed(Land *land, Form form, const uint8_t *costs)
{
    Random *random = &land->random;
    Bed bed = {.land = land, .costs = costs, .runs_down = random_one_in(random, 2)};
    Point size = oriented(&bed, (Point){box_width(land->extent), box_height(land->extent)});
    bed.length = size.x;
    bed.breadth = size.y;
    bed.across = NEW_ARRAY(land->arena, int, size.x);
    int from = random_between(random, size.y / 6, size.y - 1 - size.y / 6);
    int to = random_between(random, size.y / 6, size.y - 1 - size.y / 6);
    Points line =
        winding_line(land->arena, random, (Point){0, from}, (Point){size.x - 1, to},
                     form == FORM_CHASM ? JAGGED : MEANDERING, (Box){0, 2, size.x - 1, size.y - 3});
    for (size_t i = 0; i < line.count; i++) {
        bed.across[line.items[i].x] = line.items[i].y;
    }
    for (int along = 1; along < size.x; along++) {
        int before = bed.across[along - 1];
        bed.across[along] = clamp_int(bed.across[along], before - STEEPEST, before + STEEPEST);
    }
    return bed;
}

// By square, what it costs to steer through it. With no branch, so that many are found at once.
static const uint8_t *price_squares(const Land *land)
{
    const int size = land->grid->size;
    const uint8_t *leeway = land->leeway;
    const uint8_t *grounds = land->grounds;
    const uint8_t *forms = land->forms;
    const uint8_t *is_cramped = (const uint8_t *)land->is_cramped;
    uint8_t *costs = arena_alloc_raw(land->arena, (size_t)size);
    for (int square = 0; square < size; square++) {
        uint8_t fixed = leeway[square] ? COST_OF_FIXED / 3 : COST_OF_FIXED;
        uint8_t rock = grounds[square] == GROUND_ROCK ? COST_OF_ROCK : 0;
        uint8_t near = leeway[square] == 2 ? COST_OF_NEARNESS : 0;
        uint8_t passage = is_cramped[square] | forms[square] ? COST_OF_PASSAGE : 0;
        costs[square] = leeway[square] <= 1 ? fixed : (uint8_t)(rock + near + passage);
    }
    return costs;
}

// The cheapest way to one of the positions across.
typedef struct {
    int cost;
    int came_from; // a lane of the step before
} Lane;

// A step pays for all that the water would cover: the squares that it moves across, and one more
// on each side.
static void steer_step(const Bed *bed, int along, const Lane *before, Lane *lanes)
{
    enum { MARGIN = STEEPEST + 2, SUMS = LANES + 2 * MARGIN + 1 };
    int first = bed->across[along] - LEEWAY;
    int shift = along ? bed->across[along] - bed->across[along - 1] : 0;
    int sums[SUMS] = {0};
    const uint8_t *costs = &bed->costs[square_at(bed, along, 0)];
    int step = bed->runs_down ? 1 : bed->land->grid->stride;
    for (int i = 1, across = first - MARGIN; i < SUMS; i++, across++) {
        bool is_inside = across >= 0 && across < bed->breadth;
        sums[i] = sums[i - 1] + (is_inside ? costs[(ptrdiff_t)across * step] : COST_OF_FIXED);
    }
    for (int lane = 0; lane < LANES; lane++) {
        lanes[lane] = (Lane){IMPOSSIBLE, LEEWAY};
    }
    for (int stray = 1; stray >= -1; stray--) {
        const int *above = &sums[MARGIN + max_int(0, -shift - stray) + 2];
        const int *below = &sums[MARGIN + min_int(0, -shift - stray) - 1];
        int end = min_int(LANES + min_int(0, stray), bed->breadth - first);
        for (int lane = max_int(max_int(0, stray), -first); lane < end; lane++) {
            int cost = before[lane - stray].cost + above[lane] - below[lane] +
                       abs(stray) * COST_OF_STRAYING + abs(lane - LEEWAY) / 2;
            lanes[lane] = cost < lanes[lane].cost ? (Lane){cost, lane - stray} : lanes[lane];
        }
    }
}

static void steer(Bed *bed)
{
    Lane(*steps)[LANES] = arena_alloc(bed->land->arena, (size_t)bed->length + 1, sizeof *steps);
    for (int along = 0; along < bed->length; along++) {
        steer_step(bed, along, steps[along], steps[along + 1]);
    }
    int lane = LEEWAY;
    for (int other = 0; other < LANES; other++) {
        lane = steps[bed->length][other].cost < steps[bed->length][lane].cost ? other : lane;
    }
    for (int along = bed->length; along-- > 0;) {
        bed->across[along] += lane - LEEWAY;
        lane = steps[along + 1][lane].came_from;
    }
}

// Each shares an edge with the one before.
static Points squares_of(const Bed *bed)
{
    Points line = {0};
    for (Point at = {0, bed->across[0]}; at.x < bed->length;) {
        PUSH(bed->land->arena, line, on_level(bed, at));
        int aside = bed->across[at.x] - at.y;
        at = aside ? (Point){at.x, at.y + (aside > 0 ? 1 : -1)} : (Point){at.x + 1, at.y};
    }
    return line;
}

static bool has_on_its_left(const Bed *bed, Way way)
{
    Point port = port_point(bed->land->level, way);
    Box extent = bed->land->extent;
    Point at = oriented(bed, (Point){port.x - extent.left, port.y - extent.top});
    return at.y < bed->across[clamp_int(at.x, 0, bed->length - 1)];
}

static bool is_whole(Reach reach)
{
    return reach.end && reach.end - reach.first == reach.line.count;
}

static int worth_of(const Land *land, int square, bool follows_floor)
{
    if (land->grounds[square] != GROUND_FLOOR) {
        return WORTH_OF_ROCK;
    }
    if (!follows_floor) {
        return WORTH_OF_CROSSING;
    }
    return land->is_cramped[square] ? WORTH_OF_PASSAGE : WORTH_OF_OPEN_FLOOR;
}

// The best part of the line that is no longer than `longest`, and meets nothing fixed or covered.
// A whole river looks far better than a part of one.
static Reach best_reach(const Land *land, Points line, size_t longest)
{
    Reach best = {0};
    Reach reach = {.line = line};
    bool is_floor = false;
    for (size_t i = 0; i < line.count; i++) {
        int square = grid_square(land->grid, line.items[i].x, line.items[i].y);
        if (!land->leeway[square] || land->forms[square] || i - reach.first >= longest) {
            reach = (Reach){.line = line, .first = i + 1};
            continue;
        }
        reach.end = i + 1;
        reach.worth += worth_of(land, square, is_floor);
        is_floor = land->grounds[square] == GROUND_FLOOR;
        reach.sights += is_floor;
        reach.worth *= is_whole(reach) ? 2 : 1;
        bool is_seen = (size_t)reach.sights * SQUARES_PER_SIGHT >= reach.end - reach.first;
        best = is_seen && reach.worth > best.worth ? reach : best;
    }
    return best;
}

// A square brush with its corners off.
static void stamp(Land *land, Form form, Point at, int width)
{
    for (int down = 0; down < width; down++) {
        for (int across = 0; across < width; across++) {
            Point point = {at.x + across - width / 2, at.y + down - width / 2};
            bool is_corner = width > 2 && across % (width - 1) == 0 && down % (width - 1) == 0;
            if (!is_corner && grid_contains(land->grid, point)) {
                cover(land, grid_square(land->grid, point.x, point.y), form);
            }
        }
    }
}

// It narrows where it must pass something fixed, and a chasm toward its ends.
static void flow_along(Land *land, Form form, Reach reach, int widest)
{
    Noise swell = noise_new(&land->random, form == FORM_CHASM ? 3 : 8);
    for (size_t i = reach.first; i < reach.end; i++) {
        Point at = reach.line.items[i];
        int width = NARROWEST + noise_at(swell, at) * (widest - NARROWEST + 1) / NOISE_RANGE;
        width =
            min_int(width, max_int(NARROWEST, land->leeway[grid_square(land->grid, at.x, at.y)]));
        if (form == FORM_CHASM) {
            int from_end = min_int((int)(i - reach.first), (int)(reach.end - 1 - i));
            width = min_int(width, 1 + from_end / CHASM_TAPER);
        }
        stamp(land, form, at, width);
    }
}

// At its narrowest, a river covers about three squares for each two of its line.
int run_river(Land *land, Form form, int size, int most)
{
    const uint8_t *costs = price_squares(land);
    Reach best = {0};
    for (int i = 0; i < (is_whole(best) ? FEWEST_COURSES : MOST_COURSES); i++) {
        Bed bed = draw_bed(land, form, costs);
        steer(&bed);
        Reach reach = best_reach(land, squares_of(&bed), (size_t)(most * 2 / 3));
        bool parts_the_ways = has_on_its_left(&bed, WAY_BACK) != has_on_its_left(&bed, WAY_ON);
        reach.worth += parts_the_ways ? reach.worth / 3 : 0;
        best = reach.worth > best.worth ? reach : best;
    }
    int length = (int)(best.end - best.first);
    if (length < SHORTEST_COURSE) {
        return NO_SQUARE;
    }
    flow_along(land, form, best, clamp_int(2 * size / length - 1, NARROWEST, WIDEST));
    if (is_whole(best)) {
        return NO_SQUARE;
    }
    Point end = best.line.items[best.end < best.line.count ? best.end - 1 : best.first];
    return grid_square(land->grid, end.x, end.y);
}
