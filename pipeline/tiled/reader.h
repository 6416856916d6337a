// Reads the tilesets and maps of Tiled 1.2 and later, in XML or JSON, whatever their names end in.
//
//     TmxReader reader = {.log = log, .fetch = fetch_from_disk, .context = folder};
//     const TmxMap *map = tmx_read_map(&reader, "rooms/hall.tmx");
//
// There is no global state, so threads may read at once if they share no log and no cache.
#pragma once

#include "tiled/bounds.h"
#include "tiled/document.h"

// Gives the file at `path`, which passes path_stays_inside(). False if there is none; the reader
// reports that. The content must last as long as `arena`, and may be allocated from it.
typedef bool TmxFetch(void *context, Arena *arena, const char *path, Slice *content);

// External tilesets, templates and images by path, so that each is fetched and parsed once.
// They are allocated from `arena`, which needs a guard. The tables start zeroed, and a cache is of
// no more use once memory has run out.
typedef struct {
    Arena *arena;
    Table tilesets, templates, images;
} TmxCache;

typedef struct {
    Log *log; // what is read comes from its arena, apart from what the cache holds
    TmxFetch *fetch;
    void *context;
    TmxCache *cache;    // or NULL, to share nothing between calls
    const char *folder; // or NULL; how messages name the root: it starts each Source's file
    bool skip_images;   // never fetch one, and believe the sizes that the files state
    bool stops_at_root; // a path that would leave the root is taken from there, and not refused
    // Or NULL. It is shown each property of type file that is not empty, and returns its `path`.
    const char *(*follow_property)(void *context, const TmxProperty *property);
} TmxReader;

// `path` is relative to the root. These give NULL after reporting the file's first error.
const TmxTileset *tmx_read_tileset(const TmxReader *reader, const char *path);
const TmxMap *tmx_read_map(const TmxReader *reader, const char *path);
