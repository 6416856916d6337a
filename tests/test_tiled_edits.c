// A kit's level that was baked, changed in Tiled, and named by the key `file`.
#include "tests/support/kits.h"
#include "tests/support/tiled_maps.h"

#define CHAIN                                                                                      \
    WITH_KIT "format tmj\nxsize 24\nysize 20\nlayoutstyle onion\ndungeon_depth "                   \
             "3\ntreasureoptions concentrated doored\n"
#define EDITED CHAIN "[level 2]\nfile edits/two.tmj\n"
#define FILE_2 "p/tiled/test/main/level2.tmj"

static json_t *baked_level(void)
{
    write_full_kit("");
    bake_text(CHAIN, "p/");
    return parse_json(read_file(FILE_2));
}

static json_t *baked_again(const json_t *map)
{
    write_json("edits/two.tmj", map);
    bake_text(EDITED, "p/");
    must_run("verify p --rebuild");
    return parse_json(read_file(FILE_2));
}

// A square of floor with nothing on it or round it, which a change cannot make a bottleneck of.
static Point open_square(json_t *map)
{
    write_json("p/tiled/test/main/copy.tmj", map);
    const TmxMap *read = read_tiled_map("p/tiled/test/main/copy.tmj");
    must_shell("rm p/tiled/test/main/copy.tmj");
    uint32_t *taken = arena_copy(test_arena, layer_named(read, "walls")->gids,
                                 (size_t)read->width * (size_t)read->height * sizeof(uint32_t));
    for (size_t i = 0; i < read->layers.count; i++) {
        for (size_t n = 0; n < read->layers.items[i].objects.count; n++) {
            TmxPoint at = read->layers.items[i].objects.items[n].at;
            taken[(at.y / DECIMAL_UNIT - 1) / 16 * read->width + at.x / DECIMAL_UNIT / 16] = 1;
        }
    }
    for (int square = read->width + 1; square < read->width * (read->height - 1) - 1; square++) {
        uint32_t near = 0;
        for (int i = 0; i < 9; i++) {
            near |= taken[square + (i / 3 - 1) * read->width + i % 3 - 1];
        }
        if (!near) {
            return (Point){square % read->width, square / read->width};
        }
    }
    FAIL("the level has no open space");
}

static void add_object(json_t *map, const char *layer, const char *object)
{
    json_array_append(json_object_get(json_layer(map, layer), "objects"), parse_json(object));
}

TEST(a_level_that_was_not_changed_comes_out_as_it_was)
{
    static const char *const ENDINGS[] = {"tmx", "tmj"};
    must_shell("cp -r %s starter", project_file("manifests/starter/kit"));
    const char *manifest =
        "generator 2\nkit starter\nxsize 36\nysize 30\ndungeon_depth 3\nquest seals "
        "2 boss\ntreasureoptions concentrated keyed hidden trapped\n[level 2]\nroom library\n";
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        bake_text(manifest, FORMAT("p/ --format %s", ENDINGS[i]));
        const char *folder = "file p/tiled/test/main";
        bake_text(FORMAT("%s%s/level2.%s\n[level 3]\n%s/level3.%s\n", manifest, folder, ENDINGS[i],
                         folder, ENDINGS[i]),
                  FORMAT("q/ --format %s", ENDINGS[i]));
        must_run("verify q");
        // Only the map's property `layout` tells them apart, which counts among the looks.
        const char *changes = run("diff p q").output;
        assert_int_equal(count_in(changes, ": looks\n"), 2);
        assert_int_equal(count_in(changes, "  changed  /"), 2);
        must_shell(
            "for pack in p q; do grep -v 'layout\\|nextobjectid' $pack/tiled/test/main/level2.%s | "
            "sed -E 's/id(=.|.:)[0-9]+//; s/object.(,.| )value.{2}[0-9]+//' | tr '{' '\\n' | tr -d "
            "',]}' | sort > $pack.txt; done; diff p.txt q.txt",
            ENDINGS[i]);
    }
}

TEST(stairs_that_were_dragged_are_linked_where_they_now_are)
{
    json_t *map = baked_level();
    Point to = open_square(map);
    drag_object(map, json_object_with(map, "exits", "way", "\"back\""), to);
    map = baked_again(map);
    CHECK(same_point(json_square(json_object_with(map, "exits", "way", "\"back\"")), to));
    TmxObject down =
        objects_with_role(read_tiled_map("p/tiled/test/main/level1.tmj"), "exit").items[0];
    CHECK(same_point(point_property(down.properties, "target"), to));
}

TEST(a_designer_adds_tiles_and_objects_from_the_kits_own_tileset)
{
    json_t *map = baked_level();
    Point at = open_square(map);
    remove_object(map, "exits", json_object_with(map, "exits", "way", "\"on\""));
    json_array_append(json_object_get(map, "tilesets"),
                      parse_json("{\"firstgid\":101,\"source\":\"../../../kit/tiles.tsx\"}"));
    add_object(map, "exits",
               FORMAT("{\"id\":900,\"gid\":104,\"x\":%d.5,\"y\":%d,\"width\":16,\"height\":16}",
                      at.x * 16 + 3, at.y * 16 + 13));
    add_object(map, "props", "{\"id\":901,\"type\":\"light\",\"x\":5,\"y\":6,\"point\":true}");
    set_tile(map, "decor", (Point){at.x + 1, at.y}, 101 + 15);
    map = baked_again(map);
    json_t *stairs = json_object_with(map, "exits", "target_map", "\"/test/main/level3\"");
    CHECK(same_point(json_square(stairs), at) && json_int(stairs, "gid") == 4);
    assert_contains(read_file(FILE_2), "\"type\":\"light\",\"x\":5,\"y\":6,");
    assert_int_equal(objects_with_role(read_tiled_map(FILE_2), "sign").count, 2);
}

TEST(an_edit_that_cannot_be_finished_is_refused)
{
    json_t *map = baked_level();
    json_array_clear(json_object_get(json_layer(map, "keys"), "objects"));
    write_json("edits/two.tmj", map);
    write_file("test.manifest", EDITED);
    assert_contains(must_end_in(DP_ERROR, "bake test.manifest -o q/").messages,
                    "edits/two.tmj:1: cannot be /test/main/level2: at ");
}

TEST(what_is_not_a_level_of_this_kit_is_refused_with_the_cause)
{
    static const char *const CASES[][3] = {
        {"\"name\":\"walls\"", "\"name\":\"Walls 2\"", "no tile layer named 'walls'"},
        {"\"entry_x\"", "\"start\"", "lacks the properties entry_x and entry_y"},
        {"\"name\":\"tiles\"", "\"name\":\"other\"",
         "the kit has no tile 0 in a tileset named 'other'"},
        {"\"height\":20,\"tilewidth\":16", "\"height\":20,\"tilewidth\":8",
         "squares are 8x16 pixels, but the kit's are 16x16"},
    };
    baked_level();
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        write_file("edits/two.tmj", replaced(read_file(FILE_2), CASES[i][0], CASES[i][1]));
        assert_contains(refusal_of(EDITED), CASES[i][2]);
    }
    assert_contains(refusal_of("generator 2\n[level 1]\nfile edits/two.tmj\n"),
                    "only a manifest with a kit");
}

TEST(a_kits_pack_is_shown_and_compared_from_its_own_maps)
{
    json_t *map = baked_level();
    assert_contains(must_run("diff test.manifest p").output, "3 levels unchanged");
    int walls = count_in(must_run("show p main:2").output, "#");
    set_tile(map, "walls", open_square(map), 2);
    write_json(FILE_2, map);
    assert_int_equal(count_in(must_run("show p main:2").output, "#"), walls + 1);
    assert_contains(run("diff test.manifest p").output, "/test/main/level2: walls");
}
