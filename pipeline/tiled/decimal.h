// Decimal numbers as whole millionths, so that no floating point decides what is made of them.
#pragma once

#include "core/text.h"

typedef int64_t Decimal;

#define DECIMAL_UNIT INT64_C(1000000)
#define DECIMAL_MAX (DECIMAL_UNIT * DECIMAL_UNIT * DECIMAL_UNIT)

// Takes a number as JSON spells one, such as "-3.5" or "1e-05". Rounds half away from zero, and
// stops at DECIMAL_MAX either way.
bool decimal_parse(Slice text, Decimal *value);
// The shortest plain spelling, such as "-3.5" or "16".
const char *decimal_text(Arena *arena, Decimal value);
// Rounds towards zero. Both must lie within 1,000 of zero.
Decimal decimal_product(Decimal a, Decimal b);
