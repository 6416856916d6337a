// Reads a kit's files, from its folder or from a pack's source.
#include "kit/kit.h"

#include "core/bounds.h"
#include "manifest/typed_text.h"

static const char ROOMS[] = "rooms/";

static bool list_kit(Kit *kit)
{
    Log *log = kit->assets->log;
    const TeamFolders *team = &kit->assets->team;
    Strings paths = {0};
    const char *start = text_format(log->arena, "%s/", team->kit);
    for (size_t i = 0; team->packed && i < team->packed->count; i++) {
        File *file = &team->packed->items[i];
        if (text_starts(file->path, start)) {
            PUSH(log->arena, paths, file->path + strlen(start));
        }
    }
    if (!team->packed && !list_files(log, team->kit, LINKS_FOLLOWED, &paths)) {
        return false;
    }
    strings_sort(&paths);
    for (size_t i = 0; i < paths.count; i++) {
        // A pack that was baked into the kit's folder has a copy of the kit.
        bool is_shipped_copy = strstr(paths.items[i], "/source/kit/");
        if (!is_shipped_copy && !kit->assets->generator->is_leftover(log->arena, paths.items[i])) {
            PUSH(log->arena, kit->paths, paths.items[i]);
        }
    }
    return true;
}

// A file that is merely missing is left for whoever named it to report.
static bool read_anew(const Kit *kit, const char *path, Slice *content)
{
    Log *log = kit->assets->log;
    const TeamFolders *team = &kit->assets->team;
    const char *whole = path_join(log->arena, team->kit, path);
    for (size_t i = 0; team->packed && i < team->packed->count; i++) {
        if (text_equal(team->packed->items[i].path, whole)) {
            *content = team->packed->items[i].content;
            return true;
        }
    }
    if (team->packed || !is_file(whole)) {
        return false;
    }
    if (!lies_within(log->arena, whole, team->kit)) {
        return log_error(log, in_file(whole),
                         "is a link to a file outside the kit; put the file itself there");
    }
    return file_read(log, whole, MAX_FILE_BYTES, content);
}

static bool is_within_limits(const Kit *kit, const char *path)
{
    Log *log = kit->assets->log;
    Source source = in_file(path_join(log->arena, kit->assets->team.kit, path));
    if (!path_stays_inside(path) || strlen(path) > MAX_MAP_PATH_LENGTH ||
        !is_plain_text(log->arena, slice_of(path))) {
        return log_error(log, source,
                         "cannot be shipped: a path in a kit has up to %d bytes of UTF-8, and no "
                         "backslash or control character",
                         MAX_MAP_PATH_LENGTH);
    }
    return (kit->files.count < MAX_KIT_FILES && kit->bytes_read <= MAX_KIT_BYTES) ||
           log_error(log, source, "takes the kit past its limit of %d files and %d MiB",
                     MAX_KIT_FILES, MAX_KIT_BYTES >> 20);
}

bool kit_file(Kit *kit, const char *path, Slice *content)
{
    Arena *arena = kit->assets->log->arena;
    const Slice *known = table_get(&kit->files, slice_of(path));
    if (known) {
        *content = *known;
        return true;
    }
    if (kit->bytes_read > MAX_KIT_BYTES || !read_anew(kit, path, content)) {
        return false;
    }
    kit->bytes_read += content->length;
    if (!is_within_limits(kit, path)) {
        return false;
    }
    table_put(arena, &kit->files, text_copy(arena, slice_of(path)),
              arena_copy(arena, content, sizeof *content));
    PUSH(arena, kit->assets->team_files, (File){text_format(arena, "kit/%s", path), *content});
    return true;
}

static bool fetch(void *kit, Arena *arena, const char *path, Slice *content)
{
    (void)arena; // the content is kept for the pack
    return kit_file(kit, path, content);
}

// Among the pack's maps, one of the team's would pass for a level.
bool kit_ship_file(Kit *kit, const char *path)
{
    Arena *arena = kit->assets->log->arena;
    File file = {.path = path};
    if (is_named_as_tiled_map(arena, path) || !kit_file(kit, path, &file.content)) {
        return false;
    }
    if (!table_get(&kit->shipped, slice_of(path))) {
        file.path = text_copy(arena, slice_of(path));
        table_add(arena, &kit->shipped, file.path);
        PUSH(arena, kit->tiles.named_files, file);
    }
    return true;
}

static const char *follow_property(void *context, const TmxProperty *property)
{
    Kit *kit = context;
    Log *log = kit->assets->log;
    const char *path = property->path;
    if (!path || !kit_ship_file(kit, path)) {
        log_warning(log, property->source,
                    "the pack will lack '%.*s', which %s; choose a file in the kit's folder, or "
                    "make this property a string",
                    QUOTED(slice_of(property->text)),
                    !path                                     ? "lies outside the kit"
                    : is_named_as_tiled_map(log->arena, path) ? "is a map"
                                                              : "is no file of the kit");
    }
    return path;
}

static const TmxTilesetUse *tileset_named(const Kit *kit, const char *name)
{
    for (size_t i = 0; i < kit->tiles.tilesets.count; i++) {
        if (text_equal(kit->tiles.tilesets.items[i].tileset->name, name)) {
            return &kit->tiles.tilesets.items[i];
        }
    }
    return NULL;
}

uint32_t kit_gid(const Kit *kit, TmxCell cell)
{
    const TmxTilesetUse *use = cell.tileset ? tileset_named(kit, cell.tileset->name) : NULL;
    return use && tmx_has_tile(use->tileset, cell.id)
               ? (use->first_gid + (uint32_t)cell.id) | cell.flips
               : 0;
}

static bool is_embedded_copy(const TmxTileset *copy, const TmxTileset *original)
{
    return !copy->path && copy->tile_width == original->tile_width &&
           copy->tile_height == original->tile_height &&
           text_equal(copy->image ? copy->image->path : NULL,
                      original->image ? original->image->path : NULL);
}

static void add_tileset(Kit *kit, const TmxTileset *tileset)
{
    Log *log = kit->assets->log;
    const TmxTilesetUse *earlier = tileset_named(kit, tileset->name);
    if (earlier && earlier->tileset != tileset && !is_embedded_copy(tileset, earlier->tileset)) {
        log_error(log, tileset->source,
                  "%s has a tileset named '%.*s' too; keep one, or change its Name in Tileset > "
                  "Tileset Properties",
                  earlier->source.file, QUOTED(slice_of(tileset->name)));
    } else if (!earlier && (kit->gid_limit + (uint32_t)tileset->id_limit > MAX_KIT_TILES ||
                            kit->tiles.tilesets.count == TMX_MAX_TILESETS)) {
        log_error(log, tileset->source,
                  "this takes the kit past its limit of %d tilesets and %d tiles", TMX_MAX_TILESETS,
                  MAX_KIT_TILES);
    } else if (!earlier) {
        PUSH(log->arena, kit->tiles.tilesets,
             (TmxTilesetUse){tileset->source, kit->gid_limit, tileset});
        // Even an empty tileset needs a first gid of its own.
        kit->gid_limit += tileset->id_limit ? (uint32_t)tileset->id_limit : 1;
    }
}

static void add_room(Kit *kit, const TmxMap *map, const char *path)
{
    Arena *arena = kit->assets->log->arena;
    for (size_t i = 0; i < map->tilesets.count; i++) {
        add_tileset(kit, map->tilesets.items[i].tileset);
    }
    Slice name = {path + strlen(ROOMS), strlen(path) - strlen(ROOMS) - strlen(".tmx")};
    PUSH(arena, kit->rooms, (KitRoom){text_lower(arena, name), map});
}

bool kit_read_files(Kit *kit)
{
    Log *log = kit->assets->log;
    size_t errors = log->errors;
    kit->cache.arena = log->arena;
    kit->gid_limit = 1;
    TmxReader reader = {log,
                        fetch,
                        kit,
                        &kit->cache,
                        .folder = kit->assets->team.kit,
                        .follow_property = follow_property};
    if (!list_kit(kit)) {
        return false;
    }
    for (size_t i = 0; i < kit->paths.count && !log_is_full(log); i++) {
        const char *folded = text_lower(log->arena, slice_of(kit->paths.items[i]));
        bool is_tileset = text_ends(folded, ".tsx") || text_ends(folded, ".tsj");
        const TmxTileset *tileset =
            is_tileset ? tmx_read_tileset(&reader, kit->paths.items[i]) : NULL;
        if (tileset) {
            add_tileset(kit, tileset);
        }
    }
    // A broken tileset would be reported again by every room that uses it.
    for (size_t i = 0, sound = log->errors == errors;
         sound && i < kit->paths.count && !log_is_full(log); i++) {
        const char *folded = text_lower(log->arena, slice_of(kit->paths.items[i]));
        bool is_room = text_starts(folded, ROOMS) && is_named_as_tiled_map(log->arena, folded);
        const TmxMap *map = is_room ? tmx_read_map(&reader, kit->paths.items[i]) : NULL;
        if (map) {
            add_room(kit, map, kit->paths.items[i]);
        }
    }
    return log->errors == errors;
}
