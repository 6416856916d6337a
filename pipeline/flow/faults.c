#include "flow/faults.h"

#include "core/planar.h"
#include "flow/story.h"

enum { MOST_ROOMS_NAMED = 8 };

typedef struct {
    Log *log;
    Arena *arena;
    const Flow *flow;
    const char *which_level;
} Judge;

static Graph graph_of(Arena *arena, const Flow *flow, bool joins_ends)
{
    GraphEdge *edges = NEW_ARRAY(arena, GraphEdge, flow->links.count + 1);
    for (size_t i = 0; i < flow->links.count; i++) {
        edges[i] = (GraphEdge){flow->links.items[i].from, flow->links.items[i].to};
    }
    edges[flow->links.count] = (GraphEdge){flow->entrance, flow->exit};
    return (Graph){(int)flow->rooms.count, (int)flow->links.count + joins_ends, edges};
}

bool is_flat_with_ends_joined(Arena *arena, const Flow *graph)
{
    Graph joined = graph_of(arena, graph, true);
    return graph_is_planar(arena, &joined);
}

static void check_crossings(const Judge *judge)
{
    const Flow *flow = judge->flow;
    Graph graph = graph_of(judge->arena, flow, false);
    if (graph_is_planar(judge->arena, &graph)) {
        return;
    }
    EdgeNumbers crossing = graph_crossing_edges(judge->arena, &graph);
    Strings links = {0};
    const FlowLink *link = NULL;
    for (size_t i = 0; i < crossing.count; i++) {
        link = &flow->links.items[crossing.items[i]];
        PUSH(judge->arena, links,
             text_format(judge->arena, "%s %s %s", room_name(flow, link->from),
                         link->is_one_way ? "->" : "--", room_name(flow, link->to)));
    }
    log_error(judge->log, link ? link->source : in_file(flow->file),
              "%sthese links cannot be drawn without crossing: %s", judge->which_level,
              text_join(judge->arena, links, ", "));
}

static bool lies_somewhere(const Flow *flow, OpenerKind kind, const char *name, int copy)
{
    for (size_t i = 0; i < flow->pickups.count; i++) {
        Opener opener = flow->openers.items[flow->pickups.items[i].opener];
        if (opener.kind == kind && text_equal(opener.name, name) && opener.copy == copy) {
            return true;
        }
    }
    return false;
}

// The likely slips: the field of another kind, and a name that is misspelt.
static const char *hint_for(const Judge *judge, Opener lacking)
{
    const Flow *flow = judge->flow;
    for (OpenerKind kind = 0; kind < OPENER_KINDS; kind++) {
        if (lies_somewhere(flow, kind, lacking.name, lacking.copy)) {
            return text_format(judge->arena, "; %s=%s goes with %s=%s", PICKUP_FIELDS[kind],
                               lacking.name, BARRIER_FIELDS[kind], lacking.name);
        }
    }
    Strings names = {0};
    for (size_t i = 0; i < flow->pickups.count; i++) {
        Opener opener = flow->openers.items[flow->pickups.items[i].opener];
        if (opener.kind == lacking.kind && !strings_have(names, opener.name)) {
            PUSH(judge->arena, names, opener.name);
        }
    }
    return names.count ? text_suggestion(judge->arena, lacking.name, names) : "";
}

static void refuse_opener(const Judge *judge, Source source, Opener opener)
{
    const char *field = PICKUP_FIELDS[opener.kind];
    log_error(judge->log, source, "%s%s=%s has no %s: no room has %s=%s%s", judge->which_level,
              BARRIER_FIELDS[opener.kind], opener.name, field, field, opener.name,
              hint_for(judge, opener));
}

// Flags the openers that lie in the flagged rooms, or in any room if `is_reached` is NULL.
static bool *openers_within(const Judge *judge, const bool *is_reached)
{
    const Flow *flow = judge->flow;
    bool *is_there = NEW_ARRAY(judge->arena, bool, flow->openers.count);
    for (size_t i = 0; i < flow->pickups.count; i++) {
        Pickup pickup = flow->pickups.items[i];
        is_there[pickup.opener] |= !is_reached || is_reached[pickup.room];
    }
    return is_there;
}

static void check_openers(const Judge *judge)
{
    const Flow *flow = judge->flow;
    bool *is_accounted_for = openers_within(judge, NULL);
    for (const FlowLink *link = flow->links.items; link != LIST_END(flow->links); link++) {
        for (size_t i = 0; i < link->barriers.count; i++) {
            int opener = link->barriers.items[i];
            if (!is_accounted_for[opener]) {
                refuse_opener(judge, link->source, flow->openers.items[opener]);
            }
            is_accounted_for[opener] = true;
        }
    }
}

// One that the link needs and that lies out of reach. Else all, since they are never had together.
static const char *openers_lacked(const Judge *judge, const FlowLink *link, const bool *is_reached)
{
    const bool *is_within_reach = openers_within(judge, is_reached);
    Strings nouns = {0};
    for (size_t i = 0; i < link->barriers.count; i++) {
        int opener = link->barriers.items[i];
        const char *noun = opener_noun(judge->arena, judge->flow->openers.items[opener]);
        if (!is_within_reach[opener]) {
            return noun;
        }
        PUSH(judge->arena, nouns, noun);
    }
    return text_join(judge->arena, nouns, " and the ");
}

// Where what opens the link lies beyond a one-way link that the player cannot come back from.
static const char *dead_end_hint(const Judge *judge, const FlowLink *link, int near,
                                 const bool *is_reached)
{
    const Flow *flow = judge->flow;
    bool *leads_there = NEW_ARRAY(judge->arena, bool, flow->rooms.count);
    flow_spread(judge->arena, flow, near, PAST_BARRIERS | BACKWARD, leads_there);
    for (const Pickup *it = flow->pickups.items; it != LIST_END(flow->pickups); it++) {
        for (size_t i = 0; i < link->barriers.count; i++) {
            if (link->barriers.items[i] == it->opener && is_reached[it->room] &&
                !leads_there[it->room]) {
                return text_format(judge->arena, "; no way leads back from %s",
                                   room_name(flow, it->room));
            }
        }
    }
    return "";
}

// Why the player gets no further, from the first link that leads out of what can be reached.
static const char *reason_unreached(const Judge *judge, const bool *is_reached)
{
    const Flow *flow = judge->flow;
    const char *reason = "no link leads there from the entrance";
    for (size_t i = 0; i < flow->links.count; i++) {
        const FlowLink *link = &flow->links.items[i];
        int near = is_reached[link->from] ? link->from : link->to;
        if (is_reached[link->from] == is_reached[link->to]) {
            continue;
        }
        const char *ends = text_format(judge->arena, "from %s to %s", room_name(flow, near),
                                       room_name(flow, other_end(link, near)));
        if (can_leave_by(link, near)) {
            return text_format(judge->arena, "the player never has the %s for the way %s%s",
                               openers_lacked(judge, link, is_reached), ends,
                               dead_end_hint(judge, link, near, is_reached));
        }
        reason = text_format(judge->arena, "the way %s goes against a one-way link", ends);
    }
    return reason;
}

// A name that is misspelt in a link makes a new room, and cuts some rooms off. Names that have
// digits are alike on purpose.
static const char *misspelling_hint(const Judge *judge, const bool *is_reached)
{
    const Flow *flow = judge->flow;
    Strings reached = {0};
    for (size_t i = 0; i < flow->rooms.count; i++) {
        if (is_reached[i] && !strpbrk(flow->rooms.items[i].name, "0123456789")) {
            PUSH(judge->arena, reached, flow->rooms.items[i].name);
        }
    }
    for (size_t i = 0; i < flow->rooms.count; i++) {
        const char *name = flow->rooms.items[i].name;
        const char *other =
            is_reached[i] || strlen(name) < 4 ? NULL : text_near_miss(name, reached);
        if (other) {
            return text_format(judge->arena, "; are '%s' and '%s' meant to be one room?", name,
                               other);
        }
    }
    return "";
}

// The exit is named first.
static bool check_reached(const Judge *judge, const bool *is_reached)
{
    const Flow *flow = judge->flow;
    Indexes missed = {0};
    if (!is_reached[flow->exit]) {
        PUSH(judge->arena, missed, flow->exit);
    }
    for (int i = 0; i < (int)flow->rooms.count; i++) {
        if (!is_reached[i] && i != flow->exit) {
            PUSH(judge->arena, missed, i);
        }
    }
    if (!missed.count) {
        return true;
    }
    Buffer others = {.arena = judge->arena};
    for (size_t i = 1; i < missed.count && i < MOST_ROOMS_NAMED; i++) {
        buffer_format(&others, "%s%s", i == 1 ? ", nor can " : ", ",
                      room_name(flow, missed.items[i]));
    }
    if (missed.count > MOST_ROOMS_NAMED) {
        buffer_format(&others, " or %zu more", missed.count - MOST_ROOMS_NAMED);
    }
    const FlowRoom *first = &flow->rooms.items[missed.items[0]];
    return log_error(judge->log, first->source, "%s%s %s cannot be reached%s: %s%s",
                     judge->which_level, is_reached[flow->exit] ? "room" : "the exit", first->name,
                     buffer_string(&others), reason_unreached(judge, is_reached),
                     misspelling_hint(judge, is_reached));
}

// Where all rooms are reached, only a door can keep a link from being passed.
static void check_passed(const Judge *judge, const bool *is_passed)
{
    const Flow *flow = judge->flow;
    for (size_t i = 0; i < flow->links.count; i++) {
        const FlowLink *link = &flow->links.items[i];
        if (!is_passed[i]) {
            log_error(judge->log, link->source,
                      "%sthe passage from %s to %s cannot be reached: the player never comes to "
                      "its door with the %s",
                      judge->which_level, room_name(flow, link->from), room_name(flow, link->to),
                      openers_lacked(judge, link, NULL));
            return;
        }
    }
}

GraphResult check_graph(Log *log, Arena *scratch, const Flow *graph, const char *which_level,
                        int *states_left)
{
    const Judge judge = {log, scratch, graph, which_level};
    size_t errors = log->errors;
    check_crossings(&judge);
    check_openers(&judge);
    Verdict verdict = flow_search(scratch, graph, states_left);
    if (verdict.is_complete && check_reached(&judge, verdict.is_reached) && log->errors == errors) {
        check_passed(&judge, verdict.is_passed);
    }
    if (verdict.is_stuck && verdict.is_reached[graph->exit]) {
        log_error(log, stranding_source(graph, verdict.stranding), "%sthe player can get stuck: %s",
                  which_level, stranding_text(scratch, graph, verdict.stranding));
    }
    if (log->errors > errors) {
        return GRAPH_FAULTY;
    }
    return verdict.is_complete ? GRAPH_SOUND : GRAPH_TOO_LARGE;
}
