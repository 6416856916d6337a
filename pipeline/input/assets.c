#include "input/assets.h"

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

static bool check_team_folder(const Assets *assets, const char *folder, Source source)
{
    return !folder || assets->team.packed || is_folder(folder) ||
           log_error(assets->log, source, "there is no folder %s", folder);
}

const File *built_in_file(const Assets *assets, const char *path)
{
    const File *found = NULL;
    for (const char *const *folder = assets->generator->style_folders; *folder; folder++) {
        const char *wanted = path_join(assets->log->arena, *folder, path);
        for (size_t i = 0; i < EMBEDDED_FILE_COUNT; i++) {
            found = text_equal(EMBEDDED_FILES[i].path, wanted) ? &EMBEDDED_FILES[i] : found;
        }
    }
    return found;
}

static const Game *with_moves(Arena *arena, const Game *game, int moves)
{
    Rules *rules = arena_copy(arena, game->rules, sizeof *rules);
    Game *changed = arena_copy(arena, game, sizeof *game);
    rules->moves = moves;
    changed->rules = rules;
    return changed;
}

bool assets_open(Assets *assets)
{
    const TeamFolders *team = &assets->team;
    bool folders_exist = check_team_folder(assets, team->styles, team->styles_source);
    folders_exist = check_team_folder(assets, team->maps, team->maps_source) && folders_exist;
    folders_exist = check_team_folder(assets, team->kit, team->kit_source) && folders_exist;
    if (!folders_exist || !assets->reader->open(assets)) {
        return false;
    }
    if (assets->moves) {
        assets->game = with_moves(assets->log->arena, assets->game, assets->moves);
    }
    return shelf_stock(assets);
}

void assets_record_game_file(Assets *assets, const char *path, Slice content)
{
    PUSH(assets->log->arena, assets->game_files, (GameFile){path, hash_of(content)});
}

bool assets_load_images(Assets *assets, const GameImages **images)
{
    *images = NULL;
    return !assets->reader->load_images || assets->reader->load_images(assets, images);
}
