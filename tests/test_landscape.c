// Terraces, steps and cliffs, the pass, and the team's heightmap. test_landscape_mesh.c has glTF.
#include "tests/support/kits.h"
#include "tests/support/tiled_maps.h"

#include "core/boxes.h"
#include "core/flood.h"
#include "input/heightmap.h"
#include "kit/read_level.h"
#include "model/relief.h"
#include "stages/landscape/rims.h"
#include "stages/layout/layout.h"

#include <png.h>
#include <stdlib.h>

#define LANDSCAPE "generator 2\nlandscape yes\n"
#define HILLSIDE "generator 2\nlayoutstyle wallcrawler\nxsize 40\nysize 24\nterraces 4\n"

static int step_of(const Grid *grid, Direction direction)
{
    return direction_step(direction).y * grid->stride + direction_step(direction).x;
}

// Nobody gains height but on steps, which are level with what lies beside them.
static void check_square(const Level *level, int square)
{
    const Grid *grid = &level->grid;
    const uint8_t *footings = level->landscape->footings;
    int height = level->heights[square];
    int ahead = step_of(grid, footings[square]);
    CHECK(footings[square] != FOOTING_CLIFF);
    CHECK(height >= 0 && height < level->plan->landscape.terraces * TERRACE_RISE);
    assert_int_equal(height % TERRACE_RISE, ahead ? TERRACE_RISE / 2 : 0);
    for (int i = 0; i < NEIGHBOURS; i++) {
        int step = grid->steps[i];
        int rise = level->heights[square + step] - height;
        if (ahead && abs(step) == abs(ahead)) {
            CHECK(grid_is_open(grid, square + step));
            assert_int_equal(rise, (step == ahead ? TERRACE_RISE : -TERRACE_RISE) / 2);
        } else if (grid_is_open(grid, square + step) && ahead && i < SIDES) {
            CHECK(rise == 0 && footings[square + step] == footings[square]);
        } else if (grid_is_open(grid, square + step) && !ahead && !footings[square + step]) {
            assert_int_equal(rise, 0);
        }
    }
}

static void check_ground(const Level *level, int *steps, int *cliffs)
{
    Scene scene = level_scene(level);
    TileMap tiles = tile_map_of(level->arena, &scene);
    for (Point at = {0, 0}; at.y < scene.height; at.y++) {
        for (at.x = 0; at.x < scene.width; at.x++) {
            int square = grid_square(&level->grid, at.x, at.y);
            uint8_t footing = level->landscape->footings[square];
            if (footing == FOOTING_CLIFF) {
                CHECK(tiles.walls[tile_map_square(&tiles, at)]);
                ++*cliffs;
            } else if (grid_is_open(&level->grid, square)) {
                check_square(level, square);
                assert_int_equal(climb_on(&scene, &tiles, at), footing);
                *steps += footing != 0;
            }
        }
    }
}

TEST(on_every_layout_only_steps_join_one_terrace_to_the_next)
{
    int steps = 0;
    int cliffs = 0;
    for (Sweep sweep = sweep_of(read_file(project_file("tests/data/landscapes.manifest")));
         next_level(&sweep);) {
        if (sweep.plan.parent) {
            CHECK(!sweep.level->landscape);
        } else {
            check_ground(sweep.level, &steps, &cliffs);
        }
    }
    CHECK(steps > 1000 && cliffs > 1000);
}

// Steps down to the locked doors alone would leave the passage at the top behind them.
TEST(no_cliff_leaves_a_way_that_leads_only_through_a_lock)
{
    static const char *const ROWS[] = {"######", "###.##", "###.+#", "#RRR+#",
                                       "#RRR+#", "#RRR+#", "######"};
    Grid grid = grid_new(test_arena, 6, COUNT_OF(ROWS), CELL_WALL);
    bool *is_locked = NEW_ARRAY(test_arena, bool, grid.size);
    Terrace terrace = {test_arena, &grid, is_locked, NEW_ARRAY(test_arena, bool, grid.size),
                       NEW_ARRAY(test_arena, uint8_t, grid.size)};
    for (int y = 0; y < grid.height; y++) {
        for (int x = 0; x < grid.width; x++) {
            char drawn = ROWS[y][x];
            grid_set(&grid, x, y, drawn == '#' ? CELL_WALL : drawn == '+' ? CELL_DOOR : CELL_FLOOR);
            is_locked[grid_square(&grid, x, y)] = drawn == '+';
            terrace.is_raised[grid_square(&grid, x, y)] = drawn == 'R';
        }
    }
    build_rims(terrace);
    for (int square = 0; square < grid.size; square++) {
        grid.cells[square] =
            terrace.footings[square] == FOOTING_CLIFF ? CELL_WALL : grid.cells[square];
    }
    CHECK(is_one_region(test_arena, &grid, (Point){3, 1}, FLOORS));
}

TEST(a_flow_gets_terraces_and_keeps_its_ways_in_their_rooms)
{
    int terraced = 0;
    for (Sweep sweep = sweep_of(LANDSCAPE "layoutstyle cyclic\ndungeon_depth 15\n");
         next_level(&sweep);) {
        int steps = 0;
        int cliffs = 0;
        check_ground(sweep.level, &steps, &cliffs);
        terraced += steps > 2;
        for (size_t i = 0; i < sweep.level->rooms.count; i++) {
            Room room = sweep.level->rooms.items[i];
            CHECK(!text_equal(room.purpose, "exit") ||
                  box_contains(room.box, way_of(&sweep, WAY_ON)));
        }
    }
    CHECK(terraced > 12);
}

TEST(the_ways_are_at_the_two_ends_of_the_pass_and_it_climbs)
{
    static const Point IN[] = {{1, -1}, {38, -1}, {-1, 28}, {-1, 1}};
    for (int i = 0; i < GATE_SIDES; i++) {
        const char *manifest =
            FORMAT(LANDSCAPE "xsize 40\nysize 30\ndungeon_depth 6\norientation %d\n",
                   ORIENTATION_RIGHT + i);
        for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
            Point in = way_of(&sweep, WAY_BACK);
            Point on = way_of(&sweep, WAY_ON);
            CHECK(IN[i].y < 0 ? in.x == IN[i].x && on.x == 39 - in.x
                              : in.y == IN[i].y && on.y == 29 - in.y);
            CHECK(sweep.level->heights[grid_square(sweep.grid, on.x, on.y)] >
                  sweep.level->heights[grid_square(sweep.grid, in.x, in.y)]);
        }
    }
}

TEST(a_maze_has_both_its_gateways_and_its_flat_map_a_whole_border)
{
    int passes = 0;
    for (Sweep sweep = sweep_of(LANDSCAPE "layoutstyle maze\ndungeon_depth 20\n");
         next_level(&sweep);) {
        const Landscape *landscape = sweep.level->landscape;
        passes += landscape->end_count == 2;
        for (int i = 0; i < landscape->end_count; i++) {
            assert_int_equal(sweep.grid->cells[landscape->ends[i].square], CELL_WALL);
        }
    }
    assert_int_equal(passes, 20);
}

TEST(no_gateway_leads_round_a_quests_seals)
{
    Sweep sweep = sweep_of(LANDSCAPE "layoutstyle maze\ndungeon_depth 2\nquest seals 1\n");
    for (int ends = 2; next_level(&sweep); ends--) {
        assert_int_equal(sweep.level->landscape->end_count, ends);
    }
}

TEST(a_cliff_where_the_steps_were_is_refused_in_the_shipped_files)
{
    bake_text(LANDSCAPE "layoutstyle maze\nxsize 25\nysize 15\nformat crossfire\n", "p/");
    const char *map = read_file("p/maps/test/main/level1");
    assert_contains(map, "elevation 200\n");
    must_run("verify p");
    write_file("p/maps/test/main/level1",
               replaced(map, "arch graymarble\nname steps\n", "arch rock\nname cliff\n"));
    repair_hashes("p");
    assert_contains(must_end_in(DP_CHECK_FAILED, "verify p").messages, "reach");
}

TEST(tiled_maps_have_the_heights_and_every_pack_is_drawn_as_its_manifest_is)
{
    static const char *const MANIFESTS[] = {
        HILLSIDE "landscape yes\n", "generator 2\nlayoutstyle superblock\nramps 100\nblocks 8\n"};
    for (size_t i = 0; i < COUNT_OF(MANIFESTS); i++) {
        bake_text(MANIFESTS[i], "p/ --format crossfire,tmx");
        const char *path = "p/tiled/test/main/level1.tmx";
        const HandMap *read = read_shipped_level(test_log, (File){path, read_bytes(path)});
        assert_contains(read_file(path), i ? "type=\"ramp\"" : "type=\"steps\"");
        Sweep sweep = sweep_of(MANIFESTS[i]);
        CHECK(next_level(&sweep));
        Scene built = level_scene(sweep.level);
        assert_memory_equal(read->scene.heights, built.heights,
                            (size_t)(built.width * built.height) * sizeof(int));
        must_run("show p --png pack.png");
        must_run("show test.manifest --png manifest.png");
        CHECK(same_files("pack.png", "manifest.png"));
        write_file("p/maps/test/main/level1",
                   replaced(read_file("p/maps/test/main/level1"), "Heights:", "Nothing:"));
        must_run("show p --png flat.png");
        CHECK(!same_files("pack.png", "flat.png"));
        CHECK(remove_tree("p"));
    }
}

TEST(a_kit_needs_no_tiles_for_it_and_its_own_are_used_nowhere_else)
{
    write_kit("");
    bake_text(WITH_KIT "landscape yes\ndungeon_depth 3\n", "p/");
    must_run("verify p --rebuild");
    write_kit(
        FORMAT("%s%s", kit_tile(20, "steps", "role=decor"), kit_tile(21, "cliff", "role=wall")));
    for (Sweep sweep = sweep_of(WITH_KIT "landscape yes\nlayoutstyle cave\ndungeon_depth 4\n");
         next_level(&sweep);) {
        int seen = 0;
        for (int layer = 0; layer < LAYERS; layer++) {
            for (size_t i = 0; i < sweep.level->layers[layer].count; i++) {
                Placed placed = sweep.level->layers[layer].items[i];
                uint8_t footing = sweep.level->landscape
                                      ->footings[grid_square(sweep.grid, placed.at.x, placed.at.y)];
                bool is_steps = text_equal(placed.entity->kind, "steps");
                CHECK(!is_steps || (footing && placed.entity->direction == footing));
                CHECK(layer != LAYER_WALL ||
                      text_equal(placed.entity->kind, "cliff") == (footing == FOOTING_CLIFF));
                seen += is_steps;
            }
        }
        CHECK(seen);
    }
}

typedef struct {
    int type, depth, interlace;
    int width, height;
} PngKind;

// Dark in the east and light in the west, unlike a generated field.
static void fill_row(png_bytep row, PngKind kind, int channels)
{
    for (int x = 0; x < kind.width; x++) {
        unsigned grey = (unsigned)((kind.width - 1 - x) * 65535 / (kind.width - 1));
        for (int channel = 0; channel < channels; channel++) {
            *row++ = (png_byte)(kind.depth < 8 ? grey >> (16 - kind.depth) : grey >> 8);
            if (kind.depth == 16) {
                *row++ = (png_byte)grey;
            }
        }
    }
}

static void write_slope(const char *path, PngKind kind)
{
    png_color palette[PNG_MAX_PALETTE_LENGTH];
    for (int i = 0; i < PNG_MAX_PALETTE_LENGTH; i++) {
        palette[i] = (png_color){(png_byte)i, (png_byte)i, (png_byte)i};
    }
    FILE *file = fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, (png_uint_32)kind.width, (png_uint_32)kind.height, kind.depth,
                 kind.type, kind.interlace, 0, 0);
    png_set_gAMA_fixed(png, info, kind.depth == 16 ? PNG_FP_1 : 45455);
    if (kind.type == PNG_COLOR_TYPE_PALETTE) {
        png_set_PLTE(png, info, palette, PNG_MAX_PALETTE_LENGTH);
    }
    png_write_info(png, info);
    png_set_packing(png);
    png_bytep row = NEW_ARRAY(test_arena, png_byte, kind.width * 8);
    fill_row(row, kind, png_get_channels(png, info));
    for (int left = png_set_interlace_handling(png) * kind.height; left > 0; left--) {
        png_write_row(png, row);
    }
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    assert_int_equal(fclose(file), 0);
}

TEST(every_kind_of_png_gives_the_same_slope)
{
    static const PngKind KINDS[] = {
        {PNG_COLOR_TYPE_GRAY, 8, 0, 65, 65},    {PNG_COLOR_TYPE_GRAY, 16, 0, 4097, 9},
        {PNG_COLOR_TYPE_GRAY, 4, 0, 48, 1},     {PNG_COLOR_TYPE_GRAY_ALPHA, 8, 1, 33, 3},
        {PNG_COLOR_TYPE_RGB, 8, 0, 100, 600},   {PNG_COLOR_TYPE_RGBA, 16, 1, 700, 20},
        {PNG_COLOR_TYPE_PALETTE, 8, 0, 256, 2}, {PNG_COLOR_TYPE_GRAY, 8, 1, 2, 1},
    };
    for (const PngKind *kind = KINDS; kind < KINDS + COUNT_OF(KINDS); kind++) {
        trying("colour type %d of %d bits", kind->type, kind->depth);
        write_slope("h.png", *kind);
        const Heightmap *read =
            read_heightmap(test_log, in_file("test"), (File){"h.png", read_bytes("h.png")});
        for (int i = 0; i < read->width * read->height; i++) {
            int wanted = (read->width - 1 - i % read->width) * 65535 / (read->width - 1);
            CHECK(abs(read->greys[i] - wanted) < (kind->depth < 8 ? 4400 : 300));
        }
    }
}

TEST(a_heightmap_decides_the_terraces_and_is_shipped_and_named_in_the_depfile)
{
    static const char MANIFEST[] =
        HILLSIDE "orientation 3\nheightmap art/My Hills.PNG\n"
                 "dungeon_depth 2\n[chain a]\n[level 2]\nheightmap art/My Hills.PNG\n";
    write_file("art/notes", "");
    write_slope("art/My Hills.PNG", (PngKind){PNG_COLOR_TYPE_GRAY, 16, 0, 7, 5});
    for (Sweep sweep = sweep_of(MANIFEST); next_level(&sweep);) {
        assert_int_equal(sweep.level->heights[sweep.level->ports.items[WAY_BACK].square],
                         3 * TERRACE_RISE);
        assert_int_equal(sweep.level->heights[sweep.level->ports.items[WAY_ON].square], 0);
    }
    bake_text(MANIFEST, "p/ --format tmj,gltf --depfile p.d");
    assert_contains(read_file("p.d"), "art/My\\ Hills.PNG");
    assert_int_equal(files_under("p/source/heightmaps").count, 1);
    CHECK(same_files("p/source/heightmaps/1.png", "art/My Hills.PNG"));
    CHECK(remove_tree("art"));
    must_run("verify p --rebuild");
}

TEST(what_cannot_be_a_landscape_is_named)
{
    assert_contains(refusal_of("generator 2\nheightmap h.png\n"), ":2: there is no file");
    write_file("h.png", "\xff\xd8\xff\xe0 JFIF and so on");
    assert_contains(refusal_of("generator 2\nheightmap h.png\n"), "h.png is not a PNG");
    write_slope("h.png", (PngKind){PNG_COLOR_TYPE_GRAY, 8, 0, 300, 300});
    Slice whole = read_bytes("h.png");
    write_bytes("h.png", (Slice){whole.bytes, whole.length / 2});
    assert_contains(refusal_of("generator 2\nheightmap h.png\n"), "it ends too soon");
    write_slope("h.png", (PngKind){PNG_COLOR_TYPE_GRAY, 8, 0, LONGEST_HEIGHTMAP_SIDE + 1, 1});
    assert_contains(refusal_of("generator 2\nheightmap h.png\n"), "limit of 32768 pixels");
    assert_contains(refusal_of("landscape yes\n"), "generator 2");
    assert_contains(bake_text(LANDSCAPE "layoutstyle superblock\n", "p/").messages,
                    "heights of its own");
    assert_contains(bake_text(LANDSCAPE "layoutstyle maze\nwallstyle none\n", "p/").messages,
                    "no cliffs");
    assert_contains(bake_text("generator 2\nterraces 3\n", "p/").messages, "there is no landscape");
}
