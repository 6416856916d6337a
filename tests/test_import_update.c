// import --update, and bake --set.
#include "tests/support/levels.h"
#include "tests/support/small_game.h"

#define UPDATE "import --game game --update w"

static const char *pit(int x, int y)
{
    return random_exit("stair_down", x, y,
                       "xsize 20\nysize 21\nlayoutstyle maze\nsymmetry 1\nmonsterstyle undead\n");
}

static const char *cave(int x, int y)
{
    return random_exit("stair_down", x, y,
                       "xsize 30\nysize 31\nlayoutstyle onion\nsymmetry 1\nwallstyle cave\n");
}

static void write_inn(const char *one, const char *other)
{
    write_file("game/maps/town/inn", town_map(FORMAT("%s%s", one, other)));
}

static void edit(const char *old, const char *replacement)
{
    write_file("w", replaced(read_file("w"), old, replacement));
}

// The pit's chain is then edited, and the cave's is not.
static const char *import_and_edit(void)
{
    make_small_game();
    write_inn(pit(2, 2), cave(4, 2));
    must_run("import --game game -o w");
    edit("xsize 20\n", "# Bigger, by request.\nxsize 25\nrandom_seed 77\n");
    edit("origin_x 2\n", "Origin_X = 2   # by the bar\n");
    write_file("w", FORMAT("%s\n[chain own]\norigin_map /town/inn\norigin_x 1\norigin_y 3",
                           read_file("w")));
    return read_file("w");
}

TEST(a_manifest_that_is_up_to_date_keeps_every_byte)
{
    const char *edited = import_and_edit();
    assert_string_equal(must_run(UPDATE).output, "w: up to date\n");
    assert_string_equal(read_file("w"), edited);
    CHECK(!exists("w.~1~"));
}

TEST(exits_that_have_moved_are_followed_even_onto_each_others_squares)
{
    const char *edited = import_and_edit();
    write_inn(pit(4, 2), cave(5, 2));
    const char *news = must_run(UPDATE).output;
    assert_contains(news, "moved town-inn-2-2: from /town/inn 2,2 to /town/inn 4,2\n");
    assert_contains(news, "w: 2 moved\n");
    assert_string_equal(read_file("w"), replaced(replaced(edited, "origin_x 4", "origin_x 5"),
                                                 "Origin_X = 2 ", "origin_x 4 "));
    assert_string_equal(read_file("w.~1~"), edited);
    assert_string_equal(must_run(UPDATE).output, "w: up to date\n");
}

TEST(a_map_that_was_renamed_is_followed)
{
    import_and_edit();
    must_shell("mv game/maps/town/inn game/maps/town/tavern");
    assert_contains(must_run(UPDATE).output, "w: 2 moved\n");
    assert_int_equal(count_in(read_file("w"), "origin_map /town/tavern\n"), 2);
}

TEST(new_exits_are_added_and_vanished_ones_commented_out_with_their_edits)
{
    import_and_edit();
    write_inn("", cave(4, 2));
    write_file("game/maps/town/well", town_map(random_exit("stair_down", 3, 3, "xsize 40\n")));
    const json_t *news = parse_json(must_run(UPDATE " --json").output);
    assert_string_equal(json_string_value(json_array_get(json_object_get(news, "added"), 0)),
                        "town-well-3-3");
    assert_int_equal(json_array_size(json_object_get(news, "vanished")), 1);
    assert_contains(read_file("w"), "# Gone: random_seed 77\n");
    const char *plan = must_run("plan w --game game").output;
    assert_contains(plan, "/town-well-3-3/level1");
    assert_contains(plan, "/own/level1");
    assert_lacks(plan, "town-inn-2-2");
    assert_string_equal(must_run(UPDATE).output, "w: up to date\n");
}

TEST(new_parameters_reach_only_a_chain_that_was_not_edited)
{
    import_and_edit();
    write_inn(replaced(pit(2, 2), "ysize 21", "ysize 22"),
              replaced(replaced(cave(4, 2), "ysize 31", "ysize 32"), "wallstyle cave",
                       "floorstyle dirt"));
    const char *news = must_run(UPDATE).output;
    assert_contains(news, "changed town-inn-4-2");
    assert_contains(news, "conflict town-inn-2-2");
    const char *const kept[] = {"ysize 21\n", "xsize 25\n", "ysize 32\n", "floorstyle dirt\n"};
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        assert_contains(read_file("w"), kept[i]);
    }
    assert_lacks(read_file("w"), "wallstyle");
    assert_string_equal(must_run(UPDATE).output, "w: up to date\n");
}

TEST(a_chain_that_was_commented_out_is_not_added_again)
{
    import_and_edit();
    must_shell("sed -i '/^.chain town-inn-4-2/,/^$/s/^/#/' w");
    assert_string_equal(must_run(UPDATE).output, "w: up to date\n");
}

TEST(a_manifest_of_release_1_saved_on_windows_is_updated)
{
    import_and_edit();
    must_shell("sed -i '/^# As imported/d; s/^generator .*/generator 1/; "
               "/^game_balance/,/^terrainstyle/d' w");
    write_file("w", FORMAT("\xef\xbb\xbf%s", replaced(read_file("w"), "\n", "\r\n")));
    write_inn(pit(2, 3), FORMAT("%s%s", cave(4, 2), cave(5, 3)));
    assert_contains(must_run(UPDATE).output, "w: 1 added, 1 moved\n");
    assert_int_equal(count_in(read_file("w"), "\n"), count_in(read_file("w"), "\r\n"));
    assert_contains(must_run("plan w --game game").output, "town-inn-2-2/level1: maze 25x21");
}

TEST(the_chains_of_a_map_that_cannot_be_read_are_left_alone)
{
    const char *edited = import_and_edit();
    write_file("game/maps/town/well", town_map(random_exit("stair_down", 3, 3, "")));
    write_inn(pit(2, 2), "arch sword\n");
    assert_contains(must_run(UPDATE).messages, "this map is passed over");
    assert_contains(read_file("w"), edited);
}

TEST(a_manifest_with_a_mistake_is_left_as_it_is)
{
    import_and_edit();
    edit("xsize 25", "xsze 25");
    const char *typed = read_file("w");
    write_inn(pit(2, 3), "");
    assert_contains(must_end_in(DP_ERROR, UPDATE).messages, "unknown key 'xsze'");
    assert_string_equal(read_file("w"), typed);
}

TEST(set_replaces_keys_above_the_first_section_and_is_stored)
{
    write_file("m", "version 1.0.0\nxsize 12\nysize 12\n[chain a]\nysize 14\n");
    must_shell(
        "dungeonpack bake m --set version=1.2.0 --set 'dungeon_name=Pit #3' --set YSIZE=13 -o p/");
    const char *stored = read_file("p/source/manifest");
    assert_contains(stored, "version 1.2.0\ndungeon_name \"Pit #3\"\nxsize 12\nysize 13\n");
    assert_contains(read_file("p/levels.jsonl"), "\"height\": 14");
    must_run("verify p --rebuild");
    assert_contains(must_end_in(DP_ERROR, "bake m --set verison=2").messages,
                    "--set: unknown key 'verison'");
    assert_contains(must_end_in(DP_ERROR, "bake m --set version").messages,
                    "--set: version has no value");
    assert_contains(must_end_in(DP_ERROR, "bake m --set file=x").messages, "[level] section");
    assert_contains(must_end_in(DP_ERROR, "show p --set version=2.0.0").messages, "already baked");
}
