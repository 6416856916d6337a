// Parses JSON so that a lack of memory is always noticed.
//
// Jansson gathers each token in a buffer, and does not check that the buffer could grow: it drops
// the character, and then gives a wrong value or crashes. So it is handed ["PADDING",TEXT], with
// more padding than any token of the text is long. The buffer then does all its growing within the
// padding, where the parse can still be called off.
#include "core/json.h"

#include <errno.h>

enum { LEAST_PADDING = 16 };

typedef enum { OPENING, PADDING, SEPARATOR, TEXT, CLOSING, PARTS } Part;

typedef struct {
    Slice unread[PARTS]; // the padding has a length, but no bytes
} Feed;

// No token is longer than the longest stretch from one unescaped quote to the next. A power of two
// makes the buffer double just before the padding's end, which leaves room for its closing quote.
static size_t padding_for(Slice text)
{
    size_t padding = LEAST_PADDING;
    for (size_t start = 0, i = 0; i < text.length; i++) {
        padding *= i - start > padding ? 2 : 1;
        start = text.bytes[i] == '"' ? i : start;
        i += text.bytes[i] == '\\';
    }
    return padding;
}

static size_t feed_parser(void *bytes, size_t room, void *context)
{
    Feed *feed = context;
    int part = OPENING;
    while (part < PARTS && !feed->unread[part].length) {
        part++;
    }
    if (part == PARTS || errno == ENOMEM) {
        return 0;
    }
    Slice *unread = &feed->unread[part];
    size_t count = unread->length < room ? unread->length : room;
    if (part == PADDING) {
        memset(bytes, ' ', count);
        unread->length -= count;
    } else {
        memcpy(bytes, unread->bytes, count);
        *unread = slice_from(*unread, count);
    }
    return count;
}

json_t *json_parse(Arena *arena, Slice text)
{
    Feed feed = {{[OPENING] = slice_of("[\""),
                  [PADDING] = {NULL, padding_for(text)},
                  [SEPARATOR] = slice_of("\","),
                  [TEXT] = text,
                  [CLOSING] = slice_of("]")}};
    errno = 0;
    json_t *pair = json_load_callback(feed_parser, &feed, 0, NULL);
    if (!pair && errno == ENOMEM) {
        arena_exhausted(arena);
    }
    json_t *value = json_array_size(pair) == 2 ? json_array_get(pair, 1) : NULL;
    value = json_is_object(value) || json_is_array(value) ? json_incref(value) : NULL;
    json_decref(pair);
    return value;
}
