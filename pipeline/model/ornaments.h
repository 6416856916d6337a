// What the ornament stage does in each situation that it finds.
#pragma once

#include "model/style.h"

typedef enum {
    SITUATION_WALL1, // the three classes of wall
    SITUATION_WALL2,
    SITUATION_WALL3,
    SITUATION_END,
    SITUATION_OUTER_CORNER,
    SITUATION_INNER_CORNER,
    SITUATION_BRANCHING,
    SITUATION_OPENING,
    SITUATION_PORTAL,
    SITUATION_COLUMN,
    SITUATION_PYRAMID,
    SITUATION_FOUNTAIN,
    SITUATION_MANDALA,
    // These only build or remove wall, and list no objects.
    SITUATION_MASONRY,
    SITUATION_DOUBLING,
    SITUATION_LONE_COLUMN,
    SITUATION_COLONNADE,
    SITUATIONS,
} Situation;

typedef struct {
    int percent;        // 0 if the style has no such rule
    const Style *style; // or NULL
} Rule;

typedef struct {
    Rule rules[SITUATIONS];
    bool lacks_entities; // it was written for another game, so a level lends it its own styles
} Ornaments;

extern const char *const SITUATION_NAMES[SITUATIONS];
