// Keeps space for the rooms that are still to come.
//
//     [a][b][c]          A room that waits for neighbours (w) must keep a yard (:) of open ground
//     [d][w]::::::       on one side, the deeper the more rooms will grow from it, and a free mouth
//     [e][f]             for each link. A yard is not reserved: any side will do at any time.
#include "stages/layout/graph/grower.h"

// In squares, walls included.
enum {
    CORRIDOR_YARD_DEPTH = 4,
    ROOM_YARD_WIDTH = 7,
    BRANCH_YARD_WIDTH = 9,
    YARD_DEPTH = 5,
    YARD_DEPTH_A_ROOM = 2,
    FREE_MOUTH_DEPTH = 6,
};

enum { CORRIDOR_YARD_WIDTH = 3, SMALL_ROOM = 6 };

// So many rooms or more need the wider yard.
enum { BRANCH_ROOMS = 4 };

static bool is_open_ground(const Grower *grower, Box box)
{
    return ground_is_free(&grower->ground, box_overlap(box, grown_extent(grower)));
}

static bool mouth_has_yard(const Grower *grower, const Plot *plot, int side, int width, int depth)
{
    for (size_t i = 0; i < plot->pose->mouths.count; i++) {
        const Mouth *mouth = &plot->pose->mouths.items[i];
        Point at = mouth_point(plot, mouth);
        if (mouth->side == side &&
            is_open_ground(grower, box_widened(way_out(at, side, depth), side, width / 2))) {
            return true;
        }
    }
    return false;
}

// The yard may hang over either end of the wall, as long as a doorway fits between them.
static bool wall_has_yard(const Grower *grower, Box room, int side, int width, int depth)
{
    int along = crossing_side(side);
    int length = box_depth(room, along);
    Box strip = box_beside(room, side, depth);
    int step = max_int((length + width - 2 * CORRIDOR_YARD_WIDTH) / (2 + length / 10), 1);
    for (int end = CORRIDOR_YARD_WIDTH; end <= length + width - CORRIDOR_YARD_WIDTH; end += step) {
        if (is_open_ground(grower,
                           box_edge(box_extend(strip, along, end - length), along, width))) {
            return true;
        }
    }
    return false;
}

static bool has_yard(const Grower *grower, const Plot *plot, int width, int depth)
{
    Box bounds = growth_bounds(grower);
    for (int side = 0; side < SIDES; side++) {
        if (box_within(box_beside(plot->box, side, min_int(depth, SMALL_ROOM)), bounds) &&
            (plot->pose ? mouth_has_yard(grower, plot, side, width, depth)
                        : wall_has_yard(grower, plot->box, side, width, depth))) {
            return true;
        }
    }
    return false;
}

static bool has_free_mouths(const Grower *grower, const Plot *plot, int wanted)
{
    for (int side = 0; side < SIDES; side++) {
        Box edge = box_edge(plot->box, side, 1);
        Point at = {edge.left, edge.top};
        while (wanted > 0 && box_contains(edge, at)) {
            Box way = box_widened(way_out(at, side, FREE_MOUTH_DEPTH), side, 1);
            bool is_free = plot_has_mouth(plot, side, at) && is_open_ground(grower, way);
            wanted -= is_free;
            at = point_toward(at, crossing_side(side), is_free ? 2 : 1);
        }
    }
    return wanted == 0;
}

// The most rooms that will grow from this one by a single link.
static int largest_offspring(const Grower *grower, int room)
{
    int most = 0;
    Numbers darts = grower->job->rooms[room].darts;
    for (size_t i = 0; i < darts.count; i++) {
        int turn = grower->turn_of[dart_head(&grower->job->graph, darts.items[i])];
        if (turn >= grower->placed && grower->order[turn].parent == room) {
            most = max_int(most, grower->order[turn].offspring);
        }
    }
    return most;
}

static bool has_space_to_wait(const Grower *grower, int room, Box changed)
{
    const Plot *plot = &grower->draft.plots[room];
    int offspring = largest_offspring(grower, room);
    int width = offspring < BRANCH_ROOMS ? ROOM_YARD_WIDTH : BRANCH_YARD_WIDTH;
    int depth = YARD_DEPTH + YARD_DEPTH_A_ROOM * offspring;
    if (offspring == 0) {
        width = CORRIDOR_YARD_WIDTH;
        depth = CORRIDOR_YARD_DEPTH;
    }
    if (!boxes_overlap(box_inset(plot->box, -depth), changed)) {
        return true;
    }
    int links = grower->unjoined[room];
    return has_yard(grower, plot, width, depth) &&
           (links == 1 || has_free_mouths(grower, plot, links));
}

bool yards_are_open(const Grower *grower, Box changed)
{
    for (int turn = grower->placed - 1; turn >= 0; turn--) {
        int room = grower->order[turn].room;
        if (grower->unjoined[room] > 0 && !has_space_to_wait(grower, room, changed)) {
            return false;
        }
    }
    return true;
}
