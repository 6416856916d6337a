// The smooth heights that a level is sunk into: the team's picture, or hills on a slope.
#pragma once

#include "model/level.h"

// By square, from 0 to just under the plan's terraces times TERRACE_RISE.
int *draw_field(const Level *level);
