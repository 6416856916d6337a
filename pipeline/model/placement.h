// What a kit's tile or a line of a style says of where its entity belongs.
#pragma once

#include "core/text.h"

// Where in a room a piece of decor stands.
typedef enum { AT_ANY, AT_WALL, AT_CORNER, AT_CENTRE, STANDINGS } Standing;

// Each member is zero where nothing is said.
typedef struct {
    int value;
    int min_difficulty, max_difficulty;
    int smallest_group, largest_group;
    Strings purposes; // of the rooms that it belongs in, in lower case
    Standing standing;
} Placement;

static inline bool suits_difficulty(const Placement *placement, int difficulty)
{
    return difficulty >= placement->min_difficulty &&
           (!placement->max_difficulty || difficulty <= placement->max_difficulty);
}
