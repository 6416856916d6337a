// The show command: levels as text, or with --png as a picture.
#include "run/level_source.h"
#include "run/listing.h"
#include "run/picture/chart.h"
#include "run/picture/contact_sheet.h"
#include "run/show/glyphs.h"
#include "stages/emit/facts.h"
#include "stages/pack/index.h"
#include "stages/prove/figures.h"

typedef struct {
    Listing listing;
    bool colored;
    bool used[GLYPHS];
    Lettering lettering;
    bool shows_one_level;
    Buffer solution; // of the chain being shown, so far
    int steps;
} Show;

static void add_glyphs(Show *show, Buffer *text, const uint8_t *glyphs, int count)
{
    for (int i = 0; i < count; i++) {
        const GlyphLook *look = &GLYPH_LOOKS[glyphs[i]];
        if (show->colored && (i == 0 || glyphs[i] != glyphs[i - 1])) {
            buffer_format(text, "\033[0;%sm", look->color);
        }
        buffer_add_char(text, look->character);
        show->used[glyphs[i]] = true;
    }
    buffer_add_text(text, show->colored ? "\033[0m" : "");
}

static void add_parted_marks(Show *show, Buffer *text, const SourcedLevel *level)
{
    Chart chart = chart_of(level, &show->lettering, (Walk){0});
    for (size_t i = 0; i < chart.marks.count; i++) {
        const TieMark *mark = &chart.marks.items[i];
        Placed placed = mark->thing->placed;
        if (is_parted(mark->tie) && !mark->repeats) {
            buffer_format(text, "%s %s at %d,%d (%s): its %s is not on this level\n",
                          mark->is_key ? "key" : "lock", mark->tie->label, placed.at.x, placed.at.y,
                          text_printable(text->arena, entity_name(placed.entity)),
                          mark->is_key ? "lock" : "key");
        }
    }
}

static void add_rooms(Buffer *text, const SourcedLevel *level)
{
    Arena *arena = text->arena;
    NamedRooms rooms = named_rooms(arena, level->line);
    for (size_t i = 0; i < rooms.count; i++) {
        NamedRoom room = rooms.items[i];
        const char *purpose = room.purpose[0] ? text_format(arena, " (%s)", room.purpose) : "";
        const char *words = text_format(arena, "%s%s%s at %d,%d", i ? "" : "rooms: ", room.name,
                                        purpose, room.box.left, room.box.top);
        add_wrapped(text,
                    text_format(arena, "%s%s", text_printable(arena, words),
                                i + 1 < rooms.count ? ";" : "\n"),
                    0);
    }
}

// Only a flow's level is worth a proof for its steps.
static Strings steps_of(const SourcedLevel *level)
{
    return solution_steps(level->arena, level->line,
                          *json_text(level->line, "flow") ? walk_of(level) : (Walk){0});
}

static void note_steps(Show *show, const SourcedLevel *level)
{
    Arena *arena = level->arena;
    Strings steps = steps_of(level);
    for (size_t i = 0; i < steps.count; i++) {
        buffer_format(&show->solution, "%3d. %s: %s\n", ++show->steps,
                      text_printable(arena, level_label(arena, level->line)),
                      text_printable(arena, steps.items[i]));
    }
}

static bool print_solution(Show *show)
{
    if (!show->steps) {
        return true;
    }
    Buffer text = {.arena = show->listing.scratch};
    buffer_format(&text, "Solution%s\n%s\n",
                  show->shows_one_level ? ", as far as it is on this level" : "",
                  buffer_string(&show->solution));
    show->solution.length = 0;
    show->steps = 0;
    return listing_add_text(&show->listing, &text);
}

static bool print_text(Show *show, const SourcedLevel *level, const uint8_t *glyphs)
{
    const Scene *scene = level->scene;
    bool starts_chain = !text_equal(show->lettering.chain, json_text(level->line, "chain"));
    if (starts_chain && !print_solution(show)) {
        return false;
    }
    note_steps(show, level);
    Buffer text = {.arena = show->listing.scratch};
    const char *heading =
        text_format(text.arena, "%s: %s %dx%d, difficulty %d", json_text(level->line, "path"),
                    json_text(level->line, "layout"), scene->width, scene->height,
                    json_int(level->line, "difficulty"));
    buffer_format(&text, "%s\n", text_printable(text.arena, heading));
    int figures = figures_in_line(level->line);
    for (int figure = 0; figure < figures; figure++) {
        json_int_t value = json_integer_value(json_object_get(level->line, FIGURE_NAMES[figure]));
        add_wrapped(&text,
                    text_format(text.arena, "%s %lld%s%s", FIGURE_NAMES[figure], (long long)value,
                                figure == FIGURE_FLOOR ? "%" : "",
                                figure + 1 < figures ? "," : "\n"),
                    0);
    }
    for (int y = 0; y < scene->height; y++) {
        add_glyphs(show, &text, glyphs + (ptrdiff_t)y * scene->width, scene->width);
        buffer_add_char(&text, '\n');
    }
    add_rooms(&text, level);
    add_parted_marks(show, &text, level);
    buffer_add_char(&text, '\n');
    return listing_add_text(&show->listing, &text);
}

static json_t *json_of_points(Points points)
{
    json_t *array = json_array();
    for (size_t i = 0; i < points.count; i++) {
        array = json_appended(array, json_pack("[ii]", points.items[i].x, points.items[i].y));
    }
    return array;
}

static bool print_json(Show *show, const SourcedLevel *level, const uint8_t *glyphs)
{
    const Scene *scene = level->scene;
    Proof proof = proof_for_walking(prove(level->arena, scene));
    Point goal = json_point(level->line, "goal");
    Points walks[3] = {0};
    if (!proof.fault) {
        walks[0] = proof_route(level->arena, &proof, scene->entry, goal);
        walks[1] = proof_route(level->arena, &proof, goal, scene->entry);
        walks[2] = proof_tour(level->arena, &proof, scene->entry, goal);
    }
    Strings rows = {0};
    for (int y = 0; y < scene->height; y++) {
        Buffer row = {.arena = level->arena};
        add_glyphs(show, &row, glyphs + (ptrdiff_t)y * scene->width, scene->width);
        PUSH(level->arena, rows, buffer_string(&row));
    }
    json_t *item =
        json_with(json_deep_copy(level->line), "rows", json_of_strings(level->arena, rows));
    item = json_with(item, "steps", json_of_points(walks[0]));
    item = json_with(item, "steps_back", json_of_points(walks[1]));
    item = json_with(item, "tour", json_of_points(walks[2]));
    if (*json_text(level->line, "flow")) {
        item = json_with(item, "solution", json_of_strings(level->arena, steps_of(level)));
    }
    return listing_add_json(&show->listing, item);
}

static bool show_level(void *context, const SourcedLevel *level)
{
    Show *show = context;
    const uint8_t *glyphs = scene_glyphs(level->arena, level->scene);
    return show->listing.as_json ? print_json(show, level, glyphs)
                                 : print_text(show, level, glyphs);
}

static bool print_legend(Show *show)
{
    Buffer text = {.arena = show->listing.scratch};
    int shown = 0;
    for (int glyph = GLYPHS - 1; glyph >= 0; glyph--) {
        if (show->used[glyph]) {
            add_glyphs(show, &text, &(uint8_t){(uint8_t)glyph}, 1);
            bool ends_line = ++shown % 3 == 0 || !memchr(show->used, true, (size_t)glyph);
            buffer_format(&text, ends_line ? " %s\n" : " %-23s", GLYPH_LOOKS[glyph].meaning);
        }
    }
    return listing_add_text(&show->listing, &text);
}

static dp_status show(Command *command)
{
    if (command_option(command, OPTION_PNG)) {
        return status_of(write_contact_sheet(command, command_option(command, OPTION_PNG)));
    }
    const char *selection = command->arguments[1];
    Show state = {.colored = command_option(command, OPTION_COLOR) &&
                             !command_option(command, OPTION_JSON),
                  .shows_one_level = selection && strchr(selection, ':'),
                  .lettering = {.arena = arena_child(command->arena)},
                  .solution = {.arena = command->arena}};
    state.listing = listing_start(command, "levels");
    LevelSource source = {.path = command->arguments[0],
                          .selection = selection,
                          .visit = show_level,
                          .context = &state};
    return status_of(listing_close(&state.listing, visit_levels(command, &source)) &&
                     (state.listing.as_json || (print_solution(&state) && print_legend(&state))));
}

dp_status dp_show(dp_session *session, const char *manifest_or_pack, const char *chain_and_level)
{
    return run_command(session, show, NEEDS_FIRST, manifest_or_pack, chain_and_level);
}
