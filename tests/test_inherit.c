// inherit, and import --empty-exits.
#include "tests/support/levels.h"
#include "tests/support/small_game.h"

static const char *const CHAIN = "inherit yes\norigin_map /town/inn\norigin_x 2\norigin_y 1\n";

static const char *empty_exit(const char *archetype, const char *fields)
{
    return FORMAT("arch %s\n%sx 2\ny 1\nend\n", archetype, fields);
}

// The first level's line of `plan --json`.
static json_t *planned(const char *archetype, const char *header, const char *keys)
{
    make_small_game();
    write_file("game/maps/town/inn", replaced(town_map(empty_exit(archetype, "")), "arch map\n",
                                              FORMAT("arch map\n%s", header)));
    write_file("m", FORMAT("%s%s", CHAIN, keys));
    return json_array_get(
        json_object_get(parse_json(must_run("plan m --game game --json").output), "levels"), 0);
}

TEST(the_entrance_decides_the_kind_of_place)
{
    assert_string_equal(json_text(planned("store_general", "", ""), "room"), "tradingpost");
    assert_string_equal(json_text(planned("house_2", "", ""), "wallstyle"), "wooden");
    assert_string_equal(json_text(planned("mountain_cave", "", ""), "wallstyle"), "cave");
    assert_string_equal(json_text(planned("tower_tob", "", ""), "wallstyle"), "castle");
}

TEST(buildings_go_up_and_dungeons_down)
{
    assert_int_equal(json_int(planned("tower_tob", "", ""), "orientation"), 2);
    assert_int_equal(json_int(planned("stair_up", "", ""), "orientation"), 2);
    assert_int_equal(json_int(planned("well", "", ""), "orientation"), 1);
    assert_int_equal(json_int(planned("stair_down", "", ""), "orientation"), 1);
}

TEST(a_larger_entrance_and_a_harder_map_pass_that_on)
{
    CHECK(json_int(planned("store_general", "", ""), "width") >
          json_int(planned("hut", "", ""), "width"));
    assert_int_equal(json_int(planned("hut", "", ""), "difficulty"), 1);
    assert_in_range(json_int(planned("hut", "difficulty 12\n", ""), "difficulty"), 11, 15);
    assert_int_equal(json_int(planned("hut", "difficulty 12\n", "dungeon_level 3\n"), "difficulty"),
                     3);
}

TEST(what_the_chain_sets_stays_and_plan_shows_the_rest)
{
    json_t *level = planned("hut", "", "wallstyle cave\nxsize 50\n");
    assert_string_equal(json_text(level, "wallstyle"), "cave");
    assert_int_equal(json_int(level, "width"), 50);
    const char *inherited = strstr(must_run("plan m --game game").output, "inherited: ");
    CHECK(inherited);
    inherited = FORMAT("%.*s", (int)strcspn(inherited, "/"), inherited);
    assert_contains(inherited, "floorstyle");
    assert_lacks(inherited, "wallstyle");
    assert_lacks(inherited, "xsize");
}

TEST(a_team_replaces_the_table_and_a_pack_rebuilds_from_it)
{
    write_file("maps/town/inn", town_map(empty_exit("stair_down", "")));
    write_file("mine/inheritance/default.style",
               "[EXIT stair_*]\r\ndarkness = 4\r\n[exit *]\ndarkness 1\n");
    const char *manifest = FORMAT("maps maps\nstyles mine\n%s", CHAIN);
    bake_text(manifest, "pack/");
    assert_contains(read_file("pack/maps/test/main/level1"), "\ndarkness 4\n");
    must_run("verify pack --rebuild");
    write_file("mine/inheritance/default.style", "[house]\n[exit *]\ncount 2\ndarknes 1\n");
    const char *messages = refusal_of(manifest);
    assert_contains(messages, "default.style:1: a section starts with");
    assert_contains(messages, "default.style:3: count cannot be inherited");
    assert_contains(messages, "default.style:4: unknown key");
}

TEST(the_built_in_table_works_without_the_game)
{
    const Strings exits = lines_of("well\nstair_up\nstair_down\noakdoor\n");
    for (size_t i = 0; i < exits.count; i++) {
        write_file("maps/town/inn", town_map(empty_exit(exits.items[i], "")));
        assert_string_equal(bake_text(FORMAT("maps maps\n%s", CHAIN), "pack.tar").messages, "");
    }
}

TEST(with_no_origin_at_hand_it_warns)
{
    assert_contains(bake_text(CHAIN, "pack.tar").messages,
                    "nothing is inherited: the origin map is not at hand");
}

TEST(only_plain_ways_in_get_a_dungeon)
{
    make_small_game();
    const char *hut = empty_exit("hut", "");
    write_file("game/maps/town/inn", town_map(hut));
    write_file("game/maps/editor/palette", town_map(hut));
    write_file("game/maps/unlinked/old", town_map(hut));
    write_file("game/maps/town/scripted", town_map(empty_exit("hut", "arch event_apply\nend\n")));
    write_file("game/maps/town/closed", town_map(empty_exit("hut", "msg\nClosed.\nendmsg\n")));
    write_file("game/maps/town/local", town_map(empty_exit("hut", "hp 4\nsp 2\n")));
    write_file("game/maps/town/facade",
               town_map(FORMAT("%s%s", hut, empty_exit("invis_exit", "slaying /town/inn\n"))));
    must_end_in(DP_ERROR, "import --game game");
    must_run("import --game game --empty-exits -o m");
    assert_int_equal(count_in(read_file("m"), "[chain "), 1);
    must_run("bake m --game game -o pack/");
    CHECK(exit_to(read_map("pack/maps/town/inn"), "/baked-world/town-inn-2-1/level1"));
    assert_contains(read_file("pack/maps/baked-world/town-inn-2-1/level1"), "randomly generated");
}
