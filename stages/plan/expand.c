// Turns a manifest's sections into chains, and checks every level of them.
#include "stages/plan/choices.h"

#include "core/bounds.h"
#include "core/numbers.h"
#include "stages/emit/format.h"
#include "stages/plan/branches.h"
#include "stages/plan/flows.h"
#include "stages/plan/inherit.h"
#include "stages/plan/spans.h"
#include "stages/plan/stocking.h"
#include "stages/prove/figures.h"

typedef struct {
    Plan *plan;
    Log *log;
    const Manifest *manifest;
} Expansion;

static const char *text_of(const View *view, KeyId key, const char *unset)
{
    return view->of[key] ? view->of[key]->text : unset;
}

static int number_of(const View *view, KeyId key, int unset)
{
    return view->of[key] ? view->of[key]->low : unset;
}

static bool check_names(Assets *assets, const Setting *setting)
{
    switch (setting->key) {
    case KEY_LAYOUTSTYLE:
        return check_layout_names(assets->log, setting, assets->generator);
    case KEY_PACING:
        return check_pacing(assets->log, setting);
    default:
        return check_style_names(assets, setting);
    }
}

// The section without the settings that name something unknown, which are reported.
static Section checked(Expansion *expansion, const Section *section)
{
    Section sound = {.source = section->source};
    for (size_t i = 0; i < section->settings.count; i++) {
        const Setting *setting = section->settings.items[i];
        for (size_t c = 0; c < setting->conditions.count; c++) {
            check_figure_name(expansion->log, &setting->conditions.items[c],
                              expansion->plan->assets->generator->figure_count);
        }
        if (setting->key == KEY_LINK_SOURCE_MAP &&
            !expansion->plan->assets->generator->defaults.takes_after_origin) {
            log_note(expansion->log, setting->source,
                     "link_source_map has no effect before generator 2");
        }
        if (check_names(expansion->plan->assets, setting)) {
            PUSH(expansion->log->arena, sound.settings, setting);
        }
    }
    return sound;
}

static void add_requirement(Arena *arena, Chain *chain, const Setting *setting, LevelSet levels)
{
    if (setting) {
        PUSH(arena, chain->requirements, (Requirement){levels, setting->conditions});
    }
}

// Conditions add to those of the wider sections, where every other setting replaces the one before.
// Each section's are held once, so that sections which overlap take no more memory than others.
static void collect_requirements(Arena *arena, const ChainSection *section, const View *top,
                                 const View *view, Chain *chain)
{
    LevelSet all = level_range(arena, chain->first, chain->last);
    add_requirement(arena, chain, top->of[KEY_REQUIRE], all);
    if (view->of[KEY_REQUIRE] != top->of[KEY_REQUIRE]) {
        add_requirement(arena, chain, view->of[KEY_REQUIRE], all);
    }
    for (size_t i = 0; i < section->levels.count; i++) {
        const LevelSection *levels = &section->levels.items[i];
        add_requirement(arena, chain, section_get(&levels->section, KEY_REQUIRE), levels->numbers);
    }
}

static void check_game(const Assets *assets)
{
    for (size_t i = 0; i < assets->lacks.count; i++) {
        log_error(assets->log, in_file(assets->game_folder),
                  "the game lacks %s, which levels are built with", assets->lacks.items[i]);
    }
}

void plan_read_pack_keys(Log *log, const Section *section, Plan *plan)
{
    const Reader *reader = plan->assets->reader;
    View *top = NEW(log->arena, View);
    view_overlay(top, section);
    plan->name = text_of(top, KEY_PACK, "pack");
    plan->version = text_of(top, KEY_VERSION, "0.1.0");
    plan->seed = text_of(top, KEY_RANDOM_SEED, "0");
    plan->generator = plan->assets->generator;
    plan->map_root = text_of(top, KEY_MAP_ROOT, text_format(log->arena, "/%s", plan->name));
    plan->formats = formats_chosen(log, plan->generator, top->of[KEY_FORMAT], reader->usual_format);
    const Setting *root = top->of[KEY_MAP_ROOT] ? top->of[KEY_MAP_ROOT] : top->of[KEY_PACK];
    const char *objection = reader->world->objection_to_root(plan->map_root);
    if (root && objection) {
        log_error(log, root->source, "the maps cannot go under %s: %s; set another map_root",
                  plan->map_root, objection);
    }
    const Setting *game = top->of[KEY_GAME];
    if (game && !text_equal(game->text, "required")) {
        log_error(
            log, game->source,
            "game cannot be '%.*s': it takes 'required'; the game's folder is given with --game",
            QUOTED(slice_of(game->text)));
    }
}

// A copy whose [level] sections have been checked too.
static ChainSection with_checked_levels(Expansion *expansion, const ChainSection *section)
{
    ChainSection sound = {section->section, section->name, {0}};
    for (size_t i = 0; i < section->levels.count; i++) {
        const LevelSection *levels = &section->levels.items[i];
        PUSH(expansion->log->arena, sound.levels,
             (LevelSection){checked(expansion, &levels->section), levels->numbers});
    }
    return sound;
}

static const Entity *final_exit(Assets *assets, const Setting *setting)
{
    const Entity *exit = assets->reader->entity_named(assets, setting->source, setting->text);
    if (!exit) {
        return NULL;
    }
    Fitted fitted = assets->reader->fit_exit(assets->log->arena, exit);
    if (!fitted.entity) {
        log_error(assets->log, setting->source, "final_exit_archetype cannot be %s: %s",
                  setting->text, fitted.objection);
    }
    return fitted.entity;
}

static bool check_limits(Expansion *expansion, const View *view, const Chain *chain, Source section)
{
    int length = chain->last - chain->first + 1;
    if (length > MAX_CHAIN_LEVELS) {
        return log_error(expansion->log, view->of[KEY_DUNGEON_DEPTH]->source,
                         "%d levels are more than the limit of %d a chain", length,
                         MAX_CHAIN_LEVELS);
    }
    expansion->plan->level_count += (size_t)length * (size_t)number_of(view, KEY_COUNT, 1);
    return expansion->plan->level_count <= MAX_PACK_LEVELS ||
           refuse_pack_size(expansion->log,
                            view->of[KEY_COUNT] ? view->of[KEY_COUNT]->source : section);
}

// Adds up the levels before any chain is made, so that refusing too many takes no time or memory.
// A chain that inherits is taken to be as short as it could be.
static bool check_pack_size(const Expansion *expansion, const View *top)
{
    int64_t levels = 0;
    for (size_t i = 0; i < expansion->manifest->chains.count; i++) {
        const ChainSection *chain = &expansion->manifest->chains.items[i];
        const Section *section = &chain->section;
        View view = *top;
        view_overlay(&view, section);
        int length =
            number_of(&view, KEY_DUNGEON_DEPTH, 0) - number_of(&view, KEY_DUNGEON_LEVEL, 1) + 1;
        bool counts = length > 1 && length <= MAX_CHAIN_LEVELS && !number_of(&view, KEY_INHERIT, 0);
        bool is_doubled = number_of(&view, KEY_SIDE_DUNGEONS, 0) == 100 && !chain->levels.count;
        levels +=
            (int64_t)(counts ? length : 1) * number_of(&view, KEY_COUNT, 1) * (1 + is_doubled);
        if (levels > MAX_PACK_LEVELS) {
            return refuse_pack_size(expansion->log, view.of[KEY_COUNT] ? view.of[KEY_COUNT]->source
                                                                       : section->source);
        }
    }
    return true;
}

void chain_set_pack_seed(Chain *chain, Seed pack_seed)
{
    const Setting *own = chain->spans[0].view.of[KEY_RANDOM_SEED];
    bool is_pinned = own && own->section == SCOPE_CHAIN;
    // A seed that is the chain's own owes nothing to the chain's name.
    Seed seed = is_pinned || chain->is_bare
                    ? seed_with_number(is_pinned ? own->seed : pack_seed, (uint64_t)chain->copy)
                    : seed_with_text(pack_seed, slice_of(chain->name));
    chain->pack_seed = pack_seed;
    chain->seed = seed_with_number(seed, (uint64_t)chain->reroll);
}

static void add_chains(Expansion *expansion, const ChainSection *section, const View *top)
{
    Plan *plan = expansion->plan;
    Arena *arena = expansion->log->arena;
    Section sound = checked(expansion, &section->section);
    View view = *top;
    view_overlay(&view, &sound);
    prefer_branches(expansion->log, &view);
    Chain chain = {.origin.way = WAY_BACK,
                   .final.way = WAY_ON,
                   .inherited = inherit_settings(expansion->plan->assets, &view)};
    chain.first = number_of(&view, KEY_DUNGEON_LEVEL, 1);
    chain.last = max_int(chain.first, number_of(&view, KEY_DUNGEON_DEPTH, 0));
    if (!check_limits(expansion, &view, &chain, sound.source)) {
        return;
    }
    ChainSection sections = with_checked_levels(expansion, section);
    divide_into_spans(expansion->log, &sections, &view, &chain);
    collect_requirements(arena, section, top, &view, &chain);
    if (view.of[KEY_FINAL_EXIT_ARCHETYPE]) {
        chain.final.exit = final_exit(plan->assets, view.of[KEY_FINAL_EXIT_ARCHETYPE]);
    }
    chain.is_bare = expansion->manifest->bare;
    chain.reroll = number_of(&view, KEY_REROLL, 0);
    for (int i = 1; i <= number_of(&view, KEY_COUNT, 1) && !log_is_full(expansion->log); i++) {
        chain.name =
            view.of[KEY_COUNT] ? text_format(arena, "%s-%d", section->name, i) : section->name;
        chain.title = expansion->manifest->bare ? plan->name : chain.name;
        chain.index = plan->chains.count;
        chain.copy = i;
        chain_set_pack_seed(&chain, top->of[KEY_RANDOM_SEED] ? top->of[KEY_RANDOM_SEED]->seed : 0);
        const char *folded = text_lower(arena, slice_of(chain.name));
        if (table_get(&plan->chain_names, slice_of(folded)) && !expansion->log->errors) {
            log_error(expansion->log, sound.source, "two chains are named %s", chain.name);
        }
        table_put(arena, &plan->chain_names, folded,
                  arena_copy(arena, &chain.index, sizeof chain.index));
        PUSH(arena, plan->chains, chain);
    }
}

bool plan_owns_path(const Plan *plan, Arena *arena, const char *path)
{
    const char *root = text_format(arena, "%s/", plan->map_root);
    if (!text_starts(path, root) || !text_starts(path_name(path), "level")) {
        return false;
    }
    const char *folder = path_folder(arena, path + strlen(root));
    return table_get(&plan->chain_names, slice_of(text_lower(arena, slice_of(folder))));
}

// NULL if the key names what cannot be a hand-made map.
static const Setting *outside_map(Expansion *expansion, const Chain *chain, const Setting *setting)
{
    Arena *arena = expansion->log->arena;
    const char *folder = text_format(arena, "%s/%s/", expansion->plan->map_root, chain->name);
    bool is_folder = text_starts(folder, setting->text) && folder[strlen(setting->text)] == '/';
    if (is_folder || plan_owns_path(expansion->plan, arena, setting->text)) {
        log_error(expansion->log, setting->source,
                  "%s must be a hand-made map, not %s the pack's own levels",
                  KEYS[setting->key].name, is_folder ? "a folder of" : "one of");
        return NULL;
    }
    return setting;
}

static void join_to_hand_made_maps(Expansion *expansion, Chain *chain)
{
    Assets *assets = expansion->plan->assets;
    const World *world = assets->reader->world;
    const View *view = &chain->spans[0].view;
    const Setting *x = view->of[KEY_ORIGIN_X];
    const Setting *y = view->of[KEY_ORIGIN_Y];
    const Setting *origin =
        view->of[KEY_ORIGIN_MAP] ? outside_map(expansion, chain, view->of[KEY_ORIGIN_MAP]) : NULL;
    const Setting *final =
        view->of[KEY_FINAL_MAP] ? outside_map(expansion, chain, view->of[KEY_FINAL_MAP]) : NULL;
    if (origin) {
        if (!x != !y) {
            log_warning(expansion->log, x ? x->source : y->source,
                        "%s is not set, and is taken to be 0", x ? "origin_y" : "origin_x");
        }
        Point square = {x ? x->low : 0, y ? y->low : 0};
        chain->origin.path = origin->text;
        chain->origin.junction = world->join_origin(assets, origin, x || y ? &square : NULL);
    } else if ((x || y) && !view->of[KEY_ORIGIN_MAP]) {
        log_warning(expansion->log, x ? x->source : y->source,
                    "origin_x and origin_y are ignored without origin_map");
    }
    if (final) {
        chain->final.path = final->text;
        chain->final.junction =
            world->join_final(assets, final, number_of(view, KEY_EXIT_ON_FINAL_MAP, true));
    }
}

static void choose_map_properties(const Plan *plan, Chain *chain)
{
    Assets *assets = plan->assets;
    const World *world = assets->reader->world;
    if (!world->chain_properties || !plan->generator->defaults.takes_after_origin) {
        return;
    }
    const Chain *root = chain;
    while (root->hosts[WAY_BACK] && !root->spans[0].view.of[KEY_REGION]) {
        root = root->hosts[WAY_BACK];
    }
    ChainPlace place = {text_format(assets->log->arena, "%s/%s", plan->map_root, chain->name),
                        chain->spans[0].view.of, root->spans[0].view.of};
    chain->map_properties = world->chain_properties(assets, &place);
}

// False if the level's mistakes had all been reported before.
static bool rehearse_level(const Expansion *expansion, Arena *arena, const Chain *chain, int number)
{
    Plan *plan = expansion->plan;
    const Log before = *expansion->log;
    LevelPlan level;
    plan_level(plan, chain, number, arena, &level);
    plan->largest_area = max_int(plan->largest_area, likely_area(&level.shape));
    plan->side_count += level.side != NULL;
    return expansion->log->errors == before.errors ||
           expansion->log->messages.count > before.messages.count;
}

// Plans every level once, which loads its styles and brings its mistakes to light. A span that only
// repeats its mistakes is given up, or they would fill the report and hide the others.
static void rehearse(const Expansion *expansion)
{
    const Plan *plan = expansion->plan;
    Log *log = expansion->log;
    Arena *scratch = arena_child(log->arena);
    bool *is_given_up = NULL; // by span, which the copies of a chain share
    for (PlanCursor next = {0}, at = next;
         !log_is_full(log) && plan_total_levels(plan) <= MAX_PACK_LEVELS &&
         plan_advance(plan, &next);
         at = next) {
        const Chain *chain = &plan->chains.items[at.chain];
        if (!is_given_up || (chain->copy == 1 && at.levels_done == 0)) {
            is_given_up = NEW_ARRAY(log->arena, bool, chain->span_count);
        }
        int number = chain->first + at.levels_done;
        bool *given_up = &is_given_up[span_of(chain, number) - chain->spans];
        *given_up = *given_up || !rehearse_level(expansion, scratch, chain, number);
        arena_reset(scratch);
    }
    arena_free(scratch);
}

bool plan_expand(const Manifest *manifest, Assets *assets, Plan *plan)
{
    Log *log = assets->log;
    *plan = (Plan){.assets = assets};
    Expansion expansion = {.plan = plan, .log = log, .manifest = manifest};
    Section sound = checked(&expansion, &manifest->top);
    View top = {0};
    view_overlay(&top, &sound);
    plan_read_pack_keys(log, &sound, plan);
    check_game(assets);
    if (!check_pack_size(&expansion, &top)) {
        return false;
    }
    for (size_t i = 0; i < manifest->chains.count && plan->level_count <= MAX_PACK_LEVELS; i++) {
        add_chains(&expansion, &manifest->chains.items[i], &top);
    }
    if (plan->level_count > MAX_PACK_LEVELS) {
        return false;
    }
    join_branches(log, plan);
    for (size_t i = 0; i < plan->chains.count; i++) {
        join_to_hand_made_maps(&expansion, &plan->chains.items[i]);
        choose_map_properties(plan, &plan->chains.items[i]);
    }
    if (formats_ship_patches(plan->formats)) {
        plan->patched = assets->reader->world->patched_maps(assets);
    }
    rehearse(&expansion);
    if (plan->level_count + plan->side_count > MAX_PACK_LEVELS) {
        log_error(log, manifest->top.source,
                  "with its side dungeons the pack would have more than the limit of %d levels",
                  MAX_PACK_LEVELS);
    }
    return !log->errors;
}
