// The status command: what is installed in a maps folder, and what has drifted since.
#include "run/crossfire/deploy/drift.h"
#include "run/crossfire/deploy/print_changes.h"

enum { MOST_LISTED = 10 };

static const struct {
    const char *name, *meaning;
} DRIFT_WORDS[DRIFTS] = {
    [DRIFT_MISSING] = {"missing", "missing"},
    [DRIFT_EDITED] = {"edited", "edited since the install"},
    [DRIFT_REPLACED] = {"replaced", "replaced, and no longer leading into the pack"},
};

typedef struct {
    const Install *latest;
    Strings earlier; // versions, from the one that a rollback goes to
    Strings drifted[DRIFTS];
    bool is_cut_short;
} PackStatus;

static PackStatus examine(Site *site, const Install *latest)
{
    Arena *arena = site->log->arena;
    // An uninstall that was cut short has left a last version with no files.
    PackStatus status = {.latest = latest, .is_cut_short = latest->pending || !latest->files.count};
    for (const Install *install = latest;
         (install = installed_before(&site->installed, install));) {
        PUSH(arena, status.earlier, install->version);
    }
    for (size_t i = 0; !status.is_cut_short && i < latest->files.count; i++) {
        const char *path = latest->files.items[i];
        Strings *alike = &status.drifted[drift_of(site, latest, path)];
        PUSH(arena, *alike, text_printable(arena, text_format(arena, "/%s", path)));
    }
    return status;
}

static bool is_sound(const PackStatus *status)
{
    return !status->is_cut_short &&
           status->drifted[DRIFT_NONE].count == status->latest->files.count;
}

static json_t *json_of_status(Arena *arena, const PackStatus *status)
{
    const Install *latest = status->latest;
    json_t *pack = json_pack(
        "{ss ss ss sI sb sb so so}", "name", latest->name, "version", latest->version, "digest",
        latest->digest, "files", (json_int_t)latest->files.count, "ok", is_sound(status),
        "cut_short", status->is_cut_short, "earlier", json_of_strings(arena, status->earlier),
        "reset", json_of_strings(arena, maps_to_reset(arena, latest)));
    for (Drift drift = DRIFT_MISSING; drift < DRIFTS; drift++) {
        pack = json_with(pack, DRIFT_WORDS[drift].name,
                         json_of_strings(arena, status->drifted[drift]));
    }
    return pack;
}

static void add_drifted(Buffer *text, Strings paths, const char *meaning)
{
    if (paths.count) {
        buffer_format(text, "  %zu %s:\n", paths.count, meaning);
    }
    for (size_t i = 0; i < paths.count && i < MOST_LISTED; i++) {
        buffer_format(text, "    %s\n", paths.items[i]);
    }
    if (paths.count > MOST_LISTED) {
        buffer_format(text, "    and %zu more, which --json lists\n", paths.count - MOST_LISTED);
    }
}

static void add_status(Buffer *text, const PackStatus *status)
{
    const Install *latest = status->latest;
    Buffer lines = {.arena = text->arena};
    buffer_format(&lines, "%s %s: ", latest->name, latest->version);
    if (status->is_cut_short) {
        buffer_add_text(&lines, "a command was cut short here; run it again");
    } else {
        buffer_format(&lines, "%zu maps%s", latest->files.count,
                      is_sound(status) ? ", all as installed" : "");
    }
    buffer_format(text, "%s\n  digest %s\n", text_printable(text->arena, buffer_string(&lines)),
                  text_printable(text->arena, latest->digest));
    if (status->earlier.count) {
        buffer_format(text, "  earlier versions: %s\n",
                      text_printable(text->arena, text_join(text->arena, status->earlier, ", ")));
    }
    for (Drift drift = DRIFT_MISSING; drift < DRIFTS; drift++) {
        add_drifted(text, status->drifted[drift], DRIFT_WORDS[drift].meaning);
    }
}

static dp_status folder_status(Command *command)
{
    Site *site = site_open(command, command->arguments[0], true);
    if (!site) {
        return DP_ERROR;
    }
    Buffer text = {.arena = command->arena};
    json_t **packs = json_holder(command->arena);
    *packs = json_array();
    bool all_sound = true;
    for (size_t i = 0; i < site->installed.installs.count; i++) {
        const Install *install = site->installed.installs.items[i];
        if (install == installed_latest(&site->installed, install->name)) {
            PackStatus status = examine(site, install);
            all_sound = all_sound && is_sound(&status);
            add_status(&text, &status);
            *packs = json_appended(*packs, json_of_status(command->arena, &status));
        }
    }
    if (!text.length) {
        buffer_format(&text, "%s: no pack is installed\n", site->maps);
    }
    bool printed =
        command_option(command, OPTION_JSON)
            ? command_print_json(command, json_pack("{sb sO}", "ok", all_sound, "packs", *packs))
            : command_print(command, buffer_slice(&text));
    return !printed ? DP_ERROR : all_sound ? DP_OK : DP_CHECK_FAILED;
}

dp_status dp_folder_status(dp_session *session, const char *maps_folder)
{
    return run_command(session, folder_status, NEEDS_FIRST, maps_folder, NULL);
}
