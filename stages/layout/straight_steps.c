// Makes a layout walkable for players who cannot step diagonally. Where two parts of it meet only
// at a corner, one of the walls there is opened:
//
//     . #        . .
//     # .   ->   # .
#include "stages/layout/layout.h"

#include "core/flood.h"

#include <stdlib.h>

// By square, a number that the open squares of one part share.
static const int *number_parts(Arena *arena, const Grid *grid)
{
    int *parts = NEW_ARRAY(arena, int, grid->size);
    int *waiting = NEW_ARRAY(arena, int, grid->size);
    for (int start = 0; start < grid->size; start++) {
        int count = 0;
        if (grid_is_open(grid, start) && !parts[start]) {
            parts[start] = waiting[count++] = start;
        }
        while (count) {
            int square = waiting[--count];
            for (int side = 0; side < SIDES; side++) {
                int next = square + grid->steps[side];
                if (grid_is_open(grid, next) && !parts[next]) {
                    parts[next] = start;
                    waiting[count++] = next;
                }
            }
        }
    }
    return parts;
}

// Choosing by this keeps a mirrored level symmetrical.
static int rows_from_middle(const Grid *grid, int square)
{
    return abs(2 * grid_point(grid, square).y - (grid->height - 1));
}

static void open_corners(Grid *grid, const int *parts)
{
    for (int square = grid->stride + 1; square < grid->size - grid->stride - 1; square++) {
        for (int across = -1; parts[square] && across <= 1; across += 2) {
            int beside = square + across;
            int below = square + grid->stride;
            int other = parts[below + across];
            int wall =
                rows_from_middle(grid, beside) < rows_from_middle(grid, below) ? beside : below;
            if (other && other != parts[square] && grid->cells[wall] == CELL_WALL) {
                grid->cells[wall] = CELL_FLOOR;
            }
        }
    }
}

Outcome straighten_steps(Level *level)
{
    Grid *grid = &level->grid;
    if (level->plan->game->rules->moves != SIDES) {
        return ACCEPTED;
    }
    grid->has_no_diagonal_steps = true;
    int start = 0;
    while (!grid_is_open(grid, start)) {
        start++;
    }
    Flood flood = flood_new(level->scratch, grid);
    flood_run(&flood, grid, start);
    if (!flood_reached_all(&flood)) {
        open_corners(grid, number_parts(level->scratch, grid));
        flood_run(&flood, grid, start);
    }
    return flood_reached_all(&flood) ? ACCEPTED : RETRY_NO_SEAM;
}
