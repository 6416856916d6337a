#include "run/sweep/distribution.h"

void distribution_add(Distribution *distribution, int64_t value)
{
    if (!distribution->count++ || value < distribution->least) {
        distribution->least = value;
    }
    distribution->most = value > distribution->most ? value : distribution->most;
    distribution->sum += (double)value;
    int64_t halvings = 0;
    for (; value >= 2 * (int64_t)FINENESS; value /= 2) {
        halvings++;
    }
    distribution->buckets[halvings * FINENESS + value]++;
}

int64_t distribution_percentile(const Distribution *distribution, int percent)
{
    int64_t passed = 0;
    for (int bucket = 0; bucket < BUCKETS && percent < 100; bucket++) {
        passed += distribution->buckets[bucket];
        if (passed && passed * 100 >= distribution->count * percent) {
            int halvings = bucket < 2 * FINENESS ? 0 : bucket / FINENESS - 1;
            int64_t value = (int64_t)(bucket - halvings * FINENESS) << halvings;
            return value < distribution->least ? distribution->least : value;
        }
    }
    return distribution->most;
}

double distribution_mean(const Distribution *distribution)
{
    return distribution->count ? distribution->sum / (double)distribution->count : 0;
}
