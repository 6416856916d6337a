// How threat is spread along the way. The course is cut into stretches of equal floor.
#pragma once

#include "stages/stock/course.h"

enum { STRETCHES = 6 };

// The level's nearest and farthest third, by one way of cutting it in three.
typedef struct {
    const int *distances; // by square
    int near_until, far_from;
    int64_t near_squares, far_squares;
    int64_t near_threat, far_threat;
} Thirds;

typedef struct {
    const Course *course;
    Pacing pacing;
    Thirds thirds[4]; // by floor and by distance; on a flow's level, in play too
    int cuts;
} Pacer;

Pacer pacer_start(const Level *level);
// The stretch's part of the course's order.
Squares stretch_squares(const Course *course, int stretch);
int stretch_of(const Course *course, int square);
// The percent of the level's threat that belongs on the stretches before this one.
int percent_before(const Pacer *pacer, int stretch);
// The most threat that may be added on the square, so that rising threat still rises.
int64_t pacer_limit(const Pacer *pacer, int square);
// Whether threat is to rise, and the square is in the near third of the play.
bool is_early_in_rise(const Pacer *pacer, int square);
void pacer_count(Pacer *pacer, int square, int64_t threat);
