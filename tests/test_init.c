// The starter manifest.
#include "tests/support/test.h"

#include "core/bounds.h"

TEST(the_starter_bakes_as_it_is_without_a_warning)
{
    assert_contains(must_run("init").output, "dungeon.manifest: ");
    assert_contains(read_file("dungeon.manifest"), FORMAT("\ngenerator %d\n", NEWEST_GENERATOR));
    assert_string_equal(must_run("bake dungeon.manifest").messages, "");
    assert_contains(must_run("verify dist/dungeon-0.1.0.tar.gz --rebuild").output, "5 of 5 levels");
}

TEST(the_starter_bakes_with_the_game_too)
{
    must_run("init");
    assert_string_equal(must_run("bake dungeon.manifest --game %s", need_game()).messages, "");
}

TEST(the_keys_that_are_commented_out_work)
{
    const char *starter = must_run("init -").output;
    const char *plain = digest_of(starter);
    assert_string_not_equal(digest_of(replaced(starter, "# reroll", "reroll")), plain);
    assert_string_not_equal(digest_of(replaced(starter, "# origin_map", "origin_map")), plain);
}

TEST(the_pack_is_named_after_the_file_whatever_that_is_called)
{
    must_shell("dungeonpack init 'new/deep pit#2.manifest' && dungeonpack bake new/*");
    CHECK(is_file("dist/deep_pit_2-0.1.0.tar.gz"));
}

TEST(nothing_is_overwritten)
{
    write_file("mine", "xsize 12\n");
    must_shell("mkdir folder && ln -s absent link");
    const char *const taken[] = {"mine", "folder", "link"};
    for (size_t i = 0; i < COUNT_OF(taken); i++) {
        assert_contains(must_end_in(DP_ERROR, "init %s", taken[i]).messages, "is there already");
    }
    assert_contains(must_end_in(DP_ERROR, "init new/").messages, "needs the name of a file");
    assert_string_equal(read_file("mine"), "xsize 12\n");
    assert_string_equal(must_shell("ls").output, "folder\nlink\nmine\n");
}

TEST(a_failed_write_leaves_no_half_manifest)
{
    // The limit holds for the captured messages too, so they go through a pipe.
    assert_contains(must_shell("(ulimit -f 1 && dungeonpack init 2>&1) | cat").output,
                    "dungeon.manifest: cannot write: File too large");
    assert_int_equal(files_under(".").count, 0);
}

TEST(a_dash_is_standard_output_and_json_says_where_the_manifest_is)
{
    assert_contains(must_shell("dungeonpack init - | dungeonpack plan -").output, "onion");
    const char *in_json = json_text(parse_json(must_run("init - --json").output), "manifest");
    assert_int_equal(files_under(".").count, 0);
    const char *path = json_text(parse_json(must_run("init --json").output), "path");
    assert_string_equal(read_file(path), in_json);
}
