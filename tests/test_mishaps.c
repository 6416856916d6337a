// What a bake leaves behind when the system fails it. tests/mishaps/mishap.c arranges the failures.
#include "tests/support/test.h"

#include "core/sha256.h"

#include <errno.h>
#include <glob.h>
#include <signal.h>

enum { STATUS_OF_SIGNALS = 128 };

static const char *const DESTINATIONS[] = {"out/p.tar.gz", "out/p.zip", "out/p.tar.zst", "out/p/"};

// A destination with an earlier pack in it, and the manifest "new" to bake over that.
typedef struct {
    const char *destination;
    const char *library;
    const char *earlier, *later; // what out/ holds with either pack
} Site;

typedef struct {
    const char *call;
    int number;
    const char *effect;
    int value;
} Mishap;

static const char *contents_of_out(void)
{
    Buffer text = {.arena = test_arena};
    Strings files = files_under("out");
    for (size_t i = 0; i < files.count; i++) {
        Slice content = read_bytes(FORMAT("out/%s", files.items[i]));
        buffer_format(&text, "%s %s\n", files.items[i], hash_of(content).hex);
    }
    return buffer_string(&text);
}

static bool has_temporary_name(void)
{
    glob_t found;
    int status = glob("out/.*tmp", 0, NULL, &found);
    globfree(&found);
    return status != GLOB_NOMATCH;
}

static void bake_earlier(const Site *site)
{
    must_run("bake old -o %s -j 1", site->destination);
}

static Site site_at(const char *destination, int levels)
{
    Site site = {.destination = destination};
    const char *program = must_shell("command -v dungeonpack").output;
    site.library = FORMAT("%s/tests/mishap.so", path_folder(test_arena, program));
    write_file("old", "xsize 10\nysize 10\n");
    write_file("new", FORMAT("xsize 11\nysize 11\ndungeon_depth %d\n", levels));
    CHECK(remove_tree("out"));
    must_run("bake new -o %s", destination);
    site.later = contents_of_out();
    bake_earlier(&site);
    site.earlier = contents_of_out();
    return site;
}

static Result run_with(const Site *site, Mishap mishap, const char *arguments)
{
    const char *line =
        FORMAT("MISHAP='%s %d %s %d' LD_PRELOAD='%s' exec dungeonpack %s", mishap.call,
               mishap.number, mishap.effect, mishap.value, site->library, arguments);
    trying("%s", line);
    return shell("%s", line);
}

static bool happened(Result result)
{
    return strstr(result.messages, "mishap!\n");
}

// The bake either succeeds whole, or changes nothing. Then the earlier pack is put back.
static Result bake_with(const Site *site, Mishap mishap, int threads)
{
    Result result =
        run_with(site, mishap, FORMAT("bake new -o %s -j %d", site->destination, threads));
    assert_string_equal(contents_of_out(), result.status == DP_OK ? site->later : site->earlier);
    CHECK(!has_temporary_name());
    if (result.status == DP_OK) {
        bake_earlier(site);
    }
    return result;
}

// Fails the first such call, then the second, and so on. Gives the number of bakes that failed.
// Each must say `message` or, if that is NULL, at least something.
static int fail_each(const Site *site, Mishap mishap, const char *message)
{
    int failures = 0;
    for (Result result; mishap.number++, happened(result = bake_with(site, mishap, 2));) {
        if (result.status != DP_OK) {
            assert_int_equal(result.status, DP_ERROR);
            assert_contains(replaced(result.messages, "mishap!\n", ""), message ? message : "\n");
            failures++;
        }
    }
    return failures;
}

TEST(a_disk_that_fills_at_any_write_leaves_the_earlier_pack)
{
    for (size_t i = 0; i < COUNT_OF(DESTINATIONS); i++) {
        Site site = site_at(DESTINATIONS[i], 2);
        CHECK(fail_each(&site, (Mishap){"write", 0, "lasting", ENOSPC}, "No space left") > 0);
    }
}

TEST(a_folder_sync_or_rename_that_fails_leaves_the_earlier_pack)
{
    const char *const calls[] = {"mkdir", "fsync", "rename"};
    const char *const destinations[] = {"out/p.tar.gz", "out/p/"};
    for (size_t i = 0; i < COUNT_OF(destinations); i++) {
        Site site = site_at(destinations[i], 1);
        for (size_t c = 0; c < COUNT_OF(calls); c++) {
            CHECK(fail_each(&site, (Mishap){calls[c], 0, "once", EIO}, "Input/output error") > 0);
        }
    }
}

TEST(a_file_system_without_nameless_files_will_do)
{
    Site site = site_at("out/p.tar.gz", 2);
    Mishap mishap = {"O_TMPFILE", 1, "lasting", EOPNOTSUPP};
    Result result = bake_with(&site, mishap, 2);
    CHECK(happened(result) && result.status == DP_OK);
    write_file("new", "dungeon_depth 2\n[level 2]\nxsize 10\nysize 10\nrequire route > 1000\n");
    assert_contains(bake_with(&site, mishap, 2).messages, "did not meet");
}

TEST(any_allocation_of_a_bake_may_fail)
{
    need_plain_build();
    // One failure shows what goes unnoticed, and a lasting one what clearing up needs.
    Site archive = site_at("out/p.tar.gz", 1);
    CHECK(fail_each(&archive, (Mishap){"malloc", 0, "once", ENOMEM}, NULL) > 0);
    Site folder = site_at("out/p/", 1);
    CHECK(fail_each(&folder, (Mishap){"malloc", 0, "lasting", ENOMEM}, "memory") > 0);
}

TEST(a_lack_of_memory_is_never_taken_for_a_damaged_pack)
{
    need_plain_build();
    Site site = site_at("out/p.tar.gz", 1);
    const char *verify = "verify out/p.tar.gz -j 1";
    const char *verdict = must_run("%s", verify).output;
    Mishap mishap = {"malloc", 1, "once", ENOMEM};
    for (Result result; happened(result = run_with(&site, mishap, verify)); mishap.number++) {
        if (result.status == DP_OK) {
            assert_string_equal(result.output, verdict);
        } else {
            assert_int_equal(result.status, DP_ERROR);
            assert_contains(result.messages, "memory");
        }
    }
    CHECK(mishap.number > 1);
}

TEST(threads_that_cannot_start_are_done_without)
{
    Site site = site_at("out/p.tar.gz", 6);
    for (int number = 1; number <= 3; number++) {
        Mishap mishap = {"pthread_create", number, "lasting", EAGAIN};
        const Result results[] = {bake_with(&site, mishap, 4),
                                  run_with(&site, mishap, "verify out/p.tar.gz -j 4")};
        for (size_t i = 0; i < COUNT_OF(results); i++) {
            assert_int_equal(results[i].status, DP_OK);
            assert_contains(results[i].messages, FORMAT("only %d of 4 threads", number));
        }
    }
}

TEST(a_signal_in_mid_bake_leaves_the_earlier_pack_and_nothing_else)
{
    const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(DESTINATIONS); i++) {
        Site site = site_at(DESTINATIONS[i], 6);
        for (size_t s = 0; s < COUNT_OF(signals); s++) {
            (void)signal(signals[s], SIG_DFL); // the suite may have been started with it ignored
            // zstd writes nothing before its end, but threads start once the pack is begun.
            const char *call = text_ends(site.destination, ".zst") ? "pthread_create" : "write";
            Result result =
                bake_with(&site, (Mishap){call, call[0] == 'w' ? 3 : 1, "signal", signals[s]}, 2);
            assert_int_equal(result.status, STATUS_OF_SIGNALS + signals[s]);
            assert_contains(result.messages, "interrupted");
        }
    }
}

TEST(a_bake_that_is_killed_leaves_one_pack_or_the_other_whole)
{
    const char *const calls[] = {"write", "fsync", "rename"};
    const char *const destinations[] = {"out/p.tar.gz", "out/p/"};
    for (size_t i = 0; i < COUNT_OF(destinations) * COUNT_OF(calls); i++) {
        Site site = site_at(destinations[i / COUNT_OF(calls)], 2);
        Mishap mishap = {calls[i % COUNT_OF(calls)], 1, "signal", SIGKILL};
        const char *bake = FORMAT("bake new -o %s", site.destination);
        for (Result result; happened(result = run_with(&site, mishap, bake)); mishap.number++) {
            assert_int_equal(result.status, STATUS_OF_SIGNALS + SIGKILL);
            must_shell("rm -rf out/.dungeonpack-*.tmp");
            const char *contents = contents_of_out();
            CHECK(text_equal(contents, site.earlier) || text_equal(contents, site.later));
        }
        CHECK(mishap.number > 1);
    }
}

TEST(of_two_bakes_to_one_destination_the_last_to_finish_stays)
{
    const Mishap pauses[] = {{"write", 1, "pause", 0}, {"rename", 1, "pause", 0}};
    write_file("other", "xsize 12\nysize 12\n");
    for (size_t i = 0; i < COUNT_OF(DESTINATIONS); i++) {
        Site site = site_at(DESTINATIONS[i], 2);
        write_file("meanwhile", FORMAT("dungeonpack bake other -o %s && dungeonpack verify %s",
                                       site.destination, site.destination));
        for (size_t p = 0; p < COUNT_OF(pauses); p++) {
            Result result = bake_with(&site, pauses[p], 2);
            assert_int_equal(result.status, DP_OK);
            assert_contains(result.output, ": ok: ");
        }
    }
}

TEST(an_edit_at_any_moment_of_a_bake_keeps_the_folder_from_being_replaced)
{
    const char *const calls[] = {"write", "fsync", "rename"};
    Site site = site_at("out/p/", 1);
    // Once the new pack is in place, there is no earlier one to edit.
    write_file("meanwhile", "if [ -d out/p/maps/old ]; then echo mine >> out/p/pack.json; "
                            "echo edited; fi");
    for (size_t c = 0; c < COUNT_OF(calls); c++) {
        Mishap pause = {calls[c], 1, "pause", 0};
        for (Result result;
             strstr((result = run_with(&site, pause, "bake new -o out/p/")).output, "edited");
             pause.number++) {
            assert_int_equal(result.status, DP_ERROR);
            assert_contains(result.messages, "pack.json, which has been edited");
            must_shell("grep -qx mine out/p/pack.json && sed -i '/^mine$/d' out/p/pack.json");
            assert_string_equal(contents_of_out(), site.earlier);
        }
        CHECK(pause.number > 1);
        bake_earlier(&site);
    }
}

TEST(a_bake_does_not_take_another_bake_of_the_folder_for_an_edit)
{
    Site site = site_at("out/p/", 1);
    write_file("other", "pack old\nxsize 12\nysize 12\n");
    write_file("meanwhile", "dungeonpack bake other -o out/p/");
    Mishap pause = {"fopen", 1, "pause", 0};
    for (Result result; happened(result = run_with(&site, pause, "bake new -o out/p/"));
         pause.number++) {
        assert_int_equal(result.status, DP_OK);
        bake_earlier(&site);
    }
    CHECK(pause.number > 5);
}

// Descriptor 3 is then a pipe that nobody reads, and that 4 keeps open.
#define STALLED_PIPE "rm -f pipe; mkfifo pipe; exec 4<>pipe 3>pipe; "

TEST(output_to_a_closed_pipe_or_a_full_device_is_an_error)
{
    write_file("m", "xsize 10\nysize 10\n");
    Result closed = shell(STALLED_PIPE "exec 4<&-; dungeonpack bake m -o - >&3");
    assert_int_equal(closed.status, DP_ERROR);
    assert_contains(closed.messages, "standard output: cannot write: Broken pipe");
    // Only the report of the bake is lost.
    closed = shell(STALLED_PIPE "exec 4<&-; dungeonpack bake m -o p.zip >&3");
    assert_int_equal(closed.status, DP_ERROR);
    const char *const commands[] = {"bake m -o -", "verify p.zip", "plan m", "show p.zip"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Result full = shell("dungeonpack %s > /dev/full", commands[i]);
        assert_int_equal(full.status, DP_ERROR);
        assert_contains(full.messages, "No space left");
    }
}

TEST(a_signal_ends_a_bake_whose_reader_has_stalled)
{
    Site site = site_at("out/p.tar.gz", 1);
    write_file("large", "xsize 200\nysize 200\n"); // more than a pipe holds
    (void)signal(SIGTERM, SIG_DFL);
    Result result = run_with(&site, (Mishap){"write", 2, "signal", SIGTERM},
                             "bake large --compression 0 -o - 1<>\"$(mkfifo pipe; echo pipe)\"");
    assert_int_equal(result.status, STATUS_OF_SIGNALS + SIGTERM);
}
