// The rules of superblock dungeons, checked on the plan view and on the rows of the `pieces` table
// alone. Nothing here calls the generator's own code for gates, turns or mirrors.
#include "tests/support/levels.h"

#include "core/table.h"
#include "stages/layout/layout.h"

#include <stdlib.h>

enum { CELL = 9 };

static const Point COMPASS[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}}; // N, E, S, W

// A piece as its mesh's name, its mirror and its turn describe it.
typedef struct {
    const char *role, *mesh;
    Box squares;
    int slots[4], levels[4];
    int gate_count;
} Described;

static Described describe(const Piece *piece)
{
    Described own = {.role = PIECE_ROLE_NAMES[piece->role], .mesh = piece->mesh->name};
    int cells = text_starts(own.mesh, "huge_room_") ? 2 : 1;
    own.squares = (Box){piece->cell.x * CELL, piece->cell.y * CELL,
                        (piece->cell.x + cells) * CELL - 1, (piece->cell.y + cells) * CELL - 1};
    for (const char *gate = strrchr(own.mesh, '_') + 1; *gate; gate += 2) {
        const char *sides = piece->mirrored ? "NWSE" : "NESW";
        int side = ((int)(strchr(sides, gate[0]) - sides) + piece->turn) % 4;
        CHECK(!own.slots[side] && gate[1] >= '1' && gate[1] <= '3');
        own.slots[side] = piece->mirrored ? 3 * cells + 1 - (gate[1] - '0') : gate[1] - '0';
        own.levels[side] = piece->elevation + (text_starts(own.mesh, "ramp_") && gate[0] != 'N');
        own.gate_count++;
    }
    return own;
}

// The square that lies `along` a side, counted clockwise.
static Point on_side(Box box, int side, int along)
{
    const Point squares[] = {{box.left + along, box.top},
                             {box.right, box.top + along},
                             {box.right - along, box.bottom},
                             {box.left, box.bottom - along}};
    return squares[side];
}

typedef struct {
    const Level *level;
    Described *pieces;
    size_t count;
    int *owners; // by square, from 1
} Dungeon;

static const Described *owner_at(const Dungeon *dungeon, Point at)
{
    int owner = dungeon->owners[grid_square(&dungeon->level->grid, at.x, at.y)];
    CHECK(owner > 0);
    return &dungeon->pieces[owner - 1];
}

static Dungeon dungeon_of(const Sweep *sweep)
{
    const Level *level = sweep->level;
    Dungeon dungeon = {level, NEW_ARRAY(sweep->arena, Described, level->pieces.count),
                       level->pieces.count, NEW_ARRAY(sweep->arena, int, level->grid.size)};
    for (size_t i = 0; i < dungeon.count; i++) {
        dungeon.pieces[i] = describe(&level->pieces.items[i]);
        Box box = dungeon.pieces[i].squares;
        CHECK(box.left >= 0 &&
              box.right < CELL * shape_setting(&sweep->plan.shape, KEY_GRID_COLUMNS));
        CHECK(box.top >= 0 && box.bottom < CELL * shape_setting(&sweep->plan.shape, KEY_GRID_ROWS));
        for (int y = box.top; y <= box.bottom; y++) {
            for (int x = box.left; x <= box.right; x++) {
                int *owner = &dungeon.owners[grid_square(&level->grid, x, y)];
                CHECK(!*owner); // no two pieces share a column
                *owner = (int)i + 1;
            }
        }
    }
    for (int square = 0; square < level->grid.size; square++) {
        CHECK(dungeon.owners[square] || !grid_is_open(&level->grid, square));
    }
    return dungeon;
}

// A side is open at its gate alone, and the gate meets another at its own level.
static void check_side(const Dungeon *dungeon, const Described *piece, int side)
{
    const Grid *grid = &dungeon->level->grid;
    int openings = 0;
    for (int along = 0; along <= piece->squares.right - piece->squares.left; along++) {
        Point at = on_side(piece->squares, side, along);
        if (grid_get(grid, at.x, at.y) == CELL_WALL) {
            continue;
        }
        openings++;
        assert_int_equal(along / 3 + 1, piece->slots[side]);
        Point beyond = {at.x + COMPASS[side].x, at.y + COMPASS[side].y};
        CHECK(grid_is_open(grid, grid_square(grid, beyond.x, beyond.y)));
        const Described *other = owner_at(dungeon, beyond);
        CHECK(other->slots[(side + 2) % 4]);
        assert_int_equal(other->levels[(side + 2) % 4], piece->levels[side]);
    }
    assert_int_equal(openings, piece->slots[side] != 0);
}

// The bans, on the gates that the neighbours point at this piece, which are level with its own.
static void check_bans(const Described *piece)
{
    for (int pair = 0; pair < 16; pair++) {
        if (piece->slots[pair / 4] && piece->slots[pair % 4]) {
            CHECK(abs(piece->levels[pair / 4] - piece->levels[pair % 4]) <=
                  (piece->gate_count == 2));
        }
    }
    bool is_passage = text_equal(piece->role, "corridor") || text_equal(piece->role, "ramp");
    CHECK(is_passage == (piece->gate_count == 2));
    CHECK(text_equal(piece->role, "junction") == (piece->gate_count > 2));
}

static int count_role(const Dungeon *dungeon, const char *role)
{
    int count = 0;
    for (size_t i = 0; i < dungeon->count; i++) {
        count += text_equal(dungeon->pieces[i].role, role);
    }
    return count;
}

static void check_on_spots(const Level *level, Layer layer, SpotKind kind)
{
    for (size_t i = 0; i < level->layers[layer].count; i++) {
        Point at = level->layers[layer].items[i].at;
        assert_int_equal(level->spots[grid_square(&level->grid, at.x, at.y)], kind);
    }
}

static Dungeon check_rules(const Sweep *sweep)
{
    Dungeon dungeon = dungeon_of(sweep);
    assert_int_equal(dungeon.count, shape_setting(&sweep->plan.shape, KEY_BLOCKS));
    for (size_t i = 0; i < dungeon.count; i++) {
        check_bans(&dungeon.pieces[i]);
        for (int side = 0; side < 4; side++) {
            check_side(&dungeon, &dungeon.pieces[i], side);
        }
    }
    Point in = way_of(sweep, WAY_BACK);
    Point on = way_of(sweep, WAY_ON);
    CHECK(is_one_region(sweep->arena, sweep->grid, in, FLOORS | DOORS));
    CHECK(count_role(&dungeon, "start") == 1 && count_role(&dungeon, "end") == 1);
    CHECK(count_role(&dungeon, "portal") >= 1);
    assert_string_equal(owner_at(&dungeon, in)->role, "start");
    assert_string_equal(owner_at(&dungeon, on)->role, "end");
    if (sweep->plan.side) {
        assert_string_equal(owner_at(&dungeon, way_of(sweep, WAY_SIDE))->role, "portal");
    }
    const int gains[] = {1, 1, on.x - in.x, in.x - on.x, in.y - on.y, on.y - in.y};
    CHECK(gains[sweep->plan.orientation - 1] > 0);
    check_on_spots(sweep->level, LAYER_MONSTER, SPOT_MONSTER);
    check_on_spots(sweep->level, LAYER_DECOR, SPOT_PROP);
    check_on_spots(sweep->level, LAYER_CHEST, SPOT_LOOT);
    return dungeon;
}

TEST(a_thousand_dungeons_obey_every_rule_with_the_smallest_set_of_meshes)
{
    Table shapes = {0};
    int huge_rooms = 0;
    int loops = 0;
    int locks = 0;
    int levels = 0;
    for (Sweep sweep = sweep_of("layoutstyle superblock\ndungeon_depth 1000\ndifficulty 1..20\n"
                                "blocks 4..50\nside_dungeons 30\nspecial_rooms 50\nfountains 30\n"
                                "orientation 1..6\n");
         next_level(&sweep); levels++) {
        Dungeon dungeon = check_rules(&sweep);
        CHECK(!sweep.plan.shape.room);
        int gates = 0;
        for (size_t i = 0; i < dungeon.count; i++) {
            const char *mesh = dungeon.pieces[i].mesh;
            const char *shape = text_starts(mesh, "ramp_") ? mesh : strrchr(mesh, '_');
            if (!text_starts(mesh, "huge_") && !table_get(&shapes, slice_of(shape))) {
                table_add(test_arena, &shapes, FORMAT("%s", shape));
            }
            gates += dungeon.pieces[i].gate_count;
        }
        loops += gates / 2 - ((int)dungeon.count - 1);
        huge_rooms += count_role(&dungeon, "huge_room");
        locks += sweep.level->hoards.count && sweep.level->hoards.items[0].doorway.count;
    }
    assert_int_equal(levels, 1000);
    // There are 56 classes under turns and mirrors. The cross of four middle slots is the rarest.
    assert_int_equal(shapes.count, 56);
    CHECK(huge_rooms > 300 && loops > 300 && locks > 100);
}

TEST(a_full_grid_comes_out_with_few_retries)
{
    static const Point GRIDS[] = {{2, 3}, {3, 2}, {2, 12}, {3, 3}, {8, 8}};
    for (size_t i = 0; i < 2 * COUNT_OF(GRIDS); i++) {
        Point grid = GRIDS[i / 2];
        int blocks = i % 2 ? 4 : grid.x * grid.y;
        for (Sweep sweep = sweep_of(FORMAT("layoutstyle superblock\ndungeon_depth 30\nblocks %d\n"
                                           "grid_columns %d\ngrid_rows %d\norientation 1..6\n"
                                           "treasureoptions 31\nside_dungeons 100\n",
                                           blocks, grid.x, grid.y));
             next_level(&sweep);) {
            assert_int_equal(check_rules(&sweep).count, blocks);
            CHECK(sweep.grid->width == CELL * grid.x && sweep.grid->height == CELL * grid.y);
            CHECK(sweep.built.retries[RETRY_NO_WAYS] + sweep.built.retries[RETRY_NO_VAULT] < 20);
        }
    }
}

TEST(a_size_is_exact_and_bounds_the_grid)
{
    for (Sweep sweep = sweep_of("layoutstyle superblock\ndungeon_depth 20\nxsize 50\nysize 31\n");
         next_level(&sweep);) {
        check_rules(&sweep);
        CHECK(sweep.grid->width == 50 && sweep.grid->height == 31);
        assert_int_equal(shape_setting(&sweep.plan.shape, KEY_GRID_COLUMNS), 5);
        assert_int_equal(shape_setting(&sweep.plan.shape, KEY_GRID_ROWS), 3);
    }
}

TEST(ranges_are_drawn_among_the_values_that_fit)
{
    for (Sweep sweep = sweep_of("layoutstyle superblock\ndungeon_depth 60\nxsize 10..50\n"
                                "grid_rows 2..4\nblocks 12..99\n");
         next_level(&sweep);) {
        assert_in_range(check_rules(&sweep).count, 12, 20);
    }
}

TEST(ramps_huge_rooms_and_loops_can_be_turned_off)
{
    for (Sweep sweep = sweep_of("layoutstyle superblock\ndungeon_depth 20\nramps 0\nloops 0\n"
                                "huge_rooms 0\n");
         next_level(&sweep);) {
        Dungeon dungeon = check_rules(&sweep);
        size_t gates = 0;
        for (size_t i = 0; i < dungeon.count; i++) {
            assert_lacks(dungeon.pieces[i].mesh, "ramp");
            assert_lacks(dungeon.pieces[i].mesh, "huge");
            gates += (size_t)dungeon.pieces[i].gate_count;
        }
        assert_int_equal(gates, 2 * (dungeon.count - 1));
    }
}

TEST(it_mixes_with_flat_layouts)
{
    bake_text("layoutstyle maze superblock\ndungeon_depth 12\nblocks 9\nformat crossfire sql\n",
              "pack/");
    must_run("verify pack --rebuild");
    int built_of_pieces = count_in(read_file("pack/levels.jsonl"), "\"superblock\"");
    assert_in_range(built_of_pieces, 1, 11);
    assert_int_equal(count_in(read_file("pack/sql/test.sql"), ",'start')"), built_of_pieces);
}

TEST(a_quest_runs_through_pieces_and_ends_on_a_flat_level)
{
    bake_text("layoutstyle superblock\nquest seals 2\ncount 3\ndungeon_depth 4\n[chain a]\n"
              "[level 4]\nlayoutstyle superblock maze\n",
              "pack/");
    must_run("verify pack");
    assert_int_equal(count_in(read_file("pack/levels.jsonl"), "\"superblock\""), 3 * 3);
    assert_contains(refusal_of("layoutstyle superblock\nquest seals 1\ndungeon_depth 3\n"),
                    ":2: the quest's last level cannot be a superblock level");
}

TEST(what_cannot_be_had_is_refused_with_what_would_do)
{
    static const char *const CASES[][2] = {
        {"blocks 40\ngrid_columns 6\ngrid_rows 6",
         ":2: blocks 40 cannot fit a grid of 6x6, which holds at most 36; grid_columns 7 and "
         "grid_rows 6 would hold them, in 63x54 squares"},
        {"blocks 10\nxsize 30\nysize 30", ":2: blocks 10 cannot fit a grid of 3x3"},
        {"xsize 20\nysize 20", "too small for any dungeon; grid_columns 3 and grid_rows 2"},
        {"grid_columns 5\nxsize 40", ":3: xsize 40 is too small: 5 columns of superblocks need 45"},
        {"ysize 12", ":2: ysize 12 is too small: 2 rows of superblocks need 18"},
        {"wallstyle none", ":2: wallstyle cannot be none"},
        {"blocks 3", "from 4 to 12321"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_contains(refusal_of(FORMAT("layoutstyle superblock\n%s\n", CASES[i][0])),
                        CASES[i][1]);
    }
    const char *room = open_assets(NULL, NULL)->style_names[STYLE_ROOM].items[0];
    assert_contains(refusal_of(FORMAT("layoutstyle superblock\nroom %s\n", room)),
                    ":2: a superblock level cannot hold the room");
}

TEST(what_is_ignored_is_warned_of)
{
    const char *messages =
        bake_text("layoutstyle superblock\nsymmetry 4\nexpand2x yes\nornamentstyle aztec\n",
                  "p.tar")
            .messages;
    assert_contains(messages, "symmetry is ignored on superblock levels");
    assert_contains(messages, "expand2x is ignored on superblock levels");
    assert_contains(messages, "ornamentstyle gives superblock levels only");
    assert_contains(bake_text("layoutstyle maze\nblocks 9\n", "p.tar").messages,
                    "blocks is ignored where layoutstyle is maze");
}
