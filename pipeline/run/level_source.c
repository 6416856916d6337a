#include "run/level_source.h"

#include "core/bounds.h"
#include "core/numbers.h"
#include "core/temporary_file.h"
#include "crossfire/read_map.h"
#include "kit/read_level.h"
#include "run/driver.h"
#include "run/project.h"
#include "stages/pack/index.h"
#include "stages/pack/pack.h"
#include "unpack/pack_reader.h"

typedef struct {
    Command *command;
    LevelSource *source;
    const char *pack; // where it can be read, twice
    Arena *scratch;
    const char *chain;  // or NULL for all
    const char *level;  // "level4", or NULL for all
    const char *format; // of the pack's maps that are read
    size_t visited;
} Tour;

static bool is_selected(const Tour *tour, const char *map_path)
{
    const char *name = path_name(map_path);
    if (!tour->chain) {
        return true;
    }
    size_t length = strlen(tour->chain);
    const char *folder = (size_t)(name - map_path) >= length + 2 ? name - length - 1 : NULL;
    return folder && folder[-1] == '/' && strncmp(folder, tour->chain, length) == 0 &&
           (!tour->level || text_equal(name, tour->level));
}

// The line lasts until the next is parsed.
static const json_t *parse_line(Tour *tour, Slice text)
{
    arena_reset(tour->scratch);
    json_t **line = json_holder(tour->scratch);
    return *line = json_parse(tour->scratch, text);
}

static bool visit_level(Tour *tour, const json_t *line, const Scene *scene, Fields properties)
{
    LevelSource *source = tour->source;
    tour->visited++;
    return source->visit(source->context, &(SourcedLevel){tour->scratch, line, scene, properties,
                                                          &source->overview});
}

static bool visit_shipped(Tour *tour, const json_t *line, Slice text)
{
    const LevelSource *source = tour->source;
    Log local = {.arena = tour->scratch};
    const Assets *assets = source->overview.assets;
    File file = {json_text(line, "path"), text};
    const HandMap *map = assets->game->kit
                             ? read_kit_level(&local, kit_of(assets), file)
                             : read_shipped_map(&local, assets, file, source->takes_unknown_kinds);
    log_merge(tour->command->log, &local);
    return map && visit_level(tour, line, &map->scene, map->properties);
}

static void *index_level(const void *context, const FinishedLevel *level)
{
    (void)context;
    Buffer *lines = NEW(level->log.arena, Buffer);
    lines->arena = level->log.arena;
    for (size_t i = 0; i < level->count; i++) {
        add_index_line(lines, &level->built[i]);
    }
    return lines;
}

static bool visit_built(Tour *tour, const json_t *line, const Level *level)
{
    if (tour->source->reads_maps_back && level->plan->game->kit) {
        Output output = {0};
        formats_chosen(tour->command->log, level->plan->generator, NULL, "tmj")
            .items[0]
            ->draw_level(NULL, level, &output);
        return visit_shipped(tour, line, output.files.items[0].content);
    }
    Scene scene = level_scene(level);
    return visit_level(tour, line, &scene, level->plan->game->describe(level));
}

static bool visit_finished(void *context, const FinishedLevel *level)
{
    Tour *tour = context;
    Slice lines = buffer_slice(level->prepared);
    Slice text;
    for (size_t i = 0; slice_line(&lines, &text); i++) {
        const json_t *line = parse_line(tour, text);
        if (!line) {
            arena_exhausted(tour->scratch);
        }
        const Level *built = &level->built[i].level;
        if (is_selected(tour, built->plan->path) && !visit_built(tour, line, built)) {
            return false;
        }
    }
    return true;
}

static bool refuse_chain(const Tour *tour, Strings names)
{
    Log *log = tour->command->log;
    return log_error(log, in_file(tour->source->path), "has no chain '%s'%s", tour->chain,
                     text_suggestion(log->arena, tour->chain, names));
}

// Narrows the drive to the selected chain, or level.
static bool narrow(const Tour *tour, Drive *drive)
{
    Log *log = tour->command->log;
    const Plan *plan = drive->plan;
    Strings names = {0};
    for (size_t i = 0; i < plan->chains.count; i++) {
        const Chain *chain = &plan->chains.items[i];
        PUSH(log->arena, names, chain->name);
        if (!text_equal(chain->name, tour->chain)) {
            continue;
        }
        int64_t number =
            tour->level ? slice_leading_int(slice_of(tour->level + strlen("level"))) : chain->first;
        if (number < chain->first || number > chain->last) {
            return log_error(log, in_file(tour->source->path),
                             "chain %s has no level '%s': its levels are %d to %d", chain->name,
                             tour->level + strlen("level"), chain->first, chain->last);
        }
        drive->first = (PlanCursor){i, (int)number - chain->first};
        drive->count = tour->level ? 1 : (size_t)(chain->last - chain->first) + 1;
        return true;
    }
    return refuse_chain(tour, names);
}

static void add_hashed(Arena *arena, HashedFiles *files, const char *folder, const char *path,
                       Hash hash)
{
    PUSH(arena, *files, (HashedFile){text_format(arena, "%s%s", folder, path), hash});
}

static bool visit_project(Tour *tour, Project *project)
{
    Arena *arena = tour->command->arena;
    Overview *overview = &tour->source->overview;
    const Assets *assets = &project->assets;
    *overview = (Overview){project->plan.name,
                           project->plan.version,
                           plan_total_levels(&project->plan),
                           &project->assets,
                           project_canonical(arena, project),
                           {0},
                           {0}};
    Drive drive = {.plan = &project->plan,
                   .count = project->plan.level_count,
                   .context = tour,
                   .prepare = index_level,
                   .take = visit_finished};
    if ((tour->chain && !narrow(tour, &drive)) || !drive_levels(tour->command, &drive)) {
        return false;
    }
    for (size_t i = 0; i < assets->team_files.count; i++) {
        add_hashed(arena, &overview->inputs, "", assets->team_files.items[i].path,
                   hash_of(assets->team_files.items[i].content));
    }
    for (size_t i = 0; i < assets->game_files.count; i++) {
        add_hashed(arena, &overview->inputs, "game/", assets->game_files.items[i].path,
                   assets->game_files.items[i].hash);
    }
    Files patched = tour->chain ? (Files){0} : patched_files(arena, &project->plan);
    for (size_t i = 0; i < patched.count; i++) {
        add_hashed(arena, &overview->patched, "", patched.items[i].path + strlen("maps"),
                   hash_of(patched.items[i].content));
    }
    return true;
}

// The members that describe a pack. In an archive they come after its maps.
typedef struct {
    json_t **summary;
    Files source;
    Buffer index;
    Strings chains;
    Table levels; // the Slice of each selected level's map, which is empty until it is read
    LIST(Slice) selected_lines;
} Description;

static bool read_description(Tour *tour, Description *description)
{
    Log *log = tour->command->log;
    PackReader *reader = pack_reader_open(log, tour->pack);
    for (const char *member; reader && pack_reader_next(reader, &member);) {
        Slice content;
        for (Slice line; text_equal(member, "levels.jsonl") && pack_reader_line(reader, &line);) {
            buffer_add(&description->index, line);
            buffer_add_char(&description->index, '\n');
        }
        if (text_equal(member, "pack.json") && !*description->summary &&
            pack_reader_content(reader, log->arena, &content)) {
            *description->summary = json_parse(log->arena, content);
        } else if (text_starts(member, SOURCE_FOLDER) &&
                   pack_reader_content(reader, log->arena, &content)) {
            PUSH(log->arena, description->source,
                 (File){text_copy(log->arena, slice_of(member + strlen(SOURCE_FOLDER))), content});
        }
    }
    Slice lines = buffer_slice(&description->index);
    for (Slice text; slice_line(&lines, &text);) {
        const json_t *line = parse_line(tour, text);
        const char *path = json_text(line, "path");
        const char *chain = json_text(line, "chain");
        Strings *chains = &description->chains;
        if (!chains->count || !text_equal(chains->items[chains->count - 1], chain)) {
            PUSH(log->arena, *chains, text_copy(log->arena, slice_of(chain)));
        }
        if (is_selected(tour, path)) {
            table_put(log->arena, &description->levels, text_copy(log->arena, slice_of(path)),
                      NEW(log->arena, Slice));
            PUSH(log->arena, description->selected_lines, text);
        }
    }
    return !log->errors && ((*description->summary && description->index.length) ||
                            log_error(log, in_file(tour->source->path),
                                      "is not a pack: it lacks pack.json or levels.jsonl"));
}

static void describe_pack(Arena *arena, const Description *description, Overview *overview)
{
    const json_t *summary = *description->summary;
    overview->name = json_text(summary, "name");
    overview->version = json_text(summary, "version");
    overview->level_count = (size_t)max_int(0, json_int(summary, "levels"));
    overview->manifest = slice_of("");
    for (size_t i = 0; i < description->source.count; i++) {
        File file = description->source.items[i];
        if (text_equal(file.path, "manifest")) {
            overview->manifest = file.content;
        } else {
            add_hashed(arena, &overview->inputs, "", file.path, hash_of(file.content));
        }
    }
    const json_t *game_files = json_object_get(summary, "game_files");
    for (size_t i = 0; i < json_array_size(game_files); i++) {
        Hash hash;
        (void)snprintf(hash.hex, sizeof hash.hex, "%s",
                       json_text(json_array_get(game_files, i), "sha256"));
        add_hashed(arena, &overview->inputs, "game/",
                   json_text(json_array_get(game_files, i), "path"), hash);
    }
}

// An archive has its maps in plan order, so each is visited as it is read and none is kept.
static bool visit_members(Tour *tour, const Description *description)
{
    Log *log = tour->command->log;
    Arena *current = arena_child(log->arena);
    PackReader *reader = pack_reader_open(log, tour->pack);
    size_t next = 0;
    const json_t *line = description->selected_lines.count
                             ? parse_line(tour, description->selected_lines.items[0])
                             : NULL;
    for (const char *member; reader && (line || !tour->chain) && pack_reader_next(reader, &member);
         arena_reset(current)) {
        bool is_wanted = is_tiled_format(tour->format)
                             ? text_starts(member, "tiled/") && text_ends(member, tour->format)
                             : text_starts(member, "maps/");
        const char *path = is_wanted ? map_path_of_member(current, member) : NULL;
        Slice *text = path ? table_get(&description->levels, slice_of(path)) : NULL;
        Slice patched;
        if (text) {
            pack_reader_content(
                reader, text_equal(path, json_text(line, "path")) ? current : log->arena, text);
        } else if (path && !tour->chain && pack_reader_content(reader, current, &patched)) {
            add_hashed(log->arena, &tour->source->overview.patched, "", path, hash_of(patched));
        }
        while (line && !log->errors &&
               (text = table_get(&description->levels, slice_of(json_text(line, "path"))))->bytes) {
            Slice map = *text;
            *text = (Slice){0};
            if (!visit_shipped(tour, line, map) ||
                !command_progress(tour->command, tour->visited,
                                  description->selected_lines.count)) {
                return false;
            }
            line = ++next < description->selected_lines.count
                       ? parse_line(tour, description->selected_lines.items[next])
                       : NULL;
        }
    }
    return !log->errors &&
           (next == description->selected_lines.count ||
            log_error(log, in_file(tour->source->path),
                      "has no map for the level '%s' of its index", json_text(line, "path")));
}

// A kit's Tiled maps say all that there is. Any other levels are made again.
static bool visit_by_source(Tour *tour, const Description *description)
{
    Arena *arena = tour->command->arena;
    Project *project =
        project_from_source(tour->command, arena_copy(arena, &description->source, sizeof(Files)));
    if (!project || !project->assets.game->kit || !is_tiled_format(tour->format)) {
        return project && visit_project(tour, project);
    }
    tour->source->overview.assets = &project->assets;
    describe_pack(arena, description, &tour->source->overview);
    return visit_members(tour, description);
}

static bool visit_pack(Tour *tour)
{
    Command *command = tour->command;
    Overview *overview = &tour->source->overview;
    Option change = command_option(command, OPTION_SET) ? OPTION_SET : OPTION_SEED;
    if (command_option(command, change)) {
        return log_error(command->log, in_file(option_flag(change)),
                         "cannot change a pack that is already baked");
    }
    Description description = {.summary = json_holder(command->arena),
                               .index = {.arena = command->arena}};
    if (!read_description(tour, &description)) {
        return false;
    }
    if (tour->chain && !strings_have(description.chains, tour->chain)) {
        return refuse_chain(tour, description.chains);
    }
    // Those that have maps come first.
    tour->format =
        json_string_value(json_array_get(json_object_get(*description.summary, "formats"), 0));
    if (!summary_has_crossfire_maps(*description.summary)) {
        return visit_by_source(tour, &description);
    }
    overview->assets = NEW(command->arena, Assets);
    describe_pack(command->arena, &description, overview);
    return open_newest_assets(command, (TeamFolders){0}, overview->assets) &&
           visit_members(tour, &description);
}

static bool visit_path(Tour *tour)
{
    tour->pack = tour->source->path;
    if (looks_like_pack(tour->pack)) {
        return visit_pack(tour);
    }
    Project *project = project_load(tour->command, tour->source->path);
    return project && visit_project(tour, project);
}

static bool visit_standard_input(Tour *tour)
{
    Log *log = tour->command->log;
    Slice content;
    if (!file_read(log, "-", MAX_FILE_BYTES, &content)) {
        return false;
    }
    if (!starts_like_archive(content)) {
        Project *project = content.length <= MAX_MANIFEST_BYTES
                               ? project_parse(tour->command, "-", content)
                               : NULL;
        return project ? visit_project(tour, project)
                       : !log->errors && log_error(log, in_file("<stdin>"),
                                                   "is larger than the limit of %d MiB",
                                                   MAX_MANIFEST_BYTES >> 20);
    }
    Stream *copy = temporary_file_open(log);
    if (!copy) {
        return false;
    }
    if (!write_fully(fileno(copy->file), content)) {
        return temporary_file_failed(log);
    }
    tour->pack = text_format(log->arena, "/proc/self/fd/%d", fileno(copy->file));
    return visit_pack(tour);
}

// "4" and "level4" are the same.
static const char *level_name(Arena *arena, const char *typed)
{
    return text_starts(typed, "level") ? typed : text_format(arena, "level%s", typed);
}

// A selection is CHAIN, CHAIN:LEVEL, or a level's map path, which ends in CHAIN/LEVEL.
static void select_levels(Tour *tour, const char *selection)
{
    Arena *arena = tour->command->arena;
    bool is_path = selection[0] == '/';
    const char *mark = is_path ? strrchr(selection, '/') : strchr(selection, ':');
    const char *chain =
        mark ? text_copy(arena, (Slice){selection, (size_t)(mark - selection)}) : selection;
    tour->chain = is_path ? path_name(chain) : chain;
    tour->level = mark ? level_name(arena, mark + 1) : NULL;
}

bool visit_levels(Command *command, LevelSource *source)
{
    Arena *arena = command->arena;
    const char *selection = source->selection;
    Tour tour = {.command = command, .source = source, .scratch = arena_child(arena)};
    if (selection) {
        select_levels(&tour, selection);
    }
    if (!(text_equal(source->path, "-") ? visit_standard_input(&tour) : visit_path(&tour))) {
        return false;
    }
    return tour.visited ||
           log_error(command->log, in_file(source->path),
                     "has no level that matches '%s'; write CHAIN or CHAIN:LEVEL, as in main:2",
                     selection ? selection : "");
}
