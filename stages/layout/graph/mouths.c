// Turns a room of any outline into a box with mouths on its edge, which is all that the rest of
// the layout knows of it.
//
//      #####  ,          From each doorway (D) a stub (,) leads to the edge of the box: straight
//      #...#  ,          if it can, and else by the shortest way round the room's own walls. No
//      #...###D##        two stubs touch, so that using one never rules out another.
//      D........#
//      ##########
#include "stages/layout/graph/mouths.h"

#include "core/boxes.h"
#include "core/numbers.h"

#include <stdlib.h>

// A way out of the floor: a square of it, and the side on which there is none.
typedef struct {
    Point floor;
    int side;
    int doorway; // that it passes through; 0 if the room marks none
    int walls;   // squares to cut through
    int cost;    // the lowest are tried first
} Breach;

typedef struct {
    Arena *arena;
    const RoomOutline *outline;
    Box box;
    bool *crowded; // by square: on or beside a stub
    LIST(Breach) breaches;
    Mouths mouths;
} MouthSearch;

static int index_of(const RoomOutline *outline, Point at)
{
    return at.y * outline->width + at.x;
}

static OutlineSquare square_at(const RoomOutline *outline, Point at)
{
    bool inside = box_contains((Box){0, 0, outline->width - 1, outline->height - 1}, at);
    return inside ? (OutlineSquare)outline->squares[index_of(outline, at)] : OUTLINE_OUTSIDE;
}

static int doorway_at(const RoomOutline *outline, Point at)
{
    for (int i = 0; i < outline->doorway_count; i++) {
        if (box_contains(outline->doorways[i], at)) {
            return i;
        }
    }
    return -1;
}

bool outline_has_floor(const RoomOutline *outline, Point at)
{
    if (square_at(outline, at) != OUTLINE_FLOOR) {
        return false;
    }
    // A doorway that was drawn open is shut where it meets the outside.
    for (int side = 0; side < SIDES && outline->doorway_count > 0; side++) {
        if (square_at(outline, point_toward(at, side, 1)) == OUTLINE_OUTSIDE) {
            return doorway_at(outline, at) < 0;
        }
    }
    return true;
}

// In half squares, along the wall that faces `side`.
static int off_middle(Box box, Point at, int side)
{
    return abs(side < NORTH ? box.top + box.bottom - 2 * at.y : box.left + box.right - 2 * at.x);
}

static void note_breach(MouthSearch *search, Point floor, int side)
{
    enum { COST_OF_A_WALL = 1 << 16 };
    const RoomOutline *outline = search->outline;
    Breach breach = {floor, side, outline->doorway_count > 0 ? -1 : 0, 0, 0};
    for (Point at = point_toward(floor, side, 1);; at = point_toward(at, side, 1)) {
        if (outline_has_floor(outline, at)) {
            return;
        }
        breach.doorway = breach.doorway < 0 ? doorway_at(outline, at) : breach.doorway;
        if (square_at(outline, at) == OUTLINE_OUTSIDE) {
            break;
        }
        if (outline->doorway_count > 0 && doorway_at(outline, at) < 0) {
            return;
        }
        breach.walls++;
    }
    if (breach.doorway >= 0) {
        Box span = outline->doorway_count > 0 ? outline->doorways[breach.doorway] : search->box;
        breach.cost = max_int(breach.walls, 1) * COST_OF_A_WALL + off_middle(span, floor, side);
        PUSH(search->arena, search->breaches, breach);
    }
}

static int compare_breaches(const void *one, const void *other)
{
    const Breach *a = one;
    const Breach *b = other;
    if (a->cost != b->cost) {
        return a->cost - b->cost;
    }
    if (a->side != b->side) {
        return a->side - b->side;
    }
    return a->floor.y != b->floor.y ? a->floor.y - b->floor.y : a->floor.x - b->floor.x;
}

static void find_breaches(MouthSearch *search)
{
    for (int y = 0; y <= search->box.bottom; y++) {
        for (int x = 0; x <= search->box.right; x++) {
            for (int side = 0; side < SIDES && outline_has_floor(search->outline, (Point){x, y});
                 side++) {
                note_breach(search, (Point){x, y}, side);
            }
        }
    }
    if (search->breaches.count > 0) {
        qsort(search->breaches.items, search->breaches.count, sizeof(Breach), compare_breaches);
    }
}

// Whether a stub may run over this square of the box, once it is through the wall.
static bool is_clear(const MouthSearch *search, Point at)
{
    for (int side = 0; side < SIDES; side++) {
        if (outline_has_floor(search->outline, point_toward(at, side, 1))) {
            return false;
        }
    }
    return square_at(search->outline, at) == OUTLINE_OUTSIDE &&
           !search->crowded[index_of(search->outline, at)];
}

static bool lead_straight_out(const MouthSearch *search, Mouth *mouth)
{
    Point at = point_toward(mouth->at, mouth->side, 1);
    for (; box_contains(search->box, at); at = point_toward(at, mouth->side, 1)) {
        if (!is_clear(search, at)) {
            return false;
        }
        PUSH(search->arena, mouth->stub, at);
        mouth->at = at;
    }
    return true;
}

// `came` has, for each square on the way, the side that the step to it went toward, plus one.
static void follow_back(const MouthSearch *search, const uint8_t *came, Point to, Mouth *mouth)
{
    if (!same_point(to, mouth->at)) {
        int side = came[index_of(search->outline, to)] - 1;
        follow_back(search, came, point_toward(to, side, -1), mouth);
        PUSH(search->arena, mouth->stub, to);
    }
}

static bool lead_round(const MouthSearch *search, Mouth *mouth)
{
    int area = search->outline->width * search->outline->height;
    uint8_t *came = NEW_ARRAY(search->arena, uint8_t, area);
    Points queue = {0};
    PUSH(search->arena, queue, mouth->at);
    for (size_t next = 0; next < queue.count; next++) {
        Point from = queue.items[next];
        for (int side = 0; side < SIDES; side++) {
            Point to = point_toward(from, side, 1);
            if (!box_contains(search->box, to)) {
                follow_back(search, came, from, mouth);
                *mouth = (Mouth){side, from, mouth->stub};
                return true;
            }
            if (!came[index_of(search->outline, to)] && is_clear(search, to)) {
                came[index_of(search->outline, to)] = (uint8_t)(side + 1);
                PUSH(search->arena, queue, to);
            }
        }
    }
    return false;
}

static void crowd_round(MouthSearch *search, Point at)
{
    for (int y = max_int(at.y - 1, 0); y <= min_int(at.y + 1, search->box.bottom); y++) {
        for (int x = max_int(at.x - 1, 0); x <= min_int(at.x + 1, search->box.right); x++) {
            search->crowded[index_of(search->outline, (Point){x, y})] = true;
        }
    }
}

static bool try_breach(MouthSearch *search, Breach breach, bool may_bend)
{
    Mouth mouth = {breach.side, breach.floor, {0}};
    for (int depth = 1; depth <= max_int(breach.walls, 1); depth++) {
        Point at = point_toward(breach.floor, breach.side, depth);
        if (box_contains(search->box, at)) {
            PUSH(search->arena, mouth.stub, at);
            mouth.at = at;
        }
        if (search->crowded[index_of(search->outline, mouth.at)]) {
            return false;
        }
    }
    if (!(may_bend ? lead_round(search, &mouth) : lead_straight_out(search, &mouth))) {
        return false;
    }
    crowd_round(search, mouth.at);
    for (size_t i = 0; i < mouth.stub.count; i++) {
        crowd_round(search, mouth.stub.items[i]);
    }
    PUSH(search->arena, search->mouths, mouth);
    return true;
}

// A wall is cut only where it is as thin as it gets, so that no stub tunnels along it.
static void open_breaches(MouthSearch *search)
{
    int doorways = search->outline->doorway_count;
    int *thinnest = NEW_ARRAY(search->arena, int, doorways + 1);
    bool *is_open = NEW_ARRAY(search->arena, bool, doorways + 1);
    for (int may_bend = 0; may_bend <= (doorways > 0); may_bend++) {
        for (size_t i = 0; i < search->breaches.count; i++) {
            Breach breach = search->breaches.items[i];
            int *walls = &thinnest[breach.doorway];
            *walls = *walls ? *walls : max_int(breach.walls, 1);
            if (breach.walls <= *walls && !is_open[breach.doorway]) {
                is_open[breach.doorway] = try_breach(search, breach, may_bend) && doorways > 0;
            }
        }
    }
}

static int compare_clockwise(const void *one, const void *other)
{
    static const int TURN[SIDES] = {[WEST] = 0, [NORTH] = 1, [EAST] = 2, [SOUTH] = 3};
    const Mouth *a = one;
    const Mouth *b = other;
    if (a->side != b->side) {
        return TURN[a->side] - TURN[b->side];
    }
    int further = (a->at.x - b->at.x) + (a->at.y - b->at.y);
    return a->side == NORTH || a->side == EAST ? further : -further;
}

Mouths outline_mouths(Arena *arena, const RoomOutline *outline)
{
    MouthSearch search = {
        .arena = arena,
        .outline = outline,
        .box = {0, 0, outline->width - 1, outline->height - 1},
        .crowded = NEW_ARRAY(arena, bool, outline->width * outline->height),
    };
    find_breaches(&search);
    open_breaches(&search);
    if (search.mouths.count > 0) {
        qsort(search.mouths.items, search.mouths.count, sizeof(Mouth), compare_clockwise);
    }
    return search.mouths;
}

int outline_capacity(Arena *arena, const RoomOutline *outline)
{
    return (int)outline_mouths(arena, outline).count;
}
