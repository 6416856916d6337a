#include "crossfire/installed.h"

#include "core/numbers.h"

#include <stdlib.h>

// Only a folded record needs the second, so release 1 can still read all others.
enum { RECORD_FORMAT = 1, FOLDED_FORMAT = 2 };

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
    if (json_int(record, "format") > FOLDED_FORMAT) {
        return log_error(log, in_file(file), "was written by a newer dungeonpack; use that one");
    }
    install->folder = path_folder(arena, file);
    install->number =
        clamp_int(slice_leading_int(slice_of(path_name(install->folder))), 0, INT32_MAX - 1);
    install->is_folded = json_int(record, "format") == FOLDED_FORMAT;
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

// A folding that was cut short has left the records that it took in.
static void drop_folded_records(Arena *arena, Installed *installed)
{
    size_t kept = 0;
    for (size_t i = 0; i < installed->installs.count; i++) {
        Install *install = installed->installs.items[i];
        while (install->is_folded && kept &&
               text_equal(installed->installs.items[kept - 1]->name, install->name)) {
            PUSH(arena, installed->spent_folders, installed->installs.items[--kept]->folder);
        }
        const char *replaced = path_join(arena, install->folder, REPLACED_FOLDER);
        if (install->is_folded && is_folder(replaced)) {
            PUSH(arena, installed->spent_folders, replaced);
        }
        installed->installs.items[kept++] = install;
    }
    installed->installs.count = kept;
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
    drop_folded_records(arena, installed);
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
    json_t *record = json_pack(
        "{si ss ss ss so}", "format", install->is_folded ? FOLDED_FORMAT : RECORD_FORMAT, "name",
        install->name, "version", install->version, "digest", install->digest, "changes", changes);
    record = json_with(record, "files", json_of_strings(arena, install->files));
    record = json_with(record, "made_folders", json_of_strings(arena, install->made_folders));
    Buffer text = {.arena = arena};
    buffer_add_json(&text, record, JSON_INDENT(1));
    buffer_add_char(&text, '\n');
    return buffer_slice(&text);
}

const char *install_backup_path(Arena *arena, const Install *install, const char *path)
{
    return text_format(arena, "%s/%s/%s", install->folder,
                       install->is_folded ? ORIGINALS_FOLDER : REPLACED_FOLDER, path);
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

const Install *installed_before(const Installed *installed, const Install *install)
{
    for (size_t i = 1; i < installed->installs.count; i++) {
        const Install *earlier = installed->installs.items[i - 1];
        if (installed->installs.items[i] == install && text_equal(earlier->name, install->name)) {
            return earlier;
        }
    }
    return NULL;
}

const char *installed_hash(const Installed *installed, const Install *install, const char *path)
{
    for (; install; install = installed_before(installed, install)) {
        const Change *change = install_change(install, path);
        if (change) {
            return change->after;
        }
    }
    return NULL;
}

bool is_made_by_pack(const Installed *installed, const Install *install, const char *path)
{
    const Change *first = install_change(install, path);
    while ((install = installed_before(installed, install)) && install_has(install, path)) {
        first = install_change(install, path) ? install_change(install, path) : first;
    }
    return first && !first->before;
}
