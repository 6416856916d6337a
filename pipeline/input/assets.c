#include "input/assets.h"

#include "core/bounds.h"
#include "input/embedded.h"
#include "input/style_shelf.h"

Slice embedded_file(const char *path)
{
    size_t i = 0;
    while (i + 1 < EMBEDDED_FILE_COUNT && !text_equal(EMBEDDED_FILES[i].path, path)) {
        i++;
    }
    return EMBEDDED_FILES[i].content;
}

static const char *in_game(const Assets *assets, const char *path)
{
    return path_join(assets->log->arena, assets->game, path);
}

// A pack's JSON holds a name that is not UTF-8 with `?` for its odd bytes. This finds such a style.
static const char *path_on_disk(Arena *arena, const Assets *assets, const char *path)
{
    if (!strchr(path, '?') || is_file(path_join(arena, assets->game, path))) {
        return path;
    }
    for (size_t i = 0; i < assets->styles.count; i++) {
        const char *style = text_format(arena, "maps/styles/%s", assets->styles.items[i]->path);
        if (text_equal(text_ascii(arena, style), path)) {
            return style;
        }
    }
    return path;
}

bool game_file_read(Log *log, const Assets *assets, const char *path, File *file)
{
    path = path_on_disk(log->arena, assets, path);
    if (text_starts(path, "maps/")) {
        return installed_read_original(log, &assets->game_installs, path + strlen("maps/"), file);
    }
    *file = (File){path_join(log->arena, assets->game, path), {"", 0}};
    return file_read(log, file->path, MAX_FILE_BYTES, &file->content);
}

static void record_game_file(Assets *assets, const char *path, Slice content)
{
    PUSH(assets->log->arena, assets->game_files, (GameFile){path, hash_of(content)});
}

bool assets_read_game_file(Assets *assets, const char *path, Slice *content)
{
    File file;
    if (!game_file_read(assets->log, assets, path, &file)) {
        return false;
    }
    *content = file.content;
    record_game_file(assets, path, *content);
    return file.path || log_error(assets->log, in_file(in_game(assets, path)),
                                  "cannot read: it is not a file of the game's");
}

static bool open_game(Assets *assets)
{
    Log *log = assets->log;
    if (!is_file(in_game(assets, "archetypes"))) {
        return log_error(log, in_file(assets->game),
                         "is not a Crossfire data folder: it has no file 'archetypes' (on "
                         "Debian, the folder is /usr/share/games/crossfire)");
    }
    Slice archetypes;
    Slice treasures;
    Slice faces = slice_of("");
    if (!assets_read_game_file(assets, "archetypes", &archetypes) ||
        !assets_read_game_file(assets, "treasures", &treasures) ||
        (is_file(in_game(assets, "bmaps.paths")) &&
         !assets_read_game_file(assets, "bmaps.paths", &faces))) {
        return false;
    }
    if (!installed_read(log, in_game(assets, "maps"), &assets->game_installs)) {
        return false;
    }
    catalog_read_faces(log->arena, &assets->catalog, faces);
    catalog_read_treasure_lists(log->arena, &assets->catalog, treasures);
    return catalog_read_archetypes(log, &assets->catalog, in_game(assets, "archetypes"),
                                   archetypes);
}

static bool check_team_folder(const Assets *assets, const char *folder, Source source)
{
    return !folder || assets->team.packed || is_folder(folder) ||
           log_error(assets->log, source, "there is no folder %s", folder);
}

bool assets_open(Log *log, const char *game, TeamFolders team, Assets *assets)
{
    const char *facts = "styles/archetypes.facts";
    *assets = (Assets){.log = log, .game = game, .team = team};
    bool folders_exist = check_team_folder(assets, team.styles, team.styles_source);
    folders_exist = check_team_folder(assets, team.maps, team.maps_source) && folders_exist;
    bool has_loose_maps = team.maps && !team.packed;
    return folders_exist &&
           (!has_loose_maps || installed_read(log, team.maps, &assets->team_installs)) &&
           (game ? open_game(assets)
                 : catalog_read_facts(log, &assets->catalog, facts, embedded_file(facts))) &&
           shelf_stock(assets);
}

// Leaves `file->path` NULL if the team has no such map.
static bool read_team_map(Assets *assets, const char *path, File *file)
{
    Arena *arena = assets->log->arena;
    const char *name = text_format(arena, "%s%s", assets->team.maps, path);
    const Files *packed = assets->team.packed;
    for (size_t i = 0; packed && i < packed->count; i++) {
        if (text_equal(packed->items[i].path, name)) {
            *file = packed->items[i];
        }
    }
    if (!packed && !installed_read_original(assets->log, &assets->team_installs, path + 1, file)) {
        return false;
    }
    if (file->path) {
        PUSH(arena, assets->team_files, (File){text_format(arena, "maps%s", path), file->content});
    }
    return true;
}

static bool load_map(Assets *assets, const char *path, MapFile *map)
{
    File file = {0};
    if (assets->team.maps && !read_team_map(assets, path, &file)) {
        return false;
    }
    const char *in_maps = text_format(assets->log->arena, "maps%s", path);
    if (!file.path && assets->game) {
        if (!game_file_read(assets->log, assets, in_maps, &file) || !file.path) {
            return false;
        }
        record_game_file(assets, in_maps, file.content);
    }
    return file.path &&
           map_file_parse(assets->log, &assets->catalog, file.path, file.content, map) &&
           map_file_check_size(assets->log, map);
}

const MapFile *assets_map(Assets *assets, const char *path)
{
    MapFile *map = table_get(&assets->maps, slice_of(path));
    if (!map) {
        Arena *arena = assets->log->arena;
        map = NEW(arena, MapFile);
        if (!load_map(assets, path, map)) {
            map->header = NULL;
        }
        table_put(arena, &assets->maps, text_copy(arena, slice_of(path)), map);
    }
    return map->header ? map : NULL;
}
