// Draws the pieces' plan view on the level's grid.
#include "stages/superblock/superblock.h"

#include "stages/layout/layout.h"
#include "stages/superblock/grow.h"

// The first three have no range of their own: see sizing.c.
static const LayoutSetting SETTINGS[] = {
    {KEY_BLOCKS, 0, 0, false},          {KEY_GRID_COLUMNS, 0, 0, false},
    {KEY_GRID_ROWS, 0, 0, false},       {KEY_RAMPS, 35, 35, false},
    {KEY_HUGE_ROOMS, 30, 30, false},    {KEY_LOOPS, 30, 30, false},
    {KEY_COLLAPSE_PIECES, 0, 0, false},
};

const Layout SUPERBLOCK = {.name = "superblock",
                           .is_built_of_pieces = true,
                           .settings = SETTINGS,
                           .setting_count = COUNT_OF(SETTINGS)};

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
        level->ways[piece->role == PIECE_START ? WAY_BACK : WAY_ON].square = square;
    } else if (level->plan->side) {
        level->ways[WAY_SIDE].square = square;
    }
}

static void stamp(Level *level, const Piece *piece)
{
    const Mesh *mesh = piece->mesh;
    for (int i = 0; i < mesh->side * mesh->side; i++) {
        MeshSquare drawn = mesh->squares[i];
        if (!drawn.is_open) {
            continue;
        }
        Point at = piece_square(piece, (Point){i % mesh->side, i / mesh->side});
        int square = grid_square(&level->grid, at.x, at.y);
        level->grid.cells[square] = drawn.has_door ? CELL_DOOR : CELL_FLOOR;
        level->spots[square] = (uint8_t)spot_in(piece, drawn.spot);
        if (level->spots[square] == SPOT_WAY) {
            claim_way(level, piece, square);
        }
    }
}

Outcome lay_out_pieces(Level *level)
{
    const Shape *shape = &level->plan->shape;
    level->pieces = grow_pieces(level);
    if (!level->pieces.count) {
        return RETRY_NO_WAYS;
    }
    choose_meshes(level->arena, level->pieces);
    level->grid = grid_new(level->arena, shape->width, shape->height, CELL_WALL);
    level->marks = NEW_ARRAY(level->arena, uint8_t, level->grid.size);
    level->spots = NEW_ARRAY(level->arena, uint8_t, level->grid.size);
    for (size_t i = 0; i < level->pieces.count; i++) {
        Piece *piece = &level->pieces.items[i];
        piece->corner = (Point){piece->cell.x * PIECE_SQUARES, piece->cell.y * PIECE_SQUARES};
        stamp(level, piece);
    }
    return ACCEPTED;
}
