// Faults that other dungeon generators have shipped, each swept over a thousand levels or more.
// The ones about containers are in test_pack.c, and .ci/run compares compilers.
#include "tests/support/levels.h"

#include "unpack/pack_reader.h"

TEST(mirroring_a_rogue_level_leaves_its_copies_joined)
{
    for (int doubled = 0; doubled <= 1; doubled++) {
        const char *manifest =
            FORMAT("layoutstyle rogue\nsymmetry 4\nxsize 24\nysize 24\nexpand2x %d\ncount 1000\n",
                   doubled);
        for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
            CHECK(is_one_region(sweep.arena, sweep.grid, way_of(&sweep, WAY_BACK), FLOORS | DOORS));
        }
    }
}

// Walks a written map without the prover. Returns the number of its exits.
static int walk_map(Arena *arena, const MapFile *map)
{
    Grid grid = grid_new(arena, map->width, map->height, CELL_FLOOR);
    for (size_t i = 0; i < map->objects.count; i++) {
        PlacedObject placed = map->objects.items[i];
        int type = placed.object->traits.type;
        if (object_has(placed.object, TRAIT_BLOCKS) && !object_has(placed.object, TRAIT_ALIVE) &&
            type != TYPE_LOCKED_DOOR) {
            grid_set(&grid, placed.at.x, placed.at.y, CELL_WALL);
        }
    }
    CHECK(is_one_region(arena, &grid, map->entry, FLOORS));
    for (size_t i = 0; i < map->objects.count; i++) {
        PlacedObject placed = map->objects.items[i];
        if (placed.object->traits.type == TYPE_DOOR ||
            placed.object->traits.type == TYPE_LOCKED_DOOR) {
            grid_set(&grid, placed.at.x, placed.at.y, CELL_DOOR);
        }
    }
    int exits = 0;
    for (size_t i = 0; i < map->objects.count; i++) {
        PlacedObject placed = map->objects.items[i];
        exits +=
            is_map_exit(placed.object) && grid_get(&grid, placed.at.x, placed.at.y) == CELL_FLOOR;
    }
    return exits;
}

// Every written level is one region, and has all its exits on open floor.
static void walk_written_chains(const char *keys, int depth)
{
    int chains = 1000 / depth + 1;
    bake_text(FORMAT("%s\ndungeon_depth %d\ncount %d\n", keys, depth, chains), "p.tar");
    const Catalog *catalog = catalog_of(open_assets(NULL, NULL));
    PackReader *reader = pack_reader_open(test_log, "p.tar");
    Log log = {.arena = arena_child(test_arena)};
    int walked = 0;
    for (const char *path; pack_reader_next(reader, &path) && text_starts(path, "maps/");
         walked++) {
        trying("%s of\n%s", path, keys);
        Slice text;
        MapFile map;
        CHECK(pack_reader_content(reader, log.arena, &text));
        CHECK(map_file_parse(&log, catalog, path, text, &map));
        assert_int_equal(walk_map(log.arena, &map),
                         (walked % depth > 0) + (walked % depth < depth - 1));
        arena_reset(log.arena);
    }
    assert_int_equal(walked, chains * depth);
}

TEST(no_written_maze_is_split)
{
    walk_written_chains("layoutstyle maze", 30);
}

TEST(hidden_doors_and_decor_damage_no_exit)
{
    walk_written_chains("layoutstyle onion\ntreasureoptions 3\nsymmetry 4\ndecoroptions 2\nxsize "
                        "10..40\nysize 10..40",
                        3);
}

TEST(the_smallest_spiral_always_leads_on)
{
    walk_written_chains("xsize 10\nysize 10\nlayoutstyle spiral", 20);
}

TEST(keys_can_be_spent_in_any_order)
{
    // The prover tries every order, as test_prove.c shows. This gives it locks to try.
    for (Sweep sweep = sweep_of("treasureoptions 15\nsymmetry 4\ndungeon_depth 5\ncount 200\n");
         next_level(&sweep);) {
        CHECK(sweep.built.figures.of[FIGURE_LOCKS] >= 2);
        CHECK(proof_route(sweep.arena, &sweep.built.proof, way_of(&sweep, WAY_ON),
                          way_of(&sweep, WAY_BACK))
                  .count > 0);
    }
}

TEST(a_snake_too_small_for_its_symmetry_and_doubling_is_refused)
{
    for (int size = 0; size <= 30; size++) {
        const char *manifest =
            FORMAT("xsize %d\nysize %d\nlayoutstyle snake\nsymmetry 4\nexpand2x 1\ncount 20\n",
                   size, size);
        if (size < 23) {
            assert_contains(refusal_of(manifest),
                            size < 10 ? "test.manifest:1: xsize cannot be" : "is 23x23");
            continue;
        }
        for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
            CHECK(sweep.grid->width == size && sweep.grid->height == size);
        }
    }
}

TEST(every_level_inherits_the_chains_keys_and_knows_its_number)
{
    const char *manifest =
        "expand2x 1\ndarkness 3\ndungeon_name Pit\ndungeon_depth 4\ntreasureoptions 9\n";
    bake_text(manifest, "p/");
    for (int number = 1; number <= 4; number++) {
        CHECK(level_plans(manifest).items[number - 1].shape.doubled);
        const char *text = read_file(FORMAT("p/maps/test/main/level%d", number));
        assert_contains(text, "\ndarkness 3\n");
        assert_contains(text, FORMAT("\nname Pit level %d\n", number));
        assert_contains(text, FORMAT("This is Pit level %d.", number));
        assert_contains(text, FORMAT(" key of Pit level %d\n", number));
        assert_int_equal(count_in(text, "Pit level "),
                         count_in(text, FORMAT("Pit level %d", number)));
    }
}

TEST(nothing_leaks_from_one_chain_or_bake_into_the_next)
{
    write_file("alone/m", "dungeon_depth 5\n[chain a]\n");
    must_shell("dungeonpack bake alone/m -o alone/p/ -j 1");
    write_file("m", "dungeon_depth 5\n[chain b]\nwallstyle hedge\n[chain a]\n");
    for (int threads = 1; threads <= 8; threads *= 2) {
        must_run("bake m -o p/ -j %d", threads);
        must_shell("diff -r alone/p/maps/m/a p/maps/m/a");
    }
}

TEST(no_name_can_climb_out_of_its_folder)
{
    const char *const lines[] = {"floorstyle ../wallstyles/wooden",
                                 "floorstyle ../../secret",
                                 "treasurestyle ../../secret",
                                 "[chain ../x]",
                                 "[chain a/b]",
                                 "pack ../x",
                                 "version 1.0.0-/../../x",
                                 "map_root /../x",
                                 "origin_map ../x"};
    write_file("own/wallstyles/wooden.style", "wall_0\n");
    write_file("secret.style", "flagstone\n");
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        trying("%s", lines[i]);
        write_file("m", FORMAT("styles own\n%s\n", lines[i]));
        CHECK(text_starts(must_end_in(DP_ERROR, "bake m -o out/deep/p/").messages, "m:2: "));
        CHECK(files_under(".").count == 3 && !is_folder("out"));
    }
}
