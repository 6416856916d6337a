// Figures, require, sweep, diff and hand-edited levels.
#include "tests/support/levels.h"

#include "run/sweep/distribution.h"

static Figures figures_of(const char *picture)
{
    Proof proof = prove(test_arena, drawn_scene(picture, ""));
    CHECK(!proof.fault);
    return measure_level(&proof, (Points){0});
}

TEST(rooms_dead_ends_and_loops_are_counted)
{
    Figures two_rooms =
        figures_of("#########\n#@..#...#\n#...+...#\n#...#...#\n##.######\n#########\n");
    CHECK(two_rooms.of[FIGURE_ROOMS] == 2 && two_rooms.of[FIGURE_DEAD_ENDS] == 1 &&
          two_rooms.of[FIGURE_LOOPS] == 0);
    Figures rings = figures_of("########\n#@.....#\n#.#.##.#\n#......#\n########\n");
    CHECK(rings.of[FIGURE_ROOMS] == 0 && rings.of[FIGURE_DEAD_ENDS] == 0 &&
          rings.of[FIGURE_LOOPS] == 2);
    // A player slips between walls that only touch at a corner.
    assert_int_equal(figures_of("@...\n.#..\n..#.\n....\n").of[FIGURE_LOOPS], 2);
}

TEST(require_draws_again_until_every_condition_is_met)
{
    const char *manifest = "layoutstyle rogue\nxsize 40\nysize 30\ndungeon_depth 30\nrequire "
                           "route>=65\nREQUIRE Floor > 25%\n[level 7]\nrequire loops = 0\n";
    int retries = 0;
    for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
        const int64_t *figures = sweep.built.figures.of;
        CHECK(figures[FIGURE_ROUTE] >= 65 && figures[FIGURE_FLOOR] > 25);
        CHECK(sweep.plan.number != 7 || figures[FIGURE_LOOPS] == 0);
        retries += sweep.built.retries[RETRY_UNMET];
    }
    CHECK(retries > 10);
    bake_text(manifest, "pack/");
    must_run("verify pack --rebuild");
}

TEST(an_unmet_condition_names_the_level_and_the_best_value)
{
    write_file("m", "layoutstyle onion\nlayoutoptions1 64\nxsize 20\nysize 20\nsymmetry 1\nrequire "
                    "floor > 5\nrequire route >= 500\n");
    assert_contains(
        must_end_in(DP_ERROR, "bake m -o p.tar").messages,
        "m:7: /m/main/level1 did not meet 'route >= 500' in 200 draws; the best route seen was 17");
    CHECK(!is_file("p.tar"));
    assert_contains(refusal_of("require rout > 3\n"),
                    "test.manifest:1: unknown figure 'rout'; did you mean 'route'?");
    assert_contains(refusal_of("require route => 3\n"), "test.manifest:1: require cannot be");
}

TEST(decor_never_causes_a_retry)
{
    write_file("mine/decorstyles/wild.style", "orc\n");
    const char *manifest =
        "styles mine\nmonsterstyle none\nrequire monsters = 0\ndecorstyle wild\n";
    for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
        CHECK(sweep.level->layers[LAYER_DECOR].count > 0 && !sweep.built.retries[RETRY_UNMET]);
    }
}

TEST(a_distribution_is_exact_for_small_values_and_close_for_large)
{
    Distribution *spread = NEW(test_arena, Distribution);
    for (int value = 1; value <= 100; value++) {
        distribution_add(spread, value <= 50 ? value : value * 1000003LL);
    }
    CHECK(distribution_percentile(spread, 0) == 1 && distribution_percentile(spread, 10) == 10 &&
          distribution_percentile(spread, 50) == 50);
    assert_in_range(distribution_percentile(spread, 90), 89800000, 90000270);
    assert_int_equal(distribution_percentile(spread, 100), 100000300);
}

static const char *const SWEPT = "xsize 20\nysize 20\n[chain a]\ndungeon_depth 2\n";

static const char *qualifying(const char *range)
{
    const char *output =
        must_shell("dungeonpack sweep m --seeds %s --where 'route >= 30' --where 'floor<70'", range)
            .output;
    const char *first = strstr(output, "\nseed ");
    return first ? first + 1 : "";
}

TEST(sweep_lists_the_seeds_that_a_bake_bears_out_and_splits_cleanly)
{
    write_file("m", SWEPT);
    const char *seeds = qualifying("1..24");
    assert_in_range(count_in(seeds, "seed "), 1, 23);
    assert_string_equal(seeds, FORMAT("%s%s", qualifying("1..9"), qualifying("10..24")));
    for (int seed = 1; seed <= 24; seed++) {
        const json_t *levels =
            json_object_get(parse_json(must_run("show m --seed %d --json", seed).output), "levels");
        bool meets = true;
        for (size_t i = 0; i < 2; i++) {
            meets = meets && json_int(json_array_get(levels, i), "route") >= 30 &&
                    json_int(json_array_get(levels, i), "floor") < 70;
        }
        assert_int_equal(count_in(seeds, FORMAT("seed %d\n", seed)), meets);
    }
    assert_string_equal(must_run("sweep m --seeds 1..24 -j 1").output,
                        must_run("sweep m --seeds 1..24 -j 4").output);
    assert_int_equal(files_under(".").count, 1);
}

TEST(sweep_reports_retries_failures_and_entries_that_never_appear)
{
    write_file("mine/monsterstyles/odd.style", "orc\ndemon_lord\n");
    write_file("m", "styles mine\nmonsterstyle odd\nlayoutstyle maze\nlayoutoptions1 1\nxsize "
                    "15\nysize 15\nrequire route >= 38\n");
    json_t *result = parse_json(must_run("sweep m --seeds 5..34 --json").output);
    assert_int_equal(json_int(result, "levels"), 30);
    CHECK(json_int(json_object_get(json_object_get(result, "figures"), "route"), "min") >= 38);
    const json_t *unseen =
        json_object_get(json_object_get(result, "never_appeared"), "monsterstyles/odd");
    CHECK(json_array_size(unseen) == 1 &&
          text_equal(json_string_value(json_array_get(unseen, 0)), "demon_lord"));
    const char *example =
        json_text(json_object_get(json_object_get(result, "retries"), "require"), "seed");
    CHECK(json_int(json_object_get(
                       parse_json(must_run("bake m --seed %s -o p.tar --json", example).output),
                       "retries"),
                   "require") > 0);
    write_file("m", "xsize 10\nysize 10\nrequire route > 999\n");
    assert_contains(must_end_in(DP_CHECK_FAILED, "sweep m --seeds 1..2").output,
                    "2 seeds cannot be baked");
    assert_contains(must_end_in(DP_ERROR, "sweep m --seeds 9..2").messages,
                    "--seeds: needs a range");
}

static const char *const CHAIN =
    "pack pit\nlayoutstyle maze\nxsize 30\nysize 30\ntreasureoptions "
    "32\nmonsterstyle undead\ndoorstyle none\n[chain other]\n[chain a]\ndungeon_depth 5\n";

static const char *diff_against(const char *manifest)
{
    write_file("new", manifest);
    return must_end_in(DP_CHECK_FAILED, "diff old.zip new").output;
}

TEST(a_reroll_changes_one_map_and_exit_coordinates_and_diff_says_exactly_so)
{
    const char *rerolled = FORMAT("%s[level 3]\nreroll 1\n", CHAIN);
    bake_text(CHAIN, "old.zip");
    bake_text(CHAIN, "old/");
    bake_text(rerolled, "new.d/");
    const char *changed =
        shell("diff -r old/maps new.d/maps -x level3 | grep '^[<>]' | grep -v '^. [hs]p [0-9]*$'")
            .output;
    assert_string_equal(changed, "");
    assert_string_equal(
        diff_against(rerolled),
        "Chains\n  changed  a\nLevels\n"
        "  changed  /pit/a/level2: only an exit's coordinates\n"
        "  changed  /pit/a/level3: walls, links, monsters, loot, looks  [WALLS MOVED]\n"
        "  changed  /pit/a/level4: only an exit's coordinates\n"
        "Manifest\n  added    [chain a] [level 3] reroll 1\n3 levels unchanged.\n"
        "Walls moved on 1 level: players who are saved there may be inside them.\n");
    assert_string_equal(must_end_in(DP_CHECK_FAILED, "diff old new.d").output,
                        diff_against(rerolled));
    assert_contains(must_run("diff old.zip old").output, "No differences");
}

TEST(diff_tells_what_kind_of_thing_changed)
{
    bake_text(CHAIN, "old.zip");
    assert_contains(diff_against(FORMAT("%s[level 2]\nwallstyle hedge\n", CHAIN)),
                    "level2: looks\n");
    assert_contains(diff_against(FORMAT("%s[level 2]\ntrap_chance 100\n", CHAIN)),
                    "level2: loot\n");
    assert_contains(diff_against(FORMAT("%s[level 2]\nmonsterstyle orc\n", CHAIN)),
                    "level2: monsters");
    const char *renamed = diff_against(replaced(CHAIN, "[chain other]", "[chain another]"));
    assert_contains(renamed, "removed  other\n  added    another\n");
    assert_contains(renamed, "removed  /pit/other/level1\n");
    write_file("mine/decorstyles/spare.style", "table\n");
    write_file("maps/end", drawn_map("@..\n", ""));
    const char *inputs = diff_against(FORMAT("styles mine\nmaps maps\n%sfinal_map /end\n", CHAIN));
    assert_contains(inputs, "Patched maps\n  added    /end\n");
    assert_contains(inputs, "added    styles/decorstyles/spare.style\n");
}

TEST(diff_reads_a_pack_that_has_no_crossfire_maps)
{
    bake_text(FORMAT("format sql\n%s", CHAIN), "old.zip");
    assert_contains(diff_against(FORMAT("format sql\n%s[level 2]\ntrap_chance 100\n", CHAIN)),
                    "level2: loot\n");
}

static const char *const EDITED =
    "dungeon_depth 3\nxsize 20\nysize 20\n[level 2]\nfile edits/two\n";

TEST(an_unchanged_copy_of_a_level_changes_nothing)
{
    const char *manifest =
        "dungeon_depth 3\nside_dungeons 100\nspecial_rooms 100\nxsize 30\nysize 30\n";
    bake_text(manifest, "pack/");
    write_file("two", replaced(read_file("pack/maps/test/main/level2"), "\n", "\r\n"));
    assert_string_equal(digest_of(FORMAT("%s[level 2]\nfile two\n", manifest)),
                        digest_of(manifest));
}

TEST(a_hand_drawn_map_is_linked_proven_and_shipped)
{
    write_file("edits/two", replaced(drawn_map("######\n#@..>#\n######\n", ""), "arch map\n",
                                     "arch map\nregion scorn\n"));
    bake_text(EDITED, "pack/");
    const MapFile *map = read_map("pack/maps/test/main/level2");
    const PlacedObject *back = exit_to(map, "/test/main/level1");
    const PlacedObject *from_below =
        exit_to(read_map("pack/maps/test/main/level3"), "/test/main/level2");
    CHECK(back && same_point(back->at, (Point){1, 1}) && exit_to(map, "/test/main/level3"));
    CHECK(from_below && from_below->object->traits.hp == 4 && from_below->object->traits.sp == 1);
    assert_string_equal(object_field(map->header, "region"), "scorn");
    CHECK(same_files("edits/two", "pack/source/edits/main/level2"));
    must_shell("rm -r edits");
    must_run("verify pack --rebuild");
}

TEST(the_loose_map_of_the_map_command_can_take_a_levels_place)
{
    write_file("p", "dungeon_depth 2\n");
    must_run("map p edits/two");
    bake_text(EDITED, "pack/");
    assert_lacks(read_file("pack/maps/test/main/level2"), "/!");
    assert_lacks(read_file("pack/maps/test/main/level2"), "dungeon_depth");
    must_run("verify pack");
}

TEST(a_faulty_edit_is_refused_with_its_square)
{
    static const char *const FAULTY[][2] = {
        {"#######\n#<.#.>#\n#######\n", "at 5,1: stair_down can be out of reach"},
        {"<...\n", "no way on"},
        {"<.>.>\n", "at 4,0: this is a second way on"},
        {"<.x.>\n", "at 2,0: unknown archetype 'nonesuch'"},
    };
    write_file("test.manifest", EDITED);
    assert_contains(must_end_in(DP_ERROR, "bake test.manifest").messages,
                    "test.manifest:5: there is no file edits/two");
    for (size_t i = 0; i < COUNT_OF(FAULTY); i++) {
        write_file("edits/two", drawn_map(FAULTY[i][0], "x nonesuch\n"));
        const char *messages = must_end_in(DP_ERROR, "bake test.manifest -o pack.tar").messages;
        assert_contains(messages, "edits/two:");
        assert_contains(messages, FAULTY[i][1]);
    }
    assert_contains(refusal_of("file edits/two\n"), "move it into a [level] section");
}

TEST(a_pack_or_a_manifest_may_come_on_standard_input)
{
    bake_text(CHAIN, "old.zip");
    assert_contains(must_shell("cat old.zip | dungeonpack diff - test.manifest").output,
                    "No differences");
    assert_contains(must_shell("cat test.manifest | dungeonpack diff old.zip -").output,
                    "No differences");
    assert_contains(must_end_in(DP_ERROR, "plan old.zip").messages, "is an archive");
}

TEST(the_manuals_style_list_is_a_valid_one)
{
    const char *list =
        strstr(read_file(project_file("docs/styles.md")), "# monsterstyles/orcs.style");
    CHECK(list);
    write_file("mine/monsterstyles/orcs.style", FORMAT("%.*s", (int)strcspn(list, "`"), list));
    bake_text("styles mine\nmonsterstyle orcs\n", "pack.tar");
}

TEST(a_level_of_another_dungeon_is_not_taken_for_a_neighbour)
{
    bake_text("pack earlier\ndungeon_depth 3\nxsize 20\nysize 20\nlayoutstyle onion\n"
              "layoutoptions1 64\nsymmetry 1\ntreasurestyle none\nmonsterstyle none\n",
              "earlier/");
    write_file("edits/two",
               FORMAT("%sarch stair_down\nslaying /scorn/tower/level1\nx 9\ny 9\nend\n",
                      read_file("earlier/maps/earlier/main/level2")));
    bake_text(EDITED, "pack/");
    const MapFile *map = read_map("pack/maps/test/main/level2");
    CHECK(exit_to(map, "/test/main/level1") && exit_to(map, "/test/main/level3"));
    CHECK(exit_to(map, "/scorn/tower/level1"));
}

TEST(a_bake_does_not_replace_a_folder_in_which_a_map_was_edited)
{
    const char *level = "pack/maps/test/main/level1";
    bake_text("xsize 20\n", "pack/");
    must_run("bake test.manifest -o pack/");
    const char *edited = FORMAT("%sarch sword\nend\n", read_file(level));
    write_file(level, edited);
    assert_contains(must_end_in(DP_ERROR, "bake test.manifest -o pack/").messages,
                    "maps/test/main/level1, which has been edited");
    assert_string_equal(read_file(level), edited);
}
