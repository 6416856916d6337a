#include "flow/measure.h"

#include "core/numbers.h"
#include "flow/graft.h"

// Counts stop here, so that those of flows that nest in each other settle.
enum { COUNTLESS = 100 * MOST_FLOW_ROOMS };

int least_rooms_on(const FlowLink *link)
{
    int least = link->parts.count ? COUNTLESS : 0;
    for (size_t i = 0; i < link->parts.count; i++) {
        least = min_int(least, rooms_grafted(link, link->parts.items[i]->level_rooms.low));
    }
    return least + link->via.low;
}

static int most_rooms_on(const FlowLink *link)
{
    int most = 0;
    for (size_t i = 0; i < link->parts.count; i++) {
        most = max_int(most, rooms_grafted(link, link->parts.items[i]->level_rooms.high));
    }
    return most + link->via.high;
}

static int lower_chance(const Flow *flow, const FlowLink *link)
{
    return min_int(flow->rooms.items[link->from].chance, flow->rooms.items[link->to].chance);
}

static int least_rooms(const Flow *flow)
{
    int rooms = 0;
    for (size_t i = 0; i < flow->rooms.count; i++) {
        rooms += flow->rooms.items[i].chance == 100;
    }
    for (size_t i = 0; i < flow->links.count; i++) {
        const FlowLink *link = &flow->links.items[i];
        int added = lower_chance(flow, link) == 100 ? least_rooms_on(link) : 0;
        rooms += added >= COUNTLESS - 2 ? COUNTLESS : added;
    }
    return min_int(rooms, COUNTLESS);
}

static int most_rooms(const Flow *flow)
{
    int rooms = 0;
    for (size_t i = 0; i < flow->rooms.count; i++) {
        rooms += flow->rooms.items[i].chance > 0;
    }
    for (size_t i = 0; i < flow->links.count; i++) {
        const FlowLink *link = &flow->links.items[i];
        rooms += lower_chance(flow, link) > 0 ? most_rooms_on(link) : 0;
    }
    return min_int(rooms, COUNTLESS);
}

static void find_least(Flows family)
{
    for (size_t i = 0; i < family.count; i++) {
        family.items[i]->level_rooms.low = COUNTLESS;
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (size_t i = family.count; i-- > 0;) {
            int least = least_rooms(family.items[i]);
            has_changed |= least < family.items[i]->level_rooms.low;
            family.items[i]->level_rooms.low = least;
        }
    }
}

// Whether the flow is one of its own parts, at any depth.
static bool nests_in_itself(Arena *arena, Flow *flow)
{
    Flows family = flow_family(arena, flow);
    for (size_t i = 0; i < family.count; i++) {
        for (size_t link = 0; link < family.items[i]->links.count; link++) {
            if (strings_have(family.items[i]->links.items[link].part_names, flow->name)) {
                return true;
            }
        }
    }
    return false;
}

static void find_most(Arena *arena, Flows family)
{
    for (size_t i = 0; i < family.count; i++) {
        Flow *flow = family.items[i];
        flow->nests_in_itself = nests_in_itself(arena, flow);
        flow->level_rooms.high = flow->nests_in_itself ? COUNTLESS : 2;
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (size_t i = family.count; i-- > 0;) {
            Interval *rooms = &family.items[i]->level_rooms;
            int most = max_int(rooms->high, most_rooms(family.items[i]));
            has_changed |= most > rooms->high;
            rooms->high = most;
        }
    }
}

static bool check_ends(Log *log, const Flow *flow)
{
    for (size_t i = 0; flow->nests_in_itself && i < flow->links.count; i++) {
        const FlowLink *link = &flow->links.items[i];
        if (lower_chance(flow, link) == 100 && least_rooms_on(link) >= COUNTLESS - 2) {
            return log_error(log, link->source,
                             "flow %s includes itself without end, through %s: list a flow there "
                             "that does not, or give one of the link's rooms a chance",
                             flow->name, text_join(log->arena, link->part_names, ","));
        }
    }
    return true;
}

// A family that nests in itself could go on for ever, so its levels stop at the limit instead.
static bool check_room_limit(Log *log, const Flow *flow, bool can_stop)
{
    int rooms = can_stop ? flow->level_rooms.low : flow->level_rooms.high;
    return rooms <= MOST_FLOW_ROOMS ||
           log_error(log, (Source){flow->file, 1},
                     "flow %s can give a level of %s%d rooms, and the limit is %d rooms",
                     flow->name, rooms == COUNTLESS ? "over " : "", rooms, MOST_FLOW_ROOMS);
}

bool measure_flows(Log *log, Flows family)
{
    find_least(family);
    find_most(log->arena, family);
    bool can_stop = false;
    for (size_t i = 0; i < family.count; i++) {
        can_stop |= family.items[i]->nests_in_itself;
        if (!check_ends(log, family.items[i])) {
            return false;
        }
    }
    for (size_t i = family.count; i-- > 0;) {
        if (!check_room_limit(log, family.items[i], can_stop)) {
            return false;
        }
    }
    return true;
}

// `known` has the count for each end of a flow that was asked for. While one is being counted it
// reads as countless, which it is if the count comes back to it.
static int count_links(Arena *arena, Table *known, const Flow *flow, int room)
{
    const char *key = text_format(arena, "%s %d", flow->name, room);
    int *count = table_get(known, slice_of(key));
    if (count) {
        return *count;
    }
    count = NEW(arena, int);
    *count = COUNTLESS;
    table_put(arena, known, key, count);
    int sum = 0;
    Indexes links = flow->rooms.items[room].links;
    for (size_t i = 0; i < links.count; i++) {
        const FlowLink *link = &flow->links.items[links.items[i]];
        bool meets_part = room == link->from || !outlasts_its_part(link);
        int most = 1;
        for (size_t p = 0; meets_part && p < link->parts.count; p++) {
            const Flow *part = link->parts.items[p];
            int end = room == link->from ? part->entrance : part->exit;
            most = max_int(most, count_links(arena, known, part, end));
        }
        sum += lower_chance(flow, link) > 0 ? most : 0;
    }
    *count = min_int(sum, MOST_FLOW_ROOMS);
    return *count;
}

int most_links_at(Arena *arena, const Flow *flow, int room)
{
    return count_links(arena, &(Table){0}, flow, room);
}
