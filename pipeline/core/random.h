// Seeds and random streams. Every value here is part of generator 1 and can never change.
//
// Make one draw a statement: C leaves the order of a call's arguments open, and gcc and
// clang differ on it.
#pragma once

#include "core/text.h"

typedef uint64_t Seed;

// A seed of its own for each number or name under `parent`.
Seed seed_with_number(Seed parent, uint64_t number);
Seed seed_with_text(Seed parent, Slice text);

typedef struct {
    uint64_t state;
} Random;

// One purpose's stream, so that a draw more or less for one purpose disturbs no other.
Random random_stream(Seed seed, const char *purpose);

uint64_t random_next(Random *random);
int random_below(Random *random, int bound);           // 0 to bound - 1; bound is positive
int random_between(Random *random, int low, int high); // both included
int random_bell(Random *random, int bound);            // below bound, and mostly near its half
bool random_percent(Random *random, int percent);
bool random_one_in(Random *random, int odds);
