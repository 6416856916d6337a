// What generator 2's Tiled maps hold, read with the project's own reader of Tiled's files.
#include "art/image.h"
#include "run/picture/arrangement.h"
#include "tests/support/kits.h"
#include "tests/support/tiled_maps.h"

#define SHOP                                                                                       \
    "generator 2\nformat tmx tmj\nroom shop\nlayoutstyle rogue\nxsize 40\nysize "                  \
    "30\ndungeon_depth 1\n"
#define LEVEL "p/tiled/test/main/level1"

static const char *const ENDINGS[] = {".tmx", ".tmj"};

TEST(a_map_has_what_engines_ask_for)
{
    bake_text(SHOP, "p/");
    assert_contains(read_file(LEVEL ".tmx"), " tiledversion=\"1.10.2\" ");
    assert_contains(read_file(LEVEL ".tmj"), "\"tiledversion\":\"1.10.2\"");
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

#define SMALL_KIT WITH_KIT "format tmx tmj\nxsize 24\nysize 20\nlayoutstyle rogue\n"

static const TmxMap *bake_level(const char *more)
{
    bake_text(FORMAT(SMALL_KIT "dungeon_depth 2\n%s", more), "p/");
    return read_tiled_map(LEVEL ".tmx");
}

static uint32_t gid_at(const TmxMap *map, const char *layer, int x, int y)
{
    return layer_named(map, layer)->gids[y * map->width + x];
}

static bool is_wall(const TmxMap *map, int x, int y)
{
    return x < 0 || y < 0 || x >= map->width || y >= map->height || gid_at(map, "walls", x, y);
}

TEST(a_kits_tile_has_one_gid_whichever_tilesets_a_map_needs)
{
    write_kit("");
    write_file(
        "kit/beasts.tsx",
        FORMAT("<tileset name='beasts' tilewidth='16' tileheight='16' tilecount='64' columns='8'>"
               "<image source='tiles.png' width='128' height='128'/>%s</tileset>",
               kit_tile(5, "rat", "role=monster")));
    const TmxMap *first = bake_level("[level 2]\nmonsterstyle none\n");
    const TmxMap *second = read_tiled_map("p/tiled/test/main/level2.tmj");
    CHECK(first->tile_width == 16 && first->tilesets.count == 2 && second->tilesets.count == 1);
    CHECK(gid_at(first, "walls", 0, 0) == 66 && gid_at(second, "walls", 0, 0) == 66);
    TmxObject rat = objects_with_role(first, "monster").items[0];
    assert_string_equal(rat.class_name, "rat");
    CHECK(rat.cell.id == 5 && text_equal(rat.cell.tileset->name, "beasts"));
    CHECK(same_files("kit/tiles.png", "p/tiled/kit/tiles.png"));
    assert_contains(read_file("p/tiled/test/main/main.tmx.world"), "\"width\":384,\"height\":320");
}

TEST(every_type_of_property_reaches_the_object_in_both_syntaxes)
{
    write_kit("<tile id='9' type='r&amp;t'><properties><property name='role' value='monster'/>"
              "<property name='hit_points' type='int' value='7'/>"
              "<property name='speed' type='float' value='1.2345678'/>"
              "<property name='flies' type='bool' value='true'/>"
              "<property name='glow' type='color' value='#80ff0000'/>"
              "<property name='cry' type='file' value='cry.ogg'/>"
              "<property name='&quot;a&lt;'>two\nlines</property>"
              "<property name='drop' type='class' propertytype='Drop'><properties>"
              "<property name='count' type='int' value='3'/></properties></property>"
              "<property name='moods' type='list'><item value='calm'/></property>"
              "</properties><animation><frame tileid='8' duration='90'/></animation>"
              "<objectgroup id='2'><object id='1' x='1.5' y='2'><polygon points='0,0 3,-1.25 "
              "4,4'/></object></objectgroup></tile>");
    bake_level("");
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        TmxObject rat =
            objects_with_role(read_tiled_map(FORMAT(LEVEL "%s", ENDINGS[i])), "monster").items[0];
        const char *names[] = {"threat", "hit_points", "speed", "flies", "glow", "cry", "\"a<"};
        for (size_t n = 0; n < COUNT_OF(names); n++) {
            names[n] = typed_value(rat.properties, names[n]);
        }
        assert_string_equal(text_join(test_arena, (Strings){names, COUNT_OF(names), 0}, "|"),
                            "int 1|int 7|float 1.2345678|bool true|color #80ff0000|"
                            "file ../../kit/cry.ogg|string two\nlines");
        assert_string_equal(rat.class_name, "r&t");
        assert_string_equal(tmx_property(rat.properties, "drop")->custom_type, "Drop");
        assert_string_equal(typed_value(tmx_property(rat.properties, "drop")->members, "count"),
                            "int 3");
        assert_string_equal(tmx_property(rat.properties, "moods")->members.items[0].text, "calm");
        const TmxTile *tile = tmx_tile(rat.cell.tileset, 9);
        CHECK(tile->animation.count == 1 && tile->animation.items[0].milliseconds == 90);
        CHECK(tile->collision->objects.items[0].points.items[1].y == -DECIMAL_UNIT * 5 / 4);
    }
    // The reader fills in what an object inherits, but an engine may not.
    CHECK(json_property(
        json_object_with(parse_json(read_file(LEVEL ".tmj")), "monsters", "flies", "true"),
        "drop"));
}

TEST(what_a_kits_chest_holds_is_an_object_with_its_own_properties)
{
    write_kit(FORMAT("%s%s", kit_tile(8, "box", "role=chest"),
                     kit_tile(9, "gem", "role=item carats:int=4")));
    TmxObjects gems = objects_with_role(bake_level(""), "item");
    CHECK(gems.count && !gems.items[0].visible);
    assert_contains(typed_value(gems.items[0].properties, "holder"), "object ");
    assert_string_equal(typed_value(gems.items[0].properties, "carats"), "int 4");
}

// Tile 16 + N has the material at the places that N's bits name, clockwise from `first_place`.
static const char *wall_set(const char *type, int first_place)
{
    Buffer xml = {.arena = test_arena};
    buffer_format(&xml,
                  "<wangsets><wangset name='rock' type='%s' tile='-1'>%s<wangcolor name='rock' "
                  "color='#ff0000' tile='-1' probability='1'/>",
                  type, kit_properties("role=wall"));
    for (int shape = 0; shape < 16; shape++) {
        buffer_format(&xml, "<wangtile tileid='%d' wangid='", 16 + shape);
        for (int place = 0; place < TMX_PLACES; place++) {
            buffer_format(&xml, "%s%d", place ? "," : "",
                          place % 2 == first_place && shape >> place / 2 & 1);
        }
        buffer_add_text(&xml, "'/>");
    }
    return FORMAT("%s</wangset></wangsets>", buffer_string(&xml));
}

TEST(an_edge_sets_tiles_fit_their_neighbours)
{
    write_kit(wall_set("edge", TMX_TOP));
    const TmxMap *map = bake_level("wallstyle rock\n");
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            int shape = is_wall(map, x, y - 1) | is_wall(map, x + 1, y) << 1 |
                        is_wall(map, x, y + 1) << 2 | is_wall(map, x - 1, y) << 3;
            trying("%d,%d", x, y);
            CHECK(!is_wall(map, x, y) || !shape ||
                  gid_at(map, "walls", x, y) == 17U + (unsigned)shape);
        }
    }
    CHECK(read_tiled_map(LEVEL ".tmj")
              ->tilesets.items[0]
              .tileset->terrain_sets.items[0]
              .tiles.count == 16);
}

TEST(a_corner_set_is_drawn_on_a_layer_that_is_shifted_by_half_a_square)
{
    write_kit(wall_set("corner", TMX_TOP_RIGHT));
    const TmxMap *map = bake_level("wallstyle rock\n");
    TmxPoint offset = layer_named(map, "rock corners")->offset;
    CHECK(offset.x == -8 * DECIMAL_UNIT && offset.y == offset.x &&
          !layer_named(map, "walls")->opacity);
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            int shape = is_wall(map, x, y - 1) | is_wall(map, x, y) << 1 |
                        is_wall(map, x - 1, y) << 2 | is_wall(map, x - 1, y - 1) << 3;
            trying("%d,%d", x, y);
            assert_int_equal(gid_at(map, "rock corners", x, y), shape ? 17 + shape : 0);
        }
    }
    CHECK(gid_at(map, "wall tiles", map->width - 1, 3) == 32 && !gid_at(map, "wall tiles", 0, 3));
    must_run("verify p");
}

static const char CELL[] = "#######\n#.....#\n#.m.n.#\n#.....#\n#######\n";

// Its rectangle is round its floor of 5 by 3 squares, and the one opening in its wall.
static Point corner_of_cell(const TmxMap *map)
{
    int art = 0;
    while (art + 1 < map->width * map->height && !layer_named(map, "things")->gids[art]) {
        art++;
    }
    Point corner = {art % map->width - 2, art / map->width - 2};
    TmxObject room = objects_with_role(map, "room").items[0];
    const Decimal side = 16 * DECIMAL_UNIT;
    assert_string_equal(typed_value(room.properties, "template"), "string cell");
    CHECK(room.width + room.height == (5 + 3 + 1) * side);
    CHECK(room.at.x <= (corner.x + 1) * side && room.at.x + room.width >= (corner.x + 6) * side);
    CHECK(room.at.y <= (corner.y + 1) * side && room.at.y + room.height >= (corner.y + 4) * side);
    return corner;
}

TEST(a_rooms_art_and_the_teams_objects_move_with_it)
{
    write_full_kit(kit_tile(23, "statue", "role=decor blocks:bool=true"));
    write_room(
        "cell", CELL, "",
        FORMAT("<object id='7' type='light' x='24.5' y='24'>%s<point/></object>"
               "<object id='9' type='patrol' x='16' y='16'><polyline points='0,0 32,0'/></object>"
               "<object id='3' type='note' x='16' y='16' width='9' height='9'><text wrap='1'>a "
               "&lt; b</text></object>",
               kit_properties("follows:object=9")));
    bake_level("room cell\n");
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        const TmxMap *map = read_tiled_map(FORMAT(LEVEL "%s", ENDINGS[i]));
        Point corner = corner_of_cell(map);
        CHECK(gid_at(map, "things", corner.x + 2, corner.y + 2) == 23);
        CHECK(gid_at(map, "walls", corner.x + 4, corner.y + 2) == 24);
        const TmxObject *own = layer_named(map, "marks")->objects.items;
        CHECK(layer_named(map, "marks")->objects.count == 3 && own[0].shape == TMX_POINT);
        CHECK(own[0].at.x == DECIMAL_UNIT * (corner.x * 32 + 49) / 2 && own[1].points.count == 2);
        assert_string_equal(typed_value(own[0].properties, "follows"),
                            FORMAT("object %d", own[1].id));
        assert_string_equal(own[2].text->text, "a < b");
    }
}

static const char *tile_object(int id, int tile, Point at, const char *properties)
{
    return FORMAT("<object id='%d' gid='%d' x='%d' y='%d' width='16' height='16'>%s</object>", id,
                  tile + 1, at.x * 16, at.y * 16 + 16, kit_properties(properties));
}

TEST(levers_gates_and_one_way_squares_say_how_they_work)
{
    write_full_kit("");
    write_room("cell", "#######\n#...###\n#.....#\n#...###\n#######\n", "",
               FORMAT("%s%s%s<object id='4' type='doorway' x='0' y='32' width='16' height='16'/>",
                      tile_object(1, 16, (Point){1, 1}, "wire=red"),
                      tile_object(2, 17, (Point){4, 2}, "wire=red"),
                      tile_object(3, 18, (Point){2, 1}, "direction=east")));
    const TmxMap *map = bake_level("room cell\n");
    const char *wire = typed_value(objects_with_role(map, "lever").items[0].properties, "wire");
    assert_contains(wire, "red");
    assert_string_equal(typed_value(objects_with_role(map, "gate").items[0].properties, "wire"),
                        wire);
    assert_string_equal(
        typed_value(objects_with_role(map, "oneway").items[0].properties, "direction"),
        "string east");
    must_run("verify p");
}

// The tests' kit gives each tile a colour of its own.
TEST(a_picture_is_in_the_kits_art)
{
    write_full_kit("");
    write_room("cell", CELL, "", "");
    Point corner = corner_of_cell(bake_level("room cell\ndecorstyle none\nmonsterstyle none\n"));
    must_run("show test.manifest main:1 --png built.png");
    must_run("show p main:1 --png shipped.png");
    CHECK(same_files("built.png", "shipped.png"));
    Image image;
    CHECK(image_from_png(test_arena, read_bytes("built.png"), &image));
    Color art = *image_at(&image, SHEET_MARGIN + (corner.x + 2) * 32 + 2,
                          SHEET_MARGIN + CAPTION_HEIGHT + (corner.y + 2) * 32 + 2);
    CHECK(art.red == 22 % 8 * 32 && art.green == 22 / 8 * 32 && art.blue == 128);
}
