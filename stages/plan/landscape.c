#include "stages/plan/landscape.h"

#include "core/numbers.h"
#include "stages/layout/layout.h"

enum {
    SQUARES_PER_TERRACE = 10,
    FEWEST_USUAL_TERRACES = 2,
    MOST_USUAL_TERRACES = 8,
    FLOW_TERRACES = 5
};

// A key that stands in a wider section than the cause is a default, and may be for other levels.
static void warn_of_idle(const Choices *choices, KeyId key, KeyId cause, const char *reason)
{
    const Setting *const *set = choices->view->of;
    if (set[key] && (!set[cause] || set[key]->section >= set[cause]->section)) {
        log_warning(choices->log, set[key]->source, "%s is ignored: %s", KEYS[key].name, reason);
    }
}

static bool can_have_one(const Choices *choices, const LevelPlan *level)
{
    KeyId asker = choices->view->of[KEY_LANDSCAPE] ? KEY_LANDSCAPE : KEY_HEIGHTMAP;
    if (level->edit || !level->shape.layout) {
        return false;
    }
    if (level->shape.layout == &SUPERBLOCK) {
        warn_of_idle(choices, asker, KEY_LAYOUTSTYLE, "a superblock level has heights of its own");
        return false;
    }
    if (!level->styles.wall) {
        warn_of_idle(choices, asker, KEY_WALLSTYLE,
                     "a level with no wall style can have no cliffs");
    }
    return level->styles.wall != NULL;
}

bool wants_landscape(const Choices *choices)
{
    return choose_number(choices, KEY_LANDSCAPE, choices->view->of[KEY_HEIGHTMAP] != NULL);
}

LandscapePlan choose_landscape(const Choices *choices, const LevelPlan *level)
{
    const Setting *picture = choices->view->of[KEY_HEIGHTMAP];
    const Setting *wish = choices->view->of[KEY_LANDSCAPE];
    if (wish ? !wish->high : !picture) {
        warn_of_idle(choices, KEY_TERRACES, KEY_LANDSCAPE, "there is no landscape");
        warn_of_idle(choices, KEY_HEIGHTMAP, KEY_LANDSCAPE, "there is no landscape");
    }
    if (!wants_landscape(choices) || !can_have_one(choices, level)) {
        return (LandscapePlan){0, NULL};
    }
    // A flow's level may have no size yet.
    int side = max_int(level->shape.width, level->shape.height);
    int usual =
        side ? clamp_int(1 + side / SQUARES_PER_TERRACE, FEWEST_USUAL_TERRACES, MOST_USUAL_TERRACES)
             : FLOW_TERRACES;
    return (LandscapePlan){
        choose_number(choices, KEY_TERRACES, usual),
        picture ? table_get(&choices->plan->assets->heightmaps, slice_of(picture->text)) : NULL};
}
