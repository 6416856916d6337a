#include "core/json.h"

#include "core/numbers.h"

#include <limits.h>

enum { USUAL_JSON_BYTES = 1024 };

static void release_json(void *owned)
{
    json_decref(*(json_t **)owned);
}

json_t **json_holder(Arena *arena)
{
    return arena_own(arena, sizeof(json_t *), release_json);
}

typedef struct {
    Buffer *buffer;
    const json_t *value;
    size_t flags;
} Addition;

// Not by json_dumps(), which leaves out a key if its own buffer cannot grow.
static void add_value(void *context)
{
    const Addition *addition = context;
    Buffer *buffer = addition->buffer;
    size_t length = USUAL_JSON_BYTES;
    for (size_t room = 0; length > room;) {
        room = length;
        length = json_dumpb(addition->value, buffer_reserve(buffer, room), room, addition->flags);
    }
    if (!length) {
        arena_exhausted(buffer->arena);
    }
    buffer->length += length;
}

void buffer_add_json(Buffer *buffer, json_t *value, size_t flags)
{
    bool added =
        arena_guard(buffer->arena, add_value, &(Addition){buffer, value, flags | JSON_ENCODE_ANY});
    json_decref(value);
    if (!added) {
        arena_exhausted(buffer->arena);
    }
}

static json_t *unless_failed(json_t *container, int status)
{
    if (status != 0) {
        json_decref(container);
        return NULL;
    }
    return container;
}

json_t *json_with(json_t *container, const char *key, json_t *value)
{
    return unless_failed(container, json_object_set_new(container, key, value));
}

json_t *json_appended(json_t *container, json_t *value)
{
    return unless_failed(container, json_array_append_new(container, value));
}

json_t *json_of_strings(Arena *arena, Strings strings)
{
    json_t *array = json_array();
    for (size_t i = 0; i < strings.count; i++) {
        array = json_appended(array, json_of_text(arena, strings.items[i]));
    }
    return array;
}

json_t *json_of_text(Arena *arena, const char *text)
{
    json_t *string = json_string(text);
    return string ? string : json_string(text_ascii(arena, text));
}

const char *json_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

int json_int(const json_t *object, const char *key)
{
    return clamp_int(json_integer_value(json_object_get(object, key)), -INT_MAX, INT_MAX);
}

Point json_point(const json_t *object, const char *key)
{
    return (Point){json_int(json_object_get(object, key), "x"),
                   json_int(json_object_get(object, key), "y")};
}
