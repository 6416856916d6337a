// A layout before it has squares: a box for each room, and a line of corners for each link.
//
// Every method keeps these rules. Boxes and lines stay a square apart from each other, diagonally
// too, but for where a line leaves its own rooms, straight out of a mouth. A line's first stretch
// holds its neck, and goes one square further before it turns.
#pragma once

#include "core/boxes.h"
#include "core/numbers.h"
#include "core/planar.h"
#include "stages/layout/graph/mouths.h"

typedef LIST(int) Numbers;

// One of a hand-made room's outlines that has enough mouths for its links.
typedef struct {
    int outline;
    Mouths mouths;
} Pose;

// What a room's place must be like.
typedef struct {
    Numbers darts;    // that leave it
    LIST(Pose) poses; // none for a generated room
    int least_side, most_side;
    bool is_gallery; // it has more links than the longest sides that were asked for can take
} RoomNeeds;

// What is to be drawn.
typedef struct {
    Arena *arena;
    Arena *scratch; // for one step at a time, which resets it
    Random *random;
    const RoomGraph *asked;
    Graph graph;
    RoomNeeds *rooms;
} Commission;

typedef struct {
    Box box;
    const Pose *pose; // NULL for a generated room
    bool is_busy;     // only every second square is a mouth, so that no corridor blocks two
} Plot;

typedef struct {
    Plot *plots;   // by room
    Points *lines; // by link: from a square on the edge of `one`'s box to one on `other`'s
} Draft;

// False if a hand-made room has too few mouths.
bool commission_start(Commission *job, Arena *arena, const RoomGraph *asked, Random *random);
// A size or pose for the room, with its top left square at 0,0.
Plot draw_plot(const Commission *job, int room);

Draft draft_new(const Commission *job);
Draft draft_copy(const Commission *job, const Draft *draft);
// Round all its boxes and lines, without the outer wall.
Box draft_extent(const Commission *job, const Draft *draft);
bool draft_fits(const Commission *job, const Draft *draft, int width, int height);
// Drops the points that are not corners.
void line_simplify(Points *line);
int line_length(const Points *line);

static inline Point mouth_point(const Plot *plot, const Mouth *mouth)
{
    return (Point){plot->box.left + mouth->at.x, plot->box.top + mouth->at.y};
}

static inline int neck_length(const Commission *job, int link)
{
    return max_int(job->asked->links[link].neck_length, 1);
}

// The side that a straight step from one point to the other goes toward.
static inline int side_toward(Point from, Point to)
{
    if (from.x != to.x) {
        return to.x < from.x ? WEST : EAST;
    }
    return to.y < from.y ? NORTH : SOUTH;
}

static inline Box box_between(Point a, Point b)
{
    return (Box){min_int(a.x, b.x), min_int(a.y, b.y), max_int(a.x, b.x), max_int(a.y, b.y)};
}

static inline Box box_round_both(Box a, Box b)
{
    return (Box){min_int(a.left, b.left), min_int(a.top, b.top), max_int(a.right, b.right),
                 max_int(a.bottom, b.bottom)};
}

static inline Box box_moved(Box box, int right, int down)
{
    return (Box){box.left + right, box.top + down, box.right + right, box.bottom + down};
}

// Wider by `by` on both sides, for someone who faces `side`.
static inline Box box_widened(Box box, int side, int by)
{
    return side < NORTH ? (Box){box.left, box.top - by, box.right, box.bottom + by}
                        : (Box){box.left - by, box.top, box.right + by, box.bottom};
}

static inline Box box_overlap(Box a, Box b)
{
    return (Box){max_int(a.left, b.left), max_int(a.top, b.top), min_int(a.right, b.right),
                 min_int(a.bottom, b.bottom)};
}

// The four-way steps from the one to the other.
static inline int boxes_apart(Box a, Box b)
{
    return max_int(max_int(a.left - b.right, b.left - a.right), 0) +
           max_int(max_int(a.top - b.bottom, b.top - a.bottom), 0);
}

// The squares from just outside a mouth to `depth` squares out.
static inline Box way_out(Point mouth, int side, int depth)
{
    return box_between(point_toward(mouth, side, 1), point_toward(mouth, side, depth));
}
