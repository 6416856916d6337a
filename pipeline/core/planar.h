// Whether a graph can be drawn flat with no edges crossing, and how.
#pragma once

#include "core/arena.h"

typedef struct {
    int one, other;
} GraphEdge;

// Vertices count from 0. Several edges may join the same two, but none joins a vertex to itself.
typedef struct {
    int vertex_count, edge_count;
    const GraphEdge *edges;
} Graph;

// A dart is an edge seen from one end: dart 2e leaves edge e's `one`, and 2e + 1 its `other`.
// So `dart ^ 1` is the way back, and `next[dart ^ 1]` is the next dart along a face.
typedef struct {
    int *first; // by vertex: a dart that leaves it, or NO_DART
    int *next;  // by dart: the next one clockwise round the vertex that it leaves
} Embedding;

enum { NO_DART = -1 };

typedef LIST(int) EdgeNumbers;

static inline int dart_tail(const Graph *graph, int dart)
{
    return dart & 1 ? graph->edges[dart / 2].other : graph->edges[dart / 2].one;
}

static inline int dart_head(const Graph *graph, int dart)
{
    return dart_tail(graph, dart ^ 1);
}

// These two take linear time. The second is false, and sets nothing, if the graph is not planar.
bool graph_is_planar(Arena *arena, const Graph *graph);
bool graph_embed(Arena *arena, const Graph *graph, Embedding *embedding);

// Edges, in rising order, that cannot be drawn flat together but can without any one of them.
// Empty if the graph is planar.
EdgeNumbers graph_crossing_edges(Arena *arena, const Graph *graph);
