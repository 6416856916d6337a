// Hand-made rooms, fountains and side dungeons.
#include "crossfire/read_map.h"
#include "tests/support/levels.h"

static void check_every_room(const char *game, size_t at_least)
{
    Strings names = open_assets(game, NULL)->style_names[STYLE_ROOM];
    CHECK(names.count >= at_least);
    for (size_t i = 0; i < names.count; i++) {
        const char *manifest = FORMAT("room %s\ndungeon_depth 25\nxsize 10..30\nysize "
                                      "10..30\nexpand2x 0..1\ntreasureoptions 0..31\n",
                                      names.items[i]);
        for (Sweep sweep = sweep_of_plan(plan_of(manifest, game)); next_level(&sweep);) {
            const HandMadeRoom *room = sweep.plan.shape.room;
            CHECK(room && text_equal(room->name, names.items[i]));
            assert_int_equal(sweep.level->layers[LAYER_ROOM].count, room->entities.count);
        }
    }
}

TEST(every_built_in_room_is_proven_in_any_level)
{
    check_every_room(NULL, 6);
}

TEST(every_stock_room_is_proven_in_any_level)
{
    check_every_room(need_game(), 35);
}

static const char *const WITH_TEAM_ROOM = "styles mine\nroom den\nxsize 20\nysize 20\n";

TEST(a_teams_room_is_rewired_and_brings_its_shop_header)
{
    const char *room =
        drawn_map("#####\n#.l.#\n##+##\n", "l sign; connected 32001; arch key; connected 7; end\n");
    write_file("mine/specialmaps/den", replaced(room, "arch map\n", "arch map\nshopgreed 2.5\n"));
    bake_text(WITH_TEAM_ROOM, "pack/");
    const char *level = read_file("pack/maps/test/main/level1");
    assert_contains(level, "\nconnected 1\narch key\nconnected 2\n");
    assert_string_equal(object_field(parse_map(level)->header, "shopgreed"), "2.5");
    assert_contains(read_file("pack/levels.jsonl"), "\"room\": \"den\"");
    must_run("verify pack --rebuild");
}

TEST(a_sealed_pocket_is_the_authors_business_only_inside_the_room)
{
    write_file("mine/specialmaps/den", drawn_map("###\n#.#\n###\n", ""));
    assert_string_equal(bake_text(WITH_TEAM_ROOM, "pack/").messages, "");
    const char *level = read_file("pack/maps/test/main/level1");
    Scene unmarked =
        hand_map_of(test_arena, parse_map(replaced(level, ROOM_MARK, "Note: ")))->scene;
    Scene marked = hand_map_of(test_arena, parse_map(level))->scene;
    CHECK(prove(test_arena, &unmarked).fault && !prove(test_arena, &marked).fault);
}

TEST(a_room_that_cannot_be_proven_is_left_out_with_a_warning)
{
    static const char *const BAD[][2] = {
        {"c chest\n", "at 1,1: chest can be out of reach"},
        {"c stair_down; slaying /!\n", "does not lead to a fixed map"},
        {"c orc; face nothing.111\n", "unknown face"},
        {"c demon_lord\n", "outside it"},
    };
    for (size_t i = 0; i < COUNT_OF(BAD); i++) {
        write_file("mine/specialmaps/den", drawn_map("###\n#c#\n###\n", BAD[i][0]));
        const char *messages = bake_text(WITH_TEAM_ROOM, "pack/").messages;
        assert_contains(messages, "warning: the room is left out");
        assert_contains(messages, BAD[i][1]);
        assert_lacks(read_file("pack/maps/test/main/level1"), ROOM_MARK);
    }
}

TEST(a_named_room_that_does_not_fit_names_the_size_that_would)
{
    write_file("mine/specialmaps/den", drawn_map(".....\n.....\n", ""));
    assert_contains(refusal_of("styles mine\nroom den\nxsize 12\nsymmetry 1\n"),
                    "the room den is 14x11");
    assert_contains(refusal_of("room shrin\n"), "did you mean 'shrine'");
}

TEST(percentages_are_met)
{
    LevelPlans plans = level_plans("dungeon_depth 2000\nxsize 30\nysize 30\nspecial_rooms "
                                   "25\nfountains 50\nside_dungeons 10\n");
    int rooms = 0;
    int fountains = 0;
    int sides = 0;
    for (size_t i = 0; i < plans.count; i++) {
        rooms += plans.items[i].shape.room != NULL;
        fountains += plans.items[i].styles.fountains != NULL;
        sides += plans.items[i].side != NULL;
    }
    assert_in_range(rooms, 440, 560);
    assert_in_range(fountains, 930, 1070);
    assert_in_range(sides, 160, 240);
}

TEST(a_fountain_looks_like_one_and_cannot_be_picked_up)
{
    for (Sweep sweep = sweep_of("dungeon_depth 100\nxsize 10..20\nysize 10..20\nfountains 100\n");
         next_level(&sweep);) {
        const PlacedList *fixtures = &sweep.level->layers[LAYER_FIXTURE];
        const Object *water = object_of(fixtures->items[fixtures->count - 1].entity);
        assert_string_not_equal(water->archetype->name, "fountain");
        assert_string_equal(water->traits.face, "fountain.111");
        CHECK(object_has(water, TRAIT_FIXED));
    }
}

TEST(a_side_dungeon_is_linked_both_ways_and_indexed_with_its_parent)
{
    Result bake =
        bake_text("dungeon_depth 12\nside_dungeons 100\ntreasureoptions 15\n", "pack/ --json");
    assert_int_equal(json_int(parse_json(bake.output), "levels"), 24);
    Strings lines = lines_of(read_file("pack/levels.jsonl"));
    for (int number = 1; number <= 12; number++) {
        const char *path = FORMAT("/test/main/level%d", number);
        const MapFile *side = read_map(FORMAT("pack/maps%s-side", path));
        const PlacedObject *down =
            exit_to(read_map(FORMAT("pack/maps%s", path)), FORMAT("%s-side", path));
        const PlacedObject *up = exit_to(side, path);
        CHECK(down && up);
        CHECK(same_point((Point){down->object->traits.hp, down->object->traits.sp}, up->at));
        CHECK(same_point((Point){up->object->traits.hp, up->object->traits.sp}, down->at));
        CHECK(!json_object_get(parse_json(lines.items[2 * (size_t)number - 2]), "parent"));
        assert_string_equal(json_text(parse_json(lines.items[2 * (size_t)number - 1]), "parent"),
                            path);
    }
    must_run("verify pack --rebuild");
    assert_contains(must_run("show test.manifest main:3-side").output, "/test/main/level3-side: ");
}

TEST(rerolling_a_level_keeps_its_side_dungeon)
{
    const char *manifest = "dungeon_depth 2\nside_dungeons 100\n";
    bake_text(manifest, "before/");
    bake_text(FORMAT("%s[level 1]\nreroll 1\n", manifest), "after/");
    const char *before = read_file("before/maps/test/main/level1-side");
    const char *after = read_file("after/maps/test/main/level1-side");
    CHECK(!same_files("before/maps/test/main/level1", "after/maps/test/main/level1"));
    assert_string_equal(strstr(strstr(before, "\nsp "), "\nend"),
                        strstr(strstr(after, "\nsp "), "\nend"));
}
