// import and map, on a small game of the test's own and on the real one.
#include "tests/support/levels.h"
#include "tests/support/small_game.h"

static const char *imported(const char *parameters)
{
    make_small_game();
    write_file("game/maps/town/inn", town_map(random_exit("stair_down", 3, 2, parameters)));
    return must_run("import --game game").output;
}

static int main_levels(const char *manifest)
{
    return (int)plan_of(manifest, "game")->level_count;
}

TEST(a_chain_is_named_after_its_map_and_square)
{
    const char *manifest = imported("layoutstyle onion\n");
    assert_contains(manifest, "[chain town-inn-3-2]");
    assert_contains(manifest, "origin_map /town/inn\norigin_x 3\norigin_y 2\n");
    assert_contains(manifest, "\ngame required\n");
    assert_contains(manifest, "special_rooms 25\nfountains 25\nside_dungeons 25\n");
}

TEST(a_dungeon_keeps_its_number_of_levels)
{
    assert_int_equal(main_levels(imported("dungeon_depth 4\n")), 4);
    assert_int_equal(main_levels(imported("dungeon_level 1\ndungeon_depth 4\n")), 3);
    assert_int_equal(main_levels(imported("dungeon_level 4\ndungeon_depth 4\n")), 1);
    assert_int_equal(main_levels(imported("dungeon_level 9\ndungeon_depth 2\n")), 1);
    assert_int_equal(main_levels(imported("")), 1);
}

TEST(the_games_drift_from_the_guide_is_translated)
{
    assert_contains(imported("layoutstyle onion\nlayoutoptions1 17\n"), "layoutoptions1 33\n");
    assert_contains(imported("layoutstyle maze\nlayoutoptions1 1\n"), "layoutoptions1 0..1\n");
    assert_contains(imported("layoutstyle rogue\nsymmetry 4\n"), "symmetry 1\n");
    assert_contains(imported("layoutstyle rogue\n"), "side_dungeons 0\n");
    assert_contains(imported("treasureoptions 20\n"), "treasureoptions 96\ntrap_chance 100\n");
    assert_lacks(imported("random_seed 0\n"), "]\nrandom_seed");
}

TEST(an_oddity_is_a_comment_and_a_warning_and_still_bakes)
{
    static const char *const ODD[][2] = {
        {"layoutoptions 1\n", "layoutoptions 1"},
        {"doorstyle special/web\n", "special/web"},
        {"layoutstyle castle\n", "castle"},
        {"floorstyle ../wallstyles/cave\n", "cannot leave"},
        {"dungeon_level 5\ndungeon_depth 2\n", "above"},
        {"xsize 80\n", "xsize 80"},
        {"xsize 4\n", "xsize"},
        {"xsize 12\nsymmetry 1\nlayoutstyle onion\nlayoutoptions2 5\n", "raised"},
        {"xsize 20\nxsize 30\n", "twice"},
        {"wallstyle none\n", "open"},
        {"exitstyle hole\norientation 1\n", "borrows"},
        {"exitstyle none\n", "exits"},
        {"dungeon_name Caf\xe9\n", "UTF-8"},
        {"caf\xe9 1\n", "caf"},
        {"final_exit_archetype orc\n", "orc"},
    };
    for (size_t i = 0; i < COUNT_OF(ODD); i++) {
        trying("%s", ODD[i][0]);
        const char *manifest = imported(ODD[i][0]);
        const char *comment = strstr(manifest, "]\n# ");
        CHECK(comment);
        assert_contains(lines_of(comment).items[1], ODD[i][1]);
        const char *messages = must_run("import --game game -o m").messages;
        assert_contains(messages, "game/maps/town/inn:");
        assert_contains(messages, ODD[i][1]);
        must_run("bake m --game game -o pack.tar");
    }
}

TEST(identical_blocks_get_different_dungeons_and_seed_remakes_them)
{
    make_small_game();
    const char *exits = FORMAT("%s%s", random_exit("stair_down", 1, 1, "xsize 20\n"),
                               random_exit("stair_down", 1, 1, "xsize 20\n"));
    write_file("game/maps/town/inn", town_map(exits));
    must_run("import --game game -o m");
    const char *digest = must_run("bake m --game game -o pack/").digest;
    const char *first = read_file("pack/maps/baked-world/town-inn-1-1/level1");
    const char *second = read_file("pack/maps/baked-world/town-inn-1-1.2/level1");
    assert_string_not_equal(strstr(first, "\nend\n"), strstr(second, "\nend\n"));
    assert_lacks(read_file("pack/maps/town/inn"), "/!");
    assert_string_not_equal(must_run("bake m --game game -o pack/ --seed 1").digest, digest);
}

TEST(template_exits_are_left_alone_and_said_to_be)
{
    make_small_game();
    const char *template = "arch stair_down\nslaying /@/x\nx 1\ny 1\nend\n";
    write_file("game/maps/town/inn",
               town_map(FORMAT("%s%s", template, random_exit("stair_down", 3, 2, ""))));
    assert_contains(must_run("import --game game -o m").messages, "template exit");
    must_run("bake m --game game -o pack/");
    assert_contains(read_file("pack/maps/town/inn"), template);
}

TEST(a_patch_changes_only_the_destination)
{
    make_small_game();
    const char *before =
        "# kept\narch stair_down\nname cellar\nslaying /!\nhp 9\nmsg\nxsize 12\nendmsg\n"
        "arch key2\nslaying inner\nhp 4\nmsg\nend\nendmsg\nend\nx 3\ny 2\nend\n";
    write_file("game/maps/town/inn", town_map(before));
    must_run("import --game game -o m");
    must_run("bake m --game game -o pack/");
    Point entry = read_map("pack/maps/baked-world/town-inn-3-2/level1")->entry;
    const char *after = replaced(
        before, "slaying /!\nhp 9\nmsg\nxsize 12\nendmsg\n",
        FORMAT("slaying /baked-world/town-inn-3-2/level1\nhp %d\nsp %d\n", entry.x, entry.y));
    assert_string_equal(read_file("pack/maps/town/inn"), town_map(after));
    assert_string_equal(read_file("game/maps/town/inn"), town_map(before));
}

static Point way_back_for(const char *objects)
{
    make_small_game();
    write_file("game/maps/town/inn", town_map(objects));
    must_run("import --game game -o m");
    must_run("bake m --game game -o pack/");
    must_run("verify pack --game game --rebuild");
    const PlacedObject *back =
        exit_to(read_map("pack/maps/baked-world/town-inn-3-2/level1"), "/town/inn");
    CHECK(back);
    return (Point){back->object->traits.hp, back->object->traits.sp};
}

TEST(the_way_back_lands_on_the_entrance_or_beside_it)
{
    CHECK(same_point(way_back_for(random_exit("exit", 3, 2, "")), (Point){3, 2}));
    CHECK(same_point(way_back_for(random_exit("house_2", 3, 2, "")), (Point){3, 2}));
    CHECK(same_point(way_back_for(random_exit("teleporter", 3, 2, "")), (Point){2, 2}));
    const char *blocked =
        FORMAT("%sarch wall_0\nx 3\ny 2\nend\n", random_exit("stair_down", 3, 2, ""));
    CHECK(same_point(way_back_for(blocked), (Point){2, 2}));
}

TEST(a_final_map_may_have_a_random_exit_of_its_own)
{
    make_small_game();
    write_file("game/maps/town/inn",
               town_map(random_exit("stair_down", 3, 2, "final_map /town/deep\n")));
    write_file("game/maps/town/deep", town_map(random_exit("stair_down", 1, 1, "")));
    must_run("import --game game -o m");
    must_run("bake m --game game -o pack/");
    const MapFile *deep = read_map("pack/maps/town/deep");
    const PlacedObject *onward = exit_to(deep, "/baked-world/town-deep-1-1/level1");
    const PlacedObject *back = exit_to(deep, "/baked-world/town-inn-3-2/level1");
    CHECK(onward && back && !same_point(onward->at, back->at));
}

TEST(the_real_game_gives_347_chains_and_no_random_exit_is_left)
{
    json_t *result = parse_json(must_run("import --game %s -o m --json", need_game()).output);
    assert_int_equal(json_int(result, "chains"), 347);
    assert_int_equal(json_int(result, "levels"), 1252);
    assert_int_equal(json_int(result, "maps"), 41);
    must_run("bake m --game %s -o pack.tar", need_game());
    Slice bytes = read_bytes("pack.tar");
    CHECK(!memmem(bytes.bytes, bytes.length, "slaying /!", strlen("slaying /!")));
    json_t *verified = parse_json(must_run("verify pack.tar --game %s --json", need_game()).output);
    assert_int_equal(json_int(verified, "proven"), json_int(verified, "levels"));
    // Without the game it cannot prove them, and says so, but finds no fault that is not there.
    assert_contains(must_run("verify pack.tar").output, "not checked: the proof of");
}

TEST(map_writes_the_first_level_with_a_way_on_for_the_server)
{
    write_file("p",
               "layoutstyle onion\nlayoutoptions1 33\ndungeon_depth 3\nxsize 21\nexpand2x yes\n"
               "dungeon_name \"Pit #3\"\nside_dungeons 100\n");
    assert_contains(must_run("map p out/cellar").messages, "side dungeon is left out");
    const PlacedObject *onward = exit_to(read_map("out/cellar"), "/!");
    CHECK(onward);
    const char *message = object_field(onward->object, "msg");
    assert_contains(message, "dungeon_level 2\ndungeon_depth 4\n");
    assert_contains(message, "layoutoptions1 17\n");
    assert_contains(message, "expand2x 1\n");
    assert_contains(message, "dungeon_name Pit #3\n");
    assert_int_equal(count_in(read_file("out/cellar"), "\nslaying /"), 1);
}

TEST(map_of_a_last_level_has_no_random_exit)
{
    write_file("p", "xsize 12\nfinal_map /town/inn\n");
    must_run("map p cellar");
    CHECK(exit_to(read_map("cellar"), "/town/inn"));
    assert_lacks(read_file("cellar"), "/!");
    assert_contains(must_end_in(DP_ERROR, "map p ./p").messages, "would replace the input p");
    write_file("p", "count 2\n");
    assert_contains(must_end_in(DP_ERROR, "map p cellar").messages, "one chain");
}
