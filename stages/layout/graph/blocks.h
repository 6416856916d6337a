// The blocks of a graph of rooms: its largest parts that no single room can cut in two. A block is
// one link that lies on no loop, or a tangle of loops.
#pragma once

#include "stages/layout/graph/draft.h"

typedef struct {
    int entry; // the room by which it hangs from the rest
    Numbers links;
    int weight; // its other rooms, and all that hang from them
} Block;

// The blocks that hang from a room, the lightest first.
typedef struct {
    LIST(Block) blocks;
    int weight;
    int distance; // of the room from the root, in links
} Branches;

// The room that is the most links away.
int furthest_room(const Commission *job, int from);
// For each room, as seen from `root`.
Branches *find_branches(const Commission *job, int root);

// The rooms and links round one face of a drawing, as darts from room to room.
typedef Numbers Face;
typedef LIST(Face) Faces;

// The faces of a tangle of loops. The first is the outer one: it has the entry, and the rooms with
// the heaviest branches that it can. Adds to `work`.
Faces block_faces(const Commission *job, const Block *block, const Branches *branches, int *work);
