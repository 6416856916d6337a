// The sweep command: builds and proves a manifest's levels for a range of seeds, and writes
// nothing.
#include "run/sweep/findings.h"

#include "run/pool.h"
#include "run/project.h"

enum { JOBS_PER_THREAD = 8, LARGE_AREA = 100000, FAILURES_SHOWN = 5 };

typedef struct {
    Command *command;
    const Plan *plan;
    Findings *findings;
    // Of the next job to start:
    Seed seed;
    PlanCursor cursor;
    bool all_started;
    // Of the seed being delivered:
    bool failed, qualifies;
    size_t delivered, total;
} Sweep;

typedef struct {
    Seed seed;
    bool ends_seed;
    Report report;
    LevelPlan plan;
    Built built[2];
    Drawn drawn[2];
    size_t count;
} Job;

static bool start_level(void *context, void *job_memory, Arena *arena)
{
    Sweep *sweep = context;
    Job *job = job_memory;
    if (sweep->all_started) {
        return false;
    }
    Chain chain = sweep->plan->chains.items[sweep->cursor.chain];
    chain_set_pack_seed(&chain, sweep->seed);
    plan_level(sweep->plan, &chain, chain.first + sweep->cursor.levels_done++, arena, &job->plan);
    if (job->plan.number == chain.last) {
        sweep->cursor = (PlanCursor){(sweep->cursor.chain + 1) % sweep->plan->chains.count, 0};
        job->ends_seed = sweep->cursor.chain == 0;
    }
    job->seed = sweep->seed;
    job->report.arena = arena;
    sweep->all_started = job->ends_seed && sweep->seed++ == sweep->findings->last_seed;
    // Another seed may draw a style that is faulty.
    return !sweep->command->report->errors;
}

static void build(void *job_memory)
{
    Job *job = job_memory;
    for (const LevelPlan *plan = &job->plan; plan && !job->report.errors;
         plan = plan->side, job->count++) {
        if (build_level(&job->report, plan, &job->built[job->count])) {
            job->drawn[job->count] =
                entries_drawn(job->report.arena, &job->built[job->count].level);
        } else {
            job->built[job->count].proof = (Proof){0}; // what was given up has no figures
        }
    }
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

static bool deliver_level(void *context, void *job_memory)
{
    Sweep *sweep = context;
    Findings *findings = sweep->findings;
    const Job *job = job_memory;
    for (size_t i = 0; i < job->count; i++) {
        note_level(findings, job->seed, &job->built[i], job->drawn[i]);
    }
    if (job->report.errors && !sweep->failed && findings->failed_seeds++ < FAILURES_SHOWN) {
        PUSH(findings->arena, findings->failures,
             (Failure){job->seed, message_text(findings->arena, &job->report.messages.items[0])});
    }
    sweep->failed = sweep->failed || job->report.errors;
    sweep->qualifies =
        sweep->qualifies && !sweep->failed && meets(findings->where, &job->built[0].figures);
    if (job->ends_seed && sweep->qualifies && findings->where.count) {
        PUSH(findings->arena, findings->qualifying, job->seed);
    }
    if (job->ends_seed) {
        sweep->failed = false;
        sweep->qualifies = true;
    }
    return command_progress(sweep->command, ++sweep->delivered, sweep->total);
}

static void read_seeds(Command *command, Findings *findings)
{
    const char *range = command_option(command, OPTION_SEEDS);
    Source flag = in_file(option_flag(OPTION_SEEDS));
    Report quiet = {.arena = command->arena};
    Slice ends[2];
    split_range(slice_of(range ? range : ""), &ends[0], &ends[1]);
    const Setting *first = setting_parse(&quiet, flag, KEY_RANDOM_SEED, ends[0]);
    const Setting *last = setting_parse(&quiet, flag, KEY_RANDOM_SEED, ends[1]);
    if (!first || !last || first->text[0] == '-' || last->text[0] == '-' ||
        first->seed > last->seed) {
        report_error(command->report, flag, "needs a range of seeds from 0 up, such as 1..1000");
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
        report_error(command->report, flag,
                     "cannot be '%s': it takes " CONDITION_USAGE ", quoted for the shell", where);
    }
    for (size_t i = 0; i < findings->where.count; i++) {
        check_figure_name(command->report, &findings->where.items[i]);
    }
}

static dp_status sweep(Command *command)
{
    Findings *findings = NEW(command->arena, Findings);
    findings->arena = command->arena;
    Sweep state = {.command = command, .findings = findings, .qualifies = true};
    Jobs jobs = {.context = &state,
                 .job_size = sizeof(Job),
                 .start = start_level,
                 .work = build,
                 .deliver = deliver_level};
    read_seeds(command, findings);
    read_conditions(command, findings);
    command_threads(command, &jobs.threads);
    const Project *project = project_load(command, command->arguments[0]);
    if (!project) {
        return DP_ERROR;
    }
    note_pinned_chains(command->report, &project->manifest, option_flag(OPTION_SEEDS));
    state.plan = &project->plan;
    state.seed = findings->first_seed;
    Seed more_seeds = findings->last_seed - findings->first_seed;
    state.total = more_seeds < UINT32_MAX ? (size_t)(more_seeds + 1) * state.plan->level_count : 0;
    jobs.window =
        (size_t)jobs.threads * (state.plan->largest_area < LARGE_AREA ? JOBS_PER_THREAD : 1);
    if (!pool_run(command->report, &jobs) || command->report->errors ||
        !print_findings(command, findings)) {
        return DP_ERROR;
    }
    return findings->failed_seeds ? DP_CHECK_FAILED : DP_OK;
}

dp_status dp_sweep(dp_session *session, const char *manifest)
{
    return run_command(session, sweep, manifest, NULL);
}
