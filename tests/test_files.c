// Files and paths.
#include "tests/support/test.h"

TEST(paths_join_and_part)
{
    assert_string_equal(path_join(test_arena, "a/", "b"), "a/b");
    assert_string_equal(path_join(test_arena, "a", "/b"), "/b");
    assert_string_equal(path_join(test_arena, ".", "b"), "b");
    assert_string_equal(path_folder(test_arena, "a/b/c"), "a/b");
    assert_string_equal(path_folder(test_arena, "/a"), "/");
    assert_string_equal(path_folder(test_arena, "a"), ".");
    assert_string_equal(path_name("a/b.c"), "b.c");
}

TEST(an_exits_path_resolves_from_its_map)
{
    assert_string_equal(path_resolve(test_arena, "/town/inn", "cellar"), "/town/cellar");
    assert_string_equal(path_resolve(test_arena, "/town/inn", "../world/./a"), "/world/a");
    assert_string_equal(path_resolve(test_arena, "/town/inn", "//x//y/"), "/x/y");
    assert_string_equal(path_resolve(test_arena, "/town/inn", "../../../a"), "/a");
}

TEST(only_plain_relative_paths_stay_inside)
{
    CHECK(path_stays_inside("a/b..c/.d") && path_stays_inside("h\xc3\xb6hle"));
    const char *const leaving[] = {"", "/a", "a/", "a//b", "..", "a/../b", "./a", "a\\b", "a\nb"};
    for (size_t i = 0; i < COUNT_OF(leaving); i++) {
        trying("'%s'", leaving[i]);
        CHECK(!path_stays_inside(leaving[i]));
    }
}

TEST(a_file_is_created_once_and_read_back)
{
    Slice bytes = {"a\0b", 3};
    Slice read;
    CHECK(file_create(test_report, "x/y/z", bytes) && is_folder("x/y") && is_file("x/y/z"));
    CHECK(!file_create(test_report, "x/y/z", slice_of("other")));
    CHECK(file_read(test_report, "x/y/z", 3, &read) && read.length == 3);
    assert_memory_equal(read.bytes, bytes.bytes, 3);
    assert_string_equal(take_messages(), "x/y/z: cannot write: File exists\n");
}

TEST(reading_says_why_it_failed)
{
    Slice read;
    write_file("folder/large", repeated("x", (1 << 20) + 1));
    CHECK(!file_read(test_report, "absent", 9, &read));
    CHECK(!file_read(test_report, "folder", 1 << 20, &read));
    CHECK(!file_read(test_report, "folder/large", 1 << 20, &read));
    assert_string_equal(take_messages(), "absent: cannot read: No such file or directory\n"
                                         "folder: cannot read: Is a directory\n"
                                         "folder/large: is larger than the limit of 1 MiB\n");
}

TEST(listings_are_sorted_and_follow_links_only_when_told)
{
    must_shell("mkdir -p top/b other && touch top/b/x top/a top/C other/y && ln -s ../other top/l");
    Strings paths;
    CHECK(list_files(test_report, "top", LINKS_LISTED, &paths));
    assert_string_equal(text_join(test_arena, paths, " "), "C a b/x l");
    CHECK(list_files(test_report, "top", LINKS_FOLLOWED, &paths));
    assert_string_equal(text_join(test_arena, paths, " "), "C a b/x l/y");
}

TEST(removing_a_tree_follows_no_link)
{
    must_shell("mkdir -p top/b other && touch top/b/x other/y && ln -s ../other top/l");
    CHECK(remove_tree("top") && remove_tree("top"));
    assert_string_equal(text_join(test_arena, files_under("."), " "), "other/y");
}
