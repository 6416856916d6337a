// Rivers, lakes, chasms, grass and bridges.
#include "tests/support/kits.h"

#include "core/boxes.h"
#include "core/numbers.h"
#include "model/rooms.h"

#include <stdlib.h>

#define EVERY_LAYOUT                                                                               \
    "layoutstyle onion maze spiral rogue snake squarespiral corridored warren digger patchwork "   \
    "wallcrawler crawl cave\n"
#define BARE "monsterstyle none\ndecorstyle none\nspecial_rooms 0\n"

static void write_wet_kit(const char *more)
{
    write_full_kit(FORMAT("%s%s%s", kit_tile(40, "water", "role=terrain blocks:bool=true"),
                          kit_tile(41, "moss", "role=terrain"), more));
}

static const char *plank(void)
{
    return kit_tile(42, "plank", "role=bridge");
}

static int count_laid(const Level *level, Role role)
{
    int count = 0;
    for (size_t i = 0; i < level->layers[LAYER_TERRAIN].count; i++) {
        count += level->layers[LAYER_TERRAIN].items[i].entity->role == role;
    }
    return count;
}

static int percent_covered(const Level *level)
{
    int not_wall = count_cells(&level->grid, DOORS | FLOORS | 1 << CELL_DEEP);
    return 100 * count_laid(level, ROLE_TERRAIN) / not_wall;
}

// By square, the steps from `start` with no door opened and no exit crossed, or UNREACHED.
static int *walk_from(const Sweep *sweep, int start)
{
    const Grid *grid = sweep->grid;
    int *steps = memset(NEW_ARRAY(sweep->arena, int, grid->size), UNREACHED,
                        (size_t)grid->size * sizeof(int));
    Squares waiting = {0};
    PUSH(sweep->arena, waiting, start);
    steps[start] = 0;
    for (size_t i = 0; i < waiting.count; i++) {
        for (int side = 0; side < sweep->plan.game->rules->moves; side++) {
            int next = waiting.items[i] + grid->steps[side];
            if (steps[next] == UNREACHED && grid_is_floor(grid, next) &&
                !level_is_port(sweep->level, next)) {
                steps[next] = steps[waiting.items[i]] + 1;
                PUSH(sweep->arena, waiting, next);
            }
        }
    }
    return steps;
}

static void check_against_dry_twin(const Sweep *wet, const Sweep *dry)
{
    bool *is_checked = NEW_ARRAY(wet->arena, bool, wet->grid->size);
    for (int start = 0; start < wet->grid->size; start++) {
        Cell cell = wet->grid->cells[start];
        CHECK(cell == dry->grid->cells[start] ||
              (cell == CELL_DEEP && dry->grid->cells[start] != CELL_DOOR));
        if (cell != CELL_FLOOR || is_checked[start] || level_is_port(wet->level, start)) {
            continue;
        }
        const int *wet_steps = walk_from(wet, start);
        const int *dry_steps = walk_from(dry, start);
        for (int square = 0; square < wet->grid->size; square++) {
            CHECK(!grid_is_floor(wet->grid, square) ||
                  (wet_steps[square] == UNREACHED) == (dry_steps[square] == UNREACHED));
            is_checked[square] = is_checked[square] || wet_steps[square] != UNREACHED;
        }
    }
}

static void compare_with_dry(const char *manifest, const char *terrain)
{
    Sweep dry = sweep_of(FORMAT("%sterrain 0\n", manifest));
    int deep = 0;
    for (Sweep wet = sweep_of(FORMAT("%s%s", manifest, terrain)); next_level(&wet);) {
        CHECK(next_level(&dry) && !dry.level->layers[LAYER_TERRAIN].count);
        check_against_dry_twin(&wet, &dry);
        deep += count_cells(wet.grid, 1 << CELL_DEEP);
    }
    CHECK(deep > 1000);
}

TEST(terrain_opens_no_way_and_parts_nothing_that_was_joined)
{
    const char *shapes = EVERY_LAYOUT "xsize 24..44\nysize 24..40\nsymmetry 0\nexpand2x 0..1\n"
                                      "dungeon_depth 40\nside_dungeons 50\nspecial_rooms 40\n"
                                      "monsterstyle none\ndecorstyle none\n"
                                      "treasureoptions concentrated doored\n";
    compare_with_dry(FORMAT("generator 2\n%sornamentstyle aztec none\nquest seals 2\n", shapes),
                     "terrainstyle water chasm marsh\nterrain 10..80\n");
    for (int moves = 4; moves <= 8; moves += 4) {
        write_wet_kit(moves == 4 ? plank() : "");
        compare_with_dry(FORMAT(WITH_KIT "moves %d\n%s", moves, shapes),
                         "terrainstyle water\nterrain 10..60\n");
    }
}

TEST(a_flow_keeps_its_rooms_and_links_under_terrain)
{
    const char *manifest = "generator 2\nlayoutstyle cyclic\ndungeon_depth 12\n" BARE;
    compare_with_dry(manifest, "terrainstyle water chasm\nterrain 30..60\n");
    Sweep wet = sweep_of(FORMAT("%sterrainstyle water chasm\nterrain 30..60\n", manifest));
    while (next_level(&wet)) {
        Level *level = &wet.built.level;
        size_t links = level->connections.count;
        // Found afresh from the squares, they are fewer if a passage is cut where a cycle hides it.
        level->connections.count = level->connections.capacity = 0;
        connect_rooms(level);
        assert_int_equal(level->connections.count, links);
    }
}

TEST(terrain_covers_the_percent_that_is_asked)
{
    static const char *const STYLES[] = {"water", "chasm", "marsh", "grass"};
    for (size_t i = 0; i < COUNT_OF(STYLES); i++) {
        for (int percent = 10; percent <= 40; percent += 15) {
            int sum = 0;
            Sweep sweep = sweep_of(FORMAT("generator 2\nlayoutstyle cave digger corridored\n" BARE
                                          "dungeon_depth 8\nterrainstyle %s\nterrain %d\n",
                                          STYLES[i], percent));
            while (next_level(&sweep)) {
                trying("%s at %d%%: %d%%", STYLES[i], percent, percent_covered(sweep.level));
                CHECK(abs(percent_covered(sweep.level) - percent) <= 2 + percent / 4);
                sum += percent_covered(sweep.level);
            }
            CHECK(abs(sum - 8 * percent) <= 8 * 3);
        }
    }
}

static int square_of(const Sweep *sweep, Placed placed)
{
    return grid_square(sweep->grid, placed.at.x, placed.at.y);
}

static const Entity **laid_by_square(const Sweep *sweep, Role role)
{
    const Entity **laid = NEW_ARRAY(sweep->arena, const Entity *, sweep->grid->size);
    PlacedList list = sweep->level->layers[LAYER_TERRAIN];
    for (size_t i = 0; i < list.count; i++) {
        if (list.items[i].entity->role == role) {
            laid[square_of(sweep, list.items[i])] = list.items[i].entity;
        }
    }
    return laid;
}

// The steps that it saves, or UNREACHED if there is no other way.
static int check_bridge(const Sweep *sweep, const Entity **bridges, int first, int along)
{
    int end = first;
    for (; bridges[end]; end += along) {
        CHECK(bridges[end] == bridges[first]);
        sweep->grid->cells[end] = CELL_DEEP;
    }
    CHECK(grid_is_floor(sweep->grid, first - along) && grid_is_floor(sweep->grid, end));
    int way_round = walk_from(sweep, first - along)[end];
    for (int square = first; square < end; square += along) {
        sweep->grid->cells[square] = CELL_FLOOR;
    }
    return way_round == UNREACHED ? UNREACHED : way_round - (end - first) / along - 1;
}

TEST(a_bridge_runs_straight_from_bank_to_bank_and_is_needed_or_saves_a_walk)
{
    write_wet_kit(plank());
    int needed = 0;
    int short_cuts = 0;
    int idle = 0;
    Sweep sweep =
        sweep_of(WITH_KIT "layoutstyle cave\nxsize 60\nysize 44\nterrainstyle water\n" BARE
                          "terrain 25\ndungeon_depth 40\n");
    while (next_level(&sweep)) {
        const Entity **bridges = laid_by_square(&sweep, ROLE_BRIDGE);
        const Entity **waters = laid_by_square(&sweep, ROLE_TERRAIN);
        for (int square = 0; square < sweep.grid->size; square++) {
            int along = bridges[square] && bridges[square]->flips ? 1 : sweep.grid->stride;
            CHECK(!bridges[square] || waters[square]);
            if (bridges[square] && !bridges[square - along]) {
                int saved = check_bridge(&sweep, bridges, square, along);
                needed += saved == UNREACHED;
                short_cuts += saved >= 19;
                idle += saved != UNREACHED && saved < 10;
            }
        }
    }
    trying("%d needed, %d short cuts, %d idle", needed, short_cuts, idle);
    CHECK(needed >= 20 && short_cuts >= 10 && idle * 20 <= needed + short_cuts);
}

static Box extent_of_terrain(const Level *level)
{
    PlacedList list = level->layers[LAYER_TERRAIN];
    Box box = box_at(list.items[0].at);
    for (size_t i = 0; i < list.count; i++) {
        Point at = list.items[i].at;
        box = (Box){min_int(box.left, at.x), box.top, max_int(box.right, at.x), at.y};
    }
    return box;
}

TEST(a_purpose_chooses_the_form)
{
    write_file("styles/terrainstyles/rivers.style", "sea purpose=river\n");
    write_file("styles/terrainstyles/lakes.style", "sea purpose=lake\nbeach purpose=shore\n");
    const char *keys = "generator 2\nstyles styles\nlayoutstyle cave\nxsize 50\nysize 40\n" BARE
                       "dungeon_depth 12\nterrain 22\nsymmetry 1\nterrainstyle ";
    int whole_rivers = 0;
    for (Sweep sweep = sweep_of(FORMAT("%srivers\n", keys)); next_level(&sweep);) {
        Box box = extent_of_terrain(sweep.level);
        whole_rivers += box_width(box) >= 44 || box_height(box) >= 34;
        CHECK(!count_laid(sweep.level, ROLE_BRIDGE));
    }
    CHECK(whole_rivers >= 10);
    for (Sweep sweep = sweep_of(FORMAT("%slakes\n", keys)); next_level(&sweep);) {
        const Entity **laid = laid_by_square(&sweep, ROLE_TERRAIN);
        int shores = 0;
        for (int square = 0; square < sweep.grid->size; square++) {
            if (laid[square] && text_equal(laid[square]->kind, "beach")) {
                Box round = box_inset(box_at(grid_point(sweep.grid, square)), -2);
                CHECK(!box_holds(sweep.grid, box_clipped(round, grid_box(sweep.grid)), CELL_WALL,
                                 CELL_FLOOR));
                shores++;
            }
        }
        CHECK(shores > 10);
    }
}

TEST(nothing_stands_in_deep_terrain_or_on_a_bridge_but_what_can_walk_off_it)
{
    Sweep sweep = sweep_of("generator 2\nterrainstyle lava\nterrain 40\ndungeon_depth 20\n"
                           "ornamentstyle crypt none\nfountains 100\ndecor_density 400\n");
    while (next_level(&sweep)) {
        const Entity **bridges = laid_by_square(&sweep, ROLE_BRIDGE);
        for (int layer = LAYER_TERRAIN + 1; layer < LAYERS; layer++) {
            for (size_t i = 0; i < sweep.level->layers[layer].count; i++) {
                int square = square_of(&sweep, sweep.level->layers[layer].items[i]);
                CHECK(sweep.grid->cells[square] != CELL_DEEP);
                CHECK(!bridges[square] || layer == LAYER_MONSTER);
            }
        }
    }
}

static int count_with_terrain(const char *keys)
{
    LevelPlans plans = level_plans(FORMAT("dungeon_depth 40\n%s", keys));
    int count = 0;
    for (size_t i = 0; i < plans.count; i++) {
        count += plans.items[i].styles.terrain != NULL;
    }
    return count;
}

TEST(caves_have_terrain_unasked_and_so_do_some_levels_of_an_unset_layout)
{
    assert_int_equal(count_with_terrain(""), 0);
    assert_int_equal(count_with_terrain("generator 2\nlayoutstyle cave\n"), 40);
    assert_int_equal(count_with_terrain("generator 2\nlayoutstyle cave\nterrainstyle none\n"), 0);
    assert_int_equal(count_with_terrain("generator 2\nlayoutstyle rogue\n"), 0);
    assert_int_equal(count_with_terrain("generator 2\nlayoutstyle rogue\nterrain 5\n"), 40);
    assert_in_range(count_with_terrain("generator 2\n"), 10, 38);
    write_full_kit("");
    assert_int_equal(count_with_terrain(WITH_KIT "layoutstyle cave\n"), 0);
}

TEST(mistakes_in_terrain_are_named)
{
    assert_contains(refusal_of("terrain 20\n"), "add 'generator 2'");
    assert_contains(refusal_of("generator 2\nterrainstyle watter\n"), "did you mean 'water'");
    write_file("idle.manifest", "generator 2\nterrainstyle none\nterrain 9\n");
    assert_contains(must_run("plan idle.manifest").messages,
                    "terrain is ignored: terrainstyle is none");
    const char *own = "generator 2\nstyles styles\nterrainstyle own\n";
    write_file("styles/terrainstyles/own.style", "sea\norc\n");
    assert_contains(refusal_of(own), "own.style:2: orc cannot be terrain");
    write_file("styles/terrainstyles/own.style", "footbridge_0 move_allow=walk\n");
    assert_contains(refusal_of(own), "own.style:1: terrainstyle own has only bridges");
    write_full_kit("");
    assert_contains(refusal_of(WITH_KIT "terrainstyle water\n"), "needs the role terrain");
    assert_contains(refusal_of(WITH_KIT "terrain 20\n"), "needs the role terrain");
}

#define WET_LEVELS "generator 2\nlayoutstyle cave\nterrainstyle water\ndungeon_depth 8\n"

TEST(a_pack_shows_its_terrain_as_its_manifest_does)
{
    bake_text(WET_LEVELS, "pack/");
    const char *shown = must_run("show test.manifest").output;
    assert_contains(shown, "~~=");
    assert_contains(shown, ":~");
    assert_string_equal(must_run("show pack/").output, shown);
    must_run("verify pack/");
}

TEST(a_level_whose_bridges_are_gone_is_refused)
{
    bake_text(WET_LEVELS, "pack/");
    must_shell("sed -i '/^move_allow walk$/d' pack/maps/test/main/level*");
    repair_hashes("pack");
    assert_contains(must_end_in(DP_CHECK_FAILED, "verify pack/").messages, "reach");
}

static bool has_bytes(Slice file, const char *text)
{
    size_t length = strlen(text);
    for (size_t i = 0; i + length <= file.length; i++) {
        if (!memcmp(file.bytes + i, text, length)) {
            return true;
        }
    }
    return false;
}

TEST(gltf_shows_the_water_of_caves_and_of_superblocks)
{
    bake_text("generator 2\nformat gltf\nterrainstyle water\nterrain 40\ndungeon_depth 2\n"
              "layoutstyle cave\n[level 2]\nlayoutstyle superblock\nblocks 40\n",
              "pack/");
    for (int level = 1; level <= 2; level++) {
        Slice file = read_bytes(FORMAT("pack/gltf/test/main/level%d.glb", level));
        CHECK(has_bytes(file, "\"barrier_sea\"") && has_bytes(file, "\"floor_beach\""));
    }
}
