// A flow: a designer's graph of rooms, with the keys, items and levers that open its links.
//
// One type serves a flow as it was typed, and the graph of one level that it gives. The second has
// no `chance`, `via` or `through` left in it. Rooms, links and openers are known by their numbers.
#pragma once

#include "core/log.h"

enum {
    MOST_FLOW_ROOMS = 200,
    MOST_FLOW_LINKS = 600, // more than can be drawn flat between that many rooms
    MOST_PICKUPS_IN_ROOM = 8,
    MOST_FLOW_STATES = 250000,
};

enum { NO_OPENER = -1, NO_FLOW_ROOM = -1 };

typedef struct Flow Flow;
typedef struct RoomTemplate RoomTemplate;
typedef LIST(Flow *) Flows;
typedef LIST(int) Indexes;

typedef struct {
    int low, high;
} Interval;

typedef enum { OPENER_KEY, OPENER_ITEM, OPENER_LEVER, OPENER_KINDS } OpenerKind;

// The fields that name each kind: on a room that holds one, and on a link that it opens.
extern const char *const PICKUP_FIELDS[OPENER_KINDS];
extern const char *const BARRIER_FIELDS[OPENER_KINDS];

// A name that keys and their locks share, or items and their doors, or levers and their gates.
typedef struct {
    OpenerKind kind;
    const char *name;
    int copy; // from 1: flows that are nested in one level may each use the name
} Opener;

// One key, item or lever.
typedef struct {
    int opener, room;
} Pickup;

typedef struct {
    const char *name;
    const char *purpose; // or NULL
    Source source;
    Interval size;
    int chance;
    Strings template_names;
    LIST(const RoomTemplate *) templates; // once loaded; those of its purpose if it names none
    bool may_be_generated;                // where none of them is unused and has the doorways
    Indexes links, pickups;               // see flow_list_by_room()
} FlowRoom;

// What opens each of a link's doors, in the order in which they stand from `from`: a gate, an
// item's door, a lock. The lock is last, so that no key is spent there while another door is shut.
typedef struct {
    int items[OPENER_KINDS];
    size_t count;
} Barriers;

// From `from`, a player meets its nested flow, then its `via` rooms, and last what bars the way.
typedef struct {
    int from, to;
    Source source;
    bool is_one_way, is_hidden;
    Barriers barriers;
    Interval via;
    Strings part_names; // of `through`
    Flows parts;        // the same, once they are loaded
} FlowLink;

struct Flow {
    const char *name, *file;
    LIST(FlowRoom) rooms;
    LIST(FlowLink) links;
    LIST(Opener) openers;
    LIST(Pickup) pickups;
    int entrance, exit;
    int last_suffix; // in the names of the rooms that were added to it, such as via/3

    // Once it is checked:
    bool nests_in_itself;
    Interval level_rooms; // `high` is above MOST_FLOW_ROOMS if it or a part nests in itself
};

// With every default, and nothing in it.
FlowRoom plain_room(const char *name, Source source);

// Gives each room its lists of links and pickups. Call it once the flow has them all.
void flow_list_by_room(Arena *arena, Flow *flow);

// The flow, and each that it nests at any depth, once.
Flows flow_family(Arena *arena, Flow *flow);

enum {
    PAST_BARRIERS = 1 << 0, // as if every lock and gate were open
    BACKWARD = 1 << 1,      // to find the rooms that lead to the start
    BOTH_WAYS_ONLY = 1 << 2,
};

// Flags the rooms that can be walked to from `start`. It does not enter one that is flagged.
void flow_spread(Arena *arena, const Flow *flow, int start, unsigned manner, bool *flags);
// The same, in new flags.
bool *flow_reach(Arena *arena, const Flow *flow, int start, unsigned manner);

// By opener, how many a player must have found to pass all its barriers: a key for each lock, one
// item or lever, or none if it opens nothing.
int *flow_needs(Arena *arena, const Flow *flow);

// Flags the rooms that are open to a player who starts there and spends no key that could be missed
// later. It takes for granted that the player can get back from wherever a one-way link leads.
bool *flow_sure_reach(Arena *arena, const Flow *flow, int start);

// Whether all ways from `start` to a one-way link's head pass a room that its foot leads freely to.
// A player who took the link can then walk back to it, since what was opened stays open.
bool flow_leads_back(Arena *arena, const Flow *flow, const FlowLink *link, int start);

// "red key", "lamp", "portcullis lever", or for a later copy "red key 2".
const char *opener_noun(Arena *arena, Opener opener);

static inline int other_end(const FlowLink *link, int room)
{
    return link->from == room ? link->to : link->from;
}

static inline bool can_leave_by(const FlowLink *link, int room)
{
    return !link->is_one_way || link->from == room;
}

static inline bool is_key(const Flow *flow, int opener)
{
    return flow->openers.items[opener].kind == OPENER_KEY;
}

// The key that its lock takes, or NO_OPENER.
static inline int key_of(const Flow *flow, const FlowLink *link)
{
    size_t count = link->barriers.count;
    return count && is_key(flow, link->barriers.items[count - 1]) ? link->barriers.items[count - 1]
                                                                  : NO_OPENER;
}

static inline bool has_lock(const Flow *flow, const FlowLink *link)
{
    return key_of(flow, link) != NO_OPENER;
}

// Its locks and gates, or else one if it is hidden.
static inline int count_doors(const FlowLink *link)
{
    return link->barriers.count ? (int)link->barriers.count : link->is_hidden;
}

// Whether only a limit of rooms ends its nesting. It must have been checked.
static inline bool is_endless(const Flow *flow)
{
    return flow->level_rooms.high > MOST_FLOW_ROOMS;
}

static inline const char *room_name(const Flow *flow, int room)
{
    return flow->rooms.items[room].name;
}
