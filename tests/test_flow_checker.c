// The flow checker against a plain search of every state, on random small flows.
#include "tests/support/test.h"

#include "flow/check.h"
#include "flow/expand.h"
#include "flow/parse.h"

typedef struct {
    int room;
    uint64_t taken, opened;
} Position;

typedef struct {
    const Flow *graph;
    LIST(Position) positions;
    LIST(Interval) moves; // from `low` to `high`
    Table numbers;
    uint64_t passed; // links
} Plain;

static void move_to(Plain *plain, int from, Position to)
{
    const char *key = FORMAT("%d %llx %llx", to.room, (unsigned long long)to.taken,
                             (unsigned long long)to.opened);
    int *number = table_get(&plain->numbers, slice_of(key));
    if (!number) {
        number = NEW(test_arena, int);
        *number = (int)plain->positions.count;
        table_put(test_arena, &plain->numbers, key, number);
        PUSH(test_arena, plain->positions, to);
    }
    PUSH(test_arena, plain->moves, (Interval){from, *number});
}

static int in_hand(const Flow *graph, Position at, int opener)
{
    int count = 0;
    for (size_t i = 0; i < graph->pickups.count; i++) {
        count += at.taken >> i & 1 && graph->pickups.items[i].opener == opener;
    }
    for (size_t i = 0; i < graph->links.count; i++) {
        count -= at.opened >> i & 1 && key_of(graph, &graph->links.items[i]) == opener;
    }
    return count;
}

// What opens the first door of a link that stops the player, or NO_OPENER.
static int first_shut(const Flow *graph, Position at, size_t link)
{
    const FlowLink *own = &graph->links.items[link];
    for (size_t i = 0; i < own->barriers.count; i++) {
        int opener = own->barriers.items[at.room == own->from ? i : own->barriers.count - 1 - i];
        if (is_key(graph, opener) ? !(at.opened >> link & 1) : !in_hand(graph, at, opener)) {
            return opener;
        }
    }
    return NO_OPENER;
}

static void add_moves(Plain *plain, int from)
{
    const Flow *graph = plain->graph;
    Position at = plain->positions.items[from];
    for (size_t i = 0; i < graph->pickups.count; i++) {
        if (graph->pickups.items[i].room == at.room) {
            move_to(plain, from, (Position){at.room, at.taken | UINT64_C(1) << i, at.opened});
        }
    }
    for (size_t i = 0; i < graph->links.count; i++) {
        const FlowLink *link = &graph->links.items[i];
        if (link->from != at.room && (link->to != at.room || link->is_one_way)) {
            continue;
        }
        int shut = first_shut(graph, at, i);
        if (shut == NO_OPENER) {
            plain->passed |= UINT64_C(1) << i;
            move_to(plain, from, (Position){other_end(link, at.room), at.taken, at.opened});
        } else if (is_key(graph, shut) && in_hand(graph, at, shut) > 0) {
            move_to(plain, from, (Position){at.room, at.taken, at.opened | UINT64_C(1) << i});
        }
    }
}

static bool plays_soundly(const Flow *graph)
{
    CHECK(graph->links.count < 64 && graph->pickups.count <= 64);
    Plain plain = {.graph = graph};
    move_to(&plain, 0, (Position){graph->entrance, 0, 0});
    bool *is_reached = NEW_ARRAY(test_arena, bool, graph->rooms.count);
    for (int i = 0; i < (int)plain.positions.count; i++) {
        is_reached[plain.positions.items[i].room] = true;
        add_moves(&plain, i);
    }
    bool *wins = NEW_ARRAY(test_arena, bool, plain.positions.count);
    for (size_t i = 0; i < plain.positions.count; i++) {
        wins[i] = plain.positions.items[i].room == graph->exit;
    }
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (size_t i = plain.moves.count; i-- > 0;) {
            Interval move = plain.moves.items[i];
            has_grown |= wins[move.high] && !wins[move.low];
            wins[move.low] |= wins[move.high];
        }
    }
    return !memchr(wins, false, plain.positions.count) &&
           !memchr(is_reached, false, graph->rooms.count) &&
           plain.passed + 1 == UINT64_C(1) << graph->links.count;
}

typedef struct {
    int rooms, extra_links, chance_percent, through_percent;
} Mix;

static void add_random_link(Buffer *text, Random *random, Mix mix, int one, int other)
{
    static const char *const BARRIERS[] = {
        "lock=a",         "lock=a",        "lock=a",
        "lock=b",         "needs=c",       "gate=d",
        "lock=a needs=c", "gate=d lock=a", "needs=c lock=b gate=d"};
    buffer_format(text, "r%d %s r%d", one, random_percent(random, 25) ? "->" : "--", other);
    if (random_percent(random, 25)) {
        buffer_format(text, " %s", BARRIERS[random_below(random, COUNT_OF(BARRIERS))]);
    }
    buffer_add_text(text, random_percent(random, mix.through_percent) ? " through=p\n" : "\n");
}

static const char *random_flow(Random *random, Mix mix)
{
    static const char *const PICKUPS[][2] = {
        {"lock=a", "key=a"}, {"lock=b", "key=b"}, {"needs=c", "item=c"}, {"gate=d", "lever=d"}};
    Buffer links = {.arena = test_arena};
    for (int i = 1; i < mix.rooms + mix.extra_links; i++) {
        int other = i < mix.rooms ? i : random_below(random, mix.rooms);
        int one = i < mix.rooms ? random_below(random, i)
                                : (other + random_between(random, 1, mix.rooms - 1)) % mix.rooms;
        add_random_link(&links, random, mix, one, other);
    }
    Buffer text = {.arena = test_arena};
    int first = random_below(random, COUNT_OF(PICKUPS));
    for (int i = 0; i < mix.rooms; i++) {
        bool is_end = i == 0 || i == mix.rooms - 1;
        bool has_chance = !is_end && random_percent(random, mix.chance_percent);
        buffer_format(&text, "room r%d %s%s", i, has_chance ? "chance=50" : "",
                      is_end ? (i ? "purpose=exit" : "purpose=entrance") : "");
        for (int tries = 0; tries < 4; tries++) {
            const char *const *pair = PICKUPS[(first + i + tries) % 4];
            if (strstr(buffer_string(&links), pair[0]) && random_percent(random, 60)) {
                buffer_format(&text, " %s", pair[1]);
                break;
            }
        }
        buffer_add_char(&text, '\n');
    }
    return FORMAT("%s%s", buffer_string(&text), buffer_string(&links));
}

static Flow *parsed(const char *name, const char *text)
{
    Flow *flow = flow_parse(test_log, name, name, slice_of(text));
    CHECK(flow);
    return flow;
}

typedef enum { ACCEPTS, REFUSES_PLAY, REFUSES_OTHERWISE } Ruling;

static Ruling ruling_on(Flow *flow)
{
    bool is_sound = flow_check(test_log, flow);
    const char *messages = take_messages();
    if (strstr(messages, "stuck") || strstr(messages, "cannot be reached")) {
        return REFUSES_PLAY;
    }
    return is_sound ? ACCEPTS : REFUSES_OTHERWISE;
}

TEST(the_checker_agrees_with_a_search_of_every_state)
{
    Random random = random_stream(1, "plain flows");
    int counts[3] = {0};
    for (int i = 0; i < 3000; i++) {
        const char *text = random_flow(&random, (Mix){.rooms = 3 + i % 6, .extra_links = i % 5});
        trying("%s", text);
        Flow *flow = parsed("f", text);
        Ruling ruling = ruling_on(flow);
        CHECK(ruling == REFUSES_OTHERWISE || (ruling == ACCEPTS) == plays_soundly(flow));
        counts[ruling]++;
    }
    CHECK(counts[ACCEPTS] > 500 && counts[REFUSES_PLAY] > 500);
}

static Flow *sound_part(Random *random, const char *name, Buffer *texts)
{
    for (;;) {
        Mix mix = {.rooms = random_between(random, 2, 4)};
        mix.extra_links = random_below(random, 3);
        const char *text = random_flow(random, mix);
        Flow *part = parsed(name, text);
        if (ruling_on(part) == ACCEPTS) {
            buffer_format(texts, "# %s\n%s", name, text);
            return part;
        }
    }
}

// Each `through` gets the same three parts. Returns the number of choices that the flow has.
static int give_parts(Flow *flow, Random *random, Buffer *texts)
{
    static const char *const NAMES[] = {"p", "q", "s"};
    Flows parts = {0};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        Flow *part = sound_part(random, NAMES[i], texts);
        PUSH(test_arena, parts, part);
    }
    int choices = 1;
    for (FlowLink *link = flow->links.items; link < flow->links.items + flow->links.count; link++) {
        if (link->part_names.count) {
            PUSH(test_arena, link->part_names, "q");
            PUSH(test_arena, link->part_names, "s");
            link->parts = parts;
            choices *= 3;
        }
    }
    for (size_t i = 0; i < flow->rooms.count; i++) {
        choices *= flow->rooms.items[i].chance < 100 ? 2 : 1;
    }
    return choices;
}

// Whether all the different levels that come up in many draws are sound.
static bool all_drawn_are_sound(const Flow *flow, int draws, Random *random)
{
    Table seen = {0};
    for (int i = 0; i < draws; i++) {
        Flow graph = flow_expand(test_arena, flow, 0, random);
        uint64_t sum = 0;
        for (size_t l = 0; l < graph.links.count; l++) {
            FlowLink link = graph.links.items[l];
            Seed place = seed_with_text((Seed)link.source.line, slice_of(link.source.file));
            sum += seed_with_number(place, (uint64_t)link.from << 16 | (uint64_t)link.to);
        }
        if (table_add(test_arena, &seen, FORMAT("%llx", (unsigned long long)sum)) &&
            !plays_soundly(&graph)) {
            return false;
        }
    }
    return true;
}

TEST(a_flow_is_accepted_exactly_if_all_that_chance_and_through_give_is_sound)
{
    Random random = random_stream(1, "nested flows");
    int counts[3] = {0};
    for (int i = 0; i < 500; i++) {
        Buffer texts = {.arena = test_arena};
        buffer_add_text(&texts, random_flow(&random, (Mix){3 + i % 3, i % 3, 25, 35}));
        Flow *flow = parsed("f", text_copy(test_arena, buffer_slice(&texts)));
        int choices = give_parts(flow, &random, &texts);
        trying("%s", buffer_string(&texts));
        Ruling ruling = choices <= 18 ? ruling_on(flow) : REFUSES_OTHERWISE;
        if (ruling != REFUSES_OTHERWISE) {
            CHECK((ruling == ACCEPTS) == all_drawn_are_sound(flow, 15 * choices, &random));
        }
        counts[ruling] += choices > 1;
    }
    CHECK(counts[ACCEPTS] > 50 && counts[REFUSES_PLAY] > 50);
}

// The prover sees only squares, and in Crossfire also plays from the way on of a map that was
// reset.
TEST(what_the_checker_accepts_the_prover_proves)
{
    Random random = random_stream(1, "baked flows");
    for (int baked = 0; baked < 200;) {
        Mix mix = {.rooms = random_between(&random, 3, 8), .extra_links = baked % 5};
        const char *text = random_flow(&random, mix);
        if (ruling_on(parsed("f", text)) == ACCEPTS) {
            write_file("styles/flows/f.flow", text);
            write_file("m",
                       FORMAT("generator 2\nstyles styles\nflow f\ndungeon_depth 2\nmoves %d\n",
                              baked++ % 2 ? 4 : 8));
            trying("%s", text);
            must_run("sweep m --seeds 1..1");
        }
    }
}
