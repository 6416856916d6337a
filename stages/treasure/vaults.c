#include "stages/treasure/vaults.h"

#include "core/numbers.h"

#include <limits.h>

enum { WIDEST_DOORWAY = 4, MOST_FLOODS = 4 };
// Keeping a doorway off an exit's neighbours keeps that exit a square that nobody must cross.
enum { NOT_FOR_DOORWAY = MARK_TAKEN | MARK_CALM | MARK_BARRIER | MARK_VAULT };

Surveyor surveyor_start(Level *level)
{
    const Grid *grid = &level->grid;
    return (Surveyor){
        .level = level,
        .distances = grid_distances(level->arena, grid, level->ways[WAY_BACK].square),
        .flood = flood_new(level->arena, grid),
    };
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
    for (size_t i = 0; i < count; i++) {
        surveyor->flood.unvisited[squares[i]] = unvisited;
    }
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
    const Flood flood = surveyor->flood;
    int *queue = flood.queue;
    set_unvisited(surveyor, doorway.items, doorway.count, false);
    queue[0] = start;
    int queued = flood_from(&flood, start, 1);
    Enclosure enclosure = SHUT_IN;
    for (int taken = 1; taken < queued && enclosure == SHUT_IN; taken++) {
        int square = queue[taken];
        if (surveyor->distances[square] <= nearest) {
            enclosure = LEAKS;
        } else if (queued > largest || level->marks[square] & (MARK_TAKEN | MARK_BARRIER)) {
            enclosure = TOO_GREAT;
        }
        queued = flood_from(&flood, square, queued);
    }
    set_unvisited(surveyor, doorway.items, doorway.count, true);
    set_unvisited(surveyor, queue, (size_t)queued, true);
    if (enclosure != SHUT_IN) {
        return enclosure;
    }
    size_t count = (size_t)queued;
    hoard->inside = (Squares){arena_copy(level->arena, queue, count * sizeof(int)), count, count};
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
static bool rest_stays_joined(const Level *level, const Hoard *hoard)
{
    Grid rest = level->grid;
    rest.cells = arena_alloc_raw(level->arena, (size_t)rest.size);
    for (int square = 0; square < rest.size; square++) {
        bool is_in_vault = level->marks[square] & (MARK_BARRIER | MARK_VAULT);
        rest.cells[square] = is_in_vault ? CELL_WALL : level->grid.cells[square];
    }
    rest.cells[hoard->inside.items[0]] = CELL_WALL;
    for (size_t i = 0; i < hoard->doorway.count; i++) {
        rest.cells[hoard->doorway.items[i]] = CELL_WALL;
    }
    const int *distances = grid_distances(level->arena, &rest, level->ways[WAY_BACK].square);
    int reached = 0;
    for (int square = 0; square < rest.size; square++) {
        reached += distances[square] != UNREACHED;
    }
    return reached == grid_count_open(&rest);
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
    return rest_stays_joined(level, hoard);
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
