#include "flow/story.h"

// One who does the acts one by one, with none of the search's short cuts.
typedef struct {
    const Flow *flow;
    int room;
    int *held;        // by opener
    bool *is_opened;  // by link
    bool *is_reached; // by room, on the last walk
    int *waiting;
} Player;

static Player new_player(Arena *arena, const Flow *flow)
{
    return (Player){.flow = flow,
                    .held = NEW_ARRAY(arena, int, flow->openers.count + 1),
                    .is_opened = NEW_ARRAY(arena, bool, flow->links.count + 1),
                    .is_reached = NEW_ARRAY(arena, bool, flow->rooms.count),
                    .waiting = NEW_ARRAY(arena, int, flow->rooms.count)};
}

static bool can_pass(const Player *player, int link)
{
    const Barriers *barriers = &player->flow->links.items[link].barriers;
    for (size_t i = 0; i < barriers->count; i++) {
        int opener = barriers->items[i];
        if (!(is_key(player->flow, opener) ? player->is_opened[link] : player->held[opener] > 0)) {
            return false;
        }
    }
    return true;
}

// If it cannot be done, `is_reached` has every room that the player can get to.
static bool walk_to(Player *player, int goal)
{
    const Flow *flow = player->flow;
    memset(player->is_reached, false, flow->rooms.count);
    player->is_reached[player->room] = true;
    player->waiting[0] = player->room;
    for (int taken = 0, count = 1; taken < count; taken++) {
        int room = player->waiting[taken];
        if (room == goal) {
            player->room = goal;
            return true;
        }
        Indexes links = flow->rooms.items[room].links;
        for (size_t i = 0; i < links.count; i++) {
            const FlowLink *link = &flow->links.items[links.items[i]];
            int next = other_end(link, room);
            if (!player->is_reached[next] && can_leave_by(link, room) &&
                can_pass(player, links.items[i])) {
                player->is_reached[next] = true;
                player->waiting[count++] = next;
            }
        }
    }
    return false;
}

static bool do_act(Player *player, Act act)
{
    const Flow *flow = player->flow;
    if (!walk_to(player, act.room)) {
        return false;
    }
    if (act.kind == ACT_TAKE) {
        player->held[flow->pickups.items[act.what].opener]++;
        return true;
    }
    if (act.kind == ACT_DROP) {
        player->room = flow->links.items[act.what].to;
        return can_pass(player, act.what);
    }
    const FlowLink *link = &flow->links.items[act.what];
    player->is_opened[act.what] = true;
    return (act.room == link->to || can_pass(player, act.what)) &&
           player->held[key_of(flow, link)]-- > 0;
}

// From the start, and without the act at `skipped`.
static bool do_acts(Player *player, Acts acts, size_t skipped)
{
    player->room = player->flow->entrance;
    memset(player->held, 0, player->flow->openers.count * sizeof(int));
    memset(player->is_opened, false, player->flow->links.count);
    for (size_t i = 0; i < acts.count; i++) {
        if (i != skipped && !do_act(player, acts.items[i])) {
            return false;
        }
    }
    return true;
}

// Without the harmless acts that the choices can do without.
static Acts pruned(Player *player, Acts acts)
{
    for (size_t i = acts.count; i-- > 0;) {
        if (!acts.items[i].is_choice && do_acts(player, acts, i)) {
            memmove(acts.items + i, acts.items + i + 1, (--acts.count - i) * sizeof(Act));
        }
    }
    return acts;
}

// "the door from hall to arena"
static const char *barrier_text(Arena *arena, const Flow *flow, const FlowLink *link, int opener,
                                int near)
{
    bool is_gate = flow->openers.items[opener].kind == OPENER_LEVER;
    return text_format(arena, "the %s from %s to %s", is_gate ? "gate" : "door",
                       room_name(flow, near), room_name(flow, other_end(link, near)));
}

static const char *act_text(Arena *arena, const Flow *flow, Act act)
{
    if (act.kind == ACT_TAKE) {
        Opener opener = flow->openers.items[flow->pickups.items[act.what].opener];
        return text_format(arena, "%s the %s in %s", opener.kind == OPENER_LEVER ? "pull" : "take",
                           opener_noun(arena, opener), room_name(flow, act.room));
    }
    const FlowLink *link = &flow->links.items[act.what];
    if (act.kind == ACT_DROP) {
        return text_format(arena, "go one way from %s to %s", room_name(flow, link->from),
                           room_name(flow, link->to));
    }
    return text_format(arena, "open %s",
                       barrier_text(arena, flow, link, key_of(flow, link), act.room));
}

// Whether it is in hand or, unless it is a key, lies within reach.
static bool is_at_hand(const Player *player, int opener)
{
    for (size_t i = 0; !is_key(player->flow, opener) && i < player->flow->pickups.count; i++) {
        Pickup pickup = player->flow->pickups.items[i];
        if (pickup.opener == opener && player->is_reached[pickup.room]) {
            return true;
        }
    }
    return player->held[opener] > 0;
}

// For one of the link's doors that is still shut, or NO_OPENER.
static int opener_lacked(const Player *player, size_t link)
{
    const Barriers *barriers = &player->flow->links.items[link].barriers;
    for (size_t i = 0; i < barriers->count; i++) {
        int opener = barriers->items[i];
        if (!is_at_hand(player, opener) &&
            !(is_key(player->flow, opener) && player->is_opened[link])) {
            return opener;
        }
    }
    return NO_OPENER;
}

// Names a barrier that the player can come to and not open, with the exit behind it.
static const char *ending_text(Arena *arena, Player *player)
{
    const Flow *flow = player->flow;
    walk_to(player, NO_FLOW_ROOM);
    bool *leads_on = arena_copy(arena, player->is_reached, flow->rooms.count);
    flow_spread(arena, flow, flow->exit, PAST_BARRIERS | BACKWARD, leads_on);
    for (size_t i = 0; i < flow->links.count; i++) {
        const FlowLink *link = &flow->links.items[i];
        int near = player->is_reached[link->from] ? link->from : link->to;
        int far = other_end(link, near);
        int opener = opener_lacked(player, i);
        if (!player->is_reached[near] || player->is_reached[far] || !leads_on[far] ||
            !can_leave_by(link, near) || opener == NO_OPENER) {
            continue;
        }
        const char *noun = opener_noun(arena, flow->openers.items[opener]);
        const char *barrier = barrier_text(arena, flow, link, opener, near);
        return is_key(flow, opener)
                   ? text_format(arena, "no %s is left for %s", noun, barrier)
                   : text_format(arena, "the %s for %s is out of reach", noun, barrier);
    }
    return text_format(arena, "there is no way on to %s", room_name(flow, flow->exit));
}

const char *stranding_text(Arena *arena, const Flow *flow, Acts acts)
{
    Player player = new_player(arena, flow);
    acts = pruned(&player, acts);
    Buffer text = {.arena = arena};
    for (size_t i = 0; i < acts.count; i++) {
        buffer_format(&text, "%s, ", act_text(arena, flow, acts.items[i]));
    }
    do_acts(&player, acts, acts.count);
    buffer_format(&text, "and %s", ending_text(arena, &player));
    return buffer_string(&text);
}

Source stranding_source(const Flow *flow, Acts acts)
{
    Source source = {flow->file, 1};
    for (const Act *act = acts.items; act != LIST_END(acts); act++) {
        if (act->is_choice && act->kind != ACT_TAKE) {
            source = flow->links.items[act->what].source;
        }
    }
    return source;
}
