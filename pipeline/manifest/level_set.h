// The levels that a [level] section names, such as `4`, `6..8` or `1, 3..30 every 3`.
#pragma once

#include "core/text.h"

typedef struct {
    int first, last, step;
} LevelRun;

typedef LIST(LevelRun) LevelSet;

LevelSet level_range(Arena *arena, int first, int last);
// False unless the text is such a list, with no number above `highest`.
bool level_set_parse(Arena *arena, Slice text, int highest, LevelSet *set);
const char *level_set_text(Arena *arena, LevelSet set);
bool level_set_has(LevelSet set, int number);

// The run's first level from `number` on. It is past `run.last` if there is none.
static inline int run_level_from(LevelRun run, int number)
{
    return number <= run.first ? run.first
                               : number + (run.step - (number - run.first) % run.step) % run.step;
}

// Whether it is one level or one range, which is all that generator 1 takes.
static inline bool level_set_is_range(LevelSet set)
{
    return set.count == 1 && set.items[0].step == 1;
}
