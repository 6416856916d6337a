// All that a team says in its kit reaches the pack: named files, wires, references and materials.
#include "tests/support/kits.h"
#include "tests/support/tiled_maps.h"

#define LEVEL "p/tiled/test/main/level1"
#define EVERY_FORMAT WITH_KIT "format tmx,tmj,gltf,sql\ndungeon_depth 1\n"

enum { FIRST_SET_TILE = 30 };

// Its flow has the room `vault` twice, and a lever of its own with the name of the vault's wire.
static const TmxMap *bake_keep(void)
{
    must_shell("cp -r %s kit", project_file("tests/expected/kit"));
    bake_text(EVERY_FORMAT "flow keep\nwallstyle slate\n", "p/");
    return read_tiled_map(LEVEL ".tmx");
}

static const TmxObject *object_numbered(const TmxMap *map, Decimal id)
{
    for (const TmxLayer *layer = map->layers.items; layer != LIST_END(map->layers); layer++) {
        for (size_t i = 0; i < layer->objects.count; i++) {
            if (layer->objects.items[i].id == id) {
                return &layer->objects.items[i];
            }
        }
    }
    FAIL("there is no object %lld", (long long)id);
}

static const TmxObject *referred_to(const TmxMap *map, const TmxObject *object, const char *name)
{
    const TmxProperty *reference = tmx_property(object->properties, name);
    CHECK(reference);
    return object_numbered(map, reference->number);
}

TEST(a_file_that_a_property_names_is_shipped_and_rebuilt)
{
    write_kit(kit_tile(5, "wolf", "role=monster cry:file=sounds/howl.ogg"));
    write_file("kit/sounds/howl.ogg", "awoo");
    write_file("kit/sounds/unused.ogg", "");
    assert_string_equal(bake_text(EVERY_FORMAT, "p/ --depfile d").messages, "");
    assert_string_equal(read_file("p/tiled/kit/sounds/howl.ogg"), "awoo");
    assert_int_equal(files_under("p/tiled/kit/sounds").count, 1);
    assert_contains(read_file("d"), "sounds/howl.ogg");
    must_shell("rm -r kit");
    must_run("verify p --rebuild");
}

TEST(a_file_that_cannot_be_shipped_gets_a_warning_with_the_cause)
{
    write_kit(kit_tile(5, "wolf", "role=monster a:file=gone.ogg b:file=../far.ogg c:file=m.tmx"));
    write_file("far.ogg", "");
    write_file("kit/m.tmx", "");
    const char *warnings = bake_text(EVERY_FORMAT, "p/").messages;
    assert_contains(warnings, "the pack will lack 'gone.ogg', which is no file of the kit");
    assert_contains(warnings, "the pack will lack '../far.ogg', which lies outside the kit");
    assert_contains(warnings, "the pack will lack 'm.tmx', which is a map");
    assert_int_equal(files_under("p/tiled/kit").count, 1);
}

TEST(each_copy_of_a_room_has_wires_of_its_own)
{
    const TmxMap *map = bake_keep();
    TmxObjects levers = objects_with_role(map, "lever");
    Table wires = {0};
    int drawn = 0;
    for (const TmxObject *lever = levers.items; lever != LIST_END(levers); lever++) {
        const char *wire = typed_value(lever->properties, "wire");
        CHECK(table_add(test_arena, &wires, wire));
        if (tmx_property(lever->properties, "opens")) {
            assert_string_equal(typed_value(referred_to(map, lever, "opens")->properties, "wire"),
                                wire);
            drawn++;
        }
    }
    CHECK(levers.count == 3 && drawn == 2);
}

TEST(a_rooms_properties_are_on_its_rectangle_and_refer_to_its_own_objects)
{
    const TmxMap *map = bake_keep();
    TmxObjects rooms = objects_with_role(map, "room");
    int vaults = 0;
    for (const TmxObject *room = rooms.items; room != LIST_END(rooms); room++) {
        if (text_equal(typed_value(room->properties, "template"), "string vault")) {
            assert_string_equal(typed_value(room->properties, "music"),
                                "file ../../kit/sounds/howl.txt");
            assert_string_equal(typed_value(room->properties, "weight"), "none");
            const TmxObject *alarm = referred_to(map, room, "alarm");
            assert_string_equal(alarm->class_name, "trigger");
            CHECK(alarm->at.x >= room->at.x && alarm->at.x <= room->at.x + room->width);
            CHECK(alarm->at.y >= room->at.y && alarm->at.y <= room->at.y + room->height);
            vaults++;
        }
    }
    assert_int_equal(vaults, 2);
}

TEST(a_terrain_sets_properties_are_on_its_tiles_unless_they_have_their_own)
{
    const TmxMap *map = bake_keep();
    const TmxTileset *things = NULL;
    for (size_t i = 0; i < map->tilesets.count; i++) {
        const TmxTileset *tileset = map->tilesets.items[i].tileset;
        things = text_equal(tileset->name, "things") ? tileset : things;
    }
    CHECK(things);
    assert_string_equal(typed_value(tmx_tile(things, 44)->properties, "hardness"), "int 5");
    assert_string_equal(typed_value(tmx_tile(things, 44)->properties, "role"), "none");
    assert_string_equal(typed_value(tmx_tile(things, 45)->properties, "hardness"), "int 1");
}

TEST(a_lists_field_on_a_floor_gets_a_warning)
{
    write_kit("");
    write_file("kit/floorstyles/wet.style", "stone friction=2\n");
    assert_contains(bake_text(EVERY_FORMAT, "p/").messages,
                    "wet.style:1: warning: friction will be in no Tiled map");
}

// The walls with one neighbour, which is to the north in the one tile that the set has for them.
static void write_set_of_one_end(const char *transformations)
{
    write_kit(FORMAT("<transformations %s/><wangsets><wangset name='rock' type='edge'>"
                     "<wangcolor name='rock' color='#000000'/>"
                     "<wangtile tileid='%d' wangid='1,0,0,0,0,0,0,0'/>%s</wangset></wangsets>",
                     transformations, FIRST_SET_TILE, kit_properties("role=wall")));
}

static uint32_t flips_of_end(int place)
{
    const Style *walls = level_plans(WITH_KIT "wallstyle rock\n").items[0].styles.wall;
    uint32_t gid = tiling_gid(walls->entries.items[0].entity->tiling, 1U << place, 0, (Point){0});
    assert_int_equal(gid & ~TMX_FLIPS, FIRST_SET_TILE + 1);
    return gid & TMX_FLIPS;
}

TEST(a_set_turns_and_flips_its_tiles_only_as_its_tileset_allows)
{
    write_set_of_one_end("rotate='1'");
    assert_int_equal(flips_of_end(TMX_TOP), 0);
    assert_int_equal(flips_of_end(TMX_RIGHT), TMX_FLIP_DIAGONAL | TMX_FLIP_HORIZONTAL);
    assert_int_equal(flips_of_end(TMX_BOTTOM), TMX_FLIP_HORIZONTAL | TMX_FLIP_VERTICAL);
    assert_int_equal(flips_of_end(TMX_LEFT), TMX_FLIP_DIAGONAL | TMX_FLIP_VERTICAL);
    write_set_of_one_end("vflip='1'");
    assert_int_equal(flips_of_end(TMX_BOTTOM), TMX_FLIP_VERTICAL);
    write_set_of_one_end("hflip='1'");
    assert_int_equal(flips_of_end(TMX_BOTTOM), 0);
}

static size_t count_objects(const TmxMap *map, const char *layer)
{
    return layer_named(map, layer)->objects.count;
}

TEST(a_level_that_is_put_back_keeps_its_layers_objects_and_references)
{
    const TmxMap *before = bake_keep();
    json_t *edit = parse_json(read_file(LEVEL ".tmj"));
    json_t *trigger = json_array_get(json_object_get(json_layer(edit, "logic"), "objects"), 0);
    int room = objects_with_role(before, "room").items[1].id;
    json_object_set_new(json_property(trigger, "shuts"), "value", json_integer(room));
    write_json("edit.tmj", edit);
    bake_text(EVERY_FORMAT "[level 1]\nfile edit.tmj\n", "p/");
    const TmxMap *after = read_tiled_map(LEVEL ".tmx");
    assert_int_equal(after->layers.count, before->layers.count);
    for (const TmxLayer *layer = before->layers.items; layer != LIST_END(before->layers); layer++) {
        trying("%s", layer->name);
        assert_int_equal(count_objects(after, layer->name), layer->objects.count);
    }
    CHECK(layer_named(before, WALL_TILES_LAYER) && count_objects(before, "things") > 0);
    const TmxObject *named =
        referred_to(after, layer_named(after, "logic")->objects.items, "shuts");
    assert_string_equal(named->name, object_numbered(before, room)->name);
}

TEST(no_exit_blocks_the_way_to_a_rooms_own_door)
{
    must_shell("cp -r %s kit", project_file("tests/expected/kit"));
    write_file("kit/flows/short.flow",
               "room a purpose=entrance template=vault\nroom b purpose=exit\na -- b\n");
    write_file("m", WITH_KIT "flow short\nside_dungeons 100\n[chain keep]\ndungeon_depth 1\n"
                             "[chain mine]\ncount 3\nbranch_from keep:1\nflow none\n");
    must_run("sweep m --seeds 1..60");
}

TEST(an_oblong_entity_that_is_rotated_in_a_room_is_refused)
{
    write_kit(kit_tile(5, "tomb", "role=decor squares_wide:int=2"));
    write_room("cell", "######\n#....#\n#....#\n#....#\n######\n", "",
               "<object gid='6' x='32' y='16' width='16' height='16' rotation='90'/>");
    assert_contains(refusal_of(WITH_KIT "room cell\n"),
                    "tomb is not square, so it cannot be rotated");
}
