// A room while its map is being read. rooms.c reads it, and outline.c makes sense of it.
#pragma once

#include "kit/kit.h"

typedef struct {
    const Kit *kit;
    Log *log;
    const TmxMap *map;
    HandMadeRoom *room;
    Art *art;
    bool keeps_tiles;
    bool has_floor, has_wall; // among the layers so far
    PlacedList floors, others;
    LIST(int) floor_lines, other_lines;
    LIST(Source) doorway_sources, spot_sources;
} Drawing;

// Once all layers are read: settles the squares that were left empty, and the doorways.
void finish_outline(const Drawing *drawing);
// Reports the doorways, spots and entities that could not work where they are.
void check_drawing(const Drawing *drawing);
