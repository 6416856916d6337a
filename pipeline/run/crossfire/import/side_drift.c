#include "run/crossfire/import/side_drift.h"

#include "core/numbers.h"

// The mean of the sides that are drawn anew, in random_map's output.
enum { REDRAWN_SIDE = 21, TWICE_HALVED_SIDE = 35 };
enum { HALVINGS = 8 }; // after which nothing is left of any difference

static int typical_side(SideDrift drift, int asked)
{
    int loss = drift.is_doubled ? 2 + 2 * drift.mirrored_halves : drift.mirrored_halves;
    int least = drift.is_doubled && drift.mirrored_halves ? TWICE_HALVED_SIDE : REDRAWN_SIDE;
    if (!loss) {
        return asked;
    }
    int64_t sum = 0;
    int64_t weights = 0;
    for (int level = 1; level <= drift.levels; level++) {
        // A side that is too small to halve lasts until the first level that is mirrored.
        int waiting = loss == 1 && asked < least ? (least - asked) >> min_int(level, HALVINGS) : 0;
        sum += (int64_t)level * max_int(least - waiting, asked + 1 - loss * level);
        weights += level;
    }
    return (int)((sum + weights / 2) / max_int64(1, weights));
}

Sides typical_sides(SideDrift drift, Sides asked)
{
    int count = asked.high - asked.low + 1;
    int sum = 0;
    for (int side = asked.low; side <= asked.high; side++) {
        sum += typical_side(drift, side);
    }
    int mean = sum / count;
    int spread = min_int(mean - asked.low, typical_side(drift, asked.high) - mean);
    return count == 1 ? (Sides){mean, mean} : (Sides){mean - spread, mean + spread};
}
