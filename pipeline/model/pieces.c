#include "model/pieces.h"

const char *const PIECE_ROLE_NAMES[PIECE_ROLES] = {
    [PIECE_CORRIDOR] = "corridor", [PIECE_RAMP] = "ramp",
    [PIECE_JUNCTION] = "junction", [PIECE_START] = "start",
    [PIECE_END] = "end",           [PIECE_PORTAL] = "portal",
    [PIECE_ROOM] = "room",         [PIECE_HUGE_ROOM] = "huge_room",
};

int count_gates(const Gate *gates)
{
    int count = 0;
    for (int side = 0; side < GATE_SIDES; side++) {
        count += gates[side].slot != 0;
    }
    return count;
}

Point piece_transform(const Piece *piece, Point point, int last)
{
    point.x = piece->mirrored ? last - point.x : point.x;
    for (int i = 0; i < piece->turn; i++) {
        point = (Point){last - point.y, point.x};
    }
    return point;
}

Point piece_square(const Piece *piece, Point in_mesh)
{
    Point at = piece_transform(piece, in_mesh, piece->mesh->side - 1);
    return (Point){piece->corner.x + at.x, piece->corner.y + at.y};
}
