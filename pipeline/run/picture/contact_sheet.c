#include "run/picture/contact_sheet.h"

#include "art/picture.h"
#include "core/numbers.h"
#include "core/safe_output.h"
#include "run/picture/arrangement.h"
#include "run/picture/font.h"
#include "run/picture/overlay.h"
#include "run/picture/pen.h"

enum { PAPER_RGB = 0x17181d, INK_RGB = 0xf2f0ea, FAINT_INK_RGB = 0xb4b7c2, CAPTION_SCALE = 2 };

// The size of a square depends on all the levels, so they are kept as text until it is known.
typedef struct {
    json_t **line;
    Slice map;
} KeptLevel;

typedef struct {
    Command *command;
    LevelSource source;
    LIST(KeptLevel) levels;
    LIST(Point) sizes;
    int64_t least_area; // in pixels
    const GameImages *game;
    Lettering lettering;
    Arrangement arrangement;
    Image image;
    unsigned legend;
} ContactSheet;

static bool refuse(const ContactSheet *sheet)
{
    return log_error(sheet->command->log, in_file(sheet->source.path),
                     "these levels do not fit a picture of %dx%d pixels with %d to a square; "
                     "name a CHAIN or a CHAIN:LEVEL, or use 'report' for them all",
                     LONGEST_PNG_SIDE, LONGEST_PNG_SIDE, SMALLEST_SQUARE);
}

static bool keep_level(void *context, const SourcedLevel *level)
{
    ContactSheet *sheet = context;
    Arena *arena = sheet->command->arena;
    const MapFile *map = level->map;
    sheet->least_area += (int64_t)max_int(NARROWEST_CELL, map->width * SMALLEST_SQUARE) *
                         (CAPTION_HEIGHT + map->height * SMALLEST_SQUARE);
    if (sheet->least_area > (int64_t)LONGEST_PNG_SIDE * LONGEST_PNG_SIDE) {
        return refuse(sheet); // at once, and not after a million levels
    }
    KeptLevel kept = {json_holder(arena), {text_copy(arena, map->text), map->text.length}};
    *kept.line = json_deep_copy(level->line);
    if (!*kept.line) {
        arena_exhausted(arena);
    }
    PUSH(arena, sheet->levels, kept);
    PUSH(arena, sheet->sizes, (Point){map->width, map->height});
    return true;
}

static void draw_caption(ContactSheet *sheet, const SourcedLevel *level, const Chart *chart,
                         Rectangle cell)
{
    Arena *arena = level->arena;
    const json_t *line = level->line;
    size_t room = (size_t)(cell.width / (LETTER_ADVANCE * CAPTION_SCALE));
    const char *label = level_label(arena, line);
    if (strlen(label) > room) { // its end tells the levels apart
        label = text_format(arena, "..%s", label + strlen(label) - (room - 2));
    }
    const char *facts[] = {
        chart->fault ? ", NOT PROVEN" : text_format(arena, ", route %d", json_int(line, "route")),
        text_format(arena, ", %s", json_text(line, "layout")),
        text_format(arena, ", difficulty %d", json_int(line, "difficulty")),
    };
    Buffer details = {.arena = arena};
    buffer_format(&details, "%dx%d", level->map->width, level->map->height);
    for (size_t i = 0; i < COUNT_OF(facts) && details.length + strlen(facts[i]) <= room; i++) {
        buffer_add_text(&details, facts[i]);
    }
    draw_text(&sheet->image, (Point){cell.x, cell.y}, label, CAPTION_SCALE, color_of(INK_RGB));
    draw_text(&sheet->image, (Point){cell.x, cell.y + CAPTION_HEIGHT / 2}, buffer_string(&details),
              CAPTION_SCALE, color_of(FAINT_INK_RGB));
}

// All that it makes is in the arena of `local`.
static bool draw_level(ContactSheet *sheet, Log *local, size_t index)
{
    KeptLevel kept = sheet->levels.items[index];
    const Overview *overview = &sheet->source.overview;
    const char *path = json_text(*kept.line, "path");
    int side = sheet->arrangement.side;
    MapFile map;
    if (!map_file_parse(local, &overview->assets->catalog, path, kept.map, &map)) {
        return false;
    }
    SourcedLevel level = {local->arena, *kept.line, &map, overview};
    Chart chart = chart_of(&level, &sheet->lettering);
    Image picture;
    if (!scene_picture(local, sheet->game, &chart.scene, side, &picture)) {
        return false;
    }
    if (chart.fault) {
        log_warning(local, in_file(path), "is drawn without a route: %s", chart.fault);
    }
    sheet->legend |= draw_overlay(local->arena, &picture, &chart, side);
    Rectangle cell = sheet->arrangement.cells[index];
    image_draw(&sheet->image,
               (Rectangle){cell.x, cell.y + CAPTION_HEIGHT, picture.width, picture.height},
               &picture, image_bounds(&picture));
    draw_caption(sheet, &level, &chart, cell);
    return true;
}

static bool draw_sheet(ContactSheet *sheet)
{
    Command *command = sheet->command;
    const Arrangement *arrangement = &sheet->arrangement;
    Rectangle legend = {SHEET_MARGIN, arrangement->height - SHEET_MARGIN / 2,
                        arrangement->width - 2 * SHEET_MARGIN, 0};
    Color ink = color_of(INK_RGB);
    // Room for every entry at first; the rows that turn out to be spare are cut off below.
    sheet->image = image_new(command->arena, arrangement->width,
                             arrangement->height + draw_legend(NULL, legend, ~0U, ink));
    fill_rectangle(&sheet->image, image_bounds(&sheet->image), color_of(PAPER_RGB));
    Arena *scratch = arena_child(command->arena);
    for (size_t i = 0; i < sheet->levels.count; i++, arena_reset(scratch)) {
        Log local = {.arena = scratch};
        bool drawn = draw_level(sheet, &local, i);
        log_merge(command->log, &local);
        if (!drawn || !command_progress(command, i + 1, sheet->levels.count)) {
            return false;
        }
    }
    int height = arrangement->height + draw_legend(&sheet->image, legend, sheet->legend, ink);
    sheet->image.height = min_int(sheet->image.height, height);
    return true;
}

static bool print_result(const ContactSheet *sheet, const char *destination)
{
    Command *command = sheet->command;
    size_t count = sheet->levels.count;
    if (command_option(command, OPTION_JSON)) {
        return command_print_json(
            command,
            json_pack("{so sI si si si}", "path", json_of_text(command->arena, destination),
                      "levels", (json_int_t)count, "width", sheet->image.width, "height",
                      sheet->image.height, "square", sheet->arrangement.side));
    }
    return command_print(
        command,
        slice_of(text_format(command->arena, "%s: %zu level%s, %dx%d pixels\n",
                             text_printable(command->arena, destination), count,
                             plural((int64_t)count), sheet->image.width, sheet->image.height)));
}

bool write_contact_sheet(Command *command, const char *destination)
{
    Arena *arena = command->arena;
    ContactSheet sheet = {.command = command, .lettering = {.arena = arena_child(arena)}};
    sheet.source = (LevelSource){.path = command->arguments[0],
                                 .selection = command->arguments[1],
                                 .visit = keep_level,
                                 .context = &sheet};
    if (!visit_levels(command, &sheet.source)) {
        return false;
    }
    if (!arrange(arena, sheet.sizes.items, sheet.sizes.count, &sheet.arrangement)) {
        return refuse(&sheet);
    }
    Assets *assets = sheet.source.overview.assets;
    sheet.game = assets->game ? game_images_load(assets) : NULL;
    return (sheet.game || !assets->game) && draw_sheet(&sheet) &&
           replace_file(command->log, destination, image_to_png(arena, &sheet.image)) &&
           (text_equal(destination, "-") || print_result(&sheet, destination));
}
