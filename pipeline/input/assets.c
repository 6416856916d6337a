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
    return path_join(assets->report->arena, assets->game, path);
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

bool game_file_read(Report *report, const Assets *assets, const char *path, File *file)
{
    path = path_on_disk(report->arena, assets, path);
    if (text_starts(path, "maps/")) {
        return installed_read_original(report, &assets->game_installs, path + strlen("maps/"),
                                       file);
    }
    *file = (File){path_join(report->arena, assets->game, path), {"", 0}};
    return file_read(report, file->path, MAX_FILE_BYTES, &file->content);
}

static void record_game_file(Assets *assets, const char *path, Slice content)
{
    PUSH(assets->report->arena, assets->game_files, (GameFile){path, hash_of(content)});
}

bool assets_read_game_file(Assets *assets, const char *path, Slice *content)
{
    File file;
    if (!game_file_read(assets->report, assets, path, &file)) {
        return false;
    }
    *content = file.content;
    record_game_file(assets, path, *content);
    return file.path || report_error(assets->report, in_file(in_game(assets, path)),
                                     "cannot read: it is not a file of the game's");
}

static bool open_game(Assets *assets)
{
    Report *report = assets->report;
    if (!is_file(in_game(assets, "archetypes"))) {
        return report_error(report, in_file(assets->game),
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
    if (!installed_read(report, in_game(assets, "maps"), &assets->game_installs)) {
        return false;
    }
    catalog_read_faces(report->arena, &assets->catalog, faces);
    catalog_read_treasure_lists(report->arena, &assets->catalog, treasures);
    return catalog_read_archetypes(report, &assets->catalog, in_game(assets, "archetypes"),
                                   archetypes);
}

static bool check_team_folder(const Assets *assets, const char *folder, Source source)
{
    return !folder || assets->team.packed || is_folder(folder) ||
           report_error(assets->report, source, "there is no folder %s", folder);
}

bool assets_open(Report *report, const char *game, TeamFolders team, Assets *assets)
{
    const char *facts = "styles/archetypes.facts";
    *assets = (Assets){.report = report, .game = game, .team = team};
    bool folders_exist = check_team_folder(assets, team.styles, team.styles_source);
    folders_exist = check_team_folder(assets, team.maps, team.maps_source) && folders_exist;
    bool has_loose_maps = team.maps && !team.packed;
    return folders_exist &&
           (!has_loose_maps || installed_read(report, team.maps, &assets->team_installs)) &&
           (game ? open_game(assets)
                 : catalog_read_facts(report, &assets->catalog, facts, embedded_file(facts))) &&
           shelf_stock(assets);
}

// Leaves `file->path` NULL if the team has no such map.
static bool read_team_map(Assets *assets, const char *path, File *file)
{
    Arena *arena = assets->report->arena;
    const char *name = text_format(arena, "%s%s", assets->team.maps, path);
    const Files *packed = assets->team.packed;
    for (size_t i = 0; packed && i < packed->count; i++) {
        if (text_equal(packed->items[i].path, name)) {
            *file = packed->items[i];
        }
    }
    if (!packed &&
        !installed_read_original(assets->report, &assets->team_installs, path + 1, file)) {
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
    const char *in_maps = text_format(assets->report->arena, "maps%s", path);
    if (!file.path && assets->game) {
        if (!game_file_read(assets->report, assets, in_maps, &file) || !file.path) {
            return false;
        }
        record_game_file(assets, in_maps, file.content);
    }
    return file.path &&
           map_file_parse(assets->report, &assets->catalog, file.path, file.content, map) &&
           map_file_check_size(assets->report, map);
}

const MapFile *assets_map(Assets *assets, const char *path)
{
    MapFile *map = table_get(&assets->maps, slice_of(path));
    if (!map) {
        Arena *arena = assets->report->arena;
        map = NEW(arena, MapFile);
        if (!load_map(assets, path, map)) {
            map->header = NULL;
        }
        table_put(arena, &assets->maps, text_copy(arena, slice_of(path)), map);
    }
    return map->header ? map : NULL;
}
