// What the parts of the reader share while they turn one file's tree into a document.
//
// A file's first error is reported, and sets `failed`. The functions here go on giving harmless
// values after that, so a caller checks only before it relies on one.
#pragma once

#include "tiled/reader.h"
#include "tiled/tree.h"

typedef struct {
    const TmxReader *reader; // with a cache
    Arena *arena;            // for the document
    Arena *scratch;          // for the tree, and all else that ends with the reading
    const char *path;
    const char *file; // the path as messages give it
    int depth;        // how many files led to this one
    bool failed;
    TmxTilesetUses tilesets;                                            // that its gids refer to
    size_t layers, objects, points, properties, squares, chunk_squares; // so far
} TmxReading;

// Steps `child`, which starts as NULL, through the children of one name. An error ends the loop.
static inline bool tmx_each(const TmxReading *reading, const TmxNode *parent, const char *name,
                            const TmxNode **child)
{
    *child = *child ? tmx_next(*child) : tmx_child(parent, name);
    return *child && !reading->failed;
}

// Gives an empty list room for `wanted` items, so that it never has to grow.
#define TMX_RESERVE(arena, list, wanted)                                                           \
    ((list).capacity = (wanted),                                                                   \
     (list).items = arena_alloc_raw((arena), (list).capacity * sizeof *(list).items))

// attributes.c

Source tmx_source(const TmxReading *reading, const TmxNode *node);
// Gives false.
bool tmx_fail(TmxReading *reading, Source source, const char *format, ...) PRINTF_LIKE(3, 4);
// Adds `more` to one of the reading's counts. False, with an error, if that passes `limit`.
bool tmx_spend(TmxReading *reading, Source source, size_t *count, size_t more, size_t limit,
               const char *what);

bool tmx_parse_int(const char *text, int64_t *value);
bool tmx_parse_bool(const char *text, bool *value);

// Each gives an attribute's value, or `otherwise` if it is absent.
const char *tmx_string(TmxReading *reading, const TmxNode *node, const char *name,
                       const char *otherwise);
const char *tmx_class(TmxReading *reading, const TmxNode *node, const char *otherwise);
int tmx_int(TmxReading *reading, const TmxNode *node, const char *name, int low, int high,
            int otherwise);
int tmx_required_int(TmxReading *reading, const TmxNode *node, const char *name, int low, int high);
Decimal tmx_decimal(TmxReading *reading, const TmxNode *node, const char *name, int low, int high,
                    Decimal otherwise);
Decimal tmx_coordinate(TmxReading *reading, const TmxNode *node, const char *name,
                       Decimal otherwise);
bool tmx_bool(TmxReading *reading, const TmxNode *node, const char *name, bool otherwise);
TmxColor tmx_color(TmxReading *reading, const TmxNode *node, const char *name, TmxColor otherwise);
// The place of the value among `words`, or 0.
int tmx_choice(TmxReading *reading, const TmxNode *node, const char *name,
               const char *const *words);

// references.c

// Where `target` leads from the file being read. NULL if that is not within the root.
const char *tmx_resolve(TmxReading *reading, const char *target);
// The same, but with an error. `what` is the kind of file.
const char *tmx_reference(TmxReading *reading, Source source, const char *what, const char *target);
bool tmx_fetch(TmxReading *reading, Source source, const char *what, const char *path, Arena *arena,
               Slice *content);
// The owner's <image>. NULL if it has none, and after an error.
const TmxImage *tmx_read_image(TmxReading *reading, const TmxNode *owner);

// reader.c. These give NULL after an error.

const TmxTileset *tmx_external_tileset(TmxReading *reading, Source source, const char *target);
const TmxObject *tmx_template(TmxReading *reading, Source source, const char *target);

// properties.c

TmxProperties tmx_read_properties(TmxReading *reading, const TmxNode *owner);
// `own`, and those of `inherited` that it does not override.
TmxProperties tmx_inherit(TmxReading *reading, Source source, TmxProperties own,
                          TmxProperties inherited);

// objects.c

void tmx_read_objects(TmxReading *reading, const TmxNode *node, TmxLayer *layer);
// With nothing taken from its tile yet, since an instance may choose another.
const TmxObject *tmx_read_template(TmxReading *reading, const TmxNode *root);

// tileset.c

TmxTileset *tmx_read_tileset_node(TmxReading *reading, const TmxNode *node);
// Fills in the reading's `tilesets`, for a map or a template.
void tmx_read_tileset_uses(TmxReading *reading, const TmxNode *root);

// terrain.c

void tmx_read_terrain_sets(TmxReading *reading, const TmxNode *node, TmxTileset *tileset);

// tile_data.c

typedef enum { TMX_BASE64, TMX_ZLIB, TMX_GZIP, TMX_ZSTD, TMX_CSV } TmxEncoding;

// The gid without what means nothing on an orthogonal map.
uint32_t tmx_clean_gid(uint32_t gid);
// Says that `gid` leads to no tile. `where` starts the message.
bool tmx_refuse_gid(TmxReading *reading, Source source, const char *where, uint32_t gid);
TmxEncoding tmx_read_encoding(TmxReading *reading, const TmxNode *data);
// Decodes and checks the text of `holder`, into the gids of the squares in `box`.
void tmx_read_gids(TmxReading *reading, TmxEncoding encoding, const TmxNode *holder, Box box,
                   uint32_t *gids);

// layer.c

// All but a tile layer's gids and a group's layers. `group` may be NULL.
TmxLayer tmx_read_layer(TmxReading *reading, const TmxNode *node, TmxLayerKind kind,
                        const TmxLayer *group);

// map.c

const TmxMap *tmx_read_map_node(TmxReading *reading, const TmxNode *root);
