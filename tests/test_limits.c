// Input past a limit is refused by the limit's name, with little memory and little work.
#include "tests/support/test.h"

#include "stages/pack/container.h"

// 256 MiB, and far more seconds of work than any refusal takes.
#define CAPPED "ulimit -v 262144; ulimit -t 20; "

// `line` is one of sh.
static void must_refuse(dp_status status, const char *line, const char *message)
{
    need_plain_build();
    trying("%s", line);
    Result result = shell(CAPPED "%s", line);
    assert_contains(result.messages, message);
    assert_int_equal(result.status, status);
}

TEST(an_ordinary_pack_is_baked_and_verified_under_the_cap_with_many_threads)
{
    need_plain_build();
    write_file("m", "xsize 70\nysize 70\ndungeon_depth 40\n");
    const char *const packs[] = {"p.tar.gz -j 4", "p.tar.zst -j 32"};
    for (size_t i = 0; i < COUNT_OF(packs); i++) {
        Result result = must_shell(CAPPED "dungeonpack bake m -o %s && dungeonpack verify %s",
                                   packs[i], packs[i]);
        assert_string_equal(result.messages, "");
    }
}

TEST(the_largest_levels_are_baked_in_512_mib_and_verified_in_1024_with_many_threads)
{
    need_plain_build();
    write_file("m", "xsize 1000\nysize 1000\nlayoutstyle maze\ndungeon_depth 4\n");
    must_shell("ulimit -v 524288; dungeonpack bake m -o p.tar.gz -j 8");
    must_shell("ulimit -v 1048576; dungeonpack verify p.tar.gz -j 8");
}

TEST(too_many_squares_or_levels_are_refused)
{
    const char *const cases[][2] = {
        {"xsize 1001", "from 10 to 1000"},
        {"ysize 9", "from 10 to 1000"},
        {"dungeon_depth 1000000", "limit of 10000 a chain"},
        {"count 1000001", "to 1000000"},
        {"count 101\ndungeon_depth 10000", "limit of 1000000 levels"},
        {"[chain a]\ncount 999999\n[chain b]\ndungeon_depth 2", "limit of 1000000 levels"},
        {"count 500001\nside_dungeons 100", "limit of 1000000 levels"},
        {"count 100\ndungeon_depth 10000\nside_dungeons 50", "limit of 1000000 levels"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("m", cases[i][0]);
        must_refuse(DP_ERROR, "dungeonpack bake m", cases[i][1]);
    }
    must_refuse(DP_ERROR, "seq 0 1000000 | sed 's/.*/[chain &]/' | dungeonpack bake -",
                "limit of 1000000 levels");
}

TEST(a_manifest_that_is_too_large_or_never_ends_is_refused)
{
    must_refuse(DP_ERROR, "truncate -s 17M m && dungeonpack bake m", "limit of 16 MiB");
    must_refuse(DP_ERROR, "dungeonpack bake /dev/zero", "limit of 16 MiB");
    must_refuse(DP_ERROR, "yes | dungeonpack plan -", "limit of 16 MiB");
    must_refuse(DP_ERROR, "dungeonpack show - < /dev/zero", "limit of 256 MiB");
}

TEST(a_style_or_map_that_is_too_large_or_too_deep_is_refused)
{
    const char *const cases[][2] = {{"own/decorstyles/x", "styles own\ndecorstyle x\n"},
                                    {"own/town", "maps own\nfinal_map /town\n"},
                                    {"own/edit", "[level 1]\nfile own/edit\n"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("m", cases[i][1]);
        write_file(cases[i][0], FORMAT("arch map\nend\n%s", repeated("arch chest\n", 100000)));
        must_refuse(DP_ERROR, "dungeonpack bake m", "limit of 64");
        must_refuse(DP_ERROR, FORMAT("truncate -s 257M %s && dungeonpack bake m", cases[i][0]),
                    "limit of 256 MiB");
        CHECK(remove_tree("own"));
    }
}

// `writer` is a line of sh that writes an archive without end. It stops when its reader does.
static void must_refuse_stream(const char *writer, const char *message)
{
    must_refuse(DP_CHECK_FAILED, FORMAT("(%s) 2> /dev/null | dungeonpack verify -", writer),
                message);
}

// A line of sh that writes the header of a member of 1 TiB, which takes no room on the disk.
static const char *vast_header(const char *member)
{
    write_file(FORMAT("p/%s", member), "");
    return FORMAT("truncate -s 1T p/%s && tar c --format=gnu p/%s | head -c 512", member, member);
}

TEST(a_member_that_never_ends_is_refused)
{
    const char *const cases[][3] = {
        {"maps/level1", "cat /dev/zero", "maps/level1 is larger than the limit of 256 MiB"},
        {"pack.json", "yes ' '", "pack.json is larger than the limit of 256 MiB"},
        {"levels.jsonl", "cat /dev/zero", "a line longer than the limit of 65536 bytes"},
        {"levels.jsonl", "seq 1 inf | sed 's|.*|{\"path\":\"/&\"}|'", "limit of 1000000 lines"},
        {"SHA256SUMS", "cat /dev/zero", "a line longer than the limit of 65536 bytes"},
        {"SHA256SUMS", "yes \"$(echo | sha256sum)\"", "repeat, past the limit of 4 MiB"},
        {"sql/p.sql", "cat /dev/zero", "repeat, past the limit of 4 MiB"},
        {"sql/p.sql", "yes 'BEGIN;\nCOMMIT;'", "repeat, past the limit of 4 MiB"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        must_refuse_stream(FORMAT("%s; %s", vast_header(cases[i][0]), cases[i][1]), cases[i][2]);
    }
}

TEST(a_command_that_passes_over_a_member_is_held_to_the_limits_too)
{
    const char *const members[] = {"tiled/level1.tmx", "sql/p.sql"};
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        must_shell("(%s; head -c 8M /dev/zero) | zstd > p.tar.zst", vast_header(members[i]));
        must_refuse(DP_ERROR, "dungeonpack show p.tar.zst", "the limit of");
    }
}

TEST(a_zip_member_that_gives_no_size_and_never_ends_is_refused)
{
    // A local header: the sizes follow the data, which is deflated.
    static const char HEADER[] = "PK\3\4\24\0\10\0\10\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\10\0\0\0"
                                 "p/maps/x";
    write_bytes("header", (Slice){HEADER, sizeof HEADER - 1});
    // A parcel is deflated by itself and leaves the stream open, so it can be repeated.
    Parcel zeros = {0};
    PUSH(test_arena, zeros.files, (File){"zeros", {arena_alloc(test_arena, 4, 1 << 20), 4 << 20}});
    parcel_seal(test_arena, &(Packing){CONTAINER_TAR_GZ, 6, "p", NULL}, &zeros);
    assert_int_equal(zeros.encoded.count, 1);
    write_bytes("zeros", zeros.encoded.items[0]);
    must_refuse_stream("cat header; yes zeros | xargs -n 100 cat",
                       "maps/x is larger than the limit of 256 MiB");
}

// Writes a few more members than are allowed, named `prefix` and a number, to many.tar.gz.
static void write_many(const char *prefix, const char *content)
{
    need_plain_build();
    Packing *packing = NEW(test_arena, Packing);
    *packing = (Packing){CONTAINER_TAR_GZ, 1, "p", NULL};
    Container *container = container_open(test_log, packing, "many.tar.gz");
    Parcel parcel = {0};
    for (int number = 0; number < 10100; number++) {
        PUSH(test_arena, parcel.files, (File){FORMAT("%s%d", prefix, number), slice_of(content)});
    }
    CHECK(container && container_add_parcel(container, &parcel) && container_close(container));
}

TEST(members_without_end_are_refused)
{
    const char *rubbish = repeated("rubbish\n", 50);
    const char *const cases[][2] = {{"maps/", rubbish}, {"tiled/", ""}, {"", rubbish}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_many(cases[i][0], cases[i][1]);
        must_refuse(DP_CHECK_FAILED, "dungeonpack verify many.tar.gz",
                    "limit of 10000 members that are no level's");
    }
    must_refuse_stream("mkdir -p p; yes p | tar c --no-recursion -T -",
                       "limit of 10000 folders in a row");
}
