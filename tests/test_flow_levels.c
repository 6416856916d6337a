// Levels that are laid out from flows.
#include "tests/support/flows.h"

#include "core/boxes.h"
#include "model/rooms.h"
#include "stages/layout/layout.h"

#include <stdlib.h>

// "arena-end arena-hall ...", as the squares join them and whatever the layout claims.
static const char *links_on_grid(const Level *level)
{
    Level copy = *level;
    copy.connections.count = copy.connections.capacity = 0;
    connect_rooms(&copy);
    Strings links = {0};
    for (size_t i = 0; i < copy.connections.count; i++) {
        const char *one = level->rooms.items[copy.connections.items[i].one].name;
        const char *other = level->rooms.items[copy.connections.items[i].other].name;
        PUSH(test_arena, links,
             strcmp(one, other) < 0 ? FORMAT("%s-%s", one, other) : FORMAT("%s-%s", other, one));
    }
    strings_sort(&links);
    return text_join(test_arena, links, " ");
}

static void check_castle(const Level *level)
{
    assert_int_equal(level->rooms.count, 7);
    assert_string_equal(links_on_grid(level), "arena-end arena-hall cellar-crypt cellar-hall "
                                              "hall-start hall-vault start-vault");
    CHECK(box_contains(room_named(level, "start")->box, port_point(level, WAY_BACK)));
    CHECK(box_contains(room_named(level, "end")->box, port_point(level, WAY_ON)));
    CHECK(count_within(with_role(level, ROLE_KEY), room_named(level, "vault")) >= 2);
    assert_int_equal(count_within(with_role(level, ROLE_LEVER), room_named(level, "cellar")), 1);
    assert_int_equal(with_role(level, ROLE_GATE).count, 1);
    assert_int_equal(with_role(level, ROLE_ONEWAY).count, 1);
    int locks = 0;
    int hidden_and_kept = 0;
    PlacedList doors = with_role(level, ROLE_DOOR);
    for (size_t i = 0; i < doors.count; i++) {
        const Entity *door = doors.items[i].entity;
        locks += door->lock && !box_contains(room_named(level, "end")->box, doors.items[i].at);
        hidden_and_kept += entity_has(door, ENTITY_HIDDEN) && entity_has(door, ENTITY_KEEPS_KEY);
    }
    assert_int_equal(locks, 2);
    assert_int_equal(hidden_and_kept, 1);
}

TEST(a_level_has_exactly_its_flow_whatever_else_is_asked_for)
{
    static const char *const KEYS_TRIED[] = {
        "",
        "corridor_width 2..3\nmoves 4\n",
        "side_dungeons 100\nfountains 100\nspecial_rooms 100\n",
        "quest seals 3 boss\n",
        "ornamentstyle crypt\ntreasureoptions 0\nsymmetry 4\n",
        "room shrine\n",
        "xsize 70\nysize 60\n"};
    for (size_t i = 0; i < 2 * COUNT_OF(KEYS_TRIED); i++) {
        const char *manifest = with_flow(CASTLE, FORMAT("dungeon_depth 8\n%s", KEYS_TRIED[i / 2]));
        if (i % 2) {
            manifest = with_kit(strstr(manifest, "shrine") ? replaced(manifest, "shrine", "library")
                                                           : manifest);
        }
        for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
            if (!sweep.plan.parent) {
                check_castle(sweep.level);
            }
        }
    }
}

TEST(a_link_has_a_door_for_each_of_its_fields_in_one_order)
{
    const char *flow = ENDS "room a key=red item=lamp lever=bars\nstart -- a\n"
                            "start -> end lock=red gate=bars needs=lamp hidden=yes\n";
    for (int has_kit = 0; has_kit < 2; has_kit++) {
        const char *manifest = with_flow(flow, "dungeon_depth 6\ncorridor_width 1..3\n");
        bake_text(has_kit ? with_kit(manifest) : manifest, "pack/");
        assert_string_equal(must_run("verify pack").messages, "");
        const char *shown = must_run("show pack main:1").output;
        CHECK(strstr(shown, "Take the lamp") && strstr(shown, "Take the red key") &&
              strstr(shown, "Pull the bars lever"));
        for (Sweep sweep = sweep_of(read_file("test.manifest")); next_level(&sweep);) {
            Point gate = with_role(sweep.level, ROLE_GATE).items[0].at;
            Strings met = {0};
            PlacedList doors = sweep.level->layers[LAYER_DOOR];
            for (const Placed *door = doors.items; door != LIST_END(doors); door++) {
                const Entity *entity = door->entity;
                int steps = abs(door->at.x - gate.x) + abs(door->at.y - gate.y);
                if (entity->role == ROLE_ONEWAY || entity_has(entity, ENTITY_HIDDEN)) {
                    PUSH(test_arena, met,
                         FORMAT("%d%s", steps,
                                entity_has(entity, ENTITY_KEEPS_KEY) ? " item"
                                : entity->lock                       ? " key"
                                                                     : ""));
                }
            }
            assert_string_equal(text_join(test_arena, met, ", "), "0, 1 item, 2 key, 3");
        }
    }
}

TEST(chance_via_and_through_are_drawn_for_each_level)
{
    int shops = 0;
    int by_rooms[12] = {0};
    const char *flow = ENDS "room shop chance=30\nstart -- shop\nstart -- mid via=1..3\n"
                            "mid -> end through=respite\n";
    for (Sweep sweep = sweep_of(with_flow(flow, "dungeon_depth 150\n")); next_level(&sweep);) {
        bool has_shop = room_named(sweep.level, "shop");
        shops += has_shop;
        by_rooms[sweep.level->rooms.count - has_shop]++;
        assert_int_equal(with_role(sweep.level, ROLE_ONEWAY).count, 1);
    }
    assert_in_range(shops, 30, 60);
    CHECK(by_rooms[6] && by_rooms[9] &&
          by_rooms[6] + by_rooms[7] + by_rooms[8] + by_rooms[9] == 150);
}

TEST(a_generated_room_has_its_size)
{
    const char *manifest =
        with_flow(ENDS "room hall size=12..13\nstart -- hall -- end\n", "dungeon_depth 20\n");
    for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
        assert_in_range(box_width(room_named(sweep.level, "hall")->box), 12, 13);
        assert_in_range(box_height(room_named(sweep.level, "hall")->box), 12, 13);
    }
}

TEST(a_size_that_is_too_small_names_one_that_fits)
{
    write_file("m", with_flow(CASTLE, "xsize 15\nysize 15\ndungeon_depth 5\n"));
    const char *messages = must_end_in(DP_ERROR, "bake m -o pack/").messages;
    const char *named = strstr(messages, "m:4: xsize 15 is too small for flow main: ");
    CHECK(named);
    Slice size = slice_of(strstr(named, "main: ") + strlen("main: "));
    int width = (int)slice_leading_int(slice_word(&size, "x"));
    int height = (int)slice_leading_int(slice_word(&size, "x"));
    for (Sweep sweep = sweep_of(
             with_flow(CASTLE, FORMAT("xsize %d\nysize %d\ndungeon_depth 5\n", width, height)));
         next_level(&sweep);) {
        CHECK(sweep.grid->width == width && sweep.grid->height == height);
    }
}

TEST(a_plain_room_of_a_flow_is_never_made_a_treasury)
{
    const char *flow = ENDS "start -- end\nstart -- a -- b -- c\n";
    for (Sweep sweep = sweep_of(with_flow(flow, "dungeon_depth 10\n")); next_level(&sweep);) {
        for (size_t i = 0; i < sweep.level->rooms.count; i++) {
            assert_string_not_equal(sweep.level->rooms.items[i].purpose, "treasure");
        }
    }
}

static int64_t threat_within(const Level *level, const char *room)
{
    int64_t threat = 0;
    PlacedList monsters = level->layers[LAYER_MONSTER];
    for (const Placed *monster = monsters.items; monster != LIST_END(monsters); monster++) {
        threat +=
            box_contains(room_named(level, room)->box, monster->at) ? monster->entity->threat : 0;
    }
    return threat;
}

TEST(threat_rises_along_the_way_that_a_player_must_take)
{
    // The lair lies next to the entrance, and can be entered only after all the rest.
    const char *flow =
        ENDS "room lair purpose=boss\nroom far key=red\nroom early purpose=fight\n"
             "start -- early\nearly -- far via=5\nstart -- lair lock=red\nlair -- end\n";
    write_file("styles/monsterstyles/own.style", "orc exp=1\nogre exp=5\ntroll exp=30\n");
    for (Sweep sweep =
             sweep_of(with_flow(flow, "monsterstyle own\nthreat 100\ndungeon_depth 12\n"));
         next_level(&sweep);) {
        int64_t early = threat_within(sweep.level, "early");
        CHECK(early > 0 && threat_within(sweep.level, "lair") >= 30);
    }
}

TEST(keys_that_a_flow_leaves_without_effect_are_pointed_out)
{
    const char *flow = ENDS "start -- end\n";
    write_file("m", with_flow(flow, "symmetry 2\nexpand2x yes\nspecial_rooms 50\n"));
    assert_int_equal(count_in(must_run("plan m").messages, "is laid out from a flow"), 3);
    write_file("m", with_flow(flow, "symmetry 1\nexpand2x no\nspecial_rooms 0\n"));
    assert_string_equal(must_run("plan m").messages, "");
    write_file("m", with_flow(flow, "[level 1]\nlayoutstyle maze\nsymmetry 2\n"));
    assert_lacks(must_run("plan m").messages, "is laid out from a flow");
}

TEST(a_role_that_a_kit_lacks_is_an_error_in_a_flow_and_off_in_cyclic_levels)
{
    const char *manifest = with_kit(with_flow(CASTLE, ""));
    const char *tiles = read_file("kit/fixtures.tsx");
    write_file("kit/fixtures.tsx", replaced(tiles, "value=\"lever\"", "value=\"sign\""));
    assert_contains(refusal_of(manifest), "main.flow:4: this needs the role lever");
    size_t one_ways = 0;
    for (Sweep sweep = sweep_of(with_kit("generator 2\nlayoutstyle cyclic\ndungeon_depth 20\n"));
         next_level(&sweep);) {
        assert_int_equal(with_role(sweep.level, ROLE_GATE).count, 0);
        one_ways += with_role(sweep.level, ROLE_ONEWAY).count;
    }
    CHECK(one_ways > 0);
}

TEST(a_quest_key_is_never_behind_a_door_that_a_wasted_key_keeps_shut)
{
    const char *flow = "room start purpose=entrance key=small\nroom end purpose=exit\n"
                       "start -- hall -- end\nhall -- left lock=small\nhall -- right lock=small\n";
    for (Sweep sweep = sweep_of(with_flow(flow, "count 15\ndungeon_depth 2\nquest seals 1\n"));
         next_level(&sweep);) {
        if (sweep.plan.quest.key.code && !sweep.plan.parent) {
            assert_int_equal(
                count_within(with_role(sweep.level, ROLE_KEY), room_named(sweep.level, "hall")), 1);
        }
    }
}

TEST(the_narrower_of_flow_and_layoutstyle_wins)
{
    LevelPlans plans =
        level_plans("generator 2\ndungeon_depth 4\nlayoutstyle maze\n[chain a]\nflow gambit\n"
                    "[level 2..3]\nlayoutstyle onion\n[level 3]\nflow two_ways\n"
                    "[level 4]\nflow none\n");
    static const char *const EXPECTED[] = {"flow", "onion", "flow", "maze"};
    for (size_t i = 0; i < COUNT_OF(EXPECTED); i++) {
        assert_string_equal(plans.items[i].shape.layout->name, EXPECTED[i]);
    }
}
