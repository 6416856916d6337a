// A binary glTF file, all but its nodes. It holds little, and is written piece by piece.
#pragma once

#include "core/streamed_file.h"
#include "stages/emit/gltf/model.h"

typedef struct {
    const Model *model;
    FaceKind kind;
    const Face *faces;
    size_t count;
    int corners;       // of each face. Triangles have no indices.
    const Quad *quads; // of those faces, or NULL in a file that is too large to keep them
} Primitive;

typedef struct {
    Arena *arena;
    bool has_normals;
    // The members of these JSON arrays, with commas between them. The last accessor is left open:
    Buffer meshes, accessors;
    int mesh_count, accessor_count;
    Model materials; // its surfaces have no faces
    LIST(Primitive) primitives;
    size_t vertex_count;
    size_t most_quads; // in one primitive
} Glb;

// The members of the JSON array of nodes. The last is the root of the scene.
typedef struct {
    int count;
    StreamedFile text;
} Nodes;

Glb *glb_start(Arena *arena, bool has_normals);
// Returns the mesh's number.
int glb_add_mesh(Glb *glb, Model model);
// The three numbers, without brackets.
void add_position(Buffer *text, Position at);
StreamedFile glb_finish(const Glb *glb, const char *path, Nodes nodes);
