#include "tests/support/test.h"

#include "core/flood.h"
#include "core/grid.h"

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
