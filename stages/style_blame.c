#include "stages/style_blame.h"

#include <inttypes.h>

// The line of the entry that the culprit was drawn from, or else of the level.
static Source source_of(const LevelPlan *plan, const Object *culprit)
{
    const Styles *styles = &plan->styles;
    const Style *const used[] = {styles->floor,
                                 styles->decor,
                                 styles->monsters,
                                 styles->fountains,
                                 styles->horizontal_doors,
                                 styles->vertical_doors,
                                 styles->exits[WAY_BACK],
                                 styles->exits[WAY_ON],
                                 styles->exits[WAY_SIDE],
                                 styles->chests,
                                 styles->treasure};
    for (size_t i = 0; culprit && i < COUNT_OF(used); i++) {
        for (size_t n = 0; used[i] && n < used[i]->entries.count; n++) {
            if (used[i]->entries.items[n].object == culprit->entry) {
                return used[i]->entries.items[n].source;
            }
        }
    }
    return plan->source;
}

bool blame_refusal(Log *log, const LevelPlan *plan, const Proof *proof)
{
    return log_error(
        log, source_of(plan, proof->culprit), "%s (level seed %" PRIu64 ") failed its proof %s; %s",
        plan->path, plan->seed, proof->fault,
        proof->culprit ? "take that object out of its style" : "this is a bug in dungeonpack");
}

void blame_with_warning(Log *log, const LevelPlan *plan, const Proof *proof,
                        const char *consequence)
{
    log_warning(log, source_of(plan, proof->culprit), "%s %s, so %s",
                proof->culprit ? proof->culprit->archetype->name : "a gate or a key",
                proof->culprit ? proof->culprit_reason : "cannot be counted on", consequence);
}
