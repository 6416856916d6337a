#include "stages/emit/gltf/model.h"

#include <stdlib.h>

// A face that leans by one in eight is longer than it is high by one part in this many.
enum { LEAN_STRETCH = 128 };

Surface *model_surface(Model *model, FaceKind kind, const Entity *entity)
{
    Slice source = !entity              ? slice_of("")
                   : kind == FACE_FLOOR ? slice_of(entity->kind)
                                        : entity->family;
    return model_surface_named(model, kind, source);
}

Surface *model_surface_named(Model *model, FaceKind kind, Slice source)
{
    for (size_t i = 0; i < model->surfaces.count; i++) {
        Surface *surface = model->surfaces.items[i];
        if (surface->kind == kind && surface->source.length == source.length &&
            memcmp(surface->source.bytes, source.bytes, source.length) == 0) {
            return surface;
        }
    }
    Surface *surface = NEW(model->arena, Surface);
    *surface = (Surface){.kind = kind, .source = source};
    PUSH(model->arena, model->surfaces, surface);
    return surface;
}

// By Newton's method, from above.
int hypotenuse(int a, int b)
{
    if (!a || !b) {
        return abs(a + b);
    }
    int64_t squared = (int64_t)a * a + (int64_t)b * b;
    int64_t length = abs(a) + abs(b);
    while (length * length > squared) {
        length = (length + squared / length) / 2;
    }
    return (int)length;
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
