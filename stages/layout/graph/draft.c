#include "stages/layout/graph/draft.h"

#include <stdlib.h>

enum { SEVERAL_LINKS = 6, MANY_LINKS = 8 };

// Mouths lie on every second square of a generated room's sides, and never at a corner.
static int side_for_mouths(int mouths)
{
    return 2 * ((mouths + SIDES - 1) / SIDES) + 1;
}

static void settle_sides(RoomNeeds *needs, const GraphRoom *room)
{
    int links = (int)needs->darts.count;
    int least = max_int(room->least_side, max_int(side_for_mouths(links), 3));
    while (least * least < room->least_floor) {
        least++;
    }
    needs->least_side = least;
    needs->most_side = max_int(room->most_side, least);
    needs->is_gallery = links > MANY_LINKS && side_for_mouths(links) > room->most_side;
}

static void find_poses(Arena *arena, RoomNeeds *needs, const GraphRoom *room)
{
    for (int i = 0; i < room->outline_count; i++) {
        Mouths mouths = outline_mouths(arena, &room->outlines[i]);
        if (mouths.count >= needs->darts.count) {
            PUSH(arena, needs->poses, (Pose){i, mouths});
        }
    }
}

bool commission_start(Commission *job, Arena *arena, const RoomGraph *asked, Random *random)
{
    GraphEdge *edges = NEW_ARRAY(arena, GraphEdge, asked->link_count);
    RoomNeeds *rooms = NEW_ARRAY(arena, RoomNeeds, asked->room_count);
    Graph graph = {asked->room_count, asked->link_count, edges};
    *job = (Commission){arena, arena_child(arena), random, asked, graph, rooms};
    for (int link = 0; link < asked->link_count; link++) {
        edges[link] = (GraphEdge){asked->links[link].one, asked->links[link].other};
        PUSH(arena, rooms[edges[link].one].darts, 2 * link);
        PUSH(arena, rooms[edges[link].other].darts, 2 * link + 1);
    }
    for (int room = 0; room < asked->room_count; room++) {
        if (asked->rooms[room].outline_count == 0) {
            settle_sides(&rooms[room], &asked->rooms[room]);
            continue;
        }
        find_poses(arena, &rooms[room], &asked->rooms[room]);
        if (rooms[room].poses.count == 0) {
            return false;
        }
    }
    return true;
}

Plot draw_plot(const Commission *job, int room)
{
    const RoomNeeds *needs = &job->rooms[room];
    if (needs->poses.count > 0) {
        const Pose *pose = &needs->poses.items[random_below(job->random, (int)needs->poses.count)];
        const RoomOutline *outline = &job->asked->rooms[room].outlines[pose->outline];
        return (Plot){{0, 0, outline->width - 1, outline->height - 1}, pose, false};
    }
    // A busy room takes the longer sides of its range, to have wall for its neighbours.
    int links = (int)needs->darts.count;
    int least = clamp_int(links + 2, needs->least_side, needs->most_side);
    int width = random_between(job->random, least, needs->most_side);
    int height = random_between(job->random, least, needs->most_side);
    return (Plot){{0, 0, width - 1, height - 1}, NULL, links > SEVERAL_LINKS};
}

Draft draft_new(const Commission *job)
{
    Draft draft = {.plots = NEW_ARRAY(job->arena, Plot, job->graph.vertex_count)};
    draft.lines = NEW_ARRAY(job->arena, Points, job->graph.edge_count);
    return draft;
}

Draft draft_copy(const Commission *job, const Draft *draft)
{
    Draft copy = draft_new(job);
    memcpy(copy.plots, draft->plots, (size_t)job->graph.vertex_count * sizeof(Plot));
    for (int link = 0; link < job->graph.edge_count; link++) {
        copy.lines[link] = draft->lines[link];
        COPY_ITEMS(job->arena, copy.lines[link]);
    }
    return copy;
}

Box draft_extent(const Commission *job, const Draft *draft)
{
    Box extent = draft->plots[0].box;
    for (int room = 1; room < job->graph.vertex_count; room++) {
        extent = box_round_both(extent, draft->plots[room].box);
    }
    for (int link = 0; link < job->graph.edge_count; link++) {
        for (size_t i = 0; i < draft->lines[link].count; i++) {
            extent = box_round_both(extent, box_at(draft->lines[link].items[i]));
        }
    }
    return extent;
}

bool draft_fits(const Commission *job, const Draft *draft, int width, int height)
{
    Box extent = draft_extent(job, draft);
    return box_width(extent) <= width && box_height(extent) <= height;
}

void line_simplify(Points *line)
{
    Point *points = line->items;
    size_t kept = 0;
    for (size_t i = 0; i < line->count; i++) {
        Point at = points[i];
        while (kept >= 2 && ((points[kept - 2].x == at.x && points[kept - 1].x == at.x) ||
                             (points[kept - 2].y == at.y && points[kept - 1].y == at.y))) {
            kept--;
        }
        points[kept++] = at;
    }
    line->count = kept;
}

int line_length(const Points *line)
{
    int length = -1; // its ends are in the rooms
    for (size_t i = 1; i < line->count; i++) {
        length += abs(line->items[i].x - line->items[i - 1].x) +
                  abs(line->items[i].y - line->items[i - 1].y);
    }
    return length;
}
