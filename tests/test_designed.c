// The proof of designed levels. Each that it must reject stands beside a twin that it must accept.
#include "tests/support/puzzles.h"

#include "stages/prove/chain.h"

static const char *verdict_on(const Scene *scene)
{
    Proof proof = prove(test_arena, scene);
    if (proof.doubt) {
        return FORMAT("in doubt %s", proof.doubt);
    }
    return proof.fault ? proof.fault : "proven";
}

static const char *verdict(const char *picture, int moves)
{
    trying("\n%s", picture);
    return verdict_on(plain_puzzle(picture, plain_rules(moves)));
}

static const char *verdict_in_crossfire(const char *picture)
{
    trying("\n%s", picture);
    return verdict_on(crossfire_puzzle(crossfire_puzzle_text(picture)));
}

#define ACCEPTS(picture) assert_string_equal(verdict(picture, 4), "proven")
#define REJECTS(picture, fault) assert_contains(verdict(picture, 4), fault)

TEST(a_corner_stops_a_player_who_has_four_moves)
{
    const char *corner = "<.#\n"
                         "##>\n";
    assert_string_equal(verdict(corner, 8), "proven");
    assert_contains(verdict(corner, 4), "at 2,1: exit can be out of reach");
    const char *gap = "<lL.$\n"
                      "..#..\n"
                      "..#..\n"
                      "...#.\n";
    assert_string_equal(verdict(gap, 4), "proven");
    assert_contains(verdict(gap, 8), "at 2,0: the locked door can be walked around");
}

TEST(figures_go_by_the_rule_of_movement)
{
    // Only a diagonal step closes the ring round the pillar.
    const char *ring = "<..\n"
                       ".#.\n"
                       ".>#\n";
    for (int moves = 4; moves <= 8; moves += 4) {
        Proof proof = prove(test_arena, plain_puzzle(ring, plain_rules(moves)));
        Points route = proof_route(test_arena, &proof, (Point){0, 0}, (Point){1, 2});
        Figures figures = measure_level(&proof, route);
        assert_int_equal(figures.of[FIGURE_ROUTE], moves == 4 ? 3 : 2);
        assert_int_equal(figures.of[FIGURE_LOOPS], moves == 4 ? 0 : 1);
    }
}

TEST(only_a_lock_that_claims_to_be_the_only_way_must_be)
{
    ACCEPTS("<aA.>\n"
            ".....\n");
    REJECTS("<aAlL>\n"
            "##....\n",
            "at 4,0: the locked door can be walked around");
}

TEST(a_shared_key_can_be_spent_on_the_wrong_door)
{
    ACCEPTS("aA<aA>\n");
    REJECTS(".A<aA>\n", "at 1,0: a player who arrives at 2,0 can get stuck: open the locked door "
                        "at 1,0, and the way on is out of reach");
}

TEST(a_designer_may_make_a_player_choose_between_rooms)
{
    ACCEPTS("$A<a>A$\n");
    REJECTS("$A<a>A.A$\n", "at 8,0: chest cannot be reached by a player who arrives at 2,0");
}

TEST(an_item_is_kept_and_a_gate_stays_open)
{
    ACCEPTS("$I<iI.I>\n");
    ACCEPTS("$G<gGhH.G>\n");
    REJECTS("<.Ii>\n", "at 4,0: exit cannot be reached");
    REJECTS("<hGg>\n", "at 4,0: exit cannot be reached");
    REJECTS("<>G\n", "at 2,0: the gate cannot be reached");
}

TEST(a_one_way_square_is_entered_only_in_its_direction)
{
    ACCEPTS("<.E.>\n");
    REJECTS("<.W.>\n", "cannot be reached");
    REJECTS("<.N.>\n", "cannot be reached");
    REJECTS("$W<>\n", "stuck: cross the one-way square at 1,0, and the way on is out of reach");
    ACCEPTS("oW<>\n");
    ACCEPTS("0W<>\n");
}

TEST(a_player_may_leave_a_key_or_a_lever_behind)
{
    ACCEPTS("<.EaA>\n");
    REJECTS("<aE.A>\n", "stuck: cross the one-way square at 2,0, and");
    REJECTS("<gE.G>\n", "stuck: cross the one-way square at 2,0, and");
    // Nobody gets to the drop without the item.
    ACCEPTS("<iIE.I>\n");
    REJECTS("<ijIE.J>\n", "stuck: take the key i at 1,0, cross the one-way square at 4,0, and");
}

TEST(a_level_cannot_end_in_a_pocket_of_a_hand_made_room)
{
    Scene scene = *plain_puzzle("<aA.#.\n", plain_rules(4));
    PUSH(test_arena, scene.hand_made, (Box){3, 0, 5, 0});
    scene.goal = &(Point){3, 0};
    assert_string_equal(verdict_on(&scene), "proven");
    scene.goal = &(Point){5, 0};
    assert_contains(verdict_on(&scene), "at 5,0: the floor where the level ends cannot be reached");
}

TEST(a_locked_chest_needs_its_key_on_the_same_walk)
{
    ACCEPTS("<kE&>\n");
    REJECTS("<&Ek>\n", "at 1,0: chest has no key for");
}

TEST(a_player_without_the_keys_to_the_seals_can_go_back_for_them)
{
    ACCEPTS("<.EoQ>\n");
    REJECTS("<.E.Q>\n", "there is no way back for the seals' keys");
}

TEST(where_maps_reset_every_port_has_a_way_back)
{
    const char *const barriers[] = {"aA", "iI", "gG", ".E"};
    for (size_t i = 0; i < COUNT_OF(barriers); i++) {
        const char *closed = FORMAT("<%s.>\n", barriers[i]);
        ACCEPTS(closed);
        assert_contains(verdict_in_crossfire(closed),
                        "at 0,0: the way back cannot be reached by a player who arrives at 4,0");
        assert_string_equal(verdict_in_crossfire(FORMAT("<%so>\n", barriers[i])), "proven");
    }
}

static const char *verdict_with_back_door(const char *picture)
{
    ACCEPTS(picture);
    Scene scene = *plain_puzzle(picture, plain_rules(4));
    scene.has_back_door = true;
    return verdict_on(&scene);
}

TEST(a_player_who_comes_first_by_a_back_door_gets_out_and_spoils_nothing)
{
    assert_string_equal(verdict_with_back_door("<aA.>\n"), "proven");
    assert_string_equal(verdict_with_back_door("<.E.>\n"), "proven");
    assert_string_equal(verdict_with_back_door("<aAaA.Eo>\n"), "proven");
    assert_contains(verdict_with_back_door("<gG>E.\n"
                                           "#G###.\n"
                                           "#.....\n"),
                    "cross the one-way square at 4,0, and there is no way out");
    // The first key can be carried round to the closet.
    assert_contains(verdict_with_back_door("<aA.>aA$\n"),
                    "the way on is out of reach from the entry");
}

// The key k lies on the first level, and its seal on a third.
static const char *quest_verdict(const char *first, const char *second)
{
    ChainProof chain = {.arena = test_arena};
    const char *const pictures[] = {first, second};
    for (size_t i = 0; i < COUNT_OF(pictures); i++) {
        ACCEPTS(pictures[i]);
        Proof proof = prove(test_arena, plain_puzzle(pictures[i], plain_rules(4)));
        LevelClaim claim = {.path = i ? "second" : "first", .way_on.code = "on"};
        CHECK(!chain_proof_add(&chain, claim, &proof.quest));
    }
    QuestFacts last = {0};
    PUSH(test_arena, last.seals, (Token){.code = "k"});
    const char *fault = chain_proof_add(&chain, (LevelClaim){.path = "last", .seals = 1}, &last);
    return fault ? fault : "proven";
}

TEST(a_quests_key_can_be_fetched_after_any_play)
{
    assert_string_equal(quest_verdict("<kE.o>\n", "<.E.o>\n"), "proven");
    assert_string_equal(quest_verdict("kA<aa>A$\n", "<.>\n"), "proven");
    assert_contains(quest_verdict("<kE.>\n", "<.>\n"), "to its key for good, on first");
    assert_contains(quest_verdict("kA<a>A$\n", "<.>\n"), "to its key for good, on first");
    assert_contains(quest_verdict("<k>\n", "<.E.>\n"), "to its key for good, on second");
}

TEST(a_square_that_pushes_needs_a_neck_and_floor_ahead)
{
    assert_string_equal(verdict_in_crossfire("<aAE.o>\n..AE...\n"), "proven");
    assert_contains(verdict_in_crossfire("<aEA.o>\n"), "at 2,0: the one-way square must be");
    assert_contains(verdict_in_crossfire("<aAE.o>\n...#...\n"),
                    "at 3,0: the one-way square can be");
}

TEST(crossfire_knows_its_mechanisms_again)
{
    const Scene *scene = crossfire_puzzle(crossfire_puzzle_text("<gGiI+SNWE\n"));
    const Placed *made = scene->lists->items + scene->lists->count - 9;
    CHECK(made[0].entity->role == ROLE_LEVER && made[1].entity->role == ROLE_GATE);
    assert_string_equal(made[0].entity->wire, made[1].entity->wire);
    CHECK(made[2].entity->role == ROLE_KEY && made[3].entity->role == ROLE_DOOR);
    CHECK(made[2].entity->flags & made[3].entity->flags & ENTITY_KEEPS_KEY);
    CHECK(entity_has(made[4].entity, ENTITY_HIDDEN));
    const Direction directions[] = {DIRECTION_SOUTH, DIRECTION_NORTH, DIRECTION_WEST,
                                    DIRECTION_EAST};
    for (size_t i = 0; i < COUNT_OF(directions); i++) {
        CHECK(made[5 + i].entity->role == ROLE_ONEWAY);
        assert_int_equal(made[5 + i].entity->direction, directions[i]);
    }
}

TEST(a_mechanism_that_was_tampered_with_is_not_counted_on)
{
    static const char *const EDITS[][2] = {
        {"activate_on_release 0\n", ""},
        {"activate_on_release 0\n", "activate_on_release 0\nactivate_on_push 0\n"},
        {"arch button_lever\n", "arch button_lever\ninvisible 1\n"},
        {"arch button_lever\n", "arch button_small\n"},
        {"last_sp 1\n", "last_sp 0\n"},
        {"last_sp 1\n", "last_sp 1\nlast_heal 1\n"},
        {"type 64\n", ""},
        {"speed 1\n", "speed 0.01\n"},
        {"sp 3\n", "sp 4\n"},
    };
    const char *text = crossfire_puzzle_text("<gGiI.E.o>\n");
    assert_string_equal(verdict_on(crossfire_puzzle(text)), "proven");
    for (size_t i = 0; i < COUNT_OF(EDITS); i++) {
        trying("%s to %s", EDITS[i][0], EDITS[i][1]);
        const char *edited = replaced(text, EDITS[i][0], EDITS[i][1]);
        assert_string_not_equal(verdict_on(crossfire_puzzle(edited)), "proven");
    }
}

TEST(nothing_else_may_be_on_the_wire_of_a_gate_that_opens_for_good)
{
    const char *text = crossfire_puzzle_text("<>gG$\n");
    const char *wire = strstr(text, "connected ");
    const char *button =
        FORMAT("%sarch button_small\n%.*s\nx 1\nend\n", text, (int)strcspn(wire, "\n"), wire);
    assert_contains(verdict_on(crossfire_puzzle(button)), "at 1,0: button_small is on the wire");
}

TEST(a_shipped_map_says_where_its_level_ends)
{
    // Its only exit is a side dungeon's, before the drop into the last room.
    const char *last_level = crossfire_puzzle_text("<.E.\n"
                                                   ">###\n");
    assert_contains(verdict_on(crossfire_puzzle(last_level)), "can get stuck");
    const char *marked = replaced(last_level, "arch map\n", "arch map\nmsg\n\nGoal: 3 0\nendmsg\n");
    assert_string_equal(verdict_on(crossfire_puzzle(marked)), "proven");
}

static const char *solution_of(const char *picture, bool backwards)
{
    const Scene *scene = plain_puzzle(picture, plain_rules(4));
    Proof proof = prove(test_arena, scene);
    CHECK(!proof.fault);
    Solution solution = proof_solution(test_arena, &proof, backwards ? *scene->goal : scene->entry,
                                       backwards ? scene->entry : *scene->goal);
    Buffer text = {.arena = test_arena};
    for (size_t i = 0; i < solution.deeds.count; i++) {
        Deed deed = solution.deeds.items[i];
        CHECK(same_point(solution.steps.items[deed.steps - 1], deed.at));
        buffer_format(&text, "%s; ", deed_text(test_arena, deed));
    }
    return FORMAT("%s%zu steps", buffer_string(&text), solution.steps.count);
}

TEST(the_solution_tells_what_is_needed_and_no_more)
{
    assert_string_equal(solution_of("$Bbg<aAG+E.>\n", false),
                        "pull the lever at 3,0; take the key a at 5,0; open the locked door at "
                        "6,0; open the hidden door at 8,0; cross the one-way square at 9,0; "
                        "9 steps");
    assert_string_equal(solution_of("<aAo.>\n", true), "take the one-way exit at 3,0; 2 steps");
    assert_string_equal(solution_of("ogW<G>\n", false),
                        "cross the one-way square at 2,0; pull the lever at 1,0; take the one-way "
                        "exit at 0,0; 6 steps");
}

// A passage from the entry to the way on, with this row beside it again and again, each time with
// codes of its own.
static const Scene *long_puzzle(const char *row, int rows)
{
    const int width = (int)strlen(row);
    Buffer picture = {.arena = test_arena};
    for (int y = 0; y < rows; y++) {
        buffer_format(&picture, "%c%s\n.%s\n", y ? '.' : '<', row, repeated("#", width));
    }
    buffer_format(&picture, ">%s\n", repeated("#", width));
    const Scene *scene = plain_puzzle(buffer_string(&picture), plain_rules(4));
    for (size_t i = 0; i < scene->lists->count; i++) {
        Placed *placed = &scene->lists->items[i];
        Entity *own = arena_copy(test_arena, placed->entity, sizeof *own);
        own->lock = own->lock ? FORMAT("%s%d", own->lock, placed->at.y) : NULL;
        own->wire = own->wire ? FORMAT("%s%d", own->wire, placed->at.y) : NULL;
        placed->entity = own;
    }
    return scene;
}

TEST(things_that_do_not_bear_on_each_other_do_not_multiply_the_work)
{
    assert_string_equal(verdict_on(long_puzzle("aAgGiI.E.bBo", 50)), "proven");
}

TEST(what_a_drop_needed_counts_though_there_is_another_way_down)
{
    // The idle levers are too many for a search of every state.
    ACCEPTS("<hhhhhhhhhhhhhhhhhhhhgGE.G.\n"
            ".#######################.#.\n"
            "i......................I.I>\n");
}

TEST(the_work_is_bounded)
{
    // Any of the 2^40 sets of levers may be left behind, before the long way to the one dead end.
    const char *picture = FORMAT("<%sE%s>E.\n", repeated("g", 40), repeated(".E", 10));
    REJECTS(picture, "too many orders of play to try, with a limit of 250000 states");
}
