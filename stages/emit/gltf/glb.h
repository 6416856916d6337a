// A binary glTF file in the making.
#pragma once

#include "stages/emit/gltf/model.h"

typedef struct {
    const Quad *quads;
    size_t count;
} Primitive;

typedef struct {
    Arena *arena;
    // The members of these JSON arrays, with commas between them:
    Buffer nodes, meshes, accessors;
    int node_count, mesh_count;
    Model materials; // its surfaces have no faces
    LIST(Primitive) primitives;
    size_t vertex_count;
    size_t most_quads; // in one primitive
} Glb;

Glb glb_start(Arena *arena);
// Returns the mesh's number. The model's faces must stay as they are until glb_finish().
int glb_add_mesh(Glb *glb, const Model *model);
// Writes the start of a node, up to its name. The caller adds the rest, and the closing brace.
void glb_open_node(Glb *glb, const char *name);
// The three numbers, without brackets.
void add_position(Buffer *text, Position at);
// The whole file. The last node is the root of its scene.
Slice glb_finish(Glb *glb);
