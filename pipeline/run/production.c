#include "run/production.h"

#include "core/numbers.h"
#include "run/pool.h"
#include "stages/pack/index.h"
#include "stages/prove/chain.h"

// Enough jobs to keep each thread busy past a slow level, unless the levels are huge.
enum { JOBS_PER_THREAD = 6, SQUARES_IN_FLIGHT = 1000000 };

typedef struct {
    Command *command;
    const Order *order;
    PlanCursor cursor;
    size_t started, delivered;
    ChainProof chain;
} Production;

typedef struct {
    const Order *order;
    PlanCursor cursor;
    Report report;
    Product product;
    Point beyond[WAYS];
} Job;

static bool start_level(void *context, void *job_memory, Arena *arena)
{
    Production *production = context;
    Job *job = job_memory;
    job->order = production->order;
    job->report.arena = arena;
    job->cursor = production->cursor;
    return production->started++ < job->order->count &&
           plan_advance(job->order->plan, &production->cursor);
}

static void build(void *job_memory)
{
    Job *job = job_memory;
    Product *product = &job->product;
    plan_again(job->order->plan, job->cursor, job->report.arena, &product->plan);
    for (const LevelPlan *plan = &product->plan; plan; plan = plan->side) {
        if (!build_level(&job->report, plan, &product->built[product->count++])) {
            return;
        }
    }
}

// Harmless between two chains, whose ends lead to no generated level.
static void exchange_squares(void *earlier_memory, void *later_memory)
{
    Job *earlier = earlier_memory;
    Job *later = later_memory;
    if (!earlier->report.errors && !later->report.errors) {
        earlier->beyond[WAY_ON] = way_square(&later->product.built[0].level, WAY_BACK);
        later->beyond[WAY_BACK] = way_square(&earlier->product.built[0].level, WAY_ON);
    }
}

static void link_and_encode(void *job_memory)
{
    Job *job = job_memory;
    Product *product = &job->product;
    if (job->report.errors) {
        return;
    }
    Buffer lines = {.arena = job->report.arena};
    if (product->plan.side) {
        job->beyond[WAY_SIDE] = way_square(&product->built[1].level, WAY_BACK);
        link_level(&product->built[1].level,
                   (Point[WAYS]){[WAY_BACK] = way_square(&product->built[0].level, WAY_SIDE)});
    }
    link_level(&product->built[0].level, job->beyond);
    Edition edition = {job->order->plan->name, job->order->images};
    Output output = {.script = {.arena = job->report.arena}};
    for (size_t i = 0; i < product->count; i++) {
        write_level_files(&edition, &product->built[i].level, job->order->formats, &output);
        add_index_line(&lines, &product->built[i]);
    }
    product->parcel.files = output.files;
    product->script = buffer_slice(&output.script);
    product->sheets = output.sheets;
    product->index_lines = buffer_slice(&lines);
    parcel_seal(job->report.arena, job->order->packing, &product->parcel);
}

static bool prove_chain(Production *production, const Product *product)
{
    const LevelPlan *plan = &product->plan;
    ChainProof *chain = &production->chain;
    // Of a chain that is made from its middle on, the keys are not all there to be found.
    if (production->order->first.levels_done) {
        return true;
    }
    if (plan->destinations[WAY_BACK].junction || !plan->destinations[WAY_BACK].path) {
        arena_reset(chain->arena);
        *chain = (ChainProof){.arena = chain->arena};
    }
    for (size_t i = 0; i < product->count; i++) {
        const Built *built = &product->built[i];
        const char *path = built->level.plan->path;
        const LevelPlan *own = built->level.plan;
        LevelClaim claim = {path,
                            own->quest.seals.count,
                            {own->destinations[WAY_ON].path, way_square(&built->level, WAY_ON)}};
        const char *fault = chain_proof_add(chain, claim, &built->proof.quest);
        if (fault) {
            return report_error(production->command->report, plan->source,
                                "the quest cannot be proven: %s: %s", path, fault);
        }
    }
    return true;
}

static bool deliver_level(void *context, void *job_memory)
{
    Production *production = context;
    Command *command = production->command;
    const Job *job = job_memory;
    report_merge(command->report, &job->report);
    if (job->report.errors) {
        return false;
    }
    if (!prove_chain(production, &job->product)) {
        return false;
    }
    link_junctions(command->report, &job->product.built[0].level);
    return job->order->take(job->order->context, &job->product) &&
           command_progress(command, ++production->delivered, job->order->count);
}

Order whole_order(const Plan *plan, const Packing *packing)
{
    return (Order){
        .plan = plan, .packing = packing, .formats = plan->formats, .count = plan->level_count};
}

bool produce(Command *command, const Order *order)
{
    Production production = {command, order, order->first,
                             0,       0,     {.arena = arena_child(command->arena)}};
    Jobs jobs = {&production,      sizeof(Job),     1,
                 order->window,    start_level,     build,
                 exchange_squares, link_and_encode, deliver_level};
    if (!command_threads(command, &jobs.threads)) {
        return false;
    }
    jobs.threads = clamp_int((int64_t)order->count, 1, jobs.threads);
    if (!jobs.window) {
        int roomy = jobs.threads == 1 ? SMALLEST_WINDOW : JOBS_PER_THREAD * jobs.threads;
        jobs.window = (size_t)clamp_int(SQUARES_IN_FLIGHT / order->plan->largest_area,
                                        jobs.threads + 1, roomy);
    }
    return command_progress(command, 0, order->count) && pool_run(command->report, &jobs);
}
