// Linked into a copy of the program, this times its stages and prints their seconds as it exits.
// It also prints how long each level took to build.
// The linker's --wrap sends each stage's calls here, so the product itself holds no timer.
// It is only right with one thread.
#include "run/build_level.h"
#include "run/pool.h"
#include "run/project.h"
#include "stages/emit/format.h"
#include "stages/pack/deflater.h"
#include "stages/pack/parcel.h"

#include <time.h>

typedef enum {
    CALLING_THREAD, // all that more threads could not share
    WRITE,
    LOAD,
    LAY_OUT,
    CUT_VAULTS,
    TERRAIN,
    STYLE_AND_STOCK,
    PROVE,
    MEASURE,
    LINK_AND_INDEX,
    EMIT,
    HASH,
    TAR,
    DEFLATE,
    STAGES,
} Stage;

static const char *const NAMES[STAGES] = {
    [CALLING_THREAD] = "plan, hand out and take in (serial)",
    [WRITE] = "write (serial)",
    [LOAD] = "read the game and the manifest (serial)",
    [LAY_OUT] = "lay out",
    [CUT_VAULTS] = "cut vaults",
    [TERRAIN] = "terrain",
    [STYLE_AND_STOCK] = "style and stock",
    [PROVE] = "prove",
    [MEASURE] = "route and figures",
    [LINK_AND_INDEX] = "link and index",
    [EMIT] = "emit",
    [HASH] = "SHA-256",
    [TAR] = "tar",
    [DEFLATE] = "zlib",
};

static Stage current;
static double seconds[STAGES];
static double last_switch;
static Jobs real_jobs;

// Returns the stage that was left.
static Stage switch_to(Stage stage)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    double now = (double)time.tv_sec + (double)time.tv_nsec / 1e9;
    Stage left = current;
    seconds[left] += last_switch > 0 ? now - last_switch : 0;
    last_switch = now;
    current = stage;
    return left;
}

// What the calling thread does outside a job stays serial, whichever function does it.
static Stage enter(Stage stage)
{
    return switch_to(current <= LOAD && stage > LOAD ? current : stage);
}

__attribute__((destructor)) static void print_stages(void)
{
    switch_to(current);
    for (int stage = 0; stage < STAGES; stage++) {
        printf("stage\t%s\t%f\n", NAMES[stage], seconds[stage]);
    }
}

// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses): the linker's names
#define WRAPPER(Result, name, parameters)                                                          \
    Result __real_##name parameters;                                                               \
    Result __wrap_##name parameters;                                                               \
    Result __wrap_##name parameters

#define TIMED(stage, Result, name, parameters, arguments)                                          \
    WRAPPER(Result, name, parameters)                                                              \
    {                                                                                              \
        Stage outer = enter(stage);                                                                \
        Result result = __real_##name arguments;                                                   \
        switch_to(outer);                                                                          \
        return result;                                                                             \
    }

#define TIMED_VOID(stage, name, parameters, arguments)                                             \
    WRAPPER(void, name, parameters)                                                                \
    {                                                                                              \
        Stage outer = enter(stage);                                                                \
        __real_##name arguments;                                                                   \
        switch_to(outer);                                                                          \
    }

// clang-format off
TIMED(LOAD, Project *, project_load, (Command *command, const char *path), (command, path))
TIMED(WRITE, bool, write_pieces, (int descriptor, const Slice *pieces, size_t count),
      (descriptor, pieces, count))
TIMED(LAY_OUT, Outcome, draw_layout, (Level *level), (level))
TIMED_VOID(LAY_OUT, ornament_layout, (Level *level), (level))
TIMED(LAY_OUT, Outcome, site_hand_made_rooms, (Level *level), (level))
TIMED(LAY_OUT, Outcome, straighten_steps, (Level *level), (level))
TIMED(LAY_OUT, Outcome, site_ways, (Level *level), (level))
TIMED(CUT_VAULTS, Outcome, site_hoards, (Level *level), (level))
TIMED(CUT_VAULTS, Outcome, site_hoards_that_suit, (Level *level), (level))
TIMED_VOID(TERRAIN, lay_terrain, (Level *level), (level))
TIMED(PROVE, Proof, prove, (Arena *arena, const Scene *scene), (arena, scene))
TIMED(MEASURE, Points, proof_route, (Arena *arena, const Proof *proof, Point start, Point goal),
      (arena, proof, start, goal))
TIMED(MEASURE, Figures, measure_level, (const Proof *proof, Points route), (proof, route))
TIMED_VOID(EMIT, write_level_files,
           (const WriterContext *context, const Level *level, Formats formats, Output *output),
           (context, level, formats, output))
TIMED(HASH, Hash, hash_of, (Slice bytes), (bytes))
TIMED_VOID(TAR, parcel_seal, (Arena *arena, const Packing *packing, Parcel *parcel),
           (arena, packing, parcel))
TIMED(DEFLATE, int, deflate, (z_streamp stream, int flush), (stream, flush))
TIMED(DEFLATE, uLong, crc32_z, (uLong crc, const Bytef *bytes, z_size_t length),
      (crc, bytes, length))
// clang-format on

// In CPU time, since one level is too short to average out a wait for the processor.
WRAPPER(bool, build_level, (Log * log, const LevelPlan *plan, Built *built))
{
    clock_t start = clock();
    bool is_built = __real_build_level(log, plan, built);
    printf("level\t%f\n", (double)(clock() - start) / CLOCKS_PER_SEC);
    return is_built;
}

static void timed_work(void *job)
{
    switch_to(STYLE_AND_STOCK);
    real_jobs.work(job);
    switch_to(CALLING_THREAD);
}

static void timed_finish(void *job)
{
    switch_to(LINK_AND_INDEX);
    real_jobs.finish(job);
    switch_to(CALLING_THREAD);
}

WRAPPER(bool, pool_run, (Log * log, const Jobs *jobs))
{
    Jobs timed = real_jobs = *jobs;
    timed.work = timed_work;
    timed.finish = timed_finish;
    return __real_pool_run(log, &timed);
}
// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses)
