// The formats for other engines, as far as they can be checked without their consumers.
#include "tests/support/levels.h"

#include "stages/emit/literals.h"

#define DUNGEON                                                                                    \
    "xsize 25\nysize 21\ntreasureoptions 29\nside_dungeons 50\n"                                   \
    "[chain a]\ndungeon_depth 3\n[chain b]\ndungeon_depth 2\n"
#define ALL "--format crossfire,tmx,tmj,gltf,sql"

// Checks that each file of the dungeons in one folder is the same in the other, and counts them.
static int count_shared_files(const char *part, const char *whole)
{
    Strings paths = files_under(part);
    int count = 0;
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        if (strchr(path, '/') && !text_starts(path, "source/")) {
            trying("%s", path);
            CHECK(same_files(FORMAT("%s/%s", part, path), FORMAT("%s/%s", whole, path)));
            count++;
        }
    }
    return count;
}

TEST(adding_a_format_changes_no_file_of_another)
{
    static const char *const FORMATS[] = {"crossfire", "tmx", "tmj", "gltf", "sql"};
    bake_text(DUNGEON, "all/ " ALL);
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        bake_text(DUNGEON, FORMAT("one/ --format %s", FORMATS[i]));
        CHECK(count_shared_files("one", "all") > 0);
    }
}

TEST(a_tiled_file_depends_on_neither_other_chains_nor_the_version)
{
    bake_text("version 2.0.0\n[chain b]\ndungeon_depth 2\n", "few/ --format tmx,tmj");
    bake_text("[chain a]\nwallstyle hedge\n[chain b]\ndungeon_depth 2\n", "more/ --format tmx,tmj");
    CHECK(count_shared_files("few", "more") > 6);
}

TEST(the_version_is_no_part_of_the_digest_in_any_format)
{
    const char *first = bake_text("version 1.0.0\ndungeon_depth 2\n", "a.tar " ALL).digest;
    assert_string_equal(bake_text("version 2.0.0\ndungeon_depth 2\n", "b.tar " ALL).digest, first);
}

TEST(every_container_holds_all_formats_whatever_the_threads)
{
    static const char *const OUTS[] = {"p.tar.gz", "p.tar", "p.tar.zst", "p.zip", "p/"};
    const char *digest = bake_text(DUNGEON, "first.tar.gz -j 1 " ALL).digest;
    for (size_t i = 0; i < COUNT_OF(OUTS); i++) {
        bake_text(DUNGEON, FORMAT("%s -j 3 " ALL, OUTS[i]));
        must_run("verify %s --rebuild --expect %s", OUTS[i], digest);
    }
    CHECK(same_files("first.tar.gz", "p.tar.gz"));
    must_shell("tar tzf p.tar.gz | cut -d/ -f2- | grep -vx SHA256SUMS > order && "
               "cut -c67- p/SHA256SUMS | cmp - order && cd p && sha256sum --quiet -c SHA256SUMS");
    Result sum =
        must_shell("grep -E '  (maps|tiled|gltf|sql)/' p/SHA256SUMS | grep -v png$ | sha256sum");
    assert_contains(sum.output, digest);
}

TEST(without_maps_the_proof_is_left_to_a_rebuild)
{
    bake_text(DUNGEON, "p/ --format gltf,sql");
    assert_contains(must_run("verify p").output, "no Crossfire or Tiled maps, so use --rebuild");
    const char *rebuilt = must_run("verify p --rebuild").output;
    assert_contains(rebuilt, "a rebuild is identical");
    assert_lacks(rebuilt, "not checked");
}

// Makes the sums and the digest of the pack in p/ fit its files again.
static void reseal(const char *old_digest)
{
    must_shell("cd p && cut -c67- SHA256SUMS | xargs ls -U > ../names 2> /dev/null; "
               "digest=$(grep -E '^(tiled|sql)/' ../names | grep -v png$ | xargs sha256sum | "
               "sha256sum | cut -c-64) && sed -i s/%s/$digest/ pack.json && "
               "xargs sha256sum < ../names > SHA256SUMS",
               old_digest);
}

TEST(a_rebuild_finds_a_changed_map_world_or_script)
{
    static const char *const PATHS[] = {"tiled/test/a/level2.tmx", "tiled/test/b/b.tmx.world",
                                        "sql/test.sql"};
    for (size_t i = 0; i < COUNT_OF(PATHS); i++) {
        const char *digest = bake_text(DUNGEON, "p/ --format tmx,sql").digest;
        must_shell("echo >> p/%s", PATHS[i]);
        assert_contains(must_end_in(DP_CHECK_FAILED, "verify p").messages,
                        FORMAT("%s: has changed", PATHS[i]));
        reseal(digest);
        must_run("verify p");
        assert_contains(must_end_in(DP_CHECK_FAILED, "verify p --rebuild").messages,
                        FORMAT("%s: is the first file", PATHS[i]));
    }
}

TEST(a_rebuild_takes_an_image_with_other_bytes_but_misses_one_that_is_gone)
{
    const char *digest = bake_text(DUNGEON, "p/ --format tmx").digest;
    must_shell("echo >> p/tiled/images/icons.png");
    reseal(digest);
    must_run("verify p --rebuild --expect %s", digest);
    must_shell("rm p/tiled/images/icons.png");
    reseal(digest);
    assert_contains(must_end_in(DP_CHECK_FAILED, "verify p --rebuild").messages,
                    "icons.png: is made by a rebuild");
}

TEST(the_games_images_are_an_input_only_for_a_format_that_draws)
{
    const char *game = need_game();
    bake_text(DUNGEON, FORMAT("p/ --format crossfire,sql --game %s", game));
    assert_lacks(read_file("p/pack.json"), "crossfire.0");
    bake_text(DUNGEON, FORMAT("p/ --format tmj --game %s", game));
    assert_contains(read_file("p/pack.json"), "crossfire.0");
    must_run("verify p --rebuild --game %s", game);
    must_shell("mkdir game && cp -r %s/archetypes %s/treasures %s/bmaps.paths game && "
               "mkdir game/maps && cp -r %s/maps/styles game/maps",
               game, game, game, game);
    assert_contains(
        must_end_in(DP_ERROR, "bake test.manifest -o q/ --format tmx --game game").messages,
        "game/crossfire.0: cannot read");
}

TEST(a_world_holds_each_level_once_and_none_overlap)
{
    bake_text("xsize 30..60\nysize 20..40\nside_dungeons 100\ndungeon_depth 4\n",
              "p/ --format tmj");
    const json_t *maps =
        json_object_get(parse_json(read_file("p/tiled/test/main/main.tmj.world")), "maps");
    assert_int_equal(json_array_size(maps), lines_of(read_file("p/levels.jsonl")).count);
    CHECK(json_array_size(maps) > 4);
    for (size_t i = 0; i < json_array_size(maps); i++) {
        const json_t *place = json_array_get(maps, i);
        const json_t *map =
            parse_json(read_file(FORMAT("p/tiled/test/main/%s", json_text(place, "fileName"))));
        assert_int_equal(json_int(place, "width"), 32 * json_int(map, "width"));
        for (size_t j = 0; j < i; j++) {
            const json_t *earlier = json_array_get(maps, j);
            CHECK(json_int(place, "x") >= json_int(earlier, "x") + json_int(earlier, "width") ||
                  json_int(place, "y") >= json_int(earlier, "y") + json_int(earlier, "height"));
        }
    }
}

TEST(a_huge_level_is_split_into_statements_that_a_server_takes)
{
    bake_text("xsize 300\nysize 300\nlayoutstyle maze\n", "p/ --format sql");
    const char *script = read_file("p/sql/test.sql");
    CHECK(strlen(script) > 500000);
    for (const char *end; (end = strstr(script, ";\n")); script = end + 1) {
        CHECK(end - script < 70000);
    }
}

static const char *written(void (*add)(Buffer *, const char *), const char *text)
{
    Buffer buffer = {.arena = test_arena};
    add(&buffer, text);
    return buffer_string(&buffer);
}

TEST(text_stays_text_in_each_syntax)
{
    assert_string_equal(written(add_xml_string, "<a b=\"&\">\n'"),
                        "\"&lt;a b=&quot;&amp;&quot;&gt;&#10;'\"");
    assert_string_equal(written(add_json_string, "\"\\\n\t"), "\"\\\"\\\\\\n\\t\"");
    assert_string_equal(written(add_sql_string, "it's"), "'it''s'");
    assert_string_equal(written(add_sql_string, "\\'"), "CAST(X'5C27' AS CHAR)");
    assert_string_equal(written(add_sql_string, NULL), "NULL");
    assert_string_equal(written(add_standard_sql_string, "it's\n"), "'it''s\n'");
    assert_string_equal(written(add_standard_sql_string, "\\'\r\n"),
                        "REPLACE(REPLACE('\\\\''\r.\n','\r.','\r'),'\\\\',SUBSTR('\\\\',1,1))");
}

TEST(stray_bytes_are_latin_1_and_what_xml_forbids_is_replaced)
{
    assert_string_equal(written(add_sql_string, "caf\xe9 é 🐉"), "'café é 🐉'");
    assert_string_equal(written(add_sql_string, "\x01\xef\xbf\xbf"), "'\xef\xbf\xbd\xef\xbf\xbd'");
    Random random = random_stream(1, "bytes");
    for (int i = 0; i < 20000; i++) {
        char text[5] = {0};
        for (int j = 0; j < 4; j++) {
            int byte = random_below(&random, 256);
            text[j] = (char)(j && i % 2 ? 0x80 | (byte & 0x3f) : byte);
        }
        CHECK(parse_json(FORMAT("[%s]", written(add_json_string, text))));
    }
}

TEST(a_json_string_is_escaped_however_far_in)
{
    for (int length = 0; length < 140; length++) {
        const char *plain = repeated("a", length);
        assert_string_equal(written(add_json_string, plain), FORMAT("\"%s\"", plain));
        assert_string_equal(written(add_json_string, FORMAT("%s\\", plain)),
                            FORMAT("\"%s\\\\\"", plain));
    }
}

TEST(a_floor_is_written_on_each_square_in_turn)
{
    bake_text("xsize 113\nysize 112\nfloorstyle dirt\n", "p/");
    const char *map = read_file("p/maps/test/main/level1");
    const char *first = strstr(map, "\nend\narch ") + strlen("\nend\n");
    Slice opening = {first, strcspn(first, "\n") + 1};
    Buffer floors = {.arena = test_arena};
    for (int y = 0; y < 112; y++) {
        for (int x = 0; x < 113; x++) {
            buffer_add(&floors, opening);
            buffer_format(&floors, "%s%send\n", x ? FORMAT("x %d\n", x) : "",
                          y ? FORMAT("y %d\n", y) : "");
        }
    }
    CHECK(text_starts(first, buffer_string(&floors)));
}

TEST(numbers_are_written_in_full)
{
    Buffer buffer = {.arena = test_arena};
    add_numbers(&buffer, (const int[]){0, -1, 10, 999}, 4);
    add_number(&buffer, INT64_MIN);
    assert_string_equal(buffer_string(&buffer), "0,-1,10,999-9223372036854775808");
}
