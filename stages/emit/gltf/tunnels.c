// The floors, walls and ceilings of superblock pieces. Each square has faces of its own, so all
// edges meet vertex for vertex, and every gate's outline is the same four.
#include "stages/emit/gltf/model.h"

// A face's place is the number of its piece here. Its details are the mesh's square, counted row
// after row, and for a wall the side of that square.
typedef struct {
    const Piece *pieces;
    bool is_in_place;            // or else only mirrored, about the middle of its plan
    const TileMap *with_terrain; // of the level, if it is in place and has any; or NULL
} Tunnels;

enum { MESH_SQUARE, WALL_SIDE };

typedef struct {
    Surface *floor, *wall, *ceiling;
} Lining;

static Lining lining_of(const Level *level, Model *model)
{
    const PlacedList *floors = &level->layers[LAYER_FLOOR];
    const Entity *rock = level->layers[LAYER_WALL].items[0].entity;
    Lining lining;
    lining.floor = model_surface(model, FACE_FLOOR, floors->count ? floors->items[0].entity : NULL);
    lining.wall = model_surface(model, FACE_WALL, rock);
    lining.ceiling = model_surface(model, FACE_CEILING, rock);
    return lining;
}

static Quad floor_quad(const Mesh *mesh, Point at)
{
    int middle = mesh->side * SQUARE_LENGTH / 2;
    int height = *mesh_height(mesh, at);
    int width = hypotenuse(SQUARE_LENGTH, *mesh_height(mesh, (Point){at.x + 1, at.y}) - height);
    int depth = hypotenuse(SQUARE_LENGTH, *mesh_height(mesh, (Point){at.x, at.y + 1}) - height);
    Quad quad;
    for (int i = 0; i < CORNERS; i++) {
        Point corner = box_corner((Box){at.x, at.y, at.x, at.y}, i);
        Position position = {corner.x * SQUARE_LENGTH - middle, *mesh_height(mesh, corner),
                             corner.y * SQUARE_LENGTH - middle};
        quad.corners[i] = (Vertex){position, corner.x * width, corner.y * depth};
    }
    return quad;
}

static Quad mesh_quad(const Mesh *mesh, FaceKind kind, Face face)
{
    int square = face.details[MESH_SQUARE];
    // Clockwise from above, so it faces down as it is.
    Quad floor = floor_quad(mesh, (Point){square % mesh->side, square / mesh->side});
    Quad ceiling = floor;
    for (int i = 0; i < CORNERS; i++) {
        ceiling.corners[i].at.y += HEADROOM;
    }
    if (kind != FACE_WALL) {
        return kind == FACE_CEILING ? ceiling : flipped(floor);
    }
    int left = face.details[WALL_SIDE];
    int right = (left + 1) % CORNERS;
    const Position low[] = {floor.corners[left].at, floor.corners[right].at};
    const Position high[] = {ceiling.corners[left].at, ceiling.corners[right].at};
    return wall_quad(low, high, false);
}

Position piece_position(const Piece *piece, Position in_model)
{
    Point turned = piece_transform(piece, (Point){in_model.x, in_model.z}, 0);
    int middle = piece->mesh->side * SQUARE_LENGTH / 2;
    return (Position){piece->corner.x * SQUARE_LENGTH + middle + turned.x,
                      piece->elevation * BLOCK_LENGTH + in_model.y,
                      piece->corner.y * SQUARE_LENGTH + middle + turned.y};
}

static Quad quad_of(const void *builder, FaceKind kind, Face face)
{
    const Tunnels *tunnels = builder;
    const Piece *piece = &tunnels->pieces[face.place];
    Quad quad = mesh_quad(piece->mesh, kind, face);
    for (int i = 0; i < CORNERS; i++) {
        Position *at = &quad.corners[i].at;
        if (tunnels->is_in_place) {
            *at = piece_position(piece, *at);
        } else if (piece->mirrored) {
            at->x = -at->x;
        }
    }
    return piece->mirrored ? flipped(quad) : quad;
}

static void line_square(Arena *arena, Lining lining, const Mesh *mesh, Face face)
{
    Point at = {face.details[MESH_SQUARE] % mesh->side, face.details[MESH_SQUARE] / mesh->side};
    PUSH(arena, lining.floor->quads, face);
    PUSH(arena, lining.ceiling->quads, face);
    for (int side = 0; side < GATE_SIDES; side++) {
        Point next = step_through(at, side);
        if (box_contains((Box){0, 0, mesh->side - 1, mesh->side - 1}, next) &&
            !mesh_square(mesh, next)->is_open) {
            face.details[WALL_SIDE] = (uint16_t)side;
            PUSH(arena, lining.wall->quads, face);
        }
    }
}

static Surface *floor_under(Model *model, const Tunnels *tunnels, Face face)
{
    Quad quad = quad_of(tunnels, FACE_FLOOR, face);
    Point at = {(quad.corners[0].at.x + quad.corners[2].at.x) / (2 * SQUARE_LENGTH),
                (quad.corners[0].at.z + quad.corners[2].at.z) / (2 * SQUARE_LENGTH)};
    Cover cover = cover_of(tunnels->with_terrain, at);
    return model_surface(model, cover.kind, cover.entity);
}

static Model line_pieces(const Level *level, const char *name, Tunnels tunnels, size_t count)
{
    Model model = {.arena = level->arena,
                   .name = name,
                   .quad_of = quad_of,
                   .builder = arena_copy(level->arena, &tunnels, sizeof tunnels)};
    Lining lining = lining_of(level, &model);
    for (size_t i = 0; i < count; i++) {
        const Mesh *mesh = tunnels.pieces[i].mesh;
        for (int square = 0; square < mesh->side * mesh->side; square++) {
            if (mesh->squares[square].is_open) {
                Face face = {(int)i, {(uint16_t)square}};
                lining.floor =
                    tunnels.with_terrain ? floor_under(&model, &tunnels, face) : lining.floor;
                line_square(level->arena, lining, mesh, face);
            }
        }
    }
    return model;
}

Model model_of_mesh(const Level *level, const Mesh *mesh, bool mirrored)
{
    Piece *piece = NEW(level->arena, Piece);
    *piece = (Piece){.mesh = mesh, .mirrored = mirrored};
    const char *name = mirrored ? text_format(level->arena, "%s_mirrored", mesh->name) : mesh->name;
    return line_pieces(level, name, (Tunnels){piece, false, NULL}, 1);
}

Model collapse_pieces(const Level *level, const TileMap *tiles)
{
    Tunnels tunnels = {level->pieces.items, true, tiles->terrains ? tiles : NULL};
    return line_pieces(level, "level", tunnels, level->pieces.count);
}
