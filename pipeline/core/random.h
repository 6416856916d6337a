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

// The constants are SplitMix64's.
#define GOLDEN_GAMMA UINT64_C(0x9e3779b97f4a7c15)

static inline uint64_t random_scramble(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

static inline uint64_t random_next(Random *random)
{
    random->state += GOLDEN_GAMMA;
    return random_scramble(random->state);
}

// 0 to bound - 1; bound is positive.
static inline int random_below(Random *random, int bound)
{
    return (int)(((random_next(random) >> 32) * (uint64_t)bound) >> 32);
}

// Both ends are included.
static inline int random_between(Random *random, int low, int high)
{
    return low + random_below(random, high - low + 1);
}

static inline bool random_percent(Random *random, int percent)
{
    return random_below(random, 100) < percent;
}

static inline bool random_one_in(Random *random, int odds)
{
    return random_below(random, odds) == 0;
}

// Below bound, and mostly near its half.
int random_bell(Random *random, int bound);
