// Exits between levels, and to and from hand-made maps.
#include "tests/support/levels.h"

#define SMALL "xsize 12..20\nysize 12..20\n"

static const char TOWN[] = "#######\n"
                           "#@.#..#\n"
                           "#o.#.!#\n"
                           "#.....#\n"
                           "#######\n";

// With what a tidy rewrite would lose: a comment, a blank line, odd blanks and an unknown field.
static const char *write_town(const char *path)
{
    const char *text = replaced(
        drawn_map(TOWN,
                  "o orc; whim  12 \n! stair_down; slaying /!; msg; xsize 20; endmsg; name well"),
        "arch orc\n", "# the gatekeeper\n\narch  orc\n");
    write_file(path, text);
    return text;
}

static const MapFile *packed(const char *path)
{
    return read_map(FORMAT("p/maps%s", path));
}

static Point arrival_of(const char *from, const char *to)
{
    const PlacedObject *exit = exit_to(packed(from), to);
    if (!exit) {
        FAIL("%s has no exit to %s", from, to);
    }
    return (Point){exit->object->traits.hp, exit->object->traits.sp};
}

// Each map's exit sets the player down on the other's.
static void check_joined(const char *one, const char *other)
{
    Point there = arrival_of(one, other);
    Point back = arrival_of(other, one);
    CHECK(same_point(there, exit_to(packed(other), one)->at));
    CHECK(same_point(back, exit_to(packed(one), other)->at));
}

TEST(levels_are_linked_both_ways_and_only_within_their_chain)
{
    bake_text(SMALL "count 2\ndungeon_level 9\ndungeon_depth 12\n", "p/ -j 3");
    for (int chain = 1; chain <= 2; chain++) {
        const char *stem = FORMAT("/test/main-%d/level", chain);
        for (int number = 9; number < 12; number++) {
            const char *above = FORMAT("%s%d", stem, number);
            const char *below = FORMAT("%s%d", stem, number + 1);
            check_joined(above, below);
            CHECK(same_point(arrival_of(above, below), packed(below)->entry));
        }
        assert_int_equal(count_in(read_file(FORMAT("p/maps%s9", stem)), "slaying /"), 1);
        assert_int_equal(count_in(read_file(FORMAT("p/maps%s12", stem)), "slaying /"), 1);
    }
}

TEST(the_way_back_leads_to_the_origin_or_else_to_its_entry)
{
    bake_text(SMALL "origin_map /town\n[chain a]\norigin_x 7\norigin_y 0\n[chain b]\n", "p/");
    CHECK(same_point(arrival_of("/test/a/level1", "/town"), (Point){7, 0}));
    CHECK(same_point(arrival_of("/test/b/level1", "/town"), (Point){-1, -1}));
}

TEST(an_origins_random_exit_is_pointed_at_the_chain)
{
    const char *town = write_town("own/town");
    bake_text(SMALL "maps own\norigin_map /town\norigin_x 5\norigin_y 2\n", "p/");
    check_joined("/town", "/test/main/level1");
    Point entry = packed("/test/main/level1")->entry;
    assert_string_equal(
        read_file("p/maps/town"),
        replaced(town, "slaying /!\nmsg\nxsize 20\nendmsg\n",
                 FORMAT("slaying /test/main/level1\nhp %d\nsp %d\n", entry.x, entry.y)));
    assert_string_equal(read_file("own/town"), town);
}

TEST(an_origin_with_no_exit_is_left_alone_and_one_off_the_map_is_refused)
{
    write_town("own/town");
    const char *manifest = SMALL "maps own\norigin_map /town\norigin_x 2\norigin_y 3\n";
    assert_contains(bake_text(manifest, "p/").messages,
                    "test.manifest:4: warning: /town has no exit at 2,3");
    CHECK(!is_file("p/maps/town"));
    assert_contains(refusal_of(replaced(manifest, "x 2", "x 7")),
                    "test.manifest:4: origin 7,3 is outside /town");
}

TEST(the_final_map_gains_a_way_back_and_keeps_every_other_byte)
{
    const char *town = write_town("own/town");
    bake_text(SMALL "maps own\ndungeon_depth 2\nfinal_map /town\nfinal_exit_archetype archway\n",
              "p/");
    check_joined("/test/main/level2", "/town");
    assert_string_equal(exit_to(packed("/test/main/level2"), "/town")->object->archetype->name,
                        "archway");
    CHECK(!exit_to(packed("/test/main/level1"), "/town"));
    CHECK(same_point(arrival_of("/test/main/level2", "/town"), (Point){1, 1}));
    CHECK(text_starts(read_file("p/maps/town"), town));
    assert_int_equal(packed("/town")->objects.count, parse_map(town)->objects.count + 1);
    assert_string_equal(read_file("p/source/maps/town"), town);
    const json_t *patched = json_object_get(parse_json(read_file("p/pack.json")), "patched");
    assert_string_equal(json_text(json_array_get(patched, 0), "path"), "/town");
    must_run("verify p --rebuild");
}

TEST(a_final_map_saved_on_windows_gives_the_same_dungeons)
{
    const char *manifest = SMALL "maps own\nfinal_map /town\n";
    const char *town = write_town("own/town");
    const char *digest = digest_of(manifest);
    write_file("own/town", FORMAT("\xef\xbb\xbf%s", replaced(town, "\n", "\r\n")));
    assert_string_equal(digest_of(manifest), digest);
}

TEST(chains_that_share_a_final_map_each_get_a_free_square)
{
    write_town("own/town");
    const char *manifest = SMALL "maps own\nfinal_map /town\ncount 11\n";
    bake_text(manifest, "p/");
    Table squares = {0};
    for (int chain = 1; chain <= 11; chain++) {
        const char *level = FORMAT("/test/main-%d/level1", chain);
        check_joined(level, "/town");
        Point at = arrival_of(level, "/town");
        CHECK(strchr(".@", lines_of(TOWN).items[at.y][at.x]));
        CHECK(table_add(test_arena, &squares, FORMAT("%d,%d", at.x, at.y)));
    }
    assert_contains(bake_text(replaced(manifest, "count 11", "count 12"), "p/").messages,
                    "test.manifest:4: warning: /town has no free square left");
}

TEST(a_final_map_that_is_not_at_hand_gets_advice)
{
    Result bake = bake_text(SMALL "final_map /town\n", "p/");
    Point at = exit_to(packed("/test/main/level1"), "/town")->at;
    assert_contains(bake.messages, "test.manifest:3: warning: /town is not at hand");
    assert_contains(bake.messages,
                    FORMAT("'slaying /test/main/level1', 'hp %d' and 'sp %d'", at.x, at.y));
    CHECK(same_point(arrival_of("/test/main/level1", "/town"), (Point){-1, -1}));
    CHECK(!is_file("p/maps/town"));
}

TEST(exit_on_final_map_no_leaves_the_map_alone)
{
    write_town("own/town");
    const char *manifest = SMALL "maps own\nfinal_map /town\nexit_on_final_map no\n";
    assert_string_equal(bake_text(manifest, "p/").messages, "");
    CHECK(same_point(arrival_of("/test/main/level1", "/town"), (Point){1, 1}));
    CHECK(!is_file("p/maps/town"));
    assert_string_equal(bake_text(replaced(manifest, "/town", "/elsewhere"), "p/").messages, "");
}

TEST(a_damaged_final_map_is_refused_at_its_line)
{
    write_file("own/town", "arch map\nwidth 5\nheight 5\nend\narch orc\n");
    assert_contains(refusal_of("maps own\nfinal_map /town\n"), "own/town:5: 'arch orc' has no end");
}

TEST(a_map_of_the_games_is_patched_like_a_teams)
{
    const char *game = need_game();
    bake_text(SMALL "final_map /scorn/taverns/inn\nexitstyle cstair\n",
              FORMAT("p/ --game %s", game));
    const char *original = read_file(FORMAT("%s/maps/scorn/taverns/inn", game));
    const char *patched = read_file("p/maps/scorn/taverns/inn");
    CHECK(text_starts(patched, original));
    assert_contains(patched + strlen(original), "slaying /test/main/level1\n");
    must_run("verify p --rebuild --game %s", game);
}

TEST(an_origin_that_cannot_be_patched_is_pointed_out_with_the_exit_to_add)
{
    write_file("maps/town/inn", "arch map\nwidth 1\nheight 1\nend\narch flagstone\nend\n");
    const char *messages = bake_text("maps maps\norigin_map /town/imm\n", "p.tar").messages;
    assert_contains(messages, ":2: warning: /town/imm is not at hand");
    assert_contains(messages, "'slaying /test/main/level1'");
    assert_contains(bake_text("maps maps\norigin_map /town/inn\n", "p.tar").messages,
                    "/town/inn is not patched without origin_x and origin_y");
}

TEST(what_verify_or_install_would_refuse_is_not_baked)
{
    write_file("own/specialmaps/jump", "arch map\nwidth 1\nheight 1\nend\narch flagstone\nend\n"
                                       "arch stair_down\nslaying /test/main/level9\nend\n");
    assert_contains(refusal_of("styles own\nroom jump\n"), "room jump has an exit to /test/main");
    assert_contains(refusal_of("map_root /town/inn\nfinal_map /town/inn\n"), ":2: final_map must");
}
