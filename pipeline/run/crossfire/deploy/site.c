#include "run/crossfire/deploy/site.h"

#include "core/bounds.h"
#include "run/crossfire/deploy/drift.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

void site_tidy(Site *site)
{
    if (site->needs_tidying) {
        remove_tree(site->staging);
        remove_empty_folders(site->records); // so that the last rollback leaves no trace
    }
    site->needs_tidying = false;
}

static void release_site(void *owned)
{
    Site *site = owned;
    site_tidy(site);
    if (site->descriptor > 0) {
        close(site->descriptor);
    }
}

// NULL with errno set if there is no such path.
static const char *real_path(Arena *arena, const char *path)
{
    char resolved[PATH_MAX];
    return realpath(path, resolved) ? text_copy(arena, slice_of(resolved)) : NULL;
}

static bool lock(Site *site)
{
    site->descriptor = open(site->maps, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    site->real_maps = site->descriptor < 0 ? NULL : real_path(site->log->arena, site->maps);
    if (!site->real_maps) {
        return log_errno(site->log, site->maps, "open the maps folder");
    }
    bool locked = flock(site->descriptor, LOCK_EX | LOCK_NB) == 0;
    if (!locked && errno == EWOULDBLOCK) {
        return log_error(
            site->log, in_file(site->maps),
            "another install, rollback or uninstall is at work here; try again when it is done");
    }
    return locked || log_errno(site->log, site->maps, "lock the folder");
}

static bool is_data_folder(Arena *arena, const char *folder)
{
    static const char *const SIGNS[] = {"archetypes", "crossfire.arc", "arch"};
    bool has_sign = false;
    for (size_t i = 0; i < COUNT_OF(SIGNS); i++) {
        has_sign = has_sign || exists(path_join(arena, folder, SIGNS[i]));
    }
    return has_sign && is_folder(path_join(arena, folder, "maps"));
}

Site *site_open(Command *command, const char *maps, bool dry_run)
{
    Arena *arena = command->arena;
    const char *records = path_join(arena, maps, RECORDS_FOLDER);
    const char *staging = path_join(arena, records, ".staging");
    Site *site = arena_own(arena, sizeof *site, release_site);
    *site = (Site){.command = command,
                   .log = command->log,
                   .maps = maps,
                   .records = records,
                   .staging = staging,
                   .dry_run = dry_run};
    if (is_data_folder(arena, maps)) {
        log_error(site->log, in_file(maps),
                  "is the game's data folder; name the folder 'maps' within it");
        return NULL;
    }
    if (!lock(site)) {
        return NULL;
    }
    site->needs_tidying = !site->dry_run;
    bool found_staging = is_folder(staging);
    if (!site->dry_run && !remove_tree(staging)) {
        log_errno(site->log, staging, "remove");
        return NULL;
    }
    if (!installed_read(site->log, maps, &site->installed)) {
        return NULL;
    }
    site->found_leftovers =
        found_staging || (is_folder(records) && !site->installed.installs.count);
    return site;
}

const char *site_path(const Site *site, const char *path)
{
    return path_join(site->log->arena, site->maps, path);
}

static bool check_stays_inside(Site *site, const char *path)
{
    Arena *arena = site->log->arena;
    const char *folder = path_folder(arena, site_path(site, path));
    struct stat status;
    while (lstat(folder, &status) != 0 && errno == ENOENT) {
        folder = path_folder(arena, folder);
    }
    const char *real = is_folder(folder) ? real_path(arena, folder) : NULL;
    if (!real) {
        return log_error(site->log, in_file(folder), "is in the way of %s, and is not a folder",
                         path);
    }
    const char *inside = path_join(arena, site->real_maps, "");
    const char *reached = path_join(arena, real, "");
    bool among_records = text_starts(path, RECORDS_FOLDER) ||
                         text_starts(reached, path_join(arena, inside, RECORDS_FOLDER "/"));
    return (text_starts(reached, inside) && !among_records) ||
           log_error(site->log, in_file(site_path(site, path)), "is refused: it lies %s",
                     among_records ? "among the records of installs"
                                   : "behind a link that leads out of the maps folder");
}

bool site_inspect(Site *site, const char *path, const char **hash)
{
    const char *file = site_path(site, path);
    struct stat status;
    *hash = NULL;
    if (!check_stays_inside(site, path)) {
        return false;
    }
    if (lstat(file, &status) != 0) {
        return errno == ENOENT || log_errno(site->log, file, "read");
    }
    if (!is_file(file)) {
        return log_error(site->log, in_file(file), "is in the way, and is not a file");
    }
    Log local = {.arena = arena_child(site->log->arena)};
    Slice content;
    bool readable = file_read(&local, file, MAX_FILE_BYTES, &content);
    *hash = readable ? text_copy(site->log->arena, slice_of(hash_of(content).hex)) : NULL;
    log_merge(site->log, &local);
    arena_free(local.arena);
    return readable;
}

static bool move(Site *site, const char *from, const char *to)
{
    return (make_parent_folders(site->log, to) && rename(from, to) == 0) ||
           log_errno(site->log, to, "write");
}

// A record may say that something was done only once the disk has it.
bool site_move_record(Site *site, const char *from, const char *to)
{
    if (syncfs(site->descriptor) != 0) {
        return log_errno(site->log, site->maps, "write");
    }
    return move(site, from, to) &&
           (syncfs(site->descriptor) == 0 || log_errno(site->log, site->maps, "write"));
}

static const char *record_folder(const Site *site, const Install *install, const char *ending)
{
    return text_format(site->log->arena, "%s/%s/%d%s", site->records, install->name,
                       install->number, ending);
}

static const char *undone_record(const Site *site, const char *name)
{
    return text_format(site->log->arena, "%s/.%s" UNDONE_ENDING, site->records, name);
}

bool site_forget_undone(Site *site, const char *name)
{
    const char *record = undone_record(site, name);
    return site->dry_run || unlink(record) == 0 || errno == ENOENT ||
           log_errno(site->log, record, "remove");
}

bool site_set_aside(Site *site, const Install *install, const char *path, const char *reason)
{
    Arena *arena = site->log->arena;
    const char *aside = text_format(arena, "%s/.kept/%s/%d/%s", site->records, install->name,
                                    install->number, path);
    const char *backup = install_backup_path(arena, install, path);
    for (int copy = 2; exists(aside) && !is_same_file(aside, backup); copy++) {
        aside = text_format(arena, "%s/.kept/%s/%d.%d/%s", site->records, install->name,
                            install->number, copy, path);
    }
    if (!site->dry_run &&
        !(make_parent_folders(site->log, aside) && (link(backup, aside) == 0 || errno == EEXIST))) {
        return log_errno(site->log, aside, "keep the file");
    }
    log_warning(site->log, in_file(site_path(site, path)), "%s; that file is kept as %s", reason,
                aside);
    return true;
}

static bool remove_file(Site *site, const char *path)
{
    return unlink(site_path(site, path)) == 0 || errno == ENOENT ||
           log_errno(site->log, site_path(site, path), "remove");
}

// Only empty ones go.
static void remove_made_folders(const Site *site, const Install *install)
{
    for (size_t i = install->made_folders.count; i-- > 0;) {
        rmdir(site_path(site, install->made_folders.items[i]));
    }
}

// A second link keeps the very file, with its owner, mode and time.
static bool keep_replaced_files(Site *site, const Install *install)
{
    for (size_t i = 0; i < install->changes.count; i++) {
        const Change *change = &install->changes.items[i];
        const char *backup = install_backup_path(site->log->arena, install, change->path);
        if (change->before && !(make_parent_folders(site->log, backup) &&
                                link(site_path(site, change->path), backup) == 0)) {
            return log_errno(site->log, site_path(site, change->path), "keep the file");
        }
    }
    return true;
}

// The server runs as a user of its own, so what is installed is readable whatever the umask.
static bool make_changes(Site *site, const Install *install)
{
    for (size_t i = 0; i < install->made_folders.count; i++) {
        const char *folder = site_path(site, install->made_folders.items[i]);
        if (mkdir(folder, 0755) != 0 || chmod(folder, 0755) != 0) {
            return log_errno(site->log, folder, "make the folder");
        }
    }
    for (size_t i = 0; i < install->changes.count; i++) {
        const Change *change = &install->changes.items[i];
        const char *staged =
            text_format(site->log->arena, "%s/new/%s", install->folder, change->path);
        if (!(change->after ? move(site, staged, site_path(site, change->path))
                            : remove_file(site, change->path))) {
            return false;
        }
    }
    return true;
}

bool site_commit(Site *site, Install *install)
{
    Arena *arena = site->log->arena;
    install->folder = site->staging;
    if (!keep_replaced_files(site, install) ||
        !file_create(site->log, path_join(arena, site->staging, "record.json"),
                     install_record_text(arena, install)) ||
        !site_move_record(site, site->staging, record_folder(site, install, PENDING_ENDING))) {
        return false;
    }
    install->folder = record_folder(site, install, PENDING_ENDING);
    install->pending = true;
    if (!site_forget_undone(site, install->name) || !make_changes(site, install)) {
        if (site_undo(site, install)) {
            site_forget_undone(site, install->name);
        }
        return false;
    }
    for (const Install *earlier = installed_latest(&site->installed, install->name); earlier;
         earlier = installed_before(&site->installed, earlier)) {
        remove_made_folders(site, earlier);
    }
    remove_tree(path_join(arena, install->folder, "new"));
    return site_move_record(site, install->folder, record_folder(site, install, ""));
}

static bool undo_change(Site *site, const Install *install, const Install *pending,
                        const Change *change)
{
    if (!change->before) {
        return remove_file(site, change->path);
    }
    // With no backup left, an earlier run has put it back already.
    const char *backup = install_backup_path(site->log->arena, pending, change->path);
    struct stat status;
    if (lstat(backup, &status) != 0) {
        return true;
    }
    if (!is_overtaken(site, install, change)) {
        return move(site, backup, site_path(site, change->path));
    }
    return exists(site_path(site, change->path)) ||
           site_set_aside(site, pending, change->path, REMOVED_SINCE);
}

// The record leaves last, so that a kill leaves either a pending install or an empty folder.
static bool retire_record(Site *site, const Install *pending)
{
    Arena *arena = site->log->arena;
    const char *folder = pending->folder;
    if (syncfs(site->descriptor) != 0) {
        return log_errno(site->log, site->maps, "write");
    }
    if (!remove_tree(path_join(arena, folder, "new")) ||
        !remove_tree(install_backup_path(arena, pending, ""))) {
        return log_errno(site->log, folder, "remove");
    }
    return site_move_record(site, path_join(arena, folder, "record.json"),
                            undone_record(site, pending->name)) &&
           (remove_tree(folder) || log_errno(site->log, folder, "remove"));
}

bool site_undo(Site *site, const Install *install)
{
    Install pending = *install;
    pending.folder = record_folder(site, install, PENDING_ENDING);
    if (!install->pending && !site_move_record(site, install->folder, pending.folder)) {
        return false;
    }
    for (size_t i = install->changes.count; i-- > 0;) {
        if (!check_stays_inside(site, install->changes.items[i].path) ||
            !undo_change(site, install, &pending, &install->changes.items[i])) {
            return false;
        }
    }
    remove_made_folders(site, install);
    return retire_record(site, &pending);
}

// Each is moved to the staging folder first, since half of one would not be known for what it is.
static bool remove_spent_folders(Site *site)
{
    for (size_t i = 0; !site->dry_run && i < site->installed.spent_folders.count; i++) {
        if (!move(site, site->installed.spent_folders.items[i],
                  text_format(site->log->arena, "%s/spent/%zu", site->staging, i))) {
            return false;
        }
    }
    const char *spent = path_join(site->log->arena, site->staging, "spent");
    return site->dry_run || remove_tree(spent) || log_errno(site->log, spent, "remove");
}

dp_status site_recover(Site *site)
{
    if (!remove_spent_folders(site)) {
        return DP_ERROR;
    }
    for (size_t i = 0; i < site->installed.installs.count; i++) {
        const Install *install = site->installed.installs.items[i];
        if (!install->pending) {
            continue;
        }
        if (site->dry_run) {
            return status_of(log_error(
                site->log, in_file(site->maps),
                "an install or rollback of %s %s was cut short; run it again without --dry-run",
                install->name, install->version));
        }
        if (!site_check_undo(site, install)) {
            return DP_CHECK_FAILED;
        }
        if (!site_undo(site, install)) {
            return DP_ERROR;
        }
        log_note(site->log, in_file(site->maps),
                 "an install or rollback of %s %s had been cut short; that install is now undone",
                 install->name, install->version);
    }
    return status_of(installed_read(site->log, site->maps, &site->installed));
}
