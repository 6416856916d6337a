// Where the next room might go, and what speaks against each place.
//
//     [    ]-[  ]      [    ]         [    ]          Most plots face the room's parent across a
//     [    ] [  ]      [    ]-[  ]    [    ] [  ]     short corridor: flush with one of its walls,
//     [    ]           [    ] [  ]    [    ]-[  ]     centred on it, or anywhere along it.
//                                            [  ]
// A plot costs more the more it enlarges the level, the longer its corridors would be, and the
// further it strays from where its loop must close.
#include "stages/layout/graph/grower.h"

#include "core/bounds.h"

#include <stdlib.h>

// How many plots are drawn.
enum {
    PLOTS_BESIDE = 20,
    PLOTS_THAT_CLOSE = 48,
    PLOTS_AFAR = 40,
};

// Costs for each square.
enum {
    COST_OF_SIDES = 8,
    COST_OF_AREA = 4,
    COST_FROM_MIDDLE = 5,
    GAIN_FROM_MIDDLE = 2, // for a branch that has been trouble
    COST_OF_CORRIDOR = 6,
    COST_OF_CLOSING_CORRIDOR = 16,
    COST_PAST_LEASH = 16,
    LEAST_NOISE = 4,
    NOISE_A_DEAD_END = 16,
};

// In squares.
enum {
    BEND_LENGTH = 8,
    LEAST_LEASH = 2,
    LEASH_A_ROOM = 4,
    LONGEST_LEASH = 18,
    LOOK_AHEAD = 16, // along the guide
    GALLERY_DEPTH = 9,
    GALLERY_WALL_A_LINK = 9,
};

enum { FEW_MOUTHS = 8 };

int extra_gap(const Grower *grower, int turn)
{
    int root = 1;
    while (root * root < grower->order[turn].offspring) {
        root++;
    }
    return grower->turns[turn].troubles * root;
}

static bool closes_loop(const Placing *placing)
{
    return placing->links_to_target == 1;
}

static bool follows_guide(const Grower *grower)
{
    return grower->guide_length > LOOK_AHEAD;
}

static Box along_guide(const Grower *grower, int steps)
{
    const Points *guide = &grower->guide;
    Point at = guide->items[0];
    for (size_t i = 1; i < guide->count && steps > 0; i++) {
        int length = min_int(steps, boxes_apart(box_at(at), box_at(guide->items[i])));
        at = point_toward(at, side_toward(at, guide->items[i]), length);
        steps -= length;
    }
    return box_at(at);
}

static int size_cost(const Grower *grower, Box box)
{
    Box old = grown_extent(grower);
    Box grown = box_round_both(old, box);
    int sides = box_width(old) + box_height(old);
    int added_area = box_width(grown) * box_height(grown) - box_width(old) * box_height(old);
    int from_middle = (abs(box.left + box.right - old.left - old.right) +
                       abs(box.top + box.bottom - old.top - old.bottom)) /
                      2;
    bool needs_space =
        grower->turns[grower->placed].troubles > 0 && next_placing(grower)->offspring > 1;
    return COST_OF_SIDES * (box_width(grown) + box_height(grown) - sides) +
           COST_OF_AREA * 2 * added_area / sides +
           (needs_space ? -GAIN_FROM_MIDDLE : COST_FROM_MIDDLE) * from_middle;
}

// Where a corridor can start: before each free mouth if there are only a few, or else anywhere.
typedef struct {
    Box boxes[FEW_MOUTHS];
    int count;
    int depth; // how far they lie from the room
} Outlets;

static bool has_few_mouths(const Plot *plot)
{
    return plot->pose && plot->pose->mouths.count <= FEW_MOUTHS;
}

static Outlets outlets_of(const Grower *grower, const Plot *plot)
{
    if (!has_few_mouths(plot)) {
        return (Outlets){{plot->box}, 1, 0};
    }
    Outlets outlets = {.depth = 1};
    for (size_t i = 0; i < plot->pose->mouths.count; i++) {
        const Mouth *mouth = &plot->pose->mouths.items[i];
        Box before = way_out(mouth_point(plot, mouth), mouth->side, 1);
        if (ground_is_free(&grower->ground, before)) {
            outlets.boxes[outlets.count++] = before;
        }
    }
    return outlets;
}

static int length_between_mouths(const Grower *grower, const Plot *one, const Plot *other)
{
    Outlets from = outlets_of(grower, one);
    Outlets to = outlets_of(grower, other);
    int least = MAX_SIDE;
    for (int i = 0; i < from.count; i++) {
        for (int k = 0; k < to.count; k++) {
            Box way = box_round_both(from.boxes[i], to.boxes[k]);
            Box shared = box_overlap(from.boxes[i], to.boxes[k]);
            int bends = max_int(box_width(shared), box_height(shared)) < 1;
            bends += from.depth && boxes_overlap(way, one->box);
            bends += to.depth && boxes_overlap(way, other->box);
            least = min_int(least, boxes_apart(from.boxes[i], to.boxes[k]) + bends * BEND_LENGTH);
        }
    }
    return least + from.depth + to.depth;
}

static int likely_length(const Grower *grower, const Plot *one, const Plot *other, int neck)
{
    if (has_few_mouths(one) || has_few_mouths(other)) {
        return length_between_mouths(grower, one, other);
    }
    Box shared = box_overlap(one->box, other->box);
    int apart = boxes_apart(one->box, other->box);
    bool is_straight = max_int(box_width(shared), box_height(shared)) >= 3 && apart > neck;
    return apart + (is_straight ? 0 : BEND_LENGTH);
}

static int corridors_cost(const Grower *grower, const Plot *plot)
{
    const Commission *job = grower->job;
    const Placing *placing = next_placing(grower);
    Numbers darts = job->rooms[placing->room].darts;
    int length = 0;
    for (size_t i = 0; i < darts.count; i++) {
        int head = dart_head(&job->graph, darts.items[i]);
        if (room_stands(grower, head) && !(head == placing->target && follows_guide(grower))) {
            length += likely_length(grower, plot, &grower->draft.plots[head],
                                    neck_length(job, darts.items[i] / 2));
        }
    }
    return length * (closes_loop(placing) ? COST_OF_CLOSING_CORRIDOR : COST_OF_CORRIDOR);
}

// The two ends of an arc stay as near to each other as the rooms that are left can bridge.
static int leash_cost(const Grower *grower, const Plot *plot)
{
    Box box = plot->box;
    const Placing *placing = next_placing(grower);
    int apart = 0;
    if (follows_guide(grower)) {
        int ahead = LOOK_AHEAD + grower->guide_length / (placing->links_to_target + 1);
        apart =
            boxes_apart(box, along_guide(grower, ahead)) + max_int(grower->guide_length - ahead, 0);
    } else if (placing->links_to_target > 1) {
        const Plot *target = &grower->draft.plots[placing->target];
        apart = has_few_mouths(plot) || has_few_mouths(target)
                    ? length_between_mouths(grower, plot, target) - BEND_LENGTH
                    : boxes_apart(box, target->box);
    }
    int leash = LEAST_LEASH + max_int(placing->links_to_target - 1, 0) * LEASH_A_ROOM;
    return COST_PAST_LEASH * max_int(apart - min_int(leash, LONGEST_LEASH), 0);
}

// The row or column of a mouth on this side of the plot. False if it has none there.
static bool draw_mouth(Random *random, const Plot *plot, int side, bool centred, int *across)
{
    int low = side < NORTH ? plot->box.top : plot->box.left;
    if (!plot->pose) {
        int length = box_depth(plot->box, crossing_side(side));
        *across = low + (centred ? length / 2 : random_between(random, 1, length - 2));
        return true;
    }
    int count = 0;
    for (size_t i = 0; i < plot->pose->mouths.count; i++) {
        const Mouth *mouth = &plot->pose->mouths.items[i];
        if (mouth->side == side && random_one_in(random, ++count)) {
            *across = low + (side < NORTH ? mouth->at.y : mouth->at.x);
        }
    }
    return count > 0;
}

static int wall_line(Box box, int side, bool is_first)
{
    if (side < NORTH) {
        return is_first ? box.top : box.bottom;
    }
    return is_first ? box.left : box.right;
}

static bool put_beside(Random *random, Plot *plot, const Plot *anchor, int gap)
{
    enum { FLUSH, CENTRED, ANYWHERE, ALIGNMENTS };
    int side = random_below(random, SIDES);
    int alignment = random_below(random, ALIGNMENTS);
    int here = 0;
    int there = 0;
    if (alignment == FLUSH && !plot->pose && !anchor->pose) {
        bool is_first = random_one_in(random, 2);
        here = wall_line(plot->box, side, is_first);
        there = wall_line(anchor->box, side, is_first);
    } else if (!draw_mouth(random, anchor, side, alignment != ANYWHERE, &there) ||
               !draw_mouth(random, plot, opposite_side(side), alignment != ANYWHERE, &here)) {
        return false;
    }
    Box strip = box_beside(box_extend(anchor->box, side, gap), side, box_depth(plot->box, side));
    plot->box = side < NORTH ? box_moved(plot->box, strip.left, there - here)
                             : box_moved(plot->box, there - here, strip.top);
    return true;
}

static void put_over(Random *random, Plot *plot, Box area)
{
    int x = random_between(random, area.left - plot->box.right, area.right);
    int y = random_between(random, area.top - plot->box.bottom, area.bottom);
    plot->box = box_moved(plot->box, x, y);
}

// Often only a doorway. Hand-made rooms add the thickness of their own walls, and a wide corridor
// needs some length beyond its neck to be seen.
static int draw_gap(const Grower *grower)
{
    static const int LENGTHS[] = {0, 0, 0, 1, 2, 2, 3, 4};
    const Commission *job = grower->job;
    const Placing *placing = next_placing(grower);
    int walls =
        (job->rooms[placing->room].poses.count > 0) + (job->rooms[placing->parent].poses.count > 0);
    int length = max_int(LENGTHS[random_below(job->random, COUNT_OF(LENGTHS))] - 2 * walls, 0);
    return neck_length(job, placing->link) + length + extra_gap(grower, grower->placed) +
           (job->asked->corridor_width > 1 ? 2 : 0);
}

static bool put_afar(const Grower *grower, Plot *plot, int reach)
{
    Random *random = grower->job->random;
    const Placing *placing = next_placing(grower);
    const Plot *parent = &grower->draft.plots[placing->parent];
    if (random_one_in(random, 2)) {
        int gap = neck_length(grower->job, placing->link) + random_below(random, reach);
        return put_beside(random, plot, parent, gap);
    }
    put_over(random, plot,
             follows_guide(grower)
                 ? box_inset(along_guide(grower, random_below(random, 2 * reach)), -2)
                 : box_inset(parent->box, -reach));
    return true;
}

static Plot draw_shape(const Grower *grower)
{
    int room = next_placing(grower)->room;
    const RoomNeeds *needs = &grower->job->rooms[room];
    Plot plot = draw_plot(grower->job, room);
    if (needs->is_gallery) {
        int length = (int)needs->darts.count * GALLERY_WALL_A_LINK / 2;
        int depth = max_int(GALLERY_DEPTH, grower->job->asked->rooms[room].least_side);
        plot.box = (Box){0, 0, max_int(length, needs->least_side) - 1, depth - 1};
    }
    return plot;
}

// A room keeps the size and gap that it drew first, unless it is hard to place. If it did not, the
// smallest would always win.
static bool draw_candidate(const Grower *grower, Plot *plot, int gap, int reach)
{
    Random *random = grower->job->random;
    const Placing *placing = next_placing(grower);
    if (closes_loop(placing) || plot->pose || reach > 0) {
        *plot = draw_shape(grower);
    }
    if (!plot->pose && random_one_in(random, 2)) {
        plot->box = (Box){0, 0, plot->box.bottom, plot->box.right};
    }
    if (reach > 0) {
        return put_afar(grower, plot, reach);
    }
    if (!closes_loop(placing)) {
        return put_beside(random, plot, &grower->draft.plots[placing->parent], gap);
    }
    bool at_target = !follows_guide(grower) && random_one_in(random, 2);
    const Plot *anchor = &grower->draft.plots[at_target ? placing->target : placing->parent];
    return put_beside(random, plot, anchor, draw_gap(grower));
}

static void list_first_plot(Grower *grower, Candidates *candidates)
{
    Plot plot = draw_shape(grower);
    int middle = grower->ground.side / 2;
    plot.box = box_moved(plot.box, middle - plot.box.right / 2, middle - plot.box.bottom / 2);
    candidates->items[0] = (Candidate){plot, 0};
    candidates->count = box_within(box_inset(plot.box, -1), ground_box(&grower->ground));
    grower->work++;
}

void list_candidates(Grower *grower, int reach, Candidates *candidates)
{
    if (grower->placed == 0) {
        list_first_plot(grower, candidates);
        return;
    }
    int beside = closes_loop(next_placing(grower)) ? PLOTS_THAT_CLOSE : PLOTS_BESIDE;
    int count = reach > 0 ? PLOTS_AFAR : beside;
    Box bounds = growth_bounds(grower);
    Plot shape = draw_shape(grower);
    int gap = draw_gap(grower);
    grower->work += 2 * count;
    candidates->count = 0;
    for (int i = 0; i < count; i++) {
        Plot plot = shape;
        if (draw_candidate(grower, &plot, gap, reach) && box_within(plot.box, bounds) &&
            ground_is_free(&grower->ground, box_inset(plot.box, -1))) {
            int cost = size_cost(grower, plot.box) + corridors_cost(grower, &plot) +
                       leash_cost(grower, &plot);
            int noise = LEAST_NOISE + NOISE_A_DEAD_END * grower->patience;
            cost += random_below(grower->job->random, noise);
            candidates->items[candidates->count++] = (Candidate){plot, cost};
        }
    }
}
