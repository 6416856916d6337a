// Rivers and chasms. A winding line is drawn from edge to edge, through rock and floor alike, and
// then steered: away from doors and stairs, and across passages instead of along them. Of a few
// such courses, the one that runs farthest through open places is kept.
#include "stages/terrain/land.h"

#include "core/numbers.h"

#include <limits.h>
#include <stdlib.h>

enum { COURSES_TRIED = 3, SHORTEST_COURSE = 12, NARROWEST = 2, WIDEST = 4, CHASM_TAPER = 4 };
// A course may lie this far to each side of its line, and move this far aside in one step forward.
enum { LEEWAY = 6, LANES = 2 * LEEWAY + 1, STEEPEST = 3 };
// What it costs to steer through a square, and to lie one square off the line.
enum { COST_OF_FIXED = 60, COST_OF_NEARNESS = 3, COST_OF_PASSAGE = 9, COST_OF_STRAYING = 2 };
enum { IMPOSSIBLE = INT_MAX / 4 };
// What each square of a course is worth. One that lies between the two ways is worth a third more.
enum { WORTH_OF_ROCK = 3, WORTH_OF_OPEN_FLOOR = 5, WORTH_OF_PASSAGE = -5 };

static const Winding MEANDERING = {.spacing = 9, .swing = 9};
static const Winding JAGGED = {.spacing = 4, .swing = 3};

// A river's course, with one position across the level for each position along it.
typedef struct {
    const Land *land;
    bool runs_down;
    int length, breadth; // of the level
    int *across;
} Bed;

// A part of a course's squares.
typedef struct {
    Points line;
    size_t first, end;
    int worth;
} Reach;

// From along and across to x and y, or back.
static Point oriented(const Bed *course, Point point)
{
    return course->runs_down ? (Point){point.y, point.x} : point;
}

static int square_at(const Bed *course, int along, int across)
{
    Point at = oriented(course, (Point){along, across});
    return grid_square(course->land->grid, at.x, at.y);
}

static Bed draw_course(Land *land, Form form)
{
    Random *random = &land->random;
    Bed course = {.land = land, .runs_down = random_one_in(random, 2)};
    Point size = oriented(&course, (Point){land->grid->width, land->grid->height});
    course.length = size.x;
    course.breadth = size.y;
    course.across = NEW_ARRAY(land->arena, int, size.x);
    int from = random_between(random, size.y / 6, size.y - 1 - size.y / 6);
    int to = random_between(random, size.y / 6, size.y - 1 - size.y / 6);
    Points line =
        winding_line(land->arena, random, (Point){0, from}, (Point){size.x - 1, to},
                     form == FORM_CHASM ? JAGGED : MEANDERING, (Box){0, 2, size.x - 1, size.y - 3});
    for (size_t i = 0; i < line.count; i++) {
        course.across[line.items[i].x] = line.items[i].y;
    }
    for (int along = 1; along < size.x; along++) {
        int before = course.across[along - 1];
        course.across[along] =
            clamp_int(course.across[along], before - STEEPEST, before + STEEPEST);
    }
    return course;
}

static int cost_at(const Bed *course, int along, int across)
{
    if (across < 0 || across >= course->breadth) {
        return COST_OF_FIXED;
    }
    const Land *land = course->land;
    int square = square_at(course, along, across);
    if (land->leeway[square] <= 1) {
        return land->leeway[square] ? COST_OF_FIXED / 3 : COST_OF_FIXED;
    }
    return (land->leeway[square] == 2 ? COST_OF_NEARNESS : 0) +
           (land->is_cramped[square] || land->forms[square] ? COST_OF_PASSAGE : 0);
}

// The cheapest way to one of the positions across.
typedef struct {
    int cost;
    int came_from; // a lane of the step before
} Lane;

// A step pays for all that the water would cover: the squares that it moves across, and one more
// on each side.
static void steer_step(const Bed *course, int along, const Lane *before, Lane *lanes)
{
    enum { MARGIN = STEEPEST + 1, SUMS = LANES + 2 * MARGIN + 1 };
    int first = course->across[along] - LEEWAY;
    int shift = along ? course->across[along] - course->across[along - 1] : 0;
    int sums[SUMS] = {0};
    for (int i = 1; i < SUMS; i++) {
        sums[i] = sums[i - 1] + cost_at(course, along, first - MARGIN + i - 1);
    }
    for (int lane = 0; lane < LANES; lane++) {
        lanes[lane] = (Lane){IMPOSSIBLE, LEEWAY};
        bool is_inside = first + lane >= 0 && first + lane < course->breadth;
        for (int move = -STEEPEST; is_inside && move <= STEEPEST; move++) {
            int from = lane + shift - move;
            if (from < 0 || from >= LANES) {
                continue;
            }
            int covered = sums[MARGIN + max_int(lane, lane - move) + 2] -
                          sums[MARGIN + min_int(lane, lane - move) - 1];
            int cost = before[from].cost + covered + abs(move - shift) * COST_OF_STRAYING +
                       abs(lane - LEEWAY) / 2;
            lanes[lane] = cost < lanes[lane].cost ? (Lane){cost, from} : lanes[lane];
        }
    }
}

static void steer(Bed *course)
{
    Lane(*steps)[LANES] =
        arena_alloc(course->land->arena, (size_t)course->length + 1, sizeof *steps);
    for (int along = 0; along < course->length; along++) {
        steer_step(course, along, steps[along], steps[along + 1]);
    }
    int lane = LEEWAY;
    for (int other = 0; other < LANES; other++) {
        lane = steps[course->length][other].cost < steps[course->length][lane].cost ? other : lane;
    }
    for (int along = course->length; along-- > 0;) {
        course->across[along] += lane - LEEWAY;
        lane = steps[along + 1][lane].came_from;
    }
}

// Each shares an edge with the one before.
static Points squares_of(const Bed *course)
{
    Points line = {0};
    for (Point at = {0, course->across[0]}; at.x < course->length;) {
        PUSH(course->land->arena, line, oriented(course, at));
        int aside = course->across[at.x] - at.y;
        at = aside ? (Point){at.x, at.y + (aside > 0 ? 1 : -1)} : (Point){at.x + 1, at.y};
    }
    return line;
}

static bool parts_the_ways(const Bed *course)
{
    Point in = oriented(course, port_point(course->land->level, WAY_BACK));
    Point on = oriented(course, port_point(course->land->level, WAY_ON));
    return (in.y < course->across[in.x]) != (on.y < course->across[on.x]);
}

static int worth_of(const Land *land, int square)
{
    if (land->grounds[square] != GROUND_FLOOR) {
        return WORTH_OF_ROCK;
    }
    return land->is_cramped[square] ? WORTH_OF_PASSAGE : WORTH_OF_OPEN_FLOOR;
}

// The best part of the line that is no longer than `longest`, and meets nothing fixed or covered.
// A whole river looks far better than a part of one.
static Reach best_reach(const Land *land, Points line, size_t longest)
{
    Reach best = {0};
    Reach reach = {.line = line};
    for (size_t i = 0; i < line.count; i++) {
        int square = grid_square(land->grid, line.items[i].x, line.items[i].y);
        if (!land->leeway[square] || land->forms[square] || i - reach.first >= longest) {
            reach = (Reach){.line = line, .first = i + 1};
            continue;
        }
        reach.end = i + 1;
        reach.worth += worth_of(land, square);
        reach.worth *= reach.end - reach.first == line.count ? 2 : 1;
        best = reach.worth > best.worth ? reach : best;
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
int run_river(Land *land, Form form, int size)
{
    Reach best = {0};
    for (int i = 0; i < COURSES_TRIED; i++) {
        Bed course = draw_course(land, form);
        steer(&course);
        Reach reach = best_reach(land, squares_of(&course), (size_t)(size * 2 / 3));
        reach.worth += parts_the_ways(&course) ? reach.worth / 3 : 0;
        best = reach.worth > best.worth ? reach : best;
    }
    int length = (int)(best.end - best.first);
    if (length < SHORTEST_COURSE) {
        return NO_SQUARE;
    }
    flow_along(land, form, best, clamp_int(3 * size / (2 * length), NARROWEST, WIDEST));
    if (!best.first && best.end == best.line.count) {
        return NO_SQUARE;
    }
    Point end = best.line.items[best.end < best.line.count ? best.end - 1 : best.first];
    return grid_square(land->grid, end.x, end.y);
}
