// The course: a level as a player meets it, from the way in outward. The steps that stock a level
// by its structure share it.
#pragma once

#include "model/rooms.h"

// A place from which a player can only turn back.
typedef struct {
    int tip;
    int length; // in steps from where it leaves the rest
} DeadEnd;

// A square that is kept for a chest.
typedef struct {
    int square;
    bool is_guarded; // and so worth more
} Prize;

// The squares that are reached, by some measure of how far they are.
typedef struct {
    const int *distances; // by square, or UNREACHED
    Squares order;        // the nearest first
} Ranking;

enum { LONG_DEAD_END = 8 };

struct Course {
    int moves;
    int *distances; // by square: the steps from the way in, or UNREACHED
    Squares order;  // the squares that are reached, the nearest first
    // Where a flow's doors and one-way links hold play up, a square has a second distance: how far
    // into play it is reached. Threat is spread by the sum of both. Else these are as those above.
    Ranking in_play, pace;
    int *room_at;            // by square, or NO_ROOM
    uint8_t *uses;           // by square: a bit for each SpotUse that it may serve
    LIST(DeadEnd) dead_ends; // the longest first
    LIST(Prize) prizes;
    int usual_draws; // of treasure, for the prizes that the level would have with `loot 100`
    bool *is_seen;   // for squares_round(), which leaves it all false
};

// The floor round `square`, the nearest first and at most `most` of it. It goes through no door.
// The list is `reused` again, to save memory.
Squares squares_round(const Level *level, int square, size_t most, Squares reused);
// The floor square nearest to the room's middle.
int room_middle(const Level *level, const Room *room);
// The parts of survey_course(). The first is for a hand-made room.
void open_room_spots(Level *level, const Room *room);
void measure_dead_ends(const Level *level, Course *course);

static inline bool course_allows(const Course *course, int square, SpotUse use)
{
    return course->uses[square] >> use & 1;
}

static inline int spot_square(const Level *level, const Room *room, RoomSpot spot)
{
    return grid_square(&level->grid, room->box.left + spot.at.x, room->box.top + spot.at.y);
}

// NULL outside the rooms.
static inline Room *room_of(const Level *level, int square)
{
    int room = level->course->room_at[square];
    return room == NO_ROOM ? NULL : &level->rooms.items[room];
}

static inline int open_neighbours(const Grid *grid, int square)
{
    int open = 0;
    for (int side = 0; side < NEIGHBOURS; side++) {
        open += grid_is_open(grid, square + grid->steps[side]);
    }
    return open;
}

// Whether it lies between two walls that face each other.
static inline bool is_narrow(const Grid *grid, int square)
{
    return (!grid_is_open(grid, square - 1) && !grid_is_open(grid, square + 1)) ||
           (!grid_is_open(grid, square - grid->stride) &&
            !grid_is_open(grid, square + grid->stride));
}
