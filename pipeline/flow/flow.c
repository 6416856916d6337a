#include "flow/flow.h"

const char *const PICKUP_FIELDS[OPENER_KINDS] = {"key", "item", "lever"};
const char *const BARRIER_FIELDS[OPENER_KINDS] = {"lock", "needs", "gate"};

FlowRoom plain_room(const char *name, Source source)
{
    return (FlowRoom){.name = name, .source = source, .size = {5, 9}, .chance = 100};
}

void flow_list_by_room(Arena *arena, Flow *flow)
{
    FlowRoom *rooms = flow->rooms.items;
    for (size_t i = 0; i < flow->rooms.count; i++) {
        rooms[i].links = rooms[i].pickups = (Indexes){0};
    }
    for (int i = 0; i < (int)flow->links.count; i++) {
        PUSH(arena, rooms[flow->links.items[i].from].links, i);
        PUSH(arena, rooms[flow->links.items[i].to].links, i);
    }
    for (int i = 0; i < (int)flow->pickups.count; i++) {
        PUSH(arena, rooms[flow->pickups.items[i].room].pickups, i);
    }
}

Flows flow_family(Arena *arena, Flow *flow)
{
    Flows family = {0};
    Table names = {0};
    table_add(arena, &names, flow->name);
    PUSH(arena, family, flow);
    for (size_t i = 0; i < family.count; i++) {
        for (size_t link = 0; link < family.items[i]->links.count; link++) {
            Flows parts = family.items[i]->links.items[link].parts;
            for (size_t part = 0; part < parts.count; part++) {
                if (table_add(arena, &names, parts.items[part]->name)) {
                    PUSH(arena, family, parts.items[part]);
                }
            }
        }
    }
    return family;
}

static bool lets_through(const FlowLink *link, int room, unsigned manner)
{
    // A nested flow may have anything in it.
    if ((link->barriers.count || link->parts.count) && !(manner & PAST_BARRIERS)) {
        return false;
    }
    return !link->is_one_way ||
           (!(manner & BOTH_WAYS_ONLY) && room == (manner & BACKWARD ? link->to : link->from));
}

void flow_spread(Arena *arena, const Flow *flow, int start, unsigned manner, bool *flags)
{
    if (flags[start]) {
        return;
    }
    int *waiting = arena_alloc_raw(arena, flow->rooms.count * sizeof(int));
    int count = 0;
    waiting[count++] = start;
    flags[start] = true;
    while (count) {
        int room = waiting[--count];
        Indexes links = flow->rooms.items[room].links;
        for (size_t i = 0; i < links.count; i++) {
            const FlowLink *link = &flow->links.items[links.items[i]];
            int next = other_end(link, room);
            if (!flags[next] && lets_through(link, room, manner)) {
                flags[next] = true;
                waiting[count++] = next;
            }
        }
    }
}

bool *flow_reach(Arena *arena, const Flow *flow, int start, unsigned manner)
{
    bool *flags = NEW_ARRAY(arena, bool, flow->rooms.count);
    flow_spread(arena, flow, start, manner, flags);
    return flags;
}

int *flow_needs(Arena *arena, const Flow *flow)
{
    int *needs = NEW_ARRAY(arena, int, flow->openers.count);
    for (size_t i = 0; i < flow->links.count; i++) {
        const Barriers *barriers = &flow->links.items[i].barriers;
        for (size_t b = 0; b < barriers->count; b++) {
            int opener = barriers->items[b];
            needs[opener] = is_key(flow, opener) ? needs[opener] + 1 : 1;
        }
    }
    return needs;
}

static bool lacks_nothing(const FlowLink *link, const int *lacking)
{
    for (size_t i = 0; i < link->barriers.count; i++) {
        if (lacking[link->barriers.items[i]] > 0) {
            return false;
        }
    }
    return true;
}

bool *flow_sure_reach(Arena *arena, const Flow *flow, int start)
{
    bool *reached = flow_reach(arena, flow, start, 0);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        int *lacking = flow_needs(arena, flow);
        for (size_t i = 0; i < flow->pickups.count; i++) {
            lacking[flow->pickups.items[i].opener] -= reached[flow->pickups.items[i].room];
        }
        for (size_t i = 0; i < flow->links.count; i++) {
            const FlowLink *link = &flow->links.items[i];
            int near = reached[link->from] ? link->from : link->to;
            if (reached[link->from] != reached[link->to] && can_leave_by(link, near) &&
                link->barriers.count && lacks_nothing(link, lacking)) {
                flow_spread(arena, flow, other_end(link, near), 0, reached);
                has_grown = true;
            }
        }
    }
    return reached;
}

bool flow_leads_back(Arena *arena, const Flow *flow, const FlowLink *link, int start)
{
    bool *flags = flow_reach(arena, flow, link->to, 0);
    if (flags[link->from]) {
        return true;
    }
    flow_spread(arena, flow, start, PAST_BARRIERS, flags);
    return !flags[link->from];
}

const char *opener_noun(Arena *arena, Opener opener)
{
    static const char *const NOUNS[OPENER_KINDS] = {" key", "", " lever"};
    const char *noun = text_format(arena, "%s%s", opener.name, NOUNS[opener.kind]);
    return opener.copy > 1 ? text_format(arena, "%s %d", noun, opener.copy) : noun;
}
