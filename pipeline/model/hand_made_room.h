// A hand-made room, proven by itself and ready to paste.
#pragma once

#include "core/grid.h"
#include "model/entity.h"
#include "model/tiling.h"

// What a room's marked point is for.
typedef enum {
    FOR_MONSTER,
    FOR_TREASURE,
    FOR_KEY,
    FOR_LEVER,
    FOR_EXIT,
    FOR_DECOR,
    SPOT_USES
} SpotUse;

extern const char *const SPOT_USE_NAMES[SPOT_USES];

typedef struct {
    Point at;
    SpotUse use;
} RoomSpot;

// Every point and box counts from the room's top left square.
typedef struct {
    const char *name;
    int width, height;
    // Walls and floors that take the level's styles are not among these. The outline has them.
    PlacedList entities;
    bool *has_floor, *has_wall; // among its entities, row by row
    Fields properties;          // the game's own, which the level must carry

    const char *purpose; // or NULL
    int weight;
    bool may_turn, may_mirror;
    bool is_entered_as_drawn; // so that it is given no opening where it stands alone
    // A Cell for each square, row by row: CELL_VOID where the square is not the room's, CELL_WALL,
    // or CELL_FLOOR, which an entity may still block. A doorway is wall until a passage opens it.
    uint8_t *outline;
    LIST(Box) doorways;
    LIST(RoomSpot) spots;
    const Art *art; // or NULL
} HandMadeRoom;
typedef LIST(const HandMadeRoom *) HandMadeRooms;

// With no square of its own yet, and nothing in it.
HandMadeRoom *new_hand_made_room(Arena *arena, const char *name, int width, int height);

// By square: whether an entity bars it for good, or lies in wait to carry a player off.
const bool *room_obstacles(Arena *arena, const HandMadeRoom *room);

// A wall square that a passage may open, or a floor square on the room's edge.
typedef struct {
    Point at;
    int side;    // WEST, EAST, NORTH or SOUTH: where the passage comes from
    int doorway; // its place among the room's, or -1
} RoomEntrance;
typedef LIST(RoomEntrance) RoomEntrances;

// Its place among the room's doorways, or -1.
int doorway_at(const HandMadeRoom *room, Point at);

// The squares of its doorways or, with none, of all its edge, that have free floor behind them.
RoomEntrances room_entrances(Arena *arena, const HandMadeRoom *room);

// Mirrored east for west, and then turned clockwise. Art and kept tiles turn with it, and so does
// a oneway's direction. Other entities stay upright.
const HandMadeRoom *turned_room(Arena *arena, const HandMadeRoom *room, int quarter_turns,
                                bool mirrored);

// The room as it stands in a ring of floor: with all its doorways open or, if it has neither a
// doorway nor a gap, with one opening.
const HandMadeRoom *freestanding_room(Arena *arena, const HandMadeRoom *room);

// CELL_VOID for any point outside it.
static inline Cell room_cell(const HandMadeRoom *room, Point at)
{
    bool inside = at.x >= 0 && at.y >= 0 && at.x < room->width && at.y < room->height;
    return inside ? (Cell)room->outline[at.y * room->width + at.x] : CELL_VOID;
}
