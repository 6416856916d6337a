// Keeps a level's list of rooms true to its grid, and finds which rooms are joined.
#pragma once

#include "model/level.h"

// The start of the level's list, in the order in which they were added.
static inline Rooms hand_made_rooms(const Level *level)
{
    Rooms rooms = {level->rooms.items, 0, 0};
    while (rooms.count < level->rooms.count && rooms.items[rooms.count].hand_made) {
        rooms.count++;
    }
    return rooms;
}

// The same without a quest's sanctum, which takes a room's place but is built like the rest.
static inline Rooms pasted_rooms(const Level *level)
{
    return plan_hand_made_room(level->plan) || level->plan->shape.flow
               ? hand_made_rooms(level)
               : (Rooms){level->rooms.items, 0, 0};
}

// Whether the box overlaps a hand-made room, or the ring of floor round one.
bool meets_hand_made_room(const Level *level, Box box);

// Adds a room that the layout drew, unless the box is so narrow that it is only a passage.
void add_drawn_room(Level *level, Box box);

// These two renumber the rooms, and so forget the connections.

// For a room that is already cleared on the grid, with its ring of floor. A drawn room in its way
// is cut down to the largest part that is left, or dropped.
void add_hand_made_room(Level *level, const HandMadeRoom *hand_made, Box box);
// After walls were built: shrinks each drawn room to the floor that it still has.
void trim_rooms(Level *level);

enum { NO_ROOM = -1 };
// By square, the place in the list of the room that it is in. NO_ROOM elsewhere, and where walls or
// terrain bar it.
int *rooms_by_square(Arena *arena, const Level *level);

// Gives the level its connections, each once and with `one` < `other`, unless it has some already.
// A passage is followed from edge to edge and through any door. Each room along it is connected to
// the one before it in the list, since the pairs along one great corridor could be millions.
void connect_rooms(Level *level);
