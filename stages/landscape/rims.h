// Raises one terrace, and turns its rim into steps and cliffs.
#pragma once

#include "model/level.h"

// Every array is by square.
typedef struct {
    Arena *scratch;
    const Grid *grid;
    const bool *stays_level; // it must be neither steps nor cliff
    bool *is_raised;         // open squares only
    uint8_t *footings;
} Terrace;

// Takes squares out of `is_raised` until its whole rim can be built, and gives the rim its
// footings. The cliffs are still floor on the grid.
void build_rims(Terrace terrace);
