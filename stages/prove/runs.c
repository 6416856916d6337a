#include "stages/prove/runs.h"

#include "core/numbers.h"

enum { BATCH = 8 };

// Lists each square whose flag differs from the one before, with no branch to mispredict.
static size_t find_edges(const uint8_t *flags, int size, int *edges)
{
    size_t count = 0;
    int square = 1;
    while (square + BATCH <= size) {
        // Loads before stores: see docs/performance.md.
        uint64_t these;
        uint64_t before;
        memcpy(&these, flags + square, BATCH);
        memcpy(&before, flags + square - 1, BATCH);
        uint8_t differs[BATCH];
        memcpy(differs, &(uint64_t){these ^ before}, BATCH);
        for (int i = 0; i < BATCH; i++) {
            edges[count] = square++;
            count += differs[i];
        }
    }
    for (; square < size; square++) {
        edges[count] = square;
        count += flags[square] != flags[square - 1];
    }
    return count;
}

static int leader_of(Run *runs, int run)
{
    while (runs[run].leader != run) {
        runs[run].leader = runs[runs[run].leader].leader;
        run = runs[run].leader;
    }
    return run;
}

// Gathers each run with those in the row above that it touches.
static void gather(Run *runs, int count, int stride, bool joins_corners)
{
    const int to_left = joins_corners ? stride : stride - 1;
    const int to_right = joins_corners ? stride : stride + 1;
    int first_above = 0;
    for (int run = 0; run < count; run++) {
        while (runs[first_above].end < runs[run].first - to_left) {
            first_above++;
        }
        int leader = run;
        for (int above = first_above; runs[above].first <= runs[run].end - to_right; above++) {
            int other = leader_of(runs, above);
            runs[max_int(leader, other)].leader = min_int(leader, other);
            leader = min_int(leader, other);
        }
    }
    // A run's leader is before it, and so has been given its own by now.
    for (int run = 0; run < count; run++) {
        runs[run].leader = runs[runs[run].leader].leader;
    }
}

Runs find_runs(const Board *board, const uint8_t *flags)
{
    int *edges = arena_alloc_raw(board->arena, (size_t)board->size * sizeof(int));
    size_t count = find_edges(flags, board->size, edges) / 2;
    Run *runs = arena_alloc_raw(board->arena, count * sizeof(Run));
    for (size_t i = 0; i < count; i++) {
        runs[i] = (Run){edges[2 * i], edges[2 * i + 1], (int)i};
    }
    gather(runs, (int)count, board->stride, board->directions == DIRECTIONS);
    return (Runs){runs, count, count};
}
