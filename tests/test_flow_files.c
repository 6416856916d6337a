// Flows as they are typed, and what the checker says of them.
#include "tests/support/test.h"

#include "flow/parse.h"

#define ENDS "room start purpose=entrance\nroom end purpose=exit\n"

static const char MANIFEST[] = "generator 2\nstyles styles\nflow main\n";

static void write_flow(const char *name, const char *text)
{
    write_file(FORMAT("styles/flows/%s.flow", name), text);
}

static const char *refusal_of_flow(const char *text)
{
    write_flow("main", text);
    return refusal_of(MANIFEST);
}

static void must_accept(const char *text)
{
    write_flow("main", text);
    write_file("test.manifest", MANIFEST);
    assert_string_equal(must_run("plan test.manifest").messages, "");
}

// Everything that was read, in one spelling.
static const char *summary_of(const char *text)
{
    const Flow *flow = flow_parse(test_log, "f", "f.flow", slice_of(text));
    if (!flow) {
        FAIL("%s", take_messages());
    }
    Buffer summary = {.arena = test_arena};
    for (size_t i = 0; i < flow->rooms.count; i++) {
        FlowRoom room = flow->rooms.items[i];
        buffer_format(&summary, "%s %s %d..%d %d%%", room.name, room.purpose ? room.purpose : "-",
                      room.size.low, room.size.high, room.chance);
        for (size_t p = 0; p < room.pickups.count; p++) {
            int opener = flow->pickups.items[room.pickups.items[p]].opener;
            buffer_format(&summary, ", %s", opener_noun(test_arena, flow->openers.items[opener]));
        }
        buffer_add_char(&summary, '\n');
    }
    for (size_t i = 0; i < flow->links.count; i++) {
        FlowLink link = flow->links.items[i];
        buffer_format(&summary, "%d%c%d opener %d hidden %d via %d..%d\n", link.from,
                      link.is_one_way ? '>' : '-', link.to, key_of(flow, &link), link.is_hidden,
                      link.via.low, link.via.high);
    }
    return buffer_string(&summary);
}

static const char CLEAN[] = ENDS "room vault key=red,blue lever=bars size=4..6 chance=50\n"
                                 "start -- hall -- vault via=1..2 hidden=yes\n"
                                 "hall -> end lock=red\n";

TEST(a_flow_is_read_as_it_is_written)
{
    assert_string_equal(summary_of(CLEAN), "start entrance 5..9 100%\n"
                                           "end exit 5..9 100%\n"
                                           "vault - 4..6 50%, red key, blue key, bars lever\n"
                                           "hall - 5..9 100%\n"
                                           "0-3 opener -1 hidden 1 via 1..2\n"
                                           "3-2 opener -1 hidden 1 via 1..2\n"
                                           "3>1 opener 0 hidden 0 via 0..0\n");
}

TEST(how_a_flow_is_typed_and_saved_makes_no_difference)
{
    static const char *const CHANGES[][2] = {
        {"\n", "\r\n"},
        {"\n", "\r"},
        {"\n", "  # note\n\n"},
        {"\n", "#note\n"},
        {" ", "\t"},
        {" ", "\xc2\xa0"},
        {" -- ", "--"},
        {" -> ", "->"},
        {"--", "\u2013"},
        {"--", "\u2014"},
        {"--", "<->"},
        {"->", "\u2192"},
        {"->", "-->"},
        {"=", " = "},
        {"=", ": "},
        {",", " , "},
        {"..", " .. "},
        {"..", "\u2026"},
        {"=50", "=50%"},
        {"=yes", "=True"},
        {"room", "ROOM"},
        {"lock=red", "Lock=RED"},
        {"hall ->", "Hall ->"},
        {"=red,blue", "=\"red, blue\""},
        {"=exit", "=\u201cExit\u201d"},
        {"hall -> end", "end <- hall"},
        {"room start", "\xef\xbb\xbfroom start"},
    };
    for (size_t i = 0; i < COUNT_OF(CHANGES); i++) {
        trying("'%s' as '%s'", CHANGES[i][0], CHANGES[i][1]);
        assert_string_equal(summary_of(replaced(CLEAN, CHANGES[i][0], CHANGES[i][1])),
                            summary_of(CLEAN));
    }
}

TEST(a_mistake_is_named_with_its_line)
{
    static const char *const CASES[][2] = {
        {"start - end", "a line is a room, as in"},
        {"start --", "an arrow needs a room after it"},
        {"start -- great hall", "'hall' is out of place: a name has no blank"},
        {"start -- a, b", "a ',' is out of place"},
        {"start -- end;", "'end;' cannot be a name"},
        {"start -- start", "start is linked to itself"},
        {"start -- end lok=red", "unknown field 'lok'; did you mean 'lock'"},
        {"start -- end key=red", "key is a field of a room, not of a link"},
        {"start -- end hidden", "hidden needs a value, as in hidden=yes"},
        {"start -- end hidden=maybe", "hidden cannot be 'maybe': it takes yes or no"},
        {"start -- end lock= via=2", "lock= lacks a value"},
        {"start -- end lock=a,b", "lock cannot be 'a,b': it takes one name"},
        {"start -- end lock=a lock=b", "lock is given twice"},
        {"start -- end via=1 via=2", "via is given twice"},
        {"start -- end via=1 -- a", "an arrow is out of place"},
        {"start -- end through=gambti", "unknown flow 'gambti'; did you mean 'gambit'"},
        {"room a size=5-7",
         "size cannot be '5-7': it takes a number or a range A..B, from 3 to 60"},
        {"room a size=9..5", "size cannot be '9..5'"},
        {"room a chance=0.5", "a whole percentage"},
        {"room a template=shrien", "unknown template 'shrien'; did you mean 'shrine'"},
        {"room a key=a,b,c,d,e item=f,g,h,i", "limit of 8 keys, items and levers"},
        {"room a -- b", "a link needs a line of its own"},
        {"room start", "room start is already on line 1"},
        {"room other purpose=exit", "a flow has one exit, and end is that already"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        trying("%s", CASES[i][0]);
        const char *messages = refusal_of_flow(FORMAT(ENDS "%s\n", CASES[i][0]));
        assert_contains(messages, "styles/flows/main.flow:3: ");
        assert_contains(messages, CASES[i][1]);
    }
    assert_contains(refusal_of_flow("a -- b\n"), "the flow has no entrance");
    assert_contains(refusal_of_flow(replaced(ENDS, "exit", "exit chance=50")),
                    "cannot have a chance");
}

TEST(a_room_that_cannot_be_reached_is_named_with_the_reason)
{
    assert_contains(refusal_of_flow(ENDS "start -- end\nroom attic\n"),
                    "main.flow:4: room attic cannot be reached: no link leads there");
    assert_contains(refusal_of_flow(ENDS "start -- end\nattic -> end\n"),
                    "room attic cannot be reached: the way from end to attic goes against");
    assert_contains(
        refusal_of_flow(ENDS "room a key=red\nstart -> a -- end\nstart -> end lock=red\n"),
        "main.flow:5: the passage from start to end cannot be reached: the player never comes to "
        "its door with the red key");
    assert_contains(
        refusal_of_flow(ENDS "room vault key=red\nstart -- end lock=red\nend -- vault\n"),
        "main.flow:2: the exit end cannot be reached, nor can vault: the player never "
        "has the red key for the way from start to end");
}

TEST(a_lock_with_no_key_is_refused_even_with_a_way_round)
{
    assert_contains(refusal_of_flow(ENDS "start -- end\nstart -- end lock=red\n"),
                    "main.flow:4: lock=red has no key: no room has key=red");
    assert_contains(refusal_of_flow(ENDS "room a item=red\nstart -- a\na -- end lock=red\n"),
                    "item=red goes with needs=red");
}

TEST(a_stranding_is_told_in_the_fewest_steps)
{
    assert_contains(refusal_of_flow(ENDS "room cellar key=small item=lamp\nstart -- cellar\n"
                                         "start -- study needs=lamp\n"
                                         "start -- closet lock=small\nstart -- end lock=small\n"),
                    "main.flow:6: the player can get stuck: take the small key in cellar, open the "
                    "door from start to closet, and no small key is left for the door from start "
                    "to end\n");
    assert_contains(refusal_of_flow(ENDS "room a lever=bars\nstart -- a\nstart -> pit\n"
                                         "pit -- end gate=bars\n"),
                    "stuck: go one way from start to pit, and the bars lever for the gate from pit "
                    "to end is out of reach");
    assert_contains(refusal_of_flow(ENDS "start -- end\nend -> pit\n"),
                    "stuck: go one way from end to pit, and there is no way on to end");
}

#define FIVE_BUT_ONE "start -- a -- b -- c -- end -- a -- c -- start -- b -- end\n"

TEST(a_link_with_several_doors_needs_all_that_open_them)
{
    assert_contains(refusal_of_flow(ENDS "room a key=red\nroom b item=lamp\nstart -- a\n"
                                         "start -- end lock=red needs=lamp\nend -- b\n"),
                    "the player never has the lamp for the way from start to end");
    // The lock stands at the room on the right, where a key can be wasted while the gate is shut.
    static const char WASTEFUL[] = ENDS "room a key=small\nroom b lever=bars key=small\n"
                                        "start -- a\nstart -- end lock=small\nend -- b\n"
                                        "vault -- start lock=small gate=bars\n";
    assert_contains(refusal_of_flow(WASTEFUL),
                    "stuck: take the small key in a, open the door from start to vault, and no "
                    "small key is left for the door from start to end");
    must_accept(replaced(WASTEFUL, "vault -- start", "start -- vault"));
}

TEST(links_that_must_cross_are_listed)
{
    must_accept(ENDS FIVE_BUT_ONE);
    const char *messages = refusal_of_flow(ENDS FIVE_BUT_ONE "a -- porch\nend -> start\n");
    assert_contains(messages, "main.flow:5: these links cannot be drawn without crossing: ");
    assert_contains(messages, "end -> start");
    assert_lacks(messages, "porch");

    write_flow("knot", ENDS FIVE_BUT_ONE);
    must_accept(ENDS "start -- end through=passage,knot\n");
    assert_contains(refusal_of_flow(ENDS "start -- end through=passage,knot\nstart -- end\n"),
                    "in a level with knot from start to end, these links cannot be drawn");
}

TEST(every_level_that_chance_can_give_is_checked)
{
    static const char KEYED[] =
        ENDS "room a key=red chance=99\nstart -- a\nstart -- end lock=red\n";
    assert_contains(refusal_of_flow(KEYED), "in a level without a, the exit end cannot be reached");
    must_accept(FORMAT("%sroom b key=red\nstart -- b\n", KEYED));
    assert_contains(refusal_of_flow(ENDS "room a chance=50\nstart -- a -- end\n"),
                    "in a level without a, the exit end cannot be reached");
}

TEST(a_nested_flow_has_its_own_names_and_is_checked_where_it_stands)
{
    write_flow("latch", ENDS "room a key=red\nstart -- a\nstart -- end lock=red\n");
    must_accept(ENDS "start -- end through=latch,passage\n");
    assert_contains(refusal_of_flow(ENDS "start -- b through=latch\nb -- end lock=red\n"),
                    "lock=red has no key");
    assert_contains(refusal_of_flow(ENDS "end -- start through=passage,latch\n"),
                    "in a level with latch from end to start, the exit end cannot be reached");
}

TEST(a_flow_may_nest_in_itself_if_it_can_end)
{
    must_accept(ENDS "start -- a\na -- end through=main,passage\n");
    must_accept(ENDS "room a chance=50\nstart -- end\nend -- a through=main\n");
    must_accept(
        "room start purpose=entrance key=a,a\nroom end purpose=exit\nx -- start -- y lock=a\n"
        "x -- end through=main,passage\ny -- end through=main,passage\n");
    write_flow("other", ENDS "start -- end through=main\n");
    assert_contains(refusal_of_flow(ENDS "start -- a\na -- end through=other\n"),
                    "main.flow:4: flow main includes itself without end");
}

TEST(rooms_have_a_limit)
{
    must_accept(ENDS "start -- end via=198\n");
    assert_contains(refusal_of_flow(ENDS "start -- end via=1..199\n"),
                    "a level of 201 rooms, and the limit is 200 rooms");
    Buffer flow = {.arena = test_arena};
    for (int i = 0; i < 300; i++) {
        buffer_format(&flow, "room r%d\n", i);
    }
    assert_contains(refusal_of_flow(buffer_string(&flow)),
                    "main.flow:201: the flow has more than the limit of 200 rooms\n");
}

// `each` has the number of its copy in place of every @.
static const char *numbered_copies(const char *each, int count)
{
    Buffer flow = {.arena = test_arena};
    buffer_add_text(&flow,
                    "room start purpose=entrance key=small\nroom end purpose=exit\nstart -- end\n");
    for (int i = 0; i < count; i++) {
        buffer_add_text(&flow, replaced(each, "@", FORMAT("%d", i)));
    }
    return buffer_string(&flow);
}

TEST(states_have_a_limit_that_harmless_choices_do_not_count_toward)
{
    must_accept(
        numbered_copies("room a@ key=k@\nstart -- a@\na@ -- b@ lock=k@\nb@ -> start\n", 90));
    must_accept(numbered_copies("room a@ chance=50\nstart -- a@ -- end\n", 90));
    must_accept(numbered_copies("room a@ key=small\nstart -- a@ lock=small\n", 12));
    assert_contains(
        refusal_of_flow(numbered_copies("room a@ key=small\nstart -- a@ lock=small\n", 30)),
        "too large to check: it passes the limit of 250000 states");
    assert_contains(refusal_of_flow(numbered_copies("room a@ key=k chance=50\nstart -- a@\n", 60)),
                    "the limit of 250000 states");
}

TEST(each_flow_of_a_list_is_checked_whatever_is_drawn)
{
    write_flow("main", ENDS "start -> pit\nstart -- end\n");
    assert_contains(
        refusal_of(FORMAT("generator 2\nstyles styles\nflow %s main\n", repeated("gambit ", 50))),
        "stuck");
    assert_contains(refusal_of("generator 2\nflow gambti\n"), "unknown flow 'gambti'");
}

TEST(flows_belong_to_generator_2)
{
    assert_contains(refusal_of("flow gambit\n"), "generator 2");
    assert_contains(refusal_of("layoutstyle cyclic\n"), "generator 2");
    write_flow("main", ENDS);
    assert_contains(bake_text("styles styles\n", "pack/").messages, "flows need 'generator 2'");
    CHECK(!is_file("pack/source/styles/flows/main.flow"));
}

TEST(a_key_that_is_never_had_is_traced_to_a_misspelling_or_a_dead_end)
{
    assert_contains(
        refusal_of_flow(ENDS "room cellar key=a\nstart -- celar\nstart -- end lock=a\n"),
        "; are 'cellar' and 'celar' meant to be one room?");
    assert_contains(refusal_of_flow(ENDS "start -- cellar\ncelar -- end\n"),
                    "; are 'celar' and 'cellar' meant to be one room?");
    assert_contains(
        refusal_of_flow(ENDS "room tower lever=a\nstart -> tower\nstart -- end gate=a\n"),
        "for the way from start to end; no way leads back from tower");
}
