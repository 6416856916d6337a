// bake --depfile: what it lists, and what make does with the list.
#include "tests/support/small_game.h"
#include "tests/support/test.h"

#define SMALL "pack pit\nxsize 14\nysize 14\n"
// The make that runs the tests must not hand its flags to this one.
#define MAKE "env -u MAKEFLAGS make"

static const char *depfile_of(const char *flags)
{
    must_run("bake m -o out/pit.tar --depfile pit.d %s", flags);
    return read_file("pit.d");
}

static void write_makefile(const char *manifest, const char *pack)
{
    write_file("Makefile", FORMAT("%s:\n\tdungeonpack bake '%s' -o $@ --depfile pit.d\n"
                                  "-include pit.d\n",
                                  pack, manifest));
}

static bool is_up_to_date(void)
{
    Result question = shell(MAKE " --question");
    assert_string_equal(question.messages, "");
    return question.status == 0;
}

// All that is there is dated back first, so that the clock's resolution decides nothing.
static void assert_rebakes_after(const char *change)
{
    trying("%s", change);
    must_shell(MAKE " && find . -exec touch -h -d 2001-01-01 {} +");
    CHECK(is_up_to_date());
    must_shell("%s", change);
    CHECK(!is_up_to_date());
    must_shell(MAKE);
    CHECK(is_up_to_date());
}

TEST(built_in_styles_leave_only_the_manifest)
{
    write_file("m", SMALL);
    assert_string_equal(depfile_of(""), "out/pit.tar: \\\n  m\n\nm:\n");
    assert_string_equal(must_run("verify out/pit.tar").digest, digest_of(SMALL));
}

TEST(styles_their_folders_maps_and_edits_are_listed_and_leftovers_are_not)
{
    write_file("m", SMALL);
    must_run("map m edited");
    write_file("m", SMALL "styles s\nmaps w\n[chain a]\norigin_map /town\n"
                          "[chain b]\n[level 1]\nfile edited\n");
    write_file("s/floorstyles/mine.style", "cobblestones\n");
    write_file("s/floorstyles/mine.style~", "");
    write_file("w/town", town_map(""));
    write_file("w/unused", town_map(""));
    must_shell("mkdir s/wallstyles");
    assert_contains(depfile_of(""), "\n\nedited:\nm:\ns/:\ns/floorstyles/:\n"
                                    "s/floorstyles/mine.style:\ns/wallstyles/:\nw/town:\n");
    assert_lacks(read_file("pit.d"), "unused");
}

TEST(every_file_of_the_games_that_the_pack_records_is_listed)
{
    write_file("m", SMALL "format crossfire tmx\norigin_map /scorn/misc/church\n");
    const char *game = need_game();
    const char *listed = depfile_of(FORMAT("--game %s", game));
    const char *summary = must_shell("tar -xOf out/pit.tar pit-0.1.0/pack.json").output;
    const json_t *recorded = json_object_get(parse_json(summary), "game_files");
    CHECK(json_array_size(recorded) > 5);
    for (size_t i = 0; i < json_array_size(recorded); i++) {
        const char *path = json_text(json_array_get(recorded, i), "path");
        assert_contains(listed, FORMAT("\n%s/%s:\n", game, path));
    }
    assert_contains(listed, FORMAT("\n%s/maps/styles/floorstyles/:\n", game));
}

TEST(make_bakes_again_when_an_input_is_changed_added_or_deleted)
{
    write_file("m", SMALL "styles s\nmaps w\norigin_map /city/town\n");
    write_file("s/floorstyles/mine.style", "cobblestones\n");
    write_file("town", town_map(""));
    must_shell("mkdir w");
    write_makefile("m", "pit.tar");
    assert_rebakes_after("touch m");
    assert_rebakes_after("touch s/floorstyles/mine.style");
    assert_rebakes_after("echo cobblestones > s/floorstyles/more.style");
    assert_rebakes_after("rm s/floorstyles/mine.style");
    assert_rebakes_after("rm -r s/floorstyles");
    assert_rebakes_after("mkdir w/city && cp town w/city");
    assert_rebakes_after("touch w/city/town");
}

TEST(make_reads_blanks_hashes_dollars_and_colons)
{
    write_file("a b#c$d:e/m", SMALL "styles s\n");
    write_file("a b#c$d:e/s/floorstyles/$(mine).style", "cobblestones\n");
    write_makefile("a b#c$$d:e/m", "pit.tar");
    assert_rebakes_after("touch a*/m");
    assert_contains(read_file("pit.d"), "  a\\ b\\#c$$d\\:e/m ");
    assert_rebakes_after("rm a*/s/floorstyles/*");
}

TEST(make_takes_no_name_for_a_pattern_or_a_word_of_its_own)
{
    const char *const names[] = {"a[1]", "a [1]", "a[2]", "a*", "a?", "a ", "define", ".IGNORE"};
    write_file("a1", "");
    write_file("a 1", "");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        write_file(names[i], SMALL);
        write_makefile(names[i], "pit.tar");
        must_shell("rm -f pit.tar pit.d");
        assert_rebakes_after(FORMAT("touch '%s'", names[i]));
        must_shell("find . -exec touch -d 2001-01-01 {} + && touch a1 'a 1'");
        CHECK(is_up_to_date());
        must_shell("rm '%s'", names[i]);
        assert_int_equal(shell(MAKE).status, 2); // it bakes again, and minds that this fails
    }
}

TEST(a_bracket_stays_plain_for_ninja_until_make_would_misread_it)
{
    write_file("v[1]/m", SMALL "styles s\n");
    write_file("v[1]/s/floorstyles/mine.style", "cobblestones\n");
    write_makefile("v[1]/m", "pit.tar");
    assert_rebakes_after("touch 'v[1]/m'");
    assert_contains(read_file("pit.d"), "  v[1]/m ");
    assert_rebakes_after("cp -r 'v[1]' v1");
    assert_contains(read_file("pit.d"), "  v\\[1]/m ");
    assert_rebakes_after("echo cobblestones > 'v[1]/s/floorstyles/more.style'");
}

TEST(a_pack_does_not_depend_on_itself_or_on_the_folder_that_it_is_in)
{
    write_file("m", SMALL "maps .\norigin_map /absent\n");
    write_makefile("m", "pit/");
    assert_rebakes_after("touch m");
    assert_string_equal(read_file("pit.d"), "pit/: \\\n  m\n\nm:\n");
}

TEST(a_dash_is_standard_input_or_output)
{
    write_file("m", SMALL);
    Result result = must_shell("dungeonpack bake - --depfile - < m");
    assert_string_equal(result.output, "dist/pit-0.1.0.tar.gz:\n\n");
    assert_contains(result.messages, "all proven");
}

TEST(a_refusal_leaves_the_inputs_the_pack_and_the_depfile_as_they_were)
{
    write_file("m", SMALL);
    write_file("a=b", SMALL);
    write_file("bad", "xsze 12\n");
    depfile_of("");
    const char *before = must_shell("find . -type f | sort | xargs cksum").output;
    const char *const cases[][2] = {
        {"m -o out/pit.tar --depfile ./m", "./m: cannot write: that would replace the input m"},
        {"m -o out/pit.tar --depfile out/../out/pit.tar", "is the pack, or within it"},
        {"m -o new/ --depfile new/pit.d", "is the pack, or within it"},
        {"m -o out/pit.tar --depfile out", "out: cannot write"},
        {"m -o out/pit.tar --depfile new/", "needs the name of a file"},
        {"m -o - --depfile pit.d", "needs a pack with a name"},
        {"m -o 100%.tar --depfile pit.d", "100%.tar: cannot be named in a depfile"},
        {"a=b -o out/pit.tar --depfile pit.d", "a=b: cannot be named in a depfile"},
        {"bad -o out/pit.tar --depfile pit.d", "unknown key"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        trying("bake %s", cases[i][0]);
        assert_contains(must_end_in(DP_ERROR, "bake %s --seed 2", cases[i][0]).messages,
                        cases[i][1]);
        assert_string_equal(must_shell("find . -type f | sort | xargs cksum").output, before);
    }
}
