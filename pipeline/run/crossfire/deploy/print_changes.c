#include "run/crossfire/deploy/print_changes.h"

enum { MOST_RESETS_LISTED = 12 };

typedef struct {
    Strings added, replaced, removed;
    Strings reset; // the server keeps a map that it has loaded until that map resets
} Summary;

static Summary summarise(Arena *arena, const Install *install, bool undone)
{
    Summary summary = {0};
    for (size_t i = 0; i < install->changes.count; i++) {
        const Change *change = &install->changes.items[i];
        const char *path = text_printable(arena, text_format(arena, "/%s", change->path));
        bool was_there = (undone ? change->after : change->before) != NULL;
        bool is_there = (undone ? change->before : change->after) != NULL;
        Strings *list =
            was_there ? (is_there ? &summary.replaced : &summary.removed) : &summary.added;
        PUSH(arena, *list, path);
        if (was_there) {
            PUSH(arena, summary.reset, path);
        }
    }
    strings_sort(&summary.reset);
    return summary;
}

Strings maps_to_reset(Arena *arena, const Install *install)
{
    return summarise(arena, install, false).reset;
}

static void add_list(Buffer *text, const char *label, Strings paths)
{
    for (size_t i = 0; i < paths.count; i++) {
        buffer_format(text, "%s %s\n", label, paths.items[i]);
    }
}

// How many of the sorted paths are in each folder at the top of the maps.
static void add_counts(Buffer *text, Strings paths)
{
    for (size_t first = 0, end = 0; first < paths.count; first = end) {
        const char *path = paths.items[first];
        size_t length = 1 + strcspn(path + 1, "/");
        while (end < paths.count && strncmp(paths.items[end], path, length + 1) == 0) {
            end++;
        }
        buffer_format(text, "  %5zu %s %.*s\n", end - first, path[length] ? "under" : "at",
                      (int)length, path);
    }
}

static void add_resets(Buffer *text, Strings paths)
{
    if (paths.count > MOST_RESETS_LISTED) {
        buffer_format(text,
                      "A running server keeps its old copies of these %zu maps until they reset:\n",
                      paths.count);
        add_counts(text, paths);
        buffer_add_text(text, "Restart it, or reset them as DM. With --json each one is listed.\n");
    } else if (paths.count) {
        buffer_add_text(text,
                        "A running server keeps the old maps until they reset. As DM, type:\n");
        add_list(text, "  reset", paths);
    }
}

const Install *install_left(const Site *site, const Install *undone)
{
    const Install *left = NULL;
    for (size_t i = 0; i < site->installed.installs.count; i++) {
        const Install *install = site->installed.installs.items[i];
        if (install != undone && text_equal(install->name, undone->name)) {
            left = install;
        }
    }
    return left;
}

static void add_version_left(Buffer *text, const Site *site, const Install *undone)
{
    const Install *left = install_left(site, undone);
    const char *verb = site->dry_run ? "would leave" : "leaves";
    if (left) {
        buffer_format(text, "That %s %s %s installed.\n", verb, left->name, left->version);
    } else {
        buffer_format(text, "That %s no version of %s installed.\n", verb, undone->name);
    }
}

bool print_changes(const Site *site, const Install *install, Action action)
{
    Command *command = site->command;
    Arena *arena = command->arena;
    Summary summary = summarise(arena, install, action == ACTION_ROLLBACK);
    if (command_option(command, OPTION_JSON)) {
        return command_print_json(
            command, json_pack("{ss ss ss sb so so so so}", "name", install->name, "version",
                               install->version, "digest", install->digest, "dry_run",
                               site->dry_run, "added", json_of_strings(arena, summary.added),
                               "replaced", json_of_strings(arena, summary.replaced), "removed",
                               json_of_strings(arena, summary.removed), "reset",
                               json_of_strings(arena, summary.reset)));
    }
    static const char *const VERBS[2][3] = {
        {"installed", "rolled back", "uninstalled"},
        {"would install", "would roll back", "would uninstall"}};
    Buffer text = {.arena = arena};
    if (site->dry_run) {
        add_list(&text, "add", summary.added);
        add_list(&text, "replace", summary.replaced);
        add_list(&text, "remove", summary.removed);
    }
    buffer_format(&text, "%s: %s %s %s: %zu added, %zu replaced, %zu removed\n", site->maps,
                  VERBS[site->dry_run][action], install->name, install->version,
                  summary.added.count, summary.replaced.count, summary.removed.count);
    if (action == ACTION_ROLLBACK) {
        add_version_left(&text, site, install);
    }
    add_resets(&text, summary.reset);
    return command_print(command, buffer_slice(&text));
}

dp_status report_not_installed(const Site *site, const char *name, Action action)
{
    if (site->found_leftovers) {
        log_note(site->log, in_file(site->maps),
                 "a command had been cut short here, but left nothing of %s to undo", name);
        return status_of(
            print_changes(site, &(Install){.name = name, .version = "", .digest = ""}, action));
    }
    Strings names = {0};
    for (size_t i = 0; i < site->installed.installs.count; i++) {
        PUSH(site->log->arena, names, site->installed.installs.items[i]->name);
    }
    strings_sort(&names);
    return status_of(log_error(site->log, in_file(site->maps),
                               "no pack named '%s' is installed here%s", name,
                               text_suggestion(site->log->arena, name, names)));
}
