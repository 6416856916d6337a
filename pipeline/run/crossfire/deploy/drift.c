#include "run/crossfire/deploy/drift.h"

#include "core/bounds.h"

#include <sys/stat.h>

// As drift_of(), for the version of the file that is in `file` and has this hash.
static Drift drift_in(Site *site, const Install *install, const char *path, const char *file,
                      const char *hash)
{
    const char *installed = installed_hash(&site->installed, install, path);
    if (!hash || !installed || text_equal(hash, installed)) {
        return hash ? DRIFT_NONE : DRIFT_MISSING;
    }
    Log local = {.arena = arena_child(site->log->arena)};
    Slice content;
    bool is_edited = is_made_by_pack(&site->installed, install, path) ||
                     (file_read(&local, file, MAX_FILE_BYTES, &content) &&
                      holds_patch(&local, &site->installed, install, path, content));
    log_merge(site->log, &local);
    arena_free(local.arena);
    return is_edited ? DRIFT_EDITED : DRIFT_REPLACED;
}

Drift drift_of(Site *site, const Install *install, const char *path)
{
    const char *present;
    return site_inspect(site, path, &present)
               ? drift_in(site, install, path, site_path(site, path), present)
               : DRIFT_EDITED;
}

// Whether the file is neither what the change made nor what it replaced.
static bool has_changed_since(Site *site, const Change *change)
{
    const char *present;
    return site_inspect(site, change->path, &present) && !text_equal(present, change->after) &&
           !text_equal(present, change->before);
}

bool is_overtaken(Site *site, const Install *install, const Change *change)
{
    return !is_made_by_pack(&site->installed, install, change->path) &&
           has_changed_since(site, change);
}

static void check_change(Site *site, const Install *install, const Change *change)
{
    const char *path = change->path;
    const char *backup = install_backup_path(site->log->arena, install, path);
    const Install *owner = installed_owner(&site->installed, path);
    Source source = in_file(site_path(site, path));
    struct stat status;
    if (!install->pending && owner && !text_equal(owner->name, install->name)) {
        log_error(site->log, source, "now belongs to the pack %s; roll that back first",
                  owner->name);
    } else if (change->before && lstat(backup, &status) != 0) {
        // If the install is pending, an earlier run has put the file back already.
        if (!install->pending) {
            log_errno(site->log, backup, "find the file that was kept");
        }
    } else if (!has_changed_since(site, change) || !exists(source.file)) {
        // Nothing of anybody's is there.
    } else if (is_made_by_pack(&site->installed, install, path)) {
        log_error(site->log, source,
                  "has been changed since the install, and a rollback would lose that; move it out "
                  "of the way first");
    } else if (drift_of(site, install, path) == DRIFT_EDITED) {
        refuse_edited_patch(site->log, &site->installed, install, path);
    }
}

bool site_check_undo(Site *site, const Install *install)
{
    for (size_t i = 0; i < install->changes.count; i++) {
        check_change(site, install, &install->changes.items[i]);
    }
    return !site->log->errors;
}

// How one of the earlier version's files would stand once `install` is undone.
static Drift drift_after_undo(Site *site, const Install *install, const Install *earlier,
                              const char *path)
{
    const Change *change = install_change(install, path);
    if (!change) {
        return drift_of(site, earlier, path);
    }
    if (is_overtaken(site, install, change)) {
        return DRIFT_REPLACED;
    }
    return drift_in(site, earlier, path, install_backup_path(site->log->arena, install, path),
                    change->before);
}

bool check_earlier_version(Site *site, const Install *install)
{
    const Install *earlier = installed_before(&site->installed, install);
    Strings lost = {0};
    for (size_t i = 0; earlier && i < earlier->files.count; i++) {
        Drift drift = drift_after_undo(site, install, earlier, earlier->files.items[i]);
        if (drift == DRIFT_MISSING || drift == DRIFT_REPLACED) {
            PUSH(site->log->arena, lost, earlier->files.items[i]);
        }
    }
    if (lost.count) {
        log_error(site->log, in_file(site->maps),
                  "%s %s would not be playable, so nothing is changed: since its install, %zu of "
                  "its maps, such as /%s, %s been replaced or removed. "
                  "Bake its manifest against the present maps and install that as a new version, "
                  "or use uninstall",
                  earlier->name, earlier->version, lost.count, lost.items[0],
                  lost.count == 1 ? "has" : "have");
    }
    return !site->log->errors;
}
