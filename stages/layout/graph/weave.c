// The method that cannot fail: it draws any planar graph, one room below the other.
//
//        .--[a]--.       Links that have only one of their rooms yet hang down as threads, in the
//        |    |  |       order of the graph's embedding. The next room is one whose threads hang
//     .-[b]-. |  |       side by side. There always is one: if two threads of a room have others
//     |     | |  |       between them, those belong to rooms that are shut in, and whose own
//     |     '[c]-'       threads are closer together. The room takes its threads from above, and
//     '------[d]         its other links hang in their place.
//
// Every room and thread gets a column of its own, so nothing can collide. The result is huge, and
// squeeze.c makes it small.
#include "stages/layout/graph/methods.h"

// A room with its threads. Each list has darts that leave the room, from left to right.
typedef struct {
    Numbers above, below;
    int split;  // how many of those above come from the left of its column
    int tier;   // the most rooms on a way down to it
    int margin; // round its box, for the lanes that lead from its mouths
    bool is_woven;
} Knot;

typedef struct {
    const Commission *job;
    const Embedding *embedding;
    WeaveStyle style;
    Draft draft;
    Knot *knots;     // by room
    int *waiting;    // by room: how many threads hang for it
    Numbers threads; // from left to right, as darts that leave the rooms they hang for
    Numbers columns; // from left to right: a link's number, or -1 less a room's
    Numbers order;   // of the rooms, from the top
    int *link_x;     // by link
    Points *halves;  // by dart: from its room to its link's column
} Loom;

// Replaces `count` numbers at `at` by those of `with`.
static void splice(Arena *arena, Numbers *list, size_t at, size_t count, Numbers with)
{
    size_t rest = list->count - at - count;
    for (size_t i = 0; i < with.count; i++) {
        PUSH(arena, *list, 0);
    }
    if (list->count > 0) {
        memmove(list->items + at + with.count, list->items + at + count, rest * sizeof(int));
    }
    for (size_t i = 0; i < with.count; i++) {
        list->items[at + i] = with.items[i];
    }
    list->count = at + with.count + rest;
}

// The first thread of the highest room, or the lowest, whose threads hang side by side.
static size_t next_threads(const Loom *loom)
{
    const Graph *graph = &loom->job->graph;
    size_t best = 0;
    int best_tier = INT32_MAX;
    int sign = random_percent(loom->job->random, loom->style.percent_deep) ? -1 : 1;
    for (size_t first = 0, end = 0; first < loom->threads.count; first = end) {
        int room = dart_tail(graph, loom->threads.items[first]);
        while (end < loom->threads.count && dart_tail(graph, loom->threads.items[end]) == room) {
            end++;
        }
        if ((int)(end - first) == loom->waiting[room] &&
            sign * loom->knots[room].tier < best_tier) {
            best = first;
            best_tier = sign * loom->knots[room].tier;
        }
    }
    return best;
}

// Lists the links to rooms that are not woven yet. Any that the embedding has between two threads
// from above lead to parts that hang from this room alone, and so can just as well go below.
static void list_below(Loom *loom, Knot *knot, int last_dart)
{
    Numbers clockwise = {0};
    int dart = last_dart;
    do {
        dart = loom->embedding->next[dart];
        if (!loom->knots[dart_head(&loom->job->graph, dart)].is_woven) {
            PUSH(loom->job->arena, clockwise, dart);
        }
    } while (dart != last_dart);
    for (size_t i = clockwise.count; i-- > 0;) {
        PUSH(loom->job->arena, knot->below, clockwise.items[i]);
    }
}

// The room's column goes in the middle of its threads, above and below.
static void add_columns(Loom *loom, int room)
{
    const Commission *job = loom->job;
    Knot *knot = &loom->knots[room];
    size_t at = 0;
    if (knot->above.count > 0) {
        knot->split = ((int)knot->above.count + random_below(job->random, 2)) / 2;
        while (loom->columns.items[at] != knot->above.items[max_int(knot->split - 1, 0)] / 2) {
            at++;
        }
        at += knot->split > 0;
    }
    Numbers added = {0};
    for (size_t i = 0; i < knot->below.count; i++) {
        PUSH(job->arena, added, knot->below.items[i] / 2);
    }
    size_t middle = (added.count + (size_t)random_below(job->random, 2)) / 2;
    splice(job->arena, &added, middle, 0, (Numbers){&(int){-1 - room}, 1, 1});
    splice(job->arena, &loom->columns, at, 0, added);
}

static void weave_room(Loom *loom, int room, size_t first_thread, int last_dart)
{
    Arena *arena = loom->job->arena;
    Knot *knot = &loom->knots[room];
    knot->is_woven = true;
    PUSH(arena, loom->order, room);
    for (int i = 0; i < loom->waiting[room]; i++) {
        last_dart = loom->threads.items[first_thread + (size_t)i];
        PUSH(arena, knot->above, last_dart);
    }
    if (last_dart != NO_DART) {
        list_below(loom, knot, last_dart);
    }
    Numbers hung = {0};
    for (size_t i = 0; i < knot->below.count; i++) {
        int other = dart_head(&loom->job->graph, knot->below.items[i]);
        PUSH(arena, hung, knot->below.items[i] ^ 1);
        loom->waiting[other]++;
        loom->knots[other].tier = max_int(loom->knots[other].tier, knot->tier + 1);
    }
    splice(arena, &loom->threads, first_thread, knot->above.count, hung);
    add_columns(loom, room);
}

// How far from a room the innermost lane lies, to leave space for every neck.
static int first_lane(const Commission *job, int room)
{
    int longest = 1;
    for (size_t i = 0; i < job->rooms[room].darts.count; i++) {
        longest = max_int(longest, neck_length(job, job->rooms[room].darts.items[i] / 2));
    }
    return longest + 1;
}

static void space_columns(Loom *loom)
{
    const Commission *job = loom->job;
    int x = 0;
    for (size_t i = 0; i < loom->columns.count; i++, x += 2) {
        int column = loom->columns.items[i];
        if (column >= 0) {
            loom->link_x[column] = x;
            continue;
        }
        int room = -1 - column;
        int margin = first_lane(job, room) + 2 * (int)job->rooms[room].darts.count;
        Plot *plot = &loom->draft.plots[room];
        *plot = draw_plot(job, room);
        if (loom->style.has_least_rooms && !plot->pose) {
            plot->box.right = plot->box.bottom = job->rooms[room].least_side - 1;
        }
        plot->box = box_moved(plot->box, x + margin, 0);
        loom->knots[room].margin = margin;
        x = plot->box.right + margin;
    }
}

static Mouths generated_mouths(Arena *arena, int width, int height)
{
    Mouths mouths = {0};
    for (int y = height - 2; y > 0; y -= 2) {
        PUSH(arena, mouths, (Mouth){.side = WEST, .at = {0, y}});
    }
    for (int x = 1; x < width - 1; x += 2) {
        PUSH(arena, mouths, (Mouth){.side = NORTH, .at = {x, 0}});
    }
    for (int y = 1; y < height - 1; y += 2) {
        PUSH(arena, mouths, (Mouth){.side = EAST, .at = {width - 1, y}});
    }
    for (int x = width - 2; x > 0; x -= 2) {
        PUSH(arena, mouths, (Mouth){.side = SOUTH, .at = {x, height - 1}});
    }
    return mouths;
}

// The mouths that a room's links leave by, clockwise, and the lanes that lead up or down from them.
typedef struct {
    Box box;
    Mouths mouths;
    int on_side[SIDES];
    int first_lane;
    int above, first_above; // the mouths for threads from above: a run that reaches the top left
} Fan;

// The number of the mouth for a thread, counting those above and then those below from the left.
static int mouth_number(const Fan *fan, int thread)
{
    int count = (int)fan->mouths.count;
    return thread < fan->above ? fan->first_above + thread
                               : (fan->first_above - 1 - (thread - fan->above) + count) % count;
}

static Fan draw_fan(const Commission *job, int room, Mouths all, int above)
{
    Fan fan = {.above = above, .first_lane = first_lane(job, room)};
    int count = (int)job->rooms[room].darts.count;
    for (size_t i = 0; i < all.count; i++) {
        if (random_below(job->random, (int)(all.count - i)) < count - (int)fan.mouths.count) {
            PUSH(job->arena, fan.mouths, all.items[i]);
            fan.on_side[all.items[i].side]++;
        }
    }
    int west = fan.on_side[WEST];
    int middle = west + (fan.on_side[NORTH] - above + random_below(job->random, 2)) / 2;
    fan.first_above = clamp_int(middle, max_int(west - above, 0), min_int(west, count - above));
    return fan;
}

// How many sides of the room its threads must pass in vain, which no squeezing undoes.
static int count_detours(const Loom *loom, int room, const Fan *fan)
{
    const Knot *knot = &loom->knots[room];
    int detours = 0;
    for (int thread = 0; thread < (int)fan->mouths.count; thread++) {
        bool is_above = thread < fan->above;
        int dart = is_above ? knot->above.items[thread] : knot->below.items[thread - fan->above];
        bool is_left = loom->link_x[dart / 2] < loom->draft.plots[room].box.left;
        int side = fan->mouths.items[mouth_number(fan, thread)].side;
        detours += 2 * (side == (is_above ? SOUTH : NORTH)) + (side == (is_left ? EAST : WEST));
    }
    return detours;
}

static Fan choose_fan(const Loom *loom, int room)
{
    enum { TRIES = 24 };
    const Commission *job = loom->job;
    Plot plot = loom->draft.plots[room];
    Mouths all = plot.pose
                     ? plot.pose->mouths
                     : generated_mouths(job->arena, box_width(plot.box), box_height(plot.box));
    Fan best = {0};
    int fewest = INT32_MAX;
    for (int try = 0; try < TRIES && fewest > 0; try++) {
        Fan fan = draw_fan(job, room, all, (int)loom->knots[room].above.count);
        int detours = count_detours(loom, room, &fan);
        best = detours < fewest ? fan : best;
        fewest = min_int(fewest, detours);
    }
    best.box = plot.box;
    return best;
}

// From a mouth round the room, until the line points up or down. The nearer that a mouth is to
// where it must go, the further in is its lane, so that none crosses another.
static Points lead_round_room(Arena *arena, const Fan *fan, int number, int toward)
{
    Mouth mouth = fan->mouths.items[number];
    Point at = {fan->box.left + mouth.at.x, fan->box.top + mouth.at.y};
    Points line = {0};
    PUSH(arena, line, at);
    if (mouth.side == toward) {
        return line;
    }
    int west = fan->on_side[WEST];
    int first_east = west + fan->on_side[NORTH];
    int rank = toward == NORTH ? number - first_east : first_east + fan->on_side[EAST] - 1 - number;
    if (mouth.side == WEST) {
        rank = toward == NORTH ? west - 1 - number : number;
    }
    int lane = fan->first_lane + 2 * rank;
    at = point_toward(at, mouth.side, lane);
    PUSH(arena, line, at);
    if (mouth.side >= NORTH) {
        PUSH(arena, line, (Point){fan->box.right + lane, at.y});
    }
    return line;
}

// On from the lane to the link's column, along row `y`.
static void lead_to_column(Loom *loom, int dart, Points line, int y)
{
    int x = line.items[line.count - 1].x;
    PUSH(loom->job->arena, line, (Point){x, y});
    PUSH(loom->job->arena, line, (Point){loom->link_x[dart / 2], y});
    loom->halves[dart] = line;
}

// Draws the room and its ends of its links from row `top` on. Returns the next free row.
static int draw_knot(Loom *loom, int room, int top)
{
    Arena *arena = loom->job->arena;
    const Knot *knot = &loom->knots[room];
    int above = (int)knot->above.count;
    int below = (int)knot->below.count;
    Plot *plot = &loom->draft.plots[room];
    plot->box = box_moved(plot->box, 0, top + 2 * above + knot->margin);
    Fan fan = choose_fan(loom, room);
    for (int i = 0; i < above; i++) {
        int track = i < knot->split ? knot->split - 1 - i : i - knot->split;
        lead_to_column(loom, knot->above.items[i],
                       lead_round_room(arena, &fan, mouth_number(&fan, i), NORTH), top + 2 * track);
    }
    int bottom = plot->box.bottom + knot->margin;
    for (int i = 0; i < below; i++) {
        int dart = knot->below.items[i];
        int number = mouth_number(&fan, above + i);
        int track = loom->link_x[dart / 2] < plot->box.left ? i : below - 1 - i;
        lead_to_column(loom, dart, lead_round_room(arena, &fan, number, SOUTH), bottom + 2 * track);
    }
    return bottom + 2 * below + 2;
}

static void join_halves(Loom *loom)
{
    for (int dart = 0; dart < 2 * loom->job->graph.edge_count; dart += 2) {
        Points line = loom->halves[dart];
        Points rest = loom->halves[dart + 1];
        for (size_t i = rest.count; i-- > 0;) {
            PUSH(loom->job->arena, line, rest.items[i]);
        }
        line_simplify(&line);
        loom->draft.lines[dart / 2] = line;
    }
}

Draft weave_draft(const Commission *job, const Embedding *embedding, WeaveStyle style)
{
    const Graph *graph = &job->graph;
    Loom loom = {
        .job = job,
        .embedding = embedding,
        .style = style,
        .draft = draft_new(job),
        .knots = NEW_ARRAY(job->arena, Knot, graph->vertex_count),
        .waiting = NEW_ARRAY(job->arena, int, graph->vertex_count),
        .link_x = NEW_ARRAY(job->arena, int, graph->edge_count),
        .halves = NEW_ARRAY(job->arena, Points, 2 * graph->edge_count),
    };
    int top_room = random_below(job->random, graph->vertex_count);
    weave_room(&loom, top_room, 0, embedding->first[top_room]);
    while (loom.threads.count > 0) {
        size_t first = next_threads(&loom);
        weave_room(&loom, dart_tail(graph, loom.threads.items[first]), first, NO_DART);
    }
    space_columns(&loom);
    int top = 0;
    for (size_t i = 0; i < loom.order.count; i++) {
        top = draw_knot(&loom, loom.order.items[i], top);
    }
    join_halves(&loom);
    return loom.draft;
}
