#include "model/ornaments.h"

const char *const SITUATION_NAMES[SITUATIONS] = {
    [SITUATION_WALL1] = "wall1",
    [SITUATION_WALL2] = "wall2",
    [SITUATION_WALL3] = "wall3",
    [SITUATION_END] = "end",
    [SITUATION_OUTER_CORNER] = "outer_corner",
    [SITUATION_INNER_CORNER] = "inner_corner",
    [SITUATION_BRANCHING] = "branching",
    [SITUATION_OPENING] = "opening",
    [SITUATION_PORTAL] = "portal",
    [SITUATION_COLUMN] = "column",
    [SITUATION_PYRAMID] = "pyramid",
    [SITUATION_FOUNTAIN] = "fountain",
    [SITUATION_MANDALA] = "mandala",
    [SITUATION_MASONRY] = "masonry",
    [SITUATION_DOUBLING] = "doubling",
    [SITUATION_LONE_COLUMN] = "lone_column",
    [SITUATION_COLONNADE] = "colonnade",
};
