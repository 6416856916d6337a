// The floors, walls and ceilings of superblock pieces. Each square has faces of its own, so all
// edges meet vertex for vertex, and every gate's outline is the same four.
#include "stages/emit/gltf/model.h"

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

static void line_square(Arena *arena, Lining lining, const Mesh *mesh, Point at)
{
    Quad floor = floor_quad(mesh, at); // clockwise from above, so it faces down as it is
    Quad ceiling = floor;
    for (int i = 0; i < CORNERS; i++) {
        ceiling.corners[i].at.y += HEADROOM;
    }
    PUSH(arena, lining.floor->quads, flipped(floor));
    PUSH(arena, lining.ceiling->quads, ceiling);
    for (int side = 0; side < GATE_SIDES; side++) {
        Point next = step_through(at, side);
        if (box_contains((Box){0, 0, mesh->side - 1, mesh->side - 1}, next) &&
            !mesh_square(mesh, next)->is_open) {
            int right = (side + 1) % CORNERS;
            const Position low[] = {floor.corners[side].at, floor.corners[right].at};
            const Position high[] = {ceiling.corners[side].at, ceiling.corners[right].at};
            PUSH(arena, lining.wall->quads, wall_quad(low, high, false));
        }
    }
}

static void line_mesh(Arena *arena, Lining lining, const Mesh *mesh)
{
    for (Point at = {0, 0}; at.y < mesh->side; at.y++) {
        for (at.x = 0; at.x < mesh->side; at.x++) {
            if (mesh_square(mesh, at)->is_open) {
                line_square(arena, lining, mesh, at);
            }
        }
    }
}

Model model_of_mesh(const Level *level, const Mesh *mesh)
{
    Model model = {.arena = level->arena, .name = mesh->name};
    line_mesh(level->arena, lining_of(level, &model), mesh);
    return model;
}

Position piece_position(const Piece *piece, Position in_model)
{
    Point turned = piece_transform(piece, (Point){in_model.x, in_model.z}, 0);
    int middle = piece->mesh->side * SQUARE_LENGTH / 2;
    return (Position){piece->corner.x * SQUARE_LENGTH + middle + turned.x,
                      piece->elevation * BLOCK_LENGTH + in_model.y,
                      piece->corner.y * SQUARE_LENGTH + middle + turned.y};
}

static void move_into_place(const Piece *piece, Surface *surface, size_t first)
{
    for (size_t i = first; i < surface->quads.count; i++) {
        Quad *quad = &surface->quads.items[i];
        for (int corner = 0; corner < CORNERS; corner++) {
            quad->corners[corner].at = piece_position(piece, quad->corners[corner].at);
        }
        *quad = piece->mirrored ? flipped(*quad) : *quad;
    }
}

Model collapse_pieces(const Level *level)
{
    Model model = {.arena = level->arena, .name = "level"};
    Lining lining = lining_of(level, &model);
    for (size_t i = 0; i < level->pieces.count; i++) {
        const Piece *piece = &level->pieces.items[i];
        size_t squares = lining.floor->quads.count;
        size_t walls = lining.wall->quads.count;
        line_mesh(level->arena, lining, piece->mesh);
        move_into_place(piece, lining.floor, squares);
        move_into_place(piece, lining.ceiling, squares);
        move_into_place(piece, lining.wall, walls);
    }
    return model;
}
