// Runs commands, in this process and as the built program.
#include "tests/support/test.h"

#include "cli/commands.h"

#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STATUS_OF_SIGNALS = 128 };

static int keep_output(void *context, const char *bytes, size_t length)
{
    buffer_add(context, (Slice){bytes, length});
    return 0;
}

static void keep_message(void *context, dp_severity severity, const char *text)
{
    (void)severity;
    buffer_format(context, "%s\n", text);
}

static const char *next_word(Slice *rest)
{
    Slice word = slice_word(rest, " ");
    return word.length ? text_copy(test_arena, word) : NULL;
}

static int flag_named(const char *word)
{
    for (int id = 0; id < FLAG_COUNT; id++) {
        if (word[1] == '-' ? text_equal(word + 2, FLAGS[id].name) : word[1] == FLAGS[id].letter) {
            return id;
        }
    }
    FAIL("the program has no flag %s", word);
}

static Invocation read_invocation(Slice rest)
{
    Invocation invocation = {0};
    size_t count = 0;
    for (const char *word; (word = next_word(&rest));) {
        if (word[0] == '-' && word[1]) {
            int id = flag_named(word);
            invocation.flags[id] = FLAGS[id].value ? next_word(&rest) : "yes";
        } else {
            CHECK(count < COUNT_OF(invocation.arguments));
            invocation.arguments[count++] = word;
        }
    }
    return invocation;
}

static Result run_line(const char *line)
{
    Slice rest = slice_of(line);
    const CommandSpec *command = command_named(next_word(&rest));
    CHECK(command);
    Invocation invocation = read_invocation(rest);
    dp_session *session = dp_new();
    CHECK(session);
    // A flag that is no option of the session, as -o is none, goes with the invocation alone.
    for (int id = 0; id < FLAG_COUNT; id++) {
        dp_set(session, FLAGS[id].name, invocation.flags[id]);
    }
    Buffer output = {.arena = test_arena};
    Buffer messages = {.arena = test_arena};
    dp_on_output(session, keep_output, &output);
    dp_on_message(session, keep_message, &messages);
    dp_status status = command->run(session, &invocation);
    const char *digest = dp_digest(session) ? FORMAT("%s", dp_digest(session)) : NULL;
    dp_free(session);
    return (Result){(int)status, buffer_string(&output), buffer_string(&messages), digest};
}

Result run(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *line = text_vformat(test_arena, format, arguments);
    va_end(arguments);
    return run_line(line);
}

Result must_end_in(dp_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *line = text_vformat(test_arena, format, arguments);
    va_end(arguments);
    Result result = run_line(line);
    if (result.status != (int)status) {
        FAIL("'%s' ended in %d, not %d:\n%.4000s%.4000s", line, result.status, (int)status,
             result.messages, result.output);
    }
    return result;
}

// What a child wrote to a temporary file.
static const char *captured(const Stream *stream)
{
    return read_file(FORMAT("/dev/fd/%d", fileno(stream->file)));
}

Result shell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *line = text_vformat(test_arena, format, arguments);
    va_end(arguments);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    Stream *streams[STDERR_FILENO + 1];
    for (int descriptor = 0; descriptor <= STDERR_FILENO; descriptor++) {
        streams[descriptor] = stream_new(test_arena);
        streams[descriptor]->file = tmpfile();
        CHECK(streams[descriptor]->file);
        posix_spawn_file_actions_adddup2(&actions, fileno(streams[descriptor]->file), descriptor);
    }
    char *words[] = {FORMAT("sh"), FORMAT("-c"), line, NULL};
    pid_t child;
    int error = posix_spawnp(&child, words[0], &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    int ending;
    CHECK(!error && waitpid(child, &ending, 0) == child);
    Result result = {WIFEXITED(ending) ? WEXITSTATUS(ending) : STATUS_OF_SIGNALS + WTERMSIG(ending),
                     captured(streams[STDOUT_FILENO]), captured(streams[STDERR_FILENO]), NULL};
    for (int descriptor = 0; descriptor <= STDERR_FILENO; descriptor++) {
        stream_close(streams[descriptor]);
    }
    // A sanitizer's report must not pass for a failure that the test expects.
    assert_lacks(result.messages, "Sanitizer");
    assert_lacks(result.messages, "runtime error:");
    return result;
}

Result check_succeeded(const char *file, int line, Result result)
{
    if (result.status != 0) {
        fail_at(file, line, "ended in %d:\n%.4000s%.4000s", result.status, result.messages,
                result.output);
    }
    return result;
}

Result bake_text(const char *manifest, const char *out_and_flags)
{
    write_file("test.manifest", manifest);
    return must_run("bake test.manifest -o %s", out_and_flags);
}

const char *digest_of(const char *manifest)
{
    return bake_text(manifest, "digest.tar").digest;
}

const char *refusal_of(const char *manifest)
{
    write_file("test.manifest", manifest);
    return must_end_in(DP_ERROR, "plan test.manifest").messages;
}

void repair_hashes(const char *folder)
{
    const char *old_digest =
        json_text(parse_json(read_file(FORMAT("%s/pack.json", folder))), "digest");
    must_shell("cd '%s' && names=$(cut -c67- SHA256SUMS | xargs ls -U 2> /dev/null); "
               "digest=$(echo \"$names\" | grep -E '^(maps|tiled|gltf|sql)/' | grep -v png$ | "
               "xargs sha256sum | sha256sum | cut -c-64) && sed -i s/%s/$digest/ pack.json && "
               "echo \"$names\" | xargs sha256sum > SHA256SUMS",
               folder, old_digest);
}

Result follow_page(const char *page, const char *variables)
{
    Strings lines = lines_of(read_file(project_file(page)));
    Buffer script = {.arena = test_arena};
    bool is_command = false;
    for (size_t i = 0; i < lines.count; i++) {
        if (text_starts(lines.items[i], "```")) {
            is_command = text_equal(lines.items[i], "```sh");
        } else if (is_command) {
            buffer_format(&script, "%s\n", lines.items[i]);
        }
    }
    write_file("page.sh", buffer_string(&script));
    return must_shell("%s sh -eu page.sh", variables);
}
