// What the steps of the ornament stage share.
//
// A mirrored level stays mirrored because the steps look for situations in one quarter only, and
// change the level only through these functions, which change every image alike.
#pragma once

#include "core/boxes.h"
#include "core/numbers.h"
#include "model/level.h"

typedef struct {
    Level *level;
    Grid *grid;
    Box quarter;   // the top left copy, with any line that it shares with its images
    bool *claimed; // the squares of the motifs so far, whether or not they are to be dressed
    Random streams[SITUATIONS];
} Mason;

// False for a box that is only the image of one nearer the top left.
bool is_original(const Level *level, Box box);

Mason mason_start(Level *level);
// Rolls the chance that the style gives this situation.
bool is_treated(Mason *mason, Situation situation);
// Claims the box, and notes it to be dressed if `treated` and none of it was claimed before.
void add_motif(Mason *mason, Situation situation, Box box, bool treated);

// Fills a box that has floor all round it.
void build_island(Mason *mason, Box box);
// Fills a box with wall like that on `source`, unless that would part any floor or crowd a door.
bool build_onto(Mason *mason, Box box, int source);
void remove_island(Mason *mason, Box box);

// For each square, the steps in eight directions to one that is not `least` to `most`, up to `cap`.
uint8_t *measure_depths(const Level *level, Cell least, Cell most, int cap);

// shapes.c: what stands at a square. Each takes the shape's top left square.

// A bit for each side on which a wall as broad as `core` leads on from it. 0 unless `core` is wall,
// and all else round it is floor or off the grid.
unsigned arms_of(const Grid *grid, Box core);
bool find_branching(const Grid *grid, Point at, Box *core);
// A solid rectangle of wall, four corners of which stand free.
bool find_block(const Grid *grid, Point at, Box *block);
// A small one with nothing attached.
bool find_column(const Level *level, Point at, Box *column);

// The steps, in their order.
void class_walls(Level *level);
void remove_lone_columns(Mason *mason);
void add_masonry(Mason *mason);
void double_early_walls(Mason *mason);
void furnish_halls(Mason *mason);
void find_motifs(Mason *mason);
