// The import command: a manifest with a chain for each of the game's random exits.
#include "run/import/game_parameters.h"

#include "core/bounds.h"
#include "input/typed_text.h"
#include "run/command.h"
#include "stages/pack/staging.h"

// The game gives this share of its levels a special room, a fountain and a side dungeon, each.
enum { GAME_EXTRAS_PERCENT = 25, MANY_ALIKE = 10, LONGEST_STEM = 80 };

typedef struct {
    const char *text;
    Source source;
    int repeats;
} Remark;

typedef struct {
    Command *command;
    Assets assets;
    Buffer chains;        // their sections
    Table names;          // in lower case
    LIST(Remark) remarks; // on the map being read; each makes one warning
    size_t chain_count, level_count, map_count, template_exits;
} Import;

// The map's path and the exit's square, so that a chain keeps its seed when other maps change.
static const char *chain_name(Import *import, const char *map_path, Point at)
{
    Arena *arena = import->command->arena;
    size_t length = strlen(map_path);
    char *stem =
        text_copy(arena, slice_of(map_path + (length > LONGEST_STEM ? length - LONGEST_STEM : 1)));
    for (size_t i = 0; stem[i]; i++) {
        if (!is_safe_name((Slice){stem, i + 1})) {
            stem[i] = stem[i] == '/' && i > 0 ? '-' : '_';
        }
    }
    const char *name = text_format(arena, "%s-%d-%d", stem, at.x, at.y);
    for (int twin = 2; !table_add(arena, &import->names, text_lower(arena, slice_of(name)));
         twin++) {
        name = text_format(arena, "%s-%d-%d.%d", stem, at.x, at.y, twin);
    }
    return name;
}

static void add_comment(Import *import, Source source, const char *remark)
{
    Arena *arena = import->command->arena;
    buffer_format(&import->chains, "# %s\n", remark);
    for (size_t i = 0; i < import->remarks.count; i++) {
        if (text_equal(import->remarks.items[i].text, remark)) {
            import->remarks.items[i].repeats++;
            return;
        }
    }
    PUSH(arena, import->remarks, (Remark){remark, source, 0});
}

static void warn_of_remarks(Import *import)
{
    for (size_t i = 0; i < import->remarks.count; i++) {
        Remark remark = import->remarks.items[i];
        const char *others =
            text_format(import->command->arena, " (and at %d more exit%s on this map)",
                        remark.repeats, plural(remark.repeats));
        report_warning(import->command->report, remark.source, "%s%s", remark.text,
                       remark.repeats ? others : "");
    }
    import->remarks.count = 0;
}

// Without these three keys the exit cannot be patched.
static bool set_origin(Arena *arena, Section *section, const char *map_path, Point at)
{
    Report report = {.arena = arena};
    const KeyId keys[] = {KEY_ORIGIN_MAP, KEY_ORIGIN_X, KEY_ORIGIN_Y};
    const char *const values[] = {map_path, text_format(arena, "%d", at.x),
                                  text_format(arena, "%d", at.y)};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        Lines unused;
        const Setting *setting =
            lines_open(&report, NULL, slice_of(values[i]), &unused)
                ? setting_parse(&report, (Source){0}, keys[i], slice_of(values[i]))
                : NULL;
        if (!setting) {
            return false;
        }
        section_put(arena, section, setting);
    }
    return true;
}

static void add_chain(Import *import, const char *map_path, const MapFile *map, size_t index)
{
    Placed exit = map->objects.items[index];
    Source source = {map->file, map->extents.items[index].line};
    Translation translation =
        translate_from_game(&import->assets, object_field(exit.object, "msg"));
    if (exit.at.x >= map->width || exit.at.y >= map->height ||
        !set_origin(import->command->arena, &translation.section, map_path, exit.at)) {
        report_warning(
            import->command->report, source,
            "this exit is left alone: it lies outside its map, or a manifest cannot name the map");
        return;
    }
    buffer_format(&import->chains, "\n[chain %s]\n", chain_name(import, map_path, exit.at));
    for (size_t i = 0; i < translation.oddities.count; i++) {
        add_comment(import, source, translation.oddities.items[i]);
    }
    section_write(&import->chains, &translation.section);
    import->chain_count++;
    import->level_count += (size_t)translation.levels;
}

static bool is_random_exit(const Object *object)
{
    return is_map_exit(object) && text_equal(object->traits.slaying, "/!");
}

static bool holds_random_exit(const Object *object)
{
    for (size_t i = 0; i < object->inventory.count; i++) {
        if (is_random_exit(object->inventory.items[i]) ||
            holds_random_exit(object->inventory.items[i])) {
            return true;
        }
    }
    return false;
}

static void remark_on_twins(Import *import, const MapFile *map)
{
    Arena *arena = import->command->arena;
    Table counts = {0};
    int most = 0;
    Source source = in_file(map->file);
    for (size_t i = 0; i < map->objects.count; i++) {
        const char *message = is_random_exit(map->objects.items[i].object)
                                  ? object_field(map->objects.items[i].object, "msg")
                                  : NULL;
        int *count = message ? table_get(&counts, slice_of(message)) : NULL;
        if (message && !count) {
            table_put(arena, &counts, message, count = NEW(arena, int));
        }
        if (count && ++*count > most) {
            most = *count;
            source.line = map->extents.items[i].line;
        }
    }
    if (most >= MANY_ALIKE) {
        add_comment(
            import, source,
            text_format(
                arena,
                "%d exits on this map have identical parameters; each gets a dungeon of its own",
                most));
    }
}

static void import_map(Import *import, const char *map_path, const MapFile *map)
{
    size_t chains_before = import->chain_count;
    size_t text_before = import->chains.length;
    buffer_format(&import->chains, "\n# ---- %s\n",
                  text_printable(import->command->arena, map_path));
    remark_on_twins(import, map);
    for (size_t i = 0; i < map->objects.count; i++) {
        const Object *object = map->objects.items[i].object;
        Source source = {map->file, map->extents.items[i].line};
        if (is_random_exit(object)) {
            add_chain(import, map_path, map, i);
        } else if (is_map_exit(object) && object->traits.slaying &&
                   text_starts(object->traits.slaying, "/@")) {
            report_note(import->command->report, source,
                        "a template exit (/@) is left alone: the server makes and keeps its map");
            import->template_exits++;
        }
        if (holds_random_exit(object)) {
            report_warning(
                import->command->report, source,
                "a random exit inside %s is left alone: it has no square to come back to",
                object->archetype->name);
        }
    }
    warn_of_remarks(import);
    if (import->chain_count == chains_before) {
        import->chains.length = text_before;
    } else {
        import->map_count++;
    }
}

// Few maps have either kind of exit, and looking is far cheaper than parsing.
static bool has_after_slash(Slice text, char mark)
{
    const char *end = text.bytes + text.length;
    for (const char *at = text.bytes; (at = memchr(at, mark, (size_t)(end - at))); at++) {
        if (at > text.bytes && at[-1] == '/') {
            return true;
        }
    }
    return false;
}

static void scan_file(Import *import, Arena *scratch, const char *path)
{
    Report *report = import->command->report;
    Report local = {.arena = scratch};
    File file;
    MapFile map;
    if (installed_read_original(&local, &import->assets.game_installs, path, &file) && file.path &&
        looks_like_map(file.content) &&
        (has_after_slash(file.content, '!') || has_after_slash(file.content, '@')) &&
        map_file_parse(&local, &import->assets.catalog,
                       path_join(scratch, import->assets.game_installs.maps, path), file.content,
                       &map) &&
        map_file_check_size(&local, &map)) {
        import_map(import, text_format(scratch, "/%s", path), &map);
    }
    if (local.errors) {
        report_warning(report, local.messages.items[0].source, "this map is passed over: %s",
                       local.messages.items[0].cause);
    }
}

static bool scan_maps(Import *import)
{
    Command *command = import->command;
    Strings paths;
    if (!list_files(command->report, import->assets.game_installs.maps, LINKS_FOLLOWED, &paths)) {
        return false;
    }
    Arena *scratch = arena_child(command->arena);
    for (size_t i = 0; i < paths.count; i++, arena_reset(scratch)) {
        const char *path = paths.items[i];
        // Hidden folders hold what installs and version control keep, and these files what editors
        // do.
        if (path[0] != '.' && !strstr(path, "/.") && !text_ends(path, "~") &&
            !text_ends(path, ".bak") && !text_ends(path, ".orig")) {
            scan_file(import, scratch, path);
        }
        if (!command_progress(command, 0, 0)) {
            return false;
        }
    }
    return import->chain_count ||
           report_error(command->report, in_file(import->assets.game_installs.maps),
                        "no map here has a random exit (slaying /!)");
}

static Slice manifest_text(const Import *import)
{
    Buffer text = {.arena = import->command->arena};
    buffer_format(&text,
                  "# Every random dungeon of a Crossfire game, written by `dungeonpack import`:\n"
                  "# %zu chains with %zu main levels, from the /! exits of %zu maps.\n"
                  "# Template exits (/@) are left alone; the game has %zu.\n"
                  "# Bake it with the same --game. Another random_seed remakes the whole world.\n"
                  "pack baked-world\nversion 1.0.0\ngenerator %d\ngame required\nrandom_seed 0\n\n"
                  "# What the game does where an exit does not say.\n"
                  "xsize %d..%d\nysize %d..%d\nspecial_rooms %d\nfountains %d\nside_dungeons %d\n",
                  import->chain_count, import->level_count, import->map_count,
                  import->template_exits, NEWEST_GENERATOR, GAME_LEAST_SIDE, GAME_LONGEST_SIDE,
                  GAME_LEAST_SIDE, GAME_LONGEST_SIDE, GAME_EXTRAS_PERCENT, GAME_EXTRAS_PERCENT,
                  GAME_EXTRAS_PERCENT);
    buffer_add(&text, buffer_slice(&import->chains));
    return buffer_slice(&text);
}

static bool deliver(const Import *import, const char *destination)
{
    Command *command = import->command;
    Slice text = manifest_text(import);
    bool to_file = destination && !text_equal(destination, "-");
    if (to_file && !replace_file(command->report, destination, text)) {
        return false;
    }
    if (command_option(command, OPTION_JSON)) {
        json_t *where =
            json_of_text(command->arena, to_file ? destination : text_copy(command->arena, text));
        return command_print_json(command,
                                  json_pack("{so sI sI sI sI}", to_file ? "path" : "manifest",
                                            where, "chains", (json_int_t)import->chain_count,
                                            "levels", (json_int_t)import->level_count, "maps",
                                            (json_int_t)import->map_count, "template_exits",
                                            (json_int_t)import->template_exits));
    }
    return command_print(
        command, !to_file
                     ? text
                     : slice_of(text_format(command->arena,
                                            "%s: %zu chains with %zu main levels, from %zu maps; "
                                            "%zu template exits (/@) left alone\n",
                                            destination, import->chain_count, import->level_count,
                                            import->map_count, import->template_exits)));
}

static dp_status import(Command *command)
{
    const char *game = command_option(command, OPTION_GAME);
    Import state = {.command = command, .chains = {.arena = command->arena}};
    if (!game) {
        return status_of(report_error(
            command->report, in_file(option_flag(OPTION_GAME)),
            "is needed: give the game's data folder (on Debian, /usr/share/games/crossfire)"));
    }
    return status_of(assets_open(command->report, game, (TeamFolders){0}, &state.assets) &&
                     scan_maps(&state) && deliver(&state, command->arguments[0]));
}

dp_status dp_import(dp_session *session, const char *out)
{
    return run_command(session, import, out, NULL);
}
