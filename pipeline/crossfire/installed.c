#include "crossfire/installed.h"

#include "core/bounds.h"
#include "core/numbers.h"
#include "core/sha256.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

enum { RECORD_FORMAT = 1 };

static const char *copy_text(Arena *arena, const json_t *value)
{
    return json_is_string(value) ? text_copy(arena, slice_of(json_string_value(value))) : NULL;
}

static bool read_paths(Arena *arena, const json_t *array, Strings *paths)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *path = copy_text(arena, json_array_get(array, i));
        if (!path || !path_stays_inside(path)) {
            return false;
        }
        PUSH(arena, *paths, path);
    }
    return json_is_array(array);
}

static bool read_changes(Arena *arena, const json_t *array, Install *install)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *item = json_array_get(array, i);
        Change change = {copy_text(arena, json_object_get(item, "path")),
                         copy_text(arena, json_object_get(item, "before")),
                         copy_text(arena, json_object_get(item, "after"))};
        if (!change.path || !path_stays_inside(change.path)) {
            return false;
        }
        PUSH(arena, install->changes, change);
    }
    for (size_t i = 0; i < install->changes.count; i++) {
        table_put(arena, &install->changes_by_path, install->changes.items[i].path,
                  &install->changes.items[i]);
    }
    return json_is_array(array);
}

static bool read_record(Log *log, const char *file, Install *install)
{
    Arena *arena = log->arena;
    Slice text;
    if (!file_read(log, file, SIZE_MAX / 4, &text)) {
        return false;
    }
    json_t **held = json_holder(arena);
    const json_t *record = *held = json_parse(arena, text);
    if (json_int(record, "format") > RECORD_FORMAT) {
        return log_error(log, in_file(file), "was written by a newer dungeonpack; use that one");
    }
    install->folder = path_folder(arena, file);
    install->number =
        clamp_int(slice_leading_int(slice_of(path_name(install->folder))), 0, INT32_MAX - 1);
    install->pending = text_ends(install->folder, PENDING_ENDING);
    install->name = path_name(path_folder(arena, install->folder));
    install->version = copy_text(arena, json_object_get(record, "version"));
    install->digest = copy_text(arena, json_object_get(record, "digest"));
    if (!install->version || !install->digest ||
        !read_paths(arena, json_object_get(record, "files"), &install->files) ||
        !read_paths(arena, json_object_get(record, "made_folders"), &install->made_folders) ||
        !read_changes(arena, json_object_get(record, "changes"), install)) {
        return log_error(log, in_file(file), "the record of this install is damaged");
    }
    for (size_t i = 0; i < install->files.count; i++) {
        table_add(arena, &install->file_set, install->files.items[i]);
    }
    return true;
}

static int compare_installs(const void *a, const void *b)
{
    const Install *first = *(Install *const *)a;
    const Install *second = *(Install *const *)b;
    int by_name = strcmp(first->name, second->name);
    return by_name ? by_name : (first->number > second->number) - (first->number < second->number);
}

static bool read_undone(Log *log, const char *file, Installed *installed)
{
    Install *install = NEW(log->arena, Install);
    if (!read_record(log, file, install)) {
        return false;
    }
    Slice name = slice_of(path_name(file) + 1);
    name.length -= strlen(UNDONE_ENDING);
    install->name = text_copy(log->arena, name);
    table_put(log->arena, &installed->undone, install->name, install);
    return true;
}

bool installed_read(Log *log, const char *maps, Installed *installed)
{
    Arena *arena = log->arena;
    const char *records = path_join(arena, maps, RECORDS_FOLDER);
    Strings paths = {0};
    *installed = (Installed){.maps = maps};
    if (is_folder(records) && !list_files(log, records, LINKS_LISTED, &paths)) {
        return false;
    }
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        const char *after_name = strchr(path, '/');
        if (path[0] == '.' && !after_name && text_ends(path + 1, UNDONE_ENDING) &&
            !read_undone(log, path_join(arena, records, path), installed)) {
            return false;
        }
        if (path[0] == '.' || !after_name ||
            !text_equal(strchr(after_name + 1, '/'), "/record.json")) {
            continue;
        }
        Install *install = NEW(arena, Install);
        if (!read_record(log, path_join(arena, records, path), install)) {
            return false;
        }
        PUSH(arena, installed->installs, install);
    }
    if (installed->installs.count) {
        qsort(installed->installs.items, installed->installs.count, sizeof(Install *),
              compare_installs);
    }
    return true;
}

Slice install_record_text(Arena *arena, const Install *install)
{
    json_t *changes = json_array();
    for (size_t i = 0; i < install->changes.count; i++) {
        const Change *change = &install->changes.items[i];
        changes = json_appended(changes, json_pack("{ss ss? ss?}", "path", change->path, "before",
                                                   change->before, "after", change->after));
    }
    json_t *record =
        json_pack("{si ss ss ss so}", "format", RECORD_FORMAT, "name", install->name, "version",
                  install->version, "digest", install->digest, "changes", changes);
    record = json_with(record, "files", json_of_strings(arena, install->files));
    record = json_with(record, "made_folders", json_of_strings(arena, install->made_folders));
    Buffer text = {.arena = arena};
    buffer_add_json(&text, record, JSON_INDENT(1));
    buffer_add_char(&text, '\n');
    return buffer_slice(&text);
}

const char *install_backup_path(Arena *arena, const Install *install, const char *path)
{
    return text_format(arena, "%s/replaced/%s", install->folder, path);
}

const Install *installed_latest(const Installed *installed, const char *name)
{
    for (size_t i = installed->installs.count; i-- > 0;) {
        if (text_equal(installed->installs.items[i]->name, name)) {
            return installed->installs.items[i];
        }
    }
    return NULL;
}

const Install *installed_owner(const Installed *installed, const char *path)
{
    for (size_t i = 0; i < installed->installs.count; i++) {
        const Install *install = installed->installs.items[i];
        // Beneath an install that was cut short, the one before it still has files in place.
        bool is_superseded = i + 1 < installed->installs.count &&
                             text_equal(installed->installs.items[i + 1]->name, install->name) &&
                             !installed->installs.items[i + 1]->pending;
        if (!is_superseded && table_get(&install->file_set, slice_of(path))) {
            return install;
        }
    }
    return NULL;
}

// Goes back through the pack's installs, for as long as the file is one that they put there.
// Returns the earliest of them, or NULL, and leaves in `hash` that of the file which it replaced.
static const Install *find_keeper(const Installed *installed, const Install *owner,
                                  const char *path, const char **hash)
{
    const Install *keeper = NULL;
    for (size_t i = installed->installs.count; *hash && i-- > 0;) {
        const Install *install = installed->installs.items[i];
        const Change *change = text_equal(install->name, owner->name)
                                   ? table_get(&install->changes_by_path, slice_of(path))
                                   : NULL;
        if (change && (**hash == '\0' || text_equal(change->after, *hash)) &&
            table_get(&install->file_set, slice_of(path))) {
            keeper = install;
            *hash = change->before;
        }
    }
    return keeper;
}

// Where to read what `keeper` replaced at `path`. A symbolic link is kept as it was, and so leads
// on from its old place.
static const char *kept_original(Arena *arena, const Installed *installed, const Install *keeper,
                                 const char *path)
{
    const char *backup = install_backup_path(arena, keeper, path);
    char target[PATH_MAX];
    ssize_t length = readlink(backup, target, sizeof target);
    if (length <= 0) {
        return backup;
    }
    const char *folder = path_folder(arena, path_join(arena, installed->maps, path));
    return path_join(arena, folder, text_copy(arena, (Slice){target, (size_t)length}));
}

static size_t count_exits_into(const Install *install, Slice map)
{
    size_t count = 0;
    for (Slice line; slice_line(&map, &line);) {
        bool is_destination = slice_is(slice_word(&line, " \t"), "slaying");
        Slice target = slice_trim(line);
        count += is_destination &&
                 memmem(target.bytes, target.length, "/level", strlen("/level")) &&
                 table_get(&install->file_set, slice_from(target, 1));
    }
    return count;
}

// A patched map that was then edited is no original: patching it again would stack the patches.
static bool check_edit(Log *log, const Installed *installed, const Install *owner, const char *path,
                       File edited)
{
    const char *hash = ""; // whatever the pack put there
    const Install *keeper = find_keeper(installed, owner, path, &hash);
    if (!keeper || !hash) {
        return true;
    }
    File kept = {kept_original(log->arena, installed, keeper, path), {"", 0}};
    return file_read(log, kept.path, MAX_FILE_BYTES, &kept.content) &&
           (count_exits_into(owner, edited.content) <= count_exits_into(owner, kept.content) ||
            log_error(log, in_file(edited.path),
                      "was edited after %s %s patched it, and still holds that patch; make the "
                      "edit in a copy of the original, %s, and put the copy in its place",
                      owner->name, owner->version, kept.path));
}

bool installed_read_original(Log *log, const Installed *installed, const char *path, File *original)
{
    Arena *arena = log->arena;
    *original = (File){path_join(arena, installed->maps, path), {"", 0}};
    if (!is_file(original->path)) {
        log_input(log, original->path);
        original->path = NULL;
        return true;
    }
    if (!file_read(log, original->path, MAX_FILE_BYTES, &original->content)) {
        return false;
    }
    const Install *owner = installed_owner(installed, path);
    if (!owner) {
        return true;
    }
    Hash present = hash_of(original->content);
    const char *hash = present.hex;
    const Install *keeper = find_keeper(installed, owner, path, &hash);
    if (!keeper) {
        return check_edit(log, installed, owner, path, *original);
    }
    original->path = hash ? kept_original(arena, installed, keeper, path) : NULL;
    return !hash || file_read(log, original->path, MAX_FILE_BYTES, &original->content);
}
