// The steps that lay_out_graph() is made of.
#pragma once

#include "stages/layout/graph/draft.h"

// Draws any planar graph, loosely. `embedding` is the graph's.
Draft weave_draft(const Commission *job, const Embedding *embedding);
// Pushes the rooms together, and straightens the corridors that it can.
void squeeze_draft(const Commission *job, Draft *draft);

// Gives the draft its squares, in the middle of a grid of the layout's width and height.
void carve_draft(const Commission *job, const Draft *draft, Arena *arena, GraphLayout *layout);
// Puts walls into a generated room that is all floor, and whose corridors are carved.
void shape_room(Grid *grid, Box box, int least_floor, Random *random);
