// Containers, the bytes in them, and what happens to an earlier pack when a bake goes wrong.
#include "tests/support/levels.h"

#include <zlib.h>

static const char MANIFEST[] = "version 1.2.3\nrandom_seed -5\nxsize 12..40\nysize 12..40\n"
                               "dungeon_depth 6\n[chain a]\n[chain b]\ncount 2\n";
static const char *const ARCHIVES[] = {"p.tar", "p.tar.gz", "p.tar.zst", "p.zip"};

TEST(every_container_holds_the_same_files_and_digest)
{
    const char *const unpackers[] = {"tar xf", "tar xzf", "tar --zstd -xf", "unzip -q"};
    const char *digest = bake_text(MANIFEST, "folder/").digest;
    for (size_t i = 0; i < COUNT_OF(ARCHIVES); i++) {
        trying("%s", ARCHIVES[i]);
        assert_string_equal(bake_text(MANIFEST, ARCHIVES[i]).digest, digest);
        assert_string_equal(must_run("verify %s", ARCHIVES[i]).digest, digest);
        Result unpacked = must_shell("%s %s && diff -r folder test-1.2.3 && rm -r test-1.2.3",
                                     unpackers[i], ARCHIVES[i]);
        assert_string_equal(unpacked.messages, "");
    }
}

TEST(the_number_of_threads_changes_no_byte)
{
    for (size_t i = 0; i < COUNT_OF(ARCHIVES); i++) {
        bake_text(MANIFEST, FORMAT("one/%s -j 1", ARCHIVES[i]));
        for (int threads = 2; threads <= 8; threads *= 4) {
            trying("%s on %d threads", ARCHIVES[i], threads);
            bake_text(MANIFEST, FORMAT("%s -j %d", ARCHIVES[i], threads));
            CHECK(same_files(ARCHIVES[i], FORMAT("one/%s", ARCHIVES[i])));
        }
    }
}

TEST(the_compression_changes_the_size_but_not_the_digest)
{
    const char *digest = digest_of(MANIFEST);
    for (size_t i = 1; i < COUNT_OF(ARCHIVES); i++) {
        size_t sizes[2];
        for (int level = 0; level <= 9; level += 9) {
            trying("%s at level %d", ARCHIVES[i], level);
            bake_text(MANIFEST, FORMAT("%s --compression %d", ARCHIVES[i], level));
            must_run("verify %s --expect %s", ARCHIVES[i], digest);
            sizes[level / 9] = read_bytes(ARCHIVES[i]).length;
        }
        CHECK(sizes[1] < sizes[0]);
    }
}

TEST(a_pipe_gets_the_same_bytes_as_a_file)
{
    bake_text(FORMAT("pack test\n%s", MANIFEST), "p.tar.gz");
    Result piped = must_shell("cat test.manifest | dungeonpack bake - -o - | cat > piped");
    assert_contains(piped.messages, "18 levels in 3 chains, all proven");
    CHECK(same_files("p.tar.gz", "piped"));
}

TEST(the_gzip_is_one_member_with_no_time_name_or_system)
{
    bake_text(MANIFEST, "p.tar");
    bake_text(MANIFEST, "p.tar.gz -j 4");
    Slice tar = read_bytes("p.tar");
    Slice gzip = read_bytes("p.tar.gz");
    assert_memory_equal(gzip.bytes, "\x1f\x8b\x08\0\0\0\0\0\0\xff", 10);
    // zlib stops at the end of the first member, having checked its sum and length.
    unsigned char *inflated = arena_alloc_raw(test_arena, tar.length + 1);
    z_stream stream = {.next_in = (const Bytef *)gzip.bytes,
                       .avail_in = (uInt)gzip.length,
                       .next_out = inflated,
                       .avail_out = (uInt)tar.length + 1};
    assert_int_equal(inflateInit2(&stream, 16 + MAX_WBITS), Z_OK);
    int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    CHECK(status == Z_STREAM_END && stream.avail_in == 0 && stream.total_out == tar.length);
    CHECK(memcmp(inflated, tar.bytes, tar.length) == 0);
}

TEST(the_time_zone_locale_umask_and_folder_leave_no_trace)
{
    write_file("far/away/test.manifest", MANIFEST);
    for (size_t i = 0; i < COUNT_OF(ARCHIVES); i++) {
        trying("%s", ARCHIVES[i]);
        bake_text(MANIFEST, FORMAT("here/%s", ARCHIVES[i]));
        const char *const settings[] = {"TZ=EAST-13 LC_ALL=C.UTF-8", "TZ=WEST+11 LC_ALL=C"};
        for (size_t s = 0; s < COUNT_OF(settings); s++) {
            must_shell("umask 077; %s dungeonpack bake \"$PWD/far/away/test.manifest\" -o %s",
                       settings[s], ARCHIVES[i]);
            CHECK(same_files(ARCHIVES[i], FORMAT("here/%s", ARCHIVES[i])));
        }
    }
}

TEST(members_have_no_owner_and_a_date_that_is_not_the_clocks)
{
    bake_text(MANIFEST, "p.tar");
    bake_text(MANIFEST, "p.zip");
    const char *listing = must_shell("LC_ALL=C TZ=UTC tar tvf p.tar").output;
    assert_int_equal(count_in(listing, "-rw-r--r-- 0/0 "), 22);
    assert_int_equal(count_in(listing, "\n"), 22);
    must_shell("tar xf p.tar && unzip -qd zip p.zip");
    assert_string_equal(must_shell("find test-1.2.3 zip -type f -newermt 2001-01-01").output, "");
}

TEST(sha256sum_accepts_the_sums_and_gives_the_digest)
{
    const char *digest = bake_text(MANIFEST, "p/").digest;
    Result checked = must_shell("cd p && LC_ALL=C sha256sum --strict -c SHA256SUMS");
    assert_int_equal(count_in(checked.output, ": OK\n"), files_under("p").count - 1);
    assert_string_equal(must_shell("grep '  maps/' p/SHA256SUMS | sha256sum").output,
                        FORMAT("%s  -\n", digest));
    bake_text(MANIFEST, "p.tar");
    assert_string_equal(must_shell("tar tf p.tar | cut -d/ -f2-").output,
                        must_shell("cut -c67- p/SHA256SUMS; echo SHA256SUMS").output);
}

TEST(the_summary_and_the_index_describe_the_maps)
{
    const char *digest = bake_text(MANIFEST, "p/").digest;
    const json_t *summary = parse_json(read_file("p/pack.json"));
    CHECK(json_int(summary, "format") == 1 && json_int(summary, "generator") == 1);
    assert_string_equal(json_text(summary, "name"), "test");
    assert_string_equal(json_text(summary, "version"), "1.2.3");
    assert_string_equal(json_text(summary, "seed"), "-5");
    assert_string_equal(json_text(summary, "digest"), digest);
    const char *const chains[] = {"a", "b-1", "b-2"};
    Strings lines = lines_of(read_file("p/levels.jsonl"));
    assert_int_equal(lines.count, 18);
    for (int i = 0; i < 18; i++) {
        const json_t *line = parse_json(lines.items[i]);
        assert_string_equal(json_text(line, "chain"), chains[i / 6]);
        assert_string_equal(json_text(line, "path"),
                            FORMAT("/test/%s/level%d", chains[i / 6], 1 + i % 6));
        CHECK(json_int(line, "number") == 1 + i % 6 && json_int(line, "difficulty") == 1 + i % 6);
        const MapFile *map = read_map(FORMAT("p/maps%s", json_text(line, "path")));
        CHECK(map->width == json_int(line, "width") && map->height == json_int(line, "height"));
        CHECK(same_point(map->entry, json_point(line, "entry")));
    }
}

TEST(the_index_is_plain_json_and_names_a_level_as_plan_does)
{
    bake_text("xsize 40\nysize 40\ndungeon_depth 4\nside_dungeons 100\nquest seals 1\n", "p/");
    json_t *planned =
        json_object_get(parse_json(must_run("plan test.manifest --json").output), "levels");
    Strings lines = lines_of(read_file("p/levels.jsonl"));
    CHECK(lines.count > 4 && lines.count == json_array_size(planned));
    const char *const keys[] = {"chain", "number", "path",       "layout",
                                "width", "height", "difficulty", "parent"};
    for (size_t i = 0; i < lines.count; i++) {
        json_t *line = parse_json(lines.items[i]);
        Buffer again = {.arena = test_arena};
        buffer_add_json(&again, json_incref(line), 0);
        assert_string_equal(lines.items[i], buffer_string(&again));
        for (size_t k = 0; k < COUNT_OF(keys); k++) {
            trying("%s in %s", keys[k], lines.items[i]);
            const json_t *own = json_object_get(line, keys[k]);
            const json_t *other = json_object_get(json_array_get(planned, i), keys[k]);
            CHECK(own == other || json_equal(own, other));
        }
    }
}

TEST(a_path_too_long_for_a_plain_tar_header_is_kept_whole)
{
    const char *root = FORMAT("/%s/h\xc3\xb6hle", repeated("long", 40));
    for (size_t i = 0; i < COUNT_OF(ARCHIVES); i++) {
        trying("%s", ARCHIVES[i]);
        bake_text(FORMAT("map_root %s\nxsize 10\nysize 10\ndungeon_depth 2\n", root), ARCHIVES[i]);
        must_run("verify %s --rebuild", ARCHIVES[i]);
    }
    must_shell("tar xf p.tar.gz");
    CHECK(is_file(FORMAT("test-0.1.0/maps%s/main/level2", root)));
}

static const char *const EARLIER[] = {"out/p.tar.gz", "out/p.tar.zst", "out/p.zip", "out/p/"};

// Bakes earlier packs into out/, and keeps a copy of that in kept/.
static void bake_earlier_packs(void)
{
    for (size_t i = 0; i < COUNT_OF(EARLIER); i++) {
        bake_text("xsize 10\nysize 10\n", EARLIER[i]);
    }
    must_shell("cp -r out kept");
}

TEST(bad_input_and_a_full_disk_leave_the_earlier_pack)
{
    bake_earlier_packs();
    write_file("bad", "xsize 5\n");
    write_file("large", "xsize 70\nysize 70\ndungeon_depth 6\n");
    for (size_t i = 0; i < COUNT_OF(EARLIER); i++) {
        must_end_in(DP_ERROR, "bake bad -o %s", EARLIER[i]);
        Result full = shell("ulimit -f 16; dungeonpack bake large -o %s", EARLIER[i]);
        assert_int_equal(full.status, DP_ERROR);
        assert_contains(full.messages, "cannot write: File too large");
        must_shell("diff -r kept out");
    }
}

static int cancel_at_the_third(void *context, size_t done, size_t total)
{
    *(size_t *)context = done;
    return done == 3 && total == 18;
}

TEST(a_cancelled_bake_leaves_the_earlier_pack)
{
    bake_earlier_packs();
    write_file("m", MANIFEST);
    for (size_t i = 0; i < COUNT_OF(EARLIER); i++) {
        size_t done = 0;
        dp_session *session = dp_new();
        dp_on_progress(session, cancel_at_the_third, &done);
        dp_status status = dp_bake(session, "m", EARLIER[i]);
        bool has_digest = dp_digest(session);
        dp_free(session);
        CHECK(status == DP_CANCELLED && done == 3 && !has_digest);
        must_shell("diff -r kept out");
    }
}

TEST(a_folder_is_replaced_only_if_it_holds_nothing_but_a_pack)
{
    bake_text(MANIFEST, "p/");
    bake_text("xsize 10\nysize 10\n", "p/");
    assert_int_equal(files_under("p").count, 5);
    write_file("p/maps/notes", "mine\n");
    write_file("other/notes", "mine\n");
    must_shell("cp -r p kept");
    assert_contains(must_end_in(DP_ERROR, "bake test.manifest -o p/").messages,
                    "it holds maps/notes");
    assert_contains(must_end_in(DP_ERROR, "bake test.manifest -o other/").messages,
                    "it holds notes");
    must_shell("diff -r kept p");
    assert_string_equal(text_join(test_arena, files_under("other"), " "), "notes");
}

TEST(a_destination_that_cannot_be_written_is_named)
{
    write_file("m", "xsize 10\nysize 10\n");
    write_file("taken.zip/x", "");
    const char *const cases[][2] = {
        {"p.rar", "p.rar: cannot tell what to write"},
        {"m/p.tar", "m/p.tar: cannot write: Not a directory"},
        {"m/", "m: cannot write: it is there already"},
        {"taken.zip", "taken.zip: cannot write: it is there already"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(must_end_in(DP_ERROR, "bake m -o %s", cases[i][0]).messages, cases[i][1]);
    }
    assert_string_equal(text_join(test_arena, files_under("."), " "), "m taken.zip/x");
}
