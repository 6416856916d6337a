#include "run/pool.h"

#include <locale.h>
#include <pthread.h>

typedef enum { STARTED, WORKING, WORKED, FINISHING, FINISHED } Stage;

typedef struct {
    Arena arena;
    void *job;
    Stage stage;
    int neighbours_met;
    size_t weight;
} Slot;

typedef struct {
    const Jobs *jobs;
    Slot *slots;
    locale_t locale;       // the calling thread's, which a new thread does not inherit
    pthread_mutex_t mutex; // guards all below, and each slot's stage and count
    pthread_cond_t changed;
    size_t started, delivered;
    size_t weight; // of the jobs between those two
    bool all_started, stopping, refused, out_of_memory;
} Pool;

static Slot *slot_of(const Pool *pool, size_t number)
{
    return &pool->slots[number % pool->jobs->window];
}

static void meet_if_worked(Pool *pool, size_t earlier_number)
{
    Slot *earlier = slot_of(pool, earlier_number);
    Slot *later = slot_of(pool, earlier_number + 1);
    if (earlier->stage == WORKED && later->stage == WORKED) {
        pool->jobs->meet(earlier->job, later->job);
        earlier->neighbours_met++;
        later->neighbours_met++;
    }
}

static bool can_finish(const Pool *pool, size_t number)
{
    const Slot *slot = slot_of(pool, number);
    bool is_last = pool->all_started && number + 1 == pool->started;
    return slot->stage == WORKED && slot->neighbours_met + (number == 0) + is_last == 2;
}

// Called and left with the mutex held, which it gives up meanwhile.
static void run_step(Pool *pool, size_t number)
{
    Slot *slot = slot_of(pool, number);
    bool is_work = slot->stage == STARTED;
    slot->stage = is_work ? WORKING : FINISHING;
    pthread_mutex_unlock(&pool->mutex);
    bool had_memory =
        arena_guard(&slot->arena, is_work ? pool->jobs->work : pool->jobs->finish, slot->job);
    pthread_mutex_lock(&pool->mutex);
    if (!had_memory) {
        pool->out_of_memory = pool->stopping = true;
    } else if (is_work && pool->jobs->finish) {
        slot->stage = WORKED;
        if (number > 0) {
            meet_if_worked(pool, number - 1);
        }
        if (number + 1 < pool->started) {
            meet_if_worked(pool, number);
        }
    } else {
        slot->stage = FINISHED;
    }
    pthread_cond_broadcast(&pool->changed);
}

// Does the oldest step that can be done, or else waits for a change.
static void step_or_wait(Pool *pool)
{
    for (size_t number = pool->delivered; number < pool->started; number++) {
        if (slot_of(pool, number)->stage == STARTED || can_finish(pool, number)) {
            run_step(pool, number);
            return;
        }
    }
    pthread_cond_wait(&pool->changed, &pool->mutex);
}

static void *run_worker(void *context)
{
    Pool *pool = context;
    uselocale(pool->locale);
    pthread_mutex_lock(&pool->mutex);
    while (!pool->stopping) {
        step_or_wait(pool);
    }
    pthread_mutex_unlock(&pool->mutex);
    return NULL;
}

// The slot is the calling thread's alone here. Its arena leaves through that thread's guard.
static void start_next(Pool *pool)
{
    Slot *slot = slot_of(pool, pool->started);
    pthread_mutex_unlock(&pool->mutex);
    arena_reset(&slot->arena);
    slot->job = arena_alloc(&slot->arena, 1, pool->jobs->job_size);
    bool started = pool->jobs->start(pool->jobs->context, slot->job, &slot->arena);
    slot->weight = started && pool->jobs->weigh ? pool->jobs->weigh(slot->job) : 0;
    pthread_mutex_lock(&pool->mutex);
    pool->weight += slot->weight;
    slot->stage = STARTED;
    slot->neighbours_met = 0;
    pool->started += started;
    pool->all_started = !started;
    pthread_cond_broadcast(&pool->changed);
}

static void deliver_next(Pool *pool)
{
    const Jobs *jobs = pool->jobs;
    Slot *slot = slot_of(pool, pool->delivered);
    pthread_mutex_unlock(&pool->mutex);
    bool accepted = jobs->deliver(jobs->context, slot->job);
    // A slot keeps its memory for the next job, unless that is more than its share.
    if (slot->weight > jobs->most_weight / jobs->window) {
        arena_free(&slot->arena);
    }
    pthread_mutex_lock(&pool->mutex);
    pool->weight -= slot->weight;
    pool->delivered++;
    pool->refused = !accepted;
}

static bool has_room(const Pool *pool)
{
    const Jobs *jobs = pool->jobs;
    size_t count = pool->started - pool->delivered;
    bool must_meet = jobs->meet && count < SMALLEST_WINDOW;
    return count < jobs->window && (!jobs->weigh || pool->weight < jobs->most_weight || must_meet);
}

static void conduct(void *context)
{
    Pool *pool = context;
    pthread_mutex_lock(&pool->mutex);
    while (!pool->stopping && !pool->refused &&
           !(pool->all_started && pool->delivered == pool->started)) {
        if (!pool->all_started && has_room(pool)) {
            start_next(pool);
        } else if (slot_of(pool, pool->delivered)->stage == FINISHED) {
            deliver_next(pool);
        } else {
            step_or_wait(pool);
        }
    }
    pthread_mutex_unlock(&pool->mutex);
}

bool pool_run(Log *log, const Jobs *jobs)
{
    Arena *arena = log->arena;
    Pool pool = {.jobs = jobs,
                 .slots = NEW_ARRAY(arena, Slot, jobs->window),
                 .locale = uselocale((locale_t)0),
                 .mutex = PTHREAD_MUTEX_INITIALIZER,
                 .changed = PTHREAD_COND_INITIALIZER};
    for (size_t i = 0; i < jobs->window; i++) {
        pool.slots[i].arena.parent = arena;
    }
    pthread_t *workers = NEW_ARRAY(arena, pthread_t, jobs->threads);
    int running = 0;
    while (running + 1 < jobs->threads &&
           pthread_create(&workers[running], NULL, run_worker, &pool) == 0) {
        running++;
    }
    // The workers must be stopped before a failed allocation may unwind past `pool`.
    bool had_memory = arena_guard(arena, conduct, &pool);
    pthread_mutex_lock(&pool.mutex);
    pool.stopping = true;
    pthread_cond_broadcast(&pool.changed);
    pthread_mutex_unlock(&pool.mutex);
    for (int i = 0; i < running; i++) {
        pthread_join(workers[i], NULL);
    }
    for (size_t i = 0; i < jobs->window; i++) {
        arena_free(&pool.slots[i].arena);
    }
    if (!had_memory || pool.out_of_memory) {
        arena_exhausted(arena);
    }
    if (running + 1 < jobs->threads) {
        log_warning(log, (Source){0}, "only %d of %d threads could be started", running + 1,
                    jobs->threads);
    }
    return !pool.refused;
}
