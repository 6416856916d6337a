// Each test damages a pack in one way, which verify must name.
#include "tests/support/levels.h"
#include "tests/support/small_game.h"

#include "unpack/pack_reader.h"

#include <unistd.h>

#define LEVEL2 "maps/test/main/level2"

static const char MANIFEST[] = "xsize 16\nysize 16\ndungeon_depth 3\ntreasureoptions 13\n"
                               "wallstyle wooden\nrandom_seed 1\n";
static const char *const ARCHIVES[] = {"p.tar", "p.tar.gz", "p.tar.zst", "p.zip"};

static void edit(const char *path, const char *old, const char *replacement)
{
    path = FORMAT("p/%s", path);
    write_file(path, replaced(read_file(path), old, replacement));
}

static const char *faults_of(const char *pack_and_flags)
{
    Result result = must_end_in(DP_CHECK_FAILED, "verify %s", pack_and_flags);
    CHECK(!result.digest);
    return result.messages;
}

TEST(a_sound_pack_passes_and_says_what_was_checked)
{
    const char *digest = bake_text(MANIFEST, "p/").digest;
    repair_hashes("p");
    assert_string_equal(must_run("verify p --rebuild -j 3").output,
                        FORMAT("p: ok: 6 files match their hashes, 3 of 3 levels proven, 4 links "
                               "checked, and a rebuild is identical\ndigest %s\n",
                               digest));
}

TEST(a_changed_or_a_missing_member_is_named)
{
    bake_text(MANIFEST, "p/");
    Strings members = files_under("p");
    for (size_t i = 0; i < members.count; i++) {
        const char *member = members.items[i];
        const char *path = FORMAT("p/%s", member);
        const char *content = read_file(path);
        trying("%s", member);
        write_file(path, FORMAT(" %s", content));
        assert_contains(
            faults_of("p"),
            FORMAT("p: %s:%s", member, text_equal(member, "SHA256SUMS") ? "1" : " has changed"));
        CHECK(remove(path) == 0);
        const char *faults = faults_of("p");
        assert_contains(faults, FORMAT("p: %s: is ", member));
        assert_contains(faults, "missing");
        write_file(path, content);
    }
    must_run("verify p");
}

TEST(an_extra_member_is_named_even_with_a_hash)
{
    bake_text(MANIFEST, "p/");
    write_file("p/maps/extra", drawn_map("@.\n", ""));
    assert_contains(faults_of("p"), "p: maps/extra: is in the pack, but not in SHA256SUMS");
    must_shell("cd p && sha256sum maps/extra >> SHA256SUMS");
    repair_hashes("p");
    assert_contains(faults_of("p"), "p: maps/extra: is neither a level");
}

TEST(a_repeated_member_is_named)
{
    bake_text(MANIFEST, "p.tar");
    must_shell("tar xf p.tar && tar rf p.tar test-0.1.0/" LEVEL2);
    assert_contains(faults_of("p.tar"), "p.tar: " LEVEL2 ": is in the pack twice");
}

TEST(a_link_or_a_path_that_leaves_the_pack_is_refused)
{
    bake_text(MANIFEST, "p/");
    must_shell("tar cf sound.tar p && tar cPf up.tar --transform 's,p/maps,p/../maps,' p && "
               "mv p/" LEVEL2 " outside && ln -s \"$PWD/outside\" p/" LEVEL2
               " && tar cf link.tar p");
    must_run("verify sound.tar");
    assert_contains(faults_of("up.tar"), "../maps");
    assert_contains(faults_of("link.tar"), LEVEL2);
    assert_contains(faults_of("p"), LEVEL2);
}

TEST(an_archive_with_a_flipped_byte_fails)
{
    for (size_t i = 0; i < COUNT_OF(ARCHIVES); i++) {
        bake_text(MANIFEST, ARCHIVES[i]);
        Slice whole = read_bytes(ARCHIVES[i]);
        char *flipped = text_copy(test_arena, whole);
        flipped[1500] ^= 1;
        write_bytes("flipped", (Slice){flipped, whole.length});
        assert_contains(faults_of("flipped"), "flipped: ");
    }
}

// Reads it as every command does, without the cost of a command.
static bool reads_to_its_end(const char *pack)
{
    Arena arena = {.parent = test_arena};
    Log log = {.arena = &arena};
    PackReader *reader = pack_reader_open(&log, pack);
    for (const char *path; pack_reader_next(reader, &path);) {
        pack_reader_skim(reader);
    }
    arena_free(&arena);
    return !log.errors;
}

TEST(an_archive_that_is_cut_at_any_byte_fails)
{
    for (size_t i = 0; i < COUNT_OF(ARCHIVES); i++) {
        bake_text("xsize 10\nysize 10\nfloorstyle none\nwallstyle none\n", ARCHIVES[i]);
        CHECK(reads_to_its_end(ARCHIVES[i]));
        off_t whole = (off_t)read_bytes(ARCHIVES[i]).length;
        for (off_t length = whole - 1; length >= 0; length--) {
            trying("%s cut to %ld of %ld bytes", ARCHIVES[i], (long)length, (long)whole);
            CHECK(truncate(ARCHIVES[i], length) == 0);
            if (length == whole - 1 || length % 512 == 0 || reads_to_its_end(ARCHIVES[i])) {
                assert_contains(faults_of(ARCHIVES[i]), FORMAT("%s: ", ARCHIVES[i]));
            }
        }
    }
}

TEST(a_member_cannot_hide_after_the_end_of_a_tar)
{
    bake_text(MANIFEST, "p.tar");
    write_file("test-0.1.0/" LEVEL2, "another\n");
    must_shell("cp p.tar padded.tar && head -c 20000 /dev/zero >> padded.tar && "
               "tar c test-0.1.0/" LEVEL2 " >> p.tar && gzip -k p.tar && zstd -q p.tar");
    must_run("verify padded.tar");
    for (size_t i = 0; !text_ends(ARCHIVES[i], ".zip"); i++) {
        assert_contains(faults_of(ARCHIVES[i]), "data goes on after the end of the archive");
    }
}

TEST(a_pipe_is_read_in_any_container_and_must_bring_all_of_it)
{
    for (size_t i = 0; i < COUNT_OF(ARCHIVES); i++) {
        trying("%s", ARCHIVES[i]);
        bake_text(MANIFEST, ARCHIVES[i]);
        must_shell("cat %s | dungeonpack verify -", ARCHIVES[i]);
        Result cut = shell("head -c -4 %s | dungeonpack verify -", ARCHIVES[i]);
        assert_int_equal(cut.status, DP_CHECK_FAILED);
    }
}

TEST(a_zip_with_a_repeated_member_fails)
{
    bake_text(MANIFEST, "p.zip");
    Slice zip = read_bytes("p.zip");
    char *bytes = text_copy(test_arena, zip);
    for (char *name; (name = memmem(bytes, zip.length, "main/level3", strlen("main/level3")));) {
        name[strlen("main/level")] = '2';
    }
    write_bytes("p.zip", (Slice){bytes, zip.length});
    assert_contains(faults_of("p.zip"), LEVEL2 ": is in the pack twice");
}

static const char *faults_after_edit(const char *old, const char *replacement)
{
    bake_text(MANIFEST, "p/");
    edit(LEVEL2, old, replacement);
    repair_hashes("p");
    const char *faults = faults_of("p");
    assert_lacks(faults, "SHA256SUMS");
    assert_contains(faults, "p: " LEVEL2 ": ");
    return faults;
}

TEST(a_broken_level_is_found_behind_repaired_hashes)
{
    assert_contains(faults_after_edit("arch key2\n", "arch apple\n"), "a player who arrives at");
    assert_contains(faults_after_edit("type 122\n", "type 4\n"), "the game ignores the lock");
    assert_contains(faults_after_edit("arch sign\n", "arch orc\nend\narch sign\n"),
                    "at 0,0: orc overlaps a wall");
    assert_contains(faults_after_edit("arch sign\n", "arch gizmo\n"), "gizmo");
    assert_contains(faults_after_edit("width 16\n", "width 15\n"), "overhangs the edge");
    assert_contains(faults_after_edit("\n", "\r\n"), "CRLF");
    assert_contains(faults_after_edit("Generated by", "Made by"),
                    "does not say that it is generated");
}

TEST(a_bad_link_is_found_behind_repaired_hashes)
{
    const char *on = "slaying /test/main/level3\n";
    assert_contains(faults_after_edit(on, "slaying /test/main/level4\n"),
                    "leads to a level that the pack lacks");
    assert_contains(faults_after_edit(on, "slaying /!\n"), "leads to no baked map");
    assert_contains(faults_after_edit(on, "slaying /town\n"),
                    "it lacks the exit to /test/main/level3");
    assert_contains(faults_after_edit("level3\nhp ", "level3\nhp 10"),
                    "does not arrive on the entry or an exit");
}

TEST(expect_takes_only_the_packs_digest)
{
    const char *other = digest_of("xsize 10\nysize 10\n");
    const char *digest = bake_text(MANIFEST, "p.tar").digest;
    must_run("verify p.tar --expect %s", digest);
    assert_contains(faults_of(FORMAT("p.tar --expect %s", other)),
                    FORMAT("its digest is %s, not the expected %s", digest, other));
    assert_contains(must_end_in(DP_ERROR, "verify p.tar --expect %.63s", digest).messages,
                    "--expect: cannot be");
}

TEST(a_rebuild_names_the_first_level_that_differs)
{
    bake_text(MANIFEST, "p/");
    edit(LEVEL2, "This is", "Here is");
    edit("maps/test/main/level3", "This is", "Here is");
    repair_hashes("p");
    must_run("verify p");
    assert_string_equal(
        faults_of("p --rebuild -j 4"),
        "p: " LEVEL2
        ": is the first file that a rebuild from the pack's source makes differently\n");
}

TEST(a_rebuild_notices_a_source_that_is_not_the_packs)
{
    const char *const edits[][3] = {
        {"wooden", "cave", "p: maps/test/main/level1: is the first file"},
        {"dungeon_depth 3", "dungeon_depth 2", "p: " LEVEL2 ": is the first file"},
        {"wooden", "wodden", "source/manifest:"},
    };
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        bake_text(MANIFEST, "p/");
        edit("source/manifest", edits[i][0], edits[i][1]);
        repair_hashes("p");
        assert_contains(faults_of("p --rebuild"), edits[i][2]);
    }
}

TEST(a_rebuild_names_the_input_that_differs)
{
    make_small_game();
    bake_text(MANIFEST, "p/ --game game");
    must_run("verify p --rebuild --game game");
    const char *style = "game/maps/styles/wallstyles/wooden";
    write_file(style, FORMAT("%s\n", read_file(style)));
    assert_contains(must_run("verify p --game game").messages,
                    FORMAT("%s: warning: differs", style));
    assert_contains(faults_of("p --rebuild --game game"), FORMAT("%s: this input differs", style));
}

TEST(it_says_which_exits_it_could_not_check)
{
    bake_text(FORMAT("%sorigin_map /town/inn\n", MANIFEST), "p/");
    assert_contains(must_run("verify p").output,
                    "not checked: the exits to 1 map outside the pack, such as /town/inn");
}

TEST(it_says_which_proofs_need_the_game)
{
    const char *game = need_game();
    write_file("own/decorstyles/ours.style", "sea\n");
    bake_text(FORMAT("%sstyles own\ndecorstyle ours\n", MANIFEST), FORMAT("p/ --game %s", game));
    const char *output = must_run("verify p").output;
    assert_contains(output, "0 of 3 levels proven");
    assert_contains(output, "not checked: the proof of 3 levels");
    assert_contains(must_end_in(DP_ERROR, "verify p --rebuild").messages, "--game");
    assert_lacks(must_run("verify p --game %s", game).output, "not checked");
}

TEST(json_gives_the_verdict_either_way)
{
    bake_text(MANIFEST, "p/");
    const json_t *sound = parse_json(must_run("verify p --json").output);
    CHECK(json_is_true(json_object_get(sound, "ok")) && json_int(sound, "proven") == 3);
    edit(LEVEL2, "This is", "Here is");
    const json_t *damaged = parse_json(must_end_in(DP_CHECK_FAILED, "verify p --json").output);
    CHECK(json_is_false(json_object_get(damaged, "ok")));
    assert_contains(json_string_value(json_array_get(json_object_get(damaged, "faults"), 0)),
                    LEVEL2);
}

TEST(a_missing_pack_or_a_newer_format_is_an_error_not_a_failed_check)
{
    assert_contains(must_end_in(DP_ERROR, "verify absent.zip").messages, "absent.zip: cannot read");
    bake_text(MANIFEST, "p/");
    edit("pack.json", "\"format\": 1", "\"format\": 99");
    assert_contains(must_end_in(DP_ERROR, "verify p").messages, "use a newer dungeonpack");
}
