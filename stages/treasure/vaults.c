#include "stages/treasure/vaults.h"

enum { WIDEST_DOORWAY = 4, MOST_FLOODS = 4 };
// Keeping a doorway off an exit's neighbours keeps that exit a square that nobody must cross.
enum { NOT_FOR_DOORWAY = MARK_TAKEN | MARK_CALM | MARK_BARRIER | MARK_VAULT };

Surveyor surveyor_start(Level *level)
{
    const int *distances = grid_distances(level->arena, &level->grid, level->ways[WAY_BACK].square);
    return (Surveyor){level, distances, NEW_ARRAY(level->arena, int, level->grid.size), 0};
}

// A straight run of open squares from wall to wall, with plain floor along both its sides. Each
// side is then in one piece, so the run has no more than two sides.
static bool find_doorway(const Level *level, int square, int side, Squares *doorway)
{
    const Grid *grid = &level->grid;
    int along = grid->steps[side];
    int across = grid->steps[side == EAST ? SOUTH : EAST];
    size_t widest = level->plan->shape.doubled ? 2 * WIDEST_DOORWAY : WIDEST_DOORWAY;
    int first = square;
    for (size_t i = 0; i < widest && grid_is_open(grid, first - along); i++) {
        first -= along;
    }
    doorway->count = 0;
    for (int at = first; grid_is_open(grid, at); at += along) {
        if (doorway->count == widest || level->marks[at] & NOT_FOR_DOORWAY ||
            !level_is_free(level, at - across, MARK_VAULT) ||
            !level_is_free(level, at + across, MARK_VAULT)) {
            return false;
        }
        PUSH(level->arena, *doorway, at);
    }
    return true;
}

// Gathers the squares that can be reached from `start` without passing the doorway or another
// vault's. Returns false on meeting `forbidden` marks or a square too many.
static bool flood(Surveyor *surveyor, Squares doorway, int start, int largest, unsigned forbidden,
                  Squares *found)
{
    const Level *level = surveyor->level;
    int search = ++surveyor->search;
    for (size_t i = 0; i < doorway.count; i++) {
        surveyor->visits[doorway.items[i]] = search;
    }
    surveyor->visits[start] = search;
    found->count = 0;
    PUSH(level->arena, *found, start);
    for (size_t i = 0; i < found->count; i++) {
        for (int side = 0; side < NEIGHBOURS; side++) {
            int next = found->items[i] + level->grid.steps[side];
            if (surveyor->visits[next] == search || !grid_is_open(&level->grid, next)) {
                continue;
            }
            if (level->marks[next] & forbidden || found->count == (size_t)largest) {
                return false;
            }
            surveyor->visits[next] = search;
            if (!(level->marks[next] & MARK_BARRIER)) {
                PUSH(level->arena, *found, next);
            }
        }
    }
    return true;
}

static int step_toward_way_in(const Surveyor *surveyor, int square)
{
    for (int side = 0; side < NEIGHBOURS && surveyor->distances[square] > 0; side++) {
        int next = square + surveyor->level->grid.steps[side];
        if (surveyor->distances[next] == surveyor->distances[square] - 1) {
            return next;
        }
    }
    return NO_SQUARE;
}

// Tries the doorways on the way back from `target`, from `nearest` steps away.
static bool search_way_back(Surveyor *surveyor, int target, int largest, int nearest,
                            bool doors_only, Hoard *hoard)
{
    const Level *level = surveyor->level;
    int square = step_toward_way_in(surveyor, target);
    int floods = 0;
    for (int steps = 1; square != NO_SQUARE && steps <= largest && floods < MOST_FLOODS; steps++) {
        bool wanted = steps >= nearest && (!doors_only || level->grid.cells[square] == CELL_DOOR);
        if (wanted && (find_doorway(level, square, EAST, &hoard->doorway) ||
                       find_doorway(level, square, SOUTH, &hoard->doorway))) {
            // The ways in and on are taken squares, so no flood that meets one succeeds.
            if (flood(surveyor, hoard->doorway, target, largest, MARK_TAKEN | MARK_BARRIER,
                      &hoard->inside)) {
                return true;
            }
            floods += doors_only ? MOST_FLOODS / 2 : 1;
        }
        square = step_toward_way_in(surveyor, square);
    }
    return false;
}

bool find_pocket(Surveyor *surveyor, int target, int largest, Hoard *hoard)
{
    // A room behind its own door makes the best vault, and a single square the worst.
    return search_way_back(surveyor, target, largest, 1, true, hoard) ||
           search_way_back(surveyor, target, largest, 4, false, hoard) ||
           search_way_back(surveyor, target, largest, 1, false, hoard);
}

// Whether the doors round `target` make one arc, so that one key opens them all.
static bool is_one_arc(const Grid *grid, int target)
{
    const int stride = grid->stride;
    const int ring[NEIGHBOURS] = {-stride, -stride + 1, 1,  stride + 1,
                                  stride,  stride - 1,  -1, -stride - 1};
    int starts = 0;
    for (int i = 0; i < NEIGHBOURS; i++) {
        starts += !grid_is_open(grid, target + ring[i]) &&
                  grid_is_open(grid, target + ring[(i + 1) % NEIGHBOURS]);
    }
    return starts <= 1;
}

bool find_niche(Surveyor *surveyor, int target, Hoard *hoard)
{
    const Level *level = surveyor->level;
    const Grid *grid = &level->grid;
    hoard->doorway.count = 0;
    for (int side = 0; side < NEIGHBOURS; side++) {
        int next = target + grid->steps[side];
        if (!grid_is_open(grid, next)) {
            continue;
        }
        if (!level_is_free(level, next, NOT_FOR_DOORWAY) ||
            level_touches(level, next, MARK_BARRIER)) {
            return false;
        }
        PUSH(level->arena, hoard->doorway, next);
    }
    if (!is_one_arc(grid, target)) {
        return false;
    }
    int outside = -1 - (int)hoard->doorway.count;
    for (int square = 0; square < grid->size; square++) {
        outside +=
            grid_is_open(grid, square) && !(level->marks[square] & (MARK_BARRIER | MARK_VAULT));
    }
    Squares reached = {0};
    flood(surveyor, hoard->doorway, level->ways[WAY_BACK].square, grid->size, 0, &reached);
    hoard->inside.count = 0;
    PUSH(level->arena, hoard->inside, target);
    return reached.count == (size_t)outside;
}

void seal_vault(Level *level, const Hoard *hoard)
{
    for (size_t i = 0; i < hoard->doorway.count; i++) {
        level->marks[hoard->doorway.items[i]] |= MARK_BARRIER;
        level->grid.cells[hoard->doorway.items[i]] = CELL_DOOR;
    }
    for (size_t i = 0; i < hoard->inside.count; i++) {
        level->marks[hoard->inside.items[i]] |= MARK_VAULT;
    }
}
