// Hand-made rooms as the rooms of a flow.
#include "tests/support/flows.h"

TEST(a_room_takes_a_template_of_its_purpose_and_none_twice_while_another_is_unused)
{
    const char *flow = ENDS "room a template=library,ossuary,treasury\n"
                            "room b template=library,ossuary,treasury\n"
                            "room c template=library,ossuary\n"
                            "room boss purpose=boss\n"
                            "start -- c -- boss -- end\nc -- a\nc -- b\n";
    for (Sweep sweep = sweep_of(with_kit(with_flow(flow, "dungeon_depth 20\n")));
         next_level(&sweep);) {
        Strings used = {0};
        for (char name[] = "a"; name[0] <= 'c'; name[0]++) {
            PUSH(test_arena, used, room_named(sweep.level, name)->hand_made->name);
        }
        strings_sort(&used);
        assert_int_equal(used.count, 3);
        assert_string_equal(room_named(sweep.level, "boss")->hand_made->name, "arena");
    }
}

TEST(a_template_with_too_few_doorways_is_refused)
{
    const char *hub = ENDS "room a template=library,treasury\nstart -- a -- end\nb -- a -- c\n";
    assert_contains(refusal_of(with_kit(with_flow(hub, ""))),
                    "main.flow:3: template treasury has too few doorways for room a: it has 3, and "
                    "the room can have 4 links");
    hub = ENDS "room a purpose=treasure\nstart -- a -- end\na -- b through=passage,two_ways\n";
    assert_contains(refusal_of(with_kit(with_flow(hub, ""))), "too few doorways for room a");
    Sweep sweep =
        sweep_of(with_kit(with_flow(replaced(hub, "treasure", "treasure template=none"), "")));
    CHECK(next_level(&sweep) && !room_named(sweep.level, "a")->hand_made);
}

static bool is_on_spot(const Room *room, Point at, SpotUse use)
{
    for (size_t i = 0; i < room->hand_made->spots.count; i++) {
        RoomSpot spot = room->hand_made->spots.items[i];
        if (spot.use == use &&
            same_point(spot.at, (Point){at.x - room->box.left, at.y - room->box.top})) {
            return true;
        }
    }
    return false;
}

TEST(keys_levers_and_exits_lie_on_their_spots)
{
    const char *flow =
        ENDS "room a template=ossuary key=red\nroom b template=guardroom lever=bars\n"
             "start -- a -- b\nb -- c lock=red\nc -- end gate=bars\n";
    for (Sweep sweep = sweep_of(with_kit(with_flow(flow, "dungeon_depth 12\n")));
         next_level(&sweep);) {
        const Level *level = sweep.level;
        CHECK(is_on_spot(room_named(level, "a"), level->layers[LAYER_KEY].items[0].at, FOR_KEY));
        CHECK(is_on_spot(room_named(level, "b"), with_role(level, ROLE_LEVER).items[0].at,
                         FOR_LEVER));
        CHECK(is_on_spot(room_named(level, "end"), port_point(level, WAY_ON), FOR_EXIT));
    }
}

TEST(a_pack_of_several_hand_made_rooms_verifies)
{
    bake_text(with_flow(ENDS "room a template=shop\nroom b template=shrine,tomb key=red\n"
                             "start -- a -- b\na -- end lock=red\n",
                        "dungeon_depth 4\n"),
              "pack/");
    assert_string_equal(must_run("verify pack").messages, "");
}

TEST(a_key_leaves_the_spot_of_its_rooms_boss_alone)
{
    const char *flow = ENDS "room a purpose=boss key=red\nstart -- b -- a\nb -- end lock=red\n";
    for (Sweep sweep = sweep_of(with_kit(with_flow(flow, "dungeon_depth 10\n")));
         next_level(&sweep);) {
        const Room *arena = room_named(sweep.level, "a");
        CHECK(!is_on_spot(arena, sweep.level->layers[LAYER_KEY].items[0].at, FOR_MONSTER));
        CHECK(count_within(sweep.level->layers[LAYER_MONSTER], arena) > 0);
    }
}
