// A proven level in numbers.
#pragma once

#include "stages/prove/prove.h"

typedef enum {
    FIGURE_FLOOR,
    FIGURE_ROUTE,
    FIGURE_MONSTERS,
    FIGURE_EXPERIENCE,
    FIGURE_CHESTS,
    FIGURE_LOCKS,
    FIGURE_TRAPS,
    FIGURES,
} Figure;

extern const char *const FIGURE_NAMES[FIGURES];

typedef struct {
    int64_t of[FIGURES];
} Figures;

Figures measure_level(const Proof *proof, Points route);
