#include "stages/stock/vaults.h"

#include "core/numbers.h"

#include <limits.h>

enum { WIDEST_DOORWAY = 4, MOST_FLOODS = 4 };
// Keeping a doorway off an exit's neighbours keeps that exit a square that nobody must cross.
enum { NOT_FOR_DOORWAY = MARK_TAKEN | MARK_CALM | MARK_BARRIER | MARK_VAULT };

Surveyor surveyor_start(Level *level)
{
    const Grid grid = level->grid;
    uint8_t *unvisited = arena_alloc_raw(level->scratch, (size_t)grid.size);
    for (int square = 0; square < grid.size; square++) {
        unvisited[square] = grid_is_open(&grid, square);
    }
    Flood flood = flood_new(level->scratch, &level->grid);
    flood_run(&flood, &level->grid, level->ports.items[WAY_BACK].square);
    return (Surveyor){level, flood_distances(level->scratch, &flood), flood, unvisited,
                      arena_alloc_raw(level->scratch, (size_t)grid.size * sizeof(int))};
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

static void set_unvisited(Surveyor *surveyor, const int *squares, size_t count, bool unvisited)
{
    uint8_t *flags = surveyor->unvisited;
    for (size_t i = 0; i < count; i++) {
        flags[squares[i]] = unvisited;
    }
}

// Appends the unvisited neighbours of `square` to the queue, and returns its new length. Their
// order decides where a key lies, so a Flood cannot stand in. Loads before stores: see
// docs/performance.md.
static inline size_t visit_neighbours(uint8_t *unvisited, int stride, int square, int *queue,
                                      size_t queued)
{
    const int steps[NEIGHBOURS] = {-1,          1,           -stride,    stride,
                                   -stride - 1, -stride + 1, stride - 1, stride + 1};
    uint8_t *middle = unvisited + square;
    uint8_t is_new[NEIGHBOURS];
    for (int side = 0; side < NEIGHBOURS; side++) {
        is_new[side] = middle[steps[side]];
    }
    for (ptrdiff_t row = -1; row <= 1; row++) {
        memset(middle + row * stride - 1, false, 3);
    }
    for (int side = 0; side < NEIGHBOURS; side++) {
        queue[queued] = square + steps[side];
        queued += is_new[side];
    }
    return queued;
}

typedef enum {
    SHUT_IN,
    LEAKS,     // there is a way round the doorway
    TOO_GREAT, // it would shut in too many squares, or one that is taken or another vault's doorway
} Enclosure;

// What the hoard's doorway does to `start`. The squares that it shuts in become the hoard's inside.
static Enclosure enclose(Surveyor *surveyor, int start, int largest, Hoard *hoard)
{
    const Level *level = surveyor->level;
    const Squares doorway = hoard->doorway;
    // A square no farther from the way in than the doorway has a way there that avoids it.
    int nearest = INT_MAX;
    for (size_t i = 0; i < doorway.count; i++) {
        nearest = min_int(nearest, surveyor->distances[doorway.items[i]]);
    }
    const int stride = level->grid.stride;
    uint8_t *unvisited = surveyor->unvisited;
    int *queue = surveyor->queue;
    const int *distances = surveyor->distances;
    const uint8_t *marks = level->marks;
    set_unvisited(surveyor, doorway.items, doorway.count, false);
    queue[0] = start;
    size_t queued = visit_neighbours(unvisited, stride, start, queue, 1);
    Enclosure enclosure = SHUT_IN;
    for (size_t taken = 1; taken < queued; taken++) {
        int square = queue[taken];
        if (distances[square] <= nearest) {
            enclosure = LEAKS;
            break;
        }
        if ((int)queued > largest || marks[square] & (MARK_TAKEN | MARK_BARRIER)) {
            enclosure = TOO_GREAT;
            break;
        }
        queued = visit_neighbours(unvisited, stride, square, queue, queued);
    }
    set_unvisited(surveyor, doorway.items, doorway.count, true);
    set_unvisited(surveyor, queue, queued, true);
    if (enclosure != SHUT_IN) {
        return enclosure;
    }
    hoard->inside =
        (Squares){arena_copy(level->arena, queue, queued * sizeof(int)), queued, queued};
    return SHUT_IN;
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

typedef struct {
    int target, largest;
    int farthest; // steps from the target at which a doorway is still worth trying
} Pocket;

// Tries the doorways on the way back from the target, from `nearest` steps away.
static bool search_way_back(Surveyor *surveyor, Pocket *pocket, int nearest, bool doors_only,
                            Hoard *hoard)
{
    const Level *level = surveyor->level;
    int square = step_toward_way_in(surveyor, pocket->target);
    int floods = 0;
    for (int steps = 1; square != NO_SQUARE && steps <= pocket->farthest && floods < MOST_FLOODS;
         steps++) {
        bool wanted = steps >= nearest && (!doors_only || level->grid.cells[square] == CELL_DOOR);
        if (wanted && (find_doorway(level, square, EAST, &hoard->doorway) ||
                       find_doorway(level, square, SOUTH, &hoard->doorway))) {
            Enclosure enclosure = enclose(surveyor, pocket->target, pocket->largest, hoard);
            if (enclosure == SHUT_IN) {
                return true;
            }
            // A doorway farther back would only shut in more.
            pocket->farthest = enclosure == TOO_GREAT ? steps - 1 : pocket->farthest;
            floods += doors_only ? MOST_FLOODS / 2 : 1;
        }
        square = step_toward_way_in(surveyor, square);
    }
    return false;
}

bool find_pocket(Surveyor *surveyor, int target, int largest, Hoard *hoard)
{
    Pocket pocket = {target, largest, largest};
    // A room behind its own door makes the best vault, and a single square the worst.
    return search_way_back(surveyor, &pocket, 1, true, hoard) ||
           search_way_back(surveyor, &pocket, 4, false, hoard) ||
           search_way_back(surveyor, &pocket, 1, false, hoard);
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

// Whether all that lies outside the vaults, this one too, can still be reached from the way in.
static bool rest_stays_joined(Surveyor *surveyor, const Hoard *hoard)
{
    const Level *level = surveyor->level;
    const uint8_t *cells = level->grid.cells;
    const uint8_t *marks = level->marks;
    const int size = level->grid.size;
    uint8_t *outside = arena_alloc_raw(level->arena, (size_t)size);
    for (int square = 0; square < size; square++) {
        uint8_t cell = cells[square];
        outside[square] = marks[square] & (MARK_BARRIER | MARK_VAULT) ? CELL_WALL : cell;
    }
    outside[hoard->inside.items[0]] = CELL_WALL;
    for (size_t i = 0; i < hoard->doorway.count; i++) {
        outside[hoard->doorway.items[i]] = CELL_WALL;
    }
    Grid rest = level->grid;
    rest.cells = outside;
    flood_run(&surveyor->flood, &rest, level->ports.items[WAY_BACK].square);
    return flood_reached_all(&surveyor->flood);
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
    hoard->inside.count = 0;
    PUSH(level->arena, hoard->inside, target);
    return rest_stays_joined(surveyor, hoard);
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
