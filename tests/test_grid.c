#include "tests/support/test.h"

#include "core/flood.h"
#include "core/grid.h"
#include "core/random.h"

#include <stdlib.h>

static Grid drawn_grid(const char *picture)
{
    Strings rows = lines_of(picture);
    Grid grid = grid_new(test_arena, (int)strlen(rows.items[0]), (int)rows.count, CELL_FLOOR);
    for (int y = 0; y < grid.height; y++) {
        for (int x = 0; x < grid.width; x++) {
            char drawn = rows.items[y][x];
            grid_set(&grid, x, y, drawn == '#' ? CELL_WALL : drawn == '+' ? CELL_DOOR : CELL_FLOOR);
        }
    }
    return grid;
}

TEST(a_room_has_walls_and_the_grid_a_frame)
{
    Grid grid = grid_new(test_arena, 7, 5, CELL_FLOOR);
    grid_room(&grid, (Box){1, 1, 5, 3}, CELL_DOOR);
    Grid expected = drawn_grid(".......\n"
                               ".#####.\n"
                               ".#+++#.\n"
                               ".#####.\n"
                               ".......\n");
    assert_memory_equal(grid.cells, expected.cells, (size_t)grid.size);
    assert_int_equal(grid_count_open(&grid), 23);
    CHECK(grid_get(&grid, -1, -1) == CELL_VOID && grid_get(&grid, 7, 4) == CELL_VOID);
    CHECK(same_point(grid_point(&grid, grid_square(&grid, 6, 4)), (Point){6, 4}));
    CHECK(grid_contains(&grid, (Point){6, 4}) && !grid_contains(&grid, (Point){7, 4}));
}

TEST(distances_go_through_doors_and_across_corners)
{
    Grid grid = drawn_grid("..+.#.#.\n"
                           "..#.#.##\n"
                           "###..#..\n");
    const char *const expected[] = {"0123-6--", "11-3-5--", "---44-67"};
    const int *distances = grid_distances(test_arena, &grid, grid_square(&grid, 0, 0));
    for (int y = 0; y < grid.height; y++) {
        for (int x = 0; x < grid.width; x++) {
            trying("%d,%d", x, y);
            assert_int_equal(distances[grid_square(&grid, x, y)],
                             expected[y][x] == '-' ? UNREACHED : expected[y][x] - '0');
        }
    }
}

// Lowers each square to one more than its nearest neighbour until nothing changes.
static int *slow_distances(const Grid *grid, int start)
{
    int *distances = NEW_ARRAY(test_arena, int, grid->size);
    for (int square = 0; square < grid->size; square++) {
        distances[square] = square == start ? 0 : UNREACHED;
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (int square = 0; square < grid->size; square++) {
            for (int side = 0; side < NEIGHBOURS && grid_is_open(grid, square); side++) {
                int beside = distances[square + grid->steps[side]];
                if (beside != UNREACHED &&
                    (distances[square] == UNREACHED || beside + 1 < distances[square])) {
                    distances[square] = beside + 1;
                    changed = true;
                }
            }
        }
    }
    return distances;
}

static void check_flood(Flood *flood, const Grid *grid, int start)
{
    flood_run(flood, grid, start);
    const int *expected = slow_distances(grid, start);
    assert_memory_equal(flood_distances(test_arena, flood), expected,
                        (size_t)grid->size * sizeof(int));
    int reached = 0;
    for (int square = 0; square < grid->size; square++) {
        reached += expected[square] != UNREACHED;
    }
    CHECK(flood_reached_all(flood) == (reached == grid_count_open(grid)));
    for (size_t i = 1; i < flood->front_count; i++) {
        CHECK(flood_front(flood, i - 1).distance <= flood_front(flood, i).distance);
    }
}

TEST(a_flood_crosses_from_word_to_word_at_any_width)
{
    const int widths[] = {1, 6, 7, 61, 62, 63, 64, 65, 126, 127, 128, 200};
    Random random = random_stream(1, "caves");
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        Grid grid = grid_new(test_arena, widths[i], 9, CELL_FLOOR);
        Flood flood = flood_new(test_arena, &grid);
        for (int wall_percent = 0; wall_percent <= 60; wall_percent += 4) {
            trying("%d wide, %d%% wall", grid.width, wall_percent);
            for (int at = 0; at < grid.width * grid.height; at++) {
                Cell open = (Cell)random_between(&random, CELL_DOOR, CELL_HEART);
                grid_set(&grid, at % grid.width, at / grid.width,
                         random_percent(&random, wall_percent) ? CELL_WALL : open);
            }
            int x = random_below(&random, grid.width);
            grid_set(&grid, x, 4, CELL_FLOOR);
            check_flood(&flood, &grid, grid_square(&grid, x, 4));
        }
    }
}

static const Point AROUND[NEIGHBOURS] = {{0, 0}, {1, 0}, {2, 0}, {0, 1},
                                         {2, 1}, {0, 2}, {1, 2}, {2, 2}};

// `open` has a bit for each neighbour.
static bool hang_together(unsigned open)
{
    unsigned reached = open & -open;
    for (int step = 0; step < NEIGHBOURS * NEIGHBOURS * NEIGHBOURS; step++) {
        int from = step / NEIGHBOURS % NEIGHBOURS;
        int to = step % NEIGHBOURS;
        if (reached >> from & 1 && abs(AROUND[from].x - AROUND[to].x) <= 1 &&
            abs(AROUND[from].y - AROUND[to].y) <= 1) {
            reached |= open & 1U << to;
        }
    }
    return reached == open;
}

TEST(a_square_can_be_spared_just_when_its_neighbours_hang_together)
{
    for (unsigned open = 0; open < 256; open++) {
        trying("neighbourhood %#x", open);
        Grid grid = grid_new(test_arena, 3, 3, CELL_FLOOR);
        for (int i = 0; i < NEIGHBOURS; i++) {
            grid_set(&grid, AROUND[i].x, AROUND[i].y, open >> i & 1 ? CELL_FLOOR : CELL_WALL);
        }
        assert_int_equal(grid_can_spare(&grid, grid_square(&grid, 1, 1)), hang_together(open));
    }
}
