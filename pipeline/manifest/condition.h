// A condition on one of a level's figures, such as `route >= 80`.
#pragma once

#include "core/log.h"
#include "manifest/level_set.h"

enum { COMPARE_LESS = 1, COMPARE_EQUAL = 2, COMPARE_GREATER = 4 };

typedef struct {
    const char *figure;
    unsigned accepted; // COMPARE_ bits, for the figure against the bound
    int64_t bound;
    Source source;
} Condition;

typedef LIST(Condition) Conditions;

// The conditions that one section of a manifest puts on its levels.
typedef struct {
    LevelSet levels;
    Conditions conditions;
} Requirement;

typedef LIST(Requirement) Requirements;

// All that apply to the level with this number, in order.
Conditions conditions_on_level(Arena *arena, Requirements requirements, int number);

// Adds the conditions in `text`, which commas part. False if it holds anything else.
bool conditions_parse(Arena *arena, Source source, Slice text, Conditions *conditions);
const char *condition_text(Arena *arena, const Condition *condition);
// 0 if the value meets the condition, and else how far it is from one that would.
int64_t condition_shortfall(const Condition *condition, int64_t value);

#define CONDITION_USAGE "a condition such as 'route >= 80', with <, <=, =, !=, >= or >"
