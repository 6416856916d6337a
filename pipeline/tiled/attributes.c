// The values of attributes, each checked as it is read.
#include "tiled/reading.h"

#include <errno.h>
#include <stdlib.h>

Source tmx_source(const TmxReading *reading, const TmxNode *node)
{
    return (Source){reading->file, node->line};
}

bool tmx_fail(TmxReading *reading, Source source, const char *format, ...)
{
    if (!reading->failed) {
        reading->failed = true;
        va_list arguments;
        va_start(arguments, format);
        const char *cause = text_vformat(reading->scratch, format, arguments);
        va_end(arguments);
        log_error(reading->reader->log, source, "%s", cause);
    }
    return false;
}

bool tmx_spend(TmxReading *reading, Source source, size_t *count, size_t more, size_t limit,
               const char *what)
{
    if (more > limit - *count) {
        return tmx_fail(reading, source, "a file can have at most %zu %s; remove some, or split it",
                        limit, what);
    }
    *count += more;
    return !reading->failed;
}

// Not slice_to_int(), which cannot tell the largest numbers from those that are too large.
bool tmx_parse_int(const char *text, int64_t *value)
{
    char *end;
    errno = 0;
    *value = strtoll(text, &end, 10);
    return end != text && !*end && errno == 0;
}

bool tmx_parse_bool(const char *text, bool *value)
{
    *value = strcmp(text, "true") == 0 || strcmp(text, "1") == 0;
    return *value || strcmp(text, "false") == 0 || strcmp(text, "0") == 0;
}

static void refuse(TmxReading *reading, const TmxNode *node, const char *name, const char *wanted)
{
    tmx_fail(reading, tmx_source(reading, node),
             "'%s' of this %s is '%.*s', but must be %s; set it in Tiled, and save the file again",
             name, node->name, QUOTED(slice_of(tmx_attribute(node, name))), wanted);
}

const char *tmx_string(TmxReading *reading, const TmxNode *node, const char *name,
                       const char *otherwise)
{
    const char *text = tmx_attribute(node, name);
    return text && *text ? text_copy(reading->arena, slice_of(text)) : otherwise;
}

// Tiled 1.9 alone calls it `class` on tiles and objects.
const char *tmx_class(TmxReading *reading, const TmxNode *node, const char *otherwise)
{
    return tmx_string(reading, node, "class", tmx_string(reading, node, "type", otherwise));
}

int tmx_int(TmxReading *reading, const TmxNode *node, const char *name, int low, int high,
            int otherwise)
{
    const char *text = tmx_attribute(node, name);
    int64_t value = otherwise;
    if (text && (!tmx_parse_int(text, &value) || value < low || value > high)) {
        refuse(reading, node, name,
               text_format(reading->scratch, "a whole number from %d to %d", low, high));
        return otherwise;
    }
    return (int)value;
}

int tmx_required_int(TmxReading *reading, const TmxNode *node, const char *name, int low, int high)
{
    if (!tmx_attribute(node, name)) {
        tmx_fail(reading, tmx_source(reading, node),
                 "this %s has no '%s'; open the file in Tiled and save it again", node->name, name);
    }
    return tmx_int(reading, node, name, low, high, low);
}

Decimal tmx_decimal(TmxReading *reading, const TmxNode *node, const char *name, int low, int high,
                    Decimal otherwise)
{
    const char *text = tmx_attribute(node, name);
    Decimal value = otherwise;
    if (text && (!decimal_parse(slice_of(text), &value) || value < low * DECIMAL_UNIT ||
                 value > high * DECIMAL_UNIT)) {
        refuse(reading, node, name,
               text_format(reading->scratch, "a number from %d to %d", low, high));
        return otherwise;
    }
    return value;
}

Decimal tmx_coordinate(TmxReading *reading, const TmxNode *node, const char *name,
                       Decimal otherwise)
{
    return tmx_decimal(reading, node, name, -TMX_MAX_COORDINATE, TMX_MAX_COORDINATE, otherwise);
}

bool tmx_bool(TmxReading *reading, const TmxNode *node, const char *name, bool otherwise)
{
    const char *text = tmx_attribute(node, name);
    bool value = otherwise;
    if (text && !tmx_parse_bool(text, &value)) {
        refuse(reading, node, name, "true or false");
    }
    return value;
}

TmxColor tmx_color(TmxReading *reading, const TmxNode *node, const char *name, TmxColor otherwise)
{
    const char *text = tmx_attribute(node, name);
    if (!text || !*text) {
        return otherwise;
    }
    text += *text == '#';
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (text[digits] || (digits != 6 && digits != 8)) {
        refuse(reading, node, name, "a colour such as #ff00ff");
        return otherwise;
    }
    return strtoll(text, NULL, 16) | (digits == 6 ? INT64_C(0xff000000) : 0);
}

int tmx_choice(TmxReading *reading, const TmxNode *node, const char *name, const char *const *words)
{
    const char *text = tmx_attribute(node, name);
    if (!text) {
        return 0;
    }
    for (int i = 0; words[i]; i++) {
        if (strcmp(words[i], text) == 0) {
            return i;
        }
    }
    Buffer wanted = {.arena = reading->scratch};
    for (int i = 0; words[i]; i++) {
        if (*words[i]) {
            buffer_format(&wanted, "%s%s", wanted.length ? ", " : "one of ", words[i]);
        }
    }
    refuse(reading, node, name, buffer_string(&wanted));
    return 0;
}
