// Reads a Crossfire map.
#pragma once

#include "crossfire/catalog.h"

// Where an object stands in its file, so that a patch can leave every other byte alone.
typedef struct {
    int line;
    Slice text; // from its `arch` line to its `end` line, both whole
} Extent;

typedef struct {
    const char *file;
    Slice text;
    const Object *header;
    int width, height; // 0 if the header has none
    Point entry;
    PlacedObjects objects; // in file order, which on one square is bottom to top
    LIST(Extent) extents;  // one for each object
} MapFile;

// An archetype that the catalog lacks is no error here: it becomes a stand-in.
bool map_file_parse(Log *log, const Catalog *catalog, const char *file, Slice text, MapFile *map);
// A map to play on needs a size as well, and objects that can be counted.
bool map_file_check_size(Log *log, const MapFile *map);
// Whether a file begins like a map.
bool looks_like_map(Slice text);
