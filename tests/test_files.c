// Files and paths.
#include "tests/support/test.h"

#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/ioctl.h>
#include <unistd.h>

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
    CHECK(file_create(test_log, "x/y/z", bytes) && is_folder("x/y") && is_file("x/y/z"));
    CHECK(!file_create(test_log, "x/y/z", slice_of("other")));
    CHECK(file_read(test_log, "x/y/z", 3, &read) && read.length == 3);
    assert_memory_equal(read.bytes, bytes.bytes, 3);
    assert_string_equal(take_messages(), "x/y/z: cannot write: File exists\n");
}

TEST(reading_says_why_it_failed)
{
    Slice read;
    write_file("folder/large", repeated("x", (1 << 20) + 1));
    CHECK(!file_read(test_log, "absent", 9, &read));
    CHECK(!file_read(test_log, "folder", 1 << 20, &read));
    CHECK(!file_read(test_log, "folder/large", 1 << 20, &read));
    assert_string_equal(take_messages(), "absent: cannot read: No such file or directory\n"
                                         "folder: cannot read: Is a directory\n"
                                         "folder/large: is larger than the limit of 1 MiB\n");
}

TEST(listings_are_sorted_and_follow_links_only_when_told)
{
    must_shell("mkdir -p top/b other && touch top/b/x top/a top/C other/y && ln -s ../other top/l");
    Strings paths;
    CHECK(list_files(test_log, "top", LINKS_LISTED, &paths));
    assert_string_equal(text_join(test_arena, paths, " "), "C a b/x l");
    CHECK(list_files(test_log, "top", LINKS_FOLLOWED, &paths));
    assert_string_equal(text_join(test_arena, paths, " "), "C a b/x l/y");
}

TEST(removing_a_tree_follows_no_link)
{
    must_shell("mkdir -p top/b other && touch top/b/x other/y && ln -s ../other top/l");
    CHECK(remove_tree("top") && remove_tree("top"));
    assert_string_equal(text_join(test_arena, files_under("."), " "), "other/y");
}

static atomic_bool was_interrupted;

static void note_interruption(int signal)
{
    (void)signal;
    was_interrupted = true;
}

typedef struct {
    int pipe[2];
    pthread_t writer;
    char bytes[1 << 20];
    size_t length;
} Drain;

// A signal makes a write to a full pipe return with only a part written.
static void *interrupt_and_drain(void *context)
{
    Drain *drain = context;
    for (int waiting = 0; ioctl(drain->pipe[0], FIONREAD, &waiting) == 0 && !waiting;) {
        sched_yield();
    }
    pthread_kill(drain->writer, SIGUSR1);
    while (!was_interrupted) {
        sched_yield();
    }
    for (ssize_t got = 1; got > 0; drain->length += got > 0 ? (size_t)got : 0) {
        got =
            read(drain->pipe[0], drain->bytes + drain->length, sizeof drain->bytes - drain->length);
    }
    return NULL;
}

TEST(pieces_are_written_whole_and_in_order_past_a_short_write)
{
    Slice pieces[40];
    Buffer whole = {.arena = test_arena};
    for (int i = 0; i < (int)COUNT_OF(pieces); i++) {
        pieces[i] = slice_of(repeated(FORMAT("%d,", i), i % 4 * 3000));
        buffer_add(&whole, pieces[i]);
    }
    Drain *drain = NEW(test_arena, Drain);
    drain->writer = pthread_self();
    CHECK(pipe(drain->pipe) == 0 && fcntl(drain->pipe[1], F_SETPIPE_SZ, 16 << 10) > 0);
    CHECK(sigaction(SIGUSR1, &(struct sigaction){.sa_handler = note_interruption}, NULL) == 0);
    pthread_t reader;
    CHECK(pthread_create(&reader, NULL, interrupt_and_drain, drain) == 0);
    bool written = write_pieces(drain->pipe[1], pieces, COUNT_OF(pieces));
    close(drain->pipe[1]);
    pthread_join(reader, NULL);
    close(drain->pipe[0]);
    CHECK(written);
    assert_int_equal(drain->length, whole.length);
    assert_memory_equal(drain->bytes, whole.bytes, whole.length);
}
