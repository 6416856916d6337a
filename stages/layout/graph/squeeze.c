// Makes a draft small without changing what lies beside what.
//
//     [a]-----.                  [a]-.          Rooms and upright stretches of corridor slide left
//             |           ->         |          until they meet something, and level stretches
//             '---.                 [b]         shrink. A jog that shrinks to nothing is gone. Then
//                [b]                            they slide back where that shortens corridors.
//
// The draft is given a quarter turn after each such pass, so that one pass serves for all sides.
#include "stages/layout/graph/methods.h"

#include <stdlib.h>

enum { NOTHING = -1, LEAST_GAP = 2, KEPT_LENGTH = 3 };

// A room, or a corner of a line. Those that an upright stretch joins slide as one, and the first
// of them speaks for all.
typedef struct {
    int leader;
    int shift;
    int least_shift, most_shift; // that keep it within the draft
    int pull;                    // stretches on its right, less those on its left
    int first_on_left, first_on_right;
} Slider;

// `left` may come `slack` squares nearer to `right`.
typedef struct {
    int left, right, slack;
    int next_on_left, next_on_right; // the next spacers of `right`, and of `left`
} Spacer;

// A room or an upright stretch.
typedef struct {
    Box box;
    int slider;
    int number; // consecutive only for two stretches that follow each other on a line
} Obstacle;

typedef struct {
    Arena *arena;
    const Commission *job;
    Draft *draft;
    Box extent;
    int spread;           // the width that it is evenly shrunk to, before it is pushed apart again
    LIST(Slider) sliders; // the rooms, and then the points of each line
    LIST(Spacer) spacers;
    LIST(Obstacle) obstacles;
} Press;

static int leader_of(Press *press, int slider)
{
    Slider *sliders = press->sliders.items;
    while (sliders[slider].leader != slider) {
        slider = sliders[slider].leader = sliders[sliders[slider].leader].leader;
    }
    return slider;
}

static Slider *slider_of(Press *press, int slider)
{
    return &press->sliders.items[leader_of(press, slider)];
}

static int add_slider(Press *press)
{
    int number = (int)press->sliders.count;
    PUSH(press->arena, press->sliders,
         (Slider){number, 0, INT32_MIN, INT32_MAX, 0, NOTHING, NOTHING});
    return number;
}

static void tie(Press *press, int one, int other)
{
    slider_of(press, one)->leader = leader_of(press, other);
}

static void add_line(Press *press, int link)
{
    const Points *line = &press->draft->lines[link];
    int first = add_slider(press);
    tie(press, first, press->job->graph.edges[link].one);
    for (size_t i = 1; i < line->count; i++) {
        int slider = add_slider(press);
        Point from = line->items[i - 1];
        Point to = line->items[i];
        if (from.x != to.x) {
            continue;
        }
        tie(press, slider, slider - 1);
        // A room stands for the square outside its mouth too.
        int side = side_toward(from, to);
        Box box = box_extend(box_between(from, to), opposite_side(side), i == 1 ? -2 : 0);
        box = box_extend(box, side, i + 1 == line->count ? -2 : 0);
        if (box.top <= box.bottom) {
            int number = 2 * (first + link) + (int)i / 2;
            PUSH(press->arena, press->obstacles, (Obstacle){box, slider, number});
        }
    }
    tie(press, (int)press->sliders.count - 1, press->job->graph.edges[link].other);
}

static void add_spacer(Press *press, int left, int right, int slack)
{
    left = leader_of(press, left);
    right = leader_of(press, right);
    if (left == right) {
        return;
    }
    Slider *sliders = press->sliders.items;
    PUSH(press->arena, press->spacers,
         (Spacer){left, right, max_int(slack, 0), sliders[right].first_on_left,
                  sliders[left].first_on_right});
    sliders[right].first_on_left = sliders[left].first_on_right = (int)press->spacers.count - 1;
}

// Of the stretch that ends at point `end`.
static int least_stretch(const Press *press, int link, size_t end)
{
    const Points *line = &press->draft->lines[link];
    if (end == 1) {
        // A short, straight corridor is left as it is, or every room would be next door.
        int neck = neck_length(press->job, link);
        int beyond = line->count == 2 ? min_int(line_length(line) - neck, KEPT_LENGTH) : 0;
        return neck + beyond + 1;
    }
    if (end + 1 == line->count) {
        return LEAST_GAP;
    }
    const Point *at = &line->items[end];
    bool is_jog = side_toward(at[-2], at[-1]) == side_toward(at[0], at[1]);
    return is_jog ? 0 : LEAST_GAP;
}

static void space_level_stretches(Press *press)
{
    int slider = press->job->graph.vertex_count;
    for (int link = 0; link < press->job->graph.edge_count; link++, slider++) {
        const Points *line = &press->draft->lines[link];
        for (size_t i = 1; i < line->count; i++, slider++) {
            int run = line->items[i].x - line->items[i - 1].x;
            int left = run > 0 ? slider : slider + 1;
            int right = run > 0 ? slider + 1 : slider;
            add_spacer(press, left, right, abs(run) - least_stretch(press, link, i));
            slider_of(press, left)->pull++;
            slider_of(press, right)->pull--;
        }
    }
}

static int compare_obstacles(const void *one, const void *other)
{
    const Obstacle *a = one;
    const Obstacle *b = other;
    return a->box.left != b->box.left ? a->box.left - b->box.left : a->number - b->number;
}

// Keeps each obstacle from those that it sees on its left. Each has a row of wall below it.
static void space_obstacles(Press *press)
{
    const Obstacle **last_in_row =
        NEW_ARRAY(press->arena, const Obstacle *, box_height(press->extent) + 1);
    for (size_t i = 0; i < press->obstacles.count; i++) {
        const Obstacle *obstacle = &press->obstacles.items[i];
        const Obstacle *spaced = NULL;
        for (int y = obstacle->box.top; y <= obstacle->box.bottom + 1; y++) {
            const Obstacle *seen = last_in_row[y - press->extent.top];
            if (seen && seen != spaced && abs(seen->number - obstacle->number) != 1) {
                add_spacer(press, seen->slider, obstacle->slider,
                           obstacle->box.left - seen->box.right - LEAST_GAP);
                spaced = seen;
            }
            last_in_row[y - press->extent.top] = obstacle;
        }
    }
}

static int leftmost_shift(const Press *press, const Slider *slider)
{
    int shift = slider->least_shift;
    for (int i = slider->first_on_left; i != NOTHING; i = press->spacers.items[i].next_on_left) {
        const Spacer *spacer = &press->spacers.items[i];
        shift = max_int(shift, press->sliders.items[spacer->left].shift - spacer->slack);
    }
    return shift;
}

static int rightmost_shift(const Press *press, const Slider *slider)
{
    int shift = slider->most_shift;
    for (int i = slider->first_on_right; i != NOTHING; i = press->spacers.items[i].next_on_right) {
        const Spacer *spacer = &press->spacers.items[i];
        shift = min_int(shift, press->sliders.items[spacer->right].shift + spacer->slack);
    }
    return shift;
}

static int evened_shift(const Press *press, int x)
{
    int width = box_width(press->extent);
    int64_t lost = (int64_t)(x - press->extent.left) * max_int(width - press->spread, 0) / width;
    return (int)-lost;
}

// Starts everything at the left edge, and pushes it right until all is spaced. That ends, since no
// shift gets above 0, where it was spaced before.
static void pack_left(Press *press)
{
    const Obstacle *obstacles = press->obstacles.items;
    for (size_t i = 0; i < press->obstacles.count; i++) {
        Slider *slider = slider_of(press, obstacles[i].slider);
        slider->least_shift =
            max_int(slider->least_shift, evened_shift(press, obstacles[i].box.left));
        slider->shift = slider->least_shift;
    }
    for (bool moved = true; moved;) {
        moved = false;
        for (size_t i = 0; i < press->obstacles.count; i++) {
            Slider *slider = slider_of(press, obstacles[i].slider);
            int shift = leftmost_shift(press, slider);
            moved = moved || shift != slider->shift;
            slider->shift = shift;
        }
    }
}

static void shorten_stretches(Press *press)
{
    const Obstacle *obstacles = press->obstacles.items;
    size_t count = press->obstacles.count;
    int edge = press->extent.left;
    for (size_t i = 0; i < count; i++) {
        edge = max_int(edge, obstacles[i].box.right + slider_of(press, obstacles[i].slider)->shift);
    }
    for (size_t i = 0; i < count; i++) {
        Slider *slider = slider_of(press, obstacles[i].slider);
        slider->most_shift = min_int(slider->most_shift, edge - obstacles[i].box.right);
    }
    for (size_t i = count; i-- > 0;) {
        Slider *slider = slider_of(press, obstacles[i].slider);
        slider->shift = slider->pull >= 0 ? rightmost_shift(press, slider) : slider->shift;
    }
    for (size_t i = 0; i < count; i++) {
        Slider *slider = slider_of(press, obstacles[i].slider);
        slider->shift = slider->pull <= 0 ? leftmost_shift(press, slider) : slider->shift;
    }
}

static void apply_shifts(Press *press)
{
    int slider = 0;
    for (; slider < press->job->graph.vertex_count; slider++) {
        Box *box = &press->draft->plots[slider].box;
        *box = box_moved(*box, slider_of(press, slider)->shift, 0);
    }
    for (int link = 0; link < press->job->graph.edge_count; link++) {
        Points *line = &press->draft->lines[link];
        for (size_t i = 0; i < line->count; i++) {
            line->items[i].x += slider_of(press, slider++)->shift;
        }
        line_simplify(line);
    }
}

static void squeeze_sideways(const Commission *job, Draft *draft, int spread, Arena *arena)
{
    Press press = {.arena = arena,
                   .job = job,
                   .draft = draft,
                   .spread = spread,
                   .extent = draft_extent(job, draft)};
    for (int room = 0; room < job->graph.vertex_count; room++) {
        add_slider(&press);
        PUSH(arena, press.obstacles, (Obstacle){draft->plots[room].box, room, 2 * room});
    }
    for (int link = 0; link < job->graph.edge_count; link++) {
        add_line(&press, link);
    }
    if (press.obstacles.count < 2) {
        return;
    }
    qsort(press.obstacles.items, press.obstacles.count, sizeof(Obstacle), compare_obstacles);
    space_level_stretches(&press);
    space_obstacles(&press);
    pack_left(&press);
    if (spread == 0) {
        shorten_stretches(&press);
    }
    apply_shifts(&press);
}

static void turn_draft(const Commission *job, Draft *draft)
{
    for (int room = 0; room < job->graph.vertex_count; room++) {
        Box *box = &draft->plots[room].box;
        *box = (Box){box->top, -box->right, box->bottom, -box->left};
    }
    for (int link = 0; link < job->graph.edge_count; link++) {
        for (size_t i = 0; i < draft->lines[link].count; i++) {
            Point *at = &draft->lines[link].items[i];
            *at = (Point){at->y, -at->x};
        }
    }
}

void squeeze_draft(const Commission *job, Draft *draft, int height)
{
    for (int turn = 0; turn < SIDES; turn++) {
        turn_draft(job, draft);
        squeeze_sideways(job, draft, turn == 0 ? height : 0, job->scratch);
        arena_reset(job->scratch);
    }
}
