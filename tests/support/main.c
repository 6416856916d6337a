// Runs a suite's tests, each in a fresh folder. Start it in the project's root; an argument is a
// pattern for the names of the tests to run.
#include "tests/support/test.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_TESTS = 256, SECONDS_UNTIL_HUNG = 600 };

typedef struct {
    void (*body)(void);
} Body;

Arena *test_arena;
Log *test_log;

static struct CMUnitTest tests[MOST_TESTS];
static Body bodies[MOST_TESTS];
static size_t test_count;
static char root[PATH_MAX];
static char attempt[1000];
static Arena arena;
static char *folder;

static const char *environment_or(const char *name, const char *unset)
{
    const char *value = getenv(name);
    return value && *value ? value : unset;
}

static int enter_test(void **state)
{
    (void)state;
    alarm(SECONDS_UNTIL_HUNG); // so that a deadlock ends the suite, and its log names the test
    test_arena = &arena;
    test_log = NEW(&arena, Log);
    test_log->arena = &arena;
    folder = FORMAT("%s/dungeonpack-test-XXXXXX", environment_or("TMPDIR", P_tmpdir));
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static void run_body(void **state)
{
    const Body *test = *state;
    test->body();
    attempt[0] = '\0';
}

static int leave_test(void **state)
{
    (void)state;
    if (attempt[0]) {
        print_error("The test was trying: %s\n", attempt);
        attempt[0] = '\0';
    }
    bool left = chdir(root) == 0 && remove_tree(folder);
    arena_free(&arena);
    return left ? 0 : -1;
}

void add_test(const char *name, void (*body)(void))
{
    if (test_count == MOST_TESTS) {
        print_error("%s is one test too many for a suite\n", name);
        exit(EXIT_FAILURE);
    }
    bodies[test_count].body = body;
    tests[test_count] =
        (struct CMUnitTest){name, run_body, enter_test, leave_test, &bodies[test_count]};
    test_count++;
}

void trying(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(attempt, sizeof attempt, format, arguments);
    va_end(arguments);
}

void fail_at(const char *file, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    // Not through cmocka, which cuts a long message short.
    (void)fflush(stdout);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
    va_end(arguments);
    _fail(file, line);
    abort();
}

const char *project_file(const char *path)
{
    return path_join(test_arena, root, path);
}

const char *need_game(void)
{
    const char *game = project_file(environment_or("GAME", "/usr/share/games/crossfire"));
    if (!is_file(FORMAT("%s/archetypes", game)) || !is_folder(FORMAT("%s/maps/styles", game))) {
        if (text_equal(getenv("CI"), "true")) {
            FAIL("CI needs the game's data, and %s has none", game);
        }
        print_message("Skipped a test: no game data in %s; 'make setup' installs it.\n", game);
        skip();
    }
    return game;
}

// Every sanitizer's library has this, and it is NULL without one.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
__attribute__((weak)) void __sanitizer_print_stack_trace(void);

void need_plain_build(void)
{
    if (__sanitizer_print_stack_trace) {
        skip();
    }
}

// The suites are in BUILD/tests, and the program that they go with is in BUILD.
static bool put_program_on_path(const char *suite)
{
    char path[PATH_MAX];
    bool put = realpath(suite, path) &&
               setenv("PATH",
                      text_format(&arena, "%s:%s", path_folder(&arena, path_folder(&arena, path)),
                                  environment_or("PATH", "/usr/bin:/bin")),
                      true) == 0;
    arena_free(&arena);
    return put;
}

int main(int argc, char **argv)
{
    if (!getcwd(root, sizeof root) || !is_folder("tests/support") || !test_count ||
        !put_program_on_path(argv[0])) {
        print_error("%s must have tests, and be started in the project's root\n", argv[0]);
        return EXIT_FAILURE;
    }
    if (argc > 1 && argv[1][0]) {
        cmocka_set_test_filter(argv[1]);
    }
    int failures = _cmocka_run_group_tests(path_name(argv[0]), tests, test_count, NULL, NULL);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
