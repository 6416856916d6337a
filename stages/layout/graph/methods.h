// The steps that lay_out_graph() is made of.
#pragma once

#include "stages/layout/graph/draft.h"

// Draws the graph compactly, within this size. False if it found no way in the work allowed.
bool grow_draft(const Commission *job, int width, int height, Draft *best);

typedef struct {
    bool has_least_rooms; // generated rooms are as small as they may be
    int percent_deep;     // of the rooms go on from the lowest one, and make it tall and narrow
} WeaveStyle;

// Draws any planar graph, loosely. `embedding` is the graph's.
Draft weave_draft(const Commission *job, const Embedding *embedding, WeaveStyle style);

// Pushes the rooms together, and straightens the corridors that it can. It first presses the draft
// down to about `height`, or as far as it goes if that is 0. The higher, the narrower it can get.
void squeeze_draft(const Commission *job, Draft *draft, int height);

// Gives the draft its squares, in the middle of a grid of the layout's width and height.
void carve_draft(const Commission *job, const Draft *draft, Arena *arena, GraphLayout *layout);
// Puts walls into a generated room that is all floor, and whose corridors are carved.
void shape_room(Grid *grid, Box box, int least_floor, Random *random);
