// The left-right planarity test of de Fraysseix and Rosenstiehl.
//
//      .--> 0          A depth-first search makes a tree, and every other edge leads back to an
//      |    1 <--.     ancestor. Each back edge runs left or right of the tree. Two that would
//      |    2    |     cross on one side are in conflict, and the graph is planar if the sides can
//      '--- 3    |     be chosen so that no conflict is left. A second search gathers the
//           4 ---'     conflicts, and a third orders the edges round each vertex by their sides.
#include "core/planar.h"

#include "core/numbers.h"

enum { NONE = -1 };

// Back edges that must share a side, chained by `like` from the highest return to the lowest.
typedef struct {
    int low, high;
} Interval;

// Two intervals that must be on opposite sides.
typedef struct {
    Interval left, right;
} Conflict;

typedef struct {
    int dart;            // the way that the search took it, or NONE
    int lowest, second;  // the two least depths that it, or the tree beyond it, leads back to
    int lowest_edge;     // a back edge that gets to `lowest`
    int nesting;         // the edges of a vertex are followed in this order
    int like;            // its side is relative to this edge's, unless this is NONE
    bool flipped;        // it is on the other side from `like` or, without one, on the left
    int conflicts_below; // the height of the stack when it was entered
    int next_out;        // the next edge that leaves the same vertex
} SearchEdge;

typedef struct {
    int depth, parent_edge, first_out;
    int left_dart, right_dart; // where the back edges of the present subtree are put in
} SearchVertex;

typedef struct {
    Arena *arena;
    const Graph *graph;
    SearchVertex *vertices;
    SearchEdge *edges;
    Conflict *stack;
    int stack_height;
    // The darts of each vertex: a list during the first search, and a ring during the third.
    int *first, *next, *previous;
} Search;

static int tail_of(const Search *search, int edge)
{
    return dart_tail(search->graph, search->edges[edge].dart);
}

static int head_of(const Search *search, int edge)
{
    return dart_head(search->graph, search->edges[edge].dart);
}

static void pass_up_lowest(SearchEdge *parent, const SearchEdge *child)
{
    if (child->lowest < parent->lowest) {
        parent->second = min_int(parent->lowest, child->second);
        parent->lowest = child->lowest;
    } else {
        int next = child->lowest > parent->lowest ? child->lowest : child->second;
        parent->second = min_int(parent->second, next);
    }
}

static void orient(Search *search, int vertex)
{
    const SearchVertex *here = &search->vertices[vertex];
    for (int dart = search->first[vertex]; dart != NO_DART; dart = search->next[dart]) {
        SearchEdge *edge = &search->edges[dart / 2];
        if (edge->dart != NONE) {
            continue;
        }
        edge->dart = dart;
        edge->lowest = edge->second = here->depth;
        int head = dart_head(search->graph, dart);
        SearchVertex *there = &search->vertices[head];
        if (there->depth == NONE) {
            there->depth = here->depth + 1;
            there->parent_edge = dart / 2;
            orient(search, head);
        } else {
            edge->lowest = there->depth;
        }
        edge->nesting = 2 * edge->lowest + (edge->second < here->depth);
        if (here->parent_edge != NONE) {
            pass_up_lowest(&search->edges[here->parent_edge], edge);
        }
    }
}

// Lists the edges that leave each vertex by rising nesting, with a bucket sort.
static void sort_out_edges(Search *search)
{
    const Graph *graph = search->graph;
    int zero = 2 * graph->vertex_count;
    int *buckets = NEW_ARRAY(search->arena, int, 2 * zero + 1); // an edge's number plus one
    for (int edge = 0; edge < graph->edge_count; edge++) {
        int *bucket = &buckets[zero + search->edges[edge].nesting];
        search->edges[edge].next_out = *bucket - 1;
        *bucket = edge + 1;
    }
    for (int vertex = 0; vertex < graph->vertex_count; vertex++) {
        search->vertices[vertex].first_out = NONE;
    }
    for (int bucket = 2 * zero; bucket >= 0; bucket--) {
        for (int edge = buckets[bucket] - 1; edge != NONE;) {
            SearchVertex *tail = &search->vertices[tail_of(search, edge)];
            int later = search->edges[edge].next_out;
            search->edges[edge].next_out = tail->first_out;
            tail->first_out = edge;
            edge = later;
        }
    }
}

static bool is_empty(Interval interval)
{
    return interval.high == NONE;
}

static bool returns_above(const Search *search, Interval interval, int edge)
{
    return !is_empty(interval) && search->edges[interval.high].lowest > search->edges[edge].lowest;
}

static Conflict swapped(Conflict conflict)
{
    return (Conflict){conflict.right, conflict.left};
}

static void append_below(Search *search, Interval *upper, Interval lower)
{
    if (is_empty(lower)) {
        return;
    }
    if (is_empty(*upper)) {
        upper->high = lower.high;
    } else {
        search->edges[upper->low].like = lower.high;
    }
    upper->low = lower.low;
}

// Puts the back edges of `edge` on one side, and those of its earlier siblings that they would
// cross on the other.
static bool add_conflicts(Search *search, int edge, int parent)
{
    Conflict merged = {{NONE, NONE}, {NONE, NONE}};
    while (search->stack_height > search->edges[edge].conflicts_below) {
        Conflict own = search->stack[--search->stack_height];
        own = is_empty(own.left) ? own : swapped(own);
        if (!is_empty(own.left)) {
            return false;
        }
        if (search->edges[own.right.low].lowest > search->edges[parent].lowest) {
            append_below(search, &merged.right, own.right);
        } else {
            search->edges[own.right.low].like = search->edges[parent].lowest_edge;
        }
    }
    for (; search->stack_height > 0; search->stack_height--) {
        Conflict earlier = search->stack[search->stack_height - 1];
        earlier = returns_above(search, earlier.right, edge) ? swapped(earlier) : earlier;
        if (returns_above(search, earlier.right, edge)) {
            return false;
        }
        if (!returns_above(search, earlier.left, edge)) {
            break;
        }
        append_below(search, &merged.right, earlier.right);
        append_below(search, &merged.left, earlier.left);
    }
    if (!is_empty(merged.left) || !is_empty(merged.right)) {
        search->stack[search->stack_height++] = merged;
    }
    return true;
}

static int lowest_return(const Search *search, Interval interval)
{
    return is_empty(interval) ? INT32_MAX : search->edges[interval.low].lowest;
}

static void trim_interval(Search *search, Interval *interval, Interval opposite, int vertex)
{
    while (!is_empty(*interval) && head_of(search, interval->high) == vertex) {
        interval->high = search->edges[interval->high].like;
    }
    if (is_empty(*interval) && interval->low != NONE) {
        search->edges[interval->low].like = opposite.low;
        search->edges[interval->low].flipped = true;
        interval->low = NONE;
    }
}

// On the way back over a tree edge: drops the back edges that end at its tail, and gives it the
// side of the highest that remains.
static void leave_tree_edge(Search *search, int edge)
{
    int vertex = tail_of(search, edge);
    int depth = search->vertices[vertex].depth;
    for (; search->stack_height > 0; search->stack_height--) {
        Conflict *top = &search->stack[search->stack_height - 1];
        if (min_int(lowest_return(search, top->left), lowest_return(search, top->right)) != depth) {
            trim_interval(search, &top->left, top->right, vertex);
            trim_interval(search, &top->right, top->left, vertex);
            break;
        }
        if (top->left.low != NONE) {
            search->edges[top->left.low].flipped = true;
        }
    }
    if (search->edges[edge].lowest < depth) {
        Conflict top = search->stack[search->stack_height - 1];
        bool left = is_empty(top.right) || returns_above(search, top.left, top.right.high);
        search->edges[edge].like = left ? top.left.high : top.right.high;
    }
}

static bool choose_sides(Search *search, int vertex)
{
    const SearchVertex *here = &search->vertices[vertex];
    for (int out = here->first_out; out != NONE; out = search->edges[out].next_out) {
        SearchEdge *edge = &search->edges[out];
        int head = head_of(search, out);
        edge->conflicts_below = search->stack_height;
        if (search->vertices[head].parent_edge != out) {
            edge->lowest_edge = out;
            search->stack[search->stack_height++] = (Conflict){{NONE, NONE}, {out, out}};
        } else if (!choose_sides(search, head)) {
            return false;
        }
        if (edge->lowest >= here->depth) {
            continue;
        }
        if (out == here->first_out) {
            search->edges[here->parent_edge].lowest_edge = edge->lowest_edge;
        } else if (!add_conflicts(search, out, here->parent_edge)) {
            return false;
        }
    }
    if (here->parent_edge != NONE) {
        leave_tree_edge(search, here->parent_edge);
    }
    return true;
}

static Search start_search(Arena *arena, const Graph *graph)
{
    Search search = {
        .arena = arena,
        .graph = graph,
        .vertices = NEW_ARRAY(arena, SearchVertex, graph->vertex_count),
        .edges = NEW_ARRAY(arena, SearchEdge, graph->edge_count),
        .stack = NEW_ARRAY(arena, Conflict, graph->edge_count),
        .first = NEW_ARRAY(arena, int, graph->vertex_count),
        .next = NEW_ARRAY(arena, int, 2 * graph->edge_count),
    };
    for (int vertex = 0; vertex < graph->vertex_count; vertex++) {
        search.vertices[vertex] = (SearchVertex){.depth = NONE, .parent_edge = NONE};
        search.first[vertex] = NO_DART;
    }
    for (int dart = 0; dart < 2 * graph->edge_count; dart++) {
        search.edges[dart / 2] = (SearchEdge){.dart = NONE, .like = NONE};
        search.next[dart] = search.first[dart_tail(graph, dart)];
        search.first[dart_tail(graph, dart)] = dart;
    }
    return search;
}

static bool sides_can_be_chosen(Search *search)
{
    for (int vertex = 0; vertex < search->graph->vertex_count; vertex++) {
        if (search->vertices[vertex].depth == NONE) {
            search->vertices[vertex].depth = 0;
            orient(search, vertex);
        }
    }
    sort_out_edges(search);
    for (int vertex = 0; vertex < search->graph->vertex_count; vertex++) {
        if (search->vertices[vertex].depth == 0 && !choose_sides(search, vertex)) {
            return false;
        }
    }
    return true;
}

bool graph_is_planar(Arena *arena, const Graph *graph)
{
    Search search = start_search(arena, graph);
    return sides_can_be_chosen(&search);
}

static bool is_on_left(Search *search, int number)
{
    SearchEdge *edge = &search->edges[number];
    if (edge->like != NONE) {
        edge->flipped = edge->flipped != is_on_left(search, edge->like);
        edge->like = NONE;
    }
    return edge->flipped;
}

static void insert_before(Search *search, int dart, int later)
{
    int earlier = search->previous[later];
    search->next[earlier] = search->previous[later] = dart;
    search->previous[dart] = earlier;
    search->next[dart] = later;
}

static void append_to_ring(Search *search, int vertex, int dart)
{
    if (search->first[vertex] == NO_DART) {
        search->first[vertex] = search->previous[dart] = dart;
    }
    insert_before(search, dart, search->first[vertex]);
}

static void embed_from(Search *search, int vertex)
{
    SearchVertex *here = &search->vertices[vertex];
    search->first[vertex] = NO_DART;
    if (here->parent_edge != NONE) {
        append_to_ring(search, vertex, search->edges[here->parent_edge].dart ^ 1);
    }
    for (int out = here->first_out; out != NONE; out = search->edges[out].next_out) {
        append_to_ring(search, vertex, search->edges[out].dart);
    }
    for (int out = here->first_out; out != NONE; out = search->edges[out].next_out) {
        int dart = search->edges[out].dart;
        SearchVertex *there = &search->vertices[head_of(search, out)];
        if (there->parent_edge == out) {
            here->left_dart = here->right_dart = dart;
            embed_from(search, head_of(search, out));
        } else if (search->edges[out].flipped) {
            insert_before(search, dart ^ 1, there->left_dart);
            there->left_dart = dart ^ 1;
        } else {
            insert_before(search, dart ^ 1, search->next[there->right_dart]);
        }
    }
}

bool graph_embed(Arena *arena, const Graph *graph, Embedding *embedding)
{
    Search search = start_search(arena, graph);
    if (!sides_can_be_chosen(&search)) {
        return false;
    }
    for (int edge = 0; edge < graph->edge_count; edge++) {
        search.edges[edge].nesting *= is_on_left(&search, edge) ? -1 : 1;
    }
    sort_out_edges(&search);
    search.previous = NEW_ARRAY(arena, int, 2 * graph->edge_count);
    for (int vertex = 0; vertex < graph->vertex_count; vertex++) {
        if (search.vertices[vertex].depth == 0) {
            embed_from(&search, vertex);
        }
    }
    *embedding = (Embedding){search.first, search.next};
    return true;
}

// Leaves out each edge in turn, for good if the rest still cannot be drawn.
EdgeNumbers graph_crossing_edges(Arena *arena, const Graph *graph)
{
    EdgeNumbers needed = {0};
    if (graph_is_planar(arena, graph)) {
        return needed;
    }
    Arena *scratch = arena_child(arena);
    // Those found to be needed, and then those that are still to be tried.
    GraphEdge *edges = NEW_ARRAY(arena, GraphEdge, graph->edge_count);
    for (int left_out = 0; left_out < graph->edge_count; left_out++) {
        Graph rest = {graph->vertex_count, (int)needed.count, edges};
        for (int edge = left_out + 1; edge < graph->edge_count; edge++) {
            edges[rest.edge_count++] = graph->edges[edge];
        }
        if (graph_is_planar(scratch, &rest)) {
            edges[needed.count] = graph->edges[left_out];
            PUSH(arena, needed, left_out);
        }
        arena_reset(scratch);
    }
    return needed;
}
