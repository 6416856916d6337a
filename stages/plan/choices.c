#include "stages/plan/choices.h"

#include "core/bounds.h"
#include "core/numbers.h"
#include "stages/plan/branches.h"
#include "stages/plan/hand_edit.h"
#include "stages/plan/landscape.h"
#include "stages/plan/quest.h"
#include "stages/plan/stocking.h"

int choose_number(const Choices *choices, KeyId key, int unset)
{
    const Setting *setting = choices->view->of[key];
    if (!setting || setting->low == setting->high) {
        return setting ? setting->low : unset;
    }
    Random random = random_stream(choices->level_seed, KEYS[key].name);
    return random_between(&random, setting->low, setting->high);
}

const char *choose_word(const Choices *choices, KeyId key)
{
    const Setting *setting = choices->view->of[key];
    if (!setting) {
        return NULL;
    }
    Random random = random_stream(choices->level_seed, KEYS[key].name);
    return setting->words.items[random_below(&random, (int)setting->words.count)];
}

Source source_of(const Choices *choices, KeyId key)
{
    return choices->view->of[key] ? choices->view->of[key]->source : choices->source;
}

bool refuse_for_role(Log *log, const Setting *setting, const char *role)
{
    return log_error(log, setting->source, "%s %s needs the role %s, and no tile of the kit has it",
                     KEYS[setting->key].name, setting_value(log->arena, setting), role);
}

bool has_role(const Choices *choices, const char *role, KeyId key, bool asked)
{
    bool lacks = strings_have(choices->plan->assets->lacking_roles, role);
    if (lacks && asked && choices->view->of[key]) {
        refuse_for_role(choices->log, choices->view->of[key], role);
    }
    return !lacks;
}

static int choose_difficulty(const Choices *choices, int depth)
{
    // The game counts its levels from 0, unless it is told where to start.
    depth -= has_game_balance(choices) && !choices->view->of[KEY_DUNGEON_LEVEL];
    int fixed = choose_number(choices, KEY_DIFFICULTY, 0);
    int64_t increase = choose_number(choices, KEY_DIFFICULTY_INCREASE, DECIMAL_ONE);
    return fixed ? fixed : clamp_int(depth * increase / DECIMAL_ONE, 1, KEYS[KEY_DIFFICULTY].high);
}

const char *level_path(Arena *arena, const Plan *plan, const Chain *chain, int number)
{
    return text_format(arena, "%s/%s/level%d", plan->map_root, chain->name, number);
}

// Such an exit could not know the square to arrive on, and none would lead back.
static void check_room_exits(const Choices *choices, const LevelPlan *level)
{
    const HandMadeRoom *room = plan_hand_made_room(level);
    for (size_t i = 0; room && i < room->entities.count; i++) {
        const Entity *entity = room->entities.items[i].entity;
        if (entity_has(entity, ENTITY_LEADS_AWAY) &&
            plan_owns_path(choices->plan, choices->arena,
                           path_resolve(choices->arena, level->path, entity->target.map))) {
            log_error(choices->log, level->source,
                      "room %s has an exit to %s, and a room cannot lead to the pack's own levels",
                      room->name, entity->target.map);
        }
    }
}

void plan_level(const Plan *plan, const Chain *chain, int number, Arena *arena, LevelPlan *level)
{
    Log *log = plan->assets->log;
    const Span *span = span_of(chain, number);
    Seed seed = seed_with_number(chain->seed, (uint64_t)number);
    bool is_new_view = number == span->first;
    Choices choices = {plan, log, arena, &span->view, chain->seed, seed, span->source, is_new_view};
    const Setting *name = span->view.of[KEY_DUNGEON_NAME];
    *level = (LevelPlan){
        .id = {chain->index, number, false},
        .chain = chain->name,
        .number = number,
        .path = level_path(arena, plan, chain, number),
        .dungeon_name = name ? name->text : chain->title,
        .source = span->source,
        .seed = seed_with_number(seed, (uint64_t)span->reroll),
        .difficulty = choose_difficulty(&choices, depth_of(chain, number)),
        .darkness = choose_number(&choices, KEY_DARKNESS, 0),
        .outdoor = choose_number(&choices, KEY_OUTDOOR, false),
        .multiple_floors = choose_number(&choices, KEY_MULTIPLE_FLOORS, false),
        .sign =
            choose_number(&choices, KEY_SIGN, true) && has_role(&choices, "sign", KEY_SIGN, true),
        .decor_percent = choose_number(&choices, KEY_DECOROPTIONS, 0) > 1
                             ? 100
                             : plan->generator->defaults.decor_percent,
        .stocking = choose_stocking(&choices),
        .game = plan->assets->game,
        .generator = plan->generator,
        .map_properties = chain->map_properties,
        .inherited = chain->inherited,
        .requirements = chain->requirements,
    };
    choose_ports(&choices, chain, level);
    if (strlen(level->path) + strlen("-side") > MAX_MAP_PATH_LENGTH) {
        log_error(choices.log, span->source,
                  "the paths of chain %s are longer than the limit of %d bytes; shorten its "
                  "name or map_root",
                  chain->name, MAX_MAP_PATH_LENGTH);
    }
    if (is_new_view) {
        warn_of_idle_keys(&choices, chain);
    }
    choose_quest(&choices, chain, level);
    if (!choose_hand_edit(&choices, level)) {
        choose_shape(&choices,
                     level->quest.sanctum ? level->quest.sanctum : choose_named_room(&choices),
                     &level->shape);
    }
    choose_styles(&choices, level);
    level->landscape = choose_landscape(&choices, level);
    check_quest(&choices, level);
    choose_extras(&choices, level);
    check_room_exits(&choices, level);
}

bool plan_advance(const Plan *plan, PlanCursor *cursor)
{
    if (cursor->chain == plan->chains.count) {
        return false;
    }
    const Chain *chain = &plan->chains.items[cursor->chain];
    if (chain->first + cursor->levels_done++ == chain->last) {
        *cursor = (PlanCursor){cursor->chain + 1, 0};
    }
    return true;
}

bool plan_next(const Plan *plan, PlanCursor *cursor, Arena *arena, LevelPlan *level)
{
    PlanCursor at = *cursor;
    if (!plan_advance(plan, cursor)) {
        return false;
    }
    const Chain *chain = &plan->chains.items[at.chain];
    plan_level(plan, chain, chain->first + at.levels_done, arena, level);
    return true;
}
