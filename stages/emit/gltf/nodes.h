// The nodes of a level's glTF file: its geometry, and one for all that is in it.
#pragma once

#include "stages/emit/gltf/glb.h"
#include "stages/emit/tiled.h"

// A generator's version of the format.
typedef struct {
    const TiledContent *facts; // so that the formats cannot disagree
    // Normals, names that say what a node is and ask for collision, no mirroring matrix, and a node
    // for every room and every object.
    bool suits_engines;
} GltfVersion;

enum { NO_MESH = -1 };

typedef struct {
    const GltfVersion *version;
    const Level *level;
    TileMap tiles;
    int whole_mesh;    // or NO_MESH
    int *piece_meshes; // if there is no whole one
} Contents;

// `contents` must last as long as the nodes do.
Nodes list_nodes(const Contents *contents);
