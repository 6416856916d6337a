// A state is where the player is, what has been taken, and which locks have been opened. Most of
// what a player does needs no state of its own:
//
//   - The rooms between which the player can go back and forth are one place.
//   - A pickup is taken on sight, unless the player could leave it behind for good.
//   - With a key for each lock of a name, all those locks count as open.
//
// So the search branches only on shared keys, and on one-way links that may not lead back.
#include "flow/search.h"

#include "core/random.h"

enum { WORD_BITS = 64, FIRST_SLOTS = 64 };

// In rooms, links and pickups. A larger graph's states count as several, so that the limit on them
// is also one on time.
enum { SIZE_OF_ONE_STATE = 150 };

typedef struct {
    uint64_t *bits; // a word for the room where the player last landed; then pickups, then locks
    int parent;
    Act act; // that led here from the parent
    bool is_won, is_expanded;
    int last_step_in; // in the search's steps, or -1
} State;

typedef struct {
    int from, earlier_step_in;
} Step;

// A state spelled out.
typedef struct {
    uint64_t *bits;
    int *found, *spent; // by opener
    bool *is_in_place;  // by room
    int *place;
    int place_size;
    Acts *record; // or NULL
} Play;

typedef struct {
    Arena *arena;
    const Flow *flow;
    const int *needs;
    bool *is_drop;     // by link
    bool *may_be_left; // by pickup
    int *lock_bits;    // by link
    Indexes locks;
    size_t words;
    LIST(State) states;
    LIST(Step) steps;
    int *slots; // a hash table of states' numbers, plus one
    size_t slot_count;
    Play now, next;
    bool *is_reached, *is_passed;
    int states_left, state_cost;
} Search;

static bool has_bit(const uint64_t *bits, int bit)
{
    return bits[1 + bit / WORD_BITS] >> bit % WORD_BITS & 1;
}

static void set_bit(uint64_t *bits, int bit)
{
    bits[1 + bit / WORD_BITS] |= UINT64_C(1) << bit % WORD_BITS;
}

// A pickup matters if a drop can be taken after passing it, and a barrier of its name met later.
static void find_drops(Search *search)
{
    Arena *arena = search->arena;
    const Flow *flow = search->flow;
    bool *is_before = NEW_ARRAY(arena, bool, flow->rooms.count);
    bool *is_after = NEW_ARRAY(arena, bool, flow->rooms.count);
    for (size_t i = 0; i < flow->links.count; i++) {
        const FlowLink *link = &flow->links.items[i];
        search->states_left -= link->is_one_way ? search->state_cost : 0;
        if (link->is_one_way && !flow_leads_back(arena, flow, link, flow->entrance)) {
            search->is_drop[i] = true;
            flow_spread(arena, flow, link->from, PAST_BARRIERS | BACKWARD, is_before);
            flow_spread(arena, flow, link->to, PAST_BARRIERS, is_after);
        }
    }
    bool *is_needed_after = NEW_ARRAY(arena, bool, flow->openers.count);
    for (size_t i = 0; i < flow->links.count; i++) {
        const FlowLink *link = &flow->links.items[i];
        for (size_t b = 0; is_after[link->from] && b < link->barriers.count; b++) {
            is_needed_after[link->barriers.items[b]] = true;
        }
    }
    for (size_t i = 0; i < flow->pickups.count; i++) {
        Pickup pickup = flow->pickups.items[i];
        search->may_be_left[i] = is_before[pickup.room] && is_needed_after[pickup.opener];
    }
}

static Play new_play(const Search *search)
{
    Arena *arena = search->arena;
    const Flow *flow = search->flow;
    return (Play){.bits = NEW_ARRAY(arena, uint64_t, search->words),
                  .found = NEW_ARRAY(arena, int, flow->openers.count),
                  .spent = NEW_ARRAY(arena, int, flow->openers.count),
                  .is_in_place = NEW_ARRAY(arena, bool, flow->rooms.count),
                  .place = NEW_ARRAY(arena, int, flow->rooms.count)};
}

static bool has_enough(const Search *search, const Play *play, int opener)
{
    return play->found[opener] >= search->needs[opener];
}

static bool is_unlocked(const Search *search, const Play *play, int link)
{
    int key = key_of(search->flow, &search->flow->links.items[link]);
    return key == NO_OPENER || has_enough(search, play, key) ||
           has_bit(play->bits, search->lock_bits[link]);
}

// Whether its gate and its item's door, as far as it has them, let the player by.
static bool is_open_but_for_lock(const Search *search, const Play *play, const FlowLink *link)
{
    for (size_t i = 0; i < link->barriers.count; i++) {
        int opener = link->barriers.items[i];
        if (!is_key(search->flow, opener) && !has_enough(search, play, opener)) {
            return false;
        }
    }
    return true;
}

static bool is_open(const Search *search, const Play *play, int link)
{
    const FlowLink *own = &search->flow->links.items[link];
    return !own->barriers.count ||
           (is_unlocked(search, play, link) && is_open_but_for_lock(search, play, own));
}

static bool can_unlock(const Search *search, const Play *play, int link, int room)
{
    const FlowLink *own = &search->flow->links.items[link];
    int key = key_of(search->flow, own);
    return !is_unlocked(search, play, link) && play->found[key] > play->spent[key] &&
           (room == own->to || is_open_but_for_lock(search, play, own));
}

static void record(const Search *search, const Play *play, Act act)
{
    if (!play->record) {
        return;
    }
    for (size_t i = 0; act.kind == ACT_OPEN && i < play->record->count; i++) {
        if (play->record->items[i].kind == ACT_OPEN && play->record->items[i].what == act.what) {
            return;
        }
    }
    PUSH(search->arena, *play->record, act);
}

static void record_crossing(const Search *search, const Play *play, int link, int room)
{
    if (play->record && has_lock(search->flow, &search->flow->links.items[link])) {
        record(search, play, (Act){ACT_OPEN, link, room, false});
    }
}

static inline void try_crossing(const Search *search, Play *play, int link, int room)
{
    const FlowLink *own = &search->flow->links.items[link];
    int next = other_end(own, room);
    if (!play->is_in_place[next] && can_leave_by(own, room) && !search->is_drop[link] &&
        is_open(search, play, link)) {
        record_crossing(search, play, link, room);
        play->is_in_place[next] = true;
        play->place[play->place_size++] = next;
    }
}

static bool is_worth_taking(const Search *search, const Play *play, int pickup)
{
    return !has_bit(play->bits, pickup) &&
           !has_enough(search, play, search->flow->pickups.items[pickup].opener);
}

static bool is_opened_by(const FlowLink *link, int opener)
{
    for (size_t i = 0; i < link->barriers.count; i++) {
        if (link->barriers.items[i] == opener) {
            return true;
        }
    }
    return false;
}

static void take_on_sight(const Search *search, Play *play, int pickup)
{
    const Flow *flow = search->flow;
    Pickup own = flow->pickups.items[pickup];
    record(search, play, (Act){ACT_TAKE, pickup, own.room, false});
    set_bit(play->bits, pickup);
    if (++play->found[own.opener] < search->needs[own.opener]) {
        return;
    }
    for (int i = 0; i < (int)flow->links.count; i++) {
        const FlowLink *link = &flow->links.items[i];
        int near = play->is_in_place[link->from] ? link->from : link->to;
        if (is_opened_by(link, own.opener) && play->is_in_place[near]) {
            try_crossing(search, play, i, near);
        }
    }
}

static void count_openers(const Search *search, Play *play)
{
    const Flow *flow = search->flow;
    for (size_t i = 0; i < flow->openers.count; i++) {
        play->found[i] = play->spent[i] = 0;
    }
    for (int i = 0; i < (int)flow->pickups.count; i++) {
        play->found[flow->pickups.items[i].opener] += has_bit(play->bits, i);
    }
    for (size_t i = 0; i < search->locks.count; i++) {
        int link = search->locks.items[i];
        play->spent[key_of(flow, &flow->links.items[link])] +=
            has_bit(play->bits, search->lock_bits[link]);
    }
}

// Finds the player's place, and takes what can do no harm.
static void settle(const Search *search, Play *play)
{
    const Flow *flow = search->flow;
    int start = (int)play->bits[0];
    count_openers(search, play);
    memset(play->is_in_place, false, flow->rooms.count);
    play->is_in_place[start] = true;
    play->place[0] = start;
    play->place_size = 1;
    for (int i = 0; i < play->place_size; i++) {
        int room = play->place[i];
        const FlowRoom *own = &flow->rooms.items[room];
        for (size_t p = 0; p < own->pickups.count; p++) {
            int pickup = own->pickups.items[p];
            if (!search->may_be_left[pickup] && is_worth_taking(search, play, pickup)) {
                take_on_sight(search, play, pickup);
            }
        }
        for (size_t link = 0; link < own->links.count; link++) {
            try_crossing(search, play, own->links.items[link], room);
        }
    }
}

static void perform(const Search *search, Play *play, Act act)
{
    if (act.kind == ACT_DROP) {
        record_crossing(search, play, act.what, act.room);
        play->bits[0] = (uint64_t)search->flow->links.items[act.what].to;
    } else {
        set_bit(play->bits, act.kind == ACT_TAKE ? act.what : search->lock_bits[act.what]);
    }
    record(search, play, act);
    settle(search, play);
}

static int *slot_of(const Search *search, const uint64_t *bits)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < search->words; i++) {
        hash = random_scramble(hash + bits[i] + GOLDEN_GAMMA);
    }
    for (;; hash++) {
        int *slot = &search->slots[hash & (search->slot_count - 1)];
        if (!*slot ||
            memcmp(search->states.items[*slot - 1].bits, bits, search->words * sizeof *bits) == 0) {
            return slot;
        }
    }
}

static void make_room_for_a_state(Search *search)
{
    if (2 * search->states.count < search->slot_count) {
        return;
    }
    search->slot_count = search->slot_count ? 4 * search->slot_count : FIRST_SLOTS;
    search->slots = NEW_ARRAY(search->arena, int, search->slot_count);
    for (int i = 0; i < (int)search->states.count; i++) {
        *slot_of(search, search->states.items[i].bits) = i + 1;
    }
}

// Adds the state that `next` has settled in, unless it is known, and the step to it.
static void note_next(Search *search, int parent, Act act)
{
    const Play *play = &search->next;
    make_room_for_a_state(search);
    int *slot = slot_of(search, play->bits);
    if (!*slot) {
        uint64_t *bits = arena_copy(search->arena, play->bits, search->words * sizeof *bits);
        PUSH(search->arena, search->states,
             (State){bits, parent, act, play->is_in_place[search->flow->exit], false, -1});
        *slot = (int)search->states.count;
        for (int i = 0; i < play->place_size; i++) {
            search->is_reached[play->place[i]] = true;
        }
    }
    State *state = &search->states.items[*slot - 1];
    if (parent >= 0) {
        PUSH(search->arena, search->steps, (Step){parent, state->last_step_in});
        state->last_step_in = (int)search->steps.count - 1;
    }
    search->states_left -= search->state_cost;
}

static void try_act(Search *search, int state, ActKind kind, int what, int room)
{
    Act act = {kind, what, room, true};
    memcpy(search->next.bits, search->now.bits, search->words * sizeof(uint64_t));
    perform(search, &search->next, act);
    note_next(search, state, act);
}

static void try_link(Search *search, int state, int link, int room)
{
    const Play *now = &search->now;
    const FlowLink *own = &search->flow->links.items[link];
    if (!can_leave_by(own, room)) {
        return;
    }
    if (is_open(search, now, link)) {
        search->is_passed[link] = true;
        if (!now->is_in_place[other_end(own, room)]) {
            try_act(search, state, ACT_DROP, link, room);
        }
    } else if (can_unlock(search, now, link, room)) {
        try_act(search, state, ACT_OPEN, link, room);
    }
}

static void expand(Search *search, int state)
{
    Play *now = &search->now;
    memcpy(now->bits, search->states.items[state].bits, search->words * sizeof(uint64_t));
    settle(search, now);
    for (int i = 0; i < now->place_size; i++) {
        int room = now->place[i];
        const FlowRoom *own = &search->flow->rooms.items[room];
        for (size_t p = 0; p < own->pickups.count; p++) {
            if (is_worth_taking(search, now, own->pickups.items[p])) {
                try_act(search, state, ACT_TAKE, own->pickups.items[p], room);
            }
        }
        for (size_t link = 0; link < own->links.count; link++) {
            try_link(search, state, own->links.items[link], room);
        }
    }
    search->states.items[state].is_expanded = true;
    search->states_left -= search->state_cost;
}

static Search start_search(Arena *arena, const Flow *flow, int states_left)
{
    Search search = {.arena = arena,
                     .flow = flow,
                     .needs = flow_needs(arena, flow),
                     .states = {NEW(arena, State), 0, 1},
                     .steps = {NEW(arena, Step), 0, 1},
                     .is_drop = NEW_ARRAY(arena, bool, flow->links.count),
                     .may_be_left = NEW_ARRAY(arena, bool, flow->pickups.count),
                     .lock_bits = NEW_ARRAY(arena, int, flow->links.count),
                     .is_reached = NEW_ARRAY(arena, bool, flow->rooms.count),
                     .is_passed = NEW_ARRAY(arena, bool, flow->links.count),
                     .states_left = states_left,
                     .state_cost =
                         1 + (int)(flow->rooms.count + flow->links.count + flow->pickups.count) /
                                 SIZE_OF_ONE_STATE};
    for (int i = 0; i < (int)flow->links.count; i++) {
        if (has_lock(flow, &flow->links.items[i])) {
            search.lock_bits[i] = (int)(flow->pickups.count + search.locks.count);
            PUSH(arena, search.locks, i);
        }
    }
    search.words = 2 + (flow->pickups.count + search.locks.count) / WORD_BITS;
    search.now = new_play(&search);
    search.next = new_play(&search);
    find_drops(&search);
    search.next.bits[0] = (uint64_t)flow->entrance;
    settle(&search, &search.next);
    note_next(&search, -1, (Act){0});
    return search;
}

// Plays the way to a state again, to learn the harmless acts between its choices.
static void replay(const Search *search, Play *play, int state)
{
    const State *own = &search->states.items[state];
    if (own->parent < 0) {
        play->bits[0] = (uint64_t)search->flow->entrance;
        settle(search, play);
    } else {
        replay(search, play, own->parent);
        perform(search, play, own->act);
    }
}

static Acts acts_to(const Search *search, int state)
{
    Acts acts = {0};
    Play play = new_play(search);
    play.record = &acts;
    replay(search, &play, state);
    return acts;
}

// The first state that leads to no win, or -1. One that was not expanded may yet lead to one.
static int first_lost_state(const Search *search)
{
    bool *has_hope = NEW_ARRAY(search->arena, bool, search->states.count);
    Indexes waiting = {0};
    for (int i = 0; i < (int)search->states.count; i++) {
        if (search->states.items[i].is_won || !search->states.items[i].is_expanded) {
            has_hope[i] = true;
            PUSH(search->arena, waiting, i);
        }
    }
    while (waiting.count) {
        int step = search->states.items[waiting.items[--waiting.count]].last_step_in;
        for (; step >= 0; step = search->steps.items[step].earlier_step_in) {
            int from = search->steps.items[step].from;
            if (!has_hope[from]) {
                has_hope[from] = true;
                PUSH(search->arena, waiting, from);
            }
        }
    }
    const bool *lost = memchr(has_hope, false, search->states.count);
    return lost ? (int)(lost - has_hope) : -1;
}

Verdict flow_search(Arena *arena, const Flow *flow, int *states_left)
{
    Search search = start_search(arena, flow, *states_left);
    int expanded = 0;
    while (expanded < (int)search.states.count && search.states_left > 0) {
        expand(&search, expanded++);
    }
    *states_left = search.states_left;
    int lost = first_lost_state(&search);
    return (Verdict){.is_complete = expanded == (int)search.states.count,
                     .is_reached = search.is_reached,
                     .is_passed = search.is_passed,
                     .is_stuck = lost >= 0,
                     .stranding = lost >= 0 ? acts_to(&search, lost) : (Acts){0}};
}
