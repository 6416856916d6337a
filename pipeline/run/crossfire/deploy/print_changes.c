#include "run/crossfire/deploy/site.h"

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

static void add_list(Buffer *text, const char *label, Strings paths)
{
    for (size_t i = 0; i < paths.count; i++) {
        buffer_format(text, "%s %s\n", label, paths.items[i]);
    }
}

bool print_changes(const Site *site, const Install *install, bool undone)
{
    Command *command = site->command;
    Arena *arena = command->arena;
    Summary summary = summarise(arena, install, undone);
    if (command_option(command, OPTION_JSON)) {
        return command_print_json(
            command, json_pack("{ss ss ss sb so so so so}", "name", install->name, "version",
                               install->version, "digest", install->digest, "dry_run",
                               site->dry_run, "added", json_of_strings(arena, summary.added),
                               "replaced", json_of_strings(arena, summary.replaced), "removed",
                               json_of_strings(arena, summary.removed), "reset",
                               json_of_strings(arena, summary.reset)));
    }
    static const char *const VERBS[2][2] = {{"installed", "rolled back"},
                                            {"would install", "would roll back"}};
    Buffer text = {.arena = arena};
    if (site->dry_run) {
        add_list(&text, "add", summary.added);
        add_list(&text, "replace", summary.replaced);
        add_list(&text, "remove", summary.removed);
    }
    buffer_format(&text, "%s: %s %s %s: %zu added, %zu replaced, %zu removed\n", site->maps,
                  VERBS[site->dry_run][undone], install->name, install->version,
                  summary.added.count, summary.replaced.count, summary.removed.count);
    if (summary.reset.count) {
        buffer_add_text(&text,
                        "A running server keeps the old maps until they reset. As DM, type:\n");
        add_list(&text, "  reset", summary.reset);
    }
    return command_print(command, buffer_slice(&text));
}
