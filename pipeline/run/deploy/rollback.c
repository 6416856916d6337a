// The rollback command: undoes a pack's latest install.
#include "run/deploy/site.h"

#include <sys/stat.h>

// A rollback must not throw away what someone has done since the install.
static bool check_untouched(Site *site, const Install *install)
{
    for (size_t i = 0; i < install->changes.count; i++) {
        const Change *change = &install->changes.items[i];
        const char *backup = install_backup_path(site->report->arena, install, change->path);
        const Install *owner = installed_owner(&site->installed, change->path);
        Source source = in_file(site_path(site, change->path));
        struct stat status;
        const char *present;
        if (owner && !text_equal(owner->name, install->name)) {
            report_error(site->report, source, "now belongs to the pack %s; roll that back first",
                         owner->name);
        } else if (change->before && lstat(backup, &status) != 0) {
            report_errno(site->report, backup, "find the file that was kept");
        } else if (site_inspect(site, change->path, &present) && present &&
                   !text_equal(present, change->after) && !text_equal(present, change->before)) {
            report_error(site->report, source,
                         "has been changed since the install, and a rollback would lose that; move "
                         "it out of the way first");
        }
    }
    return !site->report->errors;
}

static dp_status report_not_installed(const Site *site, const char *name)
{
    if (site->found_staging) {
        report_note(site->report, in_file(site->maps),
                    "a command had been cut short here, but left nothing of %s to undo", name);
        return status_of(
            print_changes(site, &(Install){.name = name, .version = "", .digest = ""}, true));
    }
    Strings names = {0};
    for (size_t i = 0; i < site->installed.installs.count; i++) {
        PUSH(site->report->arena, names, site->installed.installs.items[i]->name);
    }
    strings_sort(&names);
    return status_of(report_error(site->report, in_file(site->maps),
                                  "no pack named '%s' is installed here%s", name,
                                  text_suggestion(site->report->arena, name, names)));
}

static dp_status rollback(Command *command)
{
    const char *name = command->arguments[0];
    Site *site = site_open(command, command->arguments[1]);
    if (!site) {
        return DP_ERROR;
    }
    // If the latest install is itself pending, recovering is the whole rollback.
    const Install *latest = installed_latest(&site->installed, name);
    if (!site_recover(site)) {
        return DP_ERROR;
    }
    if (!latest) {
        return report_not_installed(site, name);
    }
    if (!latest->pending && !check_untouched(site, latest)) {
        return DP_CHECK_FAILED;
    }
    return status_of((latest->pending || site->dry_run || site_undo(site, latest)) &&
                     print_changes(site, latest, true));
}

dp_status dp_rollback(dp_session *session, const char *name, const char *maps_folder)
{
    return run_command(session, rollback, name, maps_folder);
}
