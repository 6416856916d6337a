// A flow can give more levels than could be listed, so the checker builds only those that differ
// to a player, and searches each:
//
//   - `via` rooms are plain and lie ahead of what bars their link, so they change nothing.
//   - A room with a chance is tried both ways, unless it is plain and opens no new way.
//   - To the level round it, a nested flow mostly acts in one of a few manners. One graph stands in
//     for all of its manner, which also brings flows that nest in themselves to an end.
#include "flow/check.h"

#include "flow/faults.h"
#include "flow/graft.h"
#include "flow/measure.h"

// Setting a graph up counts as this many states, and one more for each room. Keeping it
// counts too, which bounds the memory.
enum { STATES_PER_GRAPH = 4, STATES_PER_KEPT_ROOM = 8 };

// In rooms, links and openers together. One that stands in for a level may be larger than it.
enum { LARGEST_GRAPH = 16 * MOST_FLOW_ROOMS };

typedef enum {
    MANNER_OPEN,    // it can always be passed both ways
    MANNER_LATCH,   // the same, once it has been opened from its entrance
    MANNER_ONE_WAY, // it can always be passed from its entrance, and never back
    MANNER_OWN,     // none of these, so nothing can stand in for it
} Manner;

typedef struct {
    const Flow *graph;
    Manner manner;
    const char *choices; // that gave it, in words
} Specimen;

typedef LIST(Specimen) Specimens;

// What may stand on one link.
typedef struct {
    Specimens options;
    size_t options_tried; // in every combination with the other links' tried ones
    size_t chosen;
} Slot;

typedef struct {
    Flow *flow;
    bool is_part, was_tried;
    Slot *slots;   // by link
    Indexes maybe; // the rooms that are tried both ways
    bool *is_absent;
} Member;

typedef struct {
    Log *log;
    Arena *arena, *scratch;
    Flow *root;
    LIST(Member) family;
    int states_left;
    bool has_new_options;
} Checker;

static bool has_barriers(const Flow *graph)
{
    for (size_t i = 0; i < graph->links.count; i++) {
        if (graph->links.items[i].barriers.count) {
            return true;
        }
    }
    return false;
}

// Whether the keys of each name that several locks share are enough for all of those, and lie with
// nothing between them. They are then as good as one item.
static bool wastes_no_key(Arena *arena, const Flow *graph)
{
    const int *needs = flow_needs(arena, graph);
    for (int opener = 0; opener < (int)graph->openers.count; opener++) {
        const bool *is_by_first = NULL;
        int keys = 0;
        for (size_t i = 0; needs[opener] > 1 && i < graph->pickups.count; i++) {
            Pickup pickup = graph->pickups.items[i];
            if (pickup.opener != opener) {
                continue;
            }
            is_by_first =
                keys++ ? is_by_first : flow_reach(arena, graph, pickup.room, BOTH_WAYS_ONLY);
            if (!is_by_first[pickup.room]) {
                return false;
            }
        }
        if (needs[opener] > 1 && keys < needs[opener]) {
            return false;
        }
    }
    return true;
}

// Whether nothing that a player does in a sound graph is for ever, from whichever end: no key can
// be wasted, and each one-way link leads back to itself or to the entrance.
static bool forgives_all(Arena *arena, const Flow *graph)
{
    for (size_t i = 0; i < graph->links.count; i++) {
        const FlowLink *link = &graph->links.items[i];
        if (link->is_one_way && !flow_reach(arena, graph, link->to, 0)[graph->entrance] &&
            !(flow_leads_back(arena, graph, link, graph->entrance) &&
              flow_leads_back(arena, graph, link, graph->exit))) {
            return false;
        }
    }
    return wastes_no_key(arena, graph);
}

static Manner manner_of(Arena *arena, const Flow *graph)
{
    if (!is_flat_with_ends_joined(arena, graph)) {
        return MANNER_OWN;
    }
    bool leads_back = flow_sure_reach(arena, graph, graph->exit)[graph->entrance];
    if (!has_barriers(graph)) {
        return leads_back ? MANNER_OPEN : MANNER_ONE_WAY;
    }
    if (!forgives_all(arena, graph)) {
        return MANNER_OWN;
    }
    return leads_back ? MANNER_OPEN : MANNER_LATCH;
}

static bool has_manner(Specimens options, Manner manner)
{
    for (size_t i = 0; manner != MANNER_OWN && i < options.count; i++) {
        if (options.items[i].manner == manner) {
            return true;
        }
    }
    return false;
}

// Offers a graph of the flow's to each link that names the flow.
static void offer(Checker *checker, const Flow *graph, const char *choices)
{
    Specimen specimen = {.manner = manner_of(checker->scratch, graph)};
    for (size_t m = 0; m < checker->family.count; m++) {
        const Member *member = &checker->family.items[m];
        for (size_t i = 0; i < member->flow->links.count; i++) {
            Specimens *options = &member->slots[i].options;
            if (!strings_have(member->flow->links.items[i].part_names, graph->name) ||
                has_manner(*options, specimen.manner)) {
                continue;
            }
            if (!specimen.graph) {
                checker->states_left -= STATES_PER_KEPT_ROOM * (int)graph->rooms.count;
                specimen.graph = flow_kept(checker->arena, graph);
                specimen.choices = text_copy(checker->arena, slice_of(choices));
            }
            PUSH(checker->arena, *options, specimen);
            checker->has_new_options = true;
            checker->states_left--;
        }
    }
}

// A plain room whose links are all plain, and lead to rooms that are always there and joined
// without it.
static bool changes_nothing(Arena *arena, const Flow *flow, int room, const bool *has_chance)
{
    const FlowRoom *own = &flow->rooms.items[room];
    if (own->pickups.count || !own->links.count) {
        return false;
    }
    bool *is_joined = arena_copy(arena, has_chance, flow->rooms.count);
    flow_spread(arena, flow, other_end(&flow->links.items[own->links.items[0]], room),
                BOTH_WAYS_ONLY, is_joined);
    for (size_t i = 0; i < own->links.count; i++) {
        const FlowLink *link = &flow->links.items[own->links.items[i]];
        int other = other_end(link, room);
        if (link->is_one_way || link->barriers.count || link->parts.count || has_chance[other] ||
            !is_joined[other]) {
            return false;
        }
    }
    return true;
}

static Member new_member(Checker *checker, Flow *flow)
{
    Arena *arena = checker->arena;
    Member member = {.flow = flow,
                     .is_part = flow != checker->root || flow->nests_in_itself,
                     .slots = NEW_ARRAY(arena, Slot, flow->links.count),
                     .is_absent = NEW_ARRAY(arena, bool, flow->rooms.count)};
    bool *has_chance = NEW_ARRAY(arena, bool, flow->rooms.count);
    for (size_t i = 0; i < flow->rooms.count; i++) {
        has_chance[i] = flow->rooms.items[i].chance < 100;
        member.is_absent[i] = flow->rooms.items[i].chance == 0;
    }
    for (int i = 0; i < (int)flow->rooms.count; i++) {
        if (has_chance[i] && !member.is_absent[i] && !changes_nothing(arena, flow, i, has_chance)) {
            PUSH(arena, member.maybe, i);
        }
    }
    return member;
}

static bool has_part_to_choose(const Member *member, size_t link)
{
    const FlowLink *own = &member->flow->links.items[link];
    return own->parts.count && !member->is_absent[own->from] && !member->is_absent[own->to];
}

// "without cellar, with gambit from hall to end", or "" if there was no choice.
static const char *choices_text(Arena *arena, const Member *member)
{
    const Flow *flow = member->flow;
    Strings choices = {0};
    for (int i = 0; i < (int)flow->rooms.count; i++) {
        if (member->is_absent[i]) {
            PUSH(arena, choices, text_format(arena, "without %s", room_name(flow, i)));
        }
    }
    for (size_t i = 0; i < flow->links.count; i++) {
        if (has_part_to_choose(member, i)) {
            Specimen part = member->slots[i].options.items[member->slots[i].chosen];
            PUSH(arena, choices,
                 text_format(arena, "with %s%s from %s to %s", part.graph->name,
                             part.choices[0] ? text_format(arena, " (%.200s)", part.choices) : "",
                             room_name(flow, flow->links.items[i].from),
                             room_name(flow, flow->links.items[i].to)));
        }
    }
    return text_join(arena, choices, " and ");
}

static bool refuse_states(const Checker *checker, const Flow *flow)
{
    return log_error(checker->log, (Source){flow->file, 1},
                     "flow %s is too large to check: it passes the limit of %d states. Give keys "
                     "names of their own, let one-way links lead back, or leave less to chance "
                     "and through",
                     flow->name, MOST_FLOW_STATES);
}

// False if it would be larger than is worth searching.
static bool build_chosen(Arena *arena, const Member *member, Flow *graph)
{
    const Flow *flow = member->flow;
    *graph = flow_copy(arena, flow, member->is_absent);
    for (size_t i = 0, copied = 0; i < flow->links.count; i++) {
        const FlowLink *link = &flow->links.items[i];
        if (has_part_to_choose(member, i)) {
            const Slot *slot = &member->slots[i];
            graft_part(arena, graph, copied, slot->options.items[slot->chosen].graph, NULL);
        }
        if (graph->rooms.count + graph->links.count + graph->openers.count > LARGEST_GRAPH) {
            return false;
        }
        copied += !member->is_absent[link->from] && !member->is_absent[link->to];
    }
    finish_grafting(arena, graph);
    return true;
}

static bool check_chosen(Checker *checker, const Member *member)
{
    Arena *scratch = checker->scratch;
    arena_reset(scratch);
    Flow graph;
    if (!build_chosen(scratch, member, &graph)) {
        return refuse_states(checker, member->flow);
    }
    checker->states_left -= STATES_PER_GRAPH + (int)graph.rooms.count;
    const char *choices = choices_text(scratch, member);
    const char *which_level = choices[0] ? text_format(scratch, "in a level %s, ", choices) : "";
    GraphResult result =
        check_graph(checker->log, scratch, &graph, which_level, &checker->states_left);
    if (result == GRAPH_SOUND && member->is_part) {
        offer(checker, &graph, choices);
    }
    return result == GRAPH_TOO_LARGE ? refuse_states(checker, member->flow) : result == GRAPH_SOUND;
}

// Counts on, like the wheels of a meter. `counts` are the options of each link when the round
// began. False when they have all come round.
static bool choose_next_parts(Member *member, const size_t *counts)
{
    for (size_t i = 0; i < member->flow->links.count; i++) {
        Slot *slot = &member->slots[i];
        if (has_part_to_choose(member, i) && ++slot->chosen < counts[i]) {
            return true;
        }
        slot->chosen = 0;
    }
    return false;
}

static bool choose_next_absent(Member *member)
{
    for (size_t i = 0; i < member->maybe.count; i++) {
        bool *is_absent = &member->is_absent[member->maybe.items[i]];
        *is_absent = !*is_absent;
        if (*is_absent) {
            return true;
        }
    }
    return false;
}

// Whether each link has an option yet, and an earlier round did not try these.
static bool is_to_try(const Member *member, const size_t *counts)
{
    bool is_new = !member->was_tried;
    for (size_t i = 0; i < member->flow->links.count; i++) {
        if (has_part_to_choose(member, i)) {
            if (!counts[i]) {
                return false;
            }
            is_new |= member->slots[i].chosen >= member->slots[i].options_tried;
        }
    }
    return is_new;
}

static bool check_new_choices(Checker *checker, Member *member)
{
    size_t link_count = member->flow->links.count;
    size_t *counts = NEW_ARRAY(checker->arena, size_t, link_count);
    bool has_new = !member->was_tried;
    for (size_t i = 0; i < link_count; i++) {
        counts[i] = member->slots[i].options.count;
        has_new |= counts[i] > member->slots[i].options_tried;
    }
    while (has_new) {
        if (--checker->states_left < 0) {
            return refuse_states(checker, member->flow);
        }
        if (is_to_try(member, counts) && !check_chosen(checker, member)) {
            return false;
        }
        has_new = choose_next_parts(member, counts) || choose_next_absent(member);
    }
    for (size_t i = 0; i < link_count; i++) {
        member->slots[i].options_tried = counts[i];
    }
    member->was_tried = true;
    return true;
}

// Round after round, the innermost flows first, until no link has a new option.
static bool check_family(Checker *checker, Flows family)
{
    for (size_t i = family.count; i-- > 0;) {
        Member member = new_member(checker, family.items[i]);
        PUSH(checker->arena, checker->family, member);
    }
    do {
        checker->has_new_options = false;
        for (size_t i = 0; i < checker->family.count; i++) {
            if (!check_new_choices(checker, &checker->family.items[i])) {
                return false;
            }
        }
    } while (checker->has_new_options);
    return true;
}

bool flow_check(Log *log, Flow *flow)
{
    Arena *arena = arena_child(log->arena);
    Checker checker = {.log = log,
                       .arena = arena,
                       .scratch = arena_child(arena),
                       .root = flow,
                       .states_left = MOST_FLOW_STATES};
    Flows family = flow_family(arena, flow);
    bool is_sound = measure_flows(log, family) && check_family(&checker, family);
    arena_free(arena);
    return is_sound;
}
