#include "core/text.h"

#include "core/numbers.h"

#include <stdio.h>
#include <stdlib.h>

static bool is_one_of(char c, const char *set)
{
    for (; *set; set++) {
        if (*set == c) {
            return true;
        }
    }
    return false;
}

Slice slice_word(Slice *rest, const char *separators)
{
    while (rest->length && is_one_of(rest->bytes[0], separators)) {
        *rest = slice_from(*rest, 1);
    }
    Slice word = {rest->bytes, 0};
    while (word.length < rest->length && !is_one_of(word.bytes[word.length], separators)) {
        word.length++;
    }
    *rest = slice_from(*rest, word.length);
    return word;
}

// Reads sign and digits, saturating. Returns the bytes read, or 0 if there was no digit.
static size_t read_int(Slice slice, int64_t *value)
{
    bool negative = slice.length && slice.bytes[0] == '-';
    size_t first = negative || (slice.length && slice.bytes[0] == '+') ? 1 : 0;
    size_t at = first;
    int64_t sum = 0;
    for (; at < slice.length && is_digit(slice.bytes[at]); at++) {
        sum = sum < INT64_MAX / 10 ? sum * 10 + (slice.bytes[at] - '0') : INT64_MAX;
    }
    *value = negative ? -sum : sum;
    return at == first ? 0 : at;
}

bool slice_to_int(Slice slice, int64_t *value)
{
    return read_int(slice, value) == slice.length && slice.length > 0;
}

int64_t slice_leading_int(Slice slice)
{
    int64_t value;
    read_int(slice, &value);
    return value;
}

char *text_copy(Arena *arena, Slice slice)
{
    char *copy = arena_alloc_raw(arena, slice.length + 1);
    if (slice.length) {
        memcpy(copy, slice.bytes, slice.length);
    }
    copy[slice.length] = '\0';
    return copy;
}

char *text_lower(Arena *arena, Slice slice)
{
    char *copy = text_copy(arena, slice);
    for (char *c = copy; *c; c++) {
        if (*c >= 'A' && *c <= 'Z') {
            *c = (char)(*c - 'A' + 'a');
        }
    }
    return copy;
}

char *text_vformat(Arena *arena, const char *format, va_list arguments)
{
    char attempt[256];
    va_list again;
    va_copy(again, arguments);
    size_t length = (size_t)max_int(0, vsnprintf(attempt, sizeof attempt, format, again));
    va_end(again);
    if (length < sizeof attempt) {
        return text_copy(arena, (Slice){attempt, length});
    }
    char *text = arena_alloc_raw(arena, length + 1);
    (void)vsnprintf(text, length + 1, format, arguments);
    return text;
}

char *text_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

char *text_join(Arena *arena, Strings strings, const char *separator)
{
    Buffer joined = {.arena = arena};
    for (size_t i = 0; i < strings.count; i++) {
        buffer_add_text(&joined, i ? separator : "");
        buffer_add_text(&joined, strings.items[i]);
    }
    return buffer_string(&joined);
}

char *text_printable(Arena *arena, const char *string)
{
    char *copy = text_copy(arena, slice_of(string));
    for (char *c = copy; *c; c++) {
        if ((unsigned char)*c < ' ' || *c == '\x7f') {
            *c = *c == '\t' ? ' ' : '?';
        }
    }
    return copy;
}

char *text_ascii(Arena *arena, const char *string)
{
    char *copy = text_printable(arena, string);
    for (char *c = copy; *c; c++) {
        if ((unsigned char)*c >= 0x80) {
            *c = '?';
        }
    }
    return copy;
}

bool text_equal(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

bool text_starts(const char *string, const char *prefix)
{
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool text_ends(const char *string, const char *suffix)
{
    size_t length = strlen(string);
    size_t tail = strlen(suffix);
    return length >= tail && strcmp(string + length - tail, suffix) == 0;
}

Strings strings_until_null(Arena *arena, const char *const *strings)
{
    Strings list = {0};
    for (; *strings; strings++) {
        PUSH(arena, list, *strings);
    }
    return list;
}

bool strings_have(Strings strings, const char *string)
{
    for (size_t i = 0; i < strings.count; i++) {
        if (text_equal(strings.items[i], string)) {
            return true;
        }
    }
    return false;
}

static int compare_strings(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void strings_sort(Strings *strings)
{
    if (!strings->count) {
        return;
    }
    qsort(strings->items, strings->count, sizeof(const char *), compare_strings);
    size_t kept = 1;
    for (size_t i = 1; i < strings->count; i++) {
        if (strcmp(strings->items[i], strings->items[kept - 1]) != 0) {
            strings->items[kept++] = strings->items[i];
        }
    }
    strings->count = kept;
}

const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

enum { LONGEST_COMPARED = 64, MOST_CHOICES_LISTED = 24 };

static int edit_distance(const char *a, const char *b)
{
    int length = (int)strnlen(b, LONGEST_COMPARED);
    int row[LONGEST_COMPARED + 1] = {0};
    for (int j = 0; j <= length; j++) {
        row[j] = j;
    }
    for (int i = 0; a[i] && i < LONGEST_COMPARED; i++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= length; j++) {
            int replaced = diagonal + (a[i] != b[j - 1]);
            diagonal = row[j];
            row[j] = min_int(replaced, min_int(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

bool text_is_one_slip(const char *typed, const char *word)
{
    return edit_distance(typed, word) == 1;
}

// NULL if there are none.
static const char *nearest_choice(const char *name, Strings choices)
{
    const char *nearest = NULL;
    int least = 0;
    for (size_t i = 0; i < choices.count; i++) {
        int distance = edit_distance(name, choices.items[i]);
        if (!nearest || distance < least) {
            nearest = choices.items[i];
            least = distance;
        }
    }
    return nearest;
}

static bool is_near(const char *name, const char *choice)
{
    int length = (int)strnlen(name, LONGEST_COMPARED);
    return edit_distance(name, choice) <= max_int(length < 4 ? 1 : 2, length / 3);
}

const char *text_near_miss(const char *name, Strings choices)
{
    const char *nearest = nearest_choice(name, choices);
    return nearest && is_near(name, nearest) ? nearest : NULL;
}

const char *text_suggestion(Arena *arena, const char *name, Strings choices)
{
    const char *nearest = nearest_choice(name, choices);
    if (!nearest) {
        return "";
    }
    if (is_near(name, nearest)) {
        return text_format(arena, "; did you mean '%s'?", nearest);
    }
    if (choices.count > MOST_CHOICES_LISTED) {
        return text_format(arena, "; the nearest is '%s'", nearest);
    }
    return text_format(arena, "; choose from %s", text_join(arena, choices, ", "));
}

void buffer_grow(Buffer *buffer, size_t extra)
{
    size_t needed = buffer->length + extra + 1;
    size_t doubled = buffer->capacity ? buffer->capacity * 2 : 128;
    size_t capacity = needed > doubled ? needed : doubled;
    char *grown = arena_alloc_raw(buffer->arena, capacity);
    if (buffer->length) {
        memcpy(grown, buffer->bytes, buffer->length);
    }
    buffer->bytes = grown;
    buffer->capacity = capacity;
}

void buffer_format(Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = text_vformat(buffer->arena, format, arguments);
    va_end(arguments);
    buffer_add_text(buffer, text);
}

char *buffer_string(Buffer *buffer)
{
    *buffer_reserve(buffer, 0) = '\0';
    return buffer->bytes;
}
