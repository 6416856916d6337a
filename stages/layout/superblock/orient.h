// Finds the mesh that a piece is a turned or mirrored copy of.
#pragma once

#include "model/pieces.h"

// Gives each piece its mesh, mirror, turn and elevation. Pieces of one shape share a mesh.
void choose_meshes(Arena *arena, Pieces pieces);
