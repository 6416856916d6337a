// The layout stage, and what a layout must provide.
//
// A layout draws one copy of the level, at half size if it is to be doubled. The stage joins,
// doubles and mirrors that sketch with its rooms, then chooses the ways in and on. To add a layout,
// write one file and list it in layouts.c.
#pragma once

#include "manifest/setting.h"
#include "model/level.h"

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
    LIST(Box) rooms;    // round the floor of each; none overlaps or touches another, or the border
    bool no_outer_wall; // the finished level loses its border
    int joined_mirrors; // it has itself opened the border where these copies meet
    uint8_t *generations; // of each wall square
} Sketch;

// A key that a layout reads, and the range that it is drawn from when unset.
typedef struct {
    KeyId key;
    int low, high;
    bool by_area; // the range is for each 1,000 squares of the sketch
} LayoutSetting;

// What the manifest asks of one level, for a layout that settles its own size.
typedef struct {
    Log *log;
    Arena *arena;
    const Setting *const *settings; // by KeyId; NULL where a key is unset
    Seed seed;                      // each key draws from a stream of its own
    Source source;                  // the level's section
    const HandMadeRoom *room;       // that the level must hold, or NULL
    bool room_is_sanctum;
} ShapeRequest;

struct Layout {
    const char *name;
    const char *flow;    // the one that it lays out, or NULL
    int first_generator; // that has it; 0 if all do
    // A layout has one of these two. The second draws at full size and is never doubled or
    // mirrored. It is given the level's grid as solid wall, adds its own rooms, and may choose the
    // ways too.
    void (*draw)(Sketch *sketch);
    Outcome (*draw_level)(Level *level);
    // A layout that settles its own size has both of these. The first reports what cannot be had,
    // and is false after an error. The second is given a shape that has its settings.
    bool (*check_keys)(const ShapeRequest *request);
    void (*choose_size)(const ShapeRequest *request, Shape *shape);
    // Nothing may be carved into its walls or built on them: no masonry, and no hand-made room.
    bool has_fixed_walls;
    bool is_natural;     // unless the manifest says otherwise, it has terrain and no mirror
    bool uses_templates; // those of `patchstyle`
    int most_options1;
    // The least sketch that the options need. NULL if they need no more than every layout has.
    Size (*least_sketch)(const Shape *shape);
    // Those options in words, for a message: "an onion of 5 layers". NULL if there are none.
    const char *(*describe_options)(Arena *arena, const Shape *shape);
    bool may_flip;        // nothing in it means "bottom" or "right"
    bool hoard_at_way_on; // concentrated treasure lies with the exit
    const LayoutSetting *settings;
    size_t setting_count; // at most MOST_LAYOUT_SETTINGS
};

extern const Layout ONION, MAZE, SPIRAL, ROGUE, SNAKE, SQUARE_SPIRAL;
extern const Layout CORRIDORED, WARREN, DIGGER, PATCHWORK, WALL_CRAWLER, CRAWL, SUPERBLOCK;
// The second has no name in the table: the key `flow` asks for it.
extern const Layout CYCLIC, FLOW_LAYOUT;
extern const Layout CAVE;

const Layout *layout_named(const char *name);
Strings layout_names(Arena *arena);
bool layout_reads(const Layout *layout, KeyId key);
// Whether any layout has `key` among its settings.
bool is_layout_setting(KeyId key);
// The value of one of the settings that the shape's layout lists.
int shape_setting(const Shape *shape, KeyId key);
void shape_set(Shape *shape, KeyId key, int value);
// The smallest level that can have this shape, whatever size the shape says.
Size shape_least_size(const Shape *shape);

// The stage's steps, in their order. The ornament stage comes after the first.

// Gives the level its grid, its marks and the layout's own rooms.
Outcome draw_layout(Level *level);
// Makes space for the plan's hand-made room or sanctum, and adds it to the level's rooms.
Outcome site_hand_made_rooms(Level *level);
// Chooses the squares of the ways in and on, unless the layout has.
Outcome site_ways(Level *level);
// Chooses the squares of the ports beyond the first two, once the vaults are cut.
Outcome site_side_ports(Level *level);

// Under `moves 4`, joins what meets only at a corner, and has the grid's floods keep to edges.
Outcome straighten_steps(Level *level);
