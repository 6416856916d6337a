#include "stages/layout/superblock/orient.h"

#include "core/numbers.h"
#include "core/table.h"
#include "stages/layout/superblock/mesh.h"

#include <limits.h>

// The gates of the mesh that would give the piece with this mirror and turn.
static void undo_transform(const Piece *piece, bool mirrored, int turn, Gate *gates)
{
    for (int side = 0; side < GATE_SIDES; side++) {
        Gate gate = piece->gates[((mirrored ? GATE_SIDES - side : side) + turn) % GATE_SIDES];
        int slot = mirrored ? SLOTS * piece->span + 1 - gate.slot : gate.slot;
        gates[side] = gate.slot ? (Gate){slot, gate.elevation - piece->elevation} : (Gate){0, 0};
    }
}

// The least of a piece's eight forms is its mesh: gates from the north on, the lower one first,
// and then the lowest slots.
static int rank_of(const Gate *gates)
{
    int sides = 0;
    int slots = 0;
    for (int side = 0; side < GATE_SIDES; side++) {
        sides |= (gates[side].slot != 0) << side;
        slots = slots << 3 | gates[side].slot;
    }
    return (sides << 1 | gates[GATE_NORTH].elevation) << 3 * GATE_SIDES | slots;
}

static void orient(Piece *piece)
{
    piece->elevation = INT_MAX;
    for (int side = 0; side < GATE_SIDES; side++) {
        if (piece->gates[side].slot) {
            piece->elevation = min_int(piece->elevation, piece->gates[side].elevation);
        }
    }
    int least = INT_MAX;
    for (int form = 0; form < 2 * GATE_SIDES; form++) {
        Gate gates[GATE_SIDES];
        undo_transform(piece, form >= GATE_SIDES, form % GATE_SIDES, gates);
        if (rank_of(gates) < least) {
            least = rank_of(gates);
            piece->mirrored = form >= GATE_SIDES;
            piece->turn = form % GATE_SIDES;
        }
    }
}

static PieceRole mesh_kind(const Piece *piece)
{
    if (piece->span == HUGE_SPAN) {
        return PIECE_HUGE_ROOM;
    }
    return piece->role == PIECE_START || piece->role == PIECE_END ? PIECE_ROOM : piece->role;
}

// "ramp_N1E3". A ramp's north gate is its lower one.
static const char *mesh_name(Arena *arena, PieceRole kind, const Gate *gates)
{
    char slots[2 * GATE_SIDES + 1] = "";
    char *next = slots;
    for (int side = 0; side < GATE_SIDES; side++) {
        if (gates[side].slot) {
            *next++ = "NESW"[side];
            *next++ = (char)('0' + gates[side].slot);
        }
    }
    return text_format(arena, "%s_%s", PIECE_ROLE_NAMES[kind], slots);
}

void choose_meshes(Arena *arena, Pieces pieces)
{
    Table made = {0};
    for (size_t i = 0; i < pieces.count; i++) {
        Piece *piece = &pieces.items[i];
        orient(piece);
        Gate gates[GATE_SIDES];
        undo_transform(piece, piece->mirrored, piece->turn, gates);
        const char *name = mesh_name(arena, mesh_kind(piece), gates);
        Mesh *mesh = table_get(&made, slice_of(name));
        if (!mesh) {
            mesh = draw_mesh(arena, mesh_kind(piece), gates);
            mesh->name = name;
            table_put(arena, &made, name, mesh);
        }
        piece->mesh = mesh;
    }
}
