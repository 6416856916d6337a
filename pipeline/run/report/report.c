// The report command: one HTML file with every level, written a level at a time.
//
// A pack's index is not trusted. Each value is taken from it by name and type, so that the page's
// script can rely on the shape of its records.
#include "run/report/audit.h"
#include "run/report/drawing.h"
#include "run/report/page.h"
#include "stages/emit/facts.h"
#include "stages/pack/index.h"
#include "stages/prove/figures.h"

#define DEFAULT_DESTINATION "report.html"

typedef struct {
    Command *command;
    const char *destination;
    Staging *page; // NULL before the first level, so that bad input leaves nothing behind
    Atlas atlas;
    Lettering lettering;
    Audit audit;
    Table chains;
    size_t levels;
} Writer;

static json_t *copy_of_text(const json_t *object, const char *key)
{
    return json_string(json_text(object, key));
}

static json_t *json_of_exits(const json_t *line)
{
    const json_t *exits = json_object_get(line, "exits");
    json_t *copies = json_array();
    for (size_t i = 0; i < json_array_size(exits); i++) {
        const json_t *exit = json_array_get(exits, i);
        copies =
            json_appended(copies, json_pack("{so so si si}", "kind", copy_of_text(exit, "kind"),
                                            "to", copy_of_text(exit, "to"), "x",
                                            json_int(exit, "x"), "y", json_int(exit, "y")));
    }
    return copies;
}

static json_t *json_of_figures(const json_t *line)
{
    json_t *figures = json_object();
    for (int figure = 0; figure < figures_in_line(line); figure++) {
        json_int_t value = json_integer_value(json_object_get(line, FIGURE_NAMES[figure]));
        figures = json_with(figures, FIGURE_NAMES[figure], json_integer(value));
    }
    return figures;
}

// The page finds the partners of these among the other levels of the chain.
static json_t *json_of_lettered_marks(const Chart *chart)
{
    json_t *marks = json_array();
    for (size_t i = 0; i < chart->marks.count; i++) {
        const TieMark *mark = &chart->marks.items[i];
        Point at = mark->thing->placed.at;
        if (!is_digit(mark->tie->label[0]) && !mark->repeats) {
            marks = json_appended(marks, json_pack("{ss sb si si}", "label", mark->tie->label,
                                                   "key", mark->is_key, "x", at.x, "y", at.y));
        }
    }
    return marks;
}

static json_t *json_of_solution(const SourcedLevel *level, const Chart *chart)
{
    Strings steps = solution_steps(level->arena, level->line, chart->walk);
    json_t *solution = json_array();
    for (size_t i = 0; i < steps.count; i++) {
        // The walk's own deeds come first, and were read off the map.
        const char *lacks =
            i < chart->walk.deeds.count ? NULL : missing_for_step(&chart->tiles, steps.items[i]);
        solution = json_appended(solution, json_pack("{so ss}", "text",
                                                     json_of_text(level->arena, steps.items[i]),
                                                     "lacks", lacks ? lacks : ""));
    }
    return solution;
}

// One for each draw from a treasure list and for each other item, unless a monster has it.
static json_int_t count_treasure(const TileMap *tiles)
{
    json_int_t treasure = 0;
    for (int i = 0; i < (int)tiles->things.count;) {
        const Thing *thing = &tiles->things.items[i];
        int draws = thing->placed.entity->loot.rolls;
        if (thing->role == ROLE_CHEST || thing->role == ROLE_ITEM) {
            treasure += draws ? draws : thing->role == ROLE_ITEM;
        }
        i = thing->role == ROLE_MONSTER ? thing->end : i + 1;
    }
    return treasure;
}

static json_t *level_summary(Audit *audit, const SourcedLevel *level, const Chart *chart)
{
    static const char *const TEXTS[] = {"chain", "path", "parent", "layout", "room", "flow"};
    Arena *arena = level->arena;
    const json_t *line = level->line;
    const char *name = field_value(level->properties, "name");
    json_t *summary =
        json_pack("{si si si si sI}", "number", json_int(line, "number"), "difficulty",
                  json_int(line, "difficulty"), "width", level->scene->width, "height",
                  level->scene->height, "treasure", count_treasure(&chart->tiles));
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        summary = json_with(summary, TEXTS[i], copy_of_text(line, TEXTS[i]));
    }
    summary = json_with(summary, "name", json_of_text(arena, name ? name : ""));
    summary =
        json_with(summary, "warnings", json_of_strings(arena, audit_level(audit, level, chart)));
    summary = json_with(summary, "figures", json_of_figures(line));
    summary = json_with(summary, "exits", json_of_exits(line));
    summary = json_with(summary, "lettered", json_of_lettered_marks(chart));
    return json_with(summary, "solution", json_of_solution(level, chart));
}

static bool start(Writer *writer, const Overview *overview, Buffer *records)
{
    Arena *arena = records->arena;
    writer->atlas.kit_images.log = writer->atlas.log;
    if (!assets_load_images(overview->assets, &writer->atlas.game)) {
        return false;
    }
    Strings colors = {0};
    for (int i = 0; i < TIE_COLORS; i++) {
        PUSH(arena, colors, text_format(arena, "#%06x", (unsigned)TIE_RGB[i]));
    }
    json_t *pack =
        json_pack("{si sb}", "tileSide", TILE_SIDE, "hasKit", overview->assets->game->kit != NULL);
    pack = json_with(pack, "name", json_of_text(arena, overview->name));
    pack = json_with(pack, "version", json_of_text(arena, overview->version));
    pack = json_with(pack, "tieColors", json_of_strings(arena, colors));
    add_record(records, "pack", pack, slice_of(""));
    writer->page = page_start(writer->command->log, writer->destination);
    return writer->page != NULL;
}

static bool write_level(void *context, const SourcedLevel *level)
{
    Writer *writer = context;
    Command *command = writer->command;
    Buffer records = {.arena = level->arena};
    if (!writer->page && !start(writer, level->overview, &records)) {
        return false;
    }
    Slice chain = slice_of(json_text(level->line, "chain"));
    if (!table_get(&writer->chains, chain)) {
        table_add(command->arena, &writer->chains, text_copy(command->arena, chain));
    }
    writer->levels++;
    writer->atlas.records = &records;
    Chart chart = chart_of(level, &writer->lettering, walk_of(level));
    Slice drawing = level_drawing(&writer->atlas, level, &chart);
    writer->atlas.records = NULL;
    add_record(&records, "level", level_summary(&writer->audit, level, &chart), drawing);
    return !command->log->errors && staging_write(writer->page, buffer_slice(&records));
}

static bool print_result(const Writer *writer)
{
    Command *command = writer->command;
    Arena *arena = command->arena;
    int64_t levels = (int64_t)writer->levels;
    int64_t chains = (int64_t)writer->chains.count;
    if (command_option(command, OPTION_JSON)) {
        return command_print_json(
            command, json_pack("{so sI sI}", "path", json_of_text(arena, writer->destination),
                               "levels", (json_int_t)levels, "chains", (json_int_t)chains));
    }
    return command_print(
        command, slice_of(text_format(arena, "%s: %zu level%s in %zu chain%s\n",
                                      text_printable(arena, writer->destination), writer->levels,
                                      plural(levels), writer->chains.count, plural(chains))));
}

static dp_status write_report(Command *command)
{
    const char *destination = command->arguments[1];
    Writer writer = {.command = command,
                     .destination = destination ? destination : DEFAULT_DESTINATION,
                     .atlas = {.log = command->log},
                     .lettering = {.arena = arena_child(command->arena)},
                     .audit = {.quest = {.arena = arena_child(command->arena)}}};
    LevelSource source = {.path = command->arguments[0], .visit = write_level, .context = &writer};
    return status_of(visit_levels(command, &source) && page_finish(writer.page) &&
                     (text_equal(destination, "-") || print_result(&writer)));
}

dp_status dp_report(dp_session *session, const char *manifest_or_pack, const char *out)
{
    return run_command(session, write_report, NEEDS_FIRST, manifest_or_pack, out);
}
