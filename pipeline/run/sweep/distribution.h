// How a figure's values are spread, in a fixed amount of memory.
#pragma once

#include <stdint.h>

// Values below twice this are counted exactly, and larger ones to one part in this many.
enum { FINENESS = 512, BUCKETS = FINENESS * 56 };

typedef struct {
    int64_t count, least, most;
    double sum;
    int64_t buckets[BUCKETS];
} Distribution;

// `value` is not negative.
void distribution_add(Distribution *distribution, int64_t value);
// The least value that this percentage of them does not exceed.
int64_t distribution_percentile(const Distribution *distribution, int percent);
double distribution_mean(const Distribution *distribution);
