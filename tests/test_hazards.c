// The prover's three results, on objects that act on a player.
#include "tests/support/levels.h"

static const char LEGEND[] = "A locked_door1; slaying a\n"
                             "a key2; slaying a\n"
                             "$ chest\n"
                             "G igate_closed_1; connected 1\n"
                             "l button_lever; connected 1\n"
                             "b button_small; connected 1\n"
                             "p sign; type 94; move_on walk\n" // a pit that lands on 0,0
                             "? sign; type 999\n";

#define PIT "x sign; type 94; move_on walk; "
#define MOVER "x sign; type 40; move_on walk; "

// "proven", or else the result and its cause. From `room_from` on, the picture is a room.
static const char *verdict_with_room(const char *picture, const char *legend, int room_from)
{
    trying("\n%s%s", picture, legend);
    Scene scene = *drawn_scene(picture, FORMAT("%s%s", LEGEND, legend));
    if (room_from) {
        PUSH(test_arena, scene.hand_made, (Box){room_from, 0, scene.width - 1, scene.height - 1});
    }
    Proof proof = prove(test_arena, &scene);
    CHECK(!proof.fault || !proof.doubt);
    if (proof.fault) {
        return FORMAT("refused %s", proof.fault);
    }
    return proof.doubt ? FORMAT("in doubt %s", proof.doubt) : "proven";
}

static const char *verdict(const char *picture, const char *legend)
{
    return verdict_with_room(picture, legend, 0);
}

static const char *verdict_on_room(const char *picture, const char *legend)
{
    return verdict_with_room(picture, legend, 1);
}

TEST(an_unknown_type_is_not_counted_on)
{
    assert_contains(verdict("<.?.>\n", ""), "in doubt at 2,0: sign is of a type that");
    assert_contains(verdict("<.x.>\n", "x sign; type -1"), "in doubt at 2,0");
    assert_string_equal(verdict("<.?.>\n##.##\n", ""), "proven");
    assert_contains(verdict("<?..x.>\n#.#####\n", "x apple; type 42"), "in doubt at 4,0: apple");
}

TEST(a_script_or_a_mire_is_not_counted_on)
{
    assert_contains(verdict("<x>\n", "x sign; arch apple; type 116; end"), "sign runs a script");
    assert_contains(verdict("<x>\n", "x flagstone; move_slow_penalty 9999"), "in doubt at 1,0");
    assert_string_equal(verdict("<x>\n", "x flagstone; move_slow_penalty 20"), "proven");
}

TEST(what_changes_or_cannot_be_fought_is_not_counted_on)
{
    assert_contains(verdict("<x>\n", "x sign; changing 1; speed 1"), "in doubt at 1,0: sign turns");
    assert_contains(verdict("<x>\n", "x sign; generator 1; speed 1"),
                    "in doubt at 1,0: sign makes");
    assert_contains(verdict("<x>\n", "x sign; alive 1; hp -1"), "in doubt at 1,0: sign is alive");
    assert_string_equal(verdict("<x>\n", "x sign; changing 0; speed 1"), "proven");
    assert_string_equal(verdict("<x>\n", "x sign; changing 1"), "proven");
}

TEST(a_key_with_no_drop_or_heavy_contents_stays_where_it_is)
{
    const char *key = "x key2; slaying a; ";
    assert_contains(verdict("<xAa>\n", FORMAT("%sno_drop 1", key)),
                    "refused at 1,0: key2 has no_drop");
    assert_contains(verdict("<xAa>\n", FORMAT("%sarch apple; weight 99999; nrof 999; end", key)),
                    "refused at 1,0: key2 is too heavy");
    assert_string_equal(verdict("<xAa>\n", FORMAT("%sarch apple; end", key)), "proven");
}

TEST(a_hazard_on_an_exit_a_chest_a_key_or_a_lock_is_a_doubt)
{
    const char *const things[] = {"stair_down", "chest", "key2"};
    for (size_t i = 0; i < COUNT_OF(things); i++) {
        assert_contains(verdict("<.x\n", FORMAT("x %s\nx sign; type 999", things[i])),
                        "in doubt at 2,0: sign");
    }
    assert_contains(verdict("<aAa>\n", "A sign; type 999"), "in doubt at 2,0: sign");
}

TEST(a_pit_is_refused_only_where_it_bars_the_way_on)
{
    assert_contains(verdict("<....p.>\n", ""), "refused at 5,0: sign drops the player elsewhere");
    assert_contains(verdict("<>...p.$\n", ""), "in doubt at 5,0");
    assert_contains(verdict("<....x.>\n", PIT "hp 7"), "in doubt at 5,0");
    assert_contains(verdict("<....x.>\n", PIT "connected 2"), "in doubt at 5,0");
    assert_string_equal(verdict("<....p.>\n#####.##\n", ""), "proven");
}

TEST(a_pit_must_not_land_behind_a_lock)
{
    assert_string_equal(verdict("x<a..A.$\n", PIT "hp 0"), "proven");
    assert_contains(verdict("x<a..A.$\n", PIT "hp 7"), "in doubt at 0,0");
}

TEST(a_route_keeps_off_a_hazard)
{
    const Scene *scene = drawn_scene("<?>\n#.#\n", LEGEND);
    Proof proof = proof_for_walking(prove(test_arena, scene));
    Points route = proof_route(test_arena, &proof, scene->entry, (Point){2, 0});
    CHECK(route.count == 2 && route.items[0].y == 1);
}

TEST(a_mover_is_judged_by_its_level_pace_and_direction)
{
    assert_string_equal(verdict("<.x.>\n", MOVER "sp 7; speed 1"), "proven");
    assert_contains(verdict("<.x.>\n", MOVER "sp 7; speed -1.0; level 1"), "refused");
    assert_contains(verdict("<.x.>\n", MOVER "sp 7; speed 0.2; level 1"), "in doubt");
    assert_contains(verdict("<.x.>\n", MOVER "sp 7; speed .2; level 1; attacktype 1"),
                    "refused at 2,0: sign pushes the player away");
    assert_contains(verdict("<.x.>\n", MOVER "sp 3; speed 1; level 1"), "in doubt");
    assert_contains(verdict("<.x.>\n", MOVER "sp 1; speed 1; level 1"), "in doubt");
}

TEST(a_floor_hides_what_lies_under_it)
{
    assert_contains(verdict("<.x\n", "x stair_down\nx flagstone"),
                    "refused at 2,0: stair_down is hidden under a floor");
    assert_string_equal(verdict("<.x\n", "x flagstone\nx stair_down"), "proven");
    assert_string_equal(verdict("<.x\n", "x whirlwind_exit\nx flagstone"), "proven");
    assert_contains(verdict("@.>\n", "@ stair_up\n@ flagstone"), "refused at 0,0");
    assert_contains(verdict("<aAa>\n", "a flagstone"), "refused at 1,0: key2 is hidden");
    assert_contains(verdict("<$>\n", "$ flagstone"), "in doubt at 1,0: chest is hidden");
}

TEST(a_key_must_be_seen_and_lifted)
{
    const char *const useless[] = {"invisible 1", "weight 0", "weight 2000000000"};
    for (size_t i = 0; i < COUNT_OF(useless); i++) {
        const char *key = FORMAT("key2; slaying a; %s", useless[i]);
        assert_contains(verdict("<xAa>\n", FORMAT("x %s", key)), "refused at 1,0: key2");
        assert_contains(verdict("<xAa>\n", FORMAT("x orc; arch %s; end", key)), "refused at 1,0");
        assert_contains(verdict("<>xA$\n", FORMAT("x %s", key)), "in doubt at 2,0: key2");
        assert_string_equal(verdict("<xaAa>\n", FORMAT("x %s", key)), "proven");
    }
    assert_contains(verdict("<xAa>\n", "x key2; slaying a; weight 900000"), "in doubt");
    assert_contains(verdict("<xAa>\n", "x key2; slaying a; is_used_up 1"), "in doubt");
}

TEST(a_key_that_cannot_be_taken_is_not_offered_to_a_quest)
{
    CHECK(prove(test_arena, drawn_scene("<x>\n", "x key2")).quest.keys.count == 1);
    CHECK(!prove(test_arena, drawn_scene("<x>\n", "x key2; invisible 1")).quest.keys.count);
}

TEST(what_is_not_alive_cannot_be_broken_down)
{
    assert_contains(verdict("<x>\n", "x door_1; alive 0"), "refused at 1,0: door_1 blocks");
}

TEST(a_gate_needs_a_lever_in_reach)
{
    assert_string_equal(verdict_on_room("<lG$\n", ""), "proven");
    assert_contains(verdict_on_room("<.G$\n", ""), "in doubt at 2,0: igate_closed_1 has no lever");
    assert_contains(verdict_on_room("<.Gl$\n", ""), "in doubt at 2,0");
    assert_contains(verdict_on_room("<xG$\n", "x button_lever; connected 2"), "in doubt");
    assert_contains(verdict_on_room("<lG$\n", "l flagstone"), "in doubt");
    assert_contains(verdict_on_room("<bG$\n", ""), "in doubt");
    assert_string_equal(verdict_on_room("<bG.\n", ""), "proven");
    assert_string_equal(verdict_on_room("<lGxy$\n", "x button_lever; connected 2\n"
                                                    "y igate_closed_1; connected 2"),
                        "proven");
}

TEST(a_gate_with_more_on_its_square_is_not_counted_on)
{
    assert_contains(verdict_on_room("<lG$\n", "G igate_closed_1; connected 2"), "in doubt");
    assert_contains(verdict_on_room("<lG$\n", "G sign; type 999"), "in doubt");
}

TEST(an_open_gate_is_counted_on_unless_something_can_trip_it)
{
    const char *gate = "o sign; type 91; connected 1";
    assert_contains(verdict("<bo>\n", gate), "in doubt at 2,0");
    assert_string_equal(verdict("<.o>\n", "o sign; type 91"), "proven");
}
