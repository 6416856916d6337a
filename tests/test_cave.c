// `layoutstyle cave`.
#include "tests/support/levels.h"

#include "core/boxes.h"
#include "core/flood.h"

static Sweep caves(const char *settings)
{
    return sweep_of(FORMAT("generator 2\nlayoutstyle cave\n%s\n", settings));
}

TEST(a_cave_needs_generator_2)
{
    assert_contains(refusal_of("layoutstyle rogue cave\n"),
                    "cave is no layout of generator 1: add 'generator 2'");
}

TEST(a_cave_of_any_shape_can_be_walked_without_diagonal_steps)
{
    static const char *const SIZES[] = {"xsize 10..14\nysize 10..14\nroom_size 3..25",
                                        "xsize 10\nysize 90\nloops 0",
                                        "xsize 23..60\nysize 23..60\nsymmetry 1..4\nexpand2x 0..1"};
    for (size_t i = 0; i < COUNT_OF(SIZES); i++) {
        const char *settings = FORMAT("dungeon_depth 30\nspecial_rooms 0\n%s", SIZES[i]);
        for (Sweep sweep = caves(settings); next_level(&sweep);) {
            Grid grid = *sweep.grid;
            grid.has_no_diagonal_steps = true;
            Flood all = flood_new(sweep.arena, &grid);
            flood_run(&all, &grid, sweep.level->ports.items[WAY_BACK].square);
            CHECK(flood_reached_all(&all));
            CHECK(sweep.level->rooms.count >= 1);
        }
    }
}

TEST(a_caves_chambers_are_rooms_of_many_sizes_and_none_is_a_plain_box)
{
    Sweep sweep = caves("dungeon_depth 20\nxsize 60\nysize 45\nsymmetry 1\nspecial_rooms 0\n"
                        "ornamentstyle none\nroom_size 15");
    while (next_level(&sweep)) {
        Rooms rooms = sweep.level->rooms;
        CHECK(rooms.count >= 8 && sweep.level->connections.count >= rooms.count - 1);
        int large = 0;
        int small = 0;
        for (size_t i = 0; i < rooms.count; i++) {
            Box box = rooms.items[i].box;
            int area = box_width(box) * box_height(box);
            large += area >= 100;
            small += area <= 50;
            CHECK(area < 100 || !box_is_floor(sweep.grid, box));
        }
        CHECK(large && small);
        int percent = 100 * grid_count_open(sweep.grid) / (60 * 45);
        CHECK(percent >= 30 && percent <= 65);
    }
}
