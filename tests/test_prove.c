// Each broken level that the prover must reject stands beside a sound twin that it must accept.
#include "tests/support/levels.h"

#include <stdlib.h>

// Capitals are locked doors, and their small letters the keys.
static const char LEGEND[] = "A locked_door1; slaying a\n"
                             "a key2; slaying a\n"
                             "B locked_door1; slaying b\n"
                             "b key2; slaying b\n"
                             "$ chest\n"
                             "o orc\n"
                             "T troll\n" // two squares by two
                             "w whirlwind_exit\n";

static const char *fault_of(const char *picture, const char *legend)
{
    trying("\n%s%s", picture, legend);
    Proof proof = prove(test_arena, drawn_scene(picture, FORMAT("%s%s", LEGEND, legend)));
    CHECK(!proof.doubt);
    return proof.fault;
}

static void accepts(const char *picture, const char *legend)
{
    const char *fault = fault_of(picture, legend);
    if (fault) {
        FAIL("a sound level was rejected %s", fault);
    }
}

static void rejects(const char *picture, const char *legend, const char *fault)
{
    assert_contains(fault_of(picture, legend), fault);
}

TEST(doors_monsters_and_corners_do_not_stop_a_player)
{
    accepts("<.+o.#>\n"
            "#####.#\n",
            "");
    accepts("<.x.>\n", "x wall_0; alive 1");
    rejects("<.#.>\n", "", "at 4,0: stair_down can be out of reach of a player who arrives at 0,0");
}

TEST(a_sealed_pocket_is_rejected)
{
    accepts("<.>+.\n", "");
    rejects("<.>#.\n", "", "at 4,0: the floor can be out of reach");
    rejects("<.>#$\n", "", "at 4,0: chest can be out of reach");
}

TEST(the_map_does_not_wrap_round_its_edge)
{
    rejects(".#<\n"
            ".#>\n",
            "", "at 0,0: the floor can be out of reach");
}

TEST(a_diagonal_gap_round_a_lock_is_rejected)
{
    accepts("<aA.$\n"
            "..#..\n"
            "..##.\n"
            "...#.\n",
            "");
    rejects("<aA.$\n"
            "..#..\n"
            "..#..\n"
            "...#.\n",
            "", "at 2,0: the locked door can be walked around");
}

TEST(a_lock_must_fill_its_doorway)
{
    accepts("<aA.$\n"
            "..A..\n",
            "");
    rejects("<aA.$\n"
            "..+..\n",
            "", "can be walked around");
    rejects("<ax.$\n", "x locked_door1; slaying a\nx flagstone; move_allow walk",
            "at 2,0: something on the square lets a player through");
}

TEST(a_key_behind_its_own_door_is_rejected)
{
    accepts("<aA.$\n", "");
    rejects("<.Aa$\n", "", "at 4,0: chest can be out of reach");
    rejects("<bA.$\n", "", "at 4,0: chest can be out of reach");
}

TEST(a_key_is_used_up)
{
    accepts("<aAaA$\n", "");
    accepts("<xA.A$\n", "x key2; slaying a; nrof 2");
    rejects("<aA.A$\n", "", "at 5,0: chest can be out of reach");
}

TEST(a_key_that_one_order_wastes_is_rejected)
{
    // Opening one side first leads to a second key, and opening the other to none.
    rejects("$A<aAa\n", "", "out of reach");
    rejects("aA<aA$\n", "", "out of reach");
    accepts("aA<aAa\n", "");
    accepts("$B<aAb\n", "");
}

TEST(a_player_who_comes_from_below_needs_a_key_too)
{
    accepts("<aAa>\n", "");
    rejects("<aA.>\n", "", "at 0,0: stair_up can be out of reach of a player who arrives at 4,0");
}

TEST(a_key_counts_only_if_a_player_can_come_by_it)
{
    accepts("<xA$\n", "x orc; arch key2; slaying a; end");
    accepts("<xA$\n", "x chest; arch key2; slaying a; end");
    rejects("<xA$\n", "x orc; arch key2; slaying a; no_drop 1; end", "out of reach");
    rejects("<xA$\n", "x orc; arch key2; slaying a; startequip 1; end", "out of reach");
    rejects("<xA$\n", "x key2; slaying a; no_pick 1", "out of reach");
    rejects("<xA$\n", "x sign; arch key2; slaying a; end", "out of reach");
    rejects("x<A$\n", "x whirlwind_exit\nx key2; slaying a", "out of reach");
}

TEST(an_exit_that_fires_underfoot_cannot_stand_in_a_corridor)
{
    accepts("<.>.$\n", "");
    accepts("<.w.$\n"
            "##.##\n",
            "");
    rejects("<.w.$\n", "", "at 4,0: chest can be out of reach");
}

TEST(a_locked_chest_needs_a_key_outside_it)
{
    accepts("<ax\n", "x chest_2; slaying a");
    rejects("<.x\n", "x chest_2; slaying a", "at 2,0: chest_2 has no key");
    rejects("<.x\n", "x chest_2; slaying a; arch key2; slaying a; end", "has no key");
    rejects("<aAx\n", "x chest_2; slaying a", "has no key");
    rejects("<ax\n", "x chest_2; slaying a; arch chest_2; slaying b; end", "has no key");
}

TEST(a_lock_that_the_game_ignores_is_rejected)
{
    accepts("<ax\n", "x chest; type 122; slaying a");
    rejects("<ax\n", "x chest; slaying a", "at 2,0: the game ignores the lock on chest");
}

TEST(a_trap_that_would_never_fire_is_rejected)
{
    accepts("<.x\n", "x chest; arch rune_fire; end");
    accepts("<ax\n", "x chest_2; slaying a; arch chest; arch trap_needle; end; end");
    rejects("<.x\n", "x chest; arch rune_fire; level 0; end", "would never fire");
    rejects("<ax\n", "x chest_2; slaying a; arch trap_needle; end", "would never fire");
}

TEST(nothing_may_overlap_a_wall)
{
    accepts("<.T.\n"
            "#...\n",
            "");
    rejects("<.T.\n"
            "...#\n",
            "", "at 3,1: troll overlaps a wall");
    const char *const things[] = {"orc", "chest", "key2", "door_1", "stair_down"};
    for (size_t i = 0; i < COUNT_OF(things); i++) {
        rejects("<.x\n", FORMAT("x wall_0\nx %s", things[i]),
                FORMAT("at 2,0: %s overlaps a wall", things[i]));
    }
}

TEST(nothing_may_overhang_the_edge)
{
    rejects("<..T\n"
            "....\n",
            "", "at 3,0: troll overhangs the edge");
    rejects("<.T.\n", "", "at 2,0: troll overhangs the edge");
    rejects("<.x\n", "x apple; x -1", "at -1,0: apple overhangs the edge");
    accepts("<.x\n", "x flagstone\nx flagstone; y 0");
    rejects("<.x\n", "x flagstone\nx flagstone; y 1", "at 2,1: flagstone overhangs the edge");
}

TEST(a_blocked_arrival_is_rejected)
{
    accepts("@.>\n", "@ apple");
    rejects("@.>\n", "@ wall_0", "at 0,0: a player who arrives here finds the square blocked");
    rejects("@.>\n", "@ orc", "at 0,0: a player who arrives here");
    rejects("<.x\n", "x stair_down\nx door_1", "at 2,0: a player who arrives here");
    rejects("<T.\n"
            "..>\n",
            "", "at 2,1: a player who arrives here");
    Scene scene = *drawn_scene("<.>\n", "");
    scene.entry.x = 3;
    assert_contains(prove(test_arena, &scene).fault, "the entry is outside the map");
}

// The room is all of a one-row picture but its first two squares.
static const char *fault_with_room(const char *row, const char *legend)
{
    Scene scene = *drawn_scene(row, FORMAT("%s%s", LEGEND, legend));
    PUSH(test_arena, scene.hand_made, (Box){2, 0, scene.width - 1, 0});
    return prove(test_arena, &scene).fault;
}

TEST(only_a_hand_made_room_may_have_gates_and_empty_pockets)
{
    const char *gate = "g igate_closed_1; connected 1";
    CHECK(!fault_with_room("<.g$\n", gate));
    assert_contains(fault_with_room("<g.$\n", gate), "out of reach");
    assert_contains(fault_with_room("<.g$\n", "g wall_0; type 91"), "out of reach");
    CHECK(!fault_with_room("<.#.\n", ""));
    assert_contains(fault_with_room("<.#$\n", ""), "at 3,0: chest can be out of reach");
}

TEST(a_shop_mat_carries_a_player_to_a_near_one)
{
    CHECK(!fault_with_room("<.m#m$\n", "m flagstone; type 69"));
    assert_contains(fault_with_room("<.m#####m$\n", "m flagstone; type 69"), "out of reach");
}

static const char *route_of(const char *picture, Point goal)
{
    const Scene *scene = drawn_scene(picture, LEGEND);
    Proof proof = prove(test_arena, scene);
    CHECK(!proof.fault);
    Points route = proof_route(test_arena, &proof, scene->entry, goal);
    Buffer text = {.arena = test_arena};
    for (size_t i = 0; i < route.count; i++) {
        buffer_format(&text, "%s%d,%d", i ? " " : "", route.items[i].x, route.items[i].y);
    }
    return buffer_string(&text);
}

TEST(the_route_is_the_shortest_walk_with_detours_for_needed_keys)
{
    assert_string_equal(route_of("<#>\n"
                                 ".+.\n",
                                 (Point){2, 0}),
                        "1,1 2,0");
    assert_string_equal(route_of("a.<Aa>\n", (Point){5, 0}), "1,0 0,0 1,0 2,0 3,0 4,0 5,0");
    assert_string_equal(route_of("$Bb<.>\n", (Point){5, 0}), "4,0 5,0");
    assert_string_equal(route_of("<w>\n"
                                 "#.#\n",
                                 (Point){2, 0}),
                        "1,1 2,0");
    assert_string_equal(route_of("<>#\n", (Point){2, 0}), "");
}

TEST(a_goal_on_a_locked_door_needs_its_key_near_or_far)
{
    assert_string_equal(route_of("a<.A.\n", (Point){3, 0}), "0,0 1,0 2,0 3,0");
    assert_string_equal(route_of("a.<A.\n", (Point){3, 0}), "1,0 0,0 1,0 2,0 3,0");
}

TEST(a_level_may_have_256_codes_and_no_more)
{
    const char *keys = "";
    for (int code = 1; code <= 256; code++) {
        keys = FORMAT("%sx key2; slaying code%d\n", keys, code);
    }
    accepts("<xo$\n", keys);
    rejects("<xa\n", keys, "at 2,0: the level has more than 256 different locks and keys");
    rejects("<xA\n", keys, "at 2,0: the level has more than 256 different locks and keys");
}

TEST(the_route_of_a_built_level_can_be_walked)
{
    for (Sweep sweep = sweep_of("dungeon_depth 100\nxsize 20..30\nysize 20..30\n"
                                "treasureoptions concentrated doored\n");
         next_level(&sweep);) {
        Point at = way_of(&sweep, WAY_BACK);
        Points route = route_of_level(&sweep);
        for (size_t i = 0; i < route.count; at = route.items[i++]) {
            Point next = route.items[i];
            CHECK(abs(next.x - at.x) <= 1 && abs(next.y - at.y) <= 1 && !same_point(next, at));
            CHECK(grid_get(sweep.grid, next.x, next.y) != CELL_WALL);
        }
        CHECK(same_point(at, way_of(&sweep, WAY_ON)));
    }
}

TEST(figures_count_what_is_there)
{
    const char *legend = FORMAT("%sx chest_2; slaying b; arch chest; arch trap; end; end", LEGEND);
    Proof proof = prove(test_arena, drawn_scene("<abooA.$x#\n"
                                                "#####A####\n",
                                                legend));
    CHECK(!proof.fault);
    Figures figures =
        measure_level(&proof, proof_route(test_arena, &proof, (Point){0, 0}, (Point){6, 0}));
    const Figures expected = {{[FIGURE_FLOOR] = 50,
                               [FIGURE_ROUTE] = 6,
                               [FIGURE_DEAD_ENDS] = 3,
                               [FIGURE_MONSTERS] = 2,
                               [FIGURE_EXPERIENCE] = 10,
                               [FIGURE_CHESTS] = 2,
                               [FIGURE_LOCKS] = 2,
                               [FIGURE_TRAPS] = 1,
                               [FIGURE_THREAT] = 10,
                               [FIGURE_LOOT] = 2}};
    for (int figure = 0; figure < FIGURES; figure++) {
        trying("%s", FIGURE_NAMES[figure]);
        assert_int_equal(figures.of[figure], expected.of[figure]);
    }
}
