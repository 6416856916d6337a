#include "manifest/typed_text.h"

#include <errno.h>
#include <iconv.h>

static bool starts_with(Slice text, const char *prefix)
{
    return text.length >= strlen(prefix) && memcmp(text.bytes, prefix, strlen(prefix)) == 0;
}

Slice without_byte_order_mark(Slice content)
{
    return starts_with(content, "\xef\xbb\xbf") ? slice_from(content, 3) : content;
}

Slice without_comment(Slice text)
{
    for (size_t i = 0; i < text.length; i++) {
        if (text.bytes[i] == '#' && (i == 0 || is_blank(text.bytes[i - 1]))) {
            text.length = i;
        }
    }
    return slice_trim(text);
}

const char *take_key(Arena *arena, Slice *line)
{
    const char *key = text_lower(arena, slice_word(line, " \t=:"));
    *line = slice_trim(*line);
    if (starts_with(*line, "=") || starts_with(*line, ":")) {
        *line = slice_trim(slice_from(*line, 1));
    }
    return key;
}

static size_t count_quotes(Slice text)
{
    size_t count = 0;
    for (size_t i = 0; i < text.length; i++) {
        count += text.bytes[i] == '"';
    }
    return count;
}

bool unwrap_value(Log *log, Source source, Slice *value)
{
    Slice text = *value;
    if (starts_with(text, "\"")) {
        const char *closing = memchr(text.bytes + 1, '"', text.length - 1);
        if (!closing) {
            return log_error(log, source, "the quote is never closed");
        }
        size_t end = (size_t)(closing - text.bytes);
        Slice after = slice_trim(slice_from(text, end + 1));
        if (!after.length || after.bytes[0] == '#') {
            *value = (Slice){text.bytes + 1, end - 1};
            return true;
        }
    }
    *value = without_comment(text);
    size_t quotes = count_quotes(*value);
    return quotes % 2 == 0 || quotes == count_quotes(text) ||
           log_error(log, source,
                     "cannot tell whether the # starts a comment: quotes keep one only when "
                     "they are round the whole value, with no other quote inside");
}

bool check_no_curly_quote(Log *log, Source source, Slice value)
{
    return !starts_with(value, "\xe2\x80\x9c") ||
           log_error(log, source, "the value starts with a curly quote; type a straight one (\")");
}

static Slice with_plain_blanks(Arena *arena, Slice text)
{
    char *plain = arena_alloc_raw(arena, text.length);
    size_t length = 0;
    while (text.length) {
        char c = text.bytes[0];
        size_t taken = 1;
        if (c == '\r') {
            c = '\n';
            taken = starts_with(text, "\r\n") ? 2 : 1;
        } else if (starts_with(text, "\xc2\xa0")) {
            c = ' ';
            taken = 2;
        }
        plain[length++] = c;
        text = slice_from(text, taken);
    }
    return (Slice){plain, length};
}

// The length of the part that is UTF-8 and holds no control character but tab and LF.
static size_t valid_length(Arena *arena, Slice text)
{
    size_t valid = 0;
    bool ascii = true;
    for (; valid < text.length; valid++) {
        unsigned char c = (unsigned char)text.bytes[valid];
        if (c < ' ' && c != '\t' && c != '\n') {
            break;
        }
        ascii = ascii && c < 0x80;
    }
    if (ascii) {
        return valid;
    }
    char *input = arena_copy(arena, text.bytes, valid);
    size_t unread = valid;
    iconv_t decoder = iconv_open("WCHAR_T", "UTF-8");
    if ((intptr_t)decoder == -1) {
        arena_exhausted(arena);
    }
    for (bool more = true; more;) {
        char decoded[4096];
        char *output = decoded;
        size_t room = sizeof decoded;
        more = iconv(decoder, &input, &unread, &output, &room) == (size_t)-1 && errno == E2BIG;
    }
    iconv_close(decoder);
    return valid - unread;
}

bool is_plain_text(Arena *arena, Slice text)
{
    return valid_length(arena, text) == text.length;
}

bool lines_open(Log *log, const char *file, Slice content, Lines *lines)
{
    Slice text = with_plain_blanks(log->arena, without_byte_order_mark(content));
    *lines = (Lines){text, in_file(file)};
    size_t valid = valid_length(log->arena, text);
    if (valid == text.length) {
        return true;
    }
    Source source = {file, 1};
    for (size_t i = 0; i < valid; i++) {
        source.line += text.bytes[i] == '\n';
    }
    unsigned char byte = (unsigned char)text.bytes[valid];
    if (byte && byte < ' ') {
        return log_error(log, source, "byte 0x%02x is a control character; delete it", byte);
    }
    return log_error(log, source, "byte 0x%02x is not UTF-8 text; save the file as UTF-8", byte);
}

bool lines_next(Lines *lines, Slice *line)
{
    while (slice_line(&lines->rest, line)) {
        lines->source.line++;
        *line = slice_trim(*line);
        if (line->length && line->bytes[0] != '#') {
            return true;
        }
    }
    return false;
}
