// Chains that start or end on a level of another.
#include "tests/support/levels.h"

#define TOP "generator 2\nxsize 20..26\nysize 20..26\nlayoutstyle maze rogue onion\n"
#define MAIN "[chain main]\ndungeon_depth 8\n"
#define MINE "[chain mine]\ndungeon_depth 2\nbranch_from main:3\nrejoin main:7\n"

static const char *path_of(const char *level)
{
    return FORMAT("/test/%s", level);
}

static const PlacedObject *exit_between(const char *from, const char *to)
{
    return exit_to(read_map(FORMAT("p/maps%s", path_of(from))), path_of(to));
}

static void check_joined(const char *one, const char *other)
{
    trying("%s and %s", one, other);
    const PlacedObject *there = exit_between(one, other);
    const PlacedObject *back = exit_between(other, one);
    CHECK(there && back);
    CHECK(same_point((Point){there->object->traits.hp, there->object->traits.sp}, back->at));
    CHECK(same_point((Point){back->object->traits.hp, back->object->traits.sp}, there->at));
}

TEST(a_mine_leaves_one_level_and_comes_out_on_another)
{
    const char *digest = bake_text(TOP "side_dungeons 100\n" MAIN MINE, "p/ -j 3").digest;
    check_joined("main/level3", "mine/level1");
    check_joined("mine/level2", "main/level7");
    check_joined("main/level3", "main/level4");
    check_joined("main/level3", "main/level3-side");
    assert_contains(read_file("p/levels.jsonl"), "\"kind\": \"branch\"");
    assert_contains(read_file("p/levels.jsonl"), "\"kind\": \"rejoin\"");
    assert_contains(must_run("verify p --rebuild").output, "20 of 20 levels proven");
    assert_string_equal(must_run("bake test.manifest -o q.tar -j 1").digest, digest);
    assert_contains(must_run("plan test.manifest").output, "branch /test/mine/level1");
}

TEST(a_branch_may_be_listed_before_the_chain_that_it_leaves)
{
    bake_text(TOP MINE MAIN, "p/");
    check_joined("main/level3", "mine/level1");
    must_run("verify p");
}

TEST(two_levels_may_be_joined_twice)
{
    bake_text(TOP MAIN "rejoin main:7\n[chain nook]\nbranch_from main:2\nrejoin main:2\n", "p/");
    assert_int_equal(count_in(read_file("p/maps/test/main/level2"), "slaying /test/nook/level1\n"),
                     2);
    assert_int_equal(count_in(read_file("p/maps/test/main/level7"), "slaying /test/main/level8\n"),
                     2);
    must_run("verify p");
}

TEST(a_range_is_drawn_from_and_both_levels_agree_for_every_seed)
{
    write_file("test.manifest",
               TOP "[chain main]\ndungeon_depth 4\n[chain mine]\nbranch_from Main : 2 .. 4\n");
    bool seen[5] = {false};
    for (int seed = 0; seed < 12; seed++) {
        must_run("bake test.manifest --seed %d -o p/", seed);
        must_run("verify p");
        for (int number = 1; number <= 4; number++) {
            seen[number] =
                seen[number] || exit_between("mine/level1", FORMAT("main/level%d", number));
        }
    }
    CHECK(!seen[1] && seen[2] && seen[3] && seen[4]);
    must_run("sweep test.manifest --seeds 1..12");
}

TEST(a_branch_is_as_hard_as_the_levels_after_the_one_that_it_leaves)
{
    LevelPlans plans = level_plans(
        TOP MAIN MINE
        "[chain shaft]\nbranch_from mine:2\n[chain own]\nbranch_from main:8\ndungeon_level 2\n");
    const int expected[] = {4, 5, 6, 2};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_int_equal(plans.items[8 + i].difficulty, expected[i]);
    }
}

TEST(a_branch_takes_the_place_of_a_default_origin_but_not_of_its_own)
{
    LevelPlans plans = level_plans(TOP "origin_map /town\norigin_x 1\norigin_y 1\n" MAIN MINE);
    assert_string_equal(plan_way(&plans.items[0], WAY_BACK), "/town");
    assert_string_equal(plan_way(&plans.items[8], WAY_BACK), "/test/main/level3");
    assert_contains(refusal_of(TOP MAIN MINE "final_map /lair\n"),
                    ":10: rejoin and final_map, on line 11, both say");
}

TEST(what_cannot_be_joined_is_refused_with_its_line)
{
    const char *const cases[][2] = {
        {"branch_from main:9\n", ":8: chain main has no level 9: its levels are 1 to 8"},
        {"rejoin main:0..3\n", ":8: chain main has no level 0"},
        {"branch_from mian:3\n", ":8: branch_from names no chain: there is no 'mian'"},
        {"branch_from main\n", ":8: branch_from cannot be 'main'"},
        {"rejoin b:1\n", ":8: the last level of chain b cannot lead on to itself"},
        {"branch_from b:1\n", ":8: these branches form a ring"},
        {"branch_from c:1\n[chain c]\nbranch_from b:1\n",
         "b branches from c, which branches from b"},
        {"count 9\nbranch_from main:1\n",
         ":9: /test/main/level1 would have more than the limit of 8"},
        {"count 2001\nbranch_from main:1..8\n",
         ":9: the pack would have more than the limit of 2000"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(refusal_of(FORMAT(TOP MAIN "[chain b]\n%s", cases[i][0])), cases[i][1]);
    }
    assert_contains(refusal_of(MAIN MINE), "add 'generator 2'");
}

#define SEALED "generator 2\n[chain main]\ndungeon_depth 3\nquest seals 2\n"

TEST(no_branch_may_lead_to_what_seals_guard)
{
    assert_contains(
        refusal_of(SEALED "final_map /lair\n[chain b]\nbranch_from main:1\nfinal_map /lair\n"),
        ":4: the seals of chain main can be skipped: chain b leads to /lair too");
    assert_contains(
        refusal_of(SEALED "rejoin next:1\n[chain b]\nbranch_from main:2\nrejoin next:2\n[chain "
                          "next]\ndungeon_depth 2\n"),
        ":4: the seals of chain main can be skipped: chain next can be reached without");
    assert_contains(
        refusal_of(SEALED "branch_from top:1\nrejoin top:2\n[chain top]\ndungeon_depth 2\n"),
        "can be skipped");
}

TEST(seals_may_guard_the_only_way_to_a_chain_and_a_branch_comes_out_before_them)
{
    bake_text(SEALED "rejoin next:1\n[chain b]\nbranch_from main:1\nrejoin main:3\n[chain next]\n",
              "p/");
    must_run("verify p");
    must_run("sweep test.manifest --seeds 1..10");
}

static void change_in_pack(const char *old, const char *replacement, const char *const *files,
                           size_t count)
{
    for (size_t i = 0; i < count; i++) {
        write_file(files[i], replaced(read_file(files[i]), old, replacement));
    }
    repair_hashes("p");
}

TEST(verify_refuses_a_branch_that_leads_to_what_seals_guard)
{
    bake_text(SEALED "final_map /lair\n[chain b]\nbranch_from main:1\nfinal_map /den\n", "p/");
    const char *const files[] = {"p/levels.jsonl", "p/maps/test/b/level1"};
    change_in_pack("/den", "/lair", files, COUNT_OF(files));
    assert_contains(must_end_in(DP_CHECK_FAILED, "verify p").messages,
                    "the seals of chain main can be skipped");
}

TEST(verify_refuses_a_branch_that_is_listed_as_another_kind_of_exit)
{
    bake_text(TOP MAIN MINE, "p/");
    const char *const index = "p/levels.jsonl";
    change_in_pack("\"rejoin\"", "\"branch\"", &index, 1);
    assert_contains(must_end_in(DP_CHECK_FAILED, "verify p").messages, "is of the wrong kind");
}

TEST(a_hand_edited_level_keeps_its_branch_and_must_have_it)
{
    bake_text(TOP MAIN MINE, "p/");
    write_file("with", read_file("p/maps/test/main/level3"));
    write_file("without", read_file("p/maps/test/main/level2"));
    write_file("end", read_file("p/maps/test/mine/level2"));
    const char *manifest = TOP MAIN "[level 3]\nfile with\n" MINE "[level 2]\nfile end\n";
    bake_text(manifest, "p/");
    check_joined("main/level3", "mine/level1");
    check_joined("mine/level2", "main/level7");
    must_run("verify p");
    assert_contains(refusal_of(replaced(manifest, "file with", "file without")),
                    "the map has no exit to /test/mine/level1");
}
