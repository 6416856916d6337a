#include "stages/plan/style_names.h"

#include "input/style_shelf.h"
#include "stages/plan/looks.h"
#include "stages/plan/stocking.h"

const KeyId STYLE_KEYS[STYLE_KINDS] = {
    [STYLE_FLOOR] = KEY_FLOORSTYLE,
    [STYLE_WALL] = KEY_WALLSTYLE,
    [STYLE_DOOR] = KEY_DOORSTYLE,
    [STYLE_EXIT] = KEY_EXITSTYLE,
    [STYLE_MONSTER] = KEY_MONSTERSTYLE,
    [STYLE_DECOR] = KEY_DECORSTYLE,
    [STYLE_CHEST] = KEY_CHESTSTYLE,
    [STYLE_TREASURE] = KEY_TREASURESTYLE,
    [STYLE_TRAP] = KEY_TRAPSTYLE,
    [STYLE_MISC] = KEY_TOTAL,
    [STYLE_ROOM] = KEY_ROOM,
    [STYLE_PATCH] = KEY_PATCHSTYLE,
    [STYLE_ORNAMENT] = KEY_ORNAMENTSTYLE,
    [STYLE_QUEST] = KEY_QUESTSTYLE,
    [STYLE_INHERITANCE] = KEY_TOTAL,
    [STYLE_FLOW] = KEY_FLOW,
    [STYLE_TERRAIN] = KEY_TERRAINSTYLE,
};

static const char *style_path(Arena *arena, StyleKind kind, const char *subfolder, const char *name)
{
    Buffer path = {.arena = arena};
    buffer_add_text(&path, style_folder(kind));
    buffer_add_char(&path, '/');
    buffer_add_text(&path, subfolder);
    buffer_add_text(&path, name);
    return buffer_string(&path);
}

StyleFile *find_style(const Choices *choices, StyleKind kind, const char *subfolder,
                      const char *name, int difficulty)
{
    return shelf_find(choices->plan->assets, style_path(choices->arena, kind, subfolder, name),
                      difficulty);
}

StyleFile *find_usable_style(const Choices *choices, StyleKind kind, const char *subfolder,
                             const char *name, int difficulty)
{
    return shelf_find_usable(choices->plan->assets, choices->log,
                             style_path(choices->arena, kind, subfolder, name), difficulty);
}

const Style *load_usable_style(const Choices *choices, StyleKind kind, const char *subfolder,
                               const char *name, int difficulty)
{
    StyleFile *file = text_equal(name, "none")
                          ? NULL
                          : find_usable_style(choices, kind, subfolder, name, difficulty);
    return file ? shelf_load(choices->plan->assets, kind, file) : NULL;
}

bool is_usable_name(Arena *arena, const Assets *assets, Log *log, StyleKind kind, const char *name,
                    int difficulty)
{
    // One usable part is enough: a door's twin, or another style's exits, stand in for the rest.
    static const char *const PARTS[STYLE_KINDS][3] = {
        [STYLE_DOOR] = {"hdoors/", "vdoors/"}, [STYLE_EXIT] = {"up/", "down/", "generic/"}};
    bool usable = text_equal(name, "none") ||
                  shelf_find_usable(assets, log, style_path(arena, kind, "", name), difficulty);
    for (size_t i = 0; !usable && i < COUNT_OF(PARTS[kind]) && PARTS[kind][i]; i++) {
        usable = shelf_find_usable(assets, log, style_path(arena, kind, PARTS[kind][i], name), 0);
    }
    return usable;
}

StyleKind style_kind_of(KeyId key)
{
    int kind = 0;
    while (kind < STYLE_KINDS && STYLE_KEYS[kind] != key) {
        kind++;
    }
    return (StyleKind)kind;
}

// The role that a kit needs for each kind of style, where it may lack one.
static const char *const ROLES_NEEDED[STYLE_KINDS] = {
    [STYLE_DOOR] = "door",       [STYLE_MONSTER] = "monster", [STYLE_DECOR] = "decor",
    [STYLE_CHEST] = "chest",     [STYLE_TREASURE] = "item",   [STYLE_TRAP] = "trap",
    [STYLE_TERRAIN] = "terrain",
};

bool check_style_names(Assets *assets, const Setting *setting)
{
    Log *log = assets->log;
    StyleKind kind = style_kind_of(setting->key);
    bool known = true;
    for (size_t i = 0; kind < STYLE_KINDS && i < setting->words.count; i++) {
        const char *name = setting->words.items[i];
        if (text_equal(name, "none") || strings_have(assets->style_names[kind], name) ||
            shelf_find(assets, style_path(log->arena, kind, "", name), 1)) {
            continue;
        }
        const Source *tile =
            table_get(&assets->roleless_tiles, slice_of(text_lower(log->arena, slice_of(name))));
        if (tile && (kind <= STYLE_TRAP || kind == STYLE_TERRAIN)) {
            known = log_error(log, *tile,
                              "%s names the tile '%s', which has no role; in Tiled, give it the "
                              "custom property 'role'",
                              KEYS[setting->key].name, name);
        } else if (!path_stays_inside(name)) {
            known = log_error(log, setting->source,
                              "%s cannot be '%.*s': a style's name cannot leave its folder",
                              KEYS[setting->key].name, QUOTED(slice_of(name)));
        } else if (strings_have(assets->lacking_roles, ROLES_NEEDED[kind])) {
            known = refuse_for_role(log, setting, ROLES_NEEDED[kind]);
        } else if (kind != STYLE_TREASURE || !assets->reader->treasure_list) {
            known = log_error(log, setting->source, "unknown %s '%.*s'%s", KEYS[setting->key].name,
                              QUOTED(slice_of(name)),
                              text_suggestion(log->arena, name, assets->style_names[kind]));
        }
    }
    return known;
}

bool outranks(Seed seed, const char *name, const char *rival)
{
    return !rival || seed_with_text(seed, slice_of(name)) > seed_with_text(seed, slice_of(rival));
}

bool has_exit(const Choices *choices, const char *subfolder, const char *name)
{
    return find_style(choices, STYLE_EXIT, subfolder, name, 0) != NULL;
}

bool suits_as_default(const Choices *choices, StyleKind kind, const char *name)
{
    const Setting *orientation = choices->view->of[KEY_ORIENTATION];
    const StyleFile *file = find_style(choices, kind, kind == STYLE_EXIT ? "down/" : "", name, 0);
    if (file && file->only_by_name) {
        return false;
    }
    if (kind == STYLE_DOOR) {
        return !text_starts(name, "secret_"); // those look like one wall style only
    }
    if (kind != STYLE_EXIT) {
        return true;
    }
    bool has_stairs = has_exit(choices, "up/", name) && has_exit(choices, "down/", name);
    if (!orientation || orientation->low == 0) {
        return has_stairs || has_exit(choices, "generic/", name);
    }
    return orientation->low < ORIENTATION_RIGHT ? has_stairs : has_exit(choices, "generic/", name);
}

const char *next_default_name(const Choices *choices, StyleKind kind, const char *above)
{
    Strings names = choices->plan->assets->style_names[kind];
    Seed seed = seed_with_text(choices->chain_seed, slice_of(style_folder(kind)));
    const char *next = NULL;
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (outranks(seed, name, next) && (!above || outranks(seed, above, name)) &&
            suits_as_default(choices, kind, name)) {
            next = name;
        }
    }
    return next;
}

static bool is_usable(const Choices *choices, StyleKind kind, const char *name, int difficulty)
{
    return is_usable_name(choices->arena, choices->plan->assets, choices->log, kind, name,
                          difficulty);
}

const char *usable_default_name(const Choices *choices, StyleKind kind, const char *usual,
                                int difficulty)
{
    if (usual && is_usable(choices, kind, usual, difficulty)) {
        return usual;
    }
    const char *name = next_default_name(choices, kind, NULL);
    while (name && !is_usable(choices, kind, name, difficulty)) {
        name = next_default_name(choices, kind, name);
    }
    return name ? name : "none";
}

const char *choose_style_name(const Choices *choices, const LevelPlan *level, StyleKind kind)
{
    KeyId key = STYLE_KEYS[kind];
    const char *name = choose_word(choices, key);
    if (name && is_usable(choices, kind, name, level->difficulty)) {
        return name;
    }
    bool is_inherited = name && strings_have(level->inherited, KEYS[key].name) &&
                        choices->view->of[key]->section != SCOPE_LEVEL;
    if (name && !is_inherited) {
        log_error(choices->log, source_of(choices, key),
                  "%s cannot be '%.*s': the game's style of that name cannot be used",
                  KEYS[key].name, QUOTED(slice_of(name)));
    }
    if (kind == STYLE_MONSTER && has_game_balance(choices)) {
        // The game draws among all its monster styles, anew for each level.
        Choices of_level = *choices;
        of_level.chain_seed = choices->level_seed;
        return usable_default_name(&of_level, kind, NULL, level->difficulty);
    }
    return usable_default_name(choices, kind,
                               kind == STYLE_TRAP ? "traps" : name_in_look(choices, level, kind),
                               level->difficulty);
}
