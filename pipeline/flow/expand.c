#include "flow/expand.h"

#include "core/numbers.h"
#include "flow/graft.h"
#include "flow/measure.h"

// Flows that only hand on to each other add no room, and could do so for ever.
enum { MOST_GRAFTS = 50 * MOST_FLOW_ROOMS };

// What parts that can nest without end may add to a level that aims at no size. Left to chance, a
// pattern whose arcs hold further patterns would now and then grow to the limit.
enum { USUAL_GROWTH = 16 };

typedef struct {
    Arena *arena;
    Random *random;
    Flow whole;
    bool is_aimed;   // at a number of rooms
    int spare;       // rooms that may be added, beyond the fewest that the choices so far need
    int growth_left; // of those, by parts that can nest without end
    int grafts;
    Table drawn; // the names of the parts so far that have rooms of their own
} Expansion;

// The rooms that one with a chance brings: itself, and those on its links to rooms that are there.
static int rooms_brought(const Flow *flow, int room, const bool *is_absent)
{
    int rooms = 1;
    Indexes links = flow->rooms.items[room].links;
    for (size_t i = 0; i < links.count; i++) {
        const FlowLink *link = &flow->links.items[links.items[i]];
        rooms += is_absent[other_end(link, room)] ? 0 : least_rooms_on(link);
    }
    return rooms;
}

static const bool *draw_absent(Expansion *expansion, const Flow *flow)
{
    bool *is_absent = NEW_ARRAY(expansion->arena, bool, flow->rooms.count);
    for (size_t i = 0; i < flow->rooms.count; i++) {
        is_absent[i] = flow->rooms.items[i].chance < 100;
    }
    for (int i = 0; i < (int)flow->rooms.count; i++) {
        if (is_absent[i] && random_percent(expansion->random, flow->rooms.items[i].chance)) {
            int rooms = rooms_brought(flow, i, is_absent);
            is_absent[i] = rooms > expansion->spare;
            expansion->spare -= is_absent[i] ? 0 : rooms;
        }
    }
    return is_absent;
}

// What the part needs beyond the smallest of the link's.
static int extra_rooms(const FlowLink *link, const Flow *part)
{
    return rooms_grafted(link, part->level_rooms.low) + link->via.low - least_rooms_on(link);
}

// A level that aims at a size takes a part that can go on growing wherever one fits. So
// that it has many patterns, it draws once more if it has had that part already.
static const Flow *draw_part(Expansion *expansion, const FlowLink *link)
{
    // Never empty, since the rooms of the smallest part were set aside.
    Flows fitting = {NEW_ARRAY(expansion->arena, Flow *, link->parts.count), 0, link->parts.count};
    Flows growing = {0};
    for (size_t i = 0; i < link->parts.count; i++) {
        Flow *part = link->parts.items[i];
        int extra = extra_rooms(link, part);
        if (extra <= expansion->spare && (!is_endless(part) || extra <= expansion->growth_left)) {
            PUSH(expansion->arena, fitting, part);
            if (is_endless(part)) {
                PUSH(expansion->arena, growing, part);
            }
        }
    }
    bool grows = expansion->is_aimed && growing.count && expansion->grafts++ < MOST_GRAFTS;
    Flows parts = grows ? growing : fitting;
    const Flow *part = parts.items[random_below(expansion->random, (int)parts.count)];
    if (expansion->is_aimed && part->rooms.count > 2 &&
        !table_add(expansion->arena, &expansion->drawn, part->name)) {
        part = parts.items[random_below(expansion->random, (int)parts.count)];
    }
    return part;
}

static void graft_drawn_part(Expansion *expansion, size_t link)
{
    const Flow *part = draw_part(expansion, &expansion->whole.links.items[link]);
    int extra = extra_rooms(&expansion->whole.links.items[link], part);
    expansion->spare -= extra;
    expansion->growth_left -= is_endless(part) ? extra : 0;
    graft_part(expansion->arena, &expansion->whole, link, part, draw_absent(expansion, part));
}

static Indexes links_with_parts(const Expansion *expansion, size_t first)
{
    Indexes links = {0};
    for (size_t i = first; i < expansion->whole.links.count; i++) {
        if (expansion->whole.links.items[i].parts.count) {
            PUSH(expansion->arena, links, (int)i);
        }
    }
    return links;
}

static int take_any(Indexes *list, Random *random)
{
    int at = random_below(random, (int)list->count);
    int taken = list->items[at];
    list->items[at] = list->items[--list->count];
    return taken;
}

// In a random order, so that no link gets the spare rooms first. A flow with no room of its own is
// only a choice between others, and that choice is made at once.
static void graft_parts(Expansion *expansion)
{
    Indexes waiting = links_with_parts(expansion, 0);
    for (int next = -1; next >= 0 || waiting.count;) {
        const Flow before = expansion->whole;
        graft_drawn_part(expansion,
                         (size_t)(next >= 0 ? next : take_any(&waiting, expansion->random)));
        Indexes added = links_with_parts(expansion, before.links.count);
        bool is_choice = added.count && expansion->whole.rooms.count == before.rooms.count;
        next = is_choice ? added.items[--added.count] : -1;
        for (size_t i = 0; i < added.count; i++) {
            PUSH(expansion->arena, waiting, added.items[i]);
        }
    }
}

static void graft_vias(Expansion *expansion)
{
    Indexes waiting = {0};
    for (int i = 0; i < (int)expansion->whole.links.count; i++) {
        if (expansion->whole.links.items[i].via.high) {
            PUSH(expansion->arena, waiting, i);
        }
    }
    while (waiting.count) {
        size_t link = (size_t)take_any(&waiting, expansion->random);
        Interval via = expansion->whole.links.items[link].via;
        int most = min_int(via.high - via.low, expansion->spare);
        int extra = expansion->is_aimed ? most : random_between(expansion->random, 0, most);
        expansion->spare -= extra;
        graft_via_rooms(expansion->arena, &expansion->whole, link, via.low + extra);
    }
}

Flow flow_expand(Arena *arena, const Flow *flow, int wanted_rooms, Random *random)
{
    int most = wanted_rooms ? min_int(wanted_rooms, MOST_FLOW_ROOMS) : MOST_FLOW_ROOMS;
    Expansion expansion = {.arena = arena,
                           .random = random,
                           .is_aimed = wanted_rooms > 0,
                           .growth_left = wanted_rooms ? MOST_FLOW_ROOMS : USUAL_GROWTH,
                           .spare = max_int(0, most - flow->level_rooms.low)};
    expansion.whole = flow_copy(arena, flow, draw_absent(&expansion, flow));
    graft_parts(&expansion);
    graft_vias(&expansion);
    finish_grafting(arena, &expansion.whole);
    return expansion.whole;
}
