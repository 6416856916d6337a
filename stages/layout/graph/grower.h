// The state of the quick method, which grow.c, plots.c and yards.c share.
#pragma once

#include "stages/layout/graph/order.h"
#include "stages/layout/graph/route.h"

// What the search knows of one place in the order.
typedef struct {
    Box extent;   // round all that stood once its room did
    int troubles; // how often it was blamed for a dead end
} Turn;

typedef struct {
    const Commission *job;
    int width, height; // the most that the draft may measure
    Draft draft;
    Ground ground;
    Router router;
    const Placing *order;
    Turn *turns;
    int placed;    // how many rooms of the order stand
    int *turn_of;  // by room: its place in the order
    int *unjoined; // by room: its links that have no line yet
    int patience;  // the dead ends since the search last got further than ever
    // A way from the next room's parent to its target, if they are far apart. Else its length is 0.
    Points guide;
    int guide_length;
    int work; // done so far, in units of about a hundred instructions, without the router's
} Grower;

enum { MOST_CANDIDATES = 128 };

typedef struct {
    Plot plot;
    int cost;
} Candidate;

typedef struct {
    Candidate items[MOST_CANDIDATES];
    int count;
} Candidates;

// Free plots for the next room: beside its parent or, with a `reach`, up to so many squares away.
void list_candidates(Grower *grower, int reach, Candidates *candidates);
// How much further than usual a room goes from its parent, for the trouble that it has been.
int extra_gap(const Grower *grower, int turn);

// Whether the rooms that wait for neighbours still have space for them, after a change in the box.
bool yards_are_open(const Grower *grower, Box changed);

static inline const Placing *next_placing(const Grower *grower)
{
    return &grower->order[grower->placed];
}

static inline bool room_stands(const Grower *grower, int room)
{
    return grower->turn_of[room] < grower->placed;
}

static inline Box grown_extent(const Grower *grower)
{
    return grower->turns[grower->placed - 1].extent;
}

// Where anything may lie, if the draft is to keep to its size.
static inline Box growth_bounds(const Grower *grower)
{
    Box extent = grown_extent(grower);
    Box bounds = {extent.right - grower->width + 1, extent.bottom - grower->height + 1,
                  extent.left + grower->width - 1, extent.top + grower->height - 1};
    return box_overlap(bounds, box_inset(ground_box(&grower->ground), 1));
}
