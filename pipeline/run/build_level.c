#include "run/build_level.h"

#include "core/bounds.h"
#include "model/generator.h"
#include "run/style_blame.h"
#include "stages/layout/adopt.h"

#include <inttypes.h>

enum { MOST_ATTEMPTS = 200 };

static Outcome attempt(Level *level)
{
    Outcome outcome = ACCEPTED;
    for (const Step *step = level->plan->generator->steps;
         outcome == ACCEPTED && (step->try_to || step->run); step++) {
        if (step->try_to) {
            outcome = step->try_to(level);
        } else {
            step->run(level);
        }
        arena_reset(level->scratch);
    }
    return outcome;
}

static bool prove_and_measure(Built *built)
{
    const Level *level = &built->level;
    Scene scene = level_scene(level);

    Point way_on = port_point(level, WAY_ON);
    scene.goal = arena_copy(level->arena, &way_on, sizeof way_on);
    scene.way_on = plan_way(level->plan, WAY_ON) ? scene.goal : NULL;
    built->proof = prove(level->arena, arena_copy(level->arena, &scene, sizeof scene));
    if (built->proof.fault) {
        return false;
    }
    Points route = proof_route(level->scratch, &built->proof, scene.entry, way_on);
    built->figures = measure_level(&built->proof, route);
    arena_free(level->scratch);
    discount_entities(&built->figures, level->layers[LAYER_DECOR]);
    if (level->flow_sites) {
        count_by_flow(&built->figures, level->rooms.count, level->connections.count);
    }
    return true;
}

// How one of the level's conditions has fared over all attempts.
typedef struct {
    const Condition *condition;
    int tried, met;
    int64_t best;
} Tally;

typedef LIST(Tally) Tallies;

static Tallies start_tallies(Arena *arena, const LevelPlan *plan)
{
    Conditions conditions = conditions_on_level(arena, plan->requirements, plan->number);
    Tallies tallies = {0};
    for (size_t i = 0; i < conditions.count; i++) {
        PUSH(arena, tallies, (Tally){.condition = &conditions.items[i]});
    }
    return tallies;
}

static bool meets_requirements(const Built *built, Tallies tallies)
{
    bool meets_all = true;
    for (size_t i = 0; i < tallies.count; i++) {
        Tally *tally = &tallies.items[i];
        int64_t value = built->figures.of[figure_named(tally->condition->figure)];
        int64_t shortfall = condition_shortfall(tally->condition, value);
        if (!tally->tried++ || shortfall < condition_shortfall(tally->condition, tally->best)) {
            tally->best = value;
        }
        tally->met += !shortfall;
        meets_all = meets_all && !shortfall;
    }
    return meets_all;
}

// Blames the condition that was met the least often.
static bool report_unmet(Log *log, const LevelPlan *plan, Tallies tallies)
{
    const Tally *hardest = tallies.items;
    for (size_t i = 1; i < tallies.count; i++) {
        hardest = tallies.items[i].met < hardest->met ? &tallies.items[i] : hardest;
    }
    const Condition *condition = hardest->condition;
    return log_error(log, condition->source,
                     "%s did not meet '%s'%s in %d draw%s; the best %s seen was %" PRId64,
                     plan->path, condition_text(log->arena, condition),
                     hardest->met ? " together with its other conditions" : "", hardest->tried,
                     plural(hardest->tried), condition->figure, hardest->best);
}

static bool report_exhausted(Log *log, const LevelPlan *plan, const Built *built)
{
    Buffer reasons = {.arena = log->arena};
    for (int outcome = 0; outcome < OUTCOMES; outcome++) {
        if (built->retries[outcome]) {
            buffer_format(&reasons, "%s%s %d", reasons.length ? ", " : "",
                          outcome_name((Outcome)outcome), built->retries[outcome]);
        }
    }
    return log_error(
        log, plan->source,
        "%s (level seed %" PRIu64
        ") did not come out in %d attempts (%s); try a larger size or another orientation",
        plan->path, plan->seed, MOST_ATTEMPTS, buffer_string(&reasons));
}

static bool report_no_space(Log *log, const LevelPlan *plan, Point needed)
{
    const Shape *shape = &plan->shape;
    bool too_narrow = shape->width && needed.x > shape->width;
    if (needed.x > MAX_SIDE || needed.y > MAX_SIDE) {
        return log_error(log, plan->source,
                         "flow %s needs a map of %dx%d, and the limit is %d squares a side",
                         plan->styles.names[STYLE_FLOW], needed.x, needed.y, MAX_SIDE);
    }
    return log_error(log, shape->size_source,
                     "%s %d is too small for flow %s: %dx%d fits, and so does a map whose xsize "
                     "and ysize are unset",
                     too_narrow ? "xsize" : "ysize", too_narrow ? shape->width : shape->height,
                     plan->styles.names[STYLE_FLOW], needed.x, needed.y);
}

static bool build_hand_edit(Log *log, const LevelPlan *plan, Built *built, Tallies tallies)
{
    built->level = level_start(log->arena, plan, plan->seed);
    adopt_hand_edit(&built->level);
    bool is_sound = prove_and_measure(built);
    const Proof *proof = &built->proof;
    Source source = proof_source(proof, built->level.layers[LAYER_ROOM], plan->edit);
    if (!is_sound) {
        return log_error(log, source, "cannot be %s: %s", plan->path, proof->fault);
    }
    if (proof->doubt) {
        log_warning(log, source, "%s is in doubt: %s", plan->path, proof->doubt);
    }
    return meets_requirements(built, tallies) || report_unmet(log, plan, tallies);
}

// Decor moves nothing else, so what would make a level impossible can be left out of it.
static bool prove_generated(Log *log, Built *built)
{
    if (prove_and_measure(built)) {
        return true;
    }
    const Proof refusal = built->proof;
    const Rules *rules = built->level.plan->game->rules;
    PlacedList *decor = &built->level.layers[LAYER_DECOR];
    size_t kept = 0;
    for (size_t i = 0; i < decor->count; i++) {
        if (rules->effect_of(decor->items[i]).kind == EFFECT_NONE) {
            decor->items[kept++] = decor->items[i];
        }
    }
    decor->count = kept;
    if (!prove_and_measure(built)) {
        return blame_refusal(log, built->level.plan, &built->proof);
    }
    blame_with_warning(log, built->level.plan, &refusal,
                       "it is left out of the levels that it would make impossible");
    return true;
}

static void warn_of_unmet_threat(Log *log, const Level *level)
{
    const Stocking *asked = &level->plan->stocking;
    if (level->threat_unmet && is_threat_asked(asked) && !level->plan->parent) {
        log_warning(log, asked->threat_source,
                    "some levels miss their threat by more than 10%%: %s", level->threat_unmet);
    }
}

bool build_level(Log *log, const LevelPlan *plan, Built *built)
{
    Arena *arena = log->arena;
    Tallies tallies = start_tallies(arena, plan);
    *built = (Built){0};
    if (plan->edit) {
        return build_hand_edit(log, plan, built, tallies);
    }
    Level *level = &built->level;
    Point size_needed = {0, 0};
    for (uint64_t number = 0; number < MOST_ATTEMPTS; number++) {
        // Most levels are accepted at once. Only the others pay for memory that can be given back.
        Arena *workspace = number == 0 ? arena : number == 1 ? arena_child(arena) : level->arena;
        if (number > 1) {
            arena_reset(workspace);
        }
        *level = level_start(workspace, plan, seed_with_number(plan->seed, number));
        Outcome outcome = attempt(level);
        if (outcome == ACCEPTED && !prove_generated(log, built)) {
            return false;
        }
        outcome =
            outcome == ACCEPTED && !meets_requirements(built, tallies) ? RETRY_UNMET : outcome;
        if (outcome == ACCEPTED && built->proof.doubt) {
            blame_with_warning(log, plan, &built->proof, "some levels are in doubt");
        }
        if (outcome == ACCEPTED) {
            warn_of_unmet_threat(log, level);
            return true;
        }
        built->retries[outcome]++;
        size_needed = size_needed.x ? size_needed : level->size_needed;
    }
    if (built->retries[RETRY_NO_SPACE] == MOST_ATTEMPTS) {
        return report_no_space(log, plan, size_needed);
    }
    return built->retries[RETRY_UNMET] ? report_unmet(log, plan, tallies)
                                       : report_exhausted(log, plan, built);
}
