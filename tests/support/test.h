// What every suite includes. A suite is one file, tests/test_NAME.c, and needs no main():
//
//     TEST(an_unknown_key_is_refused)
//     {
//         write_file("m", "xsze 20\n");
//         assert_contains(must_end_in(DP_ERROR, "plan m").messages, "m:1: unknown key");
//     }
//
// Each test starts in an empty folder of its own, with an empty arena and report.
#pragma once

#include "core/files.h"
#include "core/json.h"
#include "dungeonpack.h"

#include <cmocka.h>

extern Arena *test_arena;
extern Log *test_log;

void add_test(const char *name, void (*body)(void));

#define TEST(name)                                                                                 \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void add_##name(void)                                      \
    {                                                                                              \
        add_test(#name, name);                                                                     \
    }                                                                                              \
    static void name(void)

// Checks

_Noreturn void fail_at(const char *file, int line, const char *format, ...) PRINTF_LIKE(3, 4);
// Says what a loop is working on. A failure prints the latest.
void trying(const char *format, ...) PRINTF_LIKE(1, 2);
void check_part(const char *file, int line, const char *text, const char *part, bool wanted);

#define FAIL(...) fail_at(__FILE__, __LINE__, __VA_ARGS__)
// Unlike cmocka's own, this tells the static analyser that a failed test goes no further.
#define CHECK(condition) ((condition) ? (void)0 : FAIL("not so: %s", #condition))
#define assert_contains(text, part) check_part(__FILE__, __LINE__, (text), (part), true)
#define assert_lacks(text, part) check_part(__FILE__, __LINE__, (text), (part), false)

// Text

#define FORMAT(...) text_format(test_arena, __VA_ARGS__)
int count_in(const char *text, const char *part);
// `old` must be there. Replaces each.
const char *replaced(const char *text, const char *old, const char *replacement);
const char *repeated(const char *text, int times);
Strings lines_of(const char *text);
json_t *parse_json(const char *text);
// The messages in `test_log`, one a line. It is empty afterwards.
const char *take_messages(void);

// Files. A relative path is in the test's folder, and writing makes the folders above it.

void write_file(const char *path, const char *text);
void write_bytes(const char *path, Slice bytes);
const char *read_file(const char *path);
Slice read_bytes(const char *path);
bool same_files(const char *path, const char *other);
Strings files_under(const char *folder);
// A file of the project's, such as "manifests/guide.params".
const char *project_file(const char *path);
// The game's data folder. Without one the test is skipped or, where CI=true, fails.
const char *need_game(void);

// Skips the test in a sanitized build, which has an allocator and an address space of its own.
void need_plain_build(void);

// Commands

typedef struct {
    int status;
    const char *output;
    const char *messages; // one a line
    const char *digest;   // of the pack baked or verified in this process, or NULL
} Result;

// Runs a command such as "bake m -o pack.tar --seed 7" through the public header. Blanks part
// the words, and nothing quotes them.
Result run(const char *format, ...) PRINTF_LIKE(1, 2);
Result must_end_in(dp_status status, const char *format, ...) PRINTF_LIKE(2, 3);
#define must_run(...) must_end_in(DP_OK, __VA_ARGS__)

// Runs a line of sh, in which `dungeonpack` is the program as built.
Result shell(const char *format, ...) PRINTF_LIKE(1, 2);
#define must_shell(...) check_succeeded(__FILE__, __LINE__, shell(__VA_ARGS__))
Result check_succeeded(const char *file, int line, Result result);

// Runs the `sh` blocks of a page of the manual in one shell, and they must succeed. Those that
// open a window or a server are marked `console` there. `variables` is as in "A=1 B=2".
Result follow_page(const char *page, const char *variables);
// Makes the sums and the digest of an unpacked pack fit its files again.
void repair_hashes(const char *folder);

// These write the text to "test.manifest" first, so the pack is named `test` unless it says else.
Result bake_text(const char *manifest, const char *out_and_flags); // which must succeed
const char *digest_of(const char *manifest);
const char *refusal_of(const char *manifest); // the messages of a `plan` that must fail
