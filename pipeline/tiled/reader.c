// From a path to a document: fetches the file, parses it, and keeps what is shared in the cache.
#include "core/files.h"
#include "tiled/reading.h"

typedef struct {
    const char *name; // of the root element
    const void *(*read)(TmxReading *reading, const TmxNode *root);
} FileKind;

typedef struct {
    const void *document; // NULL while the file is being read, and if it could not be
} Cached;

static const void *read_map(TmxReading *reading, const TmxNode *root)
{
    return tmx_read_map_node(reading, root);
}

static const void *read_tileset(TmxReading *reading, const TmxNode *root)
{
    TmxTileset *tileset = tmx_read_tileset_node(reading, root);
    tileset->path = reading->path;
    return tileset;
}

static const void *read_template(TmxReading *reading, const TmxNode *root)
{
    return tmx_read_template(reading, root);
}

static const FileKind MAP = {"map", read_map};
static const FileKind TILESET = {"tileset", read_tileset};
static const FileKind TEMPLATE = {"template", read_template};

static const TmxNode *parse(TmxReading *reading, Slice content)
{
    static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";
    size_t mark = sizeof BYTE_ORDER_MARK - 1;
    if (content.length > TMX_MAX_FILE_BYTES) {
        tmx_fail(reading, in_file(reading->file),
                 "a Tiled file can have at most %d MiB; split this one, or compress its layers",
                 TMX_MAX_FILE_BYTES >> 20);
        return NULL;
    }
    if (content.length >= mark && memcmp(content.bytes, BYTE_ORDER_MARK, mark) == 0) {
        content = slice_from(content, mark);
    }
    Slice rest = content;
    while (rest.length && (is_blank(rest.bytes[0]) || rest.bytes[0] == '\n')) {
        rest = slice_from(rest, 1);
    }
    Log *log = reading->reader->log;
    if (rest.length && rest.bytes[0] == '{') {
        return tmx_tree_of_json(log, reading->scratch, reading->file, content);
    }
    // What is left may be UTF-16, which expat reads, and which has a NUL in each ASCII character.
    if (!memchr(rest.bytes, '<', rest.length < 4 ? rest.length : 4)) {
        tmx_fail(reading, (Source){reading->file, 1},
                 "this is neither XML nor JSON in UTF-8; save it again in Tiled");
        return NULL;
    }
    return tmx_tree_of_xml(log, reading->scratch, reading->file, content);
}

// `from` is the reading that names the file, at `source`.
static const void *read_document(TmxReading *from, Source source, const FileKind *kind,
                                 const char *path, Arena *arena)
{
    const TmxReader *reader = from->reader;
    TmxReading reading = {.reader = reader, .arena = arena, .depth = from->depth + 1};
    reading.scratch = arena_child(from->scratch);
    reading.path = text_copy(arena, slice_of(path));
    reading.file = reader->folder ? path_join(arena, reader->folder, reading.path) : reading.path;
    const void *document = NULL;
    Slice content;
    if (tmx_fetch(from, source, kind->name, path, reading.scratch, &content)) {
        const TmxNode *root = parse(&reading, content);
        if (root && tmx_node_is(root, kind->name)) {
            document = kind->read(&reading, root);
        } else if (root) {
            tmx_fail(&reading, tmx_source(&reading, root),
                     "this is not a Tiled %s; choose a file that Tiled saved as one", kind->name);
        }
    }
    arena_free(reading.scratch);
    from->failed |= reading.failed || !document;
    return from->failed ? NULL : document;
}

static const void *read_once(TmxReading *from, Source source, const FileKind *kind, Table *table,
                             const char *path)
{
    if (from->failed) {
        return NULL;
    }
    Arena *arena = from->reader->cache->arena;
    Cached *cached = table_get(table, slice_of(path));
    if (cached && !cached->document) {
        tmx_fail(from, source, "the %s '%s' is missing, has an error or leads back to itself",
                 kind->name, path);
    } else if (!cached && from->depth >= TMX_MAX_NESTING) {
        tmx_fail(from, source, "more than %d files lead to one another here; detach a template",
                 TMX_MAX_NESTING);
    } else if (!cached) {
        cached = NEW(arena, Cached);
        table_put(arena, table, text_copy(arena, slice_of(path)), cached);
        cached->document = read_document(from, source, kind, path, arena);
    }
    return cached ? cached->document : NULL;
}

const TmxTileset *tmx_external_tileset(TmxReading *reading, Source source, const char *target)
{
    return read_once(reading, source, &TILESET, &reading->reader->cache->tilesets,
                     tmx_reference(reading, source, TILESET.name, target));
}

const TmxObject *tmx_template(TmxReading *reading, Source source, const char *target)
{
    return read_once(reading, source, &TEMPLATE, &reading->reader->cache->templates,
                     tmx_reference(reading, source, TEMPLATE.name, target));
}

// The caller's path is read as if a file in the root had named it.
static const void *read_for_caller(const TmxReader *given, const FileKind *kind, const char *target)
{
    Arena *arena = given->log->arena;
    TmxCache own_cache = {.arena = arena};
    TmxReader reader = *given;
    reader.cache = reader.cache ? reader.cache : &own_cache;
    TmxReading root = {
        .reader = &reader, .arena = arena, .scratch = arena_child(arena), .path = ""};
    Source source = in_file(reader.folder);
    const char *path = tmx_reference(&root, source, kind->name, target);
    const void *document = NULL;
    if (path) {
        document = kind == &MAP ? read_document(&root, source, kind, path, arena)
                                : read_once(&root, source, kind, &reader.cache->tilesets, path);
    }
    arena_free(root.scratch);
    return document;
}

const TmxTileset *tmx_read_tileset(const TmxReader *reader, const char *path)
{
    return read_for_caller(reader, &TILESET, path);
}

const TmxMap *tmx_read_map(const TmxReader *reader, const char *path)
{
    return read_for_caller(reader, &MAP, path);
}
