// Draws a planar graph as rooms and corridors.
//
// The result has exactly the graph's rooms and links, whether players step in 4 directions or 8.
// No corridor touches another, or a third room, and the rooms' boxes neither overlap nor touch.
#pragma once

#include "core/grid.h"
#include "core/random.h"

typedef enum { OUTLINE_OUTSIDE, OUTLINE_WALL, OUTLINE_FLOOR } OutlineSquare;

// A hand-made room, turned and mirrored one way.
typedef struct {
    int width, height;
    const uint8_t *squares; // an OutlineSquare each, row by row. The floor is all one region.
    // A corridor joins at one square of one of these, and the rest of them become wall. With none,
    // it joins at any wall that has floor behind it, or beside any floor that no wall encloses.
    const Box *doorways;
    int doorway_count;
} RoomOutline;

typedef struct {
    // Each turn that a hand-made room may take, or none for a generated room.
    const RoomOutline *outlines;
    int outline_count;
    // The sides of a generated room's floor. It is larger only if it needs the wall or the floor.
    int least_side, most_side;
    int least_floor; // squares that a generated room must have, for what will lie in it
} GraphRoom;

typedef struct {
    int one, other;  // two different rooms
    int neck_length; // squares in a straight line, one for each thing in the way; 0 counts as 1
} GraphLink;

typedef struct {
    const GraphRoom *rooms;
    const GraphLink *links; // planar, and they join all the rooms
    int room_count, link_count;
    int corridor_width; // 0 counts as 1. A corridor is narrow at its neck and where space is short.
    int width, height;  // of the level; each is 0 to be as large as it needs
    int shortest_side;  // of a level that is as large as it needs
} RoomGraph;

typedef struct {
    Box box;     // where a hand-made room's outline lies; for a generated room, the same as `floor`
    Box floor;   // round its floor
    int outline; // which of the room's outlines was used
} LaidRoom;

typedef struct {
    // The corridor's middle line, square by square from the floor of `one` to that of `other`,
    // neither included. It has the doorways that were opened in hand-made walls.
    const int *squares;
    int length;
    // The neck is `squares[neck]` and those that follow. It lies outside every box, with wall on
    // both sides, and nobody gets from one room to the other without stepping on each square.
    int neck;
    int direction; // WEST, EAST, NORTH or SOUTH: of every step into and along it, from `one`
} LaidLink;

typedef struct {
    Grid grid; // CELL_FLOOR and CELL_WALL only, with hand-made floors and a border of wall
    LaidRoom *rooms;
    LaidLink *links;
    int width, height; // the grid's or, after a failure, a size that fits
} GraphLayout;

// How many corridors can join the room. No room of a graph may have more links than this.
int outline_capacity(Arena *arena, const RoomOutline *outline);

// False, with a width of 0, for a graph that is not planar or an outline with too few doorways.
// Otherwise false only if the level does not fit the size that the graph asks for, or MAX_SIDE.
// With the same random state, it then succeeds at the size that `layout` names and at any larger
// one.
bool lay_out_graph(Arena *arena, const RoomGraph *graph, Random *random, GraphLayout *layout);
