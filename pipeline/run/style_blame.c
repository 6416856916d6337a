#include "run/style_blame.h"

#include <inttypes.h>

// The line of the entry that the culprit was drawn from, or else of the level.
static Source source_of(Arena *arena, const LevelPlan *plan, const Entity *culprit)
{
    StyleList styles = plan_styles(arena, plan);
    for (size_t i = 0; culprit && i < styles.count; i++) {
        const Style *style = styles.items[i];
        for (size_t n = 0; n < style->entries.count; n++) {
            if (style->entries.items[n].entity == culprit->entry) {
                return style->entries.items[n].source;
            }
        }
    }
    return plan->source;
}

bool blame_refusal(Log *log, const LevelPlan *plan, const Proof *proof)
{
    return log_error(
        log, source_of(log->arena, plan, proof->culprit),
        "%s (level seed %" PRIu64 ") failed its proof %s; %s", plan->path, plan->seed, proof->fault,
        proof->culprit ? "take that object out of its style" : "this is a bug in dungeonpack");
}

void blame_with_warning(Log *log, const LevelPlan *plan, const Proof *proof,
                        const char *consequence)
{
    log_warning(log, source_of(log->arena, plan, proof->culprit), "%s %s, so %s",
                proof->culprit ? proof->culprit->kind : "a gate or a key",
                proof->culprit ? proof->culprit_reason : "cannot be counted on", consequence);
}
