#include "run/level_source.h"

#include "core/numbers.h"
#include "input/pack_reader.h"
#include "run/production.h"
#include "run/project.h"
#include "stages/emit/format.h"

typedef struct {
    Command *command;
    Arena *scratch;
    const char *path;
    const char *chain; // or NULL for all
    const char *level; // "level4", or NULL for all
    const Catalog *catalog;
    LevelVisitor *visit;
    void *context;
    size_t visited;
} Tour;

static bool is_selected(const Tour *tour, const char *map_path)
{
    const char *name = path_name(map_path);
    size_t length = tour->chain ? strlen(tour->chain) : 0;
    bool in_chain = !tour->chain || ((size_t)(name - map_path) >= length + 2 &&
                                     name[-2 - (ptrdiff_t)length] == '/' &&
                                     strncmp(name - 1 - length, tour->chain, length) == 0);
    return in_chain && (!tour->level || text_equal(name, tour->level));
}

static bool visit_level(Tour *tour, Slice index_line, const Table *maps)
{
    Report *report = tour->command->report;
    arena_reset(tour->scratch);
    Report local = {.arena = tour->scratch};
    json_t **line = json_holder(tour->scratch);
    *line = json_loadb(index_line.bytes, index_line.length, 0, NULL);
    const char *path = json_text(*line, "path");
    if (*line && !is_selected(tour, path)) {
        return true;
    }
    const Slice *text = table_get(maps, slice_of(path));
    if (!text) {
        return report_error(report, in_file(tour->path),
                            "has no Crossfire map for the level '%s' of its index", path);
    }
    MapFile map;
    bool parsed = map_file_parse(&local, tour->catalog, path, *text, &map) &&
                  map_file_check_size(&local, &map);
    report_merge(report, &local);
    for (size_t i = 0; parsed && i < map.objects.count; i++) {
        const Archetype *archetype = map.objects.items[i].object->archetype;
        if (archetype->unknown) {
            return report_error(report, (Source){path, map.extents.items[i].line},
                                "unknown archetype '%s'%s", archetype->name,
                                tour->catalog->complete
                                    ? ""
                                    : "; a pack that was baked with --game needs it here too");
        }
    }
    tour->visited++;
    return parsed && tour->visit(tour->context, &(SourcedLevel){tour->scratch, *line, &map});
}

static bool visit_lines(Tour *tour, Slice index_lines, const Table *maps)
{
    for (Slice line; slice_line(&index_lines, &line);) {
        if (!visit_level(tour, line, maps)) {
            return false;
        }
    }
    return true;
}

static bool visit_product(void *context, const Product *product)
{
    Arena *arena = product->built[0].level.arena;
    Table maps = {0};
    for (size_t i = 0; i < product->parcel.files.count; i++) {
        File *file = &product->parcel.files.items[i];
        table_put(arena, &maps, file->path + strlen("maps"), &file->content);
    }
    return visit_lines(context, product->index_lines, &maps);
}

// Narrows the order to the selected chain, or to the selected level and those that it leads to.
static bool narrow(const Tour *tour, Order *order)
{
    const Plan *plan = order->plan;
    Strings names = {0};
    for (size_t i = 0; i < plan->chains.count; i++) {
        const Chain *chain = &plan->chains.items[i];
        PUSH(tour->command->arena, names, chain->name);
        if (!text_equal(chain->name, tour->chain)) {
            continue;
        }
        int64_t number =
            tour->level ? slice_leading_int(slice_of(tour->level + strlen("level"))) : chain->first;
        if (number < chain->first || number > chain->last) {
            return report_error(tour->command->report, in_file(tour->path),
                                "chain %s has no %s: its levels are %d to %d", chain->name,
                                tour->level, chain->first, chain->last);
        }
        int first = max_int(chain->first, (int)number - 1);
        int last = tour->level ? min_int(chain->last, (int)number + 1) : chain->last;
        order->first = (PlanCursor){i, first - chain->first};
        order->count = (size_t)(last - first) + 1;
        return true;
    }
    return report_error(tour->command->report, in_file(tour->path), "has no chain '%s'%s",
                        tour->chain, text_suggestion(tour->command->arena, tour->chain, names));
}

static bool visit_manifest(Tour *tour)
{
    const Project *project = project_load(tour->command, tour->path);
    if (!project) {
        return false;
    }
    Order order = whole_order(&project->plan, &(Packing){.kind = CONTAINER_NONE});
    order.formats = FORMAT_CROSSFIRE;
    order.context = tour;
    order.take = visit_product;
    tour->catalog = &project->assets.catalog;
    return (!tour->chain || narrow(tour, &order)) && produce(tour->command, &order);
}

static bool visit_pack(Tour *tour)
{
    Command *command = tour->command;
    Arena *arena = command->arena;
    Assets *assets = NEW(arena, Assets);
    if (command_option(command, OPTION_SEED)) {
        return report_error(command->report, in_file(option_flag(OPTION_SEED)),
                            "cannot change a pack that is already baked");
    }
    PackReader *reader =
        assets_open(command->report, command_option(command, OPTION_GAME), (TeamFolders){0}, assets)
            ? pack_reader_open(command->report, tour->path)
            : NULL;
    Table maps = {0};
    Buffer index = {.arena = arena};
    for (const char *member; reader && pack_reader_next(reader, &member);) {
        if (text_starts(member, "maps/") && is_selected(tour, member)) {
            Slice *text = NEW(arena, Slice);
            table_put(arena, &maps, text_copy(arena, slice_of(member + strlen("maps"))), text);
            pack_reader_content(reader, arena, text);
        }
        for (Slice line; text_equal(member, "levels.jsonl") && pack_reader_line(reader, &line);) {
            buffer_add(&index, line);
            buffer_add_char(&index, '\n');
        }
    }
    tour->catalog = &assets->catalog;
    if (!command->report->errors && !index.length) {
        report_error(command->report, in_file(tour->path), "is not a pack: it has no levels.jsonl");
    }
    return !command->report->errors && visit_lines(tour, buffer_slice(&index), &maps);
}

bool visit_levels(Command *command, const char *path, const char *selection, LevelVisitor *visit,
                  void *context)
{
    Arena *arena = command->arena;
    Tour tour = {.command = command,
                 .scratch = arena_child(arena),
                 .path = path,
                 .visit = visit,
                 .context = context};
    if (selection) {
        const char *colon = strchr(selection, ':');
        tour.chain =
            colon ? text_copy(arena, (Slice){selection, (size_t)(colon - selection)}) : selection;
        tour.level = colon ? text_format(arena, "level%s", colon + 1) : NULL;
    }
    if (!(looks_like_pack(path) ? visit_pack(&tour) : visit_manifest(&tour))) {
        return false;
    }
    return tour.visited ||
           report_error(command->report, in_file(path),
                        "has no level that matches '%s'; write CHAIN or CHAIN:LEVEL, as in main:2",
                        selection ? selection : "");
}
