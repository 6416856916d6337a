// The ornament stage: the situations that it finds on hand-drawn grids, and its rules.
#include "tests/support/levels.h"

#include "input/ornaments.h"
#include "stages/layout/layout.h"
#include "stages/ornament/mason.h"
#include "stages/ornament/ornament.h"

static const Ornaments *parse_rules(const char *rules)
{
    return ornaments_parse(open_assets(NULL, NULL), "rules", "rules", slice_of(rules), true);
}

// In the picture, + is a door, # X and - are wall, and the rest is floor.
static Level *decorated(const char *rules, const char *picture)
{
    Strings rows = lines_of(picture);
    LevelPlan *plan = NEW(test_arena, LevelPlan);
    plan->shape.layout = &MAZE;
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
    ornament_layout(level);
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
            const char *glyphs = level->marks[square] & MARK_ORNAMENT ? " ~X?x" : " ~#+.";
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
        CHECK(object_of(placed.items[i].entity) == object_of(placed.items[i + 1].entity));
        changes += object_of(placed.items[i].entity) != object_of(placed.items[0].entity);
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
