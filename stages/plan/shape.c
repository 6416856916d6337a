// Chooses a level's layout, options, symmetry and size among those that fit together.
#include "stages/plan/choices.h"

#include "core/bounds.h"
#include "core/numbers.h"
#include "stages/layout/layout.h"
#include "stages/layout/unfold.h"
#include "stages/plan/flows.h"
#include "stages/plan/looks.h"

enum { ALL_MIRRORS = MIRROR_LEFT_RIGHT | MIRROR_TOP_BOTTOM };

typedef struct {
    int low, high;
} Range;

bool check_layout_names(Log *log, const Setting *setting, const Generator *generator)
{
    bool known = true;
    for (size_t i = 0; i < setting->words.count; i++) {
        const char *name = setting->words.items[i];
        const Layout *layout = layout_named(name);
        if (layout && layout->first_generator > generator->number) {
            known = log_error(
                log, setting->source,
                "%s is no layout of generator %d: add 'generator %d' above the first section", name,
                generator->number, layout->first_generator);
        } else if (!layout) {
            known =
                log_error(log, setting->source, "unknown layout '%.*s'%s", QUOTED(slice_of(name)),
                          text_suggestion(log->arena, name, layout_names(log->arena)));
        }
    }
    return known;
}

static Range range_of(const Choices *choices, KeyId key, Range unset)
{
    const Setting *setting = choices->view->of[key];
    return setting ? (Range){setting->low, setting->high} : unset;
}

static int draw(const Choices *choices, KeyId key, Range range)
{
    if (range.low == range.high) {
        return range.low;
    }
    Random random = random_stream(choices->level_seed, KEYS[key].name);
    return random_between(&random, range.low, range.high);
}

static bool fits(const Shape *shape, Size space)
{
    Size least = shape_least_size(shape);
    return least.width <= space.width && least.height <= space.height;
}

// A layout takes the options that it knows and otherwise its defaults, so that one value can
// stand beside a list of layouts, or above a level that names another.
static Range options_for(const Choices *choices, const Layout *layout)
{
    Range range = range_of(choices, KEY_LAYOUTOPTIONS1, (Range){0, 0});
    return range.low > layout->most_options1
               ? (Range){0, 0}
               : (Range){range.low, min_int(range.high, layout->most_options1)};
}

static void check_options(const Choices *choices, Strings names)
{
    const Setting *options = choices->view->of[KEY_LAYOUTOPTIONS1];
    const Setting *layouts = choices->view->of[KEY_LAYOUTSTYLE];
    if (!options || !layouts || options->section < layouts->section) {
        return;
    }
    int most = 0;
    for (size_t i = 0; i < names.count; i++) {
        most = max_int(most, layout_named(names.items[i])->most_options1);
    }
    if (options->low > most && most > 0) {
        log_error(choices->log, options->source,
                  "layoutoptions1 cannot be %d with layoutstyle %s: it takes 0 to %d", options->low,
                  text_join(choices->arena, names, " "), most);
    } else if (options->low > most) {
        log_warning(choices->log, options->source,
                    "layoutoptions1 is ignored: layoutstyle %s has no options",
                    text_join(choices->arena, names, " "));
    }
}

// A setting that stands above the layouts' names may be meant for other chains or levels.
static void check_settings(const Choices *choices, Strings names)
{
    const Setting *layouts = choices->view->of[KEY_LAYOUTSTYLE];
    for (int key = 0; key < KEY_TOTAL; key++) {
        const Setting *setting = choices->view->of[key];
        if (!setting || (layouts && setting->section < layouts->section) ||
            (key == KEY_CORRIDOR_WIDTH && choices->view->of[KEY_FLOW]) ||
            !is_layout_setting((KeyId)key)) {
            continue;
        }
        bool is_read = false;
        for (size_t i = 0; i < names.count; i++) {
            is_read = is_read || layout_reads(layout_named(names.items[i]), (KeyId)key);
        }
        if (!is_read) {
            log_warning(choices->log, setting->source, "%s is ignored where layoutstyle is %s",
                        KEYS[key].name, layouts ? text_join(choices->arena, names, " ") : "unset");
        }
    }
}

// The mirrors that the `symmetry` key allows, from the fewest.
static Range mirrors_allowed(const Choices *choices)
{
    Range symmetry = range_of(choices, KEY_SYMMETRY, (Range){0, 0});
    return symmetry.low == 0 ? (Range){0, symmetry.high ? symmetry.high - 1 : ALL_MIRRORS}
                             : (Range){symmetry.low - 1, symmetry.high - 1};
}

// The shape that needs the least space of all that the keys allow for this layout.
static Shape modest_shape(const Choices *choices, const Layout *layout, const HandMadeRoom *room,
                          Size space)
{
    Shape shape = {
        .layout = layout,
        .room = room,
        .options1 = options_for(choices, layout).low,
        .options2 = range_of(choices, KEY_LAYOUTOPTIONS2, (Range){0, 0}).low,
        .doubled = range_of(choices, KEY_EXPAND2X, (Range){0, 0}).low,
    };
    Range mirrors = mirrors_allowed(choices);
    shape.mirrors = mirrors.high;
    while (shape.mirrors > mirrors.low && !fits(&shape, space)) {
        shape.mirrors--;
    }
    return shape;
}

static void report_misfit(const Choices *choices, const Shape *shape, Size space)
{
    Size least = shape_least_size(shape);
    Buffer what = {.arena = choices->arena};
    buffer_format(&what, "symmetry %d%s", shape->mirrors + 1,
                  shape->doubled ? " with expand2x" : "");
    const Layout *layout = shape->layout;
    const char *options =
        layout->describe_options ? layout->describe_options(choices->arena, shape) : NULL;
    if (options) {
        buffer_format(&what, " and %s", options);
    }
    if (shape->room) {
        buffer_format(&what, " and the room %s", shape->room->name);
    }
    bool too_narrow = least.width > space.width;
    log_error(choices->log, source_of(choices, too_narrow ? KEY_XSIZE : KEY_YSIZE),
              "%s %d is too small: the smallest size that fits %s is %dx%d",
              too_narrow ? "xsize" : "ysize", too_narrow ? space.width : space.height,
              buffer_string(&what), least.width, least.height);
}

// Whether the room that a level must hold is a quest's, and not one that `room` names.
static bool is_sanctum(const Choices *choices, const HandMadeRoom *room)
{
    return room && room != choose_named_room(choices);
}

static ShapeRequest request_of(const Choices *choices, const HandMadeRoom *room)
{
    return (ShapeRequest){
        .log = choices->log,
        .arena = choices->arena,
        .settings = choices->view->of,
        .seed = choices->level_seed,
        .source = choices->source,
        .room = room,
        .room_is_sanctum = is_sanctum(choices, room),
    };
}

static bool any_can_hold_a_room(Strings names)
{
    for (size_t i = 0; i < names.count; i++) {
        if (!layout_named(names.items[i])->has_fixed_walls) {
            return true;
        }
    }
    return false;
}

static bool can_be_had(const Choices *choices, const Shape *shape, Size space, bool must_fit)
{
    if (shape->layout->check_keys) {
        ShapeRequest request = request_of(choices, shape->room);
        return shape->layout->check_keys(&request);
    }
    bool does_fit = fits(shape, space);
    if (must_fit && !does_fit) {
        report_misfit(choices, shape, space);
    }
    return does_fit;
}

static const Layout *choose_layout(const Choices *choices, const HandMadeRoom *room, Size space)
{
    const Setting *setting = choices->view->of[KEY_LAYOUTSTYLE];
    Strings names =
        setting ? setting->words : strings_until_null(choices->arena, layouts_in_look(choices));
    if (choices->is_new_view) {
        check_options(choices, names);
        check_settings(choices, names);
    }
    LIST(const Layout *) fitting = {0};
    for (size_t i = 0; i < names.count; i++) {
        Shape shape = modest_shape(choices, layout_named(names.items[i]), room, space);
        if (shape.layout->has_fixed_walls && any_can_hold_a_room(names) &&
            is_sanctum(choices, room)) {
            continue; // another of the list's layouts will hold it
        }
        bool is_last_hope = i + 1 == names.count && !fitting.count;
        if (can_be_had(choices, &shape, space, setting || is_last_hope)) {
            PUSH(choices->arena, fitting, shape.layout);
        }
    }
    return fitting.count
               ? fitting.items[draw(choices, KEY_LAYOUTSTYLE, (Range){0, (int)fitting.count - 1})]
               : NULL;
}

// Draws one member of the shape among the values in `range` with which it still fits.
static void draw_fitting(const Choices *choices, KeyId key, Range range, Size space, Shape *shape,
                         int *member)
{
    if (range.low == range.high) {
        return;
    }
    LIST(int) fitting = {0};
    for (*member = range.low; *member <= range.high; ++*member) {
        if (fits(shape, space)) {
            PUSH(choices->arena, fitting, *member);
        }
    }
    *member = fitting.count ? fitting.items[draw(choices, key, (Range){0, (int)fitting.count - 1})]
                            : range.low;
}

static void choose_mirrors(const Choices *choices, Size space, Shape *shape)
{
    int percent = choices->plan->generator->defaults.mirrored_percent;
    Random random = random_stream(choices->level_seed, "mirrored");
    Shape plain = *shape;
    plain.mirrors = 0;
    if (percent && !choices->view->of[KEY_SYMMETRY] &&
        (shape->layout->is_natural || !random_percent(&random, percent)) && fits(&plain, space)) {
        *shape = plain;
    } else {
        draw_fitting(choices, KEY_SYMMETRY, mirrors_allowed(choices), space, shape,
                     &shape->mirrors);
    }
}

static int choose_side(const Choices *choices, KeyId key, int least)
{
    const Defaults *defaults = &choices->plan->generator->defaults;
    Range range = range_of(
        choices, key, (Range){defaults->shortest_side, max_int(least, defaults->longest_side)});
    return draw(choices, key, (Range){max_int(range.low, least), range.high});
}

static void choose_settings(const Choices *choices, Shape *shape)
{
    Size sketch = sketch_size(shape);
    int area = sketch.width * sketch.height;
    for (size_t i = 0; i < shape->layout->setting_count; i++) {
        LayoutSetting setting = shape->layout->settings[i];
        Range unset = {setting.low, setting.high};
        if (setting.by_area) {
            unset = (Range){1 + setting.low * area / 1000, 1 + setting.high * area / 1000};
        }
        shape->settings[i] = draw(choices, setting.key, range_of(choices, setting.key, unset));
    }
}

void choose_shape(const Choices *choices, const HandMadeRoom *room, Shape *shape)
{
    Range unset = {MIN_SIDE, MAX_SIDE};
    Size space = {range_of(choices, KEY_XSIZE, unset).high,
                  range_of(choices, KEY_YSIZE, unset).high};
    const char *flow = choose_flow_name(choices);
    const Layout *layout = flow ? &FLOW_LAYOUT : choose_layout(choices, room, space);
    if (!layout) {
        return;
    }
    if (layout->choose_size) {
        ShapeRequest request = request_of(choices, room);
        *shape = (Shape){.layout = layout};
        choose_settings(choices, shape);
        layout->choose_size(&request, shape);
        if (flow || layout->flow) {
            give_flow(choices, flow ? flow : layout->flow, shape);
        }
        return;
    }
    // An unset side goes past its usual longest only for what the manifest insists on.
    Size usual = {choices->view->of[KEY_XSIZE] ? space.width
                                               : choices->plan->generator->defaults.longest_side,
                  choices->view->of[KEY_YSIZE] ? space.height
                                               : choices->plan->generator->defaults.longest_side};
    *shape = modest_shape(choices, layout, room, usual);
    if (fits(shape, usual)) {
        space = usual;
    } else {
        *shape = modest_shape(choices, layout, room, space);
    }
    choose_mirrors(choices, space, shape);
    Shape doubled = *shape;
    doubled.doubled = choose_number(choices, KEY_EXPAND2X, false);
    *shape = fits(&doubled, space) ? doubled : *shape;
    draw_fitting(choices, KEY_LAYOUTOPTIONS1, options_for(choices, layout), space, shape,
                 &shape->options1);
    draw_fitting(choices, KEY_LAYOUTOPTIONS2, range_of(choices, KEY_LAYOUTOPTIONS2, (Range){0, 0}),
                 space, shape, &shape->options2);
    Size least = shape_least_size(shape);
    shape->width = choose_side(choices, KEY_XSIZE, least.width);
    shape->height = choose_side(choices, KEY_YSIZE, least.height);
    choose_settings(choices, shape);
}
