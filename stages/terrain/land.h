// What the parts of the terrain stage share.
#pragma once

#include "core/noise.h"
#include "model/level.h"

// The shapes that terrain comes in.
typedef enum { FORM_NONE, FORM_RIVER, FORM_CHASM, FORM_LAKE, FORM_SHORE, FORM_PATCH, FORMS } Form;

// What a square was before any terrain, and so what may become of it.
typedef enum {
    GROUND_FIXED, // it stays as it is
    GROUND_ROCK,  // what blocks may take its place
    GROUND_FLOOR,
} Ground;

typedef struct {
    Level *level;
    Arena *arena;
    Grid *grid;
    Random random;
    const Entry *materials[FORMS]; // NULL for each form that the level does not have
    const Entry *bridge;           // or NULL

    // By square:
    uint8_t *grounds, *forms;
    uint8_t *bridges;   // EAST or SOUTH, the way that a bridge runs there; or 0
    uint8_t *elbowroom; // the steps to the nearest square that is no GROUND_FLOOR
    uint8_t *leeway;    // the steps to the nearest door, exit or the like
    bool *is_cramped;   // floor in a passage, and not in or at the edge of an open space
    bool *is_met;       // by a search, which calls forget_met() when it ends
    int *rooms;         // where rooms and passages must each stay whole; otherwise NULL

    bool has_halls;  // most of the floor is not cramped
    Box extent;      // round all that is open, and a little rock
    int widest_hall; // the most elbowroom
    Squares floor;   // the GROUND_FLOOR
    int open;        // how many squares are not wall
    int covered;     // and how many of those have terrain
} Land;

Land survey_land(Level *level);

// Does nothing to a square that is fixed or covered, or to rock if the form's material cannot bar
// it.
void cover(Land *land, int square, Form form);
void uncover(Land *land, int square);
void forget_met(Land *land, Squares met);
// How many more squares it takes to cover this share of the level. It may be negative.
int land_shortfall(const Land *land, int percent);

// Each covers about `size` squares at the most, and may cut the level apart.
// A river may take up to `most` to get across the level. Returns the square where it ends short of
// the edge, or NO_SQUARE.
int run_river(Land *land, Form form, int size, int most);
void spread_pool(Land *land, Form form, int centre, int size);
// In an open place or, if pressed, in any.
void site_pool(Land *land, Form form, int size, bool is_pressed);
void line_shores(Land *land, int size);

// Joins all that was cut apart, and adds the bridges that save a long walk.
void make_crossings(Land *land);

static inline bool form_blocks(const Land *land, Form form)
{
    return land->materials[form] && entity_has(land->materials[form]->entity, ENTITY_BLOCKS);
}

static inline bool is_deep(const Land *land, int square)
{
    return land->grid->cells[square] == CELL_DEEP;
}
