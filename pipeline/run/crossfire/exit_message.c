#include "run/crossfire/exit_message.h"

#include "run/crossfire/game_keys.h"
#include "stages/layout/layout.h"
#include "stages/plan/style_names.h"

// The game takes no lists or ranges, so it is given what this level drew.
static const char *value_for_game(Arena *arena, const Assets *assets, const Setting *setting,
                                  const LevelPlan *level)
{
    StyleKind kind = style_kind_of(setting->key);
    if (kind != STYLE_KINDS) {
        return level->styles.names[kind];
    }
    switch (setting->key) {
    case KEY_LAYOUTSTYLE:
        return text_equal(game_layout(assets, level->shape.layout->name), level->shape.layout->name)
                   ? level->shape.layout->name
                   : NULL;
    case KEY_LAYOUTOPTIONS1:
        return text_format(arena, "%d",
                           level->shape.layout == &ONION ? swap_onion_bits(level->shape.options1)
                                                         : level->shape.options1);
    case KEY_XSIZE:
        return text_format(arena, "%d", level->shape.width);
    case KEY_YSIZE:
        return text_format(arena, "%d", level->shape.height);
    case KEY_EXIT_ON_FINAL_MAP:
        return setting->low ? NULL : "no";
    case KEY_RANDOM_SEED:
    case KEY_DUNGEON_LEVEL:
    case KEY_DUNGEON_DEPTH:
        return NULL;
    default:
        break;
    }
    Setting lowest = *setting;
    lowest.high = lowest.low;
    if (KEYS[setting->key].kind == VALUE_SWITCH) {
        return setting->low ? "1" : "0";
    }
    return setting->text ? setting->text : setting_value(arena, &lowest);
}

const char *translate_to_game(Arena *arena, const Plan *plan, const Chain *chain,
                              const LevelPlan *level)
{
    LevelPlan next;
    plan_level(plan, chain, level->number + 1, arena, &next);
    const View *view = &span_of(chain, next.number)->view;
    Buffer message = {.arena = arena};
    buffer_format(&message, "dungeon_level %d\ndungeon_depth %d\n", next.number, chain->last + 1);
    for (size_t i = 0; i < GAME_KEY_COUNT; i++) {
        const char *value = view->of[GAME_KEYS[i]] && game_reads(plan->assets, GAME_KEYS[i])
                                ? value_for_game(arena, plan->assets, view->of[GAME_KEYS[i]], &next)
                                : NULL;
        if (value) {
            buffer_format(&message, "%s %s\n", KEYS[GAME_KEYS[i]].name, value);
        }
    }
    return buffer_string(&message);
}
