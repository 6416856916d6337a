// What holds for every layout: size, symmetry, one region, and where the ways in and on lie.
#include "tests/support/levels.h"

static const char *const LAYOUTS[] = {"onion", "maze", "spiral", "rogue", "snake", "squarespiral"};

static void check_mirrors(const Grid *grid, int symmetry)
{
    for (int y = 0; y < grid->height; y++) {
        for (int x = 0; x < grid->width; x++) {
            bool wall = grid_get(grid, x, y) == CELL_WALL;
            CHECK((symmetry != 2 && symmetry != 4) ||
                  wall == (grid_get(grid, grid->width - 1 - x, y) == CELL_WALL));
            CHECK(symmetry < 3 || wall == (grid_get(grid, x, grid->height - 1 - y) == CELL_WALL));
        }
    }
}

static void check_border(const Grid *grid)
{
    for (int x = 0; x < grid->width; x++) {
        CHECK(grid_get(grid, x, 0) == CELL_WALL &&
              grid_get(grid, x, grid->height - 1) == CELL_WALL);
    }
    for (int y = 0; y < grid->height; y++) {
        CHECK(grid_get(grid, 0, y) == CELL_WALL && grid_get(grid, grid->width - 1, y) == CELL_WALL);
    }
}

static void check_shape(const Sweep *sweep, int symmetry)
{
    CHECK(sweep->grid->width == sweep->plan.shape.width);
    CHECK(sweep->grid->height == sweep->plan.shape.height);
    check_border(sweep->grid);
    check_mirrors(sweep->grid, symmetry);
    CHECK(is_one_region(sweep->arena, sweep->grid, way_of(sweep, WAY_BACK), FLOORS | DOORS));
}

TEST(every_layout_symmetry_and_doubling_is_one_region_of_exact_mirror_images)
{
    for (size_t layout = 0; layout < COUNT_OF(LAYOUTS); layout++) {
        for (int variant = 0; variant < 8; variant++) {
            int symmetry = 1 + variant / 2;
            const char *manifest = FORMAT("layoutstyle %s\nsymmetry %d\nexpand2x %d\ncount 100\n"
                                          "xsize 10..44\nysize 10..44\n",
                                          LAYOUTS[layout], symmetry, variant % 2);
            for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
                check_shape(&sweep, symmetry);
            }
        }
    }
}

TEST(every_layout_fits_the_smallest_and_the_most_lopsided_sizes)
{
    const Point sizes[] = {{10, 10}, {11, 10}, {10, 11}, {10, 70}, {70, 10}};
    for (size_t layout = 0; layout < COUNT_OF(LAYOUTS); layout++) {
        for (size_t i = 0; i < COUNT_OF(sizes); i++) {
            const char *manifest =
                FORMAT("layoutstyle %s\nsymmetry 1\ncount 60\nxsize %d\nysize %d", LAYOUTS[layout],
                       sizes[i].x, sizes[i].y);
            for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
                CHECK(sweep.grid->width == sizes[i].x && sweep.grid->height == sizes[i].y);
                check_shape(&sweep, 1);
            }
        }
    }
}

TEST(every_option_fits_at_40_by_40_however_it_is_mirrored_and_doubled)
{
    for (int options = 0; options < 128; options++) {
        const char *manifest =
            FORMAT("layoutstyle onion%s\nlayoutoptions1 %d\nxsize 40\nysize 40\n"
                   "symmetry 4\nexpand2x 1\ncount %d\n",
                   options < 8 ? " maze spiral rogue" : "", options, options < 8 ? 30 : 3);
        for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
            check_mirrors(sweep.grid, 4);
            CHECK(is_one_region(sweep.arena, sweep.grid, way_of(&sweep, WAY_ON), FLOORS | DOORS));
        }
    }
}

TEST(the_longest_side_is_written_and_read_back)
{
    bake_text("xsize 1000\nysize 12\n[chain wide]\n[chain tall]\nxsize 12\nysize 1000\n", "p.tar");
    must_run("verify p.tar");
    assert_contains(must_run("show p.tar wide").output, " 1000x12,");
}

TEST(symmetry_1_mirrors_nothing)
{
    for (Sweep sweep = sweep_of("symmetry 1\nlayoutstyle maze rogue spiral\ncount 30\n"
                                "xsize 30\nysize 30\n");
         next_level(&sweep);) {
        int unlike = 0;
        for (int i = 0; i < 30 * 30; i++) {
            unlike +=
                grid_get(sweep.grid, i % 30, i / 30) != grid_get(sweep.grid, 29 - i % 30, i / 30);
        }
        CHECK(unlike > 30);
    }
}

// The open squares that have walls on two opposite sides.
static int count_narrows(const Grid *grid)
{
    int narrows = 0;
    for (int square = 0; square < grid->size; square++) {
        narrows += grid_is_open(grid, square) &&
                   ((!grid_is_open(grid, square - 1) && !grid_is_open(grid, square + 1)) ||
                    (!grid_is_open(grid, square - grid->stride) &&
                     !grid_is_open(grid, square + grid->stride)));
    }
    return narrows;
}

TEST(doubling_leaves_no_passage_one_square_wide)
{
    const char *manifest = "symmetry 1\ncount 120\nxsize 30..41\nysize 30..41\nexpand2x 1\n";
    for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
        assert_int_equal(count_narrows(sweep.grid), 0);
    }
    for (Sweep sweep = sweep_of(replaced(manifest, "expand2x 1", "expand2x 0\nlayoutstyle maze"));
         next_level(&sweep);) {
        CHECK(count_narrows(sweep.grid) > 0);
    }
}

TEST(the_way_on_lies_far_from_the_way_in)
{
    for (size_t layout = 0; layout < COUNT_OF(LAYOUTS); layout++) {
        const char *manifest = FORMAT("layoutstyle %s\nxsize 50\nysize 50\ncount 100\n"
                                      "treasurestyle none\n",
                                      LAYOUTS[layout]);
        size_t total = 0;
        for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
            size_t steps = route_of_level(&sweep).count;
            CHECK(steps >= 25);
            CHECK(count_cells(sweep.grid, FLOORS) > 50 * 50 / 10);
            total += steps;
        }
        CHECK(total / 100 >= 50);
    }
}

TEST(orientation_says_on_which_side_the_way_on_lies)
{
    const Point directions[] = {[3] = {1, 0}, [4] = {-1, 0}, [5] = {0, -1}, [6] = {0, 1}};
    for (int orientation = 3; orientation <= 6; orientation++) {
        const char *manifest =
            FORMAT("orientation %d\ncount 150\nxsize 10..36\nysize 10..36\n", orientation);
        for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
            Point in = way_of(&sweep, WAY_BACK);
            Point on = way_of(&sweep, WAY_ON);
            Point toward = directions[orientation];
            CHECK((on.x - in.x) * toward.x + (on.y - in.y) * toward.y > 0);
        }
    }
}
