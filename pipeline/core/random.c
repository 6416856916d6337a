#include "core/random.h"

// The constants are SplitMix64's, and FNV-1a's for text.
static const uint64_t GOLDEN_GAMMA = 0x9e3779b97f4a7c15U;

static uint64_t scramble(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

Seed seed_with_number(Seed parent, uint64_t number)
{
    // The parent is scrambled first, so that level 2 of seed 7 is not level 1 of seed 8.
    return scramble(scramble(parent + GOLDEN_GAMMA) + number);
}

Seed seed_with_text(Seed parent, Slice text)
{
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < text.length; i++) {
        hash = (hash ^ (unsigned char)text.bytes[i]) * 0x100000001b3U;
    }
    return seed_with_number(parent, hash);
}

Random random_stream(Seed seed, const char *purpose)
{
    return (Random){seed_with_text(seed, slice_of(purpose))};
}

uint64_t random_next(Random *random)
{
    random->state += GOLDEN_GAMMA;
    return scramble(random->state);
}

int random_below(Random *random, int bound)
{
    return (int)(((random_next(random) >> 32) * (uint64_t)bound) >> 32);
}

int random_between(Random *random, int low, int high)
{
    return low + random_below(random, high - low + 1);
}

int random_bell(Random *random, int bound)
{
    int64_t sum = random_below(random, bound);
    sum += random_below(random, bound);
    sum += random_below(random, bound);
    return (int)((sum + 1) / 3);
}

bool random_percent(Random *random, int percent)
{
    return random_below(random, 100) < percent;
}

bool random_one_in(Random *random, int odds)
{
    return random_below(random, odds) == 0;
}
