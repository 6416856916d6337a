// The link stage. A level's exits lead nowhere until the levels on both sides of it are accepted.
#pragma once

#include "model/level.h"

// Where a chain meets a hand-made map.
struct Junction {
    Point arrival; // on that map; -1,-1 is its entry
    Source source;
    const char *unpatched; // why that map lacks the exit to the chain that it should have, or NULL
    // Set once the chain's level is linked, for the exit that leads to it from that map:
    const char *level_path;
    Point level_square;
    const Object *look; // for an exit that has to be added
};

// Points each exit at its destination. `beyond` gives, for each way, the square of the next
// generated level that it leads to; it is not read where the way leads elsewhere.
void link_level(Level *level, const Point beyond[WAYS]);
// Tells the level's junctions, if it has any, where its exits are. For one thread only.
void link_junctions(Log *log, const Level *level);

void point_exit(Arena *arena, Object *exit, const char *path, Point square);
Point way_square(const Level *level, WayKind kind);
