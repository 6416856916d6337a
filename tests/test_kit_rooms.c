// A kit's rooms: reading them, turning them, and building them into levels.
#include "tests/support/kits.h"

#include "model/rooms.h"

static const char ELL[] = "####  \n"
                          "#m.#  \n"
                          "#..###\n"
                          "#...l#\n"
                          "######\n";

static const char *object(const char *attributes, const char *properties)
{
    return FORMAT("<object %s>%s</object>", attributes, kit_properties(properties));
}

static const char *doorway(int x, int y)
{
    return object(FORMAT("type='doorway' x='%d' y='%d' width='16' height='16'", 16 * x, 16 * y),
                  "");
}

static const HandMadeRoom *room_of(const char *picture, const char *properties, const char *objects)
{
    write_full_kit("");
    write_room("cell", picture, properties, objects);
    return level_plans(WITH_KIT "room cell\n").items[0].shape.room;
}

static const char *outline_of(const HandMadeRoom *room)
{
    Buffer text = {.arena = test_arena};
    for (int square = 0; square < room->width * room->height; square++) {
        buffer_add_char(&text, " ~#+."[room->outline[square]]);
        buffer_add_text(&text, (square + 1) % room->width ? "" : "\n");
    }
    return buffer_string(&text);
}

TEST(a_room_has_an_outline_marks_entities_and_art)
{
    const char *objects =
        FORMAT("%s%s%s", doorway(2, 4), object("type='Spot' x='40' y='24'", "for=key"),
               object("id='7' type='light' x='20' y='20'", "radius:int=3"));
    const HandMadeRoom *room = room_of(ELL, "purpose=Shop weight:int=3 turn:bool=true", objects);
    assert_string_equal(outline_of(room), "####  \n#..#  \n#..###\n#....#\n######\n");
    CHECK(text_equal(room->purpose, "shop") && room->weight == 3 && room->may_turn &&
          !room->may_mirror);
    CHECK(room->entities.count == 1 && same_point(room->entities.items[0].at, (Point){4, 3}));
    CHECK(room->spots.count == 1 && room->spots.items[0].use == FOR_KEY &&
          same_point(room->spots.items[0].at, (Point){2, 1}));
    RoomEntrances entrances = room_entrances(test_arena, room);
    CHECK(entrances.count == 1 && entrances.items[0].side == SOUTH &&
          same_point(entrances.items[0].at, (Point){2, 4}));
    assert_int_equal(room->art->layers.count, 2);
    assert_int_equal(room->art->layers.items[0].gids[7], 23);
    assert_int_equal(room->art->layers.items[1].objects.count, 1);
    assert_string_equal(room->art->layers.items[1].objects.items[0].class_name, "light");
}

TEST(a_room_that_stands_alone_opens_its_doorways_or_one_wall)
{
    const HandMadeRoom *room = room_of(ELL, "", FORMAT("%s%s", doorway(0, 2), doorway(1, 0)));
    assert_string_equal(outline_of(freestanding_room(test_arena, room)),
                        "#.##  \n#..#  \n...###\n#....#\n######\n");
    room = room_of(ELL, "", "");
    assert_string_equal(outline_of(freestanding_room(test_arena, room)),
                        "####  \n#..#  \n#..###\n#....#\n###.##\n");
}

TEST(stairs_mark_a_spot_and_a_door_may_stand_in_a_doorway)
{
    const char *stairs = object("gid='4' x='16' y='32' width='16' height='16'", "");
    const HandMadeRoom *room =
        room_of("####\n#..a\n####\n", "", FORMAT("%s%s", stairs, doorway(3, 1)));
    CHECK(room->spots.count == 1 && room->spots.items[0].use == FOR_EXIT);
    Sweep sweep = sweep_of(WITH_KIT "room cell\n");
    CHECK(next_level(&sweep));
    PlacedList pasted = sweep.level->layers[LAYER_ROOM];
    assert_int_equal(pasted.count, 10);
    assert_string_equal(pasted.items[9].entity->kind, "door");
}

TEST(a_gap_that_a_room_encloses_is_rock)
{
    assert_string_equal(outline_of(room_of("#####\n#...#\n#. .#\n#...#\n#####\n", "", "")),
                        "#####\n#...#\n#.#.#\n#...#\n#####\n");
}

TEST(everything_in_a_room_turns_with_it)
{
    const char *objects = FORMAT(
        "%s%s%s", doorway(2, 4), object("type='trigger' x='16' y='48' width='48' height='16'", ""),
        object("gid='19' x='32' y='48' width='16' height='16'", "direction=north"));
    const HandMadeRoom *room = room_of(ELL, "", objects);
    const HandMadeRoom *turned = turned_room(test_arena, room, 1, false);
    assert_string_equal(outline_of(turned), "#####\n#...#\n#...#\n#.###\n#.#  \n###  \n");
    CHECK(turned->doorways.items[0].left == 0 && turned->doorways.items[0].top == 2);
    CHECK(same_point(turned->entities.items[0].at, (Point){1, 4}));
    assert_int_equal(turned->entities.items[1].entity->direction, DIRECTION_EAST);
    assert_int_equal(turned->art->layers.items[0].gids[8],
                     23 | TMX_FLIP_DIAGONAL | TMX_FLIP_HORIZONTAL);
    const TmxObject *trigger = &turned->art->layers.items[1].objects.items[0];
    CHECK(trigger->at.x == 16 * DECIMAL_UNIT && trigger->at.y == 16 * DECIMAL_UNIT &&
          trigger->height == 48 * DECIMAL_UNIT && !trigger->rotation);

    const HandMadeRoom *mirrored = turned_room(test_arena, room, 0, true);
    assert_string_equal(outline_of(mirrored), "  ####\n  #..#\n###..#\n#....#\n######\n");
    assert_int_equal(mirrored->art->layers.items[0].gids[10], 23 | TMX_FLIP_HORIZONTAL);
    const HandMadeRoom *back = turned_room(test_arena, turned, 3, false);
    assert_memory_equal(back->art->layers.items[0].gids, room->art->layers.items[0].gids,
                        30 * sizeof(uint32_t));
}

static int count_in_room(const Level *level, const char *kind)
{
    int count = 0;
    for (int layer = 0; layer < LAYERS; layer++) {
        for (size_t i = 0; i < level->layers[layer].count; i++) {
            Placed placed = level->layers[layer].items[i];
            count += box_contains(level->rooms.items[0].box, placed.at) &&
                     text_equal(placed.entity->kind, kind);
        }
    }
    return count;
}

TEST(a_room_takes_the_levels_walls_and_floor_unless_it_keeps_its_tiles)
{
    const char *manifest = WITH_KIT
        "room cell\nwallstyle ice\nfloorstyle snow\nxsize 24\nysize 24\ndungeon_depth 12\n";
    write_full_kit(
        FORMAT("%s%s", kit_tile(5, "ice", "role=wall"), kit_tile(6, "snow", "role=floor")));
    for (int keeps = 0; keeps <= 1; keeps++) {
        write_room("cell", ELL, keeps ? "turn=yes keep_tiles=yes" : "turn=yes mirror=yes",
                   doorway(2, 4));
        int turned = 0;
        for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
            assert_int_equal(count_in_room(sweep.level, "ice"), keeps ? 0 : 17);
            assert_int_equal(count_in_room(sweep.level, "brick"), keeps ? 17 : 0);
            assert_int_equal(count_in_room(sweep.level, "snow"), keeps ? 4 : 30);
            assert_int_equal(level_scene(sweep.level).art.count, 1);
            turned += sweep.level->rooms.items[0].hand_made->width == 5;
        }
        assert_in_range(turned, 1, 11);
    }
}

TEST(a_kept_wall_keeps_its_variant_only_where_that_fits)
{
    enum { ACROSS = 1 << TMX_LEFT | 1 << TMX_RIGHT, DOWN = 1 << TMX_TOP | 1 << TMX_BOTTOM };
    write_kit(
        FORMAT("<wangsets><wangset name='cave' type='edge'><wangcolor name='rock' color='#000000'/>"
               "<wangtile tileid='10' wangid='0,0,1,0,0,0,1,0'/><wangtile tileid='11' "
               "wangid='0,0,1,0,0,0,1,0'/>"
               "<wangtile tileid='12' wangid='1,0,0,0,1,0,0,0'/>%s</wangset></wangsets>",
               kit_properties("role=wall")));
    write_room("cell", "b.\n..\n", "keep_tiles=yes", "");
    PlacedList entities = level_plans(WITH_KIT "room cell\n").items[0].shape.room->entities;
    const Tiling *tiling = entities.items[entities.count - 1].entity->tiling;
    for (int x = 0; x < 20; x++) {
        assert_int_equal(tiling_gid(tiling, ACROSS, 0, (Point){x, 0}), 12);
        assert_int_equal(tiling_gid(tiling, DOWN, 0, (Point){x, 0}), 13);
    }
}

TEST(rooms_are_drawn_by_their_weight)
{
    write_kit("");
    write_room("often", "####\n#..#\n####\n", "weight=9", "");
    write_room("seldom", "####\n#..#\n####\n", "", "");
    write_room("never", "####\n#..#\n####\n", "weight=0", "");
    LevelPlans plans =
        level_plans(WITH_KIT "special_rooms 100\ndungeon_depth 500\nxsize 40\nysize 40\n");
    int often = 0;
    for (size_t i = 0; i < plans.count; i++) {
        CHECK(!text_equal(plans.items[i].shape.room->name, "never"));
        often += text_equal(plans.items[i].shape.room->name, "often");
    }
    assert_in_range(often, 425, 475);
}

TEST(a_room_may_embed_a_copy_of_a_tileset)
{
    write_full_kit("");
    write_room("cell", ELL, "", "");
    const char *copy =
        replaced(replaced(read_file("kit/tiles.tsx"), "<tileset ", "<tileset firstgid='1' "),
                 "tiles.png", "../tiles.png");
    write_file("kit/rooms/cell.tmx",
               replaced(read_file("kit/rooms/cell.tmx"),
                        "<tileset firstgid='1' source='../tiles.tsx'/>", copy));
    LevelPlan plan = level_plans(WITH_KIT "room cell\n").items[0];
    assert_int_equal(plan.game->kit->tilesets.count, 1);
    assert_string_equal(plan.shape.room->entities.items[0].entity->kind, "decor");
}

TEST(a_room_may_have_a_lock_of_its_own_and_is_proven_with_it)
{
    static const char PICTURE[] = "#######\n#..#.d#\n#.....#\n#..#..#\n#######\n";
    const char *lock =
        FORMAT("%s%s", doorway(0, 2),
               object("gid='12' x='48' y='48' width='16' height='16'", "lock_code=a"));
    room_of(PICTURE, "",
            FORMAT("%s%s", lock,
                   object("gid='13' x='16' y='32' width='16' height='16'", "lock_code=a")));
    assert_string_equal(bake_text(WITH_KIT "room cell\ndungeon_depth 3\n", "pack.tar").messages,
                        "");

    write_room("cell", PICTURE, "",
               FORMAT("%s%s", lock,
                      object("gid='13' x='64' y='32' width='16' height='16'", "lock_code=a")));
    const char *refusal = refusal_of(WITH_KIT "room cell\n");
    assert_contains(refusal, "cell.tmx:");
    assert_contains(refusal, "test.manifest:3: the room cell cannot be placed");
}

static const char CELL_FLOW[] =
    "room start purpose=entrance template=cell key=red\n"
    "room end purpose=exit template=cell\nroom a template=cell key=blue\n"
    "start -- hall -- a\nhall -- porch lock=red\nporch -- end lock=blue\n";

TEST(nothing_of_a_flow_lies_behind_a_rooms_own_lock)
{
    const char *lock = object("gid='12' x='80' y='48' width='16' height='16'", "lock_code=a");
    const char *key = object("gid='13' x='16' y='32' width='16' height='16'", "lock_code=a");
    room_of("#############\n#....#.....d#\n#...........#\n#....#......#\n#############\n",
            "turn:bool=true", FORMAT("%s%s%s%s", lock, key, doorway(8, 0), doorway(0, 2)));
    write_file("kit/flows/cells.flow", CELL_FLOW);
    assert_string_equal(bake_text(WITH_KIT "flow cells\ndungeon_depth 10\n", "pack.tar").messages,
                        "");
}

TEST(a_door_in_a_doorway_that_a_flow_leaves_unused_is_left_out)
{
    room_of("#######\n#.....#\na.....a\n#.....#\n#######\n", "",
            FORMAT("%s%s", doorway(0, 2), doorway(6, 2)));
    write_file("kit/flows/cells.flow", CELL_FLOW);
    for (Sweep sweep = sweep_of(WITH_KIT "flow cells\ndungeon_depth 5\n"); next_level(&sweep);) {
        PlacedList pasted = sweep.level->layers[LAYER_ROOM];
        int doors = 0;
        for (size_t i = 0; i < pasted.count; i++) {
            doors += pasted.items[i].entity->role == ROLE_DOOR;
        }
        assert_int_equal(doors, 3);
    }
}

TEST(a_room_that_cannot_serve_is_refused_with_its_line_and_a_hint)
{
    const char *const cases[][2] = {
        {doorway(0, 0), "cell.tmx:5: this doorway leads nowhere"},
        {doorway(9, 0), "cell.tmx:5: this doorway reaches outside the map"},
        {object("type='spot' x='24' y='24'", ""),
         "cell.tmx:5: a spot needs the custom property 'for'"},
        {object("type='spot' x='24' y='24'", "for=loot"), "cell.tmx:5: for cannot be 'loot'"},
        {object("type='spot' x='8' y='8'", "for=key"),
         "cell.tmx:5: this spot is not on free floor"},
        {object("gid='13' x='16' y='32' width='16' height='16'", ""),
         "cell.tmx:5: at 1,1: key needs the custom property lock_code"},
        {object("gid='14' x='0' y='16' width='16' height='16'", ""),
         "cell.tmx:5: at 0,0: chest stands in a wall"},
    };
    write_full_kit("");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_room("cell", ELL, "", cases[i][0]);
        assert_contains(refusal_of(WITH_KIT "room cell\n"), cases[i][1]);
    }
    write_room("cell", ELL, "", repeated(doorway(2, 4), 1001));
    assert_contains(refusal_of(WITH_KIT "room cell\n"),
                    "cell.tmx:1: the room has more than the limit");
    write_room("cell", FORMAT("%s\n", repeated(".", 501)), "", "");
    assert_contains(refusal_of(WITH_KIT "room cell\n"),
                    "cell.tmx:1: a room's side has at most 500");
    write_room("cell", "###\n###\n", "", "");
    assert_contains(refusal_of(WITH_KIT "room cell\n"), "cell.tmx:1: the room has no way in");
    write_file("kit/rooms/cell.tmx",
               replaced(read_file("kit/rooms/cell.tmx"), "tilewidth='16'", "tilewidth='32'"));
    assert_contains(refusal_of(WITH_KIT "room cell\n"),
                    "cell.tmx:1: the map's squares are 32x16 pixels");
    write_file("kit/rooms/cell.tmx",
               replaced(read_file("kit/rooms/cell.tmx"), "orthogonal", "isometric"));
    assert_contains(refusal_of(WITH_KIT), "cell.tmx:1: ");
}
