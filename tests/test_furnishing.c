// Generator 2's rooms with a purpose, their decor, and its defaults.
#include "tests/support/kits.h"
#include "tests/support/levels.h"

#include "core/boxes.h"
#include "stages/layout/layout.h"

static const char *with_decor(const char *style, const char *keys)
{
    write_file("styles/decorstyles/own.style", style);
    return FORMAT("generator 2\nstyles styles\ndecorstyle own\n%s", keys);
}

static const Room *room_at(const Sweep *sweep, Point at)
{
    for (size_t i = 0; i < sweep->level->rooms.count; i++) {
        if (box_contains(sweep->level->rooms.items[i].box, at)) {
            return &sweep->level->rooms.items[i];
        }
    }
    return NULL;
}

static int count_sides(const Sweep *sweep, Point at, Cell cell)
{
    int count = 0;
    for (int side = 0; side < SIDES; side++) {
        count +=
            sweep->grid->cells[grid_square(sweep->grid, at.x, at.y) + sweep->grid->steps[side]] ==
            cell;
    }
    return count;
}

static int count_in_box(PlacedList list, Box box, const char *kind)
{
    int count = 0;
    for (size_t i = 0; i < list.count; i++) {
        count += box_contains(box, list.items[i].at) &&
                 (!kind || text_equal(list.items[i].entity->kind, kind));
    }
    return count;
}

static void check_piece(const Sweep *sweep, Placed piece)
{
    trying("%s: %s at %d,%d", sweep->plan.path, piece.entity->kind, piece.at.x, piece.at.y);
    const Room *room = room_at(sweep, piece.at);
    int walls = count_sides(sweep, piece.at, CELL_WALL);
    assert_int_equal(count_sides(sweep, piece.at, CELL_DOOR), 0);
    if (text_equal(piece.entity->kind, "bookshelf")) {
        CHECK(room && text_equal(room->purpose, "library") && walls >= 1);
    } else if (text_equal(piece.entity->kind, "coffin")) {
        CHECK(room && text_equal(room->purpose, "crypt") && walls == 0);
        assert_int_equal(count_in_box(sweep->level->layers[LAYER_DECOR],
                                      box_inset(box_at(piece.at), -1), "coffin"),
                         1);
    } else {
        CHECK(walls >= 2);
    }
}

TEST(a_library_has_shelves_along_its_walls_and_a_crypt_its_tombs_in_rows)
{
    const char *manifest = with_decor("bookshelf place=wall purpose=library group=12\n"
                                      "coffin place=center purpose=crypt group=6..12\n"
                                      "brazier place=corner\n",
                                      "layoutstyle digger corridored\ndungeon_depth 16\n");
    int large_rooms = 0;
    for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
        PlacedList decor = sweep.level->layers[LAYER_DECOR];
        for (size_t i = 0; i < decor.count; i++) {
            check_piece(&sweep, decor.items[i]);
        }
        for (size_t i = 0; i < sweep.level->rooms.count; i++) {
            Room room = sweep.level->rooms.items[i];
            bool is_furnished =
                text_equal(room.purpose, "library") || text_equal(room.purpose, "crypt");
            if (is_furnished && box_width(room.box) >= 6 && box_height(room.box) >= 6) {
                CHECK(count_in_box(decor, room.box, NULL) >= 2);
                large_rooms++;
            }
        }
    }
    CHECK(large_rooms > 10);
}

TEST(the_line_between_two_facing_doorways_is_clear)
{
    const char *manifest = with_decor("table place=centre\npillars place=centre group=9\nmat\n",
                                      "layoutstyle corridored\nterrainstyle none\nloops "
                                      "100\ndecor_density 500\ndungeon_depth 10\n");
    int lines = 0;
    for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
        for (size_t i = 0; i < sweep.level->rooms.count; i++) {
            Box box = sweep.level->rooms.items[i].box;
            for (int y = box.top; y <= box.bottom; y++) {
                if (grid_get(sweep.grid, box.left - 1, y) == CELL_DOOR &&
                    grid_get(sweep.grid, box.right + 1, y) == CELL_DOOR) {
                    Box line = {box.left, y, box.right, y};
                    CHECK(!count_in_box(sweep.level->layers[LAYER_DECOR], line, NULL));
                    lines++;
                }
            }
        }
    }
    CHECK(lines >= 3);
}

TEST(the_games_own_style_maps_are_arranged_too)
{
    const Plan *plan = plan_of("generator 2\ndecorstyle furniture\nlayoutstyle corridored\n"
                               "dungeon_depth 3\n",
                               need_game());
    int shelves = 0;
    for (Sweep sweep = sweep_of_plan(plan); next_level(&sweep);) {
        PlacedList decor = sweep.level->layers[LAYER_DECOR];
        for (size_t i = 0; i < decor.count; i++) {
            if (text_equal(decor.items[i].entity->kind, "bookshelf")) {
                check_piece(&sweep, decor.items[i]);
                shelves++;
            }
        }
    }
    CHECK(shelves > 20);
}

TEST(every_room_has_a_purpose_and_no_monster_stands_in_a_safe_one)
{
    int rests = 0;
    int treasuries = 0;
    for (Sweep sweep = sweep_of("generator 2\nlayoutstyle digger rogue corridored warren\n"
                                "dungeon_depth 24\ndifficulty 2\n");
         next_level(&sweep);) {
        const Room *first = room_at(&sweep, way_of(&sweep, WAY_BACK));
        CHECK(!first || text_equal(first->purpose, "entrance"));
        for (size_t i = 0; i < sweep.level->rooms.count; i++) {
            Room room = sweep.level->rooms.items[i];
            CHECK(room.purpose);
            if (text_equal(room.purpose, "rest") || text_equal(room.purpose, "entrance")) {
                CHECK(!count_in_box(sweep.level->layers[LAYER_MONSTER], room.box, NULL));
            }
            if (text_equal(room.purpose, "treasure")) {
                CHECK(count_in_box(sweep.level->layers[LAYER_CHEST], room.box, NULL));
            }
            rests += text_equal(room.purpose, "rest");
            treasuries += text_equal(room.purpose, "treasure");
        }
    }
    CHECK(rests > 10 && treasuries > 10);
}

static int64_t count_decor(const char *keys)
{
    int64_t count = 0;
    for (Sweep sweep = sweep_of(FORMAT("generator 2\ncount 5\ndungeon_depth 10\n%s", keys));
         next_level(&sweep);) {
        count += (int64_t)sweep.level->layers[LAYER_DECOR].count;
    }
    return count;
}

TEST(decor_density_scales_the_decor)
{
    int64_t usual = count_decor("");
    int64_t halved = count_decor("decor_density 50\n");
    int64_t doubled = count_decor("decor_density 200\n");
    CHECK(halved * 10 >= usual * 4 && halved * 10 <= usual * 6);
    CHECK(doubled * 10 >= usual * 17 && doubled * 10 <= usual * 24);
    assert_int_equal(count_decor("decor_density 0\n"), 0);
    CHECK(count_decor("decoroptions 2\n") > 5 * usual);
}

static const char *monsters_and_chests(const char *keys)
{
    Buffer text = {.arena = test_arena};
    for (Sweep sweep = sweep_of(FORMAT("generator 2\nmonsterstyle orc\ndungeon_depth 6\n%s", keys));
         next_level(&sweep);) {
        for (Layer layer = LAYER_CHEST; layer <= LAYER_MONSTER; layer++) {
            for (size_t i = 0; i < sweep.level->layers[layer].count; i++) {
                Point at = sweep.level->layers[layer].items[i].at;
                buffer_format(&text, "%d,%d ", at.x, at.y);
            }
        }
    }
    return buffer_string(&text);
}

TEST(other_decor_moves_no_monster_and_no_chest)
{
    assert_string_equal(monsters_and_chests("decorstyle temple\n"),
                        monsters_and_chests("decorstyle none\n"));
}

// next_level() fails unless the prover can reach every square.
TEST(decor_that_blocks_cuts_nothing_off)
{
    write_kit(FORMAT("%s%s%s", kit_tile(20, "crate", "role=decor blocks=true place=wall group=20"),
                     kit_tile(21, "column", "role=decor blocks=true place=centre group=9"),
                     kit_tile(22, "heap", "role=decor blocks=true squares_wide=2 group=4")));
    for (int moves = 4; moves <= 8; moves += 4) {
        const char *manifest = FORMAT("generator 2\nkit kit\nmoves %d\ndecor_density 1000\n"
                                      "decoroptions 0..2\ndungeon_depth 16\n",
                                      moves);
        for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
            CHECK(sweep.level->layers[LAYER_DECOR].count > 30);
        }
    }
}

TEST(the_defaults_are_large_seldom_mirrored_and_never_a_plain_maze)
{
    LevelPlans plans = level_plans("generator 2\ndungeon_depth 300\n");
    int mirrored = 0;
    int cyclic = 0;
    for (size_t i = 0; i < plans.count; i++) {
        Shape shape = plans.items[i].shape;
        CHECK(shape.flow || (shape.width >= 30 && shape.height >= 30 && shape.layout != &MAZE));
        cyclic += shape.flow != NULL;
        CHECK(!shape.mirrors || !shape.layout->is_natural);
        mirrored += shape.mirrors != 0;
    }
    CHECK(mirrored > 0 && mirrored < 30 && cyclic > 40);
    plans = level_plans("generator 2\ndungeon_depth 100\nsymmetry 0\nlayoutstyle maze\n");
    mirrored = 0;
    for (size_t i = 0; i < plans.count; i++) {
        mirrored += plans.items[i].shape.mirrors != 0;
    }
    CHECK(mirrored > 60);
}

static size_t count_looks(const char *keys)
{
    Strings looks = {0};
    for (Sweep sweep = sweep_of(FORMAT("generator 2\ndungeon_depth 8\n%s", keys));
         next_level(&sweep);) {
        PUSH(test_arena, looks,
             FORMAT("%s %s", sweep.level->walls[0]->entity->kind,
                    sweep.level->layers[LAYER_FLOOR].items[0].entity->kind));
    }
    strings_sort(&looks);
    return looks.count;
}

TEST(a_chain_has_one_floor_and_one_wall_unless_it_names_their_styles)
{
    assert_int_equal(count_looks(""), 1);
    CHECK(count_looks("wallstyle castle\n") > 1);
}

TEST(the_unset_styles_go_with_those_that_are_set)
{
    LevelPlans plans = level_plans("generator 2\nmonsterstyle undead\n[chain a]\ncount 10\n");
    for (size_t i = 0; i < plans.count; i++) {
        assert_string_equal(plans.items[i].styles.names[STYLE_DECOR], "catacombs");
    }
}

TEST(a_side_dungeon_is_a_place_with_a_guarded_prize)
{
    LevelPlans plans = level_plans("generator 2\nside_dungeons 100\ndungeon_depth 20\n");
    for (size_t i = 0; i < plans.count; i++) {
        Built built;
        CHECK(build_level(test_log, plans.items[i].side, &built));
        const int64_t *figures = built.figures.of;
        trying("%s", plans.items[i].side->path);
        CHECK(figures[FIGURE_CHESTS] >= 1 && figures[FIGURE_LOOT] >= 4);
        CHECK(figures[FIGURE_MONSTERS] >= 2 && figures[FIGURE_ROUTE] >= 12);
        CHECK(built.level.layers[LAYER_DECOR].count > 0);
    }
}

static const char *spot(int x, int y, const char *use)
{
    return FORMAT("<object type='spot' x='%d' y='%d'>%s<point/></object>", 16 * x + 8, 16 * y + 8,
                  kit_properties(FORMAT("for=%s", use)));
}

static int count_on(const Sweep *sweep, Layer layer, Box room, int x, int y)
{
    return count_in_box(sweep->level->layers[layer], box_at((Point){room.left + x, room.top + y}),
                        NULL);
}

TEST(a_hand_made_room_is_stocked_on_its_spots_alone)
{
    write_full_kit("");
    write_room(
        "cell", "#######\n#.....#\n#.....#\n#.....#\n#######\n", "",
        FORMAT("%s%s%s", spot(1, 1, "treasure"), spot(3, 2, "monster"), spot(5, 3, "decor")));
    int manned = 0;
    for (Sweep sweep =
             sweep_of(WITH_KIT "room cell\nlayoutstyle digger\npacing even\ndungeon_depth 10\n");
         next_level(&sweep);) {
        Box box = sweep.level->rooms.items[0].box;
        assert_int_equal(count_on(&sweep, LAYER_CHEST, box, 1, 1), 1);
        assert_int_equal(count_on(&sweep, LAYER_DECOR, box, 5, 3), 1);
        assert_int_equal(count_in_box(sweep.level->layers[LAYER_DECOR], box, NULL), 1);
        assert_int_equal(count_in_box(sweep.level->layers[LAYER_MONSTER], box, NULL),
                         count_on(&sweep, LAYER_MONSTER, box, 3, 2));
        manned += count_on(&sweep, LAYER_MONSTER, box, 3, 2);
    }
    CHECK(manned >= 8);
}

TEST(a_default_layout_does_all_that_the_keys_ask)
{
    static const char *const ASKED[] = {"symmetry 2",
                                        "expand2x yes",
                                        "special_rooms 100",
                                        "orientation 3",
                                        "treasureoptions concentrated doored",
                                        "ornamentstyle aztec",
                                        "xsize 20"};
    for (size_t i = 0; i < COUNT_OF(ASKED); i++) {
        trying("%s", ASKED[i]);
        LevelPlans plans = level_plans(FORMAT("generator 2\ndungeon_depth 20\n%s\n", ASKED[i]));
        for (size_t level = 0; level < plans.count; level++) {
            CHECK(!plans.items[level].shape.flow);
        }
    }
    for (Sweep sweep =
             sweep_of("generator 2\nlayoutstyle cyclic\nroom_count 6\ndungeon_depth 20\n");
         next_level(&sweep);) {
        CHECK(sweep.grid->width >= 30 && sweep.grid->height >= 30);
    }
}

static const Room *room_named(const Sweep *sweep, const char *name)
{
    const Room *room = sweep->level->rooms.items;
    while (!text_equal(room->name, name)) {
        room++;
    }
    return room;
}

static int count_in_room(const Sweep *sweep, Layer layer, const char *name, const char *kind)
{
    return count_in_box(sweep->level->layers[layer], room_named(sweep, name)->box, kind);
}

TEST(each_purpose_of_a_flow_is_stocked_as_it_says)
{
    write_file("styles/monsterstyles/own.style",
               "orc exp=1\nogre exp=10 purpose=boss group=1\nzombie exp=1 purpose=crypt\n");
    write_file(
        "styles/flows/all.flow",
        "room start purpose=entrance\nroom shop purpose=shop\nroom pit purpose=traps size=7..9\n"
        "room yard purpose=fight\nroom inn purpose=rest\nroom gold purpose=treasure\n"
        "room lair purpose=boss\nroom end purpose=exit\nroom cell key=red\n"
        "start -- shop -- pit -- yard -- inn -- lair\nyard -- gold\ninn -- cell\n"
        "lair -- end lock=red\n");
    for (Sweep sweep =
             sweep_of("generator 2\nstyles styles\nmonsterstyle own\nflow all\nthreat 40\n"
                      "dungeon_depth 10\n");
         next_level(&sweep);) {
        static const char *const CALM[] = {"start", "shop", "pit", "inn"};
        for (size_t i = 0; i < COUNT_OF(CALM); i++) {
            assert_int_equal(count_in_room(&sweep, LAYER_MONSTER, CALM[i], NULL), 0);
        }
        CHECK(count_in_room(&sweep, LAYER_FIXTURE, "pit", NULL) >= 1);
        CHECK(count_in_room(&sweep, LAYER_CHEST, "gold", NULL) >= 1);
        CHECK(count_in_room(&sweep, LAYER_MONSTER, "gold", NULL) >= 1);
        CHECK(count_in_room(&sweep, LAYER_MONSTER, "yard", NULL) >= 1);
        CHECK(count_in_room(&sweep, LAYER_MONSTER, "cell", NULL) >= 1);
        CHECK(count_in_room(&sweep, LAYER_MONSTER, "lair", "ogre") >= 1);
        assert_int_equal(
            count_in_box(sweep.level->layers[LAYER_MONSTER], grid_box(sweep.grid), "ogre"),
            count_in_room(&sweep, LAYER_MONSTER, "lair", "ogre"));
    }
}
