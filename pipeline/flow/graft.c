#include "flow/graft.h"

static int add_room(Arena *arena, Flow *whole, FlowRoom room)
{
    PUSH(arena, whole->rooms, room);
    return (int)whole->rooms.count - 1;
}

static void add_opener(Arena *arena, Flow *whole, Opener opener)
{
    opener.copy = 1;
    for (size_t i = 0; i < whole->openers.count; i++) {
        const Opener *earlier = &whole->openers.items[i];
        opener.copy += earlier->kind == opener.kind && text_equal(earlier->name, opener.name);
    }
    PUSH(arena, whole->openers, opener);
}

// `numbers` has the whole's number for each of the part's rooms, or NO_FLOW_ROOM.
static void add_contents(Arena *arena, Flow *whole, const Flow *part, const int *numbers)
{
    int first_opener = (int)whole->openers.count;
    for (size_t i = 0; i < part->openers.count; i++) {
        add_opener(arena, whole, part->openers.items[i]);
    }
    for (size_t i = 0; i < part->pickups.count; i++) {
        Pickup pickup = part->pickups.items[i];
        if (numbers[pickup.room] != NO_FLOW_ROOM) {
            PUSH(arena, whole->pickups,
                 (Pickup){first_opener + pickup.opener, numbers[pickup.room]});
        }
    }
    for (size_t i = 0; i < part->links.count; i++) {
        FlowLink link = part->links.items[i];
        link.from = numbers[link.from];
        link.to = numbers[link.to];
        for (size_t b = 0; b < link.barriers.count; b++) {
            link.barriers.items[b] += first_opener;
        }
        if (link.from != NO_FLOW_ROOM && link.to != NO_FLOW_ROOM) {
            PUSH(arena, whole->links, link);
        }
    }
}

Flow flow_copy(Arena *arena, const Flow *flow, const bool *is_absent)
{
    Flow copy = {.name = flow->name, .file = flow->file, .last_suffix = flow->last_suffix};
    int *numbers = NEW_ARRAY(arena, int, flow->rooms.count);
    for (size_t i = 0; i < flow->rooms.count; i++) {
        numbers[i] =
            is_absent && is_absent[i] ? NO_FLOW_ROOM : add_room(arena, &copy, flow->rooms.items[i]);
    }
    copy.entrance = numbers[flow->entrance];
    copy.exit = numbers[flow->exit];
    add_contents(arena, &copy, flow, numbers);
    return copy;
}

const Flow *flow_kept(Arena *arena, const Flow *graph)
{
    Flow *kept = NEW(arena, Flow);
    *kept = flow_copy(arena, graph, NULL);
    for (size_t i = 0; i < kept->rooms.count; i++) {
        kept->rooms.items[i].name = text_copy(arena, slice_of(kept->rooms.items[i].name));
    }
    flow_list_by_room(arena, kept);
    return kept;
}

// No name that is typed has a slash in it, so these clash with none.
static const char *with_suffix(Arena *arena, const char *name, int suffix)
{
    return text_format(arena, "%s/%d", name, suffix);
}

static int add_via_room(Arena *arena, Flow *whole, Source source)
{
    const char *name = with_suffix(arena, "via", ++whole->last_suffix);
    return add_room(arena, whole, plain_room(name, source));
}

bool outlasts_its_part(const FlowLink *link)
{
    return count_doors(link) || link->is_one_way || link->via.high > 0;
}

int rooms_grafted(const FlowLink *link, int part_rooms)
{
    return part_rooms - 2 + outlasts_its_part(link);
}

void graft_part(Arena *arena, Flow *whole, size_t link, const Flow *part, const bool *is_absent)
{
    FlowLink *own = &whole->links.items[link];
    int *numbers = NEW_ARRAY(arena, int, part->rooms.count);
    numbers[part->entrance] = own->from;
    numbers[part->exit] =
        outlasts_its_part(own) ? add_via_room(arena, whole, own->source) : own->to;
    own->from = numbers[part->exit];
    own->parts.count = own->part_names.count = 0;
    whole->last_suffix += part->rooms.count > 2;
    for (int i = 0; i < (int)part->rooms.count; i++) {
        FlowRoom room = part->rooms.items[i];
        if (is_absent && is_absent[i]) {
            numbers[i] = NO_FLOW_ROOM;
        } else if (i != part->entrance && i != part->exit) {
            room.name = with_suffix(arena, room.name, whole->last_suffix);
            numbers[i] = add_room(arena, whole, room);
        }
    }
    add_contents(arena, whole, part, numbers);
}

void graft_via_rooms(Arena *arena, Flow *whole, size_t link, int count)
{
    for (int i = 0; i < count; i++) {
        FlowLink *own = &whole->links.items[link];
        FlowLink plain = {.from = own->from, .source = own->source};
        plain.to = own->from = add_via_room(arena, whole, own->source);
        PUSH(arena, whole->links, plain);
    }
}

void finish_grafting(Arena *arena, Flow *whole)
{
    size_t kept = 0;
    for (size_t i = 0; i < whole->links.count; i++) {
        whole->links.items[kept] = whole->links.items[i];
        kept += whole->links.items[i].from != whole->links.items[i].to;
    }
    whole->links.count = kept;
    flow_list_by_room(arena, whole);
}
