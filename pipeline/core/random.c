#include "core/random.h"

Seed seed_with_number(Seed parent, uint64_t number)
{
    // The parent is scrambled first, so that level 2 of seed 7 is not level 1 of seed 8.
    return random_scramble(random_scramble(parent + GOLDEN_GAMMA) + number);
}

Seed seed_with_text(Seed parent, Slice text)
{
    uint64_t hash = 0xcbf29ce484222325U; // FNV-1a
    for (size_t i = 0; i < text.length; i++) {
        hash = (hash ^ (unsigned char)text.bytes[i]) * 0x100000001b3U;
    }
    return seed_with_number(parent, hash);
}

Random random_stream(Seed seed, const char *purpose)
{
    return (Random){seed_with_text(seed, slice_of(purpose))};
}

int random_bell(Random *random, int bound)
{
    int64_t sum = random_below(random, bound);
    sum += random_below(random, bound);
    sum += random_below(random, bound);
    return (int)((sum + 1) / 3);
}
