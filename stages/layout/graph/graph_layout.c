#include "core/bounds.h"
#include "stages/layout/graph/methods.h"

bool lay_out_graph(Arena *arena, const RoomGraph *graph, Random *random, GraphLayout *layout)
{
    Commission job;
    Embedding embedding;
    *layout = (GraphLayout){0};
    if (!commission_start(&job, arena, graph, random) ||
        !graph_embed(arena, &job.graph, &embedding)) {
        return false;
    }
    Draft draft = weave_draft(&job, &embedding);
    squeeze_draft(&job, &draft);
    squeeze_draft(&job, &draft);
    Box extent = draft_extent(&job, &draft);
    layout->width = max_int(box_width(extent) + 2, MIN_SIDE);
    layout->height = max_int(box_height(extent) + 2, MIN_SIDE);
    if (layout->width > (graph->width ? graph->width : MAX_SIDE) ||
        layout->height > (graph->height ? graph->height : MAX_SIDE)) {
        return false;
    }
    layout->width = max_int(layout->width, graph->width);
    layout->height = max_int(layout->height, graph->height);
    carve_draft(&job, &draft, arena, layout);
    return true;
}
