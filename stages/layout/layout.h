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
    // A layout may set these:
    bool no_outer_wall;   // the finished level loses its border
    int joined_mirrors;   // it has itself opened the border where these copies meet
    uint8_t *generations; // of each wall square
} Sketch;

// A key that a layout reads, and the range that it is drawn from when unset.
typedef struct {
    KeyId key;
    int low, high;
    bool by_area; // the range is for each 1,000 squares of the sketch
} LayoutSetting;

struct Layout {
    const char *name;
    void (*draw)(Sketch *sketch); // NULL if it is built of pieces
    // Its grid is the plan view of 3D pieces, so nothing may be carved into it or built on it.
    bool is_built_of_pieces;
    int most_options1;
    // The least sketch that the options need. NULL if they need no more than every layout has.
    Size (*least_sketch)(const Shape *shape);
    bool may_flip;        // nothing in it means "bottom" or "right"
    bool hoard_at_way_on; // concentrated treasure lies with the exit
    const LayoutSetting *settings;
    size_t setting_count; // at most MOST_LAYOUT_SETTINGS
};

extern const Layout ONION, MAZE, SPIRAL, ROGUE, SNAKE, SQUARE_SPIRAL;
extern const Layout CORRIDORED, WARREN, DIGGER, PATCHWORK, WALL_CRAWLER, CRAWL, SUPERBLOCK;

const Layout *layout_named(const char *name);
Strings layout_names(Arena *arena);
// Those that an unset `layoutstyle` draws from.
Strings default_layout_names(Arena *arena);
bool layout_reads(const Layout *layout, KeyId key);
// Whether any layout has `key` among its settings.
bool is_layout_setting(KeyId key);
// The value of one of the settings that the shape's layout lists.
int shape_setting(const Shape *shape, KeyId key);
void shape_set(Shape *shape, KeyId key, int value);
// The smallest level that can have this shape, whatever size the shape says.
Size shape_least_size(const Shape *shape);

// Gives the level its grid, and the squares of its ways in and on.
Outcome lay_out(Level *level);
// Chooses the square of the way to a side dungeon, once the vaults are cut.
Outcome site_side_exit(Level *level);
