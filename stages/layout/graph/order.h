// The order in which grow.c places the rooms and joins them.
#pragma once

#include "stages/layout/graph/draft.h"

enum { NO_ROOM = -1 };

typedef struct {
    int room;
    int parent, link; // the earlier room that it is put beside, and their link; not for the first
    // On a loop: the earlier room that the loop must close with, and how many links away it is.
    int target, links_to_target;
    Numbers joins; // the links that are drawn once it stands
    int offspring; // itself, the rooms that are put beside it, those beside them, and so on
} Placing;

// One for each room. The order is random where nothing speaks for one. Adds to `work`.
Placing *order_rooms(const Commission *job, int *work);
