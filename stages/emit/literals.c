#include "stages/emit/literals.h"

enum { LONGEST_PLAIN = 64 };
enum { LONGEST_NUMBER = sizeof "-9223372036854775808," };

static char *write_number(char *end, int64_t number)
{
    uint64_t size = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    if (number < 0) {
        *end++ = '-';
    }
    for (uint64_t rest = size; rest >= 10; rest /= 10) {
        end++;
    }
    char *digit = end;
    do {
        *digit-- = (char)('0' + size % 10);
        size /= 10;
    } while (size);
    return end + 1;
}

void add_number(Buffer *buffer, int64_t number)
{
    char *start = buffer_reserve(buffer, LONGEST_NUMBER);
    buffer->length += (size_t)(write_number(start, number) - start);
}

void add_numbers(Buffer *buffer, const int *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        buffer_add_text(buffer, i ? "," : "");
        add_number(buffer, numbers[i]);
    }
}

void add_unsigned_numbers(Buffer *buffer, const uint32_t *numbers, int count)
{
    char *start = buffer_reserve(buffer, (size_t)count * LONGEST_NUMBER);
    char *end = start;
    for (int i = 0; i < count; i++) {
        *end = ',';
        end = write_number(end + (i > 0), numbers[i]);
    }
    buffer->length += (size_t)(end - start);
}

// The length of the UTF-8 character that `text` starts with, or 0 if there is none.
static size_t decode(const unsigned char *text, uint32_t *character)
{
    static const uint32_t LEAST[] = {0, 0, 0x80, 0x800, 0x10000};
    *character = text[0];
    if (text[0] < 0xc0 || text[0] > 0xf4) {
        return text[0] < 0x80;
    }
    size_t length = text[0] < 0xe0 ? 2 : text[0] < 0xf0 ? 3 : 4;
    uint32_t value = text[0] & 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80) {
            return 0;
        }
        value = value << 6 | (text[i] & 0x3fU);
    }
    if (value < LEAST[length] || value > 0x10ffff || (value >= 0xd800 && value <= 0xdfff)) {
        return 0;
    }
    *character = value;
    return length;
}

static const char *cleaned(Arena *arena, const char *text)
{
    const unsigned char *next = (const unsigned char *)text;
    while (*next >= ' ' && *next < 0x80) {
        next++;
    }
    if (!*next) {
        return text;
    }
    Buffer clean = {.arena = arena};
    for (next = (const unsigned char *)text; *next;) {
        uint32_t character;
        size_t length = decode(next, &character);
        if (!length) {
            buffer_format(&clean, "%c%c", 0xc0 | *next >> 6, 0x80 | (*next & 0x3f));
        } else if ((character < ' ' && !strchr("\t\n\r", *next)) || character >> 1 == 0xfffe >> 1) {
            buffer_add_text(&clean, "\xef\xbf\xbd");
        } else {
            buffer_add(&clean, (Slice){(const char *)next, length});
        }
        next += length ? length : 1;
    }
    return buffer_string(&clean);
}

// Each of the `special` characters is replaced with the escape at the same index.
static void add_quoted(Buffer *buffer, char quote, const char *text, const char *special,
                       const char *const *escapes)
{
    buffer_add_char(buffer, quote);
    for (;; text++) {
        Slice plain = {text, strcspn(text, special)};
        buffer_add(buffer, plain);
        text += plain.length;
        if (!*text) {
            break;
        }
        buffer_add_text(buffer, escapes[strchr(special, *text) - special]);
    }
    buffer_add_char(buffer, quote);
}

void add_xml_string(Buffer *buffer, const char *text)
{
    static const char *const ESCAPES[] = {"&quot;", "&amp;", "&lt;", "&gt;",
                                          "&#9;",   "&#10;", "&#13;"};
    add_quoted(buffer, '"', cleaned(buffer->arena, text), "\"&<>\t\n\r", ESCAPES);
}

static bool is_plain(char c)
{
    return c >= ' ' && c <= '~' && c != '"' && c != '\\';
}

// Adds the text in quotes if it is short and needs no escape, as nearly all are.
static bool add_if_plain(Buffer *buffer, const char *text)
{
    char *out = buffer_reserve(buffer, LONGEST_PLAIN + 2);
    size_t length = 0;
    for (; length < LONGEST_PLAIN && is_plain(text[length]); length++) {
        out[1 + length] = text[length];
    }
    out[0] = out[1 + length] = '"';
    buffer->length += text[length] ? 0 : length + 2;
    return !text[length];
}

void add_json_string(Buffer *buffer, const char *text)
{
    if (add_if_plain(buffer, text)) {
        return;
    }
    static const char *const ESCAPES[] = {"\\\"", "\\\\", "\\t", "\\n", "\\r"};
    add_quoted(buffer, '"', cleaned(buffer->arena, text), "\"\\\t\n\r", ESCAPES);
}

void add_sql_string(Buffer *buffer, const char *text)
{
    static const char *const ESCAPES[] = {"''"};
    if (!text) {
        buffer_add_text(buffer, "NULL");
        return;
    }
    text = cleaned(buffer->arena, text);
    if (!strpbrk(text, "\\\n\r")) {
        add_quoted(buffer, '\'', text, "'", ESCAPES);
        return;
    }
    // A backslash escapes in MariaDB alone, and the clients tamper with line ends.
    buffer_add_text(buffer, "CAST(X'");
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++) {
        buffer_add_char(buffer, "0123456789ABCDEF"[*byte >> 4]);
        buffer_add_char(buffer, "0123456789ABCDEF"[*byte & 0xf]);
    }
    buffer_add_text(buffer, "' AS CHAR)");
}

// No escape is common to the three databases, but REPLACE is. Backslashes are doubled, which
// MariaDB may undo by itself, and '\\' then means whatever the pair came to. Clients drop a
// carriage return that ends a line, so a dot is put after each one and taken away again.
void add_standard_sql_string(Buffer *buffer, const char *text)
{
    static const char *const ESCAPES[] = {"''", "\\\\", "\r."};
    if (!text) {
        buffer_add_text(buffer, "NULL");
        return;
    }
    bool has_backslash = strchr(text, '\\');
    bool has_return = strchr(text, '\r');
    buffer_add_text(buffer, has_backslash ? "REPLACE(" : "");
    buffer_add_text(buffer, has_return ? "REPLACE(" : "");
    add_quoted(buffer, '\'', cleaned(buffer->arena, text), "'\\\r", ESCAPES);
    buffer_add_text(buffer, has_return ? ",'\r.','\r')" : "");
    buffer_add_text(buffer, has_backslash ? ",'\\\\',SUBSTR('\\\\',1,1))" : "");
}
