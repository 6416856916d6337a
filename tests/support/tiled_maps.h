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
