// Splits the graph into blocks, and chooses what will be the outside of each.
//
//        .--- sky ---.        A branch needs open ground, so its room should lie on the outside of
//        |     |     |        its block. An extra vertex, the sky, is joined to one room after the
//        a --- b --- c        other, heavy branches and far rooms first, while it all stays planar.
//        '---- d ----'        The face that it then lies in is the outer one.
#include "stages/layout/graph/blocks.h"

typedef struct {
    const Commission *job;
    Branches *branches;
    int *depths; // by room; 0 until the search gets there
    Numbers open_links;
    int found;
} BlockSearch;

static void hang_block(BlockSearch *search, int room, size_t first_link, int weight)
{
    Arena *arena = search->job->arena;
    Block block = {.entry = room, .weight = weight};
    for (size_t i = first_link; i < search->open_links.count; i++) {
        PUSH(arena, block.links, search->open_links.items[i]);
    }
    search->open_links.count = first_link;
    Branches *branches = &search->branches[room];
    branches->weight += weight;
    PUSH(arena, branches->blocks, block);
    Block *blocks = branches->blocks.items;
    for (size_t i = branches->blocks.count - 1; i > 0 && blocks[i - 1].weight > weight; i--) {
        blocks[i] = blocks[i - 1];
        blocks[i - 1] = block;
    }
}

// Returns the least depth that a link leads to from this room or beyond it.
static int search_blocks(BlockSearch *search, int room, int entry, int depth)
{
    int lowest = search->depths[room] = depth;
    search->found++;
    Numbers darts = search->job->rooms[room].darts;
    for (size_t i = 0; i < darts.count; i++) {
        int dart = darts.items[i];
        int head = dart_head(&search->job->graph, dart);
        if (dart == (entry ^ 1) || search->depths[head] > depth) {
            continue;
        }
        size_t first_link = search->open_links.count;
        int found = search->found;
        PUSH(search->job->arena, search->open_links, dart / 2);
        bool is_new = search->depths[head] == 0;
        int reach = is_new ? search_blocks(search, head, dart, depth + 1) : search->depths[head];
        if (reach >= depth) {
            hang_block(search, room, first_link, search->found - found);
        }
        lowest = min_int(lowest, reach);
    }
    return lowest;
}

// In links, by room.
static int *room_distances(const Commission *job, int from)
{
    int *distances = NEW_ARRAY(job->arena, int, job->graph.vertex_count);
    int *queue = NEW_ARRAY(job->arena, int, job->graph.vertex_count);
    queue[0] = from;
    for (int next = 0, count = 1; next < count; next++) {
        Numbers darts = job->rooms[queue[next]].darts;
        for (size_t i = 0; i < darts.count; i++) {
            int head = dart_head(&job->graph, darts.items[i]);
            if (distances[head] == 0 && head != from) {
                distances[head] = distances[queue[next]] + 1;
                queue[count++] = head;
            }
        }
    }
    return distances;
}

int furthest_room(const Commission *job, int from)
{
    const int *distances = room_distances(job, from);
    int furthest = from;
    for (int room = 0; room < job->graph.vertex_count; room++) {
        furthest = distances[room] > distances[furthest] ? room : furthest;
    }
    return furthest;
}

Branches *find_branches(const Commission *job, int root)
{
    BlockSearch search = {.job = job};
    search.branches = NEW_ARRAY(job->arena, Branches, job->graph.vertex_count);
    search.depths = NEW_ARRAY(job->arena, int, job->graph.vertex_count);
    search_blocks(&search, root, NO_DART, 1);
    const int *distances = room_distances(job, root);
    for (int room = 0; room < job->graph.vertex_count; room++) {
        search.branches[room].distance = distances[room];
    }
    return search.branches;
}

// A block as a graph of its own. Its vertices are its rooms and then the sky, and its edges are
// its links and then those to the sky.
typedef struct {
    Arena *scratch;
    Numbers rooms; // by their claim to the outside
    Graph graph;
    GraphEdge *edges;
    int tests;
} SkyGraph;

static Numbers rooms_by_claim(const Commission *job, const Block *block, const Branches *branches)
{
    enum { LOTS = 16 };
    Numbers rooms = {0};
    int *claims = NEW_ARRAY(job->arena, int, job->graph.vertex_count);
    for (size_t i = 0; i < 2 * block->links.count; i++) {
        int room = dart_tail(&job->graph, 2 * block->links.items[i / 2] + (int)(i % 2));
        if (claims[room] > 0) {
            continue;
        }
        int claim = (2 * branches[room].weight + branches[room].distance) * LOTS +
                    random_between(job->random, 1, LOTS);
        claims[room] = room == block->entry ? INT32_MAX : claim;
        size_t at = rooms.count;
        PUSH(job->arena, rooms, room);
        for (; at > 0 && claims[rooms.items[at - 1]] < claims[room]; at--) {
            rooms.items[at] = rooms.items[at - 1];
        }
        rooms.items[at] = room;
    }
    return rooms;
}

static SkyGraph sky_graph(const Commission *job, const Block *block, const Branches *branches)
{
    SkyGraph sky = {.scratch = job->scratch};
    sky.rooms = rooms_by_claim(job, block, branches);
    int *vertices = NEW_ARRAY(job->arena, int, job->graph.vertex_count);
    for (size_t i = 0; i < sky.rooms.count; i++) {
        vertices[sky.rooms.items[i]] = (int)i;
    }
    sky.edges = NEW_ARRAY(job->arena, GraphEdge, block->links.count + sky.rooms.count);
    for (size_t i = 0; i < block->links.count; i++) {
        GraphEdge link = job->graph.edges[block->links.items[i]];
        sky.edges[i] = (GraphEdge){vertices[link.one], vertices[link.other]};
    }
    sky.graph = (Graph){(int)sky.rooms.count + 1, (int)block->links.count, sky.edges};
    return sky;
}

enum { MOST_TESTS = 48, WORK_AN_EDGE = 6 };

// Tries many rooms at once, since often all of them can be outside. In a large tangle, the first
// claims settle the matter, and the rest are not tried.
static void join_to_sky(SkyGraph *sky, int first, int end)
{
    if (sky->tests == MOST_TESTS) {
        return;
    }
    for (int vertex = first; vertex < end; vertex++) {
        sky->edges[sky->graph.edge_count++] = (GraphEdge){vertex, (int)sky->rooms.count};
    }
    sky->tests++;
    bool is_planar = graph_is_planar(sky->scratch, &sky->graph);
    arena_reset(sky->scratch);
    if (is_planar) {
        return;
    }
    sky->graph.edge_count -= end - first;
    if (end - first > 1) {
        join_to_sky(sky, first, (first + end) / 2);
        join_to_sky(sky, (first + end) / 2, end);
    }
}

// The first dart from this one on, clockwise, that does not lead to the sky.
static int below_sky(const Embedding *embedding, const Block *block, int dart)
{
    return dart / 2 < (int)block->links.count ? dart : embedding->next[dart];
}

Faces block_faces(const Commission *job, const Block *block, const Branches *branches, int *work)
{
    SkyGraph sky = sky_graph(job, block, branches);
    join_to_sky(&sky, 0, (int)sky.rooms.count);
    Embedding embedding;
    graph_embed(job->arena, &sky.graph, &embedding);
    *work += WORK_AN_EDGE * sky.tests * sky.graph.edge_count;
    int darts = 2 * (int)block->links.count;
    int outer = embedding.next[darts];
    bool *seen = NEW_ARRAY(job->arena, bool, darts);
    Faces faces = {0};
    for (int i = 0; i < darts; i++) {
        Face face = {0};
        for (int dart = (outer + i) % darts; !seen[dart];
             dart = below_sky(&embedding, block, embedding.next[dart ^ 1])) {
            seen[dart] = true;
            PUSH(job->arena, face, 2 * block->links.items[dart / 2] + dart % 2);
        }
        if (face.count > 0) {
            PUSH(job->arena, faces, face);
        }
    }
    return faces;
}
