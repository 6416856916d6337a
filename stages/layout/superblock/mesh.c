// The outermost squares of a mesh are rock but for its gates, so pieces meet nowhere else.
#include "stages/layout/superblock/mesh.h"

enum { MIDDLE = PIECE_SQUARES / 2, LONGEST_PASSAGE = 2 * PIECE_SQUARES };

// # rock   . floor   and the spots:   p prop   m monster   $ loot   > way
// clang-format off
static const char ROOM[] =
    "#########"
    "#########"
    "#p.....p#"
    "#.m.m.m.#"
    "#p.....p#"
    "#.m.>.m.#"
    "#.......#"
    "#$.p.p.$#"
    "#########";
static const char PORTAL[] =
    "#########"
    "#########"
    "#########"
    "###...###"
    "###.>.###"
    "###p.p###"
    "#########"
    "#########"
    "#########";
static const char JUNCTION[] =
    "#########"
    "#########"
    "#########"
    "###p.m###"
    "###...###"
    "###m.p###"
    "#########"
    "#########"
    "#########";
static const char HUGE_ROOM[] =
    "##################"
    "##################"
    "#$..............$#"
    "#..m....pp....m..#"
    "#p..............p#"
    "#...##.m..m.##...#"
    "#...##......##...#"
    "#.m..p......p..m.#"
    "#p.....m..m.....p#"
    "#................#"
    "#.m..p......p..m.#"
    "#...##..>...##...#"
    "#...##......##...#"
    "#p.....m..m.....p#"
    "#..m..........m..#"
    "#................#"
    "#$...p..pp..p...$#"
    "##################";
// clang-format on

static void copy_picture(Mesh *mesh, const char *picture)
{
    static const char SPOTS[SPOT_KINDS + 1] = ".pm$>";
    int first = (int)strspn(picture, "#");
    int last = first;
    for (int i = 0; i < mesh->side * mesh->side; i++) {
        const char *spot = strchr(SPOTS, picture[i]);
        if (spot) {
            mesh->squares[i] = (MeshSquare){.is_open = true, .spot = (SpotKind)(spot - SPOTS)};
            last = i;
        }
    }
    mesh->chamber =
        (Box){first % mesh->side, first / mesh->side, last % mesh->side, last / mesh->side};
}

// The outer slots' gates keep to the inner square of their block, which leaves even the tightest
// bend the length to climb a block.
static Point gate_square(const Mesh *mesh, const Gate *gates, int side)
{
    int slot = gates[side].slot - 1;
    Point north = {slot / SLOTS * PIECE_SQUARES + 2 * (slot % SLOTS + 1), 0};
    return piece_transform(&(Piece){.turn = side}, north, mesh->side - 1);
}

typedef struct {
    Point squares[LONGEST_PASSAGE];
    int length;
} Passage;

// Goes on in a straight line.
static void dig_to(Mesh *mesh, Passage *passage, Point goal)
{
    Point at = passage->squares[passage->length - 1];
    mesh_square(mesh, at)->is_open = true;
    while (!same_point(at, goal)) {
        at.x += (goal.x > at.x) - (goal.x < at.x);
        at.y += (goal.y > at.y) - (goal.y < at.y);
        mesh_square(mesh, at)->is_open = true;
        passage->squares[passage->length++] = at;
    }
}

static void dig_to_middle(Mesh *mesh, const Gate *gates)
{
    for (int side = 0; side < GATE_SIDES; side++) {
        if (gates[side].slot) {
            Point gate = gate_square(mesh, gates, side);
            Passage passage = {{gate}, 1};
            dig_to(mesh, &passage, side % 2 ? (Point){MIDDLE, gate.y} : (Point){gate.x, MIDDLE});
        }
    }
}

static void dig_doorway(Mesh *mesh, const Gate *gates)
{
    Point gate = gate_square(mesh, gates, GATE_NORTH);
    mesh_square(mesh, gate)->is_open = true;
    *mesh_square(mesh, (Point){gate.x, 1}) = (MeshSquare){.is_open = true, .has_door = true};
}

// From the north gate to the other one.
static Passage dig_corridor(Mesh *mesh, const Gate *gates)
{
    bool is_bent = gates[GATE_EAST].slot != 0;
    Point from = gate_square(mesh, gates, GATE_NORTH);
    Point to = gate_square(mesh, gates, is_bent ? GATE_EAST : GATE_SOUTH);
    int row = is_bent ? to.y : MIDDLE;
    Passage passage = {{from}, 1};
    dig_to(mesh, &passage, (Point){from.x, row});
    dig_to(mesh, &passage, (Point){to.x, row});
    dig_to(mesh, &passage, to);
    mesh_square(mesh, passage.squares[1])->spot = SPOT_PROP;
    mesh_square(mesh, passage.squares[passage.length / 2])->spot = SPOT_MONSTER;
    return passage;
}

// The step out of a square, or {0, 0} where the passage turns on it.
static Point heading_at(const Passage *passage, int index)
{
    Point before = passage->squares[index - (index > 0)];
    Point after = passage->squares[index + (index + 1 < passage->length)];
    Point step = {(after.x > before.x) - (after.x < before.x),
                  (after.y > before.y) - (after.y < before.y)};
    return step.x && step.y ? (Point){0, 0} : step;
}

// The straight squares share the climb, and each turn is a level landing.
static void slope(Mesh *mesh, const Passage *passage)
{
    int straight = 1; // the north gate's square
    for (int i = 1; i < passage->length; i++) {
        straight += !same_point(heading_at(passage, i), (Point){0, 0});
    }
    int climbed = 0;
    for (int i = 0; i < passage->length; i++) {
        Point at = passage->squares[i];
        Point heading = heading_at(passage, i);
        for (int corner = 0; corner < 4; corner++) {
            Point offset = {corner % 2, corner / 2};
            bool is_ahead = heading.x * (2 * offset.x - 1) + heading.y * (2 * offset.y - 1) > 0;
            *mesh_height(mesh, (Point){at.x + offset.x, at.y + offset.y}) =
                BLOCK_LENGTH * (climbed + is_ahead) / straight;
        }
        climbed += heading.x || heading.y;
    }
}

Mesh *draw_mesh(Arena *arena, PieceRole kind, const Gate *gates)
{
    Mesh *mesh = NEW(arena, Mesh);
    mesh->side = PIECE_SQUARES * (kind == PIECE_HUGE_ROOM ? HUGE_SPAN : 1);
    mesh->squares = NEW_ARRAY(arena, MeshSquare, mesh->side * mesh->side);
    mesh->heights = NEW_ARRAY(arena, int, (mesh->side + 1) * (mesh->side + 1));
    if (kind == PIECE_CORRIDOR || kind == PIECE_RAMP) {
        Passage passage = dig_corridor(mesh, gates);
        if (kind == PIECE_RAMP) {
            slope(mesh, &passage);
        }
    } else if (kind == PIECE_JUNCTION || kind == PIECE_PORTAL) {
        copy_picture(mesh, kind == PIECE_PORTAL ? PORTAL : JUNCTION);
        dig_to_middle(mesh, gates);
    } else {
        copy_picture(mesh, kind == PIECE_ROOM ? ROOM : HUGE_ROOM);
        dig_doorway(mesh, gates);
    }
    return mesh;
}
