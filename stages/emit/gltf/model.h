// Geometry for glTF, in whole 1/1024 m, so that no compiler has anything to round.
// x runs east, y up and z south. Texture coordinates are lengths too.
#pragma once

#include "model/level.h"
#include "model/tile_map.h"

enum { CORNERS = 4, NORMAL_LENGTH = 1 << 14 };

typedef struct {
    int x, y, z;
} Position;

typedef struct {
    Position at;
    int u, v;
} Vertex;

typedef struct {
    Vertex corners[CORNERS]; // anticlockwise, seen from the front
} Quad;

// A triangle is a quad whose last corner is its first.
static inline bool is_triangle(const Quad *quad)
{
    Position first = quad->corners[0].at;
    Position last = quad->corners[CORNERS - 1].at;
    return first.x == last.x && first.y == last.y && first.z == last.z;
}

typedef enum {
    FACE_FLOOR,
    FACE_WALL,
    FACE_TOP,
    FACE_CEILING,
    FACE_BARRIER, // terrain that bars the way, and is as flat as floor: deep water or lava
    // Of a landscape:
    FACE_STEPS,
    FACE_CLIFF,
    FACE_GRASS,
    FACE_ROCK,
    FACE_SNOW,
    FACE_KINDS,
} FaceKind;

// What a model's builder needs to make a quad again, in a tenth of the quad's memory.
typedef struct {
    int place;
    uint16_t details[2];
} Face;

typedef LIST(Face) Faces;

// The faces of one material.
typedef struct {
    FaceKind kind;
    Slice source;         // the floor's archetype or the wall's family; may be empty
    const Entity *entity; // the first of that source, or NULL
    Faces quads, triangles;
} Surface;

typedef struct {
    Arena *arena;
    const char *name;
    LIST(Surface *) surfaces;
    Quad (*quad_of)(const void *builder, FaceKind kind, Face face);
    const void *builder;
} Model;

// What a square shows to the sky.
typedef struct {
    FaceKind kind;
    const Entity *entity; // or NULL
} Cover;

// FACE_FLOOR, FACE_BARRIER or FACE_TOP.
Cover cover_of(const TileMap *tiles, Point at);
// The surface for faces of this kind on `entity`, which may be NULL. It is added if it is new.
Surface *model_surface(Model *model, FaceKind kind, const Entity *entity);
int hypotenuse(int a, int b); // rounded down
// The direction that its front faces, as long as NORMAL_LENGTH.
Position quad_normal(const Quad *quad);
// Each edge is given as its left and right end, seen from the front.
Quad wall_quad(const Position low[2], const Position high[2], bool leans);
// The corners of a square or a box, clockwise from the top left. Side k joins corners k and k + 1.
Point box_corner(Box box, int corner);
Quad flipped(Quad quad);

// The walls of a flat level, open to the sky, and its floor.
Model extrude_level(const Level *level, const TileMap *tiles);
// How high the wall on a square is, or would be.
int extruded_height(const Level *level, Point at);

enum { HEADROOM = 6 * METRE };

// The inside of a piece, round the middle of its plan and with its lowest gate at height 0.
Model model_of_mesh(const Level *level, const Mesh *mesh, bool mirrored);
// Where a point of that model is on the level.
Position piece_position(const Piece *piece, Position in_model);
// All of a level's pieces, in their places.
Model collapse_pieces(const Level *level, const TileMap *tiles);
