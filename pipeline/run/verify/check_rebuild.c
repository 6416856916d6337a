// Bakes a pack again from its own source, and names the first file that comes out otherwise.
#include "run/verify/inspection.h"

#include "run/assembly.h"
#include "run/project.h"
#include "stages/pack/index.h"
#include "stages/pack/pack.h"

typedef struct {
    Inspection *inspection;
    Hasher dungeons, script;
    size_t levels_compared;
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

// By field and not by hash, since a later release may add fields.
static void compare_line(Inspection *inspection, const IndexedLevel *packed, Arena *arena,
                         Slice text)
{
    json_t **line = json_holder(arena);
    *line = json_parse(arena, text);
    IndexedLevel rebuilt;
    if (!index_line_read(arena, *line, &rebuilt)) {
        arena_exhausted(arena); // our own line can fail to parse in no other way
    }
    const char *field = index_line_difference(packed, &rebuilt);
    if (field) {
        fault_in(inspection, "levels.jsonl", "the %s of %s is not what a rebuild gives", field,
                 packed->path);
    }
    for (Figure figure = 0; !field && figure < FIGURES; figure++) {
        if (packed->figures.of[figure] != rebuilt.figures.of[figure]) {
            fault_in_figure(inspection, packed, figure, rebuilt.figures.of[figure]);
        }
    }
}

static bool compare_index(void *context, const FinishedLevel *level, const LevelFiles *files)
{
    Rebuild *rebuild = context;
    Inspection *inspection = rebuild->inspection;
    Slice lines = files->index_lines;
    Slice text;
    for (; slice_line(&lines, &text); rebuild->levels_compared++) {
        if (rebuild->levels_compared < inspection->levels.count) {
            compare_line(inspection, &inspection->levels.items[rebuild->levels_compared],
                         level->log.arena, text);
        }
    }
    // Without maps, every level was taken for proven until the rebuild could tell.
    for (size_t i = 0; !inspection->map_formats.count && i < level->count; i++) {
        const Built *built = &level->built[i];
        if (built->proof.doubt) {
            note_doubt(inspection, built->level.plan->path, built->proof.doubt);
            inspection->levels_proven--;
        }
    }
    rebuild->differs = inspection->log->errors > 0;
    return !rebuild->differs;
}

// The fields that only a plan can tell. The others have been checked without one.
static void compare_summary(Inspection *inspection, const Plan *plan)
{
    static const char *const KEYS_OF_PLAN[] = {"chains", "levels", "patched"};
    Arena *arena = inspection->log->arena;
    json_t **rebuilt = json_holder(arena);
    *rebuilt = json_parse(arena, summary_text(arena, plan, &inspection->digest));
    if (!*rebuilt) {
        arena_exhausted(arena);
    }
    for (size_t i = 0; i < COUNT_OF(KEYS_OF_PLAN); i++) {
        if (!json_equal(json_object_get(*inspection->summary, KEYS_OF_PLAN[i]),
                        json_object_get(*rebuilt, KEYS_OF_PLAN[i]))) {
            fault_in(inspection, "pack.json", "its '%s' is not what a rebuild gives",
                     KEYS_OF_PLAN[i]);
        }
    }
}

dp_status check_rebuild(Inspection *inspection)
{
    Command *command = inspection->command;
    const Project *project = project_from_source(command, &inspection->source);
    if (!project) {
        return was_baked_with_game(inspection) && !inspection->assets.game_folder ? DP_ERROR
                                                                                  : DP_CHECK_FAILED;
    }
    Rebuild rebuild = {inspection, hasher_start(), hasher_start(), 0, false};
    Recipient recipient = {&rebuild, compare_parcel, hash_script, compare_index};
    if (!assemble(command, &project->plan, &(Packing){.kind = CONTAINER_NONE}, &recipient)) {
        return rebuild.differs ? DP_CHECK_FAILED : DP_ERROR;
    }
    const char *script = script_path(command->arena, &project->plan);
    Hash script_hash = hasher_finish(&rebuild.script);
    if ((!script || compare_file(&rebuild, script, &script_hash)) &&
        !text_equal(hasher_finish(&rebuild.dungeons).hex, inspection->digest.hex)) {
        log_error(inspection->log, in_file(inspection->pack),
                  "holds files that a rebuild from its source does not make, or holds them in "
                  "another order");
    }
    compare_summary(inspection, &project->plan);
    return inspection->log->errors ? DP_CHECK_FAILED : DP_OK;
}
