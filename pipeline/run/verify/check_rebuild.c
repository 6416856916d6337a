// Bakes a pack again from its own source, and names the first file that comes out otherwise.
#include "run/verify/inspection.h"

#include "run/production.h"
#include "run/project.h"
#include "stages/pack/pack.h"

typedef struct {
    Inspection *inspection;
    Hasher dungeons;
    bool differs;
} Rebuild;

static bool compare_parcel(Rebuild *rebuild, const Parcel *parcel)
{
    for (size_t i = 0; i < parcel->files.count; i++) {
        const char *path = parcel->files.items[i].path;
        const Member *member = find_member(rebuild->inspection, path);
        add_to_digest(&rebuild->dungeons, path, &parcel->hashes[i]);
        if (counts_in_digest(path) &&
            (!member || !text_equal(member->hash.hex, parcel->hashes[i].hex))) {
            fault_in(
                rebuild->inspection, path,
                member ? "is the first file that a rebuild from the pack's source makes differently"
                       : "is made by a rebuild from the pack's source, but is not in the pack");
            rebuild->differs = true;
            return false;
        }
    }
    return true;
}

static bool compare_product(void *context, const Product *product)
{
    return compare_parcel(context, &product->parcel);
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
    Packing packing = {.kind = CONTAINER_NONE};
    Rebuild rebuild = {inspection, hasher_start(), false};
    Order order = whole_order(&project->plan, &packing);
    order.context = &rebuild;
    order.take = compare_product;
    if (!produce(command, &order)) {
        return rebuild.differs ? DP_CHECK_FAILED : DP_ERROR;
    }
    Parcel patched = {.files = patched_files(command->arena, &project->plan)};
    parcel_seal(command->arena, &packing, &patched);
    if (compare_parcel(&rebuild, &patched) &&
        !text_equal(hasher_finish(&rebuild.dungeons).hex, inspection->digest.hex)) {
        report_error(inspection->report, in_file(inspection->pack),
                     "holds files that a rebuild from its source does not make, or holds them in "
                     "another order");
    }
    compare_summary(inspection, &project->plan);
    return inspection->report->errors ? DP_CHECK_FAILED : DP_OK;
}
