// The built program: help, exit statuses, and what goes to which stream.
#include "tests/support/test.h"

static const char MANIFEST[] = "pack pit\nxsize 12\nysize 12\ndungeon_depth 2\n";

TEST(every_command_in_the_overview_has_help)
{
    const char *overview = must_shell("dungeonpack --help").output;
    assert_contains(overview, "Commands:\n");
    Strings lines = lines_of(strstr(overview, "Commands:\n"));
    size_t count = 1;
    for (; count < lines.count && *lines.items[count]; count++) {
        Slice rest = slice_of(lines.items[count]);
        const char *name = text_copy(test_arena, slice_word(&rest, " "));
        const char *help = must_shell("dungeonpack %s --help", name).output;
        assert_contains(help, FORMAT("Usage: dungeonpack %s", name));
        assert_string_equal(must_shell("dungeonpack help %s", name).output, help);
    }
    CHECK(count > 6);
    assert_string_equal(must_shell("dungeonpack --version").output,
                        FORMAT("dungeonpack %s\n", dp_version()));
}

TEST(bad_usage_or_input_exits_with_2_and_says_why_on_standard_error)
{
    write_file("m", MANIFEST);
    write_file("bad", "\nxsze 12\n");
    const char *const cases[][2] = {
        {"", "Usage: dungeonpack COMMAND"},
        {"cook m", "unknown command 'cook'"},
        {"--json bake m", "the command comes before flags"},
        {"bake", "bake needs MANIFEST"},
        {"bake m extra", "'extra' is one argument too many"},
        {"bake m --fast", "unknown flag --fast"},
        {"import --game ''", "the value of --game is empty"},
        {"bake m -x", "unknown flag -x"},
        {"bake m -o", "-o needs a value"},
        {"bake m --rebuild", "bake does not take --rebuild"},
        {"bake m -j 0", "--jobs: cannot be '0'"},
        {"bake m --compression 10", "--compression: cannot be '10'"},
        {"bake m --seed x", "--seed: random_seed cannot be 'x'"},
        {"bake m --format pdf", "--format: unknown format 'pdf'"},
        {"bake absent", "absent: cannot read: No such file or directory"},
        {"bake bad --json", "bad:2: unknown key 'xsze'"},
        {"plan - < bad", "<stdin>:2: unknown key 'xsze'"},
        {"bake m -o - > /dev/full", "No space left on device"},
        {"keys > /dev/full", "No space left on device"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        trying("dungeonpack %s", cases[i][0]);
        Result result = shell("dungeonpack %s", cases[i][0]);
        assert_int_equal(result.status, 2);
        assert_contains(result.messages, cases[i][1]);
        assert_string_equal(result.output, "");
    }
    assert_int_equal(files_under(".").count, 2);
}

TEST(a_failed_check_exits_with_1)
{
    write_file("junk.tar.gz", "not a pack\n");
    Result result = shell("dungeonpack verify junk.tar.gz");
    assert_int_equal(result.status, 1);
    assert_contains(result.messages, "junk.tar.gz: ");
}

TEST(json_is_one_document_and_warnings_stay_out_of_it)
{
    write_file("m", FORMAT("%sorigin_x 1\n", MANIFEST));
    Result bake = must_shell("dungeonpack bake --json m");
    assert_string_equal(bake.messages,
                        "m:5: warning: origin_x and origin_y are ignored without origin_map\n");
    const json_t *baked = parse_json(bake.output);
    assert_string_equal(json_text(baked, "path"), "dist/pit-0.1.0.tar.gz");
    assert_string_equal(json_text(baked, "digest"),
                        must_run("verify dist/pit-0.1.0.tar.gz").digest);
    assert_int_equal(json_int(baked, "levels"), 2);
    const char *const commands[] = {"verify dist/*", "plan m", "show m", "styles", "keys"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        CHECK(json_is_object(parse_json(must_shell("dungeonpack %s --json", commands[i]).output)));
    }
}

TEST(a_dash_is_standard_input_or_output)
{
    write_file("m", MANIFEST);
    assert_contains(
        must_shell("dungeonpack bake - -o - < m | dungeonpack verify - --rebuild").output,
        "2 of 2 levels proven");
    assert_string_equal(must_shell("cat m | dungeonpack plan -").output, must_run("plan m").output);
    assert_string_equal(must_shell("cat m | dungeonpack show -").output, must_run("show m").output);
    assert_int_equal(files_under(".").count, 1);
}

// `script` gives the line a terminal.
static Result on_terminal(const char *line)
{
    return shell("env -u NO_COLOR TERM=xterm SHELL=/bin/sh script -qec '%s' /dev/null", line);
}

TEST(only_a_terminal_gets_colours_and_it_gets_no_archive)
{
    write_file("m", MANIFEST);
    assert_lacks(must_shell("TERM=xterm dungeonpack show m").output, "\033");
    assert_contains(on_terminal("dungeonpack show m").output, "\033[");
    assert_string_equal(replaced(on_terminal("NO_COLOR=1 dungeonpack show m").output, "\r\n", "\n"),
                        must_run("show m").output);
    Result archive = on_terminal("dungeonpack bake m -o -");
    assert_int_equal(archive.status, 2);
    assert_contains(archive.output, "an archive cannot be shown on a terminal");
}
