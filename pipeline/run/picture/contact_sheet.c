#include "run/picture/contact_sheet.h"

#include "art/kit_picture.h"
#include "art/picture.h"
#include "core/numbers.h"
#include "core/safe_output.h"
#include "run/picture/arrangement.h"
#include "run/picture/font.h"
#include "run/picture/overlay.h"
#include "run/picture/pen.h"
#include "run/picture/relief.h"

enum { PAPER_RGB = 0x17181d, INK_RGB = 0xf2f0ea, FAINT_INK_RGB = 0xb4b7c2, CAPTION_SCALE = 2 };

// The size of a square depends on all the levels, so they are kept until it is known.
typedef struct {
    json_t **line;
    Scene scene;
    Walk walk;
} KeptLevel;

typedef struct {
    Command *command;
    LevelSource source;
    LIST(KeptLevel) levels;
    LIST(Point) sizes;
    int64_t least_area; // in pixels
    const GameImages *game;
    KitImages kit_images;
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

static Walk walk_copy(Arena *arena, Walk walk)
{
    walk.fault = walk.fault ? text_copy(arena, slice_of(walk.fault)) : NULL;
    walk.route.items = arena_copy(arena, walk.route.items, walk.route.count * sizeof(Point));
    walk.route.capacity = walk.route.count;
    walk.deeds = (Strings){0};
    walk.proof = NULL;
    return walk;
}

static bool keep_level(void *context, const SourcedLevel *level)
{
    ContactSheet *sheet = context;
    Arena *arena = sheet->command->arena;
    const Scene *scene = level->scene;
    sheet->least_area += (int64_t)max_int(NARROWEST_CELL, scene->width * SMALLEST_SQUARE) *
                         (CAPTION_HEIGHT + scene->height * SMALLEST_SQUARE);
    if (sheet->least_area > (int64_t)LONGEST_PNG_SIDE * LONGEST_PNG_SIDE) {
        return refuse(sheet); // at once, and not after a million levels
    }
    KeptLevel kept = {json_holder(arena), scene_copy(arena, scene),
                      walk_copy(arena, walk_of(level))};
    *kept.line = json_deep_copy(level->line);
    if (!*kept.line) {
        arena_exhausted(arena);
    }
    PUSH(arena, sheet->levels, kept);
    PUSH(arena, sheet->sizes, (Point){scene->width, scene->height});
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
        chart->walk.fault ? ", NOT PROVEN"
                          : text_format(arena, ", route %d", json_int(line, "route")),
        text_format(arena, ", %s", json_text(line, "layout")),
        text_format(arena, ", difficulty %d", json_int(line, "difficulty")),
    };
    Buffer details = {.arena = arena};
    buffer_format(&details, "%dx%d", level->scene->width, level->scene->height);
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

    SourcedLevel level = {local->arena, *kept.line, &kept.scene, {0}, overview};
    Chart chart = chart_of(&level, &sheet->lettering, kept.walk);
    Image picture;
    if (!(chart.scene.kit
              ? kit_picture(local->arena, &sheet->kit_images, &chart.scene, side, &picture)
              : scene_picture(local, sheet->game, &chart.scene, side, &picture))) {
        return false;
    }
    if (chart.walk.fault) {
        log_warning(local, in_file(path), "is drawn without a route: %s", chart.walk.fault);
    }
    draw_relief(&picture, &chart, side);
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
    ContactSheet sheet = {.command = command,
                          .kit_images = {.log = command->log},
                          .lettering = {.arena = arena_child(arena)}};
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
    return assets_load_images(assets, &sheet.game) && draw_sheet(&sheet) &&
           replace_file(command->log, destination, image_to_png(arena, &sheet.image)) &&
           (text_equal(destination, "-") || print_result(&sheet, destination));
}
