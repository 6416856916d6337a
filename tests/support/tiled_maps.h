// Reading the Tiled maps of an unpacked pack.
#pragma once

#include "tests/support/test.h"
#include "tiled/document.h"

typedef LIST(TmxObject) TmxObjects;

// With its images, which must be there. `path` is within the test's folder.
const TmxMap *read_tiled_map(const char *path);
// It must be there.
const TmxLayer *layer_named(const TmxMap *map, const char *name);
// NULL asks for those with none.
TmxObjects objects_with_role(const TmxMap *map, const char *role);
// Such as "int 8", or "none".
const char *typed_value(TmxProperties properties, const char *name);
// Of the properties NAME_x and NAME_y, which must be there.
Point point_property(TmxProperties properties, const char *name);

// Changing a map in Tiled's JSON. Layers and objects that are asked for must be there.

json_t *json_layer(json_t *map, const char *name);
// The first of the layer whose property has this value, as JSON spells it.
json_t *json_object_with(json_t *map, const char *layer, const char *name, const char *value);
// The entry in the owner's list, or NULL.
json_t *json_property(json_t *owner, const char *name);
Point json_square(json_t *object);
// Moves it in pixels, as Tiled does, and leaves its properties alone.
void drag_object(json_t *map, json_t *object, Point to);
void remove_object(json_t *map, const char *layer, json_t *object);
void set_tile(json_t *map, const char *layer, Point at, int gid);
void write_json(const char *path, const json_t *value);
