// Flows' levels that a player enters from behind, and those with many hand-made rooms.
#include "tests/support/flows.h"

#include "core/boxes.h"

static int count_return_exits(const Level *level)
{
    PlacedList exits = with_role(level, ROLE_EXIT);
    int count = 0;
    for (size_t i = 0; i < exits.count; i++) {
        count += entity_has(exits.items[i].entity, ENTITY_NO_RETURN);
    }
    return count;
}

TEST(an_exit_leads_back_to_the_entrance_only_where_a_player_could_need_it)
{
    static const char DROP[] = ENDS "start -- a -> end\n";
    // From the exit of a fresh map, a player can drop into the pit before its gate is open.
    static const char PITFALL[] = "room start purpose=entrance lever=bars\nroom end purpose=exit\n"
                                  "start -- pit gate=bars\nstart -- end gate=bars\nend -> pit\n";
    const struct {
        const char *manifest, *flow;
        int exits;
    } cases[] = {{"", CASTLE, 1},         {"", DROP, 1},
                 {"", PITFALL, 2},        {"", ENDS "start -- end hidden=yes\n", 0},
                 {with_kit(""), DROP, 0}, {with_kit("quest seals 1\n"), DROP, 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Sweep sweep =
            sweep_of(with_flow(cases[i].flow, FORMAT("dungeon_depth 2\n%s", cases[i].manifest)));
        CHECK(next_level(&sweep));
        assert_int_equal(count_return_exits(sweep.level), cases[i].exits);
    }
}

// A one-way square within the exit room. No other lies in a room.
static bool has_landing(const Level *level)
{
    for (const Room *room = level->rooms.items; room != LIST_END(level->rooms); room++) {
        if (count_within(with_role(level, ROLE_ONEWAY), room)) {
            CHECK(box_contains(room->box, port_point(level, WAY_ON)));
            assert_int_equal(count_return_exits(level), 1);
            return true;
        }
    }
    return false;
}

TEST(a_chain_that_is_met_lower_down_can_be_walked_upward)
{
    static const char *const FLOWS[] = {
        ENDS "room a key=s\nroom b key=s\nstart -- a\na -- end lock=s\nend -- b\nb -- c lock=s\n",
        ENDS "room a lever=g\nstart -- a\nstart -- pit gate=g\nstart -- end gate=g\nend -> pit\n"};
    must_shell("cp -r '%s' kit", project_file("manifests/starter/kit"));
    for (size_t i = 0; i < COUNT_OF(FLOWS); i++) {
        const char *manifest =
            with_flow(FLOWS[i], "kit kit\nformat tmj\n[chain keep]\ndungeon_depth 4\n"
                                "[chain mine]\ndungeon_depth 1\nrejoin keep:2\n");
        for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
            bool is_met = sweep.plan.number <= 2 && !sweep.plan.parent;
            assert_int_equal(sweep.plan.has_back_door, is_met);
            assert_int_equal(has_landing(sweep.level), is_met && i == 0);
        }
        bake_text(manifest, FORMAT("pack%zu/", i));
        assert_string_equal(must_run("verify pack%zu", i).messages, "");
    }
}

TEST(a_last_level_that_a_branch_meets_may_end_past_a_drop)
{
    bake_text(with_kit(with_flow(ENDS "start -- hall -> end\n",
                                 "format tmj\n[chain keep]\ndungeon_depth 2\n[chain "
                                 "mine]\ndungeon_depth 1\nrejoin keep:2\n")),
              "pack/");
    assert_string_equal(must_run("verify pack").messages, "");
}

static const char TANGLE[] = "room r00 purpose=entrance\n"
                             "room r43 purpose=exit\n"
                             "room r41 key=s\n"
                             "room r21 key=s\n"
                             "room r12 key=s\n"
                             "room r10 key=s item=i\n"
                             "room r03 key=s\n"
                             "room r32 key=s\n"
                             "room r22 key=s\n"
                             "room r11 key=s\n"
                             "room r30 key=s\n"
                             "room r33 lever=g\n"
                             "r20 -- r21\n"
                             "r02 -- r03\n"
                             "r01 -- r11\n"
                             "r30 -> r20 lock=s\n"
                             "r33 -- r43 lock=s\n"
                             "r33 -- r23 lock=s\n"
                             "r32 -- r22 needs=i\n"
                             "r02 -- r01 lock=s\n"
                             "r22 -- r23 lock=s\n"
                             "r13 -- r12\n"
                             "r12 -- r02 lock=s\n"
                             "r12 -- r22\n"
                             "r11 -- r21\n"
                             "r31 -- r32\n"
                             "r10 -- r00\n"
                             "r41 -- r42\n"
                             "r10 -- r11 lock=s\n"
                             "r12 -> r11\n"
                             "r31 -> r21 gate=g\n"
                             "r40 -- r30\n"
                             "r43 -- r42\n"
                             "r22 -> r21\n"
                             "r41 -> r40\n"
                             "r32 -> r33 gate=g\n"
                             "r03 -- r13\n"
                             "r10 -> r20 lock=s\n";

TEST(a_flow_with_too_many_orders_of_play_from_behind_gets_a_landing)
{
    for (Sweep sweep = sweep_of(with_flow(TANGLE, "dungeon_depth 3\n")); next_level(&sweep);) {
        assert_int_equal(has_landing(sweep.level), plan_way(&sweep.plan, WAY_ON) != NULL);
        assert_int_equal(sweep.level->rooms.count, 20);
    }
    Sweep sweep = sweep_of(with_flow(TANGLE, "dungeon_depth 1\nquest boss\nfinal_map /town\n"));
    CHECK(next_level(&sweep) && has_landing(sweep.level));
}

static const char KNOT[] = "room r00 purpose=entrance key=s\n"
                           "room r01 key=s\n"
                           "room r02 key=s\n"
                           "room r10 item=i\n"
                           "room r11 purpose=exit\n"
                           "room r20 key=s lever=g\n"
                           "room r21 key=s\n"
                           "room r22 key=s\n"
                           "room r32 key=s\n"
                           "r01 -- r00 lock=s\n"
                           "r10 -> r00 lock=s\n"
                           "r02 -- r01\n"
                           "r01 -> r11\n"
                           "r02 -- r03 needs=i\n"
                           "r13 -- r03\n"
                           "r10 -- r11 lock=s\n"
                           "r10 -- r20 gate=g\n"
                           "r11 -- r21\n"
                           "r12 -- r13\n"
                           "r22 -- r12 lock=s\n"
                           "r21 -> r20\n"
                           "r30 -- r20 lock=s\n"
                           "r21 -- r22 gate=g\n"
                           "r21 -- r31 needs=i\n"
                           "r22 -- r23\n"
                           "r32 -- r22\n"
                           "r33 -- r23 lock=s\n"
                           "r30 -- r31 gate=g\n"
                           "r31 -> r32 lock=s\n"
                           "r32 -- r33 needs=i\n";

TEST(a_flow_with_many_orders_of_play_can_hold_a_quests_seals)
{
    bake_text(with_kit(with_flow(KNOT, "format tmj\ndungeon_depth 2\nquest seals 1\n")), "pack/");
    assert_string_equal(must_run("verify pack").messages, "");
}

TEST(each_of_many_rooms_has_its_mark_and_wires_of_its_own)
{
    enum { ROOMS = 150 };
    write_file("styles/specialmaps/a_cell_with_a_lever_and_a_sign",
               "arch map\nwidth 1\nheight 1\nend\narch sign\nconnected 7\nend\n");
    const char *flow = ENDS "start -- r0\n";
    for (int i = 0; i < ROOMS; i++) {
        flow = FORMAT("%sroom r%d template=a_cell_with_a_lever_and_a_sign\nr%d -- %s\n", flow, i, i,
                      i + 1 < ROOMS ? FORMAT("r%d", i + 1) : "end");
    }
    bake_text(with_flow(flow, "dungeon_depth 1\n"), "pack/");
    assert_string_equal(must_run("verify pack").messages, "");
    must_shell("cp $(find pack/maps -name level1) map");
    const char *map = read_file("map");
    CHECK(strstr(map, "\nendmsg\n") - strstr(map, "\nmsg\n") < 4000);
    assert_int_equal(count_in(map, "\nRoom: ") + count_in(map, "\n@ "), ROOMS);
    for (int i = 0; i < ROOMS; i++) {
        assert_int_equal(count_in(map, FORMAT("\nconnected %d\n", 4000 * i + 1)), 1);
    }
}
