// Think of a crowd that spreads from the way in, a step at a time and along all ways at once. It
// keeps to one-way links, and waits at a door until someone has brought what opens it. It finds a
// hidden door only when there is nowhere else to go. A square's progress is when the crowd gets
// there.
#include "stages/flow/progress.h"

#include "core/numbers.h"
#include "stages/flow/sites.h"
#include "stages/stock/course.h"

#include <stdlib.h>

// In place of a square's progress, besides UNREACHED: it is the first of a neck, and is shut.
enum { SHUT = UNREACHED - 1 };

typedef struct {
    const Grid *grid;
    const FlowSites *sites;
    int *progress;
    Squares order;
    int now;
    Indexes shut;   // links
    bool *is_spent; // by pickup
} Crowd;

static void reach(Crowd *crowd, int square)
{
    crowd->progress[square] = crowd->now;
    crowd->order.items[crowd->order.count++] = square;
}

static bool was_reached(const Crowd *crowd, int square)
{
    return crowd->progress[square] >= 0 && crowd->progress[square] < crowd->now;
}

static bool waits_at(const Crowd *crowd, int link)
{
    const int neck = *neck_of(crowd->sites, (size_t)link);
    const int onward = crowd->grid->steps[crowd->sites->layout.links[link].direction];
    return was_reached(crowd, neck - onward) ||
           (!crowd->sites->graph.links.items[link].is_one_way && was_reached(crowd, neck + onward));
}

// One that could have been brought to the square by now, as the crow flies, or -1.
static int pickup_at_hand(const Crowd *crowd, int opener, int square)
{
    const Flow *graph = &crowd->sites->graph;
    Point door = grid_point(crowd->grid, square);
    for (int i = 0; i < (int)graph->pickups.count; i++) {
        int lies_on = crowd->sites->pickup_squares[i];
        if (graph->pickups.items[i].opener != opener || crowd->is_spent[i] ||
            !was_reached(crowd, lies_on)) {
            continue;
        }
        Point at = grid_point(crowd->grid, lies_on);
        if (crowd->progress[lies_on] + abs(at.x - door.x) + abs(at.y - door.y) <= crowd->now) {
            return i;
        }
    }
    return -1;
}

// Spends a key if it succeeds.
static bool unbar(Crowd *crowd, int link)
{
    const Flow *graph = &crowd->sites->graph;
    const FlowLink *own = &graph->links.items[link];
    int pickup = 0;
    for (size_t i = 0; pickup >= 0 && i < own->barriers.count; i++) {
        pickup =
            pickup_at_hand(crowd, own->barriers.items[i], *neck_of(crowd->sites, (size_t)link));
    }
    if (pickup >= 0 && has_lock(graph, own)) {
        crowd->is_spent[pickup] = true;
    }
    return pickup >= 0;
}

// What a crowd does to get on, the longer it has stood still.
typedef enum { UNBAR, SEARCH, FORCE } Resort;

static void open_links(Crowd *crowd, Resort resort)
{
    size_t kept = 0;
    for (size_t i = 0; i < crowd->shut.count; i++) {
        int link = crowd->shut.items[i];
        bool is_seen = resort != UNBAR || !crowd->sites->graph.links.items[link].is_hidden;
        if (is_seen && waits_at(crowd, link) && (resort == FORCE || unbar(crowd, link))) {
            reach(crowd, *neck_of(crowd->sites, (size_t)link));
        } else {
            crowd->shut.items[kept++] = link;
        }
    }
    crowd->shut.count = kept;
}

static void step_on(Crowd *crowd, int square, int moves)
{
    for (int side = 0; side < moves; side++) {
        int next = square + crowd->grid->steps[side];
        if (crowd->progress[next] == UNREACHED && grid_is_open(crowd->grid, next)) {
            reach(crowd, next);
        }
    }
}

static Crowd start_crowd(const Level *level)
{
    Arena *arena = level->arena;
    const FlowSites *sites = level->flow_sites;
    size_t bytes = (size_t)level->grid.size * sizeof(int);
    Crowd crowd = {.grid = &level->grid,
                   .sites = sites,
                   .progress = memset(arena_alloc_raw(arena, bytes), UNREACHED, bytes),
                   .order = {arena_alloc_raw(arena, bytes), 0, (size_t)level->grid.size},
                   .is_spent = NEW_ARRAY(arena, bool, sites->graph.pickups.count)};
    for (size_t i = 0; i < sites->graph.links.count; i++) {
        const FlowLink *link = &sites->graph.links.items[i];
        if (count_doors(link) || link->is_one_way) {
            crowd.progress[*neck_of(sites, i)] = SHUT;
            PUSH(arena, crowd.shut, (int)i);
        }
    }
    reach(&crowd, level->ports.items[WAY_BACK].square);
    return crowd;
}

// Sorted by counting, which keeps equals in their order.
static Ranking sum_of_distances(const Level *level, const Course *course)
{
    Squares order = course->order;
    int *sums = arena_copy(level->arena, course->distances, (size_t)level->grid.size * sizeof(int));
    int most = 0;
    for (size_t i = 0; i < order.count; i++) {
        sums[order.items[i]] += max_int(0, course->in_play.distances[order.items[i]]);
        most = max_int(most, sums[order.items[i]]);
    }
    int *places = NEW_ARRAY(level->arena, int, most + 2);
    for (size_t i = 0; i < order.count; i++) {
        places[sums[order.items[i]] + 1]++;
    }
    for (int sum = 0; sum < most; sum++) {
        places[sum + 1] += places[sum];
    }
    int *sorted = arena_alloc_raw(level->arena, order.count * sizeof(int));
    for (size_t i = 0; i < order.count; i++) {
        sorted[places[sums[order.items[i]]]++] = order.items[i];
    }
    return (Ranking){sums, {sorted, order.count, order.count}};
}

void trace_progress(Level *level)
{
    if (!level->flow_sites) {
        return;
    }
    Course *course = level->course;
    Crowd crowd = start_crowd(level);
    // Any key has been brought by then. The crowd may have spent its keys as no player could, so
    // it forces the doors at last.
    const int patience = level->grid.width + level->grid.height;
    int stood = 0;
    for (size_t done = 0; done < crowd.order.count || (crowd.shut.count && stood <= patience);) {
        stood = ++crowd.now - crowd.progress[crowd.order.items[crowd.order.count - 1]];
        for (size_t end = crowd.order.count; done < end; done++) {
            step_on(&crowd, crowd.order.items[done], course->moves);
        }
        open_links(&crowd, stood > patience ? FORCE : stood > 1 ? SEARCH : UNBAR);
    }
    course->in_play = (Ranking){crowd.progress, crowd.order};
    course->pace = sum_of_distances(level, course);
}
