// Hand-made rooms as the rooms of a flow.
#pragma once

#include "flow/flow.h"
#include "model/level.h"
#include "stages/layout/graph/graph_layout.h"

enum { MOST_TURNS = 8 };

// The floor that is left round a room that a passage cannot join directly.
enum { AISLE = 2 };

struct RoomTemplate {
    const HandMadeRoom *room; // as it was drawn
    int doorways;             // how many passages can join it
    // Each way that it may be turned and mirrored, and the same for the layout, where all that a
    // player cannot walk to is wall.
    const HandMadeRoom *turns[MOST_TURNS];
    RoomOutline outlines[MOST_TURNS];
    int turn_count;
};

// A room that has no outline of its own is set in a chamber, with an aisle round it.
RoomTemplate *make_template(Arena *arena, const HandMadeRoom *room);

// A walled chamber with an aisle round a block of this size.
RoomOutline chamber_outline(Arena *arena, int width, int height);

// Sets each room's, or leaves it NULL for a generated room. No template is used again while the
// room could take an unused one. False if no room can take the one that the key `room` names.
// `excepted` takes none, and may be NO_FLOW_ROOM.
bool choose_templates(const Level *level, const Flow *graph, int excepted,
                      const RoomTemplate **chosen);
