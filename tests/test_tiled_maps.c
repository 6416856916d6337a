// What generator 2's Tiled maps hold, read with the project's own reader of Tiled's files.
#include "tests/support/tiled_maps.h"

#define SHOP                                                                                       \
    "generator 2\nformat tmx tmj\nroom shop\nlayoutstyle rogue\nxsize 40\nysize "                  \
    "30\ndungeon_depth 1\n"
#define LEVEL "p/tiled/test/main/level1"

static const char *const ENDINGS[] = {".tmx", ".tmj"};

TEST(a_map_has_what_engines_ask_for)
{
    bake_text(SHOP, "p/");
    assert_contains(read_file(LEVEL ".tmx"), " tiledversion=\"1.8.2\" ");
    assert_contains(read_file(LEVEL ".tmj"), "\"tiledversion\":\"1.8.2\"");
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        const TmxMap *map = read_tiled_map(FORMAT(LEVEL "%s", ENDINGS[i]));
        assert_string_equal(typed_value(map->properties, "moves"), "int 8");
        assert_string_equal(typed_value(layer_named(map, "walls")->properties, "solid"),
                            "bool true");
        TmxObjects monsters = objects_with_role(map, "monster");
        CHECK(monsters.count > 0 && monsters.count == layer_named(map, "monsters")->objects.count);
        assert_string_equal(typed_value(monsters.items[0].properties, "threat"),
                            typed_value(monsters.items[0].properties, "experience"));
    }
}

TEST(the_mats_of_a_shop_are_exits_to_each_other)
{
    bake_text(SHOP, "p/");
    TmxObjects exits = objects_with_role(read_tiled_map(LEVEL ".tmj"), "exit");
    TmxObjects mats = {0};
    for (size_t i = 0; i < exits.count; i++) {
        if (text_equal(exits.items[i].name, "shop_mat")) {
            PUSH(test_arena, mats, exits.items[i]);
        }
    }
    CHECK(mats.count == 2);
    for (size_t i = 0; i < 2; i++) {
        TmxProperties own = mats.items[i].properties;
        assert_string_equal(typed_value(own, "target_map"), "string /test/main/level1");
        CHECK(same_point(point_property(own, "target"),
                         point_property(mats.items[1 - i].properties, "square")));
    }
}

TEST(each_tile_of_decor_says_what_it_is)
{
    write_file("styles/decorstyles/two.style", "chair\ntable\nbed_1\n");
    bake_text("generator 2\nformat tmx\nstyles styles\ndecorstyle two\nspecial_rooms "
              "0\ndungeon_depth 1\n",
              "p/");
    const TmxMap *map = read_tiled_map(LEVEL ".tmx");
    Strings kinds = {0};
    for (int square = 0; square < map->width * map->height; square++) {
        TmxCell cell = tmx_cell(map->tilesets, layer_named(map, "decor")->gids[square]);
        if (cell.tileset) {
            PUSH(test_arena, kinds,
                 typed_value(tmx_tile(cell.tileset, cell.id)->properties, "archetype"));
        }
    }
    strings_sort(&kinds);
    assert_contains(text_join(test_arena, kinds, ", "), "string bed_1, string chair, ");
    CHECK(strings_have(kinds, "string table"));
}

TEST(a_rooms_rectangle_is_round_its_floor)
{
    bake_text(SHOP, "p/");
    TmxObjects rooms = objects_with_role(read_tiled_map(LEVEL ".tmx"), "room");
    CHECK(rooms.count > 2);
    assert_string_equal(typed_value(rooms.items[0].properties, "template"), "string shop");
    assert_string_equal(typed_value(rooms.items[1].properties, "template"), "string ");
    assert_string_equal(typed_value(rooms.items[1].properties, "room"), "string 2");
    // The shop is 7 by 6. Its top row is all wall, and its bottom row all pavement.
    CHECK(rooms.items[0].width == DECIMAL_UNIT * 7 * 32);
    CHECK(rooms.items[0].height == DECIMAL_UNIT * 5 * 32);
}
