#include "core/flood.h"

#include "core/numbers.h"

#include <endian.h>

enum { WORD_BITS = 64, ROWS_TOUCHED = 3 };

static const uint64_t ONE_STEP = UINT64_C(1) << 32;
static const uint64_t WEST_EDGE = 1;
static const uint64_t EAST_EDGE = UINT64_C(1) << (WORD_BITS - 1);

Flood flood_new(Arena *arena, const Grid *grid)
{
    int rows = grid->height + 2;
    int words = (grid->stride + WORD_BITS - 1) / WORD_BITS * rows;
    Flood flood = {
        .stride = grid->stride,
        .rows = rows,
        .words = words,
        .first_squares = NEW_ARRAY(arena, int, words),
        .unvisited = NEW_ARRAY(arena, uint64_t, words),
        .bits = arena_alloc_raw(arena, (size_t)grid->size * sizeof(uint64_t)),
        .places = arena_alloc_raw(arena, (size_t)grid->size * sizeof(uint64_t)),
    };
    for (int word = 0; word < words; word++) {
        flood.first_squares[word] = word % rows * grid->stride + word / rows * WORD_BITS;
    }
    return flood;
}

static uint64_t open_bits(const uint8_t *cells, int count)
{
    const uint64_t each_byte = 0x0101010101010101U;
    const uint64_t top_bits_to_top_byte = 0x0002040810204081U;
    uint64_t bits = 0;
    int x = 0;
    for (; x + 8 <= count; x += 8) {
        uint64_t eight;
        memcpy(&eight, cells + x, sizeof eight);
        // The sum carries into the top bit of each cell that is open.
        uint64_t open = (le64toh(eight) + (0x80 - CELL_DOOR) * each_byte) & 0x80 * each_byte;
        bits |= (open * top_bits_to_top_byte >> 56) << x;
    }
    for (; x < count; x++) {
        bits |= (uint64_t)(cells[x] >= CELL_DOOR) << x;
    }
    return bits;
}

// Adds fronts for the unvisited squares among `bits` and above and below them, and returns the new
// count. It has no branch, since on a maze none could be predicted, and loads before it stores:
// see docs/performance.md.
static inline size_t spread(const Flood *flood, uint64_t bits, uint64_t place, size_t count)
{
    uint64_t *rows = flood->unvisited + (uint32_t)place - 1;
    const uint64_t before[ROWS_TOUCHED] = {rows[0], rows[1], rows[2]};
    for (unsigned i = 0; i < ROWS_TOUCHED; i++) {
        uint64_t found = before[i] & bits;
        rows[i] = before[i] ^ found;
        flood->bits[count] = found;
        flood->places[count] = place + ONE_STEP + i - 1;
        count += found != 0;
    }
    return count;
}

// Seldom needed, and kept apart so that it takes no registers from the loop.
__attribute__((cold, noinline)) static size_t cross_edges(const Flood *flood, uint64_t bits,
                                                          uint64_t place, size_t count)
{
    if (bits & WEST_EDGE) {
        count = spread(flood, EAST_EDGE, place - (uint64_t)flood->rows, count);
    }
    if (bits & EAST_EDGE) {
        count = spread(flood, WEST_EDGE, place + (uint64_t)flood->rows, count);
    }
    return count;
}

static size_t spread_from_first(const Flood *flood)
{
    uint64_t bits = flood->bits[0];
    uint64_t place = flood->places[0];
    for (size_t next = 1, count = 1;; next++) {
        // Unless this turn has yet to find it, the next front is loaded before this turn stores.
        const bool is_found = next < count;
        const uint64_t next_bits = flood->bits[next];
        const uint64_t next_place = flood->places[next];
        count = spread(flood, bits | bits << 1 | bits >> 1, place, count);
        if (bits & (WEST_EDGE | EAST_EDGE)) {
            count = cross_edges(flood, bits, place, count);
        }
        if (next == count) {
            return count;
        }
        bits = is_found ? next_bits : flood->bits[next];
        place = is_found ? next_place : flood->places[next];
    }
}

// Adds a front for the unvisited squares among `bits`, a step beyond `place`'s distance.
static inline size_t reach(const Flood *flood, uint64_t bits, uint64_t place, size_t count)
{
    uint64_t found = flood->unvisited[(uint32_t)place] & bits;
    flood->unvisited[(uint32_t)place] ^= found;
    flood->bits[count] = found;
    flood->places[count] = place + ONE_STEP;
    return count + (found != 0);
}

// Like spread_from_first(), for steps across edges alone.
static size_t spread_straight(const Flood *flood)
{
    size_t count = 1;
    for (size_t next = 0; next < count; next++) {
        uint64_t bits = flood->bits[next];
        uint64_t place = flood->places[next];
        count = reach(flood, bits, place - 1, count);
        count = reach(flood, bits << 1 | bits >> 1, place, count);
        count = reach(flood, bits, place + 1, count);
        count = bits & WEST_EDGE ? reach(flood, EAST_EDGE, place - (uint64_t)flood->rows, count)
                                 : count;
        count = bits & EAST_EDGE ? reach(flood, WEST_EDGE, place + (uint64_t)flood->rows, count)
                                 : count;
    }
    return count;
}

void flood_run(Flood *flood, const Grid *grid, int start)
{
    const int rows = flood->rows;
    uint64_t *unvisited = flood->unvisited;
    for (int word = 0; word < flood->words; word++) {
        unvisited[word] = open_bits(grid->cells + flood->first_squares[word],
                                    min_int(WORD_BITS, grid->stride - word / rows * WORD_BITS));
    }
    int column = start % grid->stride;
    int word = column / WORD_BITS * rows + start / grid->stride;
    flood->bits[0] = WEST_EDGE << column % WORD_BITS;
    flood->places[0] = (uint64_t)word;
    unvisited[word] &= ~flood->bits[0];
    flood->front_count =
        grid->has_no_diagonal_steps ? spread_straight(flood) : spread_from_first(flood);
}

bool flood_reached_all(const Flood *flood)
{
    uint64_t left = 0;
    for (int word = 0; word < flood->words; word++) {
        left |= flood->unvisited[word];
    }
    return !left;
}

int *flood_distances(Arena *arena, const Flood *flood)
{
    size_t bytes = (size_t)flood->rows * (size_t)flood->stride * sizeof(int);
    int *distances = memset(arena_alloc_raw(arena, bytes), UNREACHED, bytes);
    for (size_t i = 0; i < flood->front_count; i++) {
        for (Front front = flood_front(flood, i); front.bits;) {
            distances[front_take(&front)] = front.distance;
        }
    }
    return distances;
}

int *grid_distances(Arena *arena, const Grid *grid, int start)
{
    Arena *scratch = arena_child(arena);
    Flood flood = flood_new(scratch, grid);
    flood_run(&flood, grid, start);
    int *distances = flood_distances(arena, &flood);
    arena_free(scratch);
    return distances;
}
