// Checks pack.json against the pack's files and the manifest that it was baked from.
#include "run/verify/inspection.h"

#include "core/bounds.h"
#include "run/generators.h"
#include "run/project.h"
#include "stages/emit/format.h"
#include "stages/pack/pack.h"
#include "unpack/pack_reader.h"

static Strings listed_formats(const Inspection *inspection)
{
    const json_t *listed = json_object_get(*inspection->summary, "formats");
    Strings names = {0};
    for (size_t i = 0; i < json_array_size(listed); i++) {
        const char *name = json_string_value(json_array_get(listed, i));
        PUSH(inspection->log->arena, names, name ? name : "");
    }
    return names;
}

static bool has_maps(const char *format)
{
    return text_equal(format, "crossfire") || is_tiled_format(format);
}

static Strings formats_with_maps(const Inspection *inspection, bool wanted)
{
    Strings all = listed_formats(inspection);
    Strings chosen = {0};
    for (size_t i = 0; i < all.count; i++) {
        if (has_maps(all.items[i]) == wanted && !strings_have(chosen, all.items[i])) {
            PUSH(inspection->log->arena, chosen, all.items[i]);
        }
    }
    return chosen;
}

dp_status check_pack_is_whole(Inspection *inspection)
{
    static const char *const NEEDED[] = {"pack.json", "levels.jsonl", "SHA256SUMS",
                                         SOURCE_MANIFEST};
    for (size_t i = 0; i < COUNT_OF(NEEDED); i++) {
        if (!find_member(inspection, NEEDED[i])) {
            fault_in(inspection, NEEDED[i], "is missing, so this is not a whole pack");
        }
    }
    inspection->map_formats = formats_with_maps(inspection, true);
    int format = json_int(*inspection->summary, "format");
    if (format > PACK_FORMAT) {
        fault_in(inspection, "pack.json",
                 "the pack has format %d, and this release reads up to %d; use a newer dungeonpack",
                 format, PACK_FORMAT);
        return DP_ERROR;
    }
    if (format < 1 && find_member(inspection, "pack.json")) {
        fault_in(inspection, "pack.json", "is not a JSON object with a format number");
    }
    return inspection->log->errors ? DP_CHECK_FAILED : DP_OK;
}

static void compare(Inspection *inspection, const char *key, const char *claimed, const char *right)
{
    if (!text_equal(claimed, right)) {
        fault_in(inspection, "pack.json", "its %s is not that of " SOURCE_MANIFEST ", which is %s",
                 key, right);
    }
}

// A manifest that this release cannot read is left for a rebuild to complain of.
static void check_against_manifest(Inspection *inspection)
{
    Log quiet = {.arena = inspection->scratch};
    Manifest manifest;
    if (inspection->manifest.length > 2 * (size_t)MAX_MANIFEST_BYTES ||
        !manifest_parse(&quiet, SOURCE_MANIFEST, inspection->manifest, &manifest)) {
        return;
    }
    Assets assets = {.generator = generator_of(&manifest), .reader = reader_of(&manifest)};
    Plan plan = {.assets = &assets};
    plan_read_pack_keys(&quiet, &manifest.top, &plan);
    if (quiet.errors) {
        return;
    }
    const json_t *summary = *inspection->summary;
    Arena *arena = quiet.arena;
    compare(inspection, "name", json_text(summary, "name"), plan.name);
    compare(inspection, "version", json_text(summary, "version"), plan.version);
    compare(inspection, "seed", json_text(summary, "seed"), plan.seed);
    compare(inspection, "map_root", json_text(summary, "map_root"), plan.map_root);
    compare(inspection, "generator", text_format(arena, "%d", json_int(summary, "generator")),
            text_format(arena, "%d", plan.generator->number));
    compare(inspection, "list of formats", text_join(arena, listed_formats(inspection), ", "),
            text_join(arena, format_names(arena, plan.formats), ", "));
    if ((section_get(&manifest.top, KEY_GAME) != NULL) != was_baked_with_game(inspection)) {
        fault_in(inspection, "pack.json",
                 "its game_files and " SOURCE_MANIFEST " disagree on whether the game was used");
    }
}

static size_t count_files_of_other_formats(const Inspection *inspection)
{
    size_t count = 0;
    for (size_t i = 0; i < inspection->members.count; i++) {
        const Member *member = inspection->members.items[i];
        count += !text_starts(member->path, "maps/") && !text_starts(member->path, "tiled/") &&
                 counts_in_digest(member->path);
    }
    return count;
}

void check_summary(Inspection *inspection)
{
    check_against_manifest(inspection);
    arena_reset(inspection->scratch);
    size_t files = count_files_of_other_formats(inspection);
    if ((files > 0) != (formats_with_maps(inspection, false).count > 0)) {
        fault_in(inspection, "pack.json", "its formats are not those of the pack's files");
    }
}

void note_other_formats(Inspection *inspection)
{
    Arena *arena = inspection->log->arena;
    size_t files = count_files_of_other_formats(inspection);
    if (files && inspection->map_formats.count) {
        PUSH(arena, inspection->unchecked,
             text_format(arena,
                         "the levels in %zu file%s of other formats (%s): only Crossfire and Tiled "
                         "maps are proven, so use --rebuild",
                         files, plural((int64_t)files),
                         text_printable(
                             arena, text_join(arena, formats_with_maps(inspection, false), ", "))));
    }
}
