// The import command: a manifest with a chain for each of the game's random exits.
#include "run/crossfire/import/game_parameters.h"

#include "core/bounds.h"
#include "core/safe_output.h"
#include "crossfire/data.h"
#include "input/leftovers.h"
#include "input/style_shelf.h"
#include "manifest/typed_text.h"
#include "run/command.h"
#include "run/crossfire/import/empty_exits.h"
#include "run/crossfire/import/update.h"
#include "run/generators.h"
#include "run/project.h"

// The game gives this share of its levels a special room, a fountain and a side dungeon, each.
enum { GAME_EXTRAS_PERCENT = 25, MANY_ALIKE = 10, LONGEST_STEM = 80 };

typedef struct {
    Command *command;
    Assets assets;
    int generator;
    GameExits found;
    Buffer chains; // their sections
    Table names;   // in lower case
    Log remarks;   // held until every map is read, so that each is made once

    size_t chain_count, level_count, map_count, template_exits;
    size_t empty_exits; // among the chains, but their levels are not counted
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
    buffer_format(&import->chains, "# %s\n", remark);
    log_warning(&import->remarks, source, "%s", remark);
}

// False if a manifest cannot hold the value.
static bool set_key(Arena *arena, Section *section, KeyId key, const char *value)
{
    Log log = {.arena = arena};
    Lines unused;
    const Setting *setting = lines_open(&log, NULL, slice_of(value), &unused)
                                 ? setting_parse(&log, (Source){0}, key, slice_of(value))
                                 : NULL;
    if (setting) {
        section_put(arena, section, setting);
    }
    return setting;
}

// Without these three keys the exit cannot be patched.
static bool set_origin(Arena *arena, Section *section, const char *map_path, Point at)
{
    return set_key(arena, section, KEY_ORIGIN_MAP, map_path) &&
           set_key(arena, section, KEY_ORIGIN_X, text_format(arena, "%d", at.x)) &&
           set_key(arena, section, KEY_ORIGIN_Y, text_format(arena, "%d", at.y));
}

// Players read the name on signs and keys, where a chain's own would be a path and two numbers.
static void set_name(Arena *arena, Section *section, const MapFile *map, const Object *exit)
{
    const char *const names[] = {object_field(map->header, "name"), object_field(exit, "name")};
    for (size_t i = 0; i < COUNT_OF(names) && !section_get(section, KEY_DUNGEON_NAME); i++) {
        // Many maps are named after their file.
        if (names[i] && !strpbrk(names[i], "_/\"")) {
            set_key(arena, section, KEY_DUNGEON_NAME, names[i]);
        }
    }
}

static void add_chain(Import *import, const char *map_path, const MapFile *map, size_t index,
                      Translation translation)
{
    PlacedObject exit = map->objects.items[index];
    Source source = {map->file, map->extents.items[index].line};
    if (!box_contains((Box){0, 0, map->width - 1, map->height - 1}, exit.at) ||
        !set_origin(import->command->arena, &translation.section, map_path, exit.at)) {
        log_warning(
            &import->remarks, source,
            "this exit is left alone: it lies outside its map, or a manifest cannot name the map");
        return;
    }
    set_name(import->command->arena, &translation.section, map, exit.object);
    FoundExit found = {section_get(&translation.section, KEY_ORIGIN_MAP)->text, exit.at,
                       chain_name(import, map_path, exit.at), translation.section,
                       translation.oddities};
    PUSH(import->command->arena, import->found.exits, found);
    write_found_exit(&import->chains, &found);
    for (size_t i = 0; i < found.oddities.count; i++) {
        log_warning(&import->remarks, source, "%s", found.oddities.items[i]);
    }
    import->chain_count++;
    import->level_count += (size_t)translation.levels;
    import->empty_exits += !translation.levels;
}

// All else about it follows from its entrance, when it is baked.
static Translation inheriting_chain(Arena *arena)
{
    Translation chain = {0};
    Setting inherit = {.key = KEY_INHERIT, .low = true, .high = true};
    section_put(arena, &chain.section, arena_copy(arena, &inherit, sizeof inherit));
    return chain;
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
            add_chain(import, map_path, map, i,
                      translate_from_game(&import->assets, object_field(object, "msg"),
                                          import->generator));
        } else if (import->found.has_empty_exits && is_empty_way_in(map_path, map, i)) {
            add_chain(import, map_path, map, i, inheriting_chain(import->command->arena));
        } else if (is_map_exit(object) && object->traits.slaying &&
                   text_starts(object->traits.slaying, "/@")) {
            log_note(&import->remarks, source,
                     "a template exit (/@) is left alone: the server makes and keeps its map");
            import->template_exits++;
        }
        if (holds_random_exit(object)) {
            log_warning(&import->remarks, source,
                        "a random exit inside %s is left alone: it has no square to come back to",
                        object->archetype->name);
        }
    }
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
    Log local = {.arena = scratch};
    File file;
    MapFile map;
    bool is_map = installed_read_original(&local, &crossfire_data(&import->assets)->game_installs,
                                          path, &file) &&
                  file.path && looks_like_map(file.content);
    if (is_map) {
        log_input(import->command->log,
                  path_join(scratch, crossfire_data(&import->assets)->game_installs.maps, path));
        log_input(import->command->log, file.path);
    }
    if (is_map &&
        (import->found.has_empty_exits || has_after_slash(file.content, '!') ||
         has_after_slash(file.content, '@')) &&
        map_file_parse(
            &local, catalog_of(&import->assets),
            path_join(scratch, crossfire_data(&import->assets)->game_installs.maps, path),
            file.content, &map) &&
        map_file_check_size(&local, &map)) {
        import_map(import, text_format(scratch, "/%s", path), &map);
    }
    if (local.errors) {
        Log *log = import->command->log;
        log_warning(log, local.messages.items[0].source, "this map is passed over: %s",
                    local.messages.items[0].cause);
        PUSH(log->arena, import->found.unreadable, text_format(log->arena, "/%s", path));
    }
}

static bool scan_maps(Import *import)
{
    Command *command = import->command;
    Strings paths;
    if (!list_files(command->log, crossfire_data(&import->assets)->game_installs.maps,
                    LINKS_FOLLOWED, &paths)) {
        return false;
    }
    Arena *scratch = arena_child(command->arena);
    for (size_t i = 0; i < paths.count; i++, arena_reset(scratch)) {
        const char *path = paths.items[i];
        if (!is_leftover(scratch, path) && !is_style_map(text_format(scratch, "/%s", path))) {
            scan_file(import, scratch, path);
        }
        if (!command_progress(command, 0, 0)) {
            return false;
        }
    }
    // An update has told of those before, and writes a new chain's as comments.
    if (!command_option(command, OPTION_UPDATE)) {
        log_merge(command->log, &import->remarks);
    }
    return import->chain_count ||
           log_error(command->log, in_file(crossfire_data(&import->assets)->game_installs.maps),
                     "no map here has a random exit (slaying /!)");
}

static const char *summary(const Import *import)
{
    Buffer text = {.arena = import->command->arena};
    size_t chains = import->chain_count - import->empty_exits;
    buffer_format(&text, "%zu chain%s with %zu main level%s", chains, plural((int64_t)chains),
                  import->level_count, plural((int64_t)import->level_count));
    if (import->found.has_empty_exits) {
        buffer_format(&text, " and %zu for empty exits", import->empty_exits);
    }
    buffer_format(&text, ", from %zu map%s", import->map_count, plural((int64_t)import->map_count));
    return buffer_string(&text);
}

static Slice manifest_text(const Import *import)
{
    Buffer text = {.arena = import->command->arena};
    buffer_format(
        &text,
        "# Every random dungeon of a Crossfire game, written by `dungeonpack import`:\n"
        "# %s.\n"
        "# Template exits (/@) are left alone; the game has %zu.\n"
        "# Bake it with the same --game. Another random_seed remakes the whole world.\n"
        "# Edit it freely: `dungeonpack import --update` follows the game, and keeps your edits.\n"
        "pack baked-world\nversion 1.0.0\ngenerator %d\ngame required\nrandom_seed 0\n"
        "dungeon_name Dungeon\n\n"
        "# As the game's own generator has them. Take these out for generator 2's own ways.\n"
        "game_balance yes\nlayoutstyle onion maze spiral rogue snake squarespiral\nsymmetry "
        "0\ntreasureoptions 0\nterrainstyle none\n\n"
        "# The share of its levels that the game gives each of these.\n"
        "special_rooms %d\nfountains %d\nside_dungeons %d\n",
        summary(import), import->template_exits, NEWEST_GENERATOR, GAME_EXTRAS_PERCENT,
        GAME_EXTRAS_PERCENT, GAME_EXTRAS_PERCENT);
    buffer_add(&text, buffer_slice(&import->chains));
    return buffer_slice(&text);
}

static bool deliver(const Import *import, const char *destination)
{
    Command *command = import->command;
    Arena *arena = command->arena;
    Slice text = manifest_text(import);
    bool to_file = destination && !text_equal(destination, "-");
    if (to_file && !replace_editable_file(command->log, destination, text)) {
        return false;
    }
    if (command_option(command, OPTION_JSON)) {
        json_t *where = json_of_text(arena, to_file ? destination : text_copy(arena, text));
        return command_print_json(command,
                                  json_pack("{so sI sI sI sI sI}", to_file ? "path" : "manifest",
                                            where, "chains", (json_int_t)import->chain_count,
                                            "levels", (json_int_t)import->level_count, "maps",
                                            (json_int_t)import->map_count, "empty_exits",
                                            (json_int_t)import->empty_exits, "template_exits",
                                            (json_int_t)import->template_exits));
    }
    if (to_file) {
        text = slice_of(text_format(arena, "%s: %s; %zu template exits (/@) left alone\n",
                                    destination, summary(import), import->template_exits));
    }
    return command_print(command, text);
}

static bool deliver_update(const Import *import, Update *update, const char *destination)
{
    Command *command = import->command;
    Arena *arena = command->arena;
    update_finish(arena, &import->found, update);
    bool to_file = !text_equal(destination, "-");
    if (to_file && !replace_editable_file(command->log, destination, update->text)) {
        return false;
    }
    if (command_option(command, OPTION_JSON)) {
        json_t *where = json_of_text(arena, to_file ? destination : text_copy(arena, update->text));
        return command_print_json(
            command,
            json_with_news(arena, json_pack("{so}", to_file ? "path" : "manifest", where), update));
    }
    return command_print(command,
                         to_file ? update_summary(arena, destination, update) : update->text);
}

static dp_status import(Command *command)
{
    const char *game = command_option(command, OPTION_GAME);
    const char *earlier = command_option(command, OPTION_UPDATE);
    Import state = {.command = command, .chains = {.arena = command->arena}};
    state.remarks.arena = command->arena;
    state.found.has_empty_exits = command_option(command, OPTION_EMPTY_EXITS) != NULL;
    if (!game) {
        return status_of(log_error(
            command->log, in_file(option_flag(OPTION_GAME)),
            "is needed: give the game's data folder (on Debian, /usr/share/games/crossfire)"));
    }
    Update update = {0};
    if (earlier && !update_start(command->log, earlier, &update)) {
        return DP_ERROR;
    }
    state.generator = earlier ? generator_of(&update.manifest)->number : NEWEST_GENERATOR;
    const char *out = command->arguments[0];
    return status_of(
        open_newest_assets(command, (TeamFolders){0}, &state.assets) && scan_maps(&state) &&
        (earlier ? deliver_update(&state, &update, out ? out : earlier) : deliver(&state, out)));
}

dp_status dp_import(dp_session *session, const char *out)
{
    return run_command(session, import, NEEDS_NONE, out, NULL);
}
