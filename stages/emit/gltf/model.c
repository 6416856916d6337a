#include "stages/emit/gltf/model.h"

#include <stdlib.h>

// A face that leans by one in eight is longer than it is high by one part in this many.
enum { LEAN_STRETCH = 128 };

Cover cover_of(const TileMap *tiles, Point at)
{
    int square = tile_map_square(tiles, at);
    const Entity *wall = tiles->walls[square];
    const Entity *terrain = tiles->terrains ? tiles->terrains[square] : NULL;
    if (wall) {
        bool is_flat = wall->role == ROLE_TERRAIN || entity_has(wall, ENTITY_LIES_FLAT);
        return (Cover){is_flat ? FACE_BARRIER : FACE_TOP, wall};
    }
    bool is_bridged = terrain && entity_has(terrain, ENTITY_BLOCKS);
    return (Cover){FACE_FLOOR, terrain && !is_bridged ? terrain : tiles->floors[square]};
}

Surface *model_surface(Model *model, FaceKind kind, const Entity *entity)
{
    Slice source = !entity                                      ? slice_of("")
                   : kind == FACE_FLOOR || kind == FACE_BARRIER ? slice_of(entity->kind)
                                                                : entity->family;
    for (size_t i = 0; i < model->surfaces.count; i++) {
        Surface *surface = model->surfaces.items[i];
        if (surface->kind == kind && surface->source.length == source.length &&
            memcmp(surface->source.bytes, source.bytes, source.length) == 0) {
            return surface;
        }
    }
    Surface *surface = NEW(model->arena, Surface);
    *surface = (Surface){.kind = kind, .source = source, .entity = entity};
    PUSH(model->arena, model->surfaces, surface);
    return surface;
}

// The length of a vector, rounded down: by Newton's method, from above.
static int64_t length_of(int64_t x, int64_t y, int64_t z)
{
    int64_t squared = x * x + y * y + z * z;
    int64_t length = llabs(x) + llabs(y) + llabs(z);
    while (length * length > squared) {
        length = (length + squared / length) / 2;
    }
    return length;
}

int hypotenuse(int a, int b)
{
    return (int)length_of(a, b, 0);
}

static Position from_to(Vertex from, Vertex to)
{
    return (Position){to.at.x - from.at.x, to.at.y - from.at.y, to.at.z - from.at.z};
}

// Across its diagonals, which suits a twisted quad too.
Position quad_normal(const Quad *quad)
{
    Position p = from_to(quad->corners[0], quad->corners[2]);
    Position q = from_to(quad->corners[1], quad->corners[3]);
    int64_t x = (int64_t)p.y * q.z - (int64_t)p.z * q.y;
    int64_t y = (int64_t)p.z * q.x - (int64_t)p.x * q.z;
    int64_t z = (int64_t)p.x * q.y - (int64_t)p.y * q.x;
    int64_t shrink = 1 + (llabs(x) + llabs(y) + llabs(z)) / INT32_MAX; // so that its square fits
    int64_t length = length_of(x / shrink, y / shrink, z / shrink) * shrink;
    if (!length) {
        return (Position){0, NORMAL_LENGTH, 0};
    }
    return (Position){(int)(x * NORMAL_LENGTH / length), (int)(y * NORMAL_LENGTH / length),
                      (int)(z * NORMAL_LENGTH / length)};
}

Quad wall_quad(const Position low[2], const Position high[2], bool leans)
{
    Point run = {low[1].x - low[0].x, low[1].z - low[0].z};
    bool runs_east_west = abs(run.x) > abs(run.y);
    int sense = (runs_east_west ? run.x : run.y) > 0 ? 1 : -1;
    const Position corners[CORNERS] = {low[0], low[1], high[1], high[0]};
    Quad quad;
    int depths[CORNERS];
    for (int i = 0; i < CORNERS; i++) {
        Position at = corners[i];
        quad.corners[i] = (Vertex){at, sense * (runs_east_west ? at.x : at.z), -at.y};
        depths[i] = runs_east_west ? at.z : at.x;
    }
    // A face that leans, or that twists where walls touch at a corner, is longer than its shadow.
    for (int end = 0; leans && end < 2; end++) {
        Vertex *foot = &quad.corners[end];
        Vertex *head = &quad.corners[3 - end];
        foot->v -= foot->at.y / LEAN_STRETCH;
        head->v = foot->v - hypotenuse(head->at.y - foot->at.y, depths[3 - end] - depths[end]);
        const Vertex *left = &quad.corners[end ? 3 : 0];
        Vertex *right = &quad.corners[1 + end];
        right->u = left->u + hypotenuse(right->at.x - left->at.x, right->at.z - left->at.z);
    }
    return quad;
}

Point box_corner(Box box, int corner)
{
    corner %= CORNERS;
    return (Point){corner == 1 || corner == 2 ? box.right + 1 : box.left,
                   corner >= 2 ? box.bottom + 1 : box.top};
}

Quad flipped(Quad quad)
{
    return (Quad){{quad.corners[0], quad.corners[3], quad.corners[2], quad.corners[1]}};
}
