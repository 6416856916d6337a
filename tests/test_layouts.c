// What makes each layout its kind, and what each of its options does.
#include "tests/support/levels.h"

#include "core/numbers.h"

#include <stdlib.h>

enum { LEVELS = 60 };

static const Point STEPS[SIDES] = {
    [WEST] = {-1, 0}, [EAST] = {1, 0}, [NORTH] = {0, -1}, [SOUTH] = {0, 1}};

// With no treasure, whose vaults would add doors of their own.
static Sweep layout_sweep(const char *layout, int options, const char *keys)
{
    return sweep_of(FORMAT("xsize 45\nysize 41\nsymmetry 1\norientation 1\ntreasurestyle none\n"
                           "[chain c]\ncount %d\nlayoutstyle %s\nlayoutoptions1 %d\n%s\n",
                           LEVELS, layout, options, keys));
}

static int total_of(int (*measure)(const Sweep *), const char *layout, int options)
{
    int total = 0;
    for (Sweep sweep = layout_sweep(layout, options, ""); next_level(&sweep);) {
        total += measure(&sweep);
    }
    return total;
}

static int count_in_box(const Grid *grid, Box box, unsigned cells)
{
    int count = 0;
    for (int y = box.top; y <= box.bottom; y++) {
        for (int x = box.left; x <= box.right; x++) {
            count += (cells >> grid_get(grid, x, y) & 1) != 0;
        }
    }
    return count;
}

// The box round all that can be reached from the way on over these cells.
static Box extent_of(const Sweep *sweep, unsigned cells)
{
    Point start = way_of(sweep, WAY_ON);
    const bool *reached = flood(sweep->arena, sweep->grid, start, cells);
    Box box = {start.x, start.y, start.x, start.y};
    for (int square = 0; square < sweep->grid->size; square++) {
        Point at = reached[square] ? grid_point(sweep->grid, square) : start;
        box = (Box){min_int(box.left, at.x), min_int(box.top, at.y), max_int(box.right, at.x),
                    max_int(box.bottom, at.y)};
    }
    return box;
}

// Onion

// How far from the heart stand the walls that close off one of its sides whole.
static Squares walls_beyond(const Sweep *sweep, int side)
{
    Box heart = extent_of(sweep, FLOORS);
    Point step = STEPS[side];
    Box line = {step.x > 0 ? heart.right : heart.left, step.y > 0 ? heart.bottom : heart.top,
                step.x < 0 ? heart.left : heart.right, step.y < 0 ? heart.top : heart.bottom};
    Squares distances = {0};
    for (int distance = 1;; distance++) {
        line =
            (Box){line.left + step.x, line.top + step.y, line.right + step.x, line.bottom + step.y};
        if (!grid_contains(sweep->grid, (Point){line.left, line.top})) {
            return distances;
        }
        if (!count_in_box(sweep->grid, line, FLOORS)) {
            PUSH(sweep->arena, distances, distance);
        }
    }
}

TEST(an_onion_has_its_layers_on_the_sides_that_its_options_say)
{
    const struct {
        int options, layers;
        size_t walls[SIDES]; // the border included
    } cases[] = {
        {1, 1, {2, 2, 2, 2}}, {1, 5, {6, 6, 6, 6}},  {4, 3, {4, 4, 4, 1}},
        {8, 3, {4, 1, 4, 1}}, {17, 3, {3, 3, 3, 3}}, {33, 3, {4, 4, 4, 4}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *layers = FORMAT("layoutoptions2 %d", cases[i].layers);
        for (Sweep sweep = layout_sweep("onion", cases[i].options, layers); next_level(&sweep);) {
            for (int side = 0; side < SIDES; side++) {
                assert_int_equal(walls_beyond(&sweep, side).count, cases[i].walls[side]);
            }
            CHECK(count_cells(sweep.grid, DOORS) >= cases[i].layers);
        }
    }
}

static int is_evenly_spaced(const Sweep *sweep)
{
    bool even = true;
    for (int side = 0; side < SIDES; side++) {
        Squares walls = walls_beyond(sweep, side);
        for (size_t i = 2; i < walls.count; i++) {
            even = even && walls.items[i] - walls.items[i - 1] == walls.items[1] - walls.items[0];
        }
    }
    return even;
}

// Whether a straight walk leads from the heart to the border.
static int has_doors_in_line(const Sweep *sweep)
{
    const Grid *grid = sweep->grid;
    Box heart = extent_of(sweep, FLOORS);
    bool clear = false;
    for (int x = heart.left; x <= heart.right; x++) {
        clear = clear || !count_in_box(grid, (Box){x, 1, x, heart.top}, WALLS) ||
                !count_in_box(grid, (Box){x, heart.bottom, x, grid->height - 2}, WALLS);
    }
    for (int y = heart.top; y <= heart.bottom; y++) {
        clear = clear || !count_in_box(grid, (Box){1, y, heart.left, y}, WALLS) ||
                !count_in_box(grid, (Box){heart.right, y, grid->width - 2, y}, WALLS);
    }
    return clear;
}

static int has_cross_walls(const Sweep *sweep)
{
    return count_cells(sweep->grid, DOORS) >= (int)walls_beyond(sweep, WEST).count;
}

static int count_floor(const Sweep *sweep)
{
    return count_cells(sweep->grid, FLOORS);
}

TEST(an_onions_other_options_each_show)
{
    assert_int_equal(total_of(is_evenly_spaced, "onion", 1), LEVELS);
    assert_in_range(total_of(is_evenly_spaced, "onion", 33), 0, LEVELS / 10);
    assert_int_equal(total_of(has_doors_in_line, "onion", 3), LEVELS);
    assert_in_range(total_of(has_doors_in_line, "onion", 1), 0, LEVELS / 10);
    assert_in_range(total_of(has_cross_walls, "onion", 1), LEVELS / 8, LEVELS * 3 / 5);
    assert_int_equal(total_of(count_floor, "onion", 64), LEVELS * 43 * 39);
}

// Maze

// The squares of floor with nothing but floor all round.
static int count_hall_squares(const Sweep *sweep)
{
    int count = 0;
    for (int y = 1; y < sweep->grid->height - 1; y++) {
        for (int x = 1; x < sweep->grid->width - 1; x++) {
            count += count_in_box(sweep->grid, (Box){x - 1, y - 1, x + 1, y + 1}, FLOORS) == 9;
        }
    }
    return count;
}

static int has_doors(const Sweep *sweep)
{
    return count_cells(sweep->grid, DOORS) > 0;
}

static int has_no_loop(const Sweep *sweep)
{
    return is_one_region(sweep->arena, sweep->grid, (Point){0, 0}, WALLS);
}

TEST(a_maze_has_no_loops_and_only_a_sparse_one_has_halls)
{
    assert_int_equal(total_of(has_no_loop, "maze", 0), LEVELS);
    assert_int_equal(total_of(has_no_loop, "maze", 1), LEVELS);
    assert_int_equal(total_of(count_hall_squares, "maze", 1), 0);
    CHECK(total_of(count_hall_squares, "maze", 0) > LEVELS * 45 * 41 / 20);
    assert_in_range(total_of(has_doors, "maze", 1), LEVELS / 4, LEVELS * 3 / 4);
}

// Spirals

// How often the route goes a quarter of the way round its end, less how often it goes back.
static int count_quarter_turns(const Sweep *sweep)
{
    Points route = route_of_level(sweep);
    Point centre = way_of(sweep, WAY_ON);
    int turns = 0;
    for (int i = 0, last = 0; i < (int)route.count; i++) {
        bool right = route.items[i].x > centre.x;
        int quarter = route.items[i].y > centre.y ? 3 - right : right;
        int change = i ? (quarter - last + 4) % 4 : 0;
        turns += (change == 1) - (change == 3);
        last = quarter;
    }
    return abs(turns);
}

TEST(a_spiral_coils_round_its_way_on)
{
    for (int options = 0; options < 8; options++) {
        for (Sweep sweep = layout_sweep("spiral", options, ""); next_level(&sweep);) {
            CHECK(count_quarter_turns(&sweep) >= 6);
            CHECK(box_contains(box_inset(grid_box(sweep.grid), 13), way_of(&sweep, WAY_ON)));
        }
    }
}

TEST(a_regular_or_a_fine_spiral_has_more_coils)
{
    int plain = total_of(count_quarter_turns, "spiral", 4);
    CHECK(total_of(count_quarter_turns, "spiral", 4 | 1) > plain * 11 / 10);
    CHECK(total_of(count_quarter_turns, "spiral", 4 | 2) > plain * 3 / 2);
}

TEST(only_a_fitted_spiral_fills_a_wide_map)
{
    for (int fitted = 0; fitted <= 4; fitted += 4) {
        for (Sweep sweep = layout_sweep("spiral", 1 | fitted, "xsize 90"); next_level(&sweep);) {
            Box tunnel = extent_of(&sweep, FLOORS | DOORS);
            CHECK(fitted ? tunnel.left == 1 && tunnel.right == 88
                         : tunnel.right - tunnel.left < 41);
        }
    }
}

// Snake and square spiral

static void check_route_passes_every_door(const Sweep *sweep)
{
    Points route = route_of_level(sweep);
    int passed = 0;
    for (size_t i = 0; i < route.count; i++) {
        passed += grid_get(sweep->grid, route.items[i].x, route.items[i].y) == CELL_DOOR;
    }
    assert_int_equal(passed, count_cells(sweep->grid, DOORS));
}

// The walls from side to side that have a door at one end. Those doors must alternate.
static int count_dividers(const Grid *grid, bool upright)
{
    int dividers = 0;
    int last_end = -1;
    for (int i = 1; i < (upright ? grid->width : grid->height) - 1; i++) {
        Box line = upright ? (Box){i, 1, i, grid->height - 2} : (Box){1, i, grid->width - 2, i};
        if (!count_in_box(grid, line, FLOORS) && count_in_box(grid, line, DOORS) == 1) {
            int end = grid_get(grid, line.right, line.bottom) == CELL_DOOR;
            CHECK(end != last_end && (end || grid_get(grid, line.left, line.top) == CELL_DOOR));
            last_end = end;
            dividers++;
        }
    }
    return dividers;
}

TEST(a_snakes_route_passes_through_every_strip)
{
    int upright = 0;
    int with_rooms = 0;
    for (Sweep sweep = layout_sweep("snake", 0, ""); next_level(&sweep);) {
        int dividers = count_dividers(sweep.grid, true) + count_dividers(sweep.grid, false);
        CHECK(dividers >= 3);
        check_route_passes_every_door(&sweep);
        upright += count_dividers(sweep.grid, true) > 0;
        with_rooms += count_cells(sweep.grid, DOORS) > dividers;
    }
    assert_in_range(upright, LEVELS / 4, LEVELS * 3 / 4);
    assert_in_range(with_rooms, LEVELS / 4, LEVELS * 3 / 4);
}

TEST(a_square_spirals_route_takes_every_turn)
{
    for (Sweep sweep = layout_sweep("squarespiral", 0, ""); next_level(&sweep);) {
        CHECK(count_quarter_turns(&sweep) >= 10);
        CHECK(count_cells(sweep.grid, DOORS) >= 10);
        check_route_passes_every_door(&sweep);
    }
}

// Rogue

// A rectangular room has four, and the stepped edge of a round one has more.
static int count_room_corners(const Sweep *sweep)
{
    const Grid *grid = sweep->grid;
    int corners = 0;
    for (int square = 0; square < grid->size; square++) {
        for (int i = 0; i < 4 && grid_is_floor(grid, square); i++) {
            int across = grid->steps[WEST + i % 2];
            int along = grid->steps[NORTH + i / 2];
            corners += !grid_is_open(grid, square + across) &&
                       !grid_is_open(grid, square + along) &&
                       grid_is_floor(grid, square - across - along);
        }
    }
    return corners;
}

TEST(a_rogue_level_is_rooms_in_rock_behind_doors)
{
    for (Sweep sweep = layout_sweep("rogue", 0, ""); next_level(&sweep);) {
        assert_in_range(count_floor(&sweep), 45 * 41 / 10, 45 * 41 * 6 / 10);
        CHECK(count_hall_squares(&sweep) > 20 && count_cells(sweep.grid, DOORS) >= 3);
    }
}

TEST(rogue_rooms_are_rectangular_round_or_mixed)
{
    int mixed = total_of(count_room_corners, "rogue", 0);
    CHECK(total_of(count_room_corners, "rogue", 1) < mixed * 9 / 10);
    CHECK(total_of(count_room_corners, "rogue", 2) > mixed * 11 / 10);
}
