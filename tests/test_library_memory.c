// A lack of memory as a program that links the library meets it. The example bakes and verifies.
#include "tests/support/test.h"

#include <errno.h>

// Gives false once the example makes fewer allocations than `number`.
static bool run_example(const char *pack, const char *effect, int number, Result *result)
{
    *result = shell("tests=$(dirname \"$(command -v dungeonpack)\")/tests; "
                    "MISHAP='malloc %d %s %d' LD_PRELOAD=$tests/mishap.so "
                    "exec \"$tests/bake_and_verify\" m %s",
                    number, effect, ENOMEM, pack);
    trying("%s, allocation %d %s: %s", pack, number, effect, result->messages);
    return strstr(result->messages, "mishap!\n");
}

// Each run must give the right digest, or return an error. libarchive's exit has the status 1.
static void check_each_allocation(const char *pack, const char *effect)
{
    need_plain_build();
    write_file("m", "xsize 10\nysize 10\n");
    const char *digest = FORMAT("%s\n", must_run("bake m -o %s", pack).digest);
    int failures = 0;
    Result result;
    for (int number = 1; run_example(pack, effect, number, &result); number++) {
        if (result.status == DP_OK) {
            assert_string_equal(result.output, digest);
        } else {
            assert_int_equal(result.status, DP_ERROR);
            failures++;
        }
    }
    CHECK(failures > 0);
    must_run("verify %s", pack);
}

TEST(with_a_folder_any_allocation_may_fail)
{
    check_each_allocation("p/", "once");
    check_each_allocation("p/", "full");
}

TEST(with_an_archive_memory_may_fill_up_at_any_point)
{
    check_each_allocation("p.tar.gz", "full");
    check_each_allocation("p.zip", "full");
    check_each_allocation("p.tar.zst", "full");
}

// After a bake, the example has room enough to verify. So this runs the program, and looks for the
// line that libarchive prints as it exits.
TEST(memory_may_fill_up_while_an_archive_is_read)
{
    need_plain_build();
    write_file("m", "xsize 10\nysize 10\n");
    const char *const packs[] = {"p.tar.gz", "p.zip", "p.tar.zst"};
    for (size_t i = 0; i < COUNT_OF(packs); i++) {
        must_run("bake m -o %s", packs[i]);
        Result result = {.status = DP_ERROR};
        int number = 0;
        while (result.status == DP_ERROR && ++number < 1000) {
            result = shell("MISHAP='malloc %d full %d' LD_PRELOAD=$(dirname \"$(command -v "
                           "dungeonpack)\")/tests/mishap.so exec dungeonpack verify %s -j 1",
                           number, ENOMEM, packs[i]);
            assert_lacks(result.messages, "libarchive");
        }
        CHECK(number > 1 && result.status == DP_OK);
    }
}
