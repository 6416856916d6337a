#include "run/project.h"

#include "core/bounds.h"
#include "crossfire/crossfire.h"
#include "input/heightmap.h"
#include "kit/reader.h"
#include "manifest/typed_text.h"
#include "run/generators.h"
#include "unpack/pack_reader.h"

#include <inttypes.h>

static void set(Log *log, Manifest *manifest, Source source, KeyId key, const char *value)
{
    const Setting *setting = setting_parse(log, source, key, slice_of(value));
    if (setting) {
        section_put(log->arena, &manifest->top, setting);
    }
}

const char *pack_name_for(Arena *arena, const char *path)
{
    Slice stem = slice_of(path_name(path));
    const char *dot = strrchr(stem.bytes, '.');
    stem.length = dot && dot > stem.bytes ? (size_t)(dot - stem.bytes) : stem.length;
    stem.length = stem.length < MAX_NAME_LENGTH ? stem.length : MAX_NAME_LENGTH;
    char *name = text_copy(arena, stem);
    for (size_t i = 0; i < stem.length; i++) {
        if (!is_safe_name((Slice){name, i + 1})) {
            name[i] = '_';
        }
    }
    return text_equal(path, "-") || !stem.length ? "dungeon" : name;
}

void note_pinned_chains(Log *log, const Manifest *manifest, const char *flag)
{
    for (size_t i = 0; i < manifest->chains.count; i++) {
        const Setting *seed = section_get(&manifest->chains.items[i].section, KEY_RANDOM_SEED);
        if (seed) {
            log_note(log, seed->source,
                     "chain %s has a random_seed of its own, so %s does not change it",
                     manifest->chains.items[i].name, flag);
        }
    }
}

// The value is taken as it is, since a shell has had its quotes.
static void fold_in_setting(Log *log, Manifest *manifest, Slice line)
{
    Source flag = in_file(option_flag(OPTION_SET));
    const char *name = take_key(log->arena, &line);
    KeyId key = key_named(name);
    if (key == KEY_TOTAL) {
        log_error(log, flag, "unknown key '%.*s'%s", QUOTED(slice_of(name)),
                  text_suggestion(log->arena, name, key_names(log->arena)));
    } else if (key == KEY_FILE) {
        log_error(log, flag, "file takes the place of one level: put it in a [level] section");
    } else {
        set(log, manifest, flag, key, text_copy(log->arena, line));
    }
    if (key == KEY_RANDOM_SEED) {
        note_pinned_chains(log, manifest, flag.file);
    }
}

static void fold_in_settings(Log *log, Manifest *manifest, const char *settings)
{
    Lines lines;
    if (settings && lines_open(log, option_flag(OPTION_SET), slice_of(settings), &lines)) {
        for (Slice line; lines_next(&lines, &line);) {
            fold_in_setting(log, manifest, line);
        }
    }
}

static void fold_in_flags(Command *command, Manifest *manifest, const char *path)
{
    Log *log = command->log;
    const char *seed = command_option(command, OPTION_SEED);
    const char *format = command_option(command, OPTION_FORMAT);
    if (!section_get(&manifest->top, KEY_PACK)) {
        set(log, manifest, manifest->top.source, KEY_PACK, pack_name_for(command->arena, path));
    }
    fold_in_settings(log, manifest, command_option(command, OPTION_SET));
    if (seed) {
        set(log, manifest, in_file(option_flag(OPTION_SEED)), KEY_RANDOM_SEED, seed);
        note_pinned_chains(log, manifest, option_flag(OPTION_SEED));
    }
    if (format) {
        set(log, manifest, in_file(option_flag(OPTION_FORMAT)), KEY_FORMAT, format);
    }
}

static TeamFolders team_folders(Arena *arena, const Manifest *manifest, const char *folder,
                                const Files *packed)
{
    const Setting *styles = section_get(&manifest->top, KEY_STYLES);
    const Setting *maps = section_get(&manifest->top, KEY_MAPS);
    TeamFolders team = {.packed = packed};
    if (styles) {
        team.styles = path_join(arena, folder, styles->text);
        team.styles_source = styles->source;
    }
    if (maps) {
        team.maps = path_join(arena, folder, maps->text);
        team.maps_source = maps->source;
    }
    const Setting *kit = section_get(&manifest->top, KEY_KIT);
    if (kit) {
        team.kit = path_join(arena, folder, kit->text);
        team.kit_source = kit->source;
    }
    return team;
}

static bool read_named_file(Log *log, const TeamFolders *team, const char *folder, Setting *setting)
{
    for (size_t i = 0; team->packed && i < team->packed->count; i++) {
        if (text_equal(team->packed->items[i].path, setting->text)) {
            setting->file = team->packed->items[i];
            return true;
        }
    }
    const char *path = path_join(log->arena, folder, setting->text);
    if (team->packed || !is_file(path)) {
        return log_error(log, setting->source, "there is no file %s", path);
    }
    setting->file.path = path;
    return file_read(log, path, MAX_FILE_BYTES, &setting->file.content);
}

// Reads the hand-edited levels, and renames each to the path that it gets in the pack's source.
static void read_edits(Project *project, const char *folder)
{
    Assets *assets = &project->assets;
    Arena *arena = assets->log->arena;
    Table stored = {0};
    for (size_t c = 0; c < project->manifest.chains.count; c++) {
        ChainSection *chain = &project->manifest.chains.items[c];
        for (size_t l = 0; l < chain->levels.count; l++) {
            LevelSection *levels = &chain->levels.items[l];
            const Setting *named = section_get(&levels->section, KEY_FILE);
            Setting *setting = named ? arena_copy(arena, named, sizeof *named) : NULL;
            if (!setting || !read_named_file(assets->log, &assets->team, folder, setting)) {
                continue;
            }
            setting->text =
                text_format(arena, "edits/%s/level%d", chain->name, levels->numbers.items[0].first);
            if (!table_add(arena, &stored, setting->text)) {
                setting->text = text_format(arena, "%s.%zu", setting->text, l);
            }
            PUSH(arena, assets->team_files, (File){setting->text, setting->file.content});
            section_put(arena, &levels->section, setting);
        }
    }
}

// `stored` has each picture's path in the pack's source, by the path that the manifest gives.
static void read_heightmap_of(Assets *assets, const char *folder, Table *stored, Section *section)
{
    Arena *arena = assets->log->arena;
    const Setting *named = section_get(section, KEY_HEIGHTMAP);
    if (!named) {
        return;
    }
    Setting *setting = arena_copy(arena, named, sizeof *named);
    char *path = table_get(stored, slice_of(named->text));
    if (!path && read_named_file(assets->log, &assets->team, folder, setting)) {
        path = text_format(arena, "heightmaps/%zu.png", stored->count + 1);
        table_put(arena, stored, named->text, path);
        table_put(arena, &assets->heightmaps, path,
                  read_heightmap(assets->log, named->source, setting->file));
        PUSH(arena, assets->team_files, (File){path, setting->file.content});
    }
    setting->text = path ? path : named->text;
    section_put(arena, section, setting);
}

// Each is renamed to the path that it gets in the pack's source.
static void read_heightmaps(Project *project, const char *folder)
{
    Table stored = {0};
    read_heightmap_of(&project->assets, folder, &stored, &project->manifest.top);
    for (size_t c = 0; c < project->manifest.chains.count; c++) {
        ChainSection *chain = &project->manifest.chains.items[c];
        read_heightmap_of(&project->assets, folder, &stored, &chain->section);
        for (size_t l = 0; l < chain->levels.count; l++) {
            read_heightmap_of(&project->assets, folder, &stored, &chain->levels.items[l].section);
        }
    }
}

const Reader *reader_of(const Manifest *manifest)
{
    return section_get(&manifest->top, KEY_KIT) ? &KIT_READER : &CROSSFIRE_READER;
}

// A kit takes the place of Crossfire, whose folder then goes unread.
static Assets unopened_assets(Log *log, const Generator *generator, const char *game,
                              TeamFolders team)
{
    return (Assets){.log = log,
                    .generator = generator,
                    .reader = team.kit ? &KIT_READER : &CROSSFIRE_READER,
                    .game_folder = team.kit ? NULL : game,
                    .team = team};
}

bool open_newest_assets(Command *command, TeamFolders team, Assets *assets)
{
    *assets = unopened_assets(command->log, generator_numbered(NEWEST_GENERATOR),
                              command_option(command, OPTION_GAME), team);
    return assets_open(assets);
}

static bool check_game_keys(Log *log, const Section *top, const char *game)
{
    const Setting *needs_game = section_get(top, KEY_GAME);
    const Setting *moves = section_get(top, KEY_MOVES);
    if (moves && moves->low != KEYS[KEY_MOVES].low && moves->low != KEYS[KEY_MOVES].high) {
        return log_error(log, moves->source, "moves cannot be '%d': it takes 4 or 8", moves->low);
    }
    if (needs_game && section_get(top, KEY_KIT)) {
        return log_error(
            log, needs_game->source,
            "game asks for Crossfire's data, whose place the kit takes; remove one of the two");
    }
    return !needs_game || !text_equal(needs_game->text, "required") || game ||
           log_error(log, needs_game->source,
                     "this needs the game's data: give its folder with --game (on Debian, "
                     "/usr/share/games/crossfire)");
}

static Project *expand(Command *command, Project *project, const char *game, const char *folder,
                       const Files *packed)
{
    const Manifest *manifest = &project->manifest;
    if (!manifest_check_generator(command->log, manifest) ||
        !check_game_keys(command->log, &manifest->top, game)) {
        return NULL;
    }
    project->assets = unopened_assets(command->log, generator_of(manifest), game,
                                      team_folders(command->arena, manifest, folder, packed));
    const Setting *moves = section_get(&manifest->top, KEY_MOVES);
    project->assets.moves = moves ? moves->low : 0;
    if (!assets_open(&project->assets)) {
        return NULL;
    }
    read_edits(project, folder);
    read_heightmaps(project, folder);
    return plan_expand(&project->manifest, &project->assets, &project->plan) ? project : NULL;
}

// Read as a manifest, each of these would give an error on every line.
static const char *advice_for_other_file(const char *path)
{
    static const char *const ADVICE[][2] = {
        {".flow", "a flow; name it in a manifest, with the key 'flow'"},
        {".style", "a style; name it in a manifest, with a key such as 'wallstyle'"},
        {".tsx", "a tileset; name its folder in a manifest, with the key 'kit'"},
        {".tsj", "a tileset; name its folder in a manifest, with the key 'kit'"},
        {".tmx", "a Tiled map; give the manifest or the pack that it belongs to"},
        {".tmj", "a Tiled map; give the manifest or the pack that it belongs to"},
    };
    for (size_t i = 0; i < COUNT_OF(ADVICE); i++) {
        if (text_ends(path, ADVICE[i][0])) {
            return ADVICE[i][1];
        }
    }
    return NULL;
}

static Project *parse(Command *command, const char *manifest_path, Slice text, const Seed *seed)
{
    Arena *arena = command->arena;
    Project *project = NEW(arena, Project);
    const char *label = text_equal(manifest_path, "-") ? "<stdin>" : manifest_path;
    if (starts_like_archive(text) && memchr(text.bytes, '\0', text.length)) {
        log_error(command->log, in_file(label), "is an archive, and this command takes a manifest");
        return NULL;
    }
    const char *advice = advice_for_other_file(manifest_path);
    Log trial = {.arena = arena};
    if (advice && (!manifest_parse(&trial, label, text, NEW(arena, Manifest)) || trial.errors)) {
        log_error(command->log, in_file(label), "is no manifest but %s", advice);
        return NULL;
    }
    if (!manifest_parse(command->log, label, text, &project->manifest)) {
        return NULL;
    }
    fold_in_flags(command, &project->manifest, manifest_path);
    if (seed) {
        set(command->log, &project->manifest, project->manifest.top.source, KEY_RANDOM_SEED,
            text_format(arena, "%" PRIu64, *seed));
    }
    project = expand(command, project, command_option(command, OPTION_GAME),
                     path_folder(arena, manifest_path), NULL);
    log_sort(command->log, label);
    return project;
}

static Project *load(Command *command, const char *manifest_path, const Seed *seed)
{
    Slice text;
    return file_read(command->log, manifest_path, MAX_MANIFEST_BYTES, &text)
               ? parse(command, manifest_path, text, seed)
               : NULL;
}

Project *project_load(Command *command, const char *manifest_path)
{
    return load(command, manifest_path, NULL);
}

Project *project_load_with_seed(Command *command, const char *manifest_path, Seed seed)
{
    return load(command, manifest_path, &seed);
}

Project *project_parse(Command *command, const char *manifest_path, Slice text)
{
    return parse(command, manifest_path, text, NULL);
}

Project *project_from_source(Command *command, const Files *source)
{
    const char *label = "source/manifest";
    Project *project = NEW(command->arena, Project);
    size_t i = 0;
    while (i < source->count && !text_equal(source->items[i].path, "manifest")) {
        i++;
    }
    if (i == source->count || source->items[i].content.length > 2 * (size_t)MAX_MANIFEST_BYTES) {
        log_error(command->log, in_file(label), "is missing from the pack, or far too large");
        return NULL;
    }
    if (!manifest_parse(command->log, label, source->items[i].content, &project->manifest)) {
        return NULL;
    }
    // A pack that was baked without the game is rebuilt without it, whatever is at hand.
    const char *game =
        section_get(&project->manifest.top, KEY_GAME) ? command_option(command, OPTION_GAME) : NULL;
    return expand(command, project, game, ".", source);
}

Slice project_canonical(Arena *arena, const Project *project)
{
    Log unused = {.arena = arena}; // these values are always valid
    Manifest stored = project->manifest;
    stored.top = (Section){0};
    for (size_t i = 0; i < project->manifest.top.settings.count; i++) {
        section_put(arena, &stored.top, project->manifest.top.settings.items[i]);
    }
    if (project->assets.game_folder) {
        set(&unused, &stored, stored.top.source, KEY_GAME, "required");
    }
    if (project->assets.team.styles) {
        set(&unused, &stored, stored.top.source, KEY_STYLES, "styles");
    }
    if (project->assets.team.maps) {
        set(&unused, &stored, stored.top.source, KEY_MAPS, "maps");
    }
    if (project->assets.team.kit) {
        set(&unused, &stored, stored.top.source, KEY_KIT, "kit");
    }
    return manifest_canonical(arena, &stored);
}
