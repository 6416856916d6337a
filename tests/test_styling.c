// Floors, walls, doors, exits, signs, monsters, decor and the map's header.
#include "tests/support/levels.h"

#include <stdlib.h>

#define MEDIUM "xsize 24..36\nysize 24..36\n"

static bool joins_walls(const Grid *grid, int x, int y)
{
    return grid_get(grid, x, y) == CELL_WALL || grid_get(grid, x, y) == CELL_DOOR;
}

TEST(each_wall_is_the_piece_that_joins_its_neighbours)
{
    // By the sum of 1 left, 2 right, 4 above and 8 below.
    const char *const pieces[] = {"0",     "1_3", "1_4", "2_1_2", "1_2",   "2_2_4",
                                  "2_2_1", "3_1", "1_1", "2_2_3", "2_2_2", "3_3",
                                  "2_1_1", "3_4", "3_2", "4"};
    write_file("own/wallstyles/plain.style", "wall_0\n");
    unsigned seen = 0;
    for (Sweep sweep = sweep_of(MEDIUM "styles own\nwallstyle plain\ncount 60\n");
         next_level(&sweep);) {
        const Grid *grid = sweep.grid;
        PlacedList walls = sweep.level->layers[LAYER_WALL];
        assert_int_equal(walls.count, count_cells(grid, WALLS));
        for (size_t i = 0; i < walls.count; i++) {
            Point at = walls.items[i].at;
            int sum = joins_walls(grid, at.x - 1, at.y) + 2 * joins_walls(grid, at.x + 1, at.y) +
                      4 * joins_walls(grid, at.x, at.y - 1) + 8 * joins_walls(grid, at.x, at.y + 1);
            assert_string_equal(walls.items[i].entity->kind + strlen("wall_"), pieces[sum]);
            seen |= 1U << sum;
        }
    }
    assert_int_equal(seen | 1, 0xffff); // no layout has to leave a pillar
}

TEST(a_wall_that_has_no_pieces_is_used_as_it_is)
{
    write_file("own/wallstyles/odd.style", "altar_none\n");
    bake_text("styles own\nwallstyle odd\ndecorstyle none\nlayoutstyle onion\nlayoutoptions1 64\n"
              "xsize 10\nysize 10\ntreasurestyle none\n",
              "p/");
    assert_int_equal(
        count_in(read_file("p/maps/test/main/level1"), "arch altar_none\nmove_block all\n"), 36);
}

TEST(a_door_turns_with_its_wall)
{
    write_file("own/doorstyles/hdoors/pair.style", "door_2\n");
    write_file("own/doorstyles/vdoors/pair.style", "door_1\n");
    for (Sweep sweep = sweep_of(MEDIUM "styles own\ndoorstyle pair\ntreasurestyle none\ncount 30\n"
                                       "layoutstyle onion snake squarespiral\nexpand2x 0..1\n");
         next_level(&sweep);) {
        PlacedList doors = sweep.level->layers[LAYER_DOOR];
        CHECK(doors.count > 0 && (int)doors.count == count_cells(sweep.grid, DOORS));
        for (size_t i = 0; i < doors.count; i++) {
            Point at = doors.items[i].at;
            bool horizontal =
                joins_walls(sweep.grid, at.x - 1, at.y) && joins_walls(sweep.grid, at.x + 1, at.y);
            assert_string_equal(doors.items[i].entity->kind, horizontal ? "door_2" : "door_1");
        }
    }
}

static int count_kinds(PlacedList objects)
{
    Table kinds = {0};
    for (size_t i = 0; i < objects.count; i++) {
        table_add(test_arena, &kinds, objects.items[i].entity->kind);
    }
    return (int)kinds.count;
}

TEST(one_floor_tiles_a_level_unless_each_room_draws_its_own)
{
    const char *manifest = MEDIUM "floorstyle indoor\nlayoutstyle squarespiral\ncount 12\n";
    for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
        assert_int_equal(sweep.level->layers[LAYER_FLOOR].count,
                         sweep.grid->width * sweep.grid->height);
        assert_int_equal(count_kinds(sweep.level->layers[LAYER_FLOOR]), 1);
    }
    for (Sweep sweep = sweep_of(FORMAT("%smultiple_floors 1\n", manifest)); next_level(&sweep);) {
        PlacedList floors = sweep.level->layers[LAYER_FLOOR];
        CHECK(count_kinds(floors) > 1);
        for (size_t i = 1; i < floors.count; i++) {
            Point at = floors.items[i].at;
            CHECK(grid_get(sweep.grid, at.x, at.y) != CELL_FLOOR ||
                  grid_get(sweep.grid, at.x - 1, at.y) != CELL_FLOOR ||
                  object_of(floors.items[i].entity) == object_of(floors.items[i - 1].entity));
        }
    }
}

TEST(none_turns_a_style_off)
{
    const struct {
        const char *key;
        Layer layer;
    } cases[] = {{"floorstyle", LAYER_FLOOR},     {"wallstyle", LAYER_WALL},
                 {"doorstyle", LAYER_DOOR},       {"decorstyle", LAYER_DECOR},
                 {"monsterstyle", LAYER_MONSTER}, {"treasurestyle", LAYER_CHEST}};
    for (size_t off = 0; off < COUNT_OF(cases); off++) {
        const char *manifest = FORMAT(
            MEDIUM "layoutstyle onion\ntreasureoptions 64\ncount 5\n%s none\n", cases[off].key);
        for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
            for (size_t i = 0; i < COUNT_OF(cases); i++) {
                bool gone =
                    i == off || (cases[off].layer == LAYER_WALL && cases[i].layer == LAYER_DOOR);
                CHECK((sweep.level->layers[cases[i].layer].count == 0) == gone);
            }
        }
    }
}

TEST(orientation_picks_the_exits)
{
    write_file("own/exitstyles/up/ours.style", "stair_up\n");
    write_file("own/exitstyles/down/ours.style", "stair_down\n");
    write_file("own/exitstyles/generic/ours.style", "archway\n");
    const char *const expected[][2] = {
        {"stair_up", "stair_down"}, {"stair_down", "stair_up"}, {"archway", "archway"}};
    for (int orientation = 1; orientation <= 3; orientation++) {
        Sweep sweep = sweep_of(
            FORMAT("styles own\nexitstyle ours\norientation %d\ndungeon_depth 3\n", orientation));
        CHECK(next_level(&sweep) && next_level(&sweep));
        assert_string_equal(port_exit(sweep.level, WAY_BACK)->kind, expected[orientation - 1][0]);
        assert_string_equal(port_exit(sweep.level, WAY_ON)->kind, expected[orientation - 1][1]);
    }
}

TEST(an_exit_style_that_lacks_a_direction_borrows_one)
{
    write_file("own/exitstyles/down/pit.style", "hole\n");
    Sweep sweep = sweep_of("styles own\nexitstyle pit\norientation 1\ndungeon_depth 3\n");
    CHECK(next_level(&sweep) && next_level(&sweep));
    assert_string_equal(port_exit(sweep.level, WAY_ON)->kind, "hole");
    assert_contains(sweep.plan.ports.items[WAY_BACK].exits->name, "exitstyles/up/");
}

static bool is_beside(Point a, Point b)
{
    return abs(a.x - b.x) <= 1 && abs(a.y - b.y) <= 1;
}

TEST(the_sign_by_the_entrance_names_the_level)
{
    for (Sweep sweep = sweep_of(MEDIUM "dungeon_name Pit\ndungeon_level 7\ndungeon_depth 40\n");
         next_level(&sweep);) {
        PlacedList fixtures = sweep.level->layers[LAYER_FIXTURE];
        Placed sign = fixtures.items[fixtures.count - 1];
        assert_string_equal(sign.entity->kind, "sign");
        assert_contains(object_field(object_of(sign.entity), "msg"),
                        FORMAT("Pit level %d.", sweep.plan.number));
        assert_contains(object_field(object_of(sign.entity), "msg"), "generated");
        Point entry = way_of(&sweep, WAY_BACK);
        CHECK(abs(sign.at.x - entry.x) <= 2 && abs(sign.at.y - entry.y) <= 2);
    }
}

TEST(the_header_has_what_was_asked_and_no_difficulty)
{
    bake_text("xsize 13\nysize 12\n[chain plain]\n[chain dark]\ndarkness 4\noutdoor 1\nsign no\n"
              "dungeon_name endmsg\ndifficulty 9\n",
              "p/");
    const MapFile *plain = read_map("p/maps/test/plain/level1");
    const MapFile *dark = read_map("p/maps/test/dark/level1");
    CHECK(plain->width == 13 && plain->height == 12);
    CHECK(!object_field(plain->header, "darkness") && !object_field(plain->header, "outdoor"));
    assert_string_equal(object_field(dark->header, "darkness"), "4");
    assert_string_equal(object_field(dark->header, "outdoor"), "1");
    assert_string_equal(object_field(dark->header, "name"), "endmsg level 1");
    CHECK(!object_field(dark->header, "difficulty"));
    assert_contains(read_file("p/maps/test/plain/level1"), "arch sign\n");
    assert_lacks(read_file("p/maps/test/dark/level1"), "arch sign\n");
}

TEST(a_name_cannot_end_a_message_early)
{
    const char *const names[] = {"endmsg", "end", "arch orc", "@match *"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        bake_text(FORMAT(MEDIUM "treasureoptions 13\ndungeon_name %s\n", names[i]), "p/");
        must_run("verify p");
        assert_lacks(read_file("p/maps/test/main/level1"), FORMAT("\n%s level", names[i]));
    }
}

TEST(monsters_grow_with_the_difficulty_but_do_not_crowd_the_map)
{
    int64_t easier = 0;
    for (int difficulty = 1; difficulty <= 20; difficulty += 3) {
        int64_t experience = 0;
        const char *manifest = FORMAT(
            "xsize 40\nysize 40\ncount 20\nmonsterstyle undead\ndifficulty %d\n", difficulty);
        for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
            assert_in_range(sweep.level->layers[LAYER_MONSTER].count, difficulty == 1 ? 10 : 3,
                            40 * 40 / 8);
            experience += sweep.built.figures.of[FIGURE_EXPERIENCE];
        }
        CHECK(experience > easier);
        easier = experience;
    }
}

TEST(monsters_are_added_until_their_experience_suits_the_area)
{
    write_file("own/monsterstyles/even.style", "orc exp=1000\n");
    // Level 5 needs 16,000, which over 2,500 squares comes to 40 of these. One more passes it.
    for (Sweep sweep = sweep_of("styles own\nmonsterstyle even\ndifficulty 5\nxsize 50\nysize 50\n"
                                "layoutstyle maze\ncount 5\n");
         next_level(&sweep);) {
        assert_int_equal(sweep.level->layers[LAYER_MONSTER].count, 41);
    }
}

// Returns how many of them cover several squares.
static int check_monsters_stand_clear(const Sweep *sweep)
{
    PlacedList monsters = sweep->level->layers[LAYER_MONSTER];
    bool *taken = NEW_ARRAY(sweep->arena, bool, sweep->grid->size);
    int large = 0;
    for (size_t i = 0; i < monsters.count; i++) {
        large += object_squares(object_of(monsters.items[i].entity)) > 1;
        for (size_t part = 0; part < object_squares(object_of(monsters.items[i].entity)); part++) {
            Point at = placed_square(monsters.items[i], part);
            CHECK(grid_contains(sweep->grid, at) &&
                  grid_get(sweep->grid, at.x, at.y) == CELL_FLOOR);
            CHECK(!is_beside(at, way_of(sweep, WAY_BACK)) && !is_beside(at, way_of(sweep, WAY_ON)));
            CHECK(!taken[grid_square(sweep->grid, at.x, at.y)]);
            taken[grid_square(sweep->grid, at.x, at.y)] = true;
        }
    }
    return large;
}

TEST(monsters_of_any_size_keep_clear_of_walls_arrivals_and_each_other)
{
    write_file("own/monsterstyles/huge.style", "Greater_Demon\ntroll\ngiant\n4 orc\n");
    int large = 0;
    for (Sweep sweep = sweep_of("styles own\nmonsterstyle huge dragon\ndifficulty 30\ncount 300\n"
                                "xsize 10..40\nysize 10..40\n");
         next_level(&sweep);) {
        large += check_monsters_stand_clear(&sweep);
    }
    CHECK(large > 300);
}

TEST(decor_is_scattered_or_covers_the_floor_and_never_blocks)
{
    write_file("own/decorstyles/rubble.style", "wall_0\n");
    for (int options = 0; options <= 2; options++) {
        const char *manifest =
            FORMAT(MEDIUM "styles own\ndecorstyle rubble\ncount 20\ndecoroptions %d\n", options);
        for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
            PlacedList decor = sweep.level->layers[LAYER_DECOR];
            size_t percent = 100 * decor.count / (size_t)count_cells(sweep.grid, FLOORS);
            assert_in_range(percent, options < 2 ? 8 : 85, options < 2 ? 11 : 100);
            CHECK(!object_has(object_of(decor.items[0].entity), TRAIT_BLOCKS));
        }
    }
}
