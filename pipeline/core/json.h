// Jansson, joined to arenas.
#pragma once

#include "core/geometry.h"
#include "core/text.h"

#include <jansson.h>

// A place for a value, which the arena releases.
json_t **json_holder(Arena *arena);

// NULL if the text is not JSON.
json_t *json_parse(Arena *arena, Slice text);

// Appends `value` and releases it. `flags` are Jansson's. NULL, which is what Jansson's
// constructors give when they fail, counts as a failed allocation.
void buffer_add_json(Buffer *buffer, json_t *value, size_t flags);

// These release `value` too. They return `container`, or release it and return NULL on
// failure, so that a run of calls needs one check at its end.
json_t *json_with(json_t *container, const char *key, json_t *value);
json_t *json_appended(json_t *container, json_t *value);

// For paths and other text that, unlike a manifest's, need not be UTF-8.
json_t *json_of_text(Arena *arena, const char *text);
json_t *json_of_strings(Arena *arena, Strings strings);

// Reading, where a missing or mistyped value counts as "" or 0.
const char *json_text(const json_t *object, const char *key);
int json_int(const json_t *object, const char *key);
Point json_point(const json_t *object, const char *key); // {"x": X, "y": Y}
