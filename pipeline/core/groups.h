// Numbered things that are joined into groups, pair by pair: a union-find.
#pragma once

#include "core/arena.h"

// For each thing, one that it is joined to, on the way to the one that stands for its group.
typedef LIST(int) Groups;

// Returns the number of a new thing, which is a group by itself.
static inline int groups_add(Arena *arena, Groups *groups)
{
    int number = (int)groups->count;
    PUSH(arena, *groups, number);
    return number;
}

static inline int groups_find(Groups *groups, int thing)
{
    while (groups->items[thing] != thing) {
        thing = groups->items[thing] = groups->items[groups->items[thing]];
    }
    return thing;
}

// False if they were in one group already.
static inline bool groups_join(Groups *groups, int one, int other)
{
    one = groups_find(groups, one);
    other = groups_find(groups, other);
    groups->items[one] = other;
    return one != other;
}
