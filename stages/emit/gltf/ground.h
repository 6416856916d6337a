// A landscape's surface as a grid of plots: the level's squares and a margin round them. Each plot
// has a height of its own at each of its corners. Where two plots share an edge, one is never both
// higher and lower than the other, so an upright face can always close the gap.
#pragma once

#include "stages/emit/gltf/model.h"
#include "stages/landscape/surroundings.h"

typedef enum {
    PLOT_NONE, // beyond the margin
    PLOT_LAND, // the margin, and rock that no floor touches
    PLOT_MASONRY,
    PLOT_CLIFF,
    PLOT_FLOOR,
    PLOT_STEPS,
} Plot;

typedef struct {
    const Level *level;
    Surroundings land;
    // By square of the level:
    uint8_t *plots;
    int *tops; // of masonry
} Ground;

const Ground *survey_ground(const Level *level, const TileMap *tiles);
// A plot is known by its square, which in the margin lies outside the level.
Box ground_box(const Ground *ground);
Plot plot_at(const Ground *ground, Point at);
// `corner` counts clockwise from the top left.
int plot_height(const Ground *ground, Point at, int corner);
// The plot that has this corner of the grid as its corner of that number.
Point plot_round(Point corner, int number);
// A number from 0 to below `bound` that belongs to a place.
int roughness(const Ground *ground, Point at, int bound);

// The whole surface, which has no crack and no vertex on another face's edge.
Model model_of_ground(const Ground *ground, const TileMap *tiles);

// A pixel for each metre. Its 16 bits count 1/HEIGHTMAP_UNITS m from HEIGHTMAP_DEPTH m below 0.
enum { HEIGHTMAP_UNITS = 256, HEIGHTMAP_DEPTH = 32 };
#define HEIGHTMAP_ENDING ".height.png"
// A grey PNG of the surface without its masonry.
Slice ground_heightmap(const Ground *ground);
