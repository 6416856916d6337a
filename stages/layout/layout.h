// The layout stage, and what a layout must provide.
//
// A layout draws one copy of the level, at half size if it is to be doubled. The stage joins,
// doubles and mirrors that sketch, then chooses the ways in and on. To add a layout, write one
// file and list it in layouts.c.
#pragma once

#include "stages/level.h"

typedef struct {
    int width, height;
} Size;

typedef struct {
    Arena *arena;
    Random *random;
    const Shape *shape;
    // Starts as solid wall. The layout leaves the border standing and the rest one region. If it
    // marks a heart it marks a porch too, and the route leads from the one to the other.
    Grid grid;
    bool no_outer_wall; // set by the layout: the finished level loses its border
} Sketch;

struct Layout {
    const char *name;
    void (*draw)(Sketch *sketch);
    int most_options1;
    // The least sketch that the options need. NULL if they need no more than every layout has.
    Size (*least_sketch)(const Shape *shape);
    bool may_flip;        // nothing in it means "bottom" or "right"
    bool hoard_at_way_on; // concentrated treasure lies with the exit
};

extern const Layout ONION, MAZE, SPIRAL, ROGUE, SNAKE, SQUARE_SPIRAL;

const Layout *layout_named(const char *name);
Strings layout_names(Arena *arena);
// Those that an unset `layoutstyle` draws from.
Strings default_layout_names(Arena *arena);
// The smallest level that can have this shape, whatever size the shape says.
Size shape_least_size(const Shape *shape);

// Gives the level its grid, and the squares of its ways in and on.
Outcome lay_out(Level *level);
// Chooses the square of the way to a side dungeon, once the vaults are cut.
Outcome site_side_exit(Level *level);
