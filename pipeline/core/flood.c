#include "core/flood.h"

static uint8_t *open_squares(Arena *arena, Grid grid)
{
    uint8_t *open = arena_alloc_raw(arena, (size_t)grid.size);
    for (int square = 0; square < grid.size; square++) {
        open[square] = grid_is_open(&grid, square);
    }
    return open;
}

Flood flood_new(Arena *arena, const Grid *grid)
{
    Flood flood = {
        .stride = grid->stride,
        .unvisited = open_squares(arena, *grid),
        .queue = arena_alloc_raw(arena, (size_t)(grid->size + NEIGHBOURS) * sizeof(int)),
        .steps = arena_alloc_raw(arena, NEIGHBOUR_SETS * sizeof *flood.steps),
        .sizes = arena_alloc_raw(arena, NEIGHBOUR_SETS),
    };
    memset(flood.steps[0], 0, sizeof *flood.steps);
    flood.sizes[0] = 0;
    // The sets whose last neighbour is `last` are the earlier sets, with that one added.
    for (int last = 0; last < NEIGHBOURS; last++) {
        int count = 1 << last;
        memcpy(flood.steps + count, flood.steps, (size_t)count * sizeof *flood.steps);
        for (int set = 0; set < count; set++) {
            flood.steps[count + set][flood.sizes[set]] = grid->steps[last];
            flood.sizes[count + set] = (uint8_t)(flood.sizes[set] + 1);
        }
    }
    return flood;
}

int *grid_distances(Arena *arena, const Grid *grid, int start)
{
    const Flood flood = flood_new(arena, grid);
    size_t bytes = (size_t)grid->size * sizeof(int);
    int *distances = memset(arena_alloc_raw(arena, bytes), UNREACHED, bytes);
    flood.queue[0] = start;
    for (int taken = 0, queued = 1, ring_end = 1, distance = 0; taken < queued; taken++) {
        distance += taken == ring_end;
        ring_end = taken == ring_end ? queued : ring_end;
        int square = flood.queue[taken];
        distances[square] = distance;
        queued = flood_from(&flood, square, queued);
    }
    return distances;
}
