#include "crossfire/data.h"

#include "core/bounds.h"
#include "crossfire/game_folder.h"

static const char *in_game(const Assets *assets, const char *path)
{
    return path_join(assets->log->arena, assets->game_folder, path);
}

// A pack's JSON holds a name that is not UTF-8 with `?` for its odd bytes. This finds such a style.
static const char *path_on_disk(Arena *arena, const Assets *assets, const char *path)
{
    if (!strchr(path, '?') || is_file(path_join(arena, assets->game_folder, path))) {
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
        return installed_read_original(log, &crossfire_data(assets)->game_installs,
                                       path + strlen("maps/"), file);
    }
    *file = (File){path_join(log->arena, assets->game_folder, path), {"", 0}};
    return file_read(log, file->path, MAX_FILE_BYTES, &file->content);
}

bool read_recorded_game_file(Assets *assets, const char *path, Slice *content)
{
    File file;
    if (!game_file_read(assets->log, assets, path, &file)) {
        return false;
    }
    *content = file.content;
    assets_record_game_file(assets, path, *content);
    return file.path || log_error(assets->log, in_file(in_game(assets, path)),
                                  "cannot read: it is not a file of the game's");
}

bool crossfire_data_open(Assets *assets)
{
    Log *log = assets->log;
    CrossfireData *data = assets->data = NEW(log->arena, CrossfireData);
    bool has_loose_maps = assets->team.maps && !assets->team.packed;
    if (has_loose_maps && !installed_read(log, assets->team.maps, &data->team_installs)) {
        return false;
    }
    if (assets->game_folder) {
        assets->game_styles = "maps/styles";
        return read_game_folder(assets);
    }
    const File *facts = built_in_file(assets, "crossfire/archetypes.facts");
    const File *added = built_in_file(assets, "crossfire/added.facts");
    return catalog_read_facts(log, &data->catalog, facts->path, facts->content) &&
           (!added || catalog_read_facts(log, &data->catalog, added->path, added->content));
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
    if (!packed && !installed_read_original(assets->log, &crossfire_data(assets)->team_installs,
                                            path + 1, file)) {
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
    if (!file.path && assets->game_folder) {
        if (!game_file_read(assets->log, assets, in_maps, &file) || !file.path) {
            return false;
        }
        assets_record_game_file(assets, in_maps, file.content);
    }
    return file.path &&
           map_file_parse(assets->log, catalog_of(assets), file.path, file.content, map) &&
           map_file_check_size(assets->log, map);
}

const MapFile *hand_made_map(Assets *assets, const char *path)
{
    MapFile *map = table_get(&crossfire_data(assets)->maps, slice_of(path));
    if (!map) {
        Arena *arena = assets->log->arena;
        map = NEW(arena, MapFile);
        if (!load_map(assets, path, map)) {
            map->header = NULL;
        }
        table_put(arena, &crossfire_data(assets)->maps, text_copy(arena, slice_of(path)), map);
    }
    return map->header ? map : NULL;
}

const MapFile *peek_at_map(const Assets *assets, Arena *arena, const char *path, bool *is_teams)
{
    Log quiet = {.arena = arena};
    Assets unrecorded = *assets;
    unrecorded.log = &quiet;
    unrecorded.team_files = (Files){0};
    unrecorded.game_files.count = unrecorded.game_files.capacity = 0;
    MapFile *map = NEW(arena, MapFile);
    bool is_at_hand = load_map(&unrecorded, path, map);
    *is_teams = unrecorded.team_files.count > 0;
    return is_at_hand ? map : NULL;
}

bool is_style_map(const char *map_path)
{
    return text_starts(map_path, "/styles/");
}
