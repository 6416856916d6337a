// Strings, slices of them, and a buffer to build them in. Nothing here depends on the locale.
#pragma once

#include "core/arena.h"

#include <stdarg.h>
#include <stdint.h>
#include <string.h>

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

// Bytes that belong to someone else and need not end in a NUL.
typedef struct {
    const char *bytes;
    size_t length;
} Slice;

// The arguments for "%.*s". Clipped, since a message quotes whatever it was given.
#define QUOTED(slice) (int)((slice).length < 200 ? (slice).length : 200), (slice).bytes

typedef LIST(const char *) Strings;

static inline Slice slice_of(const char *string)
{
    return (Slice){string, strlen(string)};
}

static inline bool slice_is(Slice slice, const char *string)
{
    return slice.length == strlen(string) && memcmp(slice.bytes, string, slice.length) == 0;
}

static inline Slice slice_from(Slice slice, size_t start)
{
    return (Slice){slice.bytes + start, slice.length - start};
}

static inline bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\r';
}

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline Slice slice_trim(Slice slice)
{
    while (slice.length && is_blank(slice.bytes[0])) {
        slice = slice_from(slice, 1);
    }
    while (slice.length && is_blank(slice.bytes[slice.length - 1])) {
        slice.length--;
    }
    return slice;
}

// Takes the next word off `rest`. Any run of the characters in `separators` ends one.
Slice slice_word(Slice *rest, const char *separators);
// Takes the next line off `rest`, without its LF. False at the end.
static inline bool slice_line(Slice *rest, Slice *line)
{
    if (!rest->length) {
        return false;
    }
    const char *end = memchr(rest->bytes, '\n', rest->length);
    *line = (Slice){rest->bytes, end ? (size_t)(end - rest->bytes) : rest->length};
    *rest = slice_from(*rest, line->length + (end ? 1 : 0));
    return true;
}

// A whole decimal number with an optional sign, and nothing else.
bool slice_to_int(Slice slice, int64_t *value);
// The number at the start, or 0: how the game reads one.
int64_t slice_leading_int(Slice slice);

char *text_copy(Arena *arena, Slice slice);
char *text_lower(Arena *arena, Slice slice);
char *text_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
char *text_vformat(Arena *arena, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
char *text_join(Arena *arena, Strings strings, const char *separator);
// For showing untrusted text, which must not steer the terminal.
char *text_printable(Arena *arena, const char *string);
// The same for text that need not even be UTF-8.
char *text_ascii(Arena *arena, const char *string);
bool text_equal(const char *a, const char *b); // either may be NULL
bool text_starts(const char *string, const char *prefix);
bool text_ends(const char *string, const char *suffix);
bool strings_have(Strings strings, const char *string);
Strings strings_until_null(Arena *arena, const char *const *strings);
void strings_sort(Strings *strings); // bytewise, dropping repeats
const char *plural(int64_t count);   // "" or "s"

// The choice that `name` could be a slip for, or NULL.
const char *text_near_miss(const char *name, Strings choices);
// Whether one letter is all that was added, left out or changed.
bool text_is_one_slip(const char *typed, const char *word);
// The end of a message about an unknown `name`: the nearest choice, or else all of a few.
const char *text_suggestion(Arena *arena, const char *name, Strings choices);

typedef struct {
    Arena *arena;
    char *bytes;
    size_t length, capacity;
} Buffer;

void buffer_grow(Buffer *buffer, size_t extra);

// Room for `extra` more bytes and a NUL. The caller adds to `length` what it wrote there.
static inline char *buffer_reserve(Buffer *buffer, size_t extra)
{
    if (buffer->capacity - buffer->length <= extra) {
        buffer_grow(buffer, extra);
    }
    return buffer->bytes + buffer->length;
}

static inline Slice buffer_slice(const Buffer *buffer)
{
    return (Slice){buffer->bytes ? buffer->bytes : "", buffer->length};
}

// These are inline so that adding a literal is one move.
static inline void buffer_add(Buffer *buffer, Slice slice)
{
    if (slice.length) {
        memcpy(buffer_reserve(buffer, slice.length), slice.bytes, slice.length);
        buffer->length += slice.length;
    }
}

static inline void buffer_add_text(Buffer *buffer, const char *string)
{
    buffer_add(buffer, slice_of(string));
}

static inline void buffer_add_char(Buffer *buffer, char c)
{
    *buffer_reserve(buffer, 1) = c;
    buffer->length++;
}

void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
char *buffer_string(Buffer *buffer);
