#include "stages/build.h"

#include "stages/decorate/decorate.h"
#include "stages/layout/layout.h"
#include "stages/link/link.h"
#include "stages/styling/styling.h"
#include "stages/treasure/treasure.h"

#include <inttypes.h>

enum { MOST_ATTEMPTS = 200 };

static Outcome attempt(Level *level)
{
    Outcome outcome = lay_out(level);
    if (outcome == ACCEPTED) {
        outcome = site_hoards(level);
    }
    if (outcome == ACCEPTED) {
        outcome = site_side_exit(level);
    }
    if (outcome != ACCEPTED) {
        return outcome;
    }
    measure_walls(level);
    place_floors(level);
    place_walls_and_doors(level);
    place_room(level);
    place_exits(level);
    place_sign(level);
    place_monsters(level);
    place_treasure(level);
    place_fountain(level);
    place_ornaments(level);
    place_decor(level);
    return ACCEPTED;
}

static bool report_exhausted(Report *report, const LevelPlan *plan, const Built *built)
{
    Buffer reasons = {.arena = report->arena};
    for (int outcome = 0; outcome < OUTCOMES; outcome++) {
        if (built->retries[outcome]) {
            buffer_format(&reasons, "%s%s %d", reasons.length ? ", " : "",
                          outcome_name((Outcome)outcome), built->retries[outcome]);
        }
    }
    return report_error(
        report, plan->source,
        "%s (level seed %" PRIu64
        ") did not come out in %d attempts (%s); try a larger size or another orientation",
        plan->path, plan->seed, MOST_ATTEMPTS, buffer_string(&reasons));
}

bool build_level(Report *report, const LevelPlan *plan, Built *built)
{
    Arena *arena = report->arena;
    *built = (Built){0};
    Level *level = &built->level;
    for (uint64_t number = 0; number < MOST_ATTEMPTS; number++) {
        // Most levels are accepted at once. Only the others pay for memory that can be given back.
        Arena *workspace = number == 0 ? arena : number == 1 ? arena_child(arena) : level->arena;
        if (number > 1) {
            arena_reset(workspace);
        }
        *level =
            (Level){.arena = workspace, .plan = plan, .seed = seed_with_number(plan->seed, number)};
        Outcome outcome = attempt(level);
        if (outcome != ACCEPTED) {
            built->retries[outcome]++;
            continue;
        }
        Scene scene = level_scene(level);
        built->proof = prove(workspace, arena_copy(workspace, &scene, sizeof scene));
        if (built->proof.fault) {
            return report_error(report, plan->source,
                                "%s (level seed %" PRIu64
                                ") failed its proof %s; this is a bug in dungeonpack",
                                plan->path, plan->seed, built->proof.fault);
        }
        built->figures =
            measure_level(&built->proof, proof_route(workspace, &built->proof, scene.entry,
                                                     way_square(level, WAY_ON)));
        return true;
    }
    return report_exhausted(report, plan, built);
}
