#include "stages/plan/terrain.h"

#include "stages/layout/layout.h"
#include "stages/plan/style_names.h"

enum { LEAST_USUAL_PERCENT = 16, MOST_USUAL_PERCENT = 24, MORE_IN_MUCH_ROCK = 10 };

// A layout or flow that the manifest names comes as it is drawn, unless it is a natural one.
static bool has_terrain_unasked(const Choices *choices, const Layout *layout, Random *random)
{
    int chance = choices->plan->generator->defaults.terrain_chance;
    bool is_left_open = !choices->view->of[KEY_LAYOUTSTYLE] && !choices->view->of[KEY_FLOW];
    return layout->is_natural || (is_left_open && random_percent(random, chance));
}

static bool has_only_bridges(const Style *style)
{
    for (size_t i = 0; i < style->entries.count; i++) {
        if (style->entries.items[i].entity->role == ROLE_TERRAIN) {
            return false;
        }
    }
    return true;
}

void choose_terrain(const Choices *choices, LevelPlan *level)
{
    Random random = random_stream(choices->level_seed, "usual terrain");
    int usual = random_between(&random, LEAST_USUAL_PERCENT, MOST_USUAL_PERCENT);
    // It takes a larger share of a sparse level for a river to get across.
    const Layout *layout = level->shape.layout;
    usual += layout && (layout->is_natural || level->shape.flow) ? MORE_IN_MUCH_ROCK : 0;
    int percent = choose_number(choices, KEY_TERRAIN, usual);
    bool is_asked = choices->view->of[KEY_TERRAIN] || choices->view->of[KEY_TERRAINSTYLE];
    if (!percent || level->edit || !layout ||
        !(is_asked || has_terrain_unasked(choices, layout, &random)) ||
        !has_role(choices, "terrain", KEY_TERRAIN, true)) {
        return;
    }
    const char *name = choose_style_name(choices, level, STYLE_TERRAIN);
    const Style *whole = load_usable_style(choices, STYLE_TERRAIN, "", name, level->difficulty);
    if (whole && has_only_bridges(whole)) {
        log_error(choices->log, whole->entries.items[0].source,
                  "terrainstyle %s has only bridges, and nothing for them to cross", name);
    }
    level->styles.names[STYLE_TERRAIN] = name;
    level->styles.terrain =
        whole ? style_at_difficulty(choices->arena, whole, level->difficulty) : NULL;
    level->terrain_percent = level->styles.terrain ? percent : 0;
}
