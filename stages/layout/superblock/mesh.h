// The floor plan of each mesh, with its slopes and its spots.
#pragma once

#include "model/pieces.h"

// There is a north gate, at elevation 0. The mesh is not named.
Mesh *draw_mesh(Arena *arena, PieceRole kind, const Gate *gates);
