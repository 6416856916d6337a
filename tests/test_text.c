// Slices, strings, messages and hashes.
#include "tests/support/test.h"

#include "core/sha256.h"

static Strings words_of(const char *text)
{
    Strings words = {0};
    Slice rest = slice_of(text);
    for (Slice word; (word = slice_word(&rest, " ,")).length;) {
        PUSH(test_arena, words, text_copy(test_arena, word));
    }
    return words;
}

TEST(text_splits_into_words_and_lines)
{
    assert_string_equal(text_join(test_arena, words_of(" , a,b  cd ,"), "|"), "a|b|cd");
    assert_string_equal(text_join(test_arena, lines_of("a\n\nb c\nd"), "|"), "a||b c|d");
    assert_int_equal(lines_of("a\n").count, 1);
    CHECK(slice_is(slice_trim(slice_of(" \ta b\r")), "a b"));
    CHECK(slice_trim(slice_of(" \t ")).length == 0);
}

TEST(a_whole_number_is_that_and_nothing_else)
{
    int64_t value;
    CHECK(slice_to_int(slice_of("+42"), &value) && value == 42);
    CHECK(slice_to_int(slice_of("-007"), &value) && value == -7);
    CHECK(slice_to_int(slice_of("99999999999999999999999"), &value) && value == INT64_MAX);
    const char *const wrong[] = {"", "-", "1 ", " 1", "1.0", "0x10", "1e3", "--1"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        trying("'%s'", wrong[i]);
        CHECK(!slice_to_int(slice_of(wrong[i]), &value));
    }
    CHECK(slice_leading_int(slice_of("-12 orcs")) == -12);
    CHECK(slice_leading_int(slice_of("orcs")) == 0);
}

TEST(long_text_is_formatted_whole)
{
    for (int length = 250; length < 260; length++) {
        assert_string_equal(FORMAT("%s!", repeated("x", length)) + length - 1, "x!");
    }
}

TEST(case_and_order_are_bytewise)
{
    assert_string_equal(text_lower(test_arena, slice_of("Orc_Z \xc3\x96")), "orc_z \xc3\x96");
    Strings names = words_of("b \xc3\xa4 a B b a10 a2");
    strings_sort(&names);
    assert_string_equal(text_join(test_arena, names, " "), "B a a10 a2 b \xc3\xa4");
}

TEST(strings_compare_by_their_ends)
{
    CHECK(text_equal(NULL, NULL) && !text_equal("", NULL) && !text_equal("a", "ab"));
    CHECK(text_starts("level1", "level") && !text_starts("lev", "level"));
    CHECK(text_ends("a.tar.gz", ".gz") && !text_ends("gz", ".gz"));
}

TEST(a_suggestion_is_the_near_miss_or_else_the_choices)
{
    Strings layouts = words_of("onion maze spiral");
    assert_string_equal(text_suggestion(test_arena, "onoin", layouts), "; did you mean 'onion'?");
    assert_string_equal(text_suggestion(test_arena, "labyrinth", layouts),
                        "; choose from onion, maze, spiral");
    assert_contains(text_suggestion(test_arena, "mat", layouts), "choose from"); // not maze
    assert_string_equal(text_suggestion(test_arena, "x", (Strings){0}), "");
}

TEST(a_message_is_kept_once_and_cannot_steer_a_terminal)
{
    for (int i = 0; i < 3; i++) {
        CHECK(!log_error(test_log, (Source){"m", 4}, "bad %s", "\033[2J\nthing"));
    }
    log_warning(test_log, in_file("m"), "odd");
    log_note(test_log, (Source){0}, "so");
    assert_int_equal(test_log->errors, 3);
    assert_string_equal(take_messages(), "m:4: bad ?[2J?thing\nm: warning: odd\nnote: so\n");
}

TEST(a_repeated_message_takes_no_memory)
{
    const char *cause = repeated("odd ", 100);
    log_warning(test_log, in_file("m"), "%s", cause);
    const ArenaBlock *newest = test_log->arena->blocks;
    for (int level = 0; level < 5000; level++) {
        log_warning(test_log, in_file("m"), "%s", cause);
    }
    CHECK(test_log->arena->blocks == newest);
    assert_string_equal(take_messages(), FORMAT("m: warning: %s\n", cause));
}

TEST(a_flood_of_errors_is_cut_short)
{
    for (int line = 1; line <= 1000; line++) {
        log_error(test_log, (Source){"m", line}, "bad");
    }
    CHECK(log_is_full(test_log));
    const char *messages = take_messages();
    CHECK(count_in(messages, "\n") <= 200);
    CHECK(text_ends(messages, "too many errors; the rest are not shown\n"));
}

TEST(sha256_gives_the_standards_example)
{
    const char *abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    Hash whole = hash_of(slice_of("abc"));
    Hasher hasher = hasher_start();
    hasher_add(&hasher, slice_of("a"));
    hasher_add(&hasher, slice_of("bc"));
    Hash in_parts = hasher_finish(&hasher);
    assert_string_equal(whole.hex, abc);
    assert_string_equal(in_parts.hex, abc);
}

TEST(text_that_is_not_utf8_still_makes_json)
{
    Buffer text = {.arena = test_arena};
    buffer_add_json(&text, json_with(json_object(), "path", json_of_text(test_arena, "a\xff\"b")),
                    0);
    const char *path = json_text(parse_json(buffer_string(&text)), "path");
    CHECK(text_starts(path, "a") && text_ends(path, "\"b"));
}
