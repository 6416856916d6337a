// Bakes a pack again from its own source, and names the first file that comes out otherwise.
#include "run/verify/inspection.h"

#include "run/assembly.h"
#include "run/project.h"
#include "stages/pack/pack.h"

typedef struct {
    Inspection *inspection;
    Hasher dungeons, script;
    bool differs;
} Rebuild;

static bool compare_file(Rebuild *rebuild, const char *path, const Hash *hash)
{
    const Member *member = find_member(rebuild->inspection, path);
    add_to_digest(&rebuild->dungeons, path, hash);
    // An image has to be there, but its bytes depend on the zlib at hand.
    if (!member || (counts_in_digest(path) && !text_equal(member->hash.hex, hash->hex))) {
        fault_in(rebuild->inspection, path,
                 member
                     ? "is the first file that a rebuild from the pack's source makes differently"
                     : "is made by a rebuild from the pack's source, but is not in the pack");
        rebuild->differs = true;
    }
    return !rebuild->differs;
}

static bool compare_parcel(void *rebuild, const Parcel *parcel)
{
    for (size_t i = 0; i < parcel->files.count; i++) {
        if (!compare_file(rebuild, parcel->files.items[i].path, &parcel->hashes[i])) {
            return false;
        }
    }
    return true;
}

static bool hash_script(void *rebuild, Slice text)
{
    hasher_add(&((Rebuild *)rebuild)->script, text);
    return true;
}

static void compare_summary(Inspection *inspection, const Plan *plan)
{
    const char *const keys[] = {"name", "version", "seed"};
    const char *const planned[] = {plan->name, plan->version, plan->seed};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (!text_equal(json_text(*inspection->summary, keys[i]), planned[i])) {
            fault_in(inspection, "pack.json",
                     "its %s is not that of " SOURCE_MANIFEST ", which is %s", keys[i], planned[i]);
        }
    }
}

dp_status check_rebuild(Inspection *inspection)
{
    Command *command = inspection->command;
    const Project *project = project_from_source(command, &inspection->source);
    if (!project) {
        return was_baked_with_game(inspection) && !inspection->assets.game ? DP_ERROR
                                                                           : DP_CHECK_FAILED;
    }
    Rebuild rebuild = {inspection, hasher_start(), hasher_start(), false};
    Recipient recipient = {&rebuild, compare_parcel, hash_script, NULL};
    if (!assemble(command, &project->plan, &(Packing){.kind = CONTAINER_NONE}, &recipient)) {
        return rebuild.differs ? DP_CHECK_FAILED : DP_ERROR;
    }
    const char *script = script_path(command->arena, &project->plan);
    Hash script_hash = hasher_finish(&rebuild.script);
    if ((!script || compare_file(&rebuild, script, &script_hash)) &&
        !text_equal(hasher_finish(&rebuild.dungeons).hex, inspection->digest.hex)) {
        report_error(inspection->report, in_file(inspection->pack),
                     "holds files that a rebuild from its source does not make, or holds them in "
                     "another order");
    }
    compare_summary(inspection, &project->plan);
    return inspection->report->errors ? DP_CHECK_FAILED : DP_OK;
}
