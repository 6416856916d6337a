// Chooses a level's styles, and the options that depend on them.
#include "stages/expand/choices.h"

#include "input/style_shelf.h"
#include "stages/layout/layout.h"

enum { GUARDS = TREASURE_HIDDEN | TREASURE_KEYED | TREASURE_DOORED | TREASURE_TRAPPED };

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
};

// `subfolder` is "" or ends in a slash.
static StyleFile *find(Arena *arena, const Assets *assets, StyleKind kind, const char *subfolder,
                       const char *name, int difficulty)
{
    Buffer path = {.arena = arena};
    buffer_add_text(&path, style_folder(kind));
    buffer_add_char(&path, '/');
    buffer_add_text(&path, subfolder);
    buffer_add_text(&path, name);
    return shelf_find(assets, buffer_string(&path), difficulty);
}

bool check_style_names(Assets *assets, const Setting *setting)
{
    Report *report = assets->report;
    int kind = 0;
    while (kind < STYLE_KINDS && STYLE_KEYS[kind] != setting->key) {
        kind++;
    }
    bool known = true;
    for (size_t i = 0; kind < STYLE_KINDS && i < setting->words.count; i++) {
        const char *name = setting->words.items[i];
        if (text_equal(name, "none") || strings_have(assets->style_names[kind], name) ||
            find(report->arena, assets, (StyleKind)kind, "", name, 1)) {
            continue;
        }
        if (!path_stays_inside(name)) {
            known = report_error(report, setting->source,
                                 "%s cannot be '%.*s': a style's name cannot leave its folder",
                                 KEYS[setting->key].name, QUOTED(slice_of(name)));
        } else if (kind != STYLE_TREASURE) {
            known = report_error(report, setting->source, "unknown %s '%.*s'%s",
                                 KEYS[setting->key].name, QUOTED(slice_of(name)),
                                 text_suggestion(report->arena, name, assets->style_names[kind]));
        }
    }
    return known;
}

bool outranks(Seed seed, const char *name, const char *rival)
{
    return !rival || seed_with_text(seed, slice_of(name)) > seed_with_text(seed, slice_of(rival));
}

static bool has_exit(const Choices *choices, const char *subfolder, const char *name)
{
    return find(choices->arena, choices->plan->assets, STYLE_EXIT, subfolder, name, 0) != NULL;
}

static bool suits_as_default(const Choices *choices, StyleKind kind, const char *name)
{
    const Setting *orientation = choices->view->of[KEY_ORIENTATION];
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

static const char *choose_name(const Choices *choices, StyleKind kind)
{
    const char *chosen = choose_word(choices, STYLE_KEYS[kind]);
    if (chosen) {
        return chosen;
    }
    Strings names = choices->plan->assets->style_names[kind];
    Seed seed = seed_with_text(choices->chain_seed, slice_of(style_folder(kind)));
    for (size_t i = 0; i < names.count; i++) {
        if (outranks(seed, names.items[i], chosen) &&
            suits_as_default(choices, kind, names.items[i])) {
            chosen = names.items[i];
        }
    }
    return chosen ? chosen : "none";
}

// NULL if there is no such style, or after an error.
static const Style *load(const Choices *choices, StyleKind kind, const char *subfolder,
                         const char *name, int difficulty)
{
    StyleFile *file =
        find(choices->arena, choices->plan->assets, kind, subfolder, name, difficulty);
    return file && !text_equal(name, "none") ? shelf_load(choices->plan->assets, kind, file) : NULL;
}

static const Style *choose_style(const Choices *choices, StyleKind kind, LevelPlan *level)
{
    level->styles.names[kind] = choose_name(choices, kind);
    return load(choices, kind, "", level->styles.names[kind], level->difficulty);
}

static void choose_doors(const Choices *choices, LevelPlan *level)
{
    Styles *styles = &level->styles;
    const Style *either = choose_style(choices, STYLE_DOOR, level);
    const Style *horizontal = load(choices, STYLE_DOOR, "hdoors/", styles->names[STYLE_DOOR], 0);
    const Style *vertical = load(choices, STYLE_DOOR, "vdoors/", styles->names[STYLE_DOOR], 0);
    styles->horizontal_doors = either ? either : horizontal ? horizontal : vertical;
    styles->vertical_doors = either ? either : vertical ? vertical : horizontal;
}

// Drawn once a chain where it is random, so that "on" does not mean up here and down there.
static Orientation choose_orientation(const Choices *choices, const char *style)
{
    int chosen = choose_number(choices, KEY_ORIENTATION, 0);
    if (chosen) {
        return (Orientation)chosen;
    }
    bool has_up = has_exit(choices, "up/", style);
    bool has_down = has_exit(choices, "down/", style);
    Random random = random_stream(choices->chain_seed, "orientation");
    if (has_exit(choices, "generic/", style) &&
        (!has_up || !has_down || random_one_in(&random, 2))) {
        return (Orientation)random_between(&random, ORIENTATION_RIGHT, ORIENTATION_SOUTH);
    }
    if (has_up == has_down) {
        return (Orientation)random_between(&random, ORIENTATION_DOWN, ORIENTATION_UP);
    }
    return has_down ? ORIENTATION_DOWN : ORIENTATION_UP;
}

// A style that lacks the direction uses its own generic exits, or else borrows another style's.
const Style *choose_exits(const Choices *choices, const char *direction, const char *style)
{
    const char *const own[] = {direction, "generic/", ""};
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        if (has_exit(choices, own[i], style)) {
            return load(choices, STYLE_EXIT, own[i], style, 0);
        }
    }
    Strings names = choices->plan->assets->style_names[STYLE_EXIT];
    const char *lender = NULL;
    for (size_t i = 0; i < names.count; i++) {
        if (outranks(choices->chain_seed, names.items[i], lender) &&
            has_exit(choices, direction, names.items[i])) {
            lender = names.items[i];
        }
    }
    return lender && !text_equal(style, "none") ? load(choices, STYLE_EXIT, direction, lender, 0)
                                                : NULL;
}

static void choose_ways(const Choices *choices, LevelPlan *level)
{
    const char *style = level->styles.names[STYLE_EXIT] = choose_name(choices, STYLE_EXIT);
    level->orientation = choose_orientation(choices, style);
    for (int way = WAY_BACK; way <= WAY_ON; way++) {
        bool leads_up = (level->orientation == ORIENTATION_UP) == (way == WAY_ON);
        const char *direction = level->orientation >= ORIENTATION_RIGHT ? "generic/"
                                : leads_up                              ? "up/"
                                                                        : "down/";
        // A final map's way back looks like the level's own.
        bool needed = level->destinations[way].path || level->destinations[WAY_ON].junction;
        level->styles.exits[way] = needed ? choose_exits(choices, direction, style) : NULL;
        if (needed && !level->styles.exits[way] &&
            (text_equal(style, "none") || !choices->report->errors)) {
            report_error(choices->report, source_of(choices, KEY_EXITSTYLE),
                         "exitstyle %s has no exits, but the levels need some to be linked", style);
        }
    }
}

static void choose_treasure(const Choices *choices, LevelPlan *level)
{
    const Assets *assets = choices->plan->assets;
    Styles *styles = &level->styles;
    const char *name = choose_word(choices, KEY_TREASURESTYLE);
    name = name ? name : assets->game ? "chest" : "hoard";
    styles->names[STYLE_TREASURE] = name;
    if (text_equal(name, "none")) {
        return;
    }
    // Every game has the list `chest`, so it can be named without one.
    styles->treasure_list = text_equal(name, "chest")
                                ? name
                                : table_get(&assets->catalog.treasure_lists, slice_of(name));
    const StyleFile *file =
        find(choices->arena, assets, STYLE_TREASURE, "", name, level->difficulty);
    if (file && (!styles->treasure_list || file->provenance == FROM_TEAM)) {
        styles->treasure_list = NULL;
        styles->treasure = load(choices, STYLE_TREASURE, "", name, level->difficulty);
    } else if (!styles->treasure_list) {
        styles->treasure_list = "chest";
        report_warning(choices->report, source_of(choices, KEY_TREASURESTYLE),
                       "treasurestyle '%.*s' is neither a treasure style nor a list%s, so the list "
                       "'chest' is used%s",
                       QUOTED(slice_of(name)), assets->game ? "" : " known without --game",
                       text_suggestion(choices->arena, name, assets->style_names[STYLE_TREASURE]));
    }
}

static unsigned draw_treasure_options(const Choices *choices)
{
    static const unsigned AMOUNTS[] = {0, 0, TREASURE_SPARSE, TREASURE_RICH};
    Random random = random_stream(choices->level_seed, "random treasureoptions");
    unsigned options = AMOUNTS[random_below(&random, COUNT_OF(AMOUNTS))];
    if (random_one_in(&random, 2)) {
        options |= TREASURE_CONCENTRATED | ((unsigned)random_below(&random, 32) & GUARDS);
    }
    return options;
}

// Takes `bits` out of the options, with a warning if the manifest asked for them.
static void drop(const Choices *choices, unsigned asked, unsigned *options, unsigned bits,
                 const char *reason)
{
    Strings words = {0};
    for (int bit = 0; bit < TREASURE_BITS; bit++) {
        if (asked & *options & bits & 1U << bit) {
            PUSH(choices->arena, words, TREASURE_WORDS[bit]);
        }
    }
    if (words.count) {
        report_warning(choices->report, source_of(choices, KEY_TREASUREOPTIONS),
                       "treasureoptions loses '%s': %s", text_join(choices->arena, words, " "),
                       reason);
    }
    *options &= ~bits;
}

static void choose_treasure_options(const Choices *choices, LevelPlan *level)
{
    Styles *styles = &level->styles;
    const Setting *setting = choices->view->of[KEY_TREASUREOPTIONS];
    unsigned options = (unsigned)choose_number(choices, KEY_TREASUREOPTIONS, 0);
    unsigned asked = setting && setting->low == setting->high ? options : 0;
    options = options ? options : draw_treasure_options(choices);
    if (!plan_has_treasure(level)) {
        drop(choices, asked, &options, ~0U, "treasurestyle is none");
    }
    if (!(options & TREASURE_CONCENTRATED)) {
        drop(choices, asked, &options, GUARDS, "only concentrated treasure (1) can be guarded");
    }
    if (text_equal(styles->names[STYLE_WALL], "none")) {
        drop(choices, asked, &options, TREASURE_HIDDEN | TREASURE_DOORED, "wallstyle is none");
    }
    level->trap_chance = choose_number(choices, KEY_TRAP_CHANCE, 0);
    if (text_equal(styles->names[STYLE_CHEST], "none")) {
        drop(choices, asked, &options, TREASURE_KEYED | TREASURE_TRAPPED, "cheststyle is none");
    }
    const char *traps = styles->names[STYLE_TRAP] = choose_word(choices, KEY_TRAPSTYLE);
    if (text_equal(traps, "none")) {
        drop(choices, asked, &options, TREASURE_TRAPPED, "trapstyle is none");
    }
    if (level->trap_chance && text_equal(traps, "none")) {
        report_warning(choices->report, source_of(choices, KEY_TRAP_CHANCE),
                       "trap_chance is ignored: trapstyle is none");
        level->trap_chance = 0;
    }
    if (level->trap_chance &&
        (!plan_has_treasure(level) || text_equal(styles->names[STYLE_CHEST], "none"))) {
        report_warning(choices->report, source_of(choices, KEY_TRAP_CHANCE),
                       "trap_chance is ignored: there are no chests");
        level->trap_chance = 0;
    }
    level->treasure_options = options;
    if (options & TREASURE_TRAPPED || level->trap_chance) {
        styles->traps = load(choices, STYLE_TRAP, "", traps ? traps : "traps", level->difficulty);
        if (!styles->traps && !choices->report->errors) {
            report_error(choices->report, source_of(choices, KEY_TREASUREOPTIONS),
                         "chests cannot be trapped: there is no style trapstyles/traps");
        }
    }
}

static void choose_templates(const Choices *choices, LevelPlan *level)
{
    Assets *assets = choices->plan->assets;
    const char *name = choose_word(choices, KEY_PATCHSTYLE);
    name = level->styles.names[STYLE_PATCH] = name ? name : "twisty";
    if (text_equal(name, "none")) {
        report_error(choices->report, source_of(choices, KEY_PATCHSTYLE),
                     "patchstyle cannot be none: a patchwork is made of its templates");
        return;
    }
    level->shape.templates =
        shelf_load_templates(assets, find(choices->arena, assets, STYLE_PATCH, "", name, 0));
}

static void choose_ornaments(const Choices *choices, LevelPlan *level)
{
    Assets *assets = choices->plan->assets;
    Styles *styles = &level->styles;
    const char *name = choose_word(choices, KEY_ORNAMENTSTYLE);
    if (name && !text_equal(name, "none") && text_equal(styles->names[STYLE_WALL], "none")) {
        report_warning(choices->report, source_of(choices, KEY_ORNAMENTSTYLE),
                       "ornamentstyle is ignored: wallstyle is none");
        name = "none";
    }
    styles->names[STYLE_ORNAMENT] = name;
    if (!name || text_equal(name, "none")) {
        return;
    }
    styles->ornaments =
        shelf_load_ornaments(assets, find(choices->arena, assets, STYLE_ORNAMENT, "", name, 0));
    const Setting *walls = choices->view->of[KEY_WALLSTYLE];
    bool has_own_walls = styles->ornaments != NULL;
    for (int wall = SITUATION_WALL1; has_own_walls && wall <= SITUATION_WALL3; wall++) {
        has_own_walls = styles->ornaments->rules[wall].style != NULL;
    }
    if (has_own_walls && walls && walls->section >= choices->view->of[KEY_ORNAMENTSTYLE]->section) {
        report_warning(choices->report, walls->source,
                       "wallstyle is ignored where ornamentstyle is %s, which has its own walls",
                       name);
    }
}

void choose_styles(const Choices *choices, LevelPlan *level)
{
    Styles *styles = &level->styles;
    styles->floor = choose_style(choices, STYLE_FLOOR, level);
    styles->wall = choose_style(choices, STYLE_WALL, level);
    styles->monsters = choose_style(choices, STYLE_MONSTER, level);
    styles->decor = choose_style(choices, STYLE_DECOR, level);
    styles->chests = choose_style(choices, STYLE_CHEST, level);
    if (level->shape.layout == &PATCHWORK) {
        choose_templates(choices, level);
    }
    choose_ornaments(choices, level);
    choose_doors(choices, level);
    choose_ways(choices, level);
    choose_treasure(choices, level);
    choose_treasure_options(choices, level);
}
