// The quick method: rooms are added one by one, each close beside one that stands.
//
//     [0]-[1]      [0]-[1]       [0]-[1]       [0]-[1]-[4]     The next room in the order takes
//                   |             |   |         |   |          the cheapest plot from which its
//                  [2]           [2]-[3]       [2]-[3]         corridors can be routed, and which
//                                                              leaves space for what is to come.
//
// At a dead end the last rooms are lifted again, and the search gets more patient: it takes longer
// corridors, and plots further off. All of this is bounded, and may fail. A draft that succeeds
// early is drawn a few times more, and the best is kept.
#include "core/bounds.h"
#include "stages/layout/graph/grower.h"
#include "stages/layout/graph/methods.h"

// In squares.
enum {
    LONGEST_ROUTE = 16,
    ROUTE_A_DEAD_END = 3,
    LEAST_REACH = 6,
    REACH_A_DEAD_END = 1,
    GUIDED_DISTANCE = 10, // between the ends of an arc, from which a guide is sought
    LONGEST_STRIDE = 10,  // along a guide, that a room beside its parent can make
};

// Limits of the search.
enum {
    PLOTS_TRIED = 8,
    ROUTING_A_ROOM = 200, // squares that may be searched for one list of plots
    ROUTING_A_GUIDE_SQUARE = 8,
    MOST_DEAD_ENDS = 10,  // with no progress, before it starts afresh
    ROOMS_A_DEAD_END = 3, // one more for so many that have stood, since there is more to lose
    BLAME_ODDS = 8,       // after so many dead ends, each is blamed on a room
    TROUBLES_TO_PASS_ON = 3,
    BLAME_DISTANCE = 3, // rooms that may be lifted to get at the blamed one, for each dead end
};

// Work for each room: enough to stop once there is a draft, and the most without one.
enum { ENOUGH_WORK = 230, MOST_WORK = 4000, ROOMS_OF_OVERHEAD = 10 };

// Each square by which a corridor is not short counts as so much area, and earns so much more work.
enum { SHORT_CORRIDOR = 6, COST_OF_LONG_CORRIDOR = 24, WORK_A_LONG_SQUARE = 180 };

static int work_done(const Grower *grower)
{
    return grower->work + grower->router.work;
}

static void count_line(Grower *grower, int link, bool is_drawn)
{
    ground_set_line(&grower->ground, &grower->draft.lines[link], is_drawn);
    grower->unjoined[grower->job->graph.edges[link].one] += is_drawn ? -1 : 1;
    grower->unjoined[grower->job->graph.edges[link].other] += is_drawn ? -1 : 1;
}

// Leaves only so many rooms standing.
static void lift_rooms(Grower *grower, int left)
{
    while (grower->placed > left) {
        const Placing *placing = &grower->order[--grower->placed];
        ground_set(&grower->ground, grower->draft.plots[placing->room].box, false);
        for (size_t i = 0; i < placing->joins.count; i++) {
            int link = placing->joins.items[i];
            if (grower->draft.lines[link].count > 0) {
                count_line(grower, link, false);
                grower->draft.lines[link].count = 0;
            }
        }
    }
}

static RouteRequest route_request(const Grower *grower, int link, int beyond_neck)
{
    const Commission *job = grower->job;
    return (RouteRequest){
        .from = grower->draft.plots[job->graph.edges[link].one],
        .to = grower->draft.plots[job->graph.edges[link].other],
        .neck_length = neck_length(job, link),
        .longest = neck_length(job, link) + beyond_neck,
        .bounds = growth_bounds(grower),
    };
}

static bool join_rooms(Grower *grower, int link, Box *changed)
{
    int longest = LONGEST_ROUTE + ROUTE_A_DEAD_END * grower->patience +
                  extra_gap(grower, grower->placed - 1) + 3 * grower->guide_length / 2;
    RouteRequest request = route_request(grower, link, longest);
    Points *line = &grower->draft.lines[link];
    if (!find_route(&grower->router, &request, line)) {
        return false;
    }
    count_line(grower, link, true);
    for (size_t i = 0; i < line->count; i++) {
        *changed = box_round_both(*changed, box_at(line->items[i]));
    }
    return true;
}

static bool try_plot(Grower *grower, Plot plot)
{
    const Placing *placing = next_placing(grower);
    Box *extent = &grower->turns[grower->placed].extent;
    *extent = grower->placed > 0 ? box_round_both(grown_extent(grower), plot.box) : plot.box;
    grower->draft.plots[placing->room] = plot;
    ground_set(&grower->ground, plot.box, true);
    grower->placed++;
    grower->work += 16;
    Box changed = plot.box;
    bool fits = box_width(*extent) <= grower->width && box_height(*extent) <= grower->height;
    for (size_t i = 0; fits && i < placing->joins.count; i++) {
        fits = join_rooms(grower, placing->joins.items[i], &changed);
        *extent = box_round_both(*extent, changed);
        fits = fits && box_width(*extent) <= grower->width && box_height(*extent) <= grower->height;
    }
    if (fits && yards_are_open(grower, changed)) {
        return true;
    }
    lift_rooms(grower, grower->placed - 1);
    return false;
}

static bool try_candidates(Grower *grower, int reach)
{
    Candidates candidates;
    list_candidates(grower, reach, &candidates);
    int most_routing =
        grower->router.work + ROUTING_A_ROOM + ROUTING_A_GUIDE_SQUARE * grower->guide_length;
    for (int try = 0;
         try < PLOTS_TRIED && candidates.count > 0 && grower->router.work < most_routing; try++) {
        Candidate *best = &candidates.items[0];
        for (int i = 1; i < candidates.count; i++) {
            best = candidates.items[i].cost < best->cost ? &candidates.items[i] : best;
        }
        if (try_plot(grower, best->plot)) {
            return true;
        }
        *best = candidates.items[--candidates.count];
    }
    return false;
}

static bool needs_guide(const Grower *grower)
{
    const Placing *placing = next_placing(grower);
    const Plot *plots = grower->draft.plots;
    return placing->target != NO_ROOM && placing->target != placing->parent &&
           (grower->patience > 1 ||
            boxes_apart(plots[placing->parent].box, plots[placing->target].box) > GUIDED_DISTANCE);
}

// As the crow flies, the way to close a loop may lead through rooms.
static bool find_guide(Grower *grower)
{
    const Placing *placing = next_placing(grower);
    Box extent = grown_extent(grower);
    RouteRequest request = {
        .from = grower->draft.plots[placing->parent],
        .to = grower->draft.plots[placing->target],
        .neck_length = 1,
        .longest = 2 * (box_width(extent) + box_height(extent)) + LONGEST_ROUTE,
        .bounds = box_overlap(growth_bounds(grower), box_inset(extent, -4)),
    };
    bool is_found = find_route(&grower->router, &request, &grower->guide);
    grower->guide_length = is_found ? line_length(&grower->guide) : 0;
    return is_found;
}

static bool place_next(Grower *grower)
{
    grower->guide_length = 0;
    bool has_way = !needs_guide(grower) || find_guide(grower);
    // The rooms that are left of an arc share the way between them.
    int stride = grower->guide_length / (next_placing(grower)->links_to_target + 1);
    int reach = stride + LEAST_REACH + REACH_A_DEAD_END * grower->patience +
                extra_gap(grower, grower->placed);
    bool is_placed = has_way && (try_candidates(grower, stride > LONGEST_STRIDE ? stride : 0) ||
                                 try_candidates(grower, reach));
    return is_placed;
}

// The turn of a room that the next one depends on. One that is blamed often passes the blame on.
static int blame_a_room(Grower *grower)
{
    int turn = grower->placed;
    do {
        const Placing *placing = &grower->order[turn];
        bool at_target = placing->target != NO_ROOM && random_one_in(grower->job->random, 2);
        turn = grower->turn_of[at_target ? placing->target : placing->parent];
    } while (++grower->turns[turn].troubles % TROUBLES_TO_PASS_ON == 0 && turn > 0);
    return turn;
}

static void back_out(Grower *grower)
{
    Random *random = grower->job->random;
    int left = grower->placed - 1 - random_below(random, grower->patience + 1);
    if (grower->placed > 1 && random_between(random, 1, BLAME_ODDS) < grower->patience) {
        int blamed = blame_a_room(grower);
        left = grower->placed - blamed < BLAME_DISTANCE * grower->patience ? blamed : left;
    }
    lift_rooms(grower, max_int(left, 0));
}

static bool grow_once(Grower *grower, int most_work)
{
    const Commission *job = grower->job;
    int count = job->graph.vertex_count;
    grower->order = order_rooms(job, &grower->work);
    grower->patience = 0;
    for (int turn = 0; turn < count; turn++) {
        grower->turn_of[grower->order[turn].room] = turn;
        grower->turns[turn].troubles = 0;
    }
    int furthest = 0;
    while (grower->placed < count &&
           grower->patience <= MOST_DEAD_ENDS + furthest / ROOMS_A_DEAD_END &&
           work_done(grower) < most_work) {
        if (!place_next(grower)) {
            grower->patience++;
            back_out(grower);
        } else if (grower->placed > furthest) {
            furthest = grower->placed;
            grower->patience = 0;
        }
    }
    return grower->placed == count;
}

// Once nothing waits, a corridor that went the long way round a yard can cut across.
static void cut_corners(Grower *grower)
{
    for (int link = 0; link < grower->job->graph.edge_count; link++) {
        Points *line = &grower->draft.lines[link];
        if (line->count <= 3) {
            continue;
        }
        RouteRequest request = route_request(grower, link, line_length(line) + (int)line->count);
        Points shorter = {0};
        count_line(grower, link, false);
        if (find_route(&grower->router, &request, &shorter) &&
            line_length(&shorter) < line_length(line)) {
            *line = shorter;
        }
        count_line(grower, link, true);
    }
}

// Wide enough for the rooms to go half of them each way, in a straight line.
static int ground_side(const Commission *job)
{
    enum { BORDER = 64, GAP = 8 };
    int side = BORDER;
    for (int room = 0; room < job->graph.vertex_count && side < 2 * MAX_SIDE; room++) {
        const RoomOutline *outline = job->asked->rooms[room].outlines;
        side += GAP + (job->rooms[room].poses.count > 0 ? outline->width + outline->height
                                                        : job->rooms[room].most_side);
    }
    return min_int(side, 2 * MAX_SIDE);
}

static void start_grower(Grower *grower, const Commission *job)
{
    int count = job->graph.vertex_count;
    *grower = (Grower){
        .job = job,
        .draft = draft_new(job),
        .ground = ground_new(job->arena, ground_side(job)),
        .router = {.arena = job->arena, .ground = &grower->ground},
        .turns = NEW_ARRAY(job->arena, Turn, count),
        .turn_of = NEW_ARRAY(job->arena, int, count),
        .unjoined = NEW_ARRAY(job->arena, int, count),
    };
    for (int room = 0; room < count; room++) {
        grower->unjoined[room] = (int)job->rooms[room].darts.count;
    }
}

static int corridor_excess(const Commission *job, const Draft *draft)
{
    int excess = 0;
    for (int link = 0; link < job->graph.edge_count; link++) {
        excess += max_int(line_length(&draft->lines[link]) - SHORT_CORRIDOR, 0);
    }
    return excess;
}

static int64_t draft_cost(const Commission *job, const Draft *draft)
{
    Box extent = draft_extent(job, draft);
    return (int64_t)box_width(extent) * box_height(extent) +
           (int64_t)COST_OF_LONG_CORRIDOR * corridor_excess(job, draft);
}

// A draft with long corridors is worth some more tries.
static int enough_work(const Commission *job, const Draft *best)
{
    int usual = ENOUGH_WORK * (job->graph.vertex_count + ROOMS_OF_OVERHEAD);
    return usual + min_int(WORK_A_LONG_SQUARE * corridor_excess(job, best), 3 * usual);
}

// Squeezing takes the space beside corridors, so it is done to wide ones only if it must be.
static bool finish_draft(Grower *grower, Draft *draft, int width, int height)
{
    const Commission *job = grower->job;
    if (job->asked->corridor_width <= 1 || !draft_fits(job, draft, width, height)) {
        squeeze_draft(job, draft, 0);
        grower->work += 30 * job->graph.vertex_count;
    }
    return draft_fits(job, draft, width, height);
}

bool grow_draft(const Commission *job, int width, int height, Draft *best)
{
    Grower grower;
    start_grower(&grower, job);
    int most_work = MOST_WORK * (job->graph.vertex_count + ROOMS_OF_OVERHEAD);
    int64_t least_cost = INT64_MAX;
    for (int round = 0; work_done(&grower) < most_work; round++) {
        // Every other draft may be a little too large, in the hope that it can be squeezed.
        grower.width = width + round % 2 * width / 6;
        grower.height = height + round % 2 * height / 6;
        if (grow_once(&grower, most_work)) {
            cut_corners(&grower);
            Draft draft = draft_copy(job, &grower.draft);
            if (finish_draft(&grower, &draft, width, height) &&
                draft_cost(job, &draft) < least_cost) {
                *best = draft;
                least_cost = draft_cost(job, &draft);
                most_work = enough_work(job, best);
            }
        }
        lift_rooms(&grower, 0);
    }
    return least_cost < INT64_MAX;
}
