// The rollback command: undoes a pack's latest install.
#include "run/crossfire/deploy/drift.h"
#include "run/crossfire/deploy/print_changes.h"

#include <unistd.h>

// Until the result is out, running the command again must mean the same rollback. So the record
// that says which it is goes after all else.
static dp_status finish(Site *site, const Install *undone)
{
    site_tidy(site);
    if (!print_changes(site, undone, ACTION_ROLLBACK) || !site_forget_undone(site, undone->name)) {
        return DP_ERROR;
    }
    if (!install_left(site, undone) && !site->dry_run) {
        rmdir(site->records); // unless it holds others
    }
    return DP_OK;
}

static dp_status rollback(Command *command)
{
    const char *name = command->arguments[0];
    Site *site = site_open(command, command->arguments[1], command_option(command, OPTION_DRY_RUN));
    dp_status status = site ? site_recover(site) : DP_ERROR;
    if (status != DP_OK) {
        return status;
    }
    const Install *undone = table_get(&site->installed.undone, slice_of(name));
    if (undone) {
        log_note(site->log, in_file(site->maps),
                 "this only finishes the undoing of %s %s, and goes back no further", name,
                 undone->version);
        return finish(site, undone);
    }
    const Install *latest = installed_latest(&site->installed, name);
    if (!latest) {
        return report_not_installed(site, name, ACTION_ROLLBACK);
    }
    if (!site_check_undo(site, latest) || !check_earlier_version(site, latest)) {
        return DP_CHECK_FAILED;
    }
    return site->dry_run || site_undo(site, latest) ? finish(site, latest) : DP_ERROR;
}

dp_status dp_rollback(dp_session *session, const char *name, const char *maps_folder)
{
    return run_command(session, rollback, NEEDS_BOTH, name, maps_folder);
}
