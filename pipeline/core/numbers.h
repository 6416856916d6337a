// Small integer helpers.
#pragma once

#include <stdint.h>

static inline int min_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int max_int(int a, int b)
{
    return a > b ? a : b;
}

static inline int64_t min_int64(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t max_int64(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline int clamp_int(int64_t value, int low, int high)
{
    if (value < low) {
        return low;
    }
    return value > high ? high : (int)value;
}
