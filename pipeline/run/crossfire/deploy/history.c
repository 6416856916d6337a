// A folding links the originals into the record's folder, and then replaces record.json. That one
// rename makes the earlier records spent, so a kill leaves either history whole.
#include "run/crossfire/deploy/history.h"

#include <unistd.h>

bool set_edits_aside(Site *site, const Install *install)
{
    const Installed *installed = &site->installed;
    for (const Install *earlier; (earlier = installed_before(installed, install));
         install = earlier) {
        for (size_t i = 0; i < install->changes.count; i++) {
            const Change *change = &install->changes.items[i];
            bool is_edit =
                change->before && install_has(earlier, change->path) &&
                is_made_by_pack(installed, earlier, change->path) &&
                !text_equal(change->before, installed_hash(installed, earlier, change->path));
            if (is_edit &&
                !site_set_aside(site, install, change->path,
                                text_format(site->log->arena, "had been edited when %s replaced it",
                                            install->version))) {
                return false;
            }
        }
    }
    return true;
}

// Gives `folded` the one change that leads from the original to the file as `last` left it.
static bool fold_file(Site *site, const Install *last, const char *path, Install *folded)
{
    Arena *arena = site->log->arena;
    const char *hash = installed_hash(&site->installed, last, path);
    Original original = installed_original(&site->installed, last, path, hash);
    if (!original.keeper) {
        return true;
    }
    const char *before = is_made_by_pack(&site->installed, last, path) ? NULL : original.hash;
    const char *backup = install_backup_path(arena, folded, path);
    PUSH(arena, folded->changes, (Change){path, before, hash});
    return !before ||
           (make_parent_folders(site->log, backup) &&
            link(install_backup_path(arena, original.keeper, path), backup) == 0) ||
           log_errno(site->log, backup, "keep the file");
}

static Strings all_made_folders(const Site *site, const Install *install)
{
    Strings folders = {0};
    Table seen = {0};
    for (; install; install = installed_before(&site->installed, install)) {
        for (size_t i = 0; i < install->made_folders.count; i++) {
            const char *folder = install->made_folders.items[i];
            if (table_add(site->log->arena, &seen, folder)) {
                PUSH(site->log->arena, folders, folder);
            }
        }
    }
    strings_sort(&folders); // which puts the outermost first
    return folders;
}

static bool fold(Site *site, const Install *last)
{
    Arena *arena = site->log->arena;
    Install folded = {.folder = last->folder,
                      .is_folded = true,
                      .name = last->name,
                      .version = last->version,
                      .digest = last->digest,
                      .files = last->files,
                      .made_folders = all_made_folders(site, last)};
    const char *originals = path_join(arena, last->folder, ORIGINALS_FOLDER);
    bool is_ready = (remove_tree(originals) || log_errno(site->log, originals, "remove")) &&
                    set_edits_aside(site, last);
    for (size_t i = 0; is_ready && i < last->files.count; i++) {
        is_ready = fold_file(site, last, last->files.items[i], &folded);
    }
    const char *staged = path_join(arena, site->staging, "folded.json");
    return is_ready && file_create(site->log, staged, install_record_text(arena, &folded)) &&
           site_move_record(site, staged, path_join(arena, last->folder, "record.json"));
}

// The install that is to be the first, or NULL if there are fewer.
static const Install *oldest_kept(const Site *site, const char *name, int keep)
{
    const Install *install = installed_latest(&site->installed, name);
    for (int kept = 1; install && kept < keep; kept++) {
        install = installed_before(&site->installed, install);
    }
    return install;
}

bool bound_history(Site *site, const char *name, int keep)
{
    if (!installed_read(site->log, site->maps, &site->installed)) {
        return false;
    }
    const Install *oldest = oldest_kept(site, name, keep);
    bool folds = oldest && installed_before(&site->installed, oldest);
    return !folds ||
           (fold(site, oldest) && installed_read(site->log, site->maps, &site->installed) &&
            site_recover(site) == DP_OK);
}
