// Ornament styles on whole levels, and what Decorate must keep true there.
#include "tests/support/levels.h"

#include "stages/ornament/mason.h"
#include "stages/style/style.h"

#define ALL_LAYOUTS                                                                                \
    "layoutstyle onion maze spiral rogue snake squarespiral corridored warren digger patchwork "   \
    "wallcrawler crawl\n"

TEST(a_teams_style_is_listed_used_and_shipped)
{
    write_file("own/ornamentstyles/posts.style", "[ End 100 ] # all\r\n2 statue name=post\r\n");
    assert_contains(must_run("styles ornament --styles own").output,
                    "[end 100%] 2 statue \"post\"");
    bake_text("styles own\nornamentstyle posts\nlayoutstyle maze\nxsize 30\nysize 30\n", "pack/");
    assert_contains(read_file("pack/maps/test/main/level1"), "name post\n");
    must_run("verify pack --rebuild");
}

TEST(the_styles_stay_at_hand_with_the_game)
{
    Result bake = bake_text("ornamentstyle aztec crypt garden\ndungeon_depth 12\n",
                            FORMAT("pack/ --game %s", need_game()));
    assert_lacks(bake.messages, "ornament");
}

TEST(keys_that_cancel_each_other_are_pointed_out)
{
    CHECK(!level_plans("ornamentstyle crypt\nwallstyle none\n").items[0].styles.ornaments);
    assert_contains(take_messages(), ":1: warning: ornamentstyle is ignored: wallstyle is none");
    level_plans("ornamentstyle crypt\nwallstyle hedge\n");
    assert_contains(take_messages(), ":2: warning: wallstyle is ignored where ornamentstyle is");
    assert_string_equal(digest_of("ornamentstyle none\n"), digest_of("pack test\n"));
}

// Every rule that builds, at every chance it gets.
static Sweep busy_sweep(const char *keys)
{
    write_file("own/ornamentstyles/busy.style",
               "[masonry]\n[doubling]\n[lone_column]\n[colonnade]\n[fountain]\nfountain\n"
               "[inner_corner]\nstatue\n[portal]\narchway type=0\n[opening]\nstatue\n");
    return sweep_of(FORMAT(ALL_LAYOUTS "styles own\nornamentstyle aztec crypt garden busy\n"
                                       "expand2x 0..1\norientation 1..6\n%s",
                           keys));
}

TEST(decorated_levels_are_proven_with_every_treasure_option_and_room)
{
    const char *const sizes[] = {"", "xsize 10..20\nysize 10..20\n"};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        Sweep sweep = busy_sweep(FORMAT("dungeon_depth 600\ntreasureoptions 0..31\nfountains 20\n"
                                        "special_rooms 30\nside_dungeons 20\n%s",
                                        sizes[i]));
        while (next_level(&sweep)) {
            PlacedList ornaments = sweep.level->layers[LAYER_ORNAMENT];
            for (size_t j = 0; j < ornaments.count; j++) {
                CHECK(
                    !object_has(object_of(ornaments.items[j].entity), TRAIT_BLOCKS | TRAIT_ALLOWS));
            }
        }
    }
}

static const Object **by_square(const Sweep *sweep, Layer layer)
{
    const Object **objects = NEW_ARRAY(sweep->arena, const Object *, sweep->grid->size);
    PlacedList placed = sweep->level->layers[layer];
    for (size_t i = 0; i < placed.count; i++) {
        int square = grid_square(sweep->grid, placed.items[i].at.x, placed.items[i].at.y);
        CHECK(!objects[square]);
        objects[square] = object_of(placed.items[i].entity);
    }
    return objects;
}

TEST(a_mirrored_level_stays_mirrored)
{
    size_t ornament_count = 0;
    Sweep sweep = busy_sweep("dungeon_depth 500\nsymmetry 2..4\ntreasureoptions 0..31\n");
    while (next_level(&sweep)) {
        const Level *level = sweep.level;
        const Grid *grid = sweep.grid;
        const Object **ornaments = by_square(&sweep, LAYER_ORNAMENT);
        const Object **floors = by_square(&sweep, LAYER_FLOOR);
        ornament_count += level->layers[LAYER_ORNAMENT].count;
        for (int i = 0; i < grid->width * grid->height; i++) {
            Point at = {i % grid->width, i / grid->width};
            int one = grid_square(grid, at.x, at.y);
            Images images = images_of(level, box_at(at));
            for (int image = 1; image < images.count; image++) {
                int other = grid_square(grid, images.boxes[image].left, images.boxes[image].top);
                bool is_wall = grid->cells[one] == CELL_WALL;
                CHECK(is_wall == (grid->cells[other] == CELL_WALL));
                CHECK(!is_wall || level->wall_classes[one] == level->wall_classes[other]);
                CHECK(!is_wall || level->wall_heights[one] == level->wall_heights[other]);
                CHECK(ornaments[one] == ornaments[other] && floors[one] == floors[other]);
            }
        }
    }
    CHECK(ornament_count > 5000);
}

TEST(crawlers_walls_are_classed_by_generation)
{
    static const int CLASSES[] = {1, 1, 2, 2, 2, 3, 3, 3};
    write_file("own/ornamentstyles/three.style", "[wall1]\ncwall_0\n[wall3]\nhedge_0\n");
    write_file("own/wallstyles/plain.style", "wall_0\n");
    static const char *const STEMS[] = {"cwall_", "wall_", "hedge_"};
    int seen[WALL_CLASSES] = {0};
    Sweep sweep = sweep_of("styles own\nornamentstyle three\nwallstyle plain\ndungeon_depth 20\n"
                           "layoutstyle wallcrawler\ngenerations 8\nexpand2x 0..1\n");
    while (next_level(&sweep)) {
        const Object **walls = by_square(&sweep, LAYER_WALL);
        for (int square = 0; square < sweep.grid->size; square++) {
            int class = CLASSES[sweep.level->generations[square]];
            CHECK(!walls[square] ||
                  (sweep.level->wall_classes[square] == class &&
                   text_starts(walls[square]->archetype->name, STEMS[class - 1])));
            seen[class - 1] += walls[square] != NULL;
        }
    }
    CHECK(seen[0] && seen[1] && seen[2]);
}

TEST(a_hidden_door_passes_for_the_class_of_wall_beside_it)
{
    int seen[WALL_CLASSES] = {0};
    Sweep sweep =
        sweep_of(ALL_LAYOUTS "ornamentstyle crypt\ntreasureoptions 3\ndungeon_depth 200\n");
    while (next_level(&sweep)) {
        const Level *level = sweep.level;
        const Object **doors = by_square(&sweep, LAYER_DOOR);
        const Object **ornaments = by_square(&sweep, LAYER_ORNAMENT);
        Squares doorway = level->hoards.items[0].doorway;
        int class = level->wall_classes[doorway.items[0]];
        bool matches_a_neighbour = false;
        for (size_t i = 0; i < doorway.count * SIDES; i++) {
            int door = doorway.items[i / SIDES];
            int next = door + sweep.grid->steps[i % SIDES];
            static const char *const STEMS[] = {"cwall_", "stwall_", "stwallmossy_"};
            CHECK(text_starts(wall_piece(level, door)->kind, STEMS[class - 1]));
            assert_string_equal(doors[door]->traits.face, wall_piece(level, door)->look);
            if (sweep.grid->cells[next] == CELL_WALL) {
                matches_a_neighbour = matches_a_neighbour || level->wall_classes[next] == class;
                CHECK(!ornaments[next]);
            }
        }
        CHECK(matches_a_neighbour);
        seen[class - 1]++;
    }
    CHECK(seen[0] && seen[1] && seen[2]);
}

TEST(decor_keeps_off_the_ornaments)
{
    for (Sweep sweep = busy_sweep("dungeon_depth 40\ndecoroptions 2\n"); next_level(&sweep);) {
        const Object **decor = by_square(&sweep, LAYER_DECOR);
        const Object **ornaments = by_square(&sweep, LAYER_ORNAMENT);
        for (int square = 0; square < sweep.grid->size; square++) {
            CHECK(!decor[square] || !ornaments[square]);
        }
    }
}
