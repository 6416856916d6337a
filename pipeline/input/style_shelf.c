#include "input/style_shelf.h"

#include "core/bounds.h"
#include "input/embedded.h"
#include "input/style_fitting.h"
#include "input/style_list.h"

#include <stdlib.h>

static const char *const FOLDERS[STYLE_KINDS] = {
    "floorstyles",    "wallstyles",     "doorstyles",  "exitstyles", "monsterstyles", "decorstyles",
    "cheststyles",    "treasurestyles", "trapstyles",  "misc",       "specialmaps",   "patchstyles",
    "ornamentstyles", "queststyles",    "inheritance", "flows",      "terrainstyles",
};

const char *style_folder(StyleKind kind)
{
    return FOLDERS[kind];
}

// What follows `folder/` in `path`, or NULL if the path is not in that folder.
static const char *within(const char *path, const char *folder)
{
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

StyleKind style_file_kind(const StyleFile *file)
{
    int kind = 0;
    while (kind < STYLE_KINDS && !within(file->name, FOLDERS[kind])) {
        kind++;
    }
    return (StyleKind)kind;
}

static bool is_no_style(const Assets *assets, const char *path)
{
    Arena *arena = assets->log->arena;
    const char *name = text_lower(arena, slice_of(path_name(path)));
    Slice first_word = {name, strspn(name, "abcdefghijklmnopqrstuvwxyz")};
    return assets->generator->is_leftover(arena, path) || text_ends(name, ".md") ||
           slice_is(first_word, "readme") || slice_is(first_word, "license");
}

static StyleFile *new_file(Arena *arena, const char *path, Provenance provenance, Slice content)
{
    char *name = text_lower(arena, slice_of(path));
    if (text_ends(name, ".style") || text_ends(name, ".map") ||
        (within(name, FOLDERS[STYLE_FLOW]) && text_ends(name, ".flow"))) {
        *strrchr(name, '.') = '\0';
    }
    StyleFile file = {.name = name, .path = path, .provenance = provenance, .content = content};
    return arena_copy(arena, &file, sizeof file);
}

static bool is_list(Arena *arena, const StyleFile *file)
{
    return text_ends(text_lower(arena, slice_of(file->path)), ".style");
}

static const char *file_label(const Assets *assets, const StyleFile *file)
{
    Arena *arena = assets->log->arena;
    if (file->label) {
        return file->label;
    }
    switch (file->provenance) {
    case FROM_GAME:
        return path_join(arena, assets->game_folder,
                         path_join(arena, assets->game_styles, file->path));
    case FROM_KIT:
        return path_join(arena, assets->team.kit, file->path);
    case FROM_TEAM:
        return path_join(arena, assets->team.styles, file->path);
    case FROM_BUILT_IN:
        break;
    }
    return text_format(arena, "<built-in>/%s", file->path);
}

static void shelve(Assets *assets, StyleFile *file)
{
    Arena *arena = assets->log->arena;
    StyleFile *earlier = table_get(&assets->styles_by_name, slice_of(file->name));
    if (!earlier) {
        table_put(arena, &assets->styles_by_name, file->name, file);
        PUSH(arena, assets->styles, file);
    } else if (earlier->provenance >= FROM_KIT && earlier->provenance == file->provenance) {
        log_error(assets->log, in_file(file_label(assets, file)),
                  "has the same style name as %s; keep one of them", earlier->path);
    } else {
        *earlier = *file;
    }
}

void shelf_add(Assets *assets, const StyleFile *file)
{
    shelve(assets, arena_copy(assets->log->arena, file, sizeof *file));
}

// The game has no styles of these kinds, and a style map could not hold one.
static bool is_typed_only(const char *path)
{
    return within(path, FOLDERS[STYLE_PATCH]) || within(path, FOLDERS[STYLE_ORNAMENT]) ||
           within(path, FOLDERS[STYLE_QUEST]) || within(path, FOLDERS[STYLE_INHERITANCE]) ||
           within(path, FOLDERS[STYLE_FLOW]);
}

static void stock_built_in(Assets *assets, const char *folder)
{
    bool has_own_styles = assets->game_styles || assets->reader->stock;
    for (size_t i = 0; i < EMBEDDED_FILE_COUNT; i++) {
        const char *path = within(EMBEDDED_FILES[i].path, folder);
        // An installed game has no terrain styles, but has their entities.
        if (path && (!has_own_styles || is_typed_only(path) ||
                     (!assets->reader->stock && within(path, FOLDERS[STYLE_TERRAIN])))) {
            shelve(assets,
                   new_file(assets->log->arena, path, FROM_BUILT_IN, EMBEDDED_FILES[i].content));
        }
    }
}

static bool stock_base(Assets *assets)
{
    Arena *arena = assets->log->arena;
    for (const char *const *folder = assets->generator->style_folders; *folder; folder++) {
        stock_built_in(assets, *folder);
    }
    if (!assets->game_styles) {
        return !assets->reader->stock || assets->reader->stock(assets);
    }
    Strings paths;
    if (!list_files(assets->log, path_join(arena, assets->game_folder, assets->game_styles),
                    LINKS_FOLLOWED, &paths)) {
        return false;
    }
    for (size_t i = 0; i < paths.count; i++) {
        if (!is_no_style(assets, paths.items[i])) {
            shelve(assets, new_file(arena, paths.items[i], FROM_GAME, (Slice){0}));
        }
    }
    return true;
}

bool shelf_takes(const Assets *assets, const char *path)
{
    return !is_no_style(assets, path) &&
           style_file_kind(new_file(assets->log->arena, path, FROM_TEAM, (Slice){0})) !=
               STYLE_KINDS;
}

static bool is_map(const Assets *assets, const char *path, Slice content)
{
    return assets->reader->is_map && assets->reader->is_map(path, content);
}

bool shelf_add_file(Assets *assets, Provenance provenance, const char *path, Slice content)
{
    Log *log = assets->log;
    StyleFile *file = new_file(log->arena, path, provenance, content);
    Source source = in_file(file_label(assets, file));
    bool is_flow = style_file_kind(file) == STYLE_FLOW;
    if (style_file_kind(file) == STYLE_KINDS) {
        // Said of the outermost folder, and so once for all that is in it.
        const char *stray = text_copy(log->arena, (Slice){path, strcspn(path, "/")});
        log_warning(log, in_file(path_join(log->arena, assets->team.styles, stray)),
                    "is ignored: styles go in folders such as floorstyles/ and monsterstyles/");
    } else if (is_flow && assets->generator->number < key_generator(KEY_FLOW)) {
        log_warning(log, source, "is ignored: flows need 'generator %d'", key_generator(KEY_FLOW));
    } else if (is_flow && !text_ends(text_lower(log->arena, slice_of(path)), ".flow")) {
        log_warning(log, source, "is ignored: a flow is named NAME.flow");
    } else if (!is_flow && !is_list(log->arena, file) && is_typed_only(file->name)) {
        log_warning(log, source, "is ignored: a style of this kind is named NAME.style");
    } else if (!is_flow && !is_list(log->arena, file) && !is_map(assets, path, content)) {
        log_warning(log, source, "is ignored: it is neither %s nor named NAME.style",
                    assets->reader->map_noun);
    } else if (!path_stays_inside(path) || strpbrk(path, " ,") ||
               strlen(path) > MAX_MAP_PATH_LENGTH) {
        log_warning(log, source,
                    "is ignored: its name is too long, or has a blank, comma or backslash in it");
    } else {
        shelve(assets, file);
        return true;
    }
    return false;
}

static void add_team_file(Assets *assets, const char *path, Slice content)
{
    Arena *arena = assets->log->arena;
    if (shelf_add_file(assets, FROM_TEAM, path, content)) {
        PUSH(arena, assets->team_files, (File){text_format(arena, "styles/%s", path), content});
    }
}

static bool stock_team(Assets *assets)
{
    Log *log = assets->log;
    const TeamFolders *team = &assets->team;
    for (size_t i = 0; team->packed && i < team->packed->count; i++) {
        const char *path = within(team->packed->items[i].path, team->styles);
        if (path) {
            add_team_file(assets, path, team->packed->items[i].content);
        }
    }
    Strings paths = {0};
    if (!team->packed && !list_files(log, team->styles, LINKS_FOLLOWED, &paths)) {
        return false;
    }
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        Slice content;
        if (is_no_style(assets, path)) {
            continue;
        }
        const char *whole_path = path_join(log->arena, team->styles, path);
        // Reading a named pipe would wait for ever.
        if (!is_file(whole_path)) {
            return log_error(log, in_file(whole_path), "is not a plain file, or a link to one");
        }
        if (!file_read(log, whole_path, MAX_FILE_BYTES, &content)) {
            return false;
        }
        add_team_file(assets, path, content);
    }
    return true;
}

static const char *join_family(Assets *assets, StyleFile *file)
{
    Arena *arena = assets->log->arena;
    const char *folder = path_folder(arena, file->name);
    StyleFiles *family = table_get(&assets->families, slice_of(folder));
    if (!family) {
        family = NEW(arena, StyleFiles);
        table_put(arena, &assets->families, folder, family);
    }
    PUSH(arena, *family, file);
    return folder;
}

// What a manifest calls the style that `file` is, or is part of.
static const char *manifest_name(Assets *assets, StyleKind kind, StyleFile *file)
{
    const char *name = within(file->name, FOLDERS[kind]);
    const char *slash = strchr(name, '/');
    if (slash && (kind == STYLE_MONSTER || kind == STYLE_TREASURE)) {
        return within(join_family(assets, file), FOLDERS[kind]);
    }
    if (kind == STYLE_EXIT) {
        return within(name, "up") || within(name, "down") || within(name, "generic") ? slash + 1
                                                                                     : name;
    }
    return kind == STYLE_DOOR && (within(name, "hdoors") || within(name, "vdoors")) ? slash + 1
                                                                                    : name;
}

static int compare_files(const void *a, const void *b)
{
    return strcmp((*(StyleFile *const *)a)->name, (*(StyleFile *const *)b)->name);
}

bool shelf_stock(Assets *assets)
{
    if (!stock_base(assets) || (assets->team.styles && !stock_team(assets))) {
        return false;
    }
    if (assets->styles.count) {
        qsort(assets->styles.items, assets->styles.count, sizeof(StyleFile *), compare_files);
    }
    for (size_t i = 0; i < assets->styles.count; i++) {
        StyleKind kind = style_file_kind(assets->styles.items[i]);
        if (kind != STYLE_KINDS) {
            const char *name = manifest_name(assets, kind, assets->styles.items[i]);
            PUSH(assets->log->arena, assets->style_names[kind], name);
        }
    }
    for (int kind = 0; kind < STYLE_KINDS; kind++) {
        strings_sort(&assets->style_names[kind]);
    }
    return true;
}

static int64_t grade_of(const StyleFile *file)
{
    size_t start = strlen(file->name);
    while (start > 0 && is_digit(file->name[start - 1])) {
        start--;
    }
    return slice_leading_int(slice_of(file->name + start));
}

// Lower for the better match: the nearer to `difficulty`, and on a tie the lower grade.
static int64_t remoteness(const StyleFile *file, int difficulty)
{
    int64_t grade = grade_of(file);
    return 2 * llabs((grade < INT32_MAX ? grade : INT32_MAX) - difficulty) + (grade > difficulty);
}

// The best match among the members that come after `previous` in that order. NULL is before all.
static StyleFile *next_member(const StyleFiles *family, int difficulty, const StyleFile *previous)
{
    int64_t least = previous ? remoteness(previous, difficulty) : 0;
    StyleFile *next = NULL;
    for (size_t i = 0; i < family->count; i++) {
        StyleFile *member = family->items[i];
        int64_t own = remoteness(member, difficulty);
        bool is_later =
            !previous || own > least || (own == least && strcmp(member->name, previous->name) > 0);
        if (is_later && (!next || own < remoteness(next, difficulty))) {
            next = member;
        }
    }
    return next;
}

StyleFile *shelf_find(const Assets *assets, const char *name, int difficulty)
{
    StyleFile *file = table_get(&assets->styles_by_name, slice_of(name));
    const StyleFiles *family = table_get(&assets->families, slice_of(name));
    if (!family) {
        return file;
    }
    bool family_is_teams = false;
    for (size_t i = 0; i < family->count; i++) {
        family_is_teams = family_is_teams || family->items[i]->provenance >= FROM_KIT;
    }
    // A file goes before a folder of its name, but never hides one of the team's.
    return file && ((file->provenance >= FROM_KIT && !file->candidates.count) || !family_is_teams)
               ? file
               : next_member(family, difficulty, NULL);
}

StyleFile *shelf_find_usable(const Assets *assets, Log *log, const char *name, int difficulty)
{
    StyleFile *file = shelf_find(assets, name, difficulty);
    if (!file || shelf_is_usable(assets, log, file)) {
        return file;
    }
    const StyleFiles *family = table_get(&assets->families, slice_of(name));
    file = family ? next_member(family, difficulty, NULL) : NULL;
    while (file && !shelf_is_usable(assets, log, file)) {
        file = next_member(family, difficulty, file);
    }
    return file;
}

bool shelf_read(Assets *assets, StyleFile *file, const char **label)
{
    *label = file_label(assets, file);
    return file->content.bytes || file->candidates.count ||
           assets->reader->read_file(assets,
                                     path_join(assets->log->arena, assets->game_styles, file->path),
                                     &file->content);
}

const Style *shelf_load(Assets *assets, StyleKind kind, StyleFile *file)
{
    if (file->tried) {
        return file->loaded;
    }
    file->tried = true;
    Log *log = assets->log;
    const char *label;
    Candidates candidates = file->candidates;
    if (shelf_read(assets, file, &label) &&
        (candidates.count ||
         (is_list(log->arena, file) ? style_list_parse : assets->reader->read_style_map)(
             assets, label, file->content, &candidates))) {
        // The game's own styles are not the user's to mend.
        bool strict = file->provenance != FROM_GAME;
        StyleKind role = text_equal(file->name, "misc/obscure_exits") ? STYLE_EXIT : kind;
        file->loaded = style_make(assets, role, file->name, label, candidates, strict);
    }
    return file->loaded;
}

// True once for each file, when it has been read and is to be parsed.
static bool is_to_parse(Assets *assets, StyleFile *file, const char **label)
{
    if (file->tried) {
        return false;
    }
    file->tried = true;
    return shelf_read(assets, file, label);
}

const Templates *shelf_load_templates(Assets *assets, StyleFile *file)
{
    const char *label;
    if (is_to_parse(assets, file, &label)) {
        file->loaded = templates_parse(assets->log, label, file->content);
    }
    return file->loaded;
}

const Ornaments *shelf_load_ornaments(Assets *assets, StyleFile *file)
{
    const char *label;
    if (is_to_parse(assets, file, &label)) {
        file->loaded = ornaments_parse(assets, file->name, label, file->content,
                                       file->provenance != FROM_BUILT_IN || !assets->reader->stock);
    }
    return file->loaded;
}

const QuestStyle *shelf_load_quest(Assets *assets, StyleFile *file)
{
    const char *label;
    if (is_to_parse(assets, file, &label)) {
        file->loaded = quest_style_parse(assets->log, label, file->content);
    }
    return file->loaded;
}

const Inheritance *shelf_load_inheritance(Assets *assets, StyleFile *file)
{
    const char *label;
    if (is_to_parse(assets, file, &label)) {
        file->loaded = inheritance_parse(assets->log, label, file->content);
    }
    return file->loaded;
}
