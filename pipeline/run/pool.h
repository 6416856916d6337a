// Runs jobs on several threads and delivers them in the order in which they were started.
//
// Only a window of jobs exists at once, and fewer if they are heavy, so memory stays flat however
// many jobs and threads there are. Each job has an arena, which is reset once the job is
// delivered. The calling thread works too.
#pragma once

#include "core/log.h"

enum { SMALLEST_WINDOW = 2 };

typedef struct {
    void *context;
    size_t job_size;
    int threads;
    size_t window;
    // On the calling thread: fills a zeroed job. False if there are no more.
    bool (*start)(void *context, void *job, Arena *arena);
    // Optional, and then both. `weigh` tells the size of a job that has just started. No more are
    // started while those in the window weigh `most_weight`, but for one that has yet to be met.
    size_t (*weigh)(const void *job);
    size_t most_weight;
    // On any thread.
    void (*work)(void *job);
    // Optional, and then both. `meet` lets two jobs in a row, both worked, exchange a few values;
    // it must not allocate. `finish` runs on any thread once a job has met both its neighbours.
    void (*meet)(void *earlier, void *later);
    void (*finish)(void *job);
    // On the calling thread, in order. False stops the run.
    bool (*deliver)(void *context, void *job);
} Jobs;

// False if `deliver` stopped it. If a thread cannot be made, the others do its share.
bool pool_run(Log *log, const Jobs *jobs);
