// Planarity, against a plain search for the two forbidden minors.
#include "tests/support/test.h"

#include "tests/support/graphs.h"

enum { MOST_VERTICES = 8 };

typedef struct {
    unsigned neighbours[MOST_VERTICES]; // a bit each
} SmallGraph;

// Whether five vertices are all joined, or three have three neighbours in common.
static bool has_k5_or_k33(const SmallGraph *graph)
{
    for (unsigned set = 0; set < 1U << MOST_VERTICES; set++) {
        int size = __builtin_popcount(set);
        unsigned common = ~0U;
        for (int vertex = 0; (size == 3 || size == 5) && vertex < MOST_VERTICES; vertex++) {
            if (set >> vertex & 1) {
                common &= graph->neighbours[vertex] | (size == 5 ? 1U << vertex : 0);
            }
        }
        if (size == 3 ? __builtin_popcount(common) >= 3 : size == 5 && (common & set) == set) {
            return true;
        }
    }
    return false;
}

static SmallGraph contracted(SmallGraph graph, int kept, int gone)
{
    for (int vertex = 0; vertex < MOST_VERTICES; vertex++) {
        if (graph.neighbours[gone] >> vertex & 1 && vertex != kept) {
            graph.neighbours[vertex] |= 1U << kept;
            graph.neighbours[kept] |= 1U << vertex;
        }
        graph.neighbours[vertex] &= ~(1U << gone);
    }
    graph.neighbours[gone] = 0;
    return graph;
}

static bool has_forbidden_minor(SmallGraph graph, int vertices)
{
    bool found = has_k5_or_k33(&graph);
    for (int one = 0; vertices > 5 && one < MOST_VERTICES; one++) {
        for (int other = 0; other < one; other++) {
            found = found || (graph.neighbours[one] >> other & 1 &&
                              has_forbidden_minor(contracted(graph, one, other), vertices - 1));
        }
    }
    return found;
}

static bool is_plainly_planar(const Graph *graph)
{
    SmallGraph small = {{0}};
    for (int dart = 0; dart < 2 * graph->edge_count; dart++) {
        small.neighbours[dart_tail(graph, dart)] |= 1U << dart_head(graph, dart);
    }
    return !has_forbidden_minor(small, graph->vertex_count);
}

// It may have doubled edges and several parts.
static Graph random_small_graph(Random *random)
{
    int vertices = random_between(random, 5, MOST_VERTICES);
    int count = random_between(random, vertices, 4 * vertices);
    GraphEdge *edges = NEW_ARRAY(test_arena, GraphEdge, count);
    for (int i = 0; i < count; i++) {
        edges[i].one = random_below(random, vertices);
        edges[i].other = (edges[i].one + random_between(random, 1, vertices - 1)) % vertices;
    }
    return (Graph){vertices, count, edges};
}

static int count_faces(const Graph *graph, const Embedding *embedding)
{
    bool *seen = NEW_ARRAY(test_arena, bool, 2 * graph->edge_count);
    int faces = 0;
    for (int first = 0; first < 2 * graph->edge_count; first++) {
        CHECK(dart_tail(graph, embedding->next[first]) == dart_tail(graph, first));
        faces += !seen[first];
        for (int dart = first; !seen[dart]; dart = embedding->next[dart ^ 1]) {
            seen[dart] = true;
        }
    }
    return faces;
}

static int count_darts_in_rings(const Graph *graph, const Embedding *embedding)
{
    int count = 0;
    for (int vertex = 0; vertex < graph->vertex_count; vertex++) {
        int dart = embedding->first[vertex];
        do {
            dart = embedding->next[dart];
            count++;
        } while (dart != embedding->first[vertex] && count <= 2 * graph->edge_count);
    }
    return count;
}

TEST(planarity_agrees_with_a_search_for_minors)
{
    Random random = {1};
    int planar = 0;
    for (int i = 0; i < 500; i++) {
        trying("graph %d", i);
        Graph graph = random_small_graph(&random);
        bool expected = is_plainly_planar(&graph);
        CHECK(graph_is_planar(test_arena, &graph) == expected);
        planar += expected;
    }
    assert_in_range(planar, 100, 400);
}

TEST(an_embedding_has_as_many_faces_as_euler_says)
{
    Random random = {2};
    for (int i = 0; i < 600; i++) {
        trying("graph %d", i);
        Graph graph = random_planar_graph(test_arena, &random, (GraphKind)(i % GRAPH_KINDS),
                                          2 + i % 67, i % 101);
        Embedding embedding;
        CHECK(graph_embed(test_arena, &graph, &embedding));
        assert_int_equal(count_darts_in_rings(&graph, &embedding), 2 * graph.edge_count);
        assert_int_equal(count_faces(&graph, &embedding),
                         graph.edge_count - graph.vertex_count + 2);
    }
}

static Graph subgraph(const Graph *graph, EdgeNumbers numbers, size_t left_out)
{
    GraphEdge *edges = NEW_ARRAY(test_arena, GraphEdge, numbers.count);
    int count = 0;
    for (size_t i = 0; i < numbers.count; i++) {
        if (i != left_out) {
            edges[count++] = graph->edges[numbers.items[i]];
        }
    }
    return (Graph){graph->vertex_count, count, edges};
}

TEST(each_of_the_crossing_edges_is_at_fault)
{
    Random random = {3};
    for (int i = 0; i < 60; i++) {
        trying("graph %d", i);
        Graph graph = random_small_graph(&random);
        EdgeNumbers crossing = graph_crossing_edges(test_arena, &graph);
        CHECK((crossing.count == 0) == is_plainly_planar(&graph));
        for (size_t left_out = 0; crossing.count > 0 && left_out <= crossing.count; left_out++) {
            Graph rest = subgraph(&graph, crossing, left_out);
            CHECK(is_plainly_planar(&rest) == (left_out < crossing.count));
        }
    }
}
