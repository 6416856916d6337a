// Random planar graphs, and a check of the levels that are drawn from them.
#pragma once

#include "core/planar.h"
#include "stages/layout/graph/graph_layout.h"

typedef enum {
    GRAPH_MESH,    // a square mesh with diagonals, in which no vertex has many edges
    GRAPH_STACKED, // triangles within triangles, in which a few have very many
    GRAPH_KINDS,
} GraphKind;

// A spanning tree of such a graph, and `percent` of its other edges. Now and then one is doubled.
Graph random_planar_graph(Arena *arena, Random *random, GraphKind kind, int vertices, int percent);

// Generated rooms with sides of 5 to 9.
typedef struct {
    RoomGraph graph;
    GraphRoom *rooms; // the graph's, to be changed
    GraphLink *links;
} TestRooms;

TestRooms plain_rooms(Arena *arena, const Graph *graph);
// Rows end in a line break: '#' is wall, '.' floor and ' ' outside. A run of 'D' in a row is a
// doorway in wall, and one of 'd' a doorway that was drawn as floor.
RoomOutline outline_of(Arena *arena, const char *picture);

// The first promise of graph_layout.h that the layout breaks, or NULL. It reads the grid, and
// shares nothing with the code under test.
const char *layout_fault(Arena *arena, const RoomGraph *graph, const GraphLayout *layout);
// Thousandths of the grid that rooms and corridors cover, to the middle of their walls.
int layout_fill(const GraphLayout *layout);
