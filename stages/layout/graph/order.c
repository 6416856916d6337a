// An order in which a room that still waits for neighbours is never walled in.
//
//       1 - 3 - 5        A tangle of loops grows outward, face by face, the smallest first. Each
//       |   |   |        face adds an arc of rooms, which grows from both its ends. Then come the
//   6 - 0 - 2 - 4 - 8    branches, each one whole and the largest last, so that few rooms wait at
//   |               |    any time. Only a room that an arc is about to wall in gets its branches
//   7          10 - 9    early.
#include "stages/layout/graph/order.h"

#include "stages/layout/graph/blocks.h"

typedef struct {
    const Commission *job;
    Branches *branches; // by room: those that are not in the order yet
    bool *has_room;     // by room: it is in the order
    bool *has_link;
    int *open_faces; // by room: those of its own block that it lies on and that are not closed yet
    Placing *order;
    int count;
    int work;
} Orderer;

// The part of a face that is not in the order yet: `length` darts from `first` on.
typedef struct {
    Face face;
    int first, length;
} Arc;

static void append_branches(Orderer *orderer, Numbers rooms);

static void append_link(Orderer *orderer, int link)
{
    orderer->has_link[link] = true;
    PUSH(orderer->job->arena, orderer->order[orderer->count - 1].joins, link);
}

// The room that the dart leads to.
static void append_room(Orderer *orderer, int dart, int target, int links_to_target)
{
    const Graph *graph = &orderer->job->graph;
    int room = dart_head(graph, dart);
    orderer->has_room[room] = true;
    orderer->order[orderer->count++] = (Placing){
        .room = room,
        .parent = dart_tail(graph, dart),
        .link = dart / 2,
        .target = target,
        .links_to_target = links_to_target,
        .offspring = 1,
    };
    append_link(orderer, dart / 2);
}

static int arc_dart(Arc arc, int step)
{
    int at = arc.first + step;
    return arc.face.items[at < (int)arc.face.count ? at : at - (int)arc.face.count];
}

// It has no length unless closing the face leaves all others outside. For that, the rest of the
// face must be in one piece, and more than a room unless the block is only begun.
static Arc open_arc(const Orderer *orderer, const Face *face, bool is_first)
{
    Arc arc = {*face, 0, 0};
    int starts = 0;
    for (size_t i = 0; i < face->count; i++) {
        if (!orderer->has_link[face->items[i] / 2]) {
            arc.length++;
            bool starts_here = orderer->has_room[dart_tail(&orderer->job->graph, face->items[i])];
            arc.first = starts_here ? (int)i : arc.first;
            starts += starts_here;
        }
    }
    arc.length = starts == 1 && (is_first || arc.length < (int)face->count) ? arc.length : 0;
    return arc;
}

// Of equally short ones, that nearest to the root, so that a mesh grows on a broad front.
static Arc shortest_arc(Orderer *orderer, Faces faces, bool is_first)
{
    const Graph *graph = &orderer->job->graph;
    Arc best = {faces.items[0], 0, 0};
    int least = INT32_MAX;
    size_t inner = faces.count - 1;
    size_t start = (size_t)random_below(orderer->job->random, (int)inner);
    for (size_t i = 0; i < inner; i++) {
        Arc arc = open_arc(orderer, &faces.items[1 + (start + i) % inner], is_first);
        int distance = orderer->branches[dart_tail(graph, arc_dart(arc, 0))].distance;
        int rank = arc.length * graph->vertex_count + distance;
        if (arc.length > 0 && rank < least) {
            best = arc;
            least = rank;
        }
    }
    orderer->work += (int)inner / 4;
    return best;
}

static void append_arc(Orderer *orderer, Arc arc)
{
    const Graph *graph = &orderer->job->graph;
    Numbers walled_in = {0};
    for (size_t i = 0; i < arc.face.count; i++) {
        int room = dart_tail(graph, arc.face.items[i]);
        if (--orderer->open_faces[room] == 0) {
            PUSH(orderer->job->arena, walled_in, room);
        }
    }
    append_branches(orderer, walled_in);
    int low = 0;
    int high = arc.length - 1;
    for (bool from_low = random_one_in(orderer->job->random, 2); low < high; from_low = !from_low) {
        int links = high - low;
        int ends[] = {arc_dart(arc, high) ^ 1, arc_dart(arc, low)};
        append_room(orderer, ends[from_low], dart_tail(graph, ends[!from_low]), links);
        low += from_low;
        high -= !from_low;
    }
    append_link(orderer, arc_dart(arc, low) / 2);
}

static void append_tangle(Orderer *orderer, const Block *block)
{
    const Graph *graph = &orderer->job->graph;
    Faces faces = block_faces(orderer->job, block, orderer->branches, &orderer->work);
    // The entry's count is its own block's. It is raised for good, as the entry stays outside.
    int entry_faces = orderer->open_faces[block->entry];
    for (size_t i = 0; i < block->links.count; i++) {
        orderer->open_faces[graph->edges[block->links.items[i]].one]++;
        orderer->open_faces[graph->edges[block->links.items[i]].other]++;
    }
    for (size_t closed = 1; closed < faces.count; closed++) {
        append_arc(orderer, shortest_arc(orderer, faces, closed == 1));
    }
    orderer->open_faces[block->entry] = entry_faces;
    Numbers outside = {0};
    for (size_t i = 0; i < faces.items[0].count; i++) {
        int room = dart_tail(graph, faces.items[0].items[i]);
        if (room != block->entry) {
            PUSH(orderer->job->arena, outside, room);
        }
    }
    append_branches(orderer, outside);
}

static void append_block(Orderer *orderer, const Block *block)
{
    if (block->links.count > 1) {
        append_tangle(orderer, block);
        return;
    }
    int link = block->links.items[0];
    int dart = 2 * link + (orderer->job->graph.edges[link].other == block->entry);
    append_room(orderer, dart, NO_ROOM, 0);
    append_branches(orderer, (Numbers){&(int){dart_head(&orderer->job->graph, dart)}, 1, 1});
}

static void append_branches(Orderer *orderer, Numbers rooms)
{
    for (;;) {
        Branches *lightest = NULL;
        for (size_t i = 0; i < rooms.count; i++) {
            Branches *branches = &orderer->branches[rooms.items[i]];
            if (branches->blocks.count > 0 &&
                (!lightest || branches->blocks.items->weight < lightest->blocks.items->weight)) {
                lightest = branches;
            }
        }
        if (!lightest) {
            return;
        }
        lightest->blocks.count--;
        append_block(orderer, lightest->blocks.items++);
    }
}

static void count_offspring(const Orderer *orderer)
{
    int *by_room = NEW_ARRAY(orderer->job->arena, int, orderer->count);
    for (int i = orderer->count - 1; i > 0; i--) {
        Placing *placing = &orderer->order[i];
        placing->offspring += by_room[placing->room];
        by_room[placing->parent] += placing->offspring;
    }
}

Placing *order_rooms(const Commission *job, int *work)
{
    int count = job->graph.vertex_count;
    // From one end of the graph, most of it lies ahead, where the ground is open.
    int root = furthest_room(job, random_below(job->random, count));
    Orderer orderer = {
        .job = job,
        .branches = find_branches(job, root),
        .has_room = NEW_ARRAY(job->arena, bool, count),
        .has_link = NEW_ARRAY(job->arena, bool, job->graph.edge_count),
        .open_faces = NEW_ARRAY(job->arena, int, count),
        .order = NEW_ARRAY(job->arena, Placing, count),
    };
    orderer.has_room[root] = true;
    orderer.order[orderer.count++] = (Placing){.room = root, .parent = NO_ROOM, .target = NO_ROOM};
    append_branches(&orderer, (Numbers){&root, 1, 1});
    count_offspring(&orderer);
    *work += orderer.work + 10 * count;
    return orderer.order;
}
