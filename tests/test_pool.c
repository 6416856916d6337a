// The thread pool. The callbacks only take notes, since no check may fail on a worker's thread.
#include "tests/support/test.h"

#include "core/numbers.h"
#include "run/pool.h"

#include <pthread.h>
#include <sched.h>

enum { NEVER = -1, FIRST_HEAVY = 50 };

typedef struct {
    int count;
    int refused, greedy; // the job that `deliver` refuses, and the one that asks too much memory
    bool meets;
    size_t weight, most_weight; // of each job from FIRST_HEAVY on, and of all at once
    pthread_t caller;
    int started, delivered, most_at_once, most_heavy_at_once, wrong;
} Run;

typedef struct {
    const Run *run;
    Arena *arena;
    int number;
    int *square, earlier_square, later_square, sum;
} Job;

static bool start(void *context, void *memory, Arena *arena)
{
    Run *run = context;
    Job *job = memory;
    run->wrong += job->square || !pthread_equal(pthread_self(), run->caller);
    if (run->started == run->count) {
        return false;
    }
    *job = (Job){.run = run, .arena = arena, .number = run->started++};
    run->most_at_once = max_int(run->most_at_once, run->started - run->delivered);
    run->most_heavy_at_once =
        max_int(run->most_heavy_at_once, run->started - max_int(run->delivered, FIRST_HEAVY));
    return true;
}

static size_t weigh(const void *memory)
{
    const Job *job = memory;
    return job->number >= FIRST_HEAVY ? job->run->weight : 0;
}

static void work(void *memory)
{
    Job *job = memory;
    if (job->number % 3 == 0) {
        sched_yield(); // so that later jobs overtake it
    }
    job->square =
        arena_alloc_raw(job->arena, job->number == job->run->greedy ? SIZE_MAX : sizeof(int));
    *job->square = job->number * job->number;
}

static void meet(void *earlier_memory, void *later_memory)
{
    Job *earlier = earlier_memory;
    Job *later = later_memory;
    earlier->later_square += *later->square;
    later->earlier_square += *earlier->square;
}

static void finish(void *memory)
{
    Job *job = memory;
    job->sum += job->earlier_square + job->later_square;
}

static bool deliver(void *context, void *memory)
{
    Run *run = context;
    const Job *job = memory;
    int n = run->delivered++;
    int sum = (n > 0 ? (n - 1) * (n - 1) : 0) + (n + 1 < run->count ? (n + 1) * (n + 1) : 0);
    run->wrong += job->number != n || *job->square != n * n || job->sum != (run->meets ? sum : 0) ||
                  !pthread_equal(pthread_self(), run->caller);
    return n != run->refused;
}

static bool run_pool(Run *run, int threads, size_t window)
{
    trying("%d jobs on %d threads with a window of %zu", run->count, threads, window);
    run->caller = pthread_self();
    Jobs jobs = {.context = run,
                 .job_size = sizeof(Job),
                 .threads = threads,
                 .window = window,
                 .start = start,
                 .weigh = run->weight ? weigh : NULL,
                 .most_weight = run->most_weight,
                 .work = work,
                 .meet = run->meets ? meet : NULL,
                 .finish = run->meets ? finish : NULL,
                 .deliver = deliver};
    return pool_run(test_log, &jobs);
}

static void check_whole_run(Run run, int threads, size_t window)
{
    CHECK(run_pool(&run, threads, window));
    assert_int_equal(run.delivered, run.count);
    assert_int_equal(run.wrong, 0);
    CHECK(run.most_at_once <= (int)window);
}

TEST(jobs_meet_their_neighbours_once_and_are_delivered_in_order)
{
    const int counts[] = {0, 1, 2, 3, 100};
    const size_t windows[] = {SMALLEST_WINDOW, 3, 32};
    for (int threads = 1; threads <= 8; threads *= 2) {
        for (size_t c = 0; c < COUNT_OF(counts); c++) {
            for (size_t w = 0; w < COUNT_OF(windows); w++) {
                check_whole_run(
                    (Run){.count = counts[c], .refused = NEVER, .greedy = NEVER, .meets = true},
                    threads, windows[w]);
            }
        }
    }
}

TEST(jobs_that_do_not_meet_need_a_window_of_only_one)
{
    for (int threads = 1; threads <= 8; threads *= 8) {
        check_whole_run((Run){.count = 100, .refused = NEVER, .greedy = NEVER}, threads, 1);
        check_whole_run((Run){.count = 100, .refused = NEVER, .greedy = NEVER}, threads, 9);
    }
}

TEST(heavy_jobs_narrow_the_window_but_still_meet)
{
    static const struct {
        size_t weight;
        bool meets;
        int at_once;
    } CASES[] = {{25, true, 4}, {30, false, 4}, {500, true, 2}, {500, false, 1}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Run run = {100, NEVER, NEVER, CASES[i].meets, CASES[i].weight, .most_weight = 100};
        CHECK(run_pool(&run, 8, 20) && run.delivered == 100 && !run.wrong);
        assert_int_equal(run.most_at_once, 20);
        assert_int_equal(run.most_heavy_at_once, CASES[i].at_once);
    }
}

TEST(a_refusal_stops_the_run)
{
    for (int threads = 1; threads <= 8; threads *= 2) {
        Run run = {.count = 1000, .refused = 20, .greedy = NEVER, .meets = true};
        CHECK(!run_pool(&run, threads, 6));
        CHECK(run.delivered == 21 && run.started <= 26 && !run.wrong);
    }
}

static void run_on_four_threads(void *run)
{
    run_pool(run, 4, 6);
}

TEST(a_worker_that_runs_out_of_memory_ends_the_run_on_the_callers_thread)
{
    Run run = {.count = 1000, .refused = NEVER, .greedy = 20, .meets = true};
    CHECK(!arena_guard(test_arena, run_on_four_threads, &run));
    CHECK(run.delivered < 20 && !run.wrong);
}

static void wait_for_the_others(void *memory)
{
    pthread_barrier_wait(*(pthread_barrier_t **)memory);
}

typedef struct {
    pthread_barrier_t barrier;
    int to_start, delivered;
} Gathering;

static bool start_waiter(void *context, void *memory, Arena *arena)
{
    (void)arena;
    Gathering *gathering = context;
    *(pthread_barrier_t **)memory = &gathering->barrier;
    return gathering->to_start-- > 0;
}

static bool count_waiter(void *context, void *memory)
{
    (void)memory;
    return ++((Gathering *)context)->delivered;
}

TEST(jobs_really_run_at_the_same_time)
{
    Gathering gathering = {.to_start = 4};
    CHECK(pthread_barrier_init(&gathering.barrier, NULL, 4) == 0);
    Jobs jobs = {.context = &gathering,
                 .job_size = sizeof(pthread_barrier_t *),
                 .threads = 4,
                 .window = 4,
                 .start = start_waiter,
                 .work = wait_for_the_others,
                 .deliver = count_waiter};
    CHECK(pool_run(test_log, &jobs));
    pthread_barrier_destroy(&gathering.barrier);
    assert_int_equal(gathering.delivered, 4);
}
