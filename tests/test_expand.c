// From a manifest to the plans of its levels, and what a change to it may and may not move.
#include "tests/support/levels.h"

#define SMALL "xsize 14..24\nysize 14..24\n"

// One field of every level as `plan --json` gives it, with blanks between.
static const char *planned(const char *manifest, const char *key)
{
    write_file("test.manifest", manifest);
    const json_t *levels =
        json_object_get(parse_json(must_run("plan test.manifest --json").output), "levels");
    Strings values = {0};
    for (size_t i = 0; i < json_array_size(levels); i++) {
        const json_t *level = json_array_get(levels, i);
        const json_t *value = json_object_get(level, key);
        CHECK(value);
        PUSH(test_arena, values,
             json_is_string(value) ? json_string_value(value) : FORMAT("%d", json_int(level, key)));
    }
    return text_join(test_arena, values, " ");
}

// The same, sorted and without repeats.
static const char *values_planned(const char *manifest, const char *key)
{
    Strings values = lines_of(replaced(planned(manifest, key), " ", "\n"));
    strings_sort(&values);
    return text_join(test_arena, values, " ");
}

TEST(a_chain_runs_from_its_level_to_its_depth)
{
    assert_string_equal(planned("xsize 20\n", "path"), "/test/main/level1");
    assert_string_equal(planned("dungeon_depth 3\n", "number"), "1 2 3");
    assert_string_equal(planned("dungeon_level 4\ndungeon_depth 6\n", "number"), "4 5 6");
    assert_string_equal(planned("dungeon_level 6\ndungeon_depth 2\n", "number"), "6");
    assert_string_equal(planned("map_root /deep/down\n[chain a]\ncount 2\n[chain b]\n", "path"),
                        "/deep/down/a-1/level1 /deep/down/a-2/level1 /deep/down/b/level1");
}

TEST(the_narrower_and_the_later_section_wins)
{
    assert_string_equal(planned("darkness 1\n[chain a]\n[chain b]\ndarkness 2\ndungeon_depth 6\n"
                                "[level 2..5]\ndarkness 3\n[level 4]\ndarkness 4\n"
                                "[level 5..99]\ndarkness 5\n[level 3]\noutdoor yes\n",
                                "darkness"),
                        "1 2 3 3 4 5 5");
}

TEST(difficulty_is_exact_decimal_arithmetic)
{
    assert_string_equal(planned("dungeon_depth 3\n", "difficulty"), "1 2 3");
    assert_string_equal(planned("dungeon_depth 3\ndifficulty 7\n", "difficulty"), "7 7 7");
    assert_string_equal(planned("dungeon_depth 10\ndifficulty_increase 0.7\n", "difficulty"),
                        "1 1 2 2 3 4 4 5 6 7");
    // In binary floating point this product is just under 29.
    assert_string_equal(planned("dungeon_level 100\ndifficulty_increase 0.29\n", "difficulty"),
                        "29");
}

TEST(each_level_draws_from_lists_and_ranges)
{
    const char *manifest = "dungeon_depth 200\nxsize 20..23\nlayoutstyle maze snake\n"
                           "wallstyle cave brick\nexpand2x 0..1\n";
    assert_string_equal(values_planned(manifest, "width"), "20 21 22 23");
    assert_string_equal(values_planned(manifest, "layout"), "maze snake");
    assert_string_equal(values_planned(manifest, "wallstyle"), "brick cave");
    assert_string_equal(values_planned(manifest, "expand2x"), "0 1");
}

TEST(an_unset_style_is_drawn_once_a_chain_and_an_unset_shape_for_each_level)
{
    const char *manifest = "dungeon_depth 300\n";
    assert_lacks(values_planned(manifest, "wallstyle"), " ");
    assert_lacks(values_planned(manifest, "orientation"), " ");
    assert_contains(values_planned("count 20\n", "wallstyle"), " ");
    assert_string_equal(values_planned(manifest, "layout"),
                        "maze onion rogue snake spiral squarespiral");
    assert_string_equal(values_planned(manifest, "symmetry"), "1 2 3 4");
    LevelPlans levels = level_plans(manifest);
    for (size_t i = 0; i < levels.count; i++) {
        assert_in_range(levels.items[i].shape.width, 10, 70);
        assert_in_range(levels.items[i].shape.height, 10, 70);
    }
}

TEST(a_range_is_clipped_to_what_fits)
{
    assert_string_equal(values_planned("dungeon_depth 99\nsymmetry 4\nxsize 10..19\n", "width"),
                        "17 18 19");
    assert_string_equal(values_planned("dungeon_depth 99\nxsize 10\nysize 30\n", "symmetry"),
                        "1 3");
}

TEST(a_misfit_names_the_smallest_size_that_fits)
{
    const char *const shapes[] = {"symmetry 4\nexpand2x 1\nlayoutstyle snake\n", "symmetry 2\n",
                                  "symmetry 3\nexpand2x 1\n",
                                  "symmetry 1\nlayoutstyle onion\nlayoutoptions2 6\n"};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        const char *message = refusal_of(FORMAT("xsize 10\nysize 10\n%s", shapes[i]));
        assert_contains(message, "test.manifest:1: xsize 10 is too small");
        Slice size = slice_of(strrchr(message, ' ') + 1);
        int width = (int)slice_leading_int(slice_word(&size, "x"));
        int height = (int)slice_leading_int(slice_word(&size, "x"));
        digest_of(FORMAT("xsize %d\nysize %d\ndungeon_depth 20\n%s", width, height, shapes[i]));
        refusal_of(FORMAT("xsize %d\nysize %d\n%s", width - 1, height, shapes[i]));
        refusal_of(FORMAT("xsize %d\nysize %d\n%s", width, height - 1, shapes[i]));
    }
}

TEST(an_option_that_cannot_be_had_is_dropped_with_a_warning)
{
    const struct {
        const char *keys, *warning;
        unsigned left;
    } cases[] = {
        {"treasureoptions 76", "treasureoptions loses 'keyed doored'", 64},
        {"treasureoptions 31\nwallstyle none", "treasureoptions loses 'hidden doored'", 21},
        {"treasureoptions 31\ncheststyle none", "treasureoptions loses 'keyed trapped'", 11},
        {"treasureoptions 5\ntreasurestyle none", "treasureoptions loses 'concentrated keyed'", 0},
        {"trap_chance 9\ncheststyle none\ntreasureoptions 1", "trap_chance is ignored", 1},
        {"treasurestyle loot\ntreasureoptions 1", "treasurestyle 'loot' is neither", 1},
        {"origin_x 3\ntreasureoptions 1", "origin_x and origin_y are ignored", 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(level_plans(cases[i].keys).items[0].treasure_options, cases[i].left);
        assert_contains(take_messages(), FORMAT("test.manifest:1: warning: %s", cases[i].warning));
    }
}

TEST(an_option_that_cannot_be_had_is_never_drawn)
{
    assert_string_equal(
        values_planned("dungeon_depth 300\nwallstyle none\ncheststyle none\n", "treasureoptions"),
        "0 1 32 33 64 65");
    assert_string_equal(must_run("plan test.manifest").messages, "");
}

// The file of a level such as "main/level2" in the pack in `folder`.
static const char *level_in(const char *folder, const char *level)
{
    return read_file(FORMAT("%s/maps/test/%s", folder, level));
}

static bool is_unchanged(const char *level)
{
    return text_equal(level_in("a", level), level_in("b", level));
}

TEST(the_seed_flag_moves_every_chain_but_a_pinned_one)
{
    const char *manifest = SMALL "random_seed 1\n[chain free]\n[chain pinned]\nrandom_seed 5\n";
    bake_text(manifest, "a/");
    Result reseeded = bake_text(manifest, "b/ --seed 2");
    assert_contains(reseeded.messages, "test.manifest:6: note: chain pinned has a random_seed");
    CHECK(is_unchanged("pinned/level1") && !is_unchanged("free/level1"));
    assert_string_equal(reseeded.digest, digest_of(replaced(manifest, "seed 1", "seed 2")));
    assert_contains(read_file("b/source/manifest"), "random_seed 2\n");
}

TEST(a_seed_depends_on_the_chains_name_unless_it_is_pinned)
{
    LevelPlans levels =
        level_plans("[chain a]\n[chain b]\n[chain c]\nrandom_seed 0\n"
                    "[chain d]\nrandom_seed 0\n[chain e]\ncount 2\nrandom_seed 9\n");
    CHECK(levels.items[0].seed != levels.items[1].seed);
    CHECK(levels.items[2].seed == levels.items[3].seed);
    CHECK(levels.items[4].seed != levels.items[5].seed);
    CHECK(levels.items[2].seed == level_plans("xsize 20\n").items[0].seed);
}

// The text of a level, less the coordinates of its exit to `target`.
static const char *without_arrival(const char *text, const char *target)
{
    const PlacedObject *exit = exit_to(parse_map(text), target);
    CHECK(exit);
    const Traits *traits = &exit->object->traits;
    return replaced(text, FORMAT("%s\nhp %d\nsp %d\n", target, traits->hp, traits->sp), "");
}

TEST(a_reroll_changes_its_level_and_the_exits_that_lead_there)
{
    bake_text(SMALL "dungeon_depth 5\n", "a/");
    const char *plan = must_run("plan test.manifest").output;
    bake_text(SMALL "dungeon_depth 5\n[level 3]\nreroll 1\n", "b/");
    assert_string_equal(must_run("plan test.manifest").output, plan);
    CHECK(is_unchanged("main/level1") && !is_unchanged("main/level3") &&
          is_unchanged("main/level5"));
    const char *const neighbours[] = {"main/level2", "main/level4"};
    for (size_t i = 0; i < COUNT_OF(neighbours); i++) {
        CHECK(text_equal(without_arrival(level_in("a", neighbours[i]), "/test/main/level3"),
                         without_arrival(level_in("b", neighbours[i]), "/test/main/level3")));
    }
}

TEST(a_chains_reroll_leaves_other_chains)
{
    bake_text(SMALL "[chain x]\n[chain y]\n", "a/");
    bake_text(SMALL "[chain x]\nreroll 1\n[chain y]\n", "b/");
    CHECK(!is_unchanged("x/level1") && is_unchanged("y/level1"));
}

TEST(a_deeper_chain_and_a_new_version_keep_the_earlier_levels)
{
    bake_text(SMALL "count 12\ndungeon_depth 2\n", "a/");
    bake_text(SMALL "count 12\ndungeon_depth 4\nversion 2.0.0\n", "b/");
    for (int chain = 1; chain <= 12; chain++) {
        trying("chain %d", chain);
        CHECK(is_unchanged(FORMAT("main-%d/level1", chain)));
        const char *old_last = FORMAT("main-%d/level2", chain);
        const MapFile *map = parse_map(level_in("b", old_last));
        const PlacedObject *exit = exit_to(map, FORMAT("/test/main-%d/level3", chain));
        CHECK(exit);
        const char *added =
            text_copy(test_arena, map->extents.items[exit - map->objects.items].text);
        CHECK(text_equal(replaced(level_in("b", old_last), added, ""), level_in("a", old_last)));
    }
}

static const char *layer_text(const Sweep *sweep, int layer)
{
    Buffer text = {.arena = sweep->arena};
    const PlacedList *objects = &sweep->level->layers[layer];
    for (size_t i = 0; i < objects->count; i++) {
        object_write_open(&text, object_of(objects->items[i].entity));
        buffer_format(&text, "%d,%d\n", objects->items[i].at.x, objects->items[i].at.y);
    }
    return buffer_string(&text);
}

static void check_changes_only(const char *keys, const char *other_keys, int changed_layer)
{
    Sweep one = sweep_of(FORMAT(SMALL "dungeon_depth 40\n%s\n", keys));
    Sweep other = sweep_of(FORMAT(SMALL "dungeon_depth 40\n%s\n", other_keys));
    while (next_level(&one) && next_level(&other)) {
        for (int layer = 0; layer < LAYERS; layer++) {
            bool same = text_equal(layer_text(&one, layer), layer_text(&other, layer));
            CHECK(same == (layer != changed_layer));
        }
    }
}

TEST(a_change_of_looks_moves_no_wall_and_no_monster)
{
    check_changes_only("decorstyle creepy", "decorstyle furniture", LAYER_DECOR);
    check_changes_only("decorstyle none", "decoroptions 2", LAYER_DECOR);
    check_changes_only("floorstyle dirt", "floorstyle snow", LAYER_FLOOR);
    check_changes_only("sign yes", "sign no", LAYER_FIXTURE);
}

TEST(a_key_that_another_leaves_without_effect_is_pointed_out)
{
    write_file("level", "arch map\nwidth 1\nheight 1\nend\narch flagstone\nend\n");
    static const char *const CASES[][2] = {
        {"difficulty 3\ndifficulty_increase 2\n", "m:2: warning: difficulty_increase is ignored"},
        {"layoutstyle maze\nlayoutoptions2 5\n", "m:2: warning: layoutoptions2 is ignored"},
        {"treasureoptions 1\ntrap_chance 50\n", "m:2: warning: trap_chance is ignored"},
        {"final_exit_archetype ladder_down\n", "m:1: warning: final_exit_archetype is ignored"},
        {"[level 1]\ndarkness 2\nfile level\n", "m:2: warning: darkness is ignored"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        write_file("m", CASES[i][0]);
        assert_contains(must_run("plan m").messages, CASES[i][1]);
    }
    write_file("m", "difficulty_increase 2\nlayoutoptions2 1\nfinal_exit_archetype ladder_down\n"
                    "[chain a]\ndifficulty 3\nlayoutstyle maze\ndungeon_depth 1\n"
                    "[level 1]\ndarkness 2\n[level 1]\nfile level\n");
    assert_string_equal(must_run("plan m").messages, "");
}
