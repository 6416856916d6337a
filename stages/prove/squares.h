// What the entities of a scene do to the squares that they cover.
#pragma once

#include "stages/prove/board.h"

// Fills in the board's `squares`, `notable`, `covered` and `is_designed`, or records a fault.
bool board_mark_squares(Board *board);
// The SQUARE_ bits that one part of an entity gives its square.
unsigned square_marks_of(const Entity *entity, bool blocks, bool in_room);

static inline bool gives_way(const Entity *entity)
{
    return entity_has(entity, ENTITY_GIVES_WAY);
}

// A locked door. A gate that opens for good is one too, and its levers are its keys.
static inline bool is_lock(const Entity *entity)
{
    return entity->role == ROLE_GATE ||
           (entity_has(entity, ENTITY_LOCKED) && entity_has(entity, ENTITY_BLOCKS));
}
