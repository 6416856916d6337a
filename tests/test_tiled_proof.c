// `verify` proves the Tiled maps that a pack ships.
#include "tests/support/kits.h"
#include "tests/support/tiled_maps.h"

#define LOCKED                                                                                     \
    "xsize 24\nysize 20\nlayoutstyle onion\ndungeon_depth 3\nspecial_rooms 0\ntreasureoptions "    \
    "concentrated doored\n"
#define FILE_2 "p/tiled/test/main/level2.tmj"

static json_t *baked_level(const char *manifest, const char *formats)
{
    bake_text(manifest, FORMAT("p/ --format %s", formats));
    const char *verdict = must_run("verify p").output;
    assert_contains(verdict, "3 of 3 levels proven, 4 links checked");
    assert_lacks(verdict, "not checked");
    return parse_json(read_file(FILE_2));
}

static const char *faults_with(const json_t *map)
{
    write_json(FILE_2, map);
    repair_hashes("p");
    return must_end_in(DP_CHECK_FAILED, "verify p").messages;
}

static void wall_in(json_t *map, Point at, bool corners_too)
{
    for (int i = 0; i < 9; i++) {
        if (i != 4 && (corners_too || i % 2)) {
            set_tile(map, "walls", (Point){at.x + i % 3 - 1, at.y + i / 3 - 1},
                     json_int(json_array_get(json_object_get(map, "tilesets"), 0), "firstgid"));
        }
    }
}

static Point way_on(json_t *map)
{
    return json_square(json_object_with(map, "exits", "way", "\"on\""));
}

static void set_property(json_t *owner, const char *name, json_t *value)
{
    CHECK(json_object_set_new(json_property(owner, name), "value", value) == 0);
}

static const char *const GAMES[] = {"", "generator 2\n", WITH_KIT};

TEST(a_lock_whose_key_is_gone_is_a_fault_in_any_game)
{
    write_full_kit("");
    for (size_t i = 0; i < COUNT_OF(GAMES); i++) {
        trying("%s", GAMES[i]);
        json_t *map = baked_level(FORMAT("%s" LOCKED, GAMES[i]), "tmj");
        json_array_clear(json_object_get(json_layer(map, "keys"), "objects"));
        assert_contains(faults_with(map), "tiled/test/main/level2.tmj: at ");
    }
}

TEST(a_way_on_that_is_walled_in_is_a_fault_even_beside_a_hand_made_room)
{
    for (size_t i = 0; i < 2; i++) {
        json_t *map = baked_level(
            FORMAT("%sxsize 40\nysize 30\nlayoutstyle rogue\ndungeon_depth 3\nroom shop\n",
                   GAMES[i]),
            "tmj");
        wall_in(map, way_on(map), true);
        assert_contains(faults_with(map), "level2.tmj: at ");
    }
}

TEST(generator_1s_floor_may_be_cut_off_only_where_the_level_has_a_room)
{
    json_t *map = baked_level(
        "xsize 20\nysize 20\nlayoutstyle snake\ndungeon_depth 3\nspecial_rooms 0\n", "tmj");
    set_tile(map, "walls", (Point){0, 0}, 0);
    wall_in(map, (Point){1, 1}, false);
    set_tile(map, "walls", (Point){1, 1}, 1);
    assert_contains(faults_with(map), "level2.tmj: at ");
}

TEST(a_map_is_proven_under_its_own_moves)
{
    write_kit("");
    json_t *map =
        baked_level(WITH_KIT "xsize 20\nysize 20\nlayoutstyle maze\ndungeon_depth 3\n", "tmj");
    // The corner square of the frame touches the floor only diagonally.
    set_tile(map, "walls", (Point){0, 0}, 0);
    set_tile(map, "walls", (Point){1, 1}, 0);
    assert_contains(faults_with(map), "level2.tmj: at 0,0: ");
    set_property(map, "moves", json_integer(8));
    write_json(FILE_2, map);
    repair_hashes("p");
    assert_lacks(run("verify p").messages, "at 0,0");
}

TEST(an_exit_must_arrive_where_the_index_says)
{
    write_full_kit("");
    json_t *map = baked_level(WITH_KIT LOCKED, "tmj");
    set_property(json_object_with(map, "exits", "way", "\"on\""), "target_x", json_integer(0));
    const char *faults = faults_with(map);
    assert_contains(faults, "is not in levels.jsonl");
    assert_contains(faults, "does not arrive on the entry or an exit of that level");
}

TEST(a_quests_key_must_be_somewhere_in_the_chain)
{
    write_full_kit("");
    bake_text(WITH_KIT "xsize 30\nysize 30\ndungeon_depth 3\nquest seals 2\ntreasureoptions "
                       "concentrated\nformat tmj\n",
              "p/");
    must_run("verify p");
    json_t *map = parse_json(read_file(FILE_2));
    CHECK(json_array_size(json_object_get(json_layer(map, "keys"), "objects")) > 0);
    json_array_clear(json_object_get(json_layer(map, "keys"), "objects"));
    assert_contains(faults_with(map), "seal");
}

TEST(a_sound_tiled_map_must_still_agree_with_the_other_formats)
{
    static const char *const PAIRS[][2] = {{"crossfire,tmj", "maps/test/main/level2"},
                                           {"tmx,tmj", "tiled/test/main/level2.tmx"}};
    for (size_t i = 0; i < COUNT_OF(PAIRS); i++) {
        json_t *map = baked_level("generator 2\n" LOCKED, PAIRS[i][0]);
        json_t *sound = parse_json(read_file(FILE_2));
        set_tile(map, "walls", (Point){0, 5}, 0);
        assert_contains(faults_with(map),
                        FORMAT("level2.tmj: its walls are not the same as in %s", PAIRS[i][1]));
        set_property(json_object_with(sound, "exits", "way", "\"on\""), "target_map",
                     json_string("/elsewhere"));
        assert_contains(faults_with(sound), FORMAT("is not in %s", PAIRS[i][1]));
        json_array_clear(json_object_get(json_layer(sound, "chests"), "objects"));
        json_array_clear(json_object_get(json_layer(sound, "traps"), "objects"));
        assert_contains(faults_with(sound), "its doors, keys, chests or monsters are not the same");
    }
}

TEST(a_map_that_is_missing_stray_or_unreadable_is_named)
{
    baked_level(LOCKED, "crossfire,tmx,tmj");
    must_shell("cd p && mv tiled/test/main/level3.tmx tiled/test/main/level4.tmx && sed -i "
               "s/level3.tmx/level4.tmx/ SHA256SUMS");
    const char *faults = faults_with(parse_json("{\"type\":\"map\"}"));
    assert_contains(faults, "lists /test/main/level3, which the pack lacks as tmx");
    assert_contains(faults, "level4.tmx: is neither a level");
    assert_contains(faults, "level2.tmj: line 1: ");
}
