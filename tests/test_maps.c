// Objects and their traits, and the readers of maps and archetypes.
#include "tests/support/levels.h"

#include "crossfire/write_map.h"

#define HEADER "arch map\nwidth 4\nheight 3\nenter_x 2\nenter_y 1\nend\n"

static const Object *parsed_object(const char *text)
{
    return parse_map(FORMAT(HEADER "arch %s\nend\n", text))->objects.items[0].object;
}

static const char *text_of(const Object *object)
{
    Buffer text = {.arena = test_arena};
    object_write_open(&text, object);
    return buffer_string(&text);
}

static const char *refusal_of_map(Slice text)
{
    MapFile map;
    CHECK(!map_file_parse(test_log, &(Catalog){0}, "m", text, &map) ||
          !map_file_check_size(test_log, &map));
    return take_messages();
}

TEST(an_objects_fields_override_its_archetypes)
{
    const Object *orc = parsed_object("orc\nhp 99\nname Grim Jim\nalive 0");
    CHECK(orc->traits.hp == 99 && orc->traits.level == 1 && orc->traits.experience == 5);
    CHECK(object_has(orc, TRAIT_MONSTER) && !object_has(orc, TRAIT_ALIVE));
    assert_string_equal(orc->traits.name, "Grim Jim");
    CHECK(!object_field(orc, "level"));
    CHECK(orc->archetype->plain.traits.hp == 20);
}

TEST(only_a_movement_set_with_walking_blocks)
{
    const char *const blocking[] = {"all", "walk", "fly_low walk", "all -fly_high", "1", "31"};
    const char *const open[] = {"0", "2", "boat swim", "all -walk", "flying"};
    for (size_t i = 0; i < COUNT_OF(blocking); i++) {
        CHECK(object_has(parsed_object(FORMAT("flagstone\nmove_block %s", blocking[i])),
                         TRAIT_BLOCKS));
    }
    for (size_t i = 0; i < COUNT_OF(open); i++) {
        CHECK(!object_has(parsed_object(FORMAT("wall_0\nmove_block %s", open[i])), TRAIT_BLOCKS));
    }
}

TEST(the_fields_that_the_game_dropped_do_nothing)
{
    CHECK(
        !object_has(parsed_object("flagstone\nno_pass 1\nwalk_on 1"), TRAIT_BLOCKS | TRAIT_FIRES));
    CHECK(object_has(parsed_object("wall_0\nno_pass 0"), TRAIT_BLOCKS));
}

TEST(an_objects_keys_ignore_letter_case_and_a_headers_do_not)
{
    const MapFile *map = parse_map("arch map\nWidth 3\nend\nARCH sign\nX 2\nY 1\nMove_Block all\n"
                                   "Face a.111\nMSG\nend\nEndMsg\nArch apple\nEnd\nEND\n");
    const PlacedObject sign = map->objects.items[0];
    CHECK(map->width == 0 && sign.at.x == 2 && sign.at.y == 1);
    CHECK(object_has(sign.object, TRAIT_BLOCKS) && sign.object->inventory.count == 1);
    assert_string_equal(object_field(sign.object, "face"), "a.111");
    assert_string_equal(object_field(sign.object, "msg"), "end\n");
    Object *copy = object_derive(test_arena, sign.object);
    object_set(test_arena, copy, "move_block", "0");
    assert_int_equal(copy->fields.count, sign.object->fields.count);
}

TEST(the_parts_of_an_archetype_are_joined_by_more_in_any_case)
{
    Log log = {.arena = test_arena};
    Catalog catalog = {0};
    const char *text = "Object a\nend\nmore\nObject b\nx 1\nend\nMORE\nObject c\nY 1\nend\n";
    CHECK(catalog_read_archetypes(&log, &catalog, "archetypes", slice_of(text)));
    const Archetype *large = catalog_find(&catalog, "a");
    CHECK(large->tails.count == 2 && large->tails.items[1].offset.y == 1);
}

TEST(changing_a_derived_object_leaves_the_original)
{
    const char *text = "arch orc\nhp 5\nmsg\nhi\nend\nendmsg\narch apple\nnrof 2\nend\n";
    const Object *original = parse_map(FORMAT(HEADER "%send\n", text))->objects.items[0].object;
    Object *copy = object_derive(test_arena, original);
    object_set_number(test_arena, copy, "hp", -6);
    PUSH(test_arena, copy->inventory, parsed_object("key2"));
    assert_string_equal(text_of(original), text);
    assert_string_equal(text_of(copy), "arch orc\nmsg\nhi\nend\nendmsg\nhp -6\n"
                                       "arch apple\nnrof 2\nend\narch key2\nend\n");
    CHECK(original->traits.hp == 5 && copy->traits.hp == -6);
}

TEST(a_map_gives_its_header_objects_and_their_places_in_the_file)
{
    const MapFile *map = parse_map(HEADER "arch flagstone\nend\n# a comment\n\n"
                                          "arch orc\nx 3\narch apple\nx 9\nend\ny 2\nend\n"
                                          "More\narch orc\nend\narch gizmo\nend");
    CHECK(map->width == 4 && map->height == 3 && same_point(map->entry, (Point){2, 1}));
    assert_int_equal(map->objects.count, 3);
    CHECK(same_point(map->objects.items[0].at, (Point){0, 0}));
    CHECK(same_point(map->objects.items[1].at, (Point){3, 2}));
    assert_int_equal(map->objects.items[1].object->inventory.count, 1);
    assert_int_equal(map->extents.items[1].line, 11);
    CHECK(slice_is(map->extents.items[1].text, "arch orc\nx 3\narch apple\nx 9\nend\ny 2\nend\n"));
    CHECK(map->objects.items[2].object->archetype->unknown);
}

TEST(a_map_saved_on_windows_reads_the_same)
{
    const char *text = HEADER "arch sign\nmsg\nhello\nendmsg\nname post\nend\n";
    const MapFile *map = parse_map(FORMAT("\xef\xbb\xbf%s", replaced(text, "\n", "\r\n")));
    assert_string_equal(text_of(map->objects.items[0].object),
                        text_of(parse_map(text)->objects.items[0].object));
}

TEST(a_damaged_map_is_refused_at_its_line)
{
    const char *const cases[][2] = {
        {"", "m:1: is not a Crossfire map"},
        {"arch orc\nend\n", "m:1: is not a Crossfire map"},
        {HEADER "arch orc\nhp 3\n", "m:7: 'arch orc' has no end"},
        {HEADER "arch sign\nmsg\nend\n", "m:8: 'msg' has no 'endmsg'"},
        {HEADER "hp 3\n", "m:7: 'hp' stands outside any object"},
        {"arch map\nwidth 4\nend\n", "m:1: the map's header lacks a width or a height"},
        {"arch map\nwidth 30000\nheight 30000\nend\n", "m:1: the map has more than the limit"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(refusal_of_map(slice_of(cases[i][0])), cases[i][1]);
    }
    assert_contains(refusal_of_map((Slice){"a\0r\0", 4}), "UTF-16");
}

static const char *nested(int depth)
{
    return FORMAT(HEADER "%s%s", repeated("arch chest\n", depth), repeated("end\n", depth));
}

TEST(objects_nest_64_deep_and_no_deeper)
{
    assert_int_equal(parse_map(nested(64))->objects.count, 1);
    assert_string_equal(refusal_of_map(slice_of(nested(65))),
                        "m:71: objects are nested deeper than the limit of 64\n");
    assert_contains(refusal_of_map(slice_of(nested(100000))), "limit of 64");
}

TEST(archetypes_keep_their_parts_and_skip_their_inventories)
{
    Catalog catalog = {0};
    CHECK(catalog_read_archetypes(
        test_log, &catalog, "archetypes",
        slice_of("Object worm\nmsg\nhp 1\nend\nendmsg\nhp 7\narch apple\nhp 2\nend\nend\n"
                 "More\nObject worm_2\nx -1\ny 2\nmove_block all\nend\nObject pebble\nend\n")));
    const Archetype *worm = catalog_find(&catalog, "worm");
    CHECK(worm && worm->plain.traits.hp == 7 && object_squares(&worm->plain) == 2);
    CHECK(worm->tails.items[0].blocks);
    CHECK(same_point(object_square((PlacedObject){&worm->plain, {5, 5}}, 1), (Point){4, 7}));
    CHECK(catalog_find(&catalog, "pebble")->tails.count == 0 && !catalog_find(&catalog, "apple"));
    CHECK(!catalog_read_archetypes(test_log, &catalog, "a", slice_of("\nObject cut\nhp 1\n")));
    assert_string_equal(take_messages(), "a:2: 'Object cut' has no end\n");
}

TEST(a_map_that_is_too_large_to_hold_is_the_same_piece_by_piece)
{
    Sweep sweep = sweep_of("xsize 620\nysize 620\nlayoutstyle maze\ndungeon_depth 1\n");
    CHECK(next_level(&sweep));
    Output output = {0};
    CROSSFIRE_FORMAT.write_level(sweep.level, &output);
    CHECK(output.streamed.count == 1);
    Buffer poured = {.arena = test_arena};
    pour_file(test_arena, output.streamed.items, (Sink){add_to_buffer, &poured});
    Slice whole = map_text(sweep.level);
    CHECK(poured.length == whole.length && output.streamed.items[0].size == whole.length);
    assert_memory_equal(poured.bytes, whole.bytes, whole.length);
}
