// The bake command.
#include "run/assembly.h"
#include "run/depfile.h"
#include "run/project.h"
#include "stages/pack/deflate_memo.h"
#include "stages/pack/pack.h"

#include <inttypes.h>

// Level 6 makes a pack a quarter smaller, and a bake nearly four times as long.
enum { DEFAULT_COMPRESSION = 1 };

typedef struct {
    Pack pack;
    int64_t retries[OUTCOMES];
    int64_t levels_in_doubt;
} Bake;

static bool take_level(void *context, const FinishedLevel *level, const LevelFiles *files)
{
    Bake *bake = context;
    for (size_t i = 0; i < level->count; i++) {
        for (int outcome = 0; outcome < OUTCOMES; outcome++) {
            bake->retries[outcome] += level->built[i].retries[outcome];
        }
        bake->levels_in_doubt += level->built[i].proof.doubt != NULL;
    }
    return pack_add_to_index(&bake->pack, files->index_lines);
}

static bool take_parcel(void *context, const Parcel *parcel)
{
    return pack_add_parcel(&((Bake *)context)->pack, parcel);
}

static bool take_script(void *context, Slice text)
{
    return pack_add_to_script(&((Bake *)context)->pack, text);
}

static bool print_result(Command *command, const Bake *bake, const char *destination)
{
    const Plan *plan = bake->pack.plan;
    int64_t levels = (int64_t)plan_total_levels(plan);
    int64_t chains = (int64_t)plan->chains.count;
    if (!command_option(command, OPTION_JSON)) {
        const char *verdict =
            bake->levels_in_doubt
                ? text_format(command->arena, "%" PRId64 " of them in doubt", bake->levels_in_doubt)
                : "all proven";
        return command_print(
            command, slice_of(text_format(
                         command->arena, "%s: %zu level%s in %zu chain%s, %s\ndigest %s\n",
                         destination, plan_total_levels(plan), plural(levels), plan->chains.count,
                         plural(chains), verdict, bake->pack.digest.hex)));
    }
    json_t *path = json_of_text(command->arena, destination);
    json_t *retries = json_object();
    for (int outcome = ACCEPTED + 1; outcome < OUTCOMES; outcome++) {
        retries = json_with(retries, outcome_name((Outcome)outcome),
                            json_integer(bake->retries[outcome]));
    }
    return command_print_json(
        command, json_pack("{so ss sI sI ss ss so sI}", "path", path, "digest",
                           bake->pack.digest.hex, "levels", (json_int_t)levels, "chains",
                           (json_int_t)chains, "name", plan->name, "version", plan->version,
                           "retries", retries, "in_doubt", (json_int_t)bake->levels_in_doubt));
}

static dp_status bake(Command *command)
{
    const char *destination = command->arguments[1];
    Packing packing = {CONTAINER_TAR_GZ, .compression = DEFAULT_COMPRESSION};
    int threads;
    // Each check runs whether or not the last one failed, so that one run reports them all.
    command_number(command, OPTION_COMPRESSION, 0, 9, &packing.compression);
    command_threads(command, &threads);
    if (destination) {
        container_kind_for(command->log, destination, &packing.kind);
    }
    Depfile *depfile = depfile_start(command->log, command_option(command, OPTION_DEPFILE));
    const Project *project = project_load(command, command->arguments[0]);
    if (!project) {
        return DP_ERROR;
    }
    const Plan *plan = &project->plan;
    packing.root = text_format(command->arena, "%s-%s", plan->name, plan->version);
    packing.memo = packing.kind == CONTAINER_TAR_GZ ? deflate_memo_new(command->arena) : NULL;
    destination =
        destination ? destination : text_format(command->arena, "dist/%s.tar.gz", packing.root);
    Bake state = {0};
    Recipient recipient = {&state, take_parcel, take_script, take_level};
    if (!depfile_check(depfile, destination) ||
        !pack_open(command->log, plan, &packing, destination, &state.pack) ||
        !assemble(command, plan, &packing, &recipient) || !depfile_stage(depfile, destination) ||
        !pack_finish(&state.pack, project_canonical(command->arena, project)) ||
        !depfile_publish(depfile)) {
        return DP_ERROR;
    }
    command_set_digest(command, &state.pack.digest);
    return status_of(print_result(command, &state, destination));
}

dp_status dp_bake(dp_session *session, const char *manifest, const char *out)
{
    return run_command(session, bake, NEEDS_FIRST, manifest, out);
}
