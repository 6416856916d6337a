// Finds the line of a corridor between two rooms that stand on the ground.
#pragma once

#include "stages/layout/graph/ground.h"

typedef struct RouteStep RouteStep;

// Memory that one search leaves to the next. Only the first two fields need a value.
typedef struct {
    Arena *arena;
    const Ground *ground;
    int work; // squares looked at, in all searches
    uint8_t *came;
    int *buckets;
    int came_size, bucket_count;
    LIST(RouteStep) steps;
} Router;

typedef struct {
    Plot from, to;
    int neck_length;
    int longest; // in squares; a bend counts as a few
    Box bounds;  // that it must stay in
} RouteRequest;

// A straight line if there is one, or else a short one with few bends. It takes no ground.
bool find_route(Router *router, const RouteRequest *request, Points *line);
// Whether a corridor could leave the plot at this square of one of its sides.
bool plot_has_mouth(const Plot *plot, int side, Point at);
