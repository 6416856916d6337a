// Chooses a level's styles, and the options that depend on them.
#include "stages/plan/style_names.h"

#include "flow/flow.h"
#include "input/style_shelf.h"
#include "stages/layout/layout.h"
#include "stages/plan/looks.h"
#include "stages/plan/terrain.h"

enum { GUARDS = TREASURE_HIDDEN | TREASURE_KEYED | TREASURE_DOORED | TREASURE_TRAPPED };

// The first of the unset styles that has something for the level's difficulty, or NULL.
static const Style *next_with_entries(const Choices *choices, StyleKind kind, LevelPlan *level)
{
    for (const char *name = NULL; (name = next_default_name(choices, kind, name));) {
        const Style *whole = load_usable_style(choices, kind, "", name, level->difficulty);
        const Style *part =
            whole ? style_at_difficulty(choices->arena, whole, level->difficulty) : NULL;
        if (part) {
            level->styles.names[kind] = name;
            return part;
        }
    }
    return NULL;
}

// Leaves out the entries that are not for the level's difficulty. A level can do without monsters
// and decor, but of anything else it takes what there is.
static const Style *at_difficulty(const Choices *choices, StyleKind kind, LevelPlan *level,
                                  const Style *whole)
{
    const Style *part =
        whole ? style_at_difficulty(choices->arena, whole, level->difficulty) : NULL;
    if (whole && !part && !choices->view->of[STYLE_KEYS[kind]] && kind != STYLE_DOOR) {
        part = next_with_entries(choices, kind, level);
    }
    if (part || !whole) {
        return part;
    }
    bool goes_without = kind == STYLE_MONSTER || kind == STYLE_DECOR;
    log_warning(choices->log, source_of(choices, STYLE_KEYS[kind]),
                "some levels have a difficulty that no entry of %s is for, so they get %s; set "
                "the key 'difficulty', or widen an entry's min_difficulty or max_difficulty",
                whole->name, goes_without ? "none" : "any");
    return goes_without ? NULL : whole;
}

static const Style *load_for_level(const Choices *choices, StyleKind kind, const char *subfolder,
                                   const char *name, LevelPlan *level)
{
    return at_difficulty(choices, kind, level,
                         load_usable_style(choices, kind, subfolder, name, level->difficulty));
}

static const Style *choose_style(const Choices *choices, StyleKind kind, LevelPlan *level)
{
    level->styles.names[kind] = choose_style_name(choices, level, kind);
    return load_for_level(choices, kind, "", level->styles.names[kind], level);
}

static void choose_doors(const Choices *choices, LevelPlan *level)
{
    Styles *styles = &level->styles;
    const Style *either = choose_style(choices, STYLE_DOOR, level);
    const Style *horizontal =
        load_for_level(choices, STYLE_DOOR, "hdoors/", styles->names[STYLE_DOOR], level);
    const Style *vertical =
        load_for_level(choices, STYLE_DOOR, "vdoors/", styles->names[STYLE_DOOR], level);
    styles->horizontal_doors = either ? either : horizontal ? horizontal : vertical;
    styles->vertical_doors = either ? either : vertical ? vertical : horizontal;
    keep_one_door(choices, styles);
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

static const char *choose_lender(const Choices *choices, const char *direction)
{
    Strings names = choices->plan->assets->style_names[STYLE_EXIT];
    const char *lender = NULL;
    for (size_t i = 0; i < names.count; i++) {
        if (outranks(choices->chain_seed, names.items[i], lender) &&
            find_usable_style(choices, STYLE_EXIT, direction, names.items[i], 0)) {
            lender = names.items[i];
        }
    }
    return lender;
}

// A style that lacks the direction uses its own generic exits, or else borrows another style's.
const Style *choose_exits(const Choices *choices, const char *direction, const char *style)
{
    if (text_equal(style, "none")) {
        return NULL;
    }
    const char *const own[] = {direction, "generic/", ""};
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        if (find_usable_style(choices, STYLE_EXIT, own[i], style, 0)) {
            return load_usable_style(choices, STYLE_EXIT, own[i], style, 0);
        }
    }
    const char *const borrowed[] = {direction, "generic/", "down/", "up/"};
    for (size_t i = 0; i < COUNT_OF(borrowed); i++) {
        const char *lender = choose_lender(choices, borrowed[i]);
        if (lender) {
            return load_usable_style(choices, STYLE_EXIT, borrowed[i], lender, 0);
        }
    }
    return NULL;
}

static bool has_branches(const LevelPlan *level)
{
    return level->ports.items[level->ports.count - 1].way > WAY_SIDE;
}

static const char *choose_exit_name(const Choices *choices, const LevelPlan *level)
{
    const char *named = choose_word(choices, KEY_EXITSTYLE);
    if (!plan_way(level, WAY_BACK) && !plan_way(level, WAY_ON) && !has_branches(level)) {
        // No exit is drawn, so any style will do.
        const char *name = named ? named : next_default_name(choices, STYLE_EXIT, NULL);
        return name ? name : "none";
    }
    const char *name = choose_style_name(choices, level, STYLE_EXIT);
    // Where no style has all that the orientation needs, one that has a part borrows the rest.
    static const char *const PARTS[] = {"down/", "up/", "generic/"};
    for (size_t i = 0; !named && text_equal(name, "none") && i < COUNT_OF(PARTS); i++) {
        const char *lender = choose_lender(choices, PARTS[i]);
        name = lender ? lender : name;
    }
    return name;
}

static void choose_ways(const Choices *choices, LevelPlan *level)
{
    const char *style = level->styles.names[STYLE_EXIT] = choose_exit_name(choices, level);
    level->orientation = choose_orientation(choices, style);
    for (size_t i = 0; i < level->ports.count; i++) {
        PortPlan *port = &level->ports.items[i];
        if (port->way == WAY_SIDE) {
            continue; // its exit is one of the extras
        }
        bool leads_deeper = port->way == WAY_ON || port->way == WAY_BRANCH;
        bool leads_up = (level->orientation == ORIENTATION_UP) == leads_deeper;
        const char *direction = level->orientation >= ORIENTATION_RIGHT ? "generic/"
                                : leads_up                              ? "up/"
                                                                        : "down/";
        // A final map's way back looks like the level's own.
        bool needed = port->path || level->ports.items[WAY_ON].junction;
        port->exits = needed ? choose_exits(choices, direction, style) : NULL;
        if (needed && !port->exits && (text_equal(style, "none") || !choices->log->errors)) {
            log_error(choices->log, source_of(choices, KEY_EXITSTYLE),
                      "exitstyle %s has no exits, but the levels need some to be linked", style);
        }
    }
}

static void choose_treasure(const Choices *choices, LevelPlan *level)
{
    const Assets *assets = choices->plan->assets;
    Styles *styles = &level->styles;
    const char *name = choose_word(choices, KEY_TREASURESTYLE);
    if (!level->stocking.loot) {
        styles->names[STYLE_TREASURE] = "none";
        return;
    }
    if (!assets->reader->treasure_list) {
        styles->treasure = choose_style(choices, STYLE_TREASURE, level);
        return;
    }
    const char *usual_list = assets->reader->treasure_list(assets, NULL);
    name = name ? name : assets->game_folder ? usual_list : "hoard";
    styles->names[STYLE_TREASURE] = name;
    if (text_equal(name, "none")) {
        return;
    }
    styles->treasure_list = assets->reader->treasure_list(assets, name);
    const StyleFile *file = find_style(choices, STYLE_TREASURE, "", name, level->difficulty);
    if (file && (!styles->treasure_list || file->provenance == FROM_TEAM) &&
        find_usable_style(choices, STYLE_TREASURE, "", name, level->difficulty)) {
        styles->treasure_list = NULL;
        styles->treasure = load_for_level(choices, STYLE_TREASURE, "", name, level);
    } else if (!styles->treasure_list) {
        styles->treasure_list = usual_list;
        log_warning(choices->log, source_of(choices, KEY_TREASURESTYLE),
                    "treasurestyle '%.*s' is neither a treasure style nor a list%s, so the list "
                    "'%s' is used%s",
                    QUOTED(slice_of(name)), assets->game_folder ? "" : " known without --game",
                    usual_list,
                    text_suggestion(choices->arena, name, assets->style_names[STYLE_TREASURE]));
    }
}

static unsigned draw_treasure_options(const Choices *choices)
{
    static const unsigned AMOUNTS[] = {0, 0, TREASURE_SPARSE, TREASURE_RICH};
    Random random = random_stream(choices->level_seed, "random treasureoptions");
    unsigned options = AMOUNTS[random_below(&random, COUNT_OF(AMOUNTS))];
    if (choices->plan->generator->defaults.has_steady_treasure &&
        !choices->view->of[KEY_TREASUREOPTIONS]) {
        options = 0;
    }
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
        log_warning(choices->log, source_of(choices, KEY_TREASUREOPTIONS),
                    "treasureoptions loses '%s': %s", text_join(choices->arena, words, " "),
                    reason);
    }
    *options &= ~bits;
}

// Takes out the options that the game lacks a role for.
static unsigned keep_possible(const Choices *choices, unsigned asked, unsigned options)
{
    static const struct {
        unsigned options;
        const char *role;
    } NEEDS[] = {
        {~0U, "item"},
        {TREASURE_KEYED | TREASURE_TRAPPED, "chest"},
        {TREASURE_KEYED | TREASURE_DOORED, "key"},
        {TREASURE_DOORED, "locked_door"},
        {TREASURE_TRAPPED, "trap"},
    };
    for (size_t i = 0; i < COUNT_OF(NEEDS); i++) {
        if (!has_role(choices, NEEDS[i].role, KEY_TREASUREOPTIONS, asked & NEEDS[i].options)) {
            options &= ~NEEDS[i].options;
        }
    }
    // A hidden door that is locked is no plain one.
    bool needs_door = options & TREASURE_HIDDEN && !(options & TREASURE_DOORED);
    return !needs_door || has_role(choices, "door", KEY_TREASUREOPTIONS, asked)
               ? options
               : options & ~(unsigned)TREASURE_HIDDEN;
}

static void choose_traps(const Choices *choices, LevelPlan *level)
{
    const char *name = choose_style_name(choices, level, STYLE_TRAP);
    level->styles.traps = load_for_level(choices, STYLE_TRAP, "", name, level);
    if (level->styles.names[STYLE_TRAP]) {
        level->styles.names[STYLE_TRAP] = name;
    }
    if (text_equal(name, "none")) {
        log_warning(choices->log, in_file(choices->plan->assets->game_folder),
                    "no chest is trapped: there is no usable style in trapstyles/");
        level->treasure_options &= ~(unsigned)TREASURE_TRAPPED;
        level->trap_chance = 0;
    }
}

static void choose_treasure_options(const Choices *choices, LevelPlan *level)
{
    Styles *styles = &level->styles;
    const Setting *setting = choices->view->of[KEY_TREASUREOPTIONS];
    unsigned options = (unsigned)choose_number(choices, KEY_TREASUREOPTIONS, 0);
    unsigned asked = setting && setting->low == setting->high ? options : 0;
    options = keep_possible(choices, asked, options ? options : draw_treasure_options(choices));
    if (!plan_has_treasure(level)) {
        drop(choices, asked, &options, ~0U,
             level->stocking.loot ? "treasurestyle is none" : "loot is 0");
    }
    if (!(options & TREASURE_CONCENTRATED)) {
        drop(choices, asked, &options, GUARDS, "only concentrated treasure (1) can be guarded");
    }
    if (text_equal(styles->names[STYLE_WALL], "none")) {
        drop(choices, asked, &options, TREASURE_HIDDEN | TREASURE_DOORED, "wallstyle is none");
    }
    if (level->shape.flow) {
        drop(choices, asked, &options, TREASURE_HIDDEN | TREASURE_DOORED | TREASURE_KEYED,
             "a flow says where the level's locks and hidden doors are");
    }
    level->trap_chance = choose_number(choices, KEY_TRAP_CHANCE, 0);
    if (level->trap_chance && !(has_role(choices, "trap", KEY_TRAP_CHANCE, true) &&
                                has_role(choices, "chest", KEY_TRAP_CHANCE, true))) {
        level->trap_chance = 0;
    }
    if (text_equal(styles->names[STYLE_CHEST], "none")) {
        drop(choices, asked, &options, TREASURE_KEYED | TREASURE_TRAPPED, "cheststyle is none");
    }
    const char *traps = styles->names[STYLE_TRAP] = choose_word(choices, KEY_TRAPSTYLE);
    if (text_equal(traps, "none")) {
        drop(choices, asked, &options, TREASURE_TRAPPED, "trapstyle is none");
    }
    if (level->trap_chance && text_equal(traps, "none")) {
        log_warning(choices->log, source_of(choices, KEY_TRAP_CHANCE),
                    "trap_chance is ignored: trapstyle is none");
        level->trap_chance = 0;
    }
    if (level->trap_chance &&
        (!plan_has_treasure(level) || text_equal(styles->names[STYLE_CHEST], "none"))) {
        log_warning(choices->log, source_of(choices, KEY_TRAP_CHANCE),
                    "trap_chance is ignored: there are no chests");
        level->trap_chance = 0;
    }
    level->treasure_options = options;
    if (options & TREASURE_TRAPPED || level->trap_chance) {
        choose_traps(choices, level);
    } else if (level->shape.flow) {
        // For its rooms of that purpose, which do without if there are none.
        const char *name = choose_style_name(choices, level, STYLE_TRAP);
        styles->traps = load_for_level(choices, STYLE_TRAP, "", name, level);
    }
}

static void choose_templates(const Choices *choices, LevelPlan *level)
{
    Assets *assets = choices->plan->assets;
    const char *name = choose_word(choices, KEY_PATCHSTYLE);
    name = level->styles.names[STYLE_PATCH] = name ? name : "twisty";
    if (text_equal(name, "none")) {
        log_error(choices->log, source_of(choices, KEY_PATCHSTYLE),
                  "patchstyle cannot be none: a patchwork is made of its templates");
        return;
    }
    level->shape.templates =
        shelf_load_templates(assets, find_style(choices, STYLE_PATCH, "", name, 0));
}

// The level's own walls stay. A rule that would have nothing to show is turned off.
static const Ornaments *lend_styles(Arena *arena, const Styles *styles)
{
    Ornaments *lent = arena_copy(arena, styles->ornaments, sizeof *lent);
    for (int situation = SITUATION_WALL3 + 1; situation < SITUATIONS; situation++) {
        StyleKind kind = ORNAMENT_ENTRY_KINDS[situation];
        Rule *rule = &lent->rules[situation];
        rule->style = kind == STYLE_ORNAMENT ? styles->decor
                      : kind == STYLE_FLOOR  ? styles->floor
                                             : NULL;
        rule->percent = rule->style || kind == STYLE_KINDS ? rule->percent : 0;
    }
    return lent;
}

static void choose_ornaments(const Choices *choices, LevelPlan *level)
{
    Assets *assets = choices->plan->assets;
    Styles *styles = &level->styles;
    const char *name = choose_word(choices, KEY_ORNAMENTSTYLE);
    if (name && !text_equal(name, "none") && text_equal(styles->names[STYLE_WALL], "none")) {
        log_warning(choices->log, source_of(choices, KEY_ORNAMENTSTYLE),
                    "ornamentstyle is ignored: wallstyle is none");
        name = "none";
    }
    styles->names[STYLE_ORNAMENT] = name;
    if (!name || text_equal(name, "none")) {
        return;
    }
    styles->ornaments =
        shelf_load_ornaments(assets, find_style(choices, STYLE_ORNAMENT, "", name, 0));
    if (styles->ornaments && styles->ornaments->lacks_entities) {
        styles->ornaments = lend_styles(choices->arena, styles);
    }
    const Setting *walls = choices->view->of[KEY_WALLSTYLE];
    bool has_own_walls = styles->ornaments != NULL;
    for (int wall = SITUATION_WALL1; has_own_walls && wall <= SITUATION_WALL3; wall++) {
        has_own_walls = styles->ornaments->rules[wall].style != NULL;
    }
    if (has_own_walls && walls && walls->section >= choices->view->of[KEY_ORNAMENTSTYLE]->section) {
        log_warning(choices->log, walls->source,
                    "wallstyle is ignored where ornamentstyle is %s, which has its own walls",
                    name);
    }
}

void choose_styles(const Choices *choices, LevelPlan *level)
{
    Styles *styles = &level->styles;
    styles->floor = choose_style(choices, STYLE_FLOOR, level);
    styles->wall = choose_style(choices, STYLE_WALL, level);
    keep_one_floor_and_wall(choices, styles);
    styles->monsters = choose_style(choices, STYLE_MONSTER, level);
    styles->decor = choose_style(choices, STYLE_DECOR, level);
    styles->chests = choose_style(choices, STYLE_CHEST, level);
    if (level->shape.layout && level->shape.layout->uses_templates) {
        choose_templates(choices, level);
    }
    if (level->shape.flow) {
        styles->names[STYLE_FLOW] = level->shape.flow->name;
    }
    if (level->shape.flow && text_equal(styles->names[STYLE_WALL], "none")) {
        log_error(choices->log, source_of(choices, KEY_WALLSTYLE),
                  "wallstyle cannot be none where a flow lays the level out: its rooms need walls");
    }
    choose_ornaments(choices, level);
    choose_terrain(choices, level);
    choose_doors(choices, level);
    choose_ways(choices, level);
    choose_treasure(choices, level);
    choose_treasure_options(choices, level);
}
