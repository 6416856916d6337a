// A proven level in numbers, and conditions on them.
#pragma once

#include "manifest/condition.h"
#include "stages/prove/prove.h"

typedef enum {
    FIGURE_FLOOR,
    FIGURE_ROUTE,
    FIGURE_ROOMS,
    FIGURE_DEAD_ENDS,
    FIGURE_LOOPS,
    FIGURE_MONSTERS,
    FIGURE_EXPERIENCE,
    FIGURE_CHESTS,
    FIGURE_LOCKS,
    FIGURE_TRAPS,
    // Generator 2 adds these:
    FIGURE_THREAT,
    FIGURE_LOOT,
    FIGURES,
} Figure;

extern const char *const FIGURE_NAMES[FIGURES];

typedef struct {
    int64_t of[FIGURES];
} Figures;

Figures measure_level(const Proof *proof, Points route);
// Takes entities out of the totals again. Decor must not count, or it could cause a retry.
void discount_entities(Figures *figures, PlacedList entities);

// A flow's level has the rooms and loops of its flow, which its squares alone do not tell: a column
// or a pool would count as a loop.
void count_by_flow(Figures *figures, size_t rooms, size_t links);
static inline bool is_counted_by_flow(Figure figure)
{
    return figure == FIGURE_ROOMS || figure == FIGURE_LOOPS;
}
// FIGURES if there is none.
Figure figure_named(const char *name);
// Reports a condition on something that is not among the first `count` figures.
bool check_figure_name(Log *log, const Condition *condition, int count);
