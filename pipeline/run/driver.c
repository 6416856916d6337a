#include "run/driver.h"

#include "core/numbers.h"
#include "run/hand_made_exits.h"
#include "run/pool.h"
#include "stages/link/link.h"
#include "stages/plan/flows.h"
#include "stages/prove/chain.h"

#include <inttypes.h>

// Enough jobs to keep each thread busy past a slow level, unless the levels are huge.
enum { JOBS_PER_THREAD = 5, SQUARES_IN_FLIGHT = 750000 };

typedef struct {
    Command *command;
    const Drive *drive;
    // Of the next level to start:
    Seed seed;
    PlanCursor cursor;
    size_t started; // with this seed
    bool all_started;
    // Of the seed being delivered:
    bool has_failed;
    ChainProof quest;
    HandMadeExits exits;
    size_t delivered, total; // with all seeds; the total is 0 if it is too large to count
} Driver;

typedef struct {
    const Drive *drive;
    FinishedLevel level;
    bool starts_chain;
    // By port of the main level:
    Point *beyond;
    const LevelPlan **far_levels; // those that have to be built again; NULL for the other ports
} Job;

static void move_on(Driver *driver, bool ends_seed)
{
    const Drive *drive = driver->drive;
    plan_advance(drive->plan, &driver->cursor);
    if (ends_seed) {
        driver->all_started = !drive->seeds || driver->seed == drive->seeds->last;
        driver->seed++;
        driver->cursor = drive->first;
        driver->started = 0;
    }
}

static Chain chain_with_seed(const Driver *driver, size_t index)
{
    Chain chain = driver->drive->plan->chains.items[index];
    if (driver->drive->seeds) {
        chain_set_pack_seed(&chain, driver->seed);
    }
    return chain;
}

static bool leads_to_main_level(const PortPlan *port)
{
    return port->path && !port->junction && !port->level.is_side;
}

// Whether the pool will let the job that was started last meet this level's.
static bool will_meet(const Driver *driver, const Job *job, LevelId other)
{
    LevelId own = job->level.plan.id;
    return other.chain == own.chain && ((other.number == own.number - 1 && driver->started > 1) ||
                                        (other.number == own.number + 1 && !job->level.is_last));
}

static void plan_far_levels(const Driver *driver, Job *job)
{
    Arena *arena = job->level.log.arena;
    const LevelPlan *plan = &job->level.plan;
    job->beyond = NEW_ARRAY(arena, Point, plan->ports.count);
    job->far_levels = NEW_ARRAY(arena, const LevelPlan *, plan->ports.count);
    for (size_t i = 0; i < plan->ports.count; i++) {
        const PortPlan *port = &plan->ports.items[i];
        if (leads_to_main_level(port) && !will_meet(driver, job, port->level)) {
            Chain chain = chain_with_seed(driver, port->level.chain);
            LevelPlan *far = NEW(arena, LevelPlan);
            plan_level(driver->drive->plan, &chain, port->level.number, arena, far);
            job->far_levels[i] = far;
        }
    }
}

static bool plan_job(void *context, void *job_memory, Arena *arena)
{
    Driver *driver = context;
    const Drive *drive = driver->drive;
    Log *log = driver->command->log;
    Job *job = job_memory;
    if (driver->all_started) {
        return false;
    }
    Chain chain = chain_with_seed(driver, driver->cursor.chain);
    job->drive = drive;
    job->starts_chain = driver->cursor.levels_done == 0;
    job->level.log.arena = arena;
    job->level.pack_seed = driver->seed;
    job->level.is_last = ++driver->started == drive->count;
    plan_level(drive->plan, &chain, chain.first + driver->cursor.levels_done, arena,
               &job->level.plan);
    plan_far_levels(driver, job);
    if (log->errors && drive->seeds) {
        log_note(log, job->level.plan.source, "this happens with seed %" PRIu64, driver->seed);
    }
    move_on(driver, job->level.is_last);
    return !log->errors;
}

static size_t count_squares(const void *job_memory)
{
    const Job *job = job_memory;
    const LevelPlan *plan = &job->level.plan;
    int farthest = 0; // they are built one at a time
    for (size_t i = 0; i < plan->ports.count; i++) {
        const LevelPlan *far = job->far_levels[i];
        farthest = max_int(farthest, far ? likely_area(&far->shape) : 0);
    }
    return (size_t)farthest + (size_t)likely_area(&plan->shape) +
           (plan->side ? (size_t)likely_area(&plan->side->shape) : 0);
}

// Its warnings are left for its own job to give.
static void find_far_port(Job *job, size_t port)
{
    Log local = {.arena = arena_child(job->level.log.arena)};
    Built far;
    if (build_level(&local, job->far_levels[port], &far)) {
        job->beyond[port] =
            far_end(&job->level.plan.ports.items[port], job->level.plan.path, &far.level);
    } else {
        log_merge(&job->level.log, &local);
    }
    arena_free(local.arena);
}

static void build(void *job_memory)
{
    Job *job = job_memory;
    FinishedLevel *level = &job->level;
    const LevelPlan *plans[] = {&level->plan, level->plan.side};
    for (size_t i = 0; i < COUNT_OF(plans) && plans[i]; i++) {
        Built *built = &level->built[level->count++];
        if (!build_level(&level->log, plans[i], built)) {
            built->proof = (Proof){0}; // an attempt that was given up proves nothing
            return;
        }
    }
    for (size_t port = 0; port < level->plan.ports.count; port++) {
        if (job->far_levels[port]) {
            find_far_port(job, port);
        }
    }
}

// Notes where the job's main level arrives on `other`, if a port leads there.
static void learn_port(Job *job, const Level *other)
{
    const LevelPlan *plan = &job->level.plan;
    for (size_t i = 0; i < plan->ports.count; i++) {
        const PortPlan *port = &plan->ports.items[i];
        if (port->path && !port->junction && same_level(port->level, other->plan->id)) {
            job->beyond[i] = far_end(port, plan->path, other);
        }
    }
}

static void exchange_squares(void *earlier_memory, void *later_memory)
{
    Job *earlier = earlier_memory;
    Job *later = later_memory;
    if (!earlier->level.is_last && !earlier->level.log.errors && !later->level.log.errors) {
        learn_port(earlier, &later->level.built[0].level);
        learn_port(later, &earlier->level.built[0].level);
    }
}

static void link_and_prepare(void *job_memory)
{
    Job *job = job_memory;
    Built *built = job->level.built;
    if (job->level.log.errors) {
        return;
    }
    if (job->level.plan.side) {
        learn_port(job, &built[1].level);
        link_level(&built[1].level,
                   (Point[WAYS]){[WAY_BACK] = port_point(&built[0].level, FIRST_SIDE_PORT)});
    }
    link_level(&built[0].level, job->beyond);
    job->level.prepared = job->drive->prepare(job->drive->context, &job->level);
}

static Points branch_squares(const Level *level)
{
    Points squares = {0};
    for (size_t i = 0; i < level->ports.count; i++) {
        if (level->plan->ports.items[i].way > WAY_SIDE) {
            PUSH(level->arena, squares, port_point(level, i));
        }
    }
    return squares;
}

static bool prove_quest(ChainProof *quest, Job *job)
{
    FinishedLevel *level = &job->level;
    if (job->starts_chain) {
        arena_reset(quest->arena);
        *quest = (ChainProof){.arena = quest->arena};
    }
    for (size_t i = 0; i < level->count; i++) {
        const Built *built = &level->built[i];
        const LevelPlan *plan = built->level.plan;
        LevelClaim claim = {plan->path,
                            plan->quest.seals.count,
                            {plan_way(plan, WAY_ON), port_point(&built->level, WAY_ON)},
                            branch_squares(&built->level)};
        const char *fault = chain_proof_add(quest, claim, &built->proof.quest);
        if (fault) {
            return log_error(&level->log, level->plan.source, "the quest cannot be proven: %s: %s",
                             plan->path, fault);
        }
    }
    return true;
}

// A part of the plan gets the proofs that need nothing outside that part.
static bool prove_across_levels(Driver *driver, Job *job)
{
    const Drive *drive = driver->drive;
    FinishedLevel *level = &job->level;
    bool has_all_keys = drive->first.levels_done == 0;
    bool is_whole = drive->count == drive->plan->level_count;
    bool proven = !has_all_keys || prove_quest(&driver->quest, job);
    for (size_t i = 0; proven && i < level->count; i++) {
        proven = hand_made_exits_add(&driver->exits, &level->log, &level->built[i].level);
    }
    return proven &&
           (!is_whole || !level->is_last || hand_made_exits_check(&driver->exits, &level->log));
}

static bool deliver(void *context, void *job_memory)
{
    Driver *driver = context;
    const Drive *drive = driver->drive;
    Command *command = driver->command;
    Job *job = job_memory;
    FinishedLevel *level = &job->level;
    driver->has_failed =
        driver->has_failed || level->log.errors || !prove_across_levels(driver, job);
    if (!drive->seeds) {
        log_merge(command->log, &level->log);
        if (driver->has_failed) {
            return false;
        }
        link_junctions(command->log, &level->built[0].level);
    }
    if (level->is_last) {
        driver->has_failed = false;
        hand_made_exits_forget_levels(&driver->exits);
    }
    return drive->take(drive->context, level) &&
           command_progress(command, ++driver->delivered, driver->total);
}

bool drive_levels(Command *command, const Drive *drive)
{
    Seed more_seeds = drive->seeds ? drive->seeds->last - drive->seeds->first : 0;
    Driver driver = {
        .command = command,
        .drive = drive,
        .seed = drive->seeds ? drive->seeds->first : 0,
        .cursor = drive->first,
        .all_started = drive->count == 0,
        .quest = {.arena = arena_child(command->arena)},
        .exits = hand_made_exits_start(command->arena, drive->plan),
        .total = more_seeds < UINT32_MAX ? (size_t)(more_seeds + 1) * drive->count : 0,
    };
    Jobs jobs = {.context = &driver,
                 .job_size = sizeof(Job),
                 .start = plan_job,
                 .weigh = count_squares,
                 .most_weight = SQUARES_IN_FLIGHT,
                 .work = build,
                 .meet = exchange_squares,
                 .finish = link_and_prepare,
                 .deliver = deliver};
    if (!command_threads(command, &jobs.threads)) {
        return false;
    }
    if (driver.total) {
        jobs.threads = clamp_int((int64_t)driver.total, 1, jobs.threads);
    }
    jobs.window = jobs.threads == 1 ? SMALLEST_WINDOW : JOBS_PER_THREAD * (size_t)jobs.threads;
    return command_progress(command, 0, driver.total) && pool_run(command->log, &jobs) &&
           !command->log->errors;
}
