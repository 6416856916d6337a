// The check that keeps includes running one way, and Crossfire in its own folders.
#include "tests/support/test.h"

static Result check_structure(void)
{
    return shell("'%s' .", project_file("tools/check_structure.py"));
}

TEST(a_circle_between_folders_is_refused_with_its_includes)
{
    write_file("stages/style/walls.c", "#include \"stages/layout/layout.h\"\n");
    write_file("stages/layout/maze.c", "#include \"model/level.h\"\n");
    write_file("pipeline/model/level.h", "#include \"core/grid.h\"\n");
    assert_int_equal(check_structure().status, 0);

    write_file("pipeline/core/grid.h", "#include \"stages/style/style.h\"\n");
    Result refusal = check_structure();
    assert_int_equal(refusal.status, 1);
    assert_contains(refusal.messages, "pipeline/core/grid.h includes stages/style/style.h");
    assert_contains(refusal.messages, "stages/layout/maze.c includes model/level.h");
}

TEST(a_field_of_crossfires_may_be_named_only_in_its_own_folders)
{
    const char *code = "set(key, \"slaying\", code);\n";
    write_file("stages/emit/crossfire/keys.c", code);
    assert_int_equal(check_structure().status, 0);

    write_file("stages/stock/locks.c", code);
    assert_contains(check_structure().messages, "stages/stock/locks.c: \"slaying\"");
}
