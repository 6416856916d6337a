// The pieces of a superblock level, and the meshes that they are turned and mirrored from.
//
// A block is a cube of 9 m and 3x3 squares. A piece is 3x3 blocks, or 6x6 if it is a huge room.
#pragma once

#include "core/geometry.h"
#include "core/text.h"

enum { SLOTS = 3, PIECE_SQUARES = 9, HUGE_SPAN = 2 };
// Lengths are whole numbers of these, and so exact as floats.
enum { METRE = 1024, SQUARE_LENGTH = 3 * METRE, BLOCK_LENGTH = 9 * METRE };

static inline int centimetres(int length)
{
    return (int)((int64_t)length * 100 / METRE);
}

// Clockwise, so that a quarter turn adds one.
enum { GATE_NORTH, GATE_EAST, GATE_SOUTH, GATE_WEST, GATE_SIDES };

typedef struct {
    int slot;      // the block that it is in, from 1, clockwise along its side; 0 if there is none
    int elevation; // in blocks
} Gate;

typedef enum {
    PIECE_CORRIDOR,
    PIECE_RAMP,
    PIECE_JUNCTION,
    // These are rooms, and have one gate:
    PIECE_START,
    PIECE_END,
    PIECE_PORTAL,
    PIECE_ROOM,
    PIECE_HUGE_ROOM,
    PIECE_ROLES,
} PieceRole;

extern const char *const PIECE_ROLE_NAMES[PIECE_ROLES];

typedef enum { SPOT_NONE, SPOT_PROP, SPOT_MONSTER, SPOT_LOOT, SPOT_WAY, SPOT_KINDS } SpotKind;

typedef struct {
    bool is_open, has_door;
    SpotKind spot;
} MeshSquare;

// A piece's shape before it is mirrored and turned.
typedef struct {
    const char *name;
    int side;            // in squares
    Box chamber;         // round the floor of a room, a portal or a junction, without its gates
    MeshSquare *squares; // row after row
    int *heights;        // of the floor at the squares' corners, `side + 1` to a row
} Mesh;

typedef struct {
    PieceRole role;
    Point cell; // on the grid of pieces; of a huge room, the top left one
    int span;   // in cells
    Gate gates[GATE_SIDES];
    int elevation; // of its lowest gate
    const Mesh *mesh;
    bool mirrored; // east for west, before it is turned
    int turn;      // quarter turns, clockwise from above
    Point corner;  // its top left square on the level
} Piece;

typedef LIST(Piece) Pieces;

int count_gates(const Gate *gates);
// Where a point of the mesh goes, when both are counted from 0 to `last` in each direction.
Point piece_transform(const Piece *piece, Point point, int last);
// The level's square for one of the mesh's.
Point piece_square(const Piece *piece, Point in_mesh);

static inline MeshSquare *mesh_square(const Mesh *mesh, Point at)
{
    return &mesh->squares[at.y * mesh->side + at.x];
}

static inline int *mesh_height(const Mesh *mesh, Point corner)
{
    return &mesh->heights[corner.y * (mesh->side + 1) + corner.x];
}

static inline Point step_through(Point from, int side)
{
    return (Point){from.x + (side == GATE_EAST) - (side == GATE_WEST),
                   from.y + (side == GATE_SOUTH) - (side == GATE_NORTH)};
}

static inline int facing_side(int side)
{
    return (side + 2) % GATE_SIDES;
}
