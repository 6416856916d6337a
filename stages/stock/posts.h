// Posts: the places where a group of monsters would have a reason to stand.
#pragma once

#include "stages/stock/pacing.h"

// In the order in which they are manned.
typedef enum {
    POST_BOSS,
    POST_GUARD, // of a key, a lever, a treasure or the way on, or in a room for a fight
    POST_CHOKEPOINT,
    POST_ROOM, // or by a lesser chest
    POST_KINDS,
} PostKind;

typedef struct {
    Squares at[STRETCHES][POST_KINDS];
} Posts;

Posts find_posts(const Level *level);
// Takes FOR_MONSTER from the squares near the way in, from the rooms where a player is safe, and
// from the middle of the others, where it would hide their centrepiece.
void keep_calm(Level *level);
