// Decorate: the situations that it finds on hand-drawn grids, and what it must keep true.
#include "tests/support/levels.h"

#include "stages/decorate/decorate.h"
#include "stages/decorate/decorator.h"
#include "stages/styling/styling.h"

#define ALL_LAYOUTS                                                                                \
    "layoutstyle onion maze spiral rogue snake squarespiral corridored warren digger patchwork "   \
    "wallcrawler crawl\n"

static const Ornaments *parse_rules(const char *rules)
{
    return ornaments_parse(test_report, &open_assets(NULL, NULL)->catalog, "rules", "rules",
                           slice_of(rules));
}

// In the picture, + is a door, # X and - are wall, and the rest is floor.
static Level *decorated(const char *rules, const char *picture)
{
    Strings rows = lines_of(picture);
    LevelPlan *plan = NEW(test_arena, LevelPlan);
    plan->styles.ornaments = parse_rules(rules);
    assert_string_equal(take_messages(), "");
    Level *level = NEW(test_arena, Level);
    *level = (Level){.arena = test_arena, .plan = plan};
    level->grid = grid_new(test_arena, (int)strlen(rows.items[0]), (int)rows.count, CELL_FLOOR);
    for (int y = 0; y < level->grid.height; y++) {
        CHECK((int)strlen(rows.items[y]) == level->grid.width);
        for (int x = 0; x < level->grid.width; x++) {
            char drawn = rows.items[y][x];
            grid_set(&level->grid, x, y,
                     drawn == '+'           ? CELL_DOOR
                     : strchr("#X-", drawn) ? CELL_WALL
                                            : CELL_FLOOR);
        }
    }
    level->marks = NEW_ARRAY(test_arena, uint8_t, level->grid.size);
    decorate_layout(level);
    measure_walls(level);
    place_ornaments(level);
    return level;
}

// Draws walls as the digits of `values`, if given, and an ornament as X on wall or x on floor.
static const char *picture_of(const Level *level, const uint8_t *values)
{
    Buffer text = {.arena = test_arena};
    for (int y = 0; y < level->grid.height; y++) {
        for (int x = 0; x < level->grid.width; x++) {
            int square = grid_square(&level->grid, x, y);
            const char *glyphs = level->marks[square] & MARK_ORNAMENT ? " X?x" : " #+.";
            buffer_format(&text, "%c",
                          values && values[square] ? '0' + values[square]
                                                   : glyphs[level->grid.cells[square]]);
        }
        buffer_add_char(&text, '\n');
    }
    return buffer_string(&text);
}

// One picture shows what is there and what must happen to it: an ornament on X and x and nowhere
// else, new wall on o, and the wall on - gone.
static void check(const char *rules, const char *picture)
{
    char *expected = text_copy(test_arena, slice_of(picture));
    for (char *c = expected; *c; c++) {
        if (*c == 'o' || *c == '-') {
            *c = *c == 'o' ? '#' : '.';
        }
    }
    trying("%s", rules);
    assert_string_equal(picture_of(decorated(rules, picture), NULL), expected);
}

TEST(wall_ends_are_found_but_not_columns_stubs_or_jambs)
{
    check("[end]\nstatue\n", "################\n"
                             "#..#....##...#.#\n"
                             "#..#....##.....#\n"
                             "#..X....XX.....#\n"
                             "#..............#\n"
                             "#..............#\n"
                             "#.X##X...#..X..#\n"
                             "#...........#..#\n"
                             "################\n"
                             "#......#.......#\n"
                             "#......#.......#\n"
                             "#..............#\n"
                             "#......#.......#\n"
                             "#......#.......#\n"
                             "################\n");
}

TEST(outer_corners_are_found_but_not_ends_or_straight_walls)
{
    check("[outer_corner]\nstatue\n", "#############\n"
                                      "#.......#####\n"
                                      "#.X###..#####\n"
                                      "#.#.....X####\n"
                                      "#.#.........#\n"
                                      "#...........#\n"
                                      "#############\n");
}

TEST(inner_corners_are_found_in_rooms_but_not_in_passages)
{
    check("[inner_corner]\nstatue\n", "###########\n"
                                      "#x..x#....#\n"
                                      "#....+.##.#\n"
                                      "#x..x#.#..#\n"
                                      "###########\n");
}

TEST(branchings_are_found_but_not_bends_or_solid_rock)
{
    check("[branching]\nstatue\n", "###X######XX####\n"
                                   "#..#......##...#\n"
                                   "#.#X#..##.##...#\n"
                                   "#..#...#.....###\n"
                                   "#......#.....###\n"
                                   "#............###\n"
                                   "################\n");
}

TEST(a_branching_gets_as_much_masonry_as_it_has_room_for)
{
    check("[masonry]\n", "..........................\n"
                         "....#.........#...........\n"
                         "....#.........#.......#...\n"
                         "..oo#oo.......#.......#...\n"
                         "..oo#oo......o#o.....o#o..\n"
                         "#########..#######.#######\n"
                         "..oo#oo......ooo..........\n"
                         "..oo#oo...............#...\n"
                         "....#.....................\n"
                         "....#.........#...........\n");
    check("[masonry]\n", "#######\n"
                         "#..#..#\n"
                         "#..#..#\n"
                         "#..#..#\n"
                         "#.....#\n"
                         "#######\n");
}

TEST(openings_are_dressed_on_both_sides_but_corridors_and_rows_of_columns_are_not)
{
    check("[opening]\nstatue\n", "##################\n"
                                 "#................#\n"
                                 "#................#\n"
                                 "##X..X##X+X##X.X##\n"
                                 "#...........##.###\n"
                                 "#...........##.###\n"
                                 "#..#.#.#....##...#\n"
                                 "#...........######\n"
                                 "##################\n");
}

TEST(a_portal_spans_an_open_gap_but_not_a_door)
{
    check("[portal]\narchway type=0\n", "############\n"
                                        "#..........#\n"
                                        "###xx###+###\n"
                                        "#..........#\n"
                                        "############\n");
}

TEST(both_jambs_get_the_same_ornament)
{
    const char *wall = FORMAT("%s###\n", repeated("###+#", 20));
    const char *floor = FORMAT("%s\n", repeated(".", 103));
    const Level *level =
        decorated("[opening]\nstatue\nbrazier\n", FORMAT("%s%s%s", floor, wall, floor));
    PlacedList placed = level->layers[LAYER_ORNAMENT];
    CHECK(placed.count == 40);
    int changes = 0;
    for (size_t i = 0; i < placed.count; i += 2) {
        CHECK(placed.items[i].object == placed.items[i + 1].object);
        changes += placed.items[i].object != placed.items[0].object;
    }
    CHECK(changes > 0);
}

TEST(columns_stay_only_in_evenly_spaced_rows)
{
    check("[lone_column]\n", "..................\n"
                             ".#..#..#....-...#.\n"
                             "..................\n"
                             "..........--....#.\n"
                             "..-.-..-..--......\n"
                             "................#.\n"
                             "..........###.....\n"
                             "..................\n");
}

TEST(long_walls_are_doubled_where_there_is_floor_to_spare)
{
    check("[doubling]\n", "..............\n"
                          "..............\n"
                          ".############.\n"
                          ".oooooooooooo.\n"
                          "..............\n"
                          "..............\n"
                          "..............\n"
                          "...########...\n"
                          "..............\n"
                          "..............\n"
                          "..............\n");
}

TEST(walls_are_classed_by_length)
{
    const Level *level = decorated("[wall1]\nwall_0\n", "#####+####..\n"
                                                        "..#.........\n"
                                                        "..#...#####.\n"
                                                        "..#.......#.\n");
    assert_string_equal(picture_of(level, level->wall_classes), "11111+1111..\n"
                                                                "..3.........\n"
                                                                "..3...22222.\n"
                                                                "..3.......3.\n");
}

TEST(a_walls_height_is_its_thickness)
{
    const Level *level = decorated("[wall1]\nwall_0\n", ".#####..##..#.\n"
                                                        ".#####..##..#.\n"
                                                        ".#####..##..#.\n"
                                                        ".#####........\n"
                                                        ".#####..######\n");
    assert_string_equal(picture_of(level, level->wall_heights), ".22222..22..1.\n"
                                                                ".24442..22..1.\n"
                                                                ".24542..22..1.\n"
                                                                ".24442........\n"
                                                                ".22222..111111\n");
}

TEST(square_masses_are_pyramids_but_long_or_attached_ones_are_not)
{
    check("[pyramid]\nbrazier\nmarble\n", "...................###\n"
                                          ".#####..###........###\n"
                                          ".#XXX#..#X#........###\n"
                                          ".#XXX#..###...........\n"
                                          ".#XXX#.......######...\n"
                                          ".#####.......######...\n"
                                          ".............######...\n"
                                          "......................\n");
}

TEST(a_long_hall_gets_a_colonnade_but_a_corridor_does_not)
{
    check("[colonnade]\n", "###############\n"
                           "#.............#\n"
                           "#.o.o.o.o.o.o.#\n"
                           "#.............#\n"
                           "#.............#\n"
                           "#.o.o.o.o.o.o.#\n"
                           "#.............#\n"
                           "#######+#######\n"
                           "#.............#\n"
                           "#.............#\n"
                           "#.............#\n"
                           "#.............#\n"
                           "###############\n");
}

TEST(a_large_room_gets_a_mandala_and_a_fountain_but_a_small_one_does_not)
{
    check("[fountain]\nfountain\n", "###############\n"
                                    "#.......#.....#\n"
                                    "#.......#.....#\n"
                                    "#.......#.....#\n"
                                    "#...o...+.....#\n"
                                    "#.......#.....#\n"
                                    "#.......#######\n"
                                    "#.......#######\n"
                                    "###############\n");
    check("[mandala]\nmarble\n", "###############\n"
                                 "#..xxx..#.....#\n"
                                 "#.xxxxx.#.....#\n"
                                 "#xxxxxxx#.....#\n"
                                 "#xxxxxxx+.....#\n"
                                 "#xxxxxxx#.....#\n"
                                 "#.xxxxx.#######\n"
                                 "#..xxx..#######\n"
                                 "###############\n");
}

TEST(a_bad_rule_is_refused_with_its_line)
{
    static const char *const CASES[][2] = {
        {"statue\n[end]\nstatue\n", "rules:1: an object needs a situation"},
        {"\n[ende]\nstatue\n", "rules:2: unknown situation 'ende'; did you mean 'end'?"},
        {"[end\n", "rules:1: a rule starts with"},
        {"[]\n", "rules:1: unknown situation ''"},
        {"[end 101%]\nstatue\n", "rules:1: a chance cannot be '101%'"},
        {"[end %]\nstatue\n", "rules:1: a chance cannot be '%'"},
        {"[wall1 50%]\nwall_0\n", "rules:1: wall1 takes no chance"},
        {"[masonry]\n[end]\n0 statue\n", "rules:2: end lists no object"},
        {"[end]\nstatue\n[END]\n", "rules:3: end already has a rule, on line 1"},
        {"[masonry]\nstatue\n", "rules:2: masonry takes no objects"},
        {"[end]\nstatu\n", "rules:2: unknown archetype 'statu'"},
        {"[end]\norc\n", "rules:2: orc cannot be an ornament"},
        {"[column]\nchest\n", "rules:2: chest cannot be a wall: it is treasure"},
        {"[portal]\narchway\n", "rules:2: archway cannot be an ornament: it moves the player"},
        {"# empty\n", "rules:1: the style has no rule"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        CHECK(!parse_rules(CASES[i][0]));
        assert_contains(take_messages(), CASES[i][1]);
    }
}

TEST(a_teams_style_is_listed_used_and_shipped)
{
    write_file("own/ornamentstyles/posts.style", "[ End 100 ] # all\r\n2 statue name=post\r\n");
    assert_contains(must_run("styles ornament --styles own").output,
                    "[end 100%] 2 statue \"post\"");
    bake_text("styles own\nornamentstyle posts\nlayoutstyle maze\nxsize 30\nysize 30\n", "pack/");
    assert_contains(read_file("pack/maps/test/main/level1"), "name post\n");
    must_run("verify pack --rebuild");
}

TEST(the_styles_stay_at_hand_with_the_game)
{
    Result bake = bake_text("ornamentstyle aztec crypt garden\ndungeon_depth 12\n",
                            FORMAT("pack/ --game %s", need_game()));
    assert_lacks(bake.messages, "ornament");
}

TEST(keys_that_cancel_each_other_are_pointed_out)
{
    CHECK(!level_plans("ornamentstyle crypt\nwallstyle none\n").items[0].styles.ornaments);
    assert_contains(take_messages(), ":1: warning: ornamentstyle is ignored: wallstyle is none");
    level_plans("ornamentstyle crypt\nwallstyle hedge\n");
    assert_contains(take_messages(), ":2: warning: wallstyle is ignored where ornamentstyle is");
    assert_string_equal(digest_of("ornamentstyle none\n"), digest_of("pack test\n"));
}

// Every rule that builds, at every chance it gets.
static Sweep busy_sweep(const char *keys)
{
    write_file("own/ornamentstyles/busy.style",
               "[masonry]\n[doubling]\n[lone_column]\n[colonnade]\n[fountain]\nfountain\n"
               "[inner_corner]\nstatue\n[portal]\narchway type=0\n[opening]\nstatue\n");
    return sweep_of(FORMAT(ALL_LAYOUTS "styles own\nornamentstyle aztec crypt garden busy\n"
                                       "expand2x 0..1\norientation 1..6\n%s",
                           keys));
}

TEST(decorated_levels_are_proven_with_every_treasure_option_and_room)
{
    const char *const sizes[] = {"", "xsize 10..20\nysize 10..20\n"};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        Sweep sweep = busy_sweep(FORMAT("dungeon_depth 600\ntreasureoptions 0..31\nfountains 20\n"
                                        "special_rooms 30\nside_dungeons 20\n%s",
                                        sizes[i]));
        while (next_level(&sweep)) {
            PlacedList ornaments = sweep.level->layers[LAYER_ORNAMENT];
            for (size_t j = 0; j < ornaments.count; j++) {
                CHECK(!object_has(ornaments.items[j].object, TRAIT_BLOCKS | TRAIT_ALLOWS));
            }
        }
    }
}

static const Object **by_square(const Sweep *sweep, Layer layer)
{
    const Object **objects = NEW_ARRAY(sweep->arena, const Object *, sweep->grid->size);
    PlacedList placed = sweep->level->layers[layer];
    for (size_t i = 0; i < placed.count; i++) {
        int square = grid_square(sweep->grid, placed.items[i].at.x, placed.items[i].at.y);
        CHECK(!objects[square]);
        objects[square] = placed.items[i].object;
    }
    return objects;
}

TEST(a_mirrored_level_stays_mirrored)
{
    size_t ornament_count = 0;
    Sweep sweep = busy_sweep("dungeon_depth 500\nsymmetry 2..4\ntreasureoptions 0..31\n");
    while (next_level(&sweep)) {
        const Level *level = sweep.level;
        const Grid *grid = sweep.grid;
        const Object **ornaments = by_square(&sweep, LAYER_ORNAMENT);
        const Object **floors = by_square(&sweep, LAYER_FLOOR);
        ornament_count += level->layers[LAYER_ORNAMENT].count;
        for (int i = 0; i < grid->width * grid->height; i++) {
            Point at = {i % grid->width, i / grid->width};
            int one = grid_square(grid, at.x, at.y);
            Images images = images_of(level, box_at(at));
            for (int image = 1; image < images.count; image++) {
                int other = grid_square(grid, images.boxes[image].left, images.boxes[image].top);
                bool is_wall = grid->cells[one] == CELL_WALL;
                CHECK(is_wall == (grid->cells[other] == CELL_WALL));
                CHECK(!is_wall || level->wall_classes[one] == level->wall_classes[other]);
                CHECK(!is_wall || level->wall_heights[one] == level->wall_heights[other]);
                CHECK(ornaments[one] == ornaments[other] && floors[one] == floors[other]);
            }
        }
    }
    CHECK(ornament_count > 5000);
}

TEST(crawlers_walls_are_classed_by_generation)
{
    static const int CLASSES[] = {1, 1, 2, 2, 2, 3, 3, 3};
    write_file("own/ornamentstyles/three.style", "[wall1]\ncwall_0\n[wall3]\nhedge_0\n");
    write_file("own/wallstyles/plain.style", "wall_0\n");
    static const char *const STEMS[] = {"cwall_", "wall_", "hedge_"};
    int seen[WALL_CLASSES] = {0};
    Sweep sweep = sweep_of("styles own\nornamentstyle three\nwallstyle plain\ndungeon_depth 20\n"
                           "layoutstyle wallcrawler\ngenerations 8\nexpand2x 0..1\n");
    while (next_level(&sweep)) {
        const Object **walls = by_square(&sweep, LAYER_WALL);
        for (int square = 0; square < sweep.grid->size; square++) {
            int class = CLASSES[sweep.level->generations[square]];
            CHECK(!walls[square] ||
                  (sweep.level->wall_classes[square] == class &&
                   text_starts(walls[square]->archetype->name, STEMS[class - 1])));
            seen[class - 1] += walls[square] != NULL;
        }
    }
    CHECK(seen[0] && seen[1] && seen[2]);
}

TEST(a_hidden_door_passes_for_the_class_of_wall_beside_it)
{
    int seen[WALL_CLASSES] = {0};
    Sweep sweep =
        sweep_of(ALL_LAYOUTS "ornamentstyle crypt\ntreasureoptions 3\ndungeon_depth 200\n");
    while (next_level(&sweep)) {
        const Level *level = sweep.level;
        const Object **doors = by_square(&sweep, LAYER_DOOR);
        const Object **ornaments = by_square(&sweep, LAYER_ORNAMENT);
        Squares doorway = level->hoards.items[0].doorway;
        int class = level->wall_classes[doorway.items[0]];
        bool matches_a_neighbour = false;
        for (size_t i = 0; i < doorway.count * SIDES; i++) {
            int door = doorway.items[i / SIDES];
            int next = door + sweep.grid->steps[i % SIDES];
            static const char *const STEMS[] = {"cwall_", "stwall_", "stwallmossy_"};
            CHECK(text_starts(wall_piece(level, door)->archetype->name, STEMS[class - 1]));
            assert_string_equal(doors[door]->traits.face, wall_piece(level, door)->traits.face);
            if (sweep.grid->cells[next] == CELL_WALL) {
                matches_a_neighbour = matches_a_neighbour || level->wall_classes[next] == class;
                CHECK(!ornaments[next]);
            }
        }
        CHECK(matches_a_neighbour);
        seen[class - 1]++;
    }
    CHECK(seen[0] && seen[1] && seen[2]);
}

TEST(decor_keeps_off_the_ornaments)
{
    for (Sweep sweep = busy_sweep("dungeon_depth 40\ndecoroptions 2\n"); next_level(&sweep);) {
        const Object **decor = by_square(&sweep, LAYER_DECOR);
        const Object **ornaments = by_square(&sweep, LAYER_ORNAMENT);
        for (int square = 0; square < sweep.grid->size; square++) {
            CHECK(!decor[square] || !ornaments[square]);
        }
    }
}
