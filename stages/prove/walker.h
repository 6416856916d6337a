// A player who walks from square to square, always by the shortest way, and notes what is done.
#pragma once

#include "stages/prove/state.h"

enum { NOT_FOUND = -1 };

// What a square has for the player. A key that is needed goes before one that can only help to get
// at another.
typedef enum { WORTHLESS, USEFUL, NEEDED, GOAL } Worth;

typedef struct {
    Play play;
    State state;
    int square; // where the player stands
    Solution solution;
    bool spends_freely; // opens any lock on the way that a key in hand fits
    bool *was_passed;   // by place
    bool *was_found;    // by hidden door
    uint8_t *worth;     // by square, for the next search
    // Of the last search:
    uint8_t *unseen; // by square
    int *queue;      // the squares found
    int *found_from; // by position in the queue: the position of the square a step before
} Walker;

Walker walker_start(Arena *arena, const Board *board, Point start);
bool walker_can_pass(const Walker *walker, int place);
bool walker_holds_keys(const Walker *walker, Numbers codes);
void walker_forget_worth(const Walker *walker);
// Does nothing on an exit or a lock, where a player cannot stop to take what lies there.
void walker_raise_worth(const Walker *walker, int square, Worth worth);

// Searches outward from the player, until it finds a square that is worth `enough`. Returns the
// position in the queue of the first of the worthiest squares, or NOT_FOUND.
int walker_search(const Walker *walker, Worth enough);
// Follows the last search to this position in its queue.
void walker_follow(Walker *walker, int at);
void walker_take(Walker *walker, int key);
// Through the one-way exit that the player stands on.
void walker_leap(Walker *walker, const Crossing *exit, bool ends_there);

// The rest of the walk, on a designed level. It has no steps if there is none.
Solution solve_designed(Walker *walker, int goal);
