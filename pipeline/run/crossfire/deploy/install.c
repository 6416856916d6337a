// The install command: puts a verified pack's maps on a server, as loose files.
#include "run/crossfire/deploy/history.h"
#include "run/crossfire/deploy/print_changes.h"

#include "manifest/setting.h"
#include "run/verify/inspection.h"

#include <limits.h>
#include <sys/stat.h>

typedef struct {
    Site *site;
    Inspection inspection;
    Install install;
    Table folders_seen;
} Installer;

static bool stage(Installer *installer, Arena *arena, const char *path, Slice content, mode_t mode)
{
    Site *site = installer->site;
    Log local = {.arena = arena};
    const char *staged = text_format(arena, "%s/new/%s", site->staging, path);
    bool written =
        site->dry_run || (file_create(&local, staged, content) &&
                          (chmod(staged, mode) == 0 || log_errno(&local, staged, "write")));
    log_merge(site->log, &local);
    return written;
}

// The pack is read once, so what is installed is what was verified.
static bool stage_map(void *installer, Arena *arena, File map)
{
    return stage(installer, arena, map.path + strlen("maps/"), map.content, 0644);
}

static bool identify(Installer *installer)
{
    const Inspection *inspection = &installer->inspection;
    const Installed *installed = &installer->site->installed;
    Install *install = &installer->install;
    install->name = json_text(*inspection->summary, "name");
    install->version = json_text(*inspection->summary, "version");
    install->digest = inspection->digest.hex;
    Source pack = in_file(inspection->pack);
    if (!is_safe_name(slice_of(install->name)) ||
        !setting_parse(inspection->log, pack, KEY_VERSION, slice_of(install->version))) {
        return log_error(inspection->log, pack, "pack.json does not give a valid name and version");
    }
    if (!has_crossfire_maps(inspection)) {
        return log_error(inspection->log, pack, "has no Crossfire maps to install");
    }
    for (size_t i = 0; i < installed->installs.count; i++) {
        const Install *earlier = installed->installs.items[i];
        if (text_equal(earlier->name, install->name) &&
            text_equal(earlier->version, install->version) &&
            !text_equal(earlier->digest, install->digest)) {
            return log_error(inspection->log, pack,
                             "%s %s is already installed with another digest, %s; give this "
                             "pack a new version (bake --set version=...), or roll that one back",
                             install->name, install->version, earlier->digest);
        }
    }
    const Install *latest = installed_latest(installed, install->name);
    install->number = latest ? latest->number + 1 : 1;
    return true;
}

static void note_missing_folders(Installer *installer, const char *path)
{
    Arena *arena = installer->site->log->arena;
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        Slice prefix = {path, (size_t)(slash - path)};
        const char *folder =
            table_get(&installer->folders_seen, prefix) ? NULL : text_copy(arena, prefix);
        if (folder && table_add(arena, &installer->folders_seen, folder) &&
            !is_folder(site_path(installer->site, folder))) {
            PUSH(arena, installer->install.made_folders, folder);
        }
    }
}

static void warn_if_edited(const Installer *installer, const char *path, const char *present)
{
    const Site *site = installer->site;
    const Install *latest = installed_latest(&site->installed, installer->install.name);
    const char *installed = installed_hash(&site->installed, latest, path);
    // Any other file that has changed is a newer map of the game's, which the pack was baked
    // against.
    bool is_level = is_made_by_pack(&site->installed, latest, path);
    if (is_level && installed && present && !text_equal(installed, present)) {
        log_warning(site->log, in_file(site_path(site, path)),
                    "was edited after its install; the edited file is kept under "
                    "%s/%s/%d/replaced, and a rollback puts it back",
                    site->records, installer->install.name, installer->install.number);
    }
}

static void plan_file(Installer *installer, const Member *member)
{
    Site *site = installer->site;
    Arena *arena = site->log->arena;
    const char *path = member->path + strlen("maps/");
    const Install *owner = installed_owner(&site->installed, path);
    const char *present;
    if (owner && !text_equal(owner->name, installer->install.name)) {
        log_error(site->log, in_file(site_path(site, path)),
                  "belongs to the installed pack %s %s; two packs cannot have one file, so bake "
                  "their chains from one manifest, or roll that pack back",
                  owner->name, owner->version);
    } else if (site_inspect(site, path, &present)) {
        PUSH(arena, installer->install.files, path);
        table_add(arena, &installer->install.file_set, path);
        note_missing_folders(installer, path);
        if (!text_equal(present, member->hash.hex)) {
            if (owner) {
                warn_if_edited(installer, path, present);
            }
            PUSH(arena, installer->install.changes, (Change){path, present, member->hash.hex});
        }
    }
}

static void check_originals(Installer *installer)
{
    Site *site = installer->site;
    const Inspection *inspection = &installer->inspection;
    const json_t *patched = json_object_get(*inspection->summary, "patched");
    for (size_t i = 0; i < json_array_size(patched); i++) {
        const char *map = json_text(json_array_get(patched, i), "path");
        Source source = in_file(site_path(site, map + 1));
        File original;
        if (!installed_read_original(site->log, &site->installed, map + 1, &original)) {
            continue;
        }
        // One of the team's own maps may be new to the server.
        if (!original.path &&
            !find_member(inspection, text_format(site->log->arena, "source/maps%s", map))) {
            log_error(site->log, source,
                      "is missing, and the pack patches it; is this the right folder?");
        } else if (original.path &&
                   !text_equal(hash_of(original.content).hex,
                               json_text(json_array_get(patched, i), "original_sha256"))) {
            log_error(site->log, source,
                      "is no longer the map that the pack was baked against; bake the pack again");
        }
    }
}

static mode_t mode_of(const char *file)
{
    struct stat status;
    return stat(file, &status) == 0 ? status.st_mode & ACCESSPERMS : 0644;
}

// What the previous version had and this one lacks goes back to what it was before the pack.
static void plan_removal(Installer *installer, const char *path)
{
    Site *site = installer->site;
    Arena *arena = site->log->arena;
    const char *present;
    File original;
    if (!site_inspect(site, path, &present) ||
        !installed_read_original(site->log, &site->installed, path, &original) || !present) {
        return;
    }
    const char *after =
        original.path ? text_copy(arena, slice_of(hash_of(original.content).hex)) : NULL;
    if (text_equal(after, present)) {
        log_warning(
            site->log, in_file(site_path(site, path)),
            "is left in place: the pack no longer has it, but it is not as the pack installed it");
    } else if (!after || stage(installer, arena, path, original.content, mode_of(original.path))) {
        PUSH(arena, installer->install.changes, (Change){path, present, after});
    }
}

// Levels come before the maps that lead to them, and removals last, so that on a running server
// no exit ever leads to a missing map.
static bool plan_changes(Installer *installer)
{
    const Inspection *inspection = &installer->inspection;
    for (int patched = 0; patched <= 1; patched++) {
        for (size_t i = 0; i < inspection->members.count; i++) {
            const Member *member = inspection->members.items[i];
            if (member->map && !member->is_tiled && member->is_patched == patched) {
                plan_file(installer, member);
            }
        }
    }
    if (!inspection->log->errors) {
        check_originals(installer);
    }
    const Install *previous =
        installed_latest(&installer->site->installed, installer->install.name);
    for (size_t i = previous ? previous->files.count : 0; i-- > 0;) {
        if (!inspection->log->errors &&
            !table_get(&installer->install.file_set, slice_of(previous->files.items[i]))) {
            plan_removal(installer, previous->files.items[i]);
        }
    }
    return !inspection->log->errors;
}

static dp_status install(Command *command)
{
    int keep = INT_MAX;
    if (!command_number(command, OPTION_KEEP, 1, INT_MAX, &keep)) {
        return DP_ERROR;
    }
    Installer installer = {
        .site = site_open(command, command->arguments[1], command_option(command, OPTION_DRY_RUN))};
    Site *site = installer.site;
    dp_status status = site ? site_recover(site) : DP_ERROR;
    if (status != DP_OK) {
        return status;
    }
    installer.inspection = (Inspection){.take_map = stage_map, .map_taker = &installer};
    status = inspect_pack(command, command->arguments[0], &installer.inspection);
    if (status != DP_OK) {
        return status;
    }
    if (!identify(&installer) || !plan_changes(&installer)) {
        return DP_CHECK_FAILED;
    }
    for (size_t i = 0; i < installer.inspection.unchecked.count; i++) {
        log_note(command->log, in_file(command->arguments[0]), "not checked: %s",
                 installer.inspection.unchecked.items[i]);
    }
    const Install *latest = installed_latest(&site->installed, installer.install.name);
    bool is_installed = latest && text_equal(latest->version, installer.install.version) &&
                        !installer.install.changes.count;
    if (is_installed) {
        log_note(command->log, in_file(site->maps), "%s %s is already installed", latest->name,
                 latest->version);
    }
    if (!site->dry_run && !(is_installed ? site_forget_undone(site, latest->name)
                                         : site_commit(site, &installer.install))) {
        return DP_ERROR;
    }
    command_set_digest(command, &installer.inspection.digest);
    return status_of(print_changes(site, &installer.install, ACTION_INSTALL) &&
                     (site->dry_run || bound_history(site, installer.install.name, keep)));
}

dp_status dp_install(dp_session *session, const char *pack, const char *maps_folder)
{
    return run_command(session, install, NEEDS_BOTH, pack, maps_folder);
}
