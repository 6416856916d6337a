// The six layouts beyond the guide's: that they always fit, and what makes each its kind.
#include "tests/support/levels.h"

#include "core/boxes.h"
#include "core/numbers.h"
#include "stages/layout/layout.h"

static const char *const NAMES[] = {"corridored", "warren",      "digger",
                                    "patchwork",  "wallcrawler", "crawl"};

// Levels with nothing but the layout in them.
static Sweep bare(const char *layout, int width, int height, const char *settings)
{
    return sweep_of(FORMAT("layoutstyle %s\nxsize %d\nysize %d\nsymmetry 1\ndungeon_depth 20\n"
                           "orientation 1\ntreasurestyle none\ndoorstyle door\n%s\n",
                           layout, width, height, settings));
}

// Counts the groups of cells from `least` to `most`, joined on `sides` sides. With `needs_block`,
// only those that hold a 2x2 block.
static int count_groups(const Grid *grid, Cell least, Cell most, int sides, bool needs_block)
{
    Arena *arena = arena_child(test_arena);
    bool *seen = NEW_ARRAY(arena, bool, grid->size);
    int groups = 0;
    for (int start = 0; start < grid->size; start++) {
        Squares waiting = {0};
        PUSH(arena, waiting, start);
        bool counts = false;
        while (waiting.count) {
            int square = waiting.items[--waiting.count];
            if (seen[square] || grid->cells[square] < least || grid->cells[square] > most) {
                continue;
            }
            seen[square] = true;
            Point at = grid_point(grid, square);
            counts = counts || !needs_block ||
                     box_holds(grid, (Box){at.x, at.y, at.x + 1, at.y + 1}, least, most);
            for (int side = 0; side < sides; side++) {
                PUSH(arena, waiting, square + grid->steps[side]);
            }
        }
        groups += counts;
    }
    arena_free(arena);
    return groups;
}

static int count_regions(const Grid *grid)
{
    return count_groups(grid, CELL_DOOR, CELL_FLOOR, SIDES, false);
}

// Each piece of wall that is apart from the border has a loop round it.
static int count_loops(const Grid *grid)
{
    return count_groups(grid, CELL_WALL, CELL_WALL, NEIGHBOURS, false) - 1;
}

static int count_rooms(const Grid *grid)
{
    return count_groups(grid, CELL_FLOOR, CELL_FLOOR, SIDES, true);
}

static int open_sides(const Grid *grid, int square)
{
    int sides = 0;
    for (int side = 0; grid_is_open(grid, square) && side < SIDES; side++) {
        sides |= grid_is_open(grid, square + grid->steps[side]) << side;
    }
    return sides;
}

static int count_dead_ends(const Grid *grid)
{
    int count = 0;
    for (int square = 0; square < grid->size; square++) {
        int sides = open_sides(grid, square);
        count += sides && !(sides & (sides - 1));
    }
    return count;
}

static int count_bends(const Grid *grid)
{
    int count = 0;
    for (int square = 0; square < grid->size; square++) {
        int sides = open_sides(grid, square);
        count += sides == 5 || sides == 6 || sides == 9 || sides == 10;
    }
    return count;
}

static int total(int (*count)(const Grid *), const char *layout, const char *settings)
{
    int sum = 0;
    for (Sweep sweep = bare(layout, 51, 51, settings); next_level(&sweep);) {
        sum += count(sweep.grid);
    }
    return sum;
}

static void check_sound(const Sweep *sweep)
{
    const Grid *grid = sweep->grid;
    const Shape *shape = &sweep->plan.shape;
    CHECK(grid->width == shape->width && grid->height == shape->height);
    CHECK(count_regions(grid) == 1);
    for (int side = 0; side < SIDES; side++) {
        CHECK(box_is_wall(grid, box_edge(grid_box(grid), side, 1)));
    }
    for (int y = 0; !shape->room && y < grid->height; y++) {
        for (int x = 0; x < grid->width; x++) {
            int image_x = shape->mirrors & MIRROR_LEFT_RIGHT ? grid->width - 1 - x : x;
            int image_y = shape->mirrors & MIRROR_TOP_BOTTOM ? grid->height - 1 - y : y;
            bool is_wall = grid_get(grid, x, y) == CELL_WALL;
            CHECK(is_wall == (grid_get(grid, image_x, y) == CELL_WALL));
            CHECK(is_wall == (grid_get(grid, x, image_y) == CELL_WALL));
        }
    }
}

static void check_all_layouts(const char *keys)
{
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        Sweep sweep = sweep_of(FORMAT("layoutstyle %s\n%s", NAMES[i], keys));
        while (next_level(&sweep)) {
            check_sound(&sweep);
        }
    }
}

#define ANY_SETTINGS                                                                               \
    "corridor_width 1..9\nroom_count 0..60\nroom_size 3..25\ndead_end_rooms 0..100\n"              \
    "twistiness 0..100\nsparseness 0..90\nloops 0..100\nopenness 0..100\ngenerations 1..30\n"      \
    "columns 0..100\npyramids 0..100\npatchstyle twisty caverns ruins\nlayoutoptions1 0..63\n"
#define ANY_WAYS "orientation 1..6\nexpand2x 0..1\ntreasureoptions 1..31\nside_dungeons 30\n"

TEST(each_fits_the_smallest_sizes_with_any_settings)
{
    check_all_layouts("dungeon_depth 300\nxsize 10..13\nysize 10..13\n" ANY_SETTINGS ANY_WAYS);
    check_all_layouts("dungeon_depth 300\nxsize 17..25\nysize 17..25\n" ANY_SETTINGS ANY_WAYS);
}

TEST(each_fits_the_usual_sizes_with_hand_made_rooms)
{
    check_all_layouts("dungeon_depth 100\nspecial_rooms 50\n" ANY_WAYS);
    check_all_layouts("dungeon_depth 100\nspecial_rooms 50\n" ANY_SETTINGS ANY_WAYS);
}

TEST(every_combination_fits_40_by_40)
{
    const char *keys = "dungeon_depth 20\nxsize 40\nysize 40\nsymmetry 4\nexpand2x 1\n"
                       "treasureoptions 31\nlayoutoptions1 63\n";
    check_all_layouts(keys);
}

TEST(each_fills_a_long_strip_from_end_to_end)
{
    for (size_t i = 0; i < 2 * COUNT_OF(NAMES); i++) {
        Sweep sweep = bare(NAMES[i / 2], i % 2 ? 10 : 1000, i % 2 ? 1000 : 10, "");
        while (next_level(&sweep)) {
            check_sound(&sweep);
            CHECK(grid_count_open(sweep.grid) > 1500);
        }
    }
}

TEST(the_sparsest_levels_still_have_their_ways_far_apart)
{
    const char *keys = "dungeon_depth 20\nsparseness 90\nopenness 0\nloops 0\norientation 1..6\n";
    check_all_layouts(FORMAT("%sxsize 10\nysize 1000\n", keys));
    check_all_layouts(FORMAT("%sxsize 20\nysize 64\n", keys));
}

TEST(an_unset_layout_is_one_of_the_guides)
{
    LevelPlans levels = level_plans("dungeon_depth 200\n");
    for (size_t i = 0; i < levels.count * COUNT_OF(NAMES); i++) {
        CHECK(levels.items[i / COUNT_OF(NAMES)].shape.layout !=
              layout_named(NAMES[i % COUNT_OF(NAMES)]));
    }
}

TEST(plan_shows_the_settings_that_a_layout_reads)
{
    write_file("m", "layoutstyle warren\nloops 12\nopenness 5\n");
    Result plan = must_run("plan m");
    assert_contains(plan.output, "loops 12,");
    assert_contains(plan.output, "twistiness 40,");
    assert_lacks(plan.output, "openness");
    assert_string_equal(plan.messages,
                        "m:3: warning: openness is ignored where layoutstyle is warren\n");
}

TEST(a_corridor_lies_where_its_bit_says)
{
    static const Box PLACES[] = {{15, 1, 17, 31}, {1, 15, 31, 17}, {29, 1, 31, 31},
                                 {1, 1, 3, 31},   {1, 29, 31, 31}, {1, 1, 31, 3}};
    for (int options = 1; options < 64; options++) {
        const char *keys = FORMAT("corridor_width 3\nlayoutoptions1 %d", options);
        for (Sweep sweep = bare("corridored", 33, 33, keys); next_level(&sweep);) {
            for (size_t bit = 0; bit < COUNT_OF(PLACES); bit++) {
                CHECK(box_is_floor(sweep.grid, PLACES[bit]) == (options >> bit & 1));
            }
            CHECK(count_rooms(sweep.grid) > 4);
        }
    }
}

TEST(corridors_on_the_mirrors_become_a_castles_great_halls)
{
    Sweep sweep = sweep_of("layoutstyle corridored\nlayoutoptions1 20\nsymmetry 4\nxsize 41\n"
                           "ysize 31\ntreasurestyle none\ndungeon_depth 10\n");
    while (next_level(&sweep)) {
        CHECK(box_is_floor(sweep.grid, (Box){19, 1, 21, 29}));
        CHECK(box_is_floor(sweep.grid, (Box){1, 14, 39, 16}));
    }
}

TEST(corridors_that_cannot_fit_name_the_size_that_would)
{
    assert_contains(refusal_of("layoutstyle corridored\nlayoutoptions1 63\nxsize 12\n"),
                    "the corridors of layoutoptions1 63 is 13x13");
}

TEST(no_room_is_larger_than_room_size)
{
    for (size_t i = 0; i < 2; i++) {
        const char *keys = i ? "room_size 5" : "room_size 5\ncorridor_width 1";
        for (Sweep sweep = bare(NAMES[i], 45, 45, keys); next_level(&sweep);) {
            for (int square = 0; square < sweep.grid->size; square++) {
                Point at = grid_point(sweep.grid, square);
                CHECK(!box_is_floor(sweep.grid, (Box){at.x, at.y, at.x + 5, at.y + 1}));
                CHECK(!box_is_floor(sweep.grid, (Box){at.x, at.y, at.x + 1, at.y + 5}));
            }
        }
    }
}

TEST(a_warren_has_the_rooms_asked_for)
{
    for (int rooms = 0; rooms <= 24; rooms += 6) {
        Sweep sweep = bare("warren", 50, 51, FORMAT("room_count %d", rooms));
        while (next_level(&sweep)) {
            assert_int_equal(count_rooms(sweep.grid), rooms);
        }
    }
}

TEST(a_warrens_loops_take_the_place_of_dead_ends)
{
    assert_int_equal(total(count_loops, "warren", "room_count 0\nloops 0"), 0);
    assert_int_equal(total(count_dead_ends, "warren", "room_count 0\nloops 100"), 0);
    for (Sweep sweep = bare("warren", 51, 51, ""); next_level(&sweep);) {
        CHECK(count_loops(sweep.grid) >= 3);
    }
}

TEST(a_warren_is_as_sparse_and_twisty_as_asked)
{
    // A tree of n nodes has n - 1 passages, and there are 625 nodes to start with.
    assert_int_equal(total(grid_count_open, "warren", "room_count 0\nloops 0\nsparseness 0"),
                     20 * (2 * 625 - 1));
    assert_int_equal(total(grid_count_open, "warren", "room_count 0\nloops 0\nsparseness 60"),
                     20 * (2 * 250 - 1));
    CHECK(total(count_bends, "warren", "twistiness 100") >
          2 * total(count_bends, "warren", "twistiness 0"));
}

TEST(a_warrens_rooms_can_swallow_its_dead_ends)
{
    int anywhere = total(count_dead_ends, "warren", "loops 0\nroom_count 8\ndead_end_rooms 0");
    int on_ends = total(count_dead_ends, "warren", "loops 0\nroom_count 8\ndead_end_rooms 100");
    CHECK(on_ends < anywhere - 20 * 4);
}

TEST(a_digger_is_a_starfish_until_it_has_loops)
{
    int cured = 0;
    for (int loops = 0; loops <= 100; loops += 100) {
        for (Sweep sweep = bare("digger", 61, 61, FORMAT("room_size 7\nloops %d", loops));
             next_level(&sweep);) {
            Box hall = {26, 26, 34, 34};
            CHECK(box_is_floor(sweep.grid, hall) && count_rooms(sweep.grid) > 10);
            CHECK((count_loops(sweep.grid) > 0) == (loops > 0));
            CHECK(count_dead_ends(sweep.grid) == 0);
            Grid without_hall = *sweep.grid;
            without_hall.cells =
                arena_copy(sweep.arena, sweep.grid->cells, (size_t)sweep.grid->size);
            grid_fill(&without_hall, hall, CELL_WALL);
            cured += loops && count_regions(&without_hall) == 1;
            CHECK(loops || count_regions(&without_hall) > 1);
        }
    }
    CHECK(cured >= 10);
}

TEST(a_patchwork_is_made_of_a_teams_templates)
{
    write_file("own/patchstyles/posts.style", "# posts\r\n2 X__ ... ...  Fixed # only these\r\n");
    Sweep sweep = bare("patchwork", 20, 20, "styles own\npatchstyle posts");
    while (next_level(&sweep)) {
        for (int i = 0; i < 18 * 18; i++) {
            bool is_post = i % 18 % 3 == 0 && i / 18 % 3 == 0;
            CHECK((grid_get(sweep.grid, 1 + i % 18, 1 + i / 18) == CELL_WALL) == is_post);
        }
    }
    must_run("bake test.manifest -o pack/");
    must_run("verify pack --rebuild");
    assert_contains(must_run("styles patch --styles own").output, "2 x.. ... ... fixed");
}

TEST(a_patchwork_of_shut_templates_is_joined)
{
    static const char *const SHUT[] = {"..x ..x xxx fixed", "xxx x.x xxx", "xxx xxx xxx"};
    for (size_t i = 0; i < COUNT_OF(SHUT); i++) {
        write_file("own/patchstyles/twisty.style", SHUT[i]);
        for (Sweep sweep = bare("patchwork", 31, 25, "styles own"); next_level(&sweep);) {
            check_sound(&sweep);
            CHECK(i > 0 || count_loops(sweep.grid) == 0);
        }
    }
}

TEST(a_bad_template_is_refused_with_its_line)
{
    write_file("own/patchstyles/bad.style", "... ... ...\nxx ... ...\n... ... ... twice\n-1 ...\n");
    const char *messages = refusal_of("styles own\nlayoutstyle patchwork\npatchstyle bad\n");
    assert_contains(messages, "bad.style:2: row 1 cannot be 'xx'");
    assert_contains(messages, "bad.style:3: only 'fixed' can follow");
    assert_contains(messages, "bad.style:4: a weight cannot be '-1'");
    write_file("own/patchstyles/bad.style", "# nothing\n");
    assert_contains(refusal_of("styles own\nlayoutstyle patchwork\npatchstyle bad\n"),
                    "bad.style:1: the style has no template");
    assert_contains(refusal_of("layoutstyle patchwork\npatchstyle none\n"),
                    ":2: patchstyle cannot");
}

TEST(the_templates_stay_at_hand_with_the_game)
{
    bake_text("layoutstyle patchwork\n", FORMAT("pack/ --game %s", need_game()));
}

static void check_gap(const Grid *grid, int gap)
{
    for (int square = 0; square < grid->size; square++) {
        for (int side = EAST; grid->cells[square] == CELL_WALL && side < SIDES; side += 2) {
            int run = 0;
            while (grid_is_open(grid, square + (run + 1) * grid->steps[side])) {
                run++;
            }
            CHECK(run == 0 || run >= gap);
        }
    }
}

TEST(wall_crawlers_keep_their_gap)
{
    for (int gap = 1; gap <= 6; gap++) {
        const char *keys = FORMAT("corridor_width %d\ncolumns 30\npyramids 80", gap);
        for (Sweep sweep = bare("wallcrawler", 60, 50, keys); next_level(&sweep);) {
            check_gap(sweep.grid, gap);
            CHECK(grid_count_open(sweep.grid) < 58 * 48 - 100);
        }
    }
}

static int last_generation(const Level *level)
{
    int last = 0;
    for (int square = 0; square < level->grid.size; square++) {
        CHECK(!level->generations[square] || level->grid.cells[square] == CELL_WALL);
        last = max_int(last, level->generations[square]);
    }
    return last;
}

TEST(each_crawlers_wall_keeps_its_generation)
{
    for (int generations = 1; generations <= 6; generations++) {
        Sweep sweep = bare("wallcrawler", 90, 90, FORMAT("generations %d", generations));
        while (next_level(&sweep)) {
            assert_int_equal(last_generation(sweep.level), generations - 1);
        }
    }
}

static int count_columns(const Grid *grid)
{
    int count = 0;
    for (int square = 0; square < grid->size; square++) {
        bool alone = grid->cells[square] == CELL_WALL;
        for (int side = 0; alone && side < NEIGHBOURS; side++) {
            alone = grid_is_floor(grid, square + grid->steps[side]);
        }
        count += alone;
    }
    return count;
}

static int count_solid_squares(const Grid *grid)
{
    int count = 0;
    for (int square = 0; square < grid->size; square++) {
        count += box_is_wall(grid, box_inset(box_at(grid_point(grid, square)), -1));
    }
    return count;
}

TEST(columns_and_pyramids_come_when_asked_for)
{
    CHECK(total(count_columns, "wallcrawler", "columns 50") >
          5 * total(count_columns, "wallcrawler", "columns 0") + 20);
    assert_int_equal(total(count_solid_squares, "wallcrawler", "pyramids 0"), 0);
    CHECK(total(count_solid_squares, "wallcrawler", "pyramids 100") > 20 * 8);
}

TEST(a_crawl_is_never_nearly_empty)
{
    for (int side = 10; side <= 70; side += 10) {
        for (Sweep sweep = bare("crawl", side, side, "openness 0..50"); next_level(&sweep);) {
            CHECK(grid_count_open(sweep.grid) * 100 >= side * side * 20);
        }
    }
}

TEST(a_crawls_halls_are_as_wide_and_open_as_asked)
{
    for (int width = 1; width <= 4; width++) {
        Sweep sweep = bare("crawl", 47, 38, FORMAT("corridor_width %d", width));
        while (next_level(&sweep)) {
            check_gap(sweep.grid, width);
        }
    }
    assert_int_equal(total(count_loops, "crawl", "openness 0"), 0);
    assert_int_equal(total(grid_count_open, "crawl", "openness 100"), 20 * 49 * 49);
}

TEST(trapstyle_names_the_traps)
{
    const char *chests = "treasureoptions concentrated trapped\n";
    assert_string_equal(level_plans(chests).items[0].styles.traps->name, "trapstyles/traps");
    LevelPlans runes = level_plans(FORMAT("%strapstyle runes\n", chests));
    assert_string_equal(runes.items[0].styles.traps->name, "trapstyles/runes");
    CHECK(!level_plans(FORMAT("%strapstyle none\n", chests)).items[0].styles.traps);
    assert_contains(take_messages(), "treasureoptions loses 'trapped': trapstyle is none");
}
