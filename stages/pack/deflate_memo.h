// Remembers what the last few recurring texts deflated to. Any thread may use it.
//
// One floor over a whole level is half of its Crossfire map, and is the same text in every level
// of that size and floor. Deflating it once takes a fifth off a bake's time.
#pragma once

#include "stages/pack/deflater.h"

typedef struct DeflateMemo DeflateMemo;

// For deflaters of one level of compression.
DeflateMemo *deflate_memo_new(Arena *arena);
// As deflater_add(). The output does not depend on what the memo has, which may be NULL.
void deflater_add_recurring(Deflater *deflater, DeflateMemo *memo, Slice text);
