// The places where corridors can join a hand-made room.
#pragma once

#include "stages/layout/graph/graph_layout.h"

// A square on the edge of a room's box, from which a corridor can leave straight outward.
typedef struct {
    int side;
    Point at;    // counted from the box's top left square
    Points stub; // the squares to open between the floor and the outside, from the floor on
} Mouth;

// Clockwise from the bottom left corner. Any of them can be used together.
typedef LIST(Mouth) Mouths;

Mouths outline_mouths(Arena *arena, const RoomOutline *outline);
// Whether a square is floor while no doorway is in use.
bool outline_has_floor(const RoomOutline *outline, Point at);

static inline Point point_toward(Point from, int side, int steps)
{
    return (Point){from.x + steps * ((side == EAST) - (side == WEST)),
                   from.y + steps * ((side == SOUTH) - (side == NORTH))};
}
