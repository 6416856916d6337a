// The superblock layout: a dungeon of 3D pieces. No two share a column, so its plan view is a grid
// like any other, and the later stages need know only of its spots and heights.
#include "core/numbers.h"
#include "model/rooms.h"
#include "stages/layout/superblock/grow.h"
#include "stages/layout/superblock/orient.h"
#include "stages/layout/superblock/sizing.h"

// The first three have no range of their own: see sizing.c.
static const LayoutSetting SETTINGS[] = {
    {KEY_BLOCKS, 0, 0, false},          {KEY_GRID_COLUMNS, 0, 0, false},
    {KEY_GRID_ROWS, 0, 0, false},       {KEY_RAMPS, 35, 35, false},
    {KEY_HUGE_ROOMS, 30, 30, false},    {KEY_LOOPS, 30, 30, false},
    {KEY_COLLAPSE_PIECES, 0, 0, false},
};

// Only some rooms have a way, and nothing lies in wait in the first.
static SpotKind spot_in(const Piece *piece, SpotKind spot)
{
    if (piece->role == PIECE_START) {
        return spot == SPOT_MONSTER || spot == SPOT_LOOT ? SPOT_NONE : spot;
    }
    bool has_way = piece->role == PIECE_END || piece->role == PIECE_PORTAL;
    return spot == SPOT_WAY && !has_way ? SPOT_NONE : spot;
}

// Every portal is kept clear and outside the vaults. The last one takes the side dungeon.
static void claim_way(Level *level, const Piece *piece, int square)
{
    level_claim_arrival(level, square);
    if (piece->role != PIECE_PORTAL) {
        level->ports.items[piece->role == PIECE_START ? WAY_BACK : WAY_ON].square = square;
    } else if (level->ports.count > FIRST_SIDE_PORT) {
        level->ports.items[FIRST_SIDE_PORT].square = square;
    }
}

// In the middle of one of the mesh's squares, which slopes evenly if at all.
static int floor_height(const Piece *piece, Point in_mesh)
{
    int corners = *mesh_height(piece->mesh, in_mesh) +
                  *mesh_height(piece->mesh, (Point){in_mesh.x + 1, in_mesh.y + 1});
    return piece->elevation * BLOCK_LENGTH + corners / 2;
}

static void stamp(Level *level, const Piece *piece)
{
    const Mesh *mesh = piece->mesh;
    for (int i = 0; i < mesh->side * mesh->side; i++) {
        MeshSquare drawn = mesh->squares[i];
        if (!drawn.is_open) {
            continue;
        }
        Point in_mesh = {i % mesh->side, i / mesh->side};
        Point at = piece_square(piece, in_mesh);
        int square = grid_square(&level->grid, at.x, at.y);
        level->grid.cells[square] = drawn.has_door ? CELL_DOOR : CELL_FLOOR;
        level->heights[square] = floor_height(piece, in_mesh);
        level->spots[square] = (uint8_t)spot_in(piece, drawn.spot);
        if (level->spots[square] == SPOT_WAY) {
            claim_way(level, piece, square);
        }
    }
}

static Box chamber_of(const Piece *piece)
{
    Box in_mesh = piece->mesh->chamber;
    Point one = piece_square(piece, (Point){in_mesh.left, in_mesh.top});
    Point other = piece_square(piece, (Point){in_mesh.right, in_mesh.bottom});
    return (Box){min_int(one.x, other.x), min_int(one.y, other.y), max_int(one.x, other.x),
                 max_int(one.y, other.y)};
}

static Outcome draw_superblock(Level *level)
{
    level->pieces = grow_pieces(level);
    if (!level->pieces.count) {
        return RETRY_NO_WAYS;
    }
    choose_meshes(level->arena, level->pieces);
    level->heights = NEW_ARRAY(level->arena, int, level->grid.size);
    level->spots = NEW_ARRAY(level->arena, uint8_t, level->grid.size);
    for (size_t i = 0; i < level->pieces.count; i++) {
        Piece *piece = &level->pieces.items[i];
        piece->corner = (Point){piece->cell.x * PIECE_SQUARES, piece->cell.y * PIECE_SQUARES};
        stamp(level, piece);
        if (piece->role >= PIECE_START) {
            add_drawn_room(level, chamber_of(piece));
        }
    }
    return ACCEPTED;
}

const Layout SUPERBLOCK = {
    .name = "superblock",
    .draw_level = draw_superblock,
    .check_keys = check_superblock_keys,
    .choose_size = choose_superblock_grid,
    .has_fixed_walls = true,
    .settings = SETTINGS,
    .setting_count = COUNT_OF(SETTINGS),
};
