// Every temporary file goes in the folder that TMPDIR names, and none stays there.
#include "tests/support/test.h"

static const char *const LINES[] = {
    "dungeonpack bake m -o p.tar",
    "dungeonpack show - < p.tar",
};

TEST(tmpdir_is_used_and_left_empty)
{
    write_file("m", "xsize 10\nysize 10\n");
    for (size_t i = 0; i < COUNT_OF(LINES); i++) {
        trying("%s", LINES[i]);
        must_shell("mkdir spare && touch -d 2001-01-01 spare && TMPDIR=spare %s", LINES[i]);
        must_shell("test -n \"$(find spare -newermt 2002-01-01)\" && rmdir spare");
    }
}

TEST(a_tmpdir_that_cannot_be_used_is_named_and_an_empty_one_is_ignored)
{
    write_file("m", "xsize 10\nysize 10\n");
    must_shell("TMPDIR= dungeonpack bake m -o p.tar");
    for (size_t i = 0; i < COUNT_OF(LINES); i++) {
        Result result = shell("TMPDIR=absent %s", LINES[i]);
        assert_int_equal(result.status, DP_ERROR);
        assert_contains(result.messages, "absent: cannot write a temporary file: No such file");
    }
    must_run("verify p.tar");
}
