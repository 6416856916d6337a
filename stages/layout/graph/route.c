// Corridors that keep a square of wall from everything else.
//
//     #######              Rooms that face each other are joined in a straight line, as near to the
//     #.....######         middle as it fits. Otherwise an A* search starts from every mouth of the
//     #.....nn...#         first room, a square beyond where the neck (n) would end, and stops two
//     #.....####.#         squares before a mouth of the second. It pays for each square, more for
//     #########...#        each bend, and a little for a mouth that is off the middle of its wall.
//             #...#
#include "stages/layout/graph/route.h"

#include <stdlib.h>

enum { BEND_COST = 3, NO_STEP = -1, SHUT = 0xff, AT_START = 0x80 };

struct RouteStep {
    Point at;
    int cost;
    int side; // that it goes toward, with AT_START added if it comes out of the neck
    int next; // in its bucket
};

// `router->came` has, for each square of the window, 0 if the search has not been there, SHUT, or
// 1 more than the `side` of the step that got there. A frame that is SHUT surrounds the window.
typedef struct {
    Router *router;
    const RouteRequest *request;
    Box window;
    uint8_t *first_square; // of the window, in `router->came`
    int stride;
} RouteSearch;

bool plot_has_mouth(const Plot *plot, int side, Point at)
{
    if (!plot->pose) {
        int along = side < NORTH ? at.y - plot->box.top : at.x - plot->box.left;
        return box_contains(box_widened(plot->box, side, -1), at) &&
               (!plot->is_busy || along % 2 == 1);
    }
    Point within = {at.x - plot->box.left, at.y - plot->box.top};
    for (size_t i = 0; i < plot->pose->mouths.count; i++) {
        const Mouth *mouth = &plot->pose->mouths.items[i];
        if (mouth->side == side && same_point(mouth->at, within)) {
            return true;
        }
    }
    return false;
}

// The square of the box's side that lies in this row or column.
static Point on_side(Box box, int side, int across)
{
    if (side < NORTH) {
        return (Point){side == WEST ? box.left : box.right, across};
    }
    return (Point){across, side == NORTH ? box.top : box.bottom};
}

// The squares from just outside a mouth to `depth` squares out, and the walls beside them.
static Box outside_mouth(Point mouth, int side, int depth)
{
    return box_widened(way_out(mouth, side, depth), side, 1);
}

static bool route_straight(const Router *router, const RouteRequest *request, Points *line)
{
    Box from = request->from.box;
    Box to = request->to.box;
    bool level = from.top <= to.bottom && to.top <= from.bottom;
    int side = level ? (to.left < from.left ? WEST : EAST) : (to.top < from.top ? NORTH : SOUTH);
    int low = level ? max_int(from.top, to.top) : max_int(from.left, to.left);
    int high = level ? min_int(from.bottom, to.bottom) : min_int(from.right, to.right);
    int gap = boxes_apart(from, to) - 1;
    for (int i = 0; i <= high - low && gap >= request->neck_length && gap <= request->longest;
         i++) {
        int across = (low + high) / 2 + (i % 2 ? (i + 1) / 2 : -i / 2);
        Point start = on_side(from, side, across);
        Point end = on_side(to, opposite_side(side), across);
        if (plot_has_mouth(&request->from, side, start) &&
            plot_has_mouth(&request->to, opposite_side(side), end) &&
            ground_is_free(router->ground, outside_mouth(start, side, gap))) {
            PUSH(router->arena, *line, start);
            PUSH(router->arena, *line, end);
            return true;
        }
    }
    return false;
}

static uint8_t *came_at(const RouteSearch *search, Point at)
{
    return search->first_square +
           ((at.y - search->window.top) * search->stride + at.x - search->window.left);
}

// `at` is in the window or its frame.
static inline void add_step(const RouteSearch *search, Point at, int side, int cost)
{
    Router *router = search->router;
    int estimate = cost + boxes_apart(box_at(at), search->request->to.box);
    if (!*came_at(search, at) && estimate <= search->request->longest) {
        PUSH(router->arena, router->steps, (RouteStep){at, cost, side, router->buckets[estimate]});
        router->buckets[estimate] = (int)router->steps.count - 1;
    }
}

static void start_from_side(const RouteSearch *search, int side)
{
    const Plot *from = &search->request->from;
    int depth = search->request->neck_length + 1;
    int low = side < NORTH ? from->box.top : from->box.left;
    int high = side < NORTH ? from->box.bottom : from->box.right;
    for (int across = low; across <= high; across++) {
        Point mouth = on_side(from->box, side, across);
        Point start = point_toward(mouth, side, depth);
        if (box_contains(search->window, start) && plot_has_mouth(from, side, mouth) &&
            ground_is_free(search->router->ground, outside_mouth(mouth, side, depth))) {
            int off_middle = min_int(abs(low + high - 2 * across) * 3 / 4, 2 * BEND_COST);
            add_step(search, start, side + AT_START, depth + off_middle);
        }
    }
}

static void clear_window(const RouteSearch *search)
{
    size_t stride = (size_t)search->stride;
    uint8_t *last_row = search->router->came + stride * (size_t)(box_height(search->window) + 1);
    memset(search->router->came, SHUT, stride);
    memset(search->router->came + stride, 0, stride * (size_t)box_height(search->window));
    memset(last_row, SHUT, stride);
    for (uint8_t *row = search->router->came + stride; row < last_row; row += stride) {
        row[0] = row[stride - 1] = SHUT;
    }
}

static RouteSearch start_search(Router *router, const RouteRequest *request)
{
    Box both = box_round_both(request->from.box, request->to.box);
    Box window = box_overlap(box_inset(both, -request->longest / 2), request->bounds);
    int stride = box_width(window) + 2;
    int size = stride * (box_height(window) + 2);
    if (size > router->came_size) {
        router->came_size = 2 * size;
        router->came = arena_alloc_raw(router->arena, (size_t)router->came_size);
    }
    if (request->longest >= router->bucket_count) {
        router->bucket_count = 2 * request->longest + 1;
        router->buckets = NEW_ARRAY(router->arena, int, router->bucket_count);
    }
    RouteSearch search = {router, request, window, router->came + stride + 1, stride};
    clear_window(&search);
    for (int i = 0; i <= request->longest; i++) {
        router->buckets[i] = NO_STEP;
    }
    router->steps.count = 0;

    for (int side = 0; side < SIDES; side++) {
        start_from_side(&search, side);
    }
    return search;
}

// Whether two more squares lead from `at` into a mouth of the second room, and which that is.
static bool is_before_mouth(const Plot *to, Point at, Point *mouth)
{
    *mouth = (Point){clamp_int(at.x, to->box.left, to->box.right),
                     clamp_int(at.y, to->box.top, to->box.bottom)};
    int side = side_toward(*mouth, at);
    return same_point(point_toward(*mouth, side, 2), at) && plot_has_mouth(to, side, *mouth);
}

// False if the line doubles back beside its own neck.
static bool trace_line(const RouteSearch *search, Point at, Point end, Points *line)
{
    Arena *arena = search->router->arena;
    int neck_length = search->request->neck_length;
    PUSH(arena, *line, end);
    PUSH(arena, *line, at);
    int side = *came_at(search, at) - 1;
    for (; side < AT_START; side = *came_at(search, at) - 1) {
        at = point_toward(at, side, -1);
        PUSH(arena, *line, at);
    }
    side -= AT_START;
    Point start = point_toward(at, side, -neck_length - 1);
    for (size_t i = 1; i < line->count; i++) {
        if (boxes_overlap(box_between(line->items[i - 1], line->items[i]),
                          outside_mouth(start, side, neck_length))) {
            line->count = 0;
            return false;
        }
    }
    PUSH(arena, *line, start);
    for (size_t low = 0, high = line->count - 1; low < high; low++, high--) {
        Point swapped = line->items[low];
        line->items[low] = line->items[high];
        line->items[high] = swapped;
    }
    line_simplify(line);
    return true;
}

// False if the square has been reached before, or has no space for the corridor's walls.
static bool take_step(const RouteSearch *search, RouteStep step)
{
    uint8_t *came = came_at(search, step.at);
    if (*came) {
        return false;
    }
    search->router->work++;
    bool fits = ground_is_free(search->router->ground, box_inset(box_at(step.at), -1));
    *came = (uint8_t)(fits ? step.side + 1 : SHUT);
    return fits;
}

// It is called with each side as a constant, so that its sums fold away.
static inline void step_toward(const RouteSearch *search, RouteStep step, int side)
{
    int cost = step.cost + 1 + (side == (step.side & ~AT_START) ? 0 : BEND_COST);
    add_step(search, point_toward(step.at, side, 1), side, cost);
}

static bool route_round(Router *router, const RouteRequest *request, Points *line)
{
    RouteSearch search = start_search(router, request);
    for (int estimate = 0; estimate <= request->longest; estimate++) {
        while (router->buckets[estimate] != NO_STEP) {
            RouteStep step = router->steps.items[router->buckets[estimate]];
            router->buckets[estimate] = step.next;
            if (!take_step(&search, step)) {
                continue;
            }
            Point end;
            if (estimate - step.cost == 2 && is_before_mouth(&request->to, step.at, &end)) {
                return trace_line(&search, step.at, end, line);
            }
            step_toward(&search, step, WEST);
            step_toward(&search, step, EAST);
            step_toward(&search, step, NORTH);
            step_toward(&search, step, SOUTH);
        }
    }
    return false;
}

bool find_route(Router *router, const RouteRequest *request, Points *line)
{
    line->count = 0;
    return boxes_apart(request->from.box, request->to.box) <= request->longest + 1 &&
           (route_straight(router, request, line) || route_round(router, request, line));
}
