// What rooms are for. These purposes have a meaning of their own. Any other only chooses the
// room's decor and monsters.
#pragma once

#include "model/level.h"

typedef enum {
    PURPOSE_ENTRANCE,
    PURPOSE_EXIT,
    PURPOSE_FIGHT,
    PURPOSE_BOSS,
    PURPOSE_TREASURE,
    PURPOSE_SHOP,
    PURPOSE_REST,
    PURPOSE_TRAPS,
    PURPOSE_OTHER,
} Purpose;

// `room` may be NULL.
Purpose purpose_of(const Room *room);
// Whether the entry names the room's purpose. `room` may be NULL.
bool is_meant_for(const Entry *entry, const Room *room);
