// Text and files for tests. Whatever goes wrong here fails the test.
#include "tests/support/test.h"

#include "core/bounds.h"

void check_part(const char *file, int line, const char *text, const char *part, bool wanted)
{
    if (!text || (strstr(text, part) != NULL) != wanted) {
        fail_at(file, line, "expected %s\"%s\" in:\n%.4000s", wanted ? "" : "no ", part,
                text ? text : "(NULL)");
    }
}

int count_in(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text += strlen(part)) {
        count++;
    }
    return count;
}

const char *replaced(const char *text, const char *old, const char *replacement)
{
    assert_contains(text, old);
    Buffer result = {.arena = test_arena};
    for (const char *found; (found = strstr(text, old)); text = found + strlen(old)) {
        buffer_add(&result, (Slice){text, (size_t)(found - text)});
        buffer_add_text(&result, replacement);
    }
    buffer_add_text(&result, text);
    return buffer_string(&result);
}

const char *repeated(const char *text, int times)
{
    Buffer result = {.arena = test_arena};
    for (int i = 0; i < times; i++) {
        buffer_add_text(&result, text);
    }
    return buffer_string(&result);
}

Strings lines_of(const char *text)
{
    Strings lines = {0};
    Slice rest = slice_of(text);
    for (Slice line; slice_line(&rest, &line);) {
        PUSH(test_arena, lines, text_copy(test_arena, line));
    }
    return lines;
}

json_t *parse_json(const char *text)
{
    json_error_t error;
    json_t **value = json_holder(test_arena);
    *value = json_loads(text, JSON_REJECT_DUPLICATES, &error);
    if (!*value) {
        FAIL("not one JSON document: %s, in:\n%.4000s", error.text, text);
    }
    return *value;
}

const char *take_messages(void)
{
    Buffer text = {.arena = test_arena};
    for (size_t i = 0; i < test_log->messages.count; i++) {
        buffer_format(&text, "%s\n", message_text(test_arena, &test_log->messages.items[i]));
    }
    *test_log = (Log){.arena = test_arena};
    return buffer_string(&text);
}

void write_bytes(const char *path, Slice bytes)
{
    (void)remove(path);
    if (!file_create(test_log, path, bytes)) {
        FAIL("%s", take_messages());
    }
}

void write_file(const char *path, const char *text)
{
    write_bytes(path, slice_of(text));
}

Slice read_bytes(const char *path)
{
    Slice content;
    if (!file_read(test_log, path, MAX_FILE_BYTES, &content)) {
        FAIL("%s", take_messages());
    }
    return content;
}

const char *read_file(const char *path)
{
    return text_copy(test_arena, read_bytes(path));
}

bool same_files(const char *path, const char *other)
{
    Slice first = read_bytes(path);
    Slice second = read_bytes(other);
    return first.length == second.length && memcmp(first.bytes, second.bytes, first.length) == 0;
}

Strings files_under(const char *folder)
{
    Strings paths;
    if (!list_files(test_log, folder, LINKS_LISTED, &paths)) {
        FAIL("%s", take_messages());
    }
    return paths;
}
