// The verify command.
#include "run/verify/inspection.h"

#include "core/bounds.h"
#include "run/project.h"
#include "stages/pack/pack.h"
#include "unpack/pack_reader.h"

Member *find_member(const Inspection *inspection, const char *path)
{
    return table_get(&inspection->members_by_path, slice_of(path));
}

Member *find_map_in(const Inspection *inspection, const char *format, const char *map_path)
{
    char path[MAX_MAP_PATH_LENGTH + sizeof "tiled.tmx"];
    int length = is_tiled_format(format)
                     ? snprintf(path, sizeof path, "tiled%s.%s", map_path, format)
                     : snprintf(path, sizeof path, "maps%s", map_path);
    return map_path[0] == '/' && length < (int)sizeof path ? find_member(inspection, path) : NULL;
}

Member *find_map(const Inspection *inspection, const char *map_path)
{
    Strings formats = inspection->map_formats;
    return formats.count ? find_map_in(inspection, formats.items[0], map_path) : NULL;
}

void fault_in(Inspection *inspection, const char *path, const char *format, ...)
{
    Arena *arena = inspection->log->arena;
    va_list arguments;
    va_start(arguments, format);
    const char *cause =
        log_is_full(inspection->log) ? NULL : text_vformat(arena, format, arguments);
    va_end(arguments);
    if (cause) {
        log_error(inspection->log, in_file(inspection->pack), "%s: %s", path, cause);
    }
}

void fault_at_exit(Inspection *inspection, const Member *from, Link link, const char *objection)
{
    fault_in(inspection, from->path, "%s %s", link_text(inspection->scratch, link), objection);
    arena_reset(inspection->scratch);
}

bool was_baked_with_game(const Inspection *inspection)
{
    return json_array_size(json_object_get(*inspection->summary, "game_files")) > 0;
}

bool has_crossfire_maps(const Inspection *inspection)
{
    return summary_has_crossfire_maps(*inspection->summary);
}

// What --expect says, or NULL. False if that is no digest.
static bool read_expected_digest(Command *command, const char **expected)
{
    const char *typed = command_option(command, OPTION_EXPECT);
    const char *digest = *expected =
        typed ? text_lower(command->arena, slice_trim(slice_of(typed))) : NULL;
    return !digest ||
           (strlen(digest) == HASH_LENGTH && !digest[strspn(digest, "0123456789abcdef")]) ||
           log_error(command->log, in_file(option_flag(OPTION_EXPECT)),
                     "cannot be '%s': a digest is %d hexadecimal digits", digest, HASH_LENGTH);
}

dp_status inspect_pack(Command *command, const char *pack, Inspection *inspection)
{
    const char *expected;
    if (!read_expected_digest(command, &expected)) {
        return DP_ERROR;
    }
    inspection->command = command;
    inspection->log = command->log;
    inspection->pack = pack;
    inspection->scratch = arena_child(command->arena);
    inspection->summary = json_holder(command->arena);
    if (!open_newest_assets(command, (TeamFolders){0}, &inspection->assets)) {
        return DP_ERROR;
    }
    dp_status status = read_members(inspection);
    status = status == DP_OK ? check_pack_is_whole(inspection) : status;
    if (status != DP_OK) {
        return status;
    }
    check_hashes(inspection);
    check_summary(inspection);
    check_game_files(inspection);
    check_levels(inspection);
    check_chains(inspection);
    check_campaign(inspection);
    check_links(inspection);
    check_quests(inspection);
    if (!command->log->errors && expected && !text_equal(expected, inspection->digest.hex)) {
        log_error(command->log, in_file(pack), "its digest is %s, not the expected %s",
                  inspection->digest.hex, expected);
    }
    return command->log->errors ? DP_CHECK_FAILED : DP_OK;
}

static bool print_json(const Inspection *inspection, bool passed, bool rebuilt)
{
    Command *command = inspection->command;
    // Without maps, the only proof is a rebuild that passes.
    size_t proven = passed || inspection->map_formats.count ? inspection->levels_proven : 0;
    Strings faults = {0};
    for (size_t i = 0; i < command->log->messages.count; i++) {
        const Message *message = &command->log->messages.items[i];
        if (message->severity == SEVERITY_ERROR) {
            PUSH(command->arena, faults, message_text(command->arena, message));
        }
    }
    return command_print_json(
        command, json_pack("{sb ss? sI sI sI sI sI sb so so}", "ok", passed, "digest",
                           inspection->digest.hex[0] ? inspection->digest.hex : NULL, "files",
                           (json_int_t)inspection->members.count, "levels",
                           (json_int_t)inspection->levels.count, "proven", (json_int_t)proven,
                           "in_doubt", (json_int_t)inspection->levels_in_doubt, "links",
                           (json_int_t)inspection->links_checked, "rebuilt", rebuilt, "unchecked",
                           json_of_strings(command->arena, inspection->unchecked), "faults",
                           json_of_strings(command->arena, faults)));
}

static bool print_text(const Inspection *inspection, bool rebuilt)
{
    Buffer text = {.arena = inspection->command->arena};
    buffer_format(&text,
                  "%s: ok: %zu files match their hashes, %zu of %zu level%s proven, %zu link%s "
                  "checked%s\ndigest %s\n",
                  inspection->pack, inspection->sums.count, inspection->levels_proven,
                  inspection->levels.count, plural((int64_t)inspection->levels.count),
                  inspection->links_checked, plural((int64_t)inspection->links_checked),
                  rebuilt ? ", and a rebuild is identical" : "", inspection->digest.hex);
    for (size_t i = 0; i < inspection->unchecked.count; i++) {
        buffer_format(&text, "not checked: %s\n", inspection->unchecked.items[i]);
    }
    return command_print(inspection->command, buffer_slice(&text));
}

static dp_status verify(Command *command)
{
    Inspection inspection = {0};
    dp_status status = inspect_pack(command, command->arguments[0], &inspection);
    if (!command_option(command, OPTION_REBUILD) && status == DP_OK) {
        note_other_formats(&inspection);
    }
    bool rebuilds = status == DP_OK && command_option(command, OPTION_REBUILD);
    status = rebuilds ? check_rebuild(&inspection) : status;
    if (status == DP_OK) {
        command_set_digest(command, &inspection.digest);
    }
    if (status != DP_ERROR && command_option(command, OPTION_JSON)) {
        return print_json(&inspection, status == DP_OK, rebuilds) ? status : DP_ERROR;
    }
    return status == DP_OK ? status_of(print_text(&inspection, rebuilds)) : status;
}

dp_status dp_verify(dp_session *session, const char *pack)
{
    return run_command(session, verify, NEEDS_FIRST, pack, NULL);
}
