// The two methods, and when each is used.
//
//     grow  -> squeeze -.              Growing gives short corridors, and nearly always succeeds
//       | no success     +-> carve     with the graphs that people design. Weaving draws any planar
//     weave -> squeeze -'              graph, but its corridors are long.
#include "core/bounds.h"
#include "stages/layout/graph/methods.h"

enum { BORDERS = 2, WEAVES_TO_COMPARE = 4, MOST_WEAVES = 48 };

static int longer_side(const Commission *job, const Draft *draft)
{
    Box extent = draft_extent(job, draft);
    return max_int(box_width(extent), box_height(extent));
}

// The smallest of a few. If those are larger than any level can be, it goes on with the smallest
// rooms that were allowed, and with drafts from the flattest to the tallest.
static Draft weave_smallest(const Commission *job, const Embedding *embedding)
{
    Draft best = {0};
    int least_side = INT32_MAX;
    for (int i = 0; i < MOST_WEAVES; i++) {
        bool is_cramped = i >= WEAVES_TO_COMPARE;
        if (is_cramped && least_side + BORDERS <= MAX_SIDE) {
            break;
        }
        WeaveStyle style = {is_cramped, is_cramped ? random_below(job->random, 100) : 0};
        Draft draft = weave_draft(job, embedding, style);
        squeeze_draft(job, &draft, 4 * job->graph.vertex_count);
        squeeze_draft(job, &draft, 0);
        squeeze_draft(job, &draft, 0);
        if (longer_side(job, &draft) < least_side) {
            best = draft;
            least_side = longer_side(job, &draft);
        }
    }
    return best;
}

// A level that is plainly too small would cost all the work that growing may do.
static bool has_area_for_rooms(const Commission *job, int width, int height)
{
    int64_t area = 0;
    for (int room = 0; room < job->graph.vertex_count; room++) {
        const RoomNeeds *needs = &job->rooms[room];
        int64_t side = needs->poses.count > 0 ? 1 : needs->least_side + 1;
        area += side * side;
    }
    return area <= (int64_t)(width + 1) * (height + 1);
}

// The last resort does not look at the size that was asked for, and starts from the same random
// state. So the size that it names when it fails is sure to fit.
static Draft find_draft(const Commission *job, const Embedding *embedding, int width, int height)
{
    Draft draft;
    Random start = *job->random;
    bool is_fixed = width + BORDERS < MAX_SIDE || height + BORDERS < MAX_SIDE;
    if (is_fixed && has_area_for_rooms(job, width, height) &&
        grow_draft(job, width, height, &draft)) {
        return draft;
    }
    *job->random = start;
    return grow_draft(job, MAX_SIDE - BORDERS, MAX_SIDE - BORDERS, &draft)
               ? draft
               : weave_smallest(job, embedding);
}

static bool lay_out(const Commission *job, Arena *arena, GraphLayout *layout)
{
    const RoomGraph *asked = job->asked;
    Embedding embedding;
    if (!graph_embed(job->arena, &job->graph, &embedding)) {
        return false;
    }
    int width = (asked->width ? asked->width : MAX_SIDE) - BORDERS;
    int height = (asked->height ? asked->height : MAX_SIDE) - BORDERS;
    Draft draft = find_draft(job, &embedding, width, height);
    Box extent = draft_extent(job, &draft);
    int shortest = max_int(MIN_SIDE, asked->shortest_side);
    layout->width = max_int(box_width(extent) + BORDERS, asked->width ? asked->width : shortest);
    layout->height =
        max_int(box_height(extent) + BORDERS, asked->height ? asked->height : shortest);
    if (!draft_fits(job, &draft, width, height)) {
        return false;
    }
    carve_draft(job, &draft, arena, layout);
    return true;
}

bool lay_out_graph(Arena *arena, const RoomGraph *graph, Random *random, GraphLayout *layout)
{
    *layout = (GraphLayout){0};
    Arena *drafts = arena_child(arena);
    Commission job;
    bool fits = commission_start(&job, drafts, graph, random) && lay_out(&job, arena, layout);
    arena_free(drafts);
    return fits;
}
