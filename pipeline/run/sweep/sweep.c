// The sweep command: builds and proves a manifest's levels for a range of seeds, and writes
// nothing.
#include "run/sweep/findings.h"

#include "run/driver.h"
#include "run/project.h"

enum { FAILURES_SHOWN = 5 };

typedef struct {
    Findings *findings;
    bool failed, qualifies; // of the seed at hand
} Sweep;

static void *list_drawn(const void *context, const FinishedLevel *level)
{
    (void)context;
    Drawn *drawn = NEW_ARRAY(level->log.arena, Drawn, level->count);
    for (size_t i = 0; i < level->count; i++) {
        drawn[i] = entries_drawn(level->log.arena, &level->built[i].level);
    }
    return drawn;
}

static bool meets(Conditions conditions, const Figures *figures)
{
    for (size_t i = 0; i < conditions.count; i++) {
        if (condition_shortfall(&conditions.items[i],
                                figures->of[figure_named(conditions.items[i].figure)])) {
            return false;
        }
    }
    return true;
}

static const Message *first_error(const Log *log)
{
    const Message *message = log->messages.items;
    while (message->severity != SEVERITY_ERROR) {
        message++;
    }
    return message;
}

static bool take_level(void *context, const FinishedLevel *level)
{
    Sweep *sweep = context;
    Findings *findings = sweep->findings;
    const Drawn *drawn = level->prepared;
    Seed seed = level->pack_seed;
    for (size_t i = 0; i < level->count; i++) {
        note_level(findings, seed, &level->built[i], drawn ? drawn[i] : (Drawn){0});
    }
    if (level->log.errors && !sweep->failed && findings->failed_seeds++ < FAILURES_SHOWN) {
        PUSH(findings->arena, findings->failures,
             (Failure){seed, message_text(findings->arena, first_error(&level->log))});
    }
    sweep->failed = sweep->failed || level->log.errors;
    sweep->qualifies =
        sweep->qualifies && !sweep->failed && meets(findings->where, &level->built[0].figures);
    if (level->is_last && sweep->qualifies && findings->where.count) {
        PUSH(findings->arena, findings->qualifying, seed);
    }
    if (level->is_last) {
        sweep->failed = false;
        sweep->qualifies = true;
    }
    return true;
}

static void read_seeds(Command *command, Findings *findings)
{
    const char *range = command_option(command, OPTION_SEEDS);
    Source flag = in_file(option_flag(OPTION_SEEDS));
    Log quiet = {.arena = command->arena};
    Slice ends[2];
    split_range(slice_of(range ? range : ""), &ends[0], &ends[1]);
    const Setting *first = setting_parse(&quiet, flag, KEY_RANDOM_SEED, ends[0]);
    const Setting *last = setting_parse(&quiet, flag, KEY_RANDOM_SEED, ends[1]);
    if (!first || !last || first->text[0] == '-' || last->text[0] == '-' ||
        first->seed > last->seed) {
        log_error(command->log, flag, "needs a range of seeds from 0 up, such as 1..1000");
        return;
    }
    findings->first_seed = first->seed;
    findings->last_seed = last->seed;
}

static void read_conditions(Command *command, Findings *findings)
{
    const char *where = command_option(command, OPTION_WHERE);
    Source flag = in_file(option_flag(OPTION_WHERE));
    if (where && !conditions_parse(command->arena, flag, slice_of(where), &findings->where)) {
        log_error(command->log, flag,
                  "cannot be '%s': it takes " CONDITION_USAGE ", quoted for the shell", where);
    }
    for (size_t i = 0; i < findings->where.count; i++) {
        check_figure_name(command->log, &findings->where.items[i], FIGURES);
    }
}

static dp_status sweep(Command *command)
{
    Findings *findings = NEW(command->arena, Findings);
    findings->arena = command->arena;
    int threads;
    read_seeds(command, findings);
    read_conditions(command, findings);
    command_threads(command, &threads);
    const Project *project =
        project_load_with_seed(command, command->arguments[0], findings->first_seed);
    if (!project) {
        return DP_ERROR;
    }
    findings->figure_count = project->plan.generator->figure_count;
    note_pinned_chains(command->log, &project->manifest, option_flag(OPTION_SEEDS));
    Drive drive = {.plan = &project->plan,
                   .count = project->plan.level_count,
                   .seeds = &(SeedRange){findings->first_seed, findings->last_seed},
                   .context = &(Sweep){.findings = findings, .qualifies = true},
                   .prepare = list_drawn,
                   .take = take_level};
    if (!drive_levels(command, &drive) || !print_findings(command, findings)) {
        return DP_ERROR;
    }
    return findings->failed_seeds ? DP_CHECK_FAILED : DP_OK;
}

dp_status dp_sweep(dp_session *session, const char *manifest)
{
    return run_command(session, sweep, NEEDS_FIRST, manifest, NULL);
}
