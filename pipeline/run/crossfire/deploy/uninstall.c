// The uninstall command: takes every version of a pack out of a maps folder.
//
// It installs a last version that has no files, which can be undone like any other if it is cut
// short. One rename then drops all the pack's records.
#include "run/crossfire/deploy/drift.h"
#include "run/crossfire/deploy/history.h"
#include "run/crossfire/deploy/print_changes.h"

#include <unistd.h>

// A second link restores the very file, with its owner, mode and time.
static bool stage_original(Site *site, const Install *keeper, const char *path)
{
    Arena *arena = site->log->arena;
    const char *backup = install_backup_path(arena, keeper, path);
    const char *staged = text_format(arena, "%s/new/%s", site->staging, path);
    return site->dry_run || (make_parent_folders(site->log, staged) && link(backup, staged) == 0) ||
           log_errno(site->log, backup, "bring back the file that was kept");
}

static bool plan_file(Site *site, const Install *latest, const char *path, Install *removal)
{
    const char *hash = installed_hash(&site->installed, latest, path);
    Original original = installed_original(&site->installed, latest, path, hash);
    bool is_level = is_made_by_pack(&site->installed, latest, path);
    Drift drift = drift_of(site, latest, path);
    if (!original.keeper || drift == DRIFT_REPLACED) {
        return true;
    }
    if (drift == DRIFT_MISSING) {
        return is_level || site_set_aside(site, original.keeper, path, REMOVED_SINCE);
    }
    if (drift == DRIFT_EDITED) {
        log_warning(site->log, in_file(site_path(site, path)),
                    "is left in place: it was edited after its install");
        return true;
    }
    PUSH(site->log->arena, removal->changes, (Change){path, hash, is_level ? NULL : original.hash});
    return is_level || stage_original(site, original.keeper, path);
}

static bool check_no_patch_is_edited(Site *site, const Install *latest)
{
    for (size_t i = 0; i < latest->files.count; i++) {
        const char *path = latest->files.items[i];
        if (!is_made_by_pack(&site->installed, latest, path) &&
            drift_of(site, latest, path) == DRIFT_EDITED && !site->log->errors) {
            refuse_edited_patch(site->log, &site->installed, latest, path);
        }
    }
    return !site->log->errors;
}

// The maps that lead to levels go first, so that on a running server no exit leads to a missing
// map.
static bool plan_removal(Site *site, const Install *latest, Install *removal)
{
    bool planned = set_edits_aside(site, latest);
    for (size_t i = latest->files.count; planned && i-- > 0;) {
        planned = plan_file(site, latest, latest->files.items[i], removal);
    }
    return planned && !site->log->errors;
}

static bool drop_records(Site *site, const char *name)
{
    bool dropped =
        site_forget_undone(site, name) &&
        site_move_record(site, path_join(site->log->arena, site->records, name), site->staging);
    site_tidy(site);
    rmdir(site->records); // unless it holds others
    return dropped;
}

static dp_status uninstall(Command *command)
{
    const char *name = command->arguments[0];
    Site *site = site_open(command, command->arguments[1], command_option(command, OPTION_DRY_RUN));
    dp_status status = site ? site_recover(site) : DP_ERROR;
    if (status != DP_OK) {
        return status;
    }
    const Install *latest = installed_latest(&site->installed, name);
    if (!latest) {
        return site_forget_undone(site, name) ? report_not_installed(site, name, ACTION_UNINSTALL)
                                              : DP_ERROR;
    }
    if (!check_no_patch_is_edited(site, latest)) {
        return DP_CHECK_FAILED;
    }
    Install removal = {.number = latest->number + 1,
                       .name = name,
                       .version = latest->version,
                       .digest = latest->digest};
    return status_of(plan_removal(site, latest, &removal) &&
                     (site->dry_run || (site_commit(site, &removal) && drop_records(site, name))) &&
                     print_changes(site, &removal, ACTION_UNINSTALL));
}

dp_status dp_uninstall(dp_session *session, const char *name, const char *maps_folder)
{
    return run_command(session, uninstall, NEEDS_BOTH, name, maps_folder);
}
