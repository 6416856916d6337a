// Checks that a pack holds what its own lists say, and nothing else.
#include "run/verify/inspection.h"

#include "crossfire/data.h"
#include "stages/pack/pack.h"

void check_hashes(Inspection *inspection)
{
    Hasher dungeons = hasher_start();
    for (size_t i = 0; i < inspection->sums.count; i++) {
        const Sum *sum = &inspection->sums.items[i];
        Member *member = find_member(inspection, sum->path);
        if (!member) {
            fault_in(inspection, sum->path, "is in SHA256SUMS, but missing from the pack");
        } else if (member->listed) {
            fault_in(inspection, sum->path, "is in SHA256SUMS twice");
        } else if (!text_equal(member->hash.hex, sum->hash.hex)) {
            fault_in(inspection, sum->path, "has changed: its hash is not the one in SHA256SUMS");
        }
        if (member) {
            member->listed = true;
        }
        add_to_digest(&dungeons, sum->path, &sum->hash);
    }
    for (size_t i = 0; i < inspection->members.count; i++) {
        const Member *member = inspection->members.items[i];
        if (!member->listed && !text_equal(member->path, "SHA256SUMS")) {
            fault_in(inspection, member->path, "is in the pack, but not in SHA256SUMS");
        }
    }
    inspection->digest = hasher_finish(&dungeons);
    if (!text_equal(inspection->digest.hex, json_text(*inspection->summary, "digest"))) {
        fault_in(inspection, "pack.json", "its digest is not that of the files, which is %s",
                 inspection->digest.hex);
    }
}

void check_game_files(Inspection *inspection)
{
    Log *log = inspection->log;
    const json_t *files = json_object_get(*inspection->summary, "game_files");
    inspection->has_same_game =
        (inspection->assets.game_folder != NULL) == was_baked_with_game(inspection);
    if (!inspection->assets.game_folder && was_baked_with_game(inspection)) {
        PUSH(log->arena, inspection->unchecked,
             "the game files that it was baked against, and arrivals on its patched maps: give "
             "--game");
    }
    for (size_t i = 0; inspection->assets.game_folder && i < json_array_size(files); i++) {
        const char *path = json_text(json_array_get(files, i), "path");
        Log local = {.arena = arena_child(log->arena)};
        File file;
        bool same =
            path_stays_inside(path) && game_file_read(&local, &inspection->assets, path, &file) &&
            file.path &&
            text_equal(hash_of(file.content).hex, json_text(json_array_get(files, i), "sha256"));
        arena_free(local.arena);
        inspection->has_same_game = inspection->has_same_game && same;
        // The pack itself is sound all the same. Only a rebuild depends on its inputs.
        Source source = in_file(path_join(log->arena, inspection->assets.game_folder, path));
        if (!same && command_option(inspection->command, OPTION_REBUILD)) {
            log_error(log, source, "this input differs from the one that the pack was baked with");
        } else if (!same) {
            log_warning(log, source, "differs from the file that the pack was baked with");
        }
    }
}

void note_doubt(Inspection *inspection, const char *map_path, const char *doubt)
{
    Arena *arena = inspection->log->arena;
    inspection->levels_in_doubt++;
    PUSH(arena, inspection->unchecked,
         text_format(arena, "the proof of %s, which is in doubt: %s", map_path, doubt));
}

const char *fault_of_level(const IndexedLevel *level, const MapRecord *map)
{
    bool has_room = *level->room || is_hand_edited(level);
    return map->fault || has_room ? map->fault : map->fault_without_room;
}

// False if the level is in doubt, or its proof must wait for the game's data.
static bool check_level(Inspection *inspection, const IndexedLevel *level, const Member *member)
{
    const MapRecord *map = member->map;
    const char *fault = fault_of_level(level, map);
    if (fault && !(map->lacks_facts && was_baked_with_game(inspection))) {
        fault_in(inspection, member->path, "%s", fault);
    } else if (!map->generated) {
        fault_in(inspection, member->path,
                 "is listed as a level, but its header does not say that it is generated");
    }
    if (map->generated) {
        check_index_line(inspection, level, member);
    }
    if (map->doubt) {
        note_doubt(inspection, level->path, map->doubt);
    }
    return !map->lacks_facts && !map->doubt;
}

static void check_other_maps(Inspection *inspection)
{
    const json_t *patched = json_object_get(*inspection->summary, "patched");
    for (size_t i = 0; i < json_array_size(patched); i++) {
        const char *path = json_text(json_array_get(patched, i), "path");
        Member *member = find_map(inspection, path);
        if (!member || member->is_level || member->is_tiled) {
            fault_in(inspection, "pack.json",
                     "lists %s as patched, but the pack has no such hand-made map", path);
            continue;
        }
        member->is_patched = true;
        if (member->map->fault && !member->map->generated) {
            fault_in(inspection, member->path, "%s", member->map->fault);
        }
    }
    for (size_t i = 0; i < inspection->members.count; i++) {
        const Member *member = inspection->members.items[i];
        if (member->map && !member->is_level && !member->is_copy && !member->is_patched) {
            fault_in(inspection, member->path,
                     "is neither a level of levels.jsonl nor a patched map of pack.json");
        }
    }
}

void check_levels(Inspection *inspection)
{
    Arena *arena = inspection->log->arena;
    size_t count = inspection->levels.count;
    if (!count || count != (size_t)json_int(*inspection->summary, "levels")) {
        fault_in(inspection, "levels.jsonl", "has %zu levels, but pack.json says %d", count,
                 json_int(*inspection->summary, "levels"));
    }
    for (size_t i = 0; i < count && inspection->map_formats.count; i++) {
        const IndexedLevel *level = &inspection->levels.items[i];
        Member *member = find_map(inspection, level->path);
        if (!member || member->is_level) {
            fault_in(inspection, "levels.jsonl",
                     member ? "lists %s twice" : "lists %s, which is missing from the pack",
                     level->path);
            continue;
        }
        member->is_level = true;
        inspection->levels_proven += check_level(inspection, level, member);
    }
    check_copies(inspection);
    check_other_maps(inspection);
    size_t unproven = count - inspection->levels_proven - inspection->levels_in_doubt;
    // A rebuild proves each level as it bakes it, and must give the same files.
    bool is_left_to_rebuild =
        !inspection->map_formats.count && command_option(inspection->command, OPTION_REBUILD);
    if (is_left_to_rebuild) {
        inspection->levels_proven = count;
    } else if (unproven && !inspection->log->errors) {
        const char *why = has_crossfire_maps(inspection)
                              ? "they use the game's archetypes, so give --game"
                              : "the pack has no Crossfire or Tiled maps, so use --rebuild";
        PUSH(arena, inspection->unchecked,
             text_format(arena, "the proof of %zu level%s: %s", unproven, plural((int64_t)unproven),
                         why));
    }
}
