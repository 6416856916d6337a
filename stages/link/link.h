// The link stage. A level's exits lead nowhere until the levels beyond its ports are accepted.
#pragma once

#include "model/level.h"

// The square on `far` at which `port`, of the level at `path`, arrives.
Point far_end(const PortPlan *port, const char *path, const Level *far);

// Points each exit at its destination. `beyond` gives, for each port that leads to a generated
// level, the square of that level's port.
void link_level(Level *level, const Point *beyond);

// Tells the level's junctions, if it has any, where its exits are. For one thread only.
void link_junctions(Log *log, const Level *level);
