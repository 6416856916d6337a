// The diff command.
#include "run/diff/differences.h"

static const char *const FATES[] = {
    [WAS_ADDED] = "added", [WAS_REMOVED] = "removed", [WAS_CHANGED] = "changed"};

static const struct {
    const char *list, *item; // in JSON
    const char *heading;
} PART_NAMES[PARTS] = {
    [IN_CHAINS] = {"chains", "chain", "Chains"},
    [IN_LEVELS] = {"levels", "path", "Levels"},
    [IN_PATCHED] = {"patched", "path", "Patched maps"},
    [IN_MANIFEST] = {"manifest", "line", "Manifest"},
    [IN_INPUTS] = {"inputs", "path", "Inputs"},
};

static bool print_json(Command *command, const Comparison *comparison, bool same)
{
    json_t *result = json_pack("{sb sI}", "same", same, "unchanged_levels",
                               (json_int_t)comparison->unchanged_levels);
    for (int part = 0; part < PARTS; part++) {
        json_t *list = json_array();
        for (size_t i = 0; i < comparison->in[part].count; i++) {
            const Difference *difference = &comparison->in[part].items[i];
            json_t *item = json_pack("{so ss}", PART_NAMES[part].item,
                                     json_of_text(command->arena, difference->name), "status",
                                     FATES[difference->fate]);
            if (part == IN_LEVELS && difference->fate == WAS_CHANGED) {
                item = json_with(item, "changes",
                                 json_of_strings(command->arena, difference->aspects));
                item = json_with(item, "walls_moved", json_boolean(difference->walls_moved));
            }
            list = json_appended(list, item);
        }
        result = json_with(result, PART_NAMES[part].list, list);
    }
    return command_print_json(command, result);
}

static void add_difference(Buffer *text, const Difference *difference)
{
    Strings aspects = difference->aspects;
    buffer_format(text, "  %-8s %s", FATES[difference->fate], difference->name);
    if (aspects.count == 1 && text_equal(aspects.items[0], ASPECT_NAMES[ASPECT_COORDINATES])) {
        buffer_add_text(text, ": only an exit's coordinates");
    } else if (aspects.count) {
        buffer_format(text, ": %s", text_join(text->arena, aspects, ", "));
    }
    buffer_add_text(text, difference->walls_moved ? "  [WALLS MOVED]\n" : "\n");
}

static bool print_text(Command *command, const Comparison *comparison, bool same)
{
    Buffer text = {.arena = command->arena};
    size_t walls_moved = 0;
    for (int part = 0; part < PARTS; part++) {
        const Differences *differences = &comparison->in[part];
        buffer_format(&text, differences->count ? "%s\n" : "%.0s", PART_NAMES[part].heading);
        for (size_t i = 0; i < differences->count; i++) {
            add_difference(&text, &differences->items[i]);
            walls_moved += differences->items[i].walls_moved;
        }
    }
    size_t unchanged = comparison->unchanged_levels;
    buffer_format(&text, "%s%zu level%s unchanged.\n", same ? "No differences: " : "", unchanged,
                  plural((int64_t)unchanged));
    if (walls_moved) {
        buffer_format(
            &text, "Walls moved on %zu level%s: players who are saved there may be inside them.\n",
            walls_moved, plural((int64_t)walls_moved));
    }
    return command_print(command, buffer_slice(&text));
}

static dp_status diff(Command *command)
{
    Comparison comparison;
    if (!compare_sources(command, command->arguments[0], command->arguments[1], &comparison)) {
        return DP_ERROR;
    }
    if (comparison.lacked_game) {
        log_warning(command->log, (Source){0},
                    "without --game it cannot be told how some levels' contents changed, or "
                    "whether their walls moved");
    }
    bool same = true;
    for (int part = 0; part < PARTS; part++) {
        same = same && !comparison.in[part].count;
    }
    if (!(command_option(command, OPTION_JSON) ? print_json : print_text)(command, &comparison,
                                                                          same)) {
        return DP_ERROR;
    }
    return same ? DP_OK : DP_CHECK_FAILED;
}

dp_status dp_diff(dp_session *session, const char *old_path, const char *new_path)
{
    return run_command(session, diff, NEEDS_BOTH, old_path, new_path);
}
