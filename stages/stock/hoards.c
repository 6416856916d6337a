// Chooses the places for concentrated treasure.
#include "stages/stock/stock.h"

#include "core/numbers.h"
#include "stages/layout/layout.h"
#include "stages/stock/vaults.h"

enum { MOST_HOARDS = 3, SQUARES_PER_HOARD = 500, LARGEST_SIDE_VAULT = 150 };
enum { POCKETS_TRIED = 8, NICHES_TRIED = 8, NOOKS_COMPARED = 3, SMALLEST_OPTIONAL_VAULT = 9 };
enum { NOT_FOR_HOARD = MARK_TAKEN | MARK_CALM | MARK_VAULT };

typedef struct {
    Surveyor surveyor;
    Random random;
    Squares nooks;
    bool guarded;
    bool is_optional; // and so made only where a room has a single way in
    int open_squares;
} Search;

// Dead ends and the corners of rooms.
static inline void flag_nooks(Grid grid, bool is_straight, const uint8_t *marks,
                              uint8_t *restrict is_nook)
{
    grid.has_no_diagonal_steps = is_straight;
    for (int square = grid.stride + 1; square < grid.size - grid.stride - 1; square++) {
        uint8_t open_sides =
            (uint8_t)(grid_is_open(&grid, square - 1) + grid_is_open(&grid, square + 1) +
                      grid_is_open(&grid, square - grid.stride) +
                      grid_is_open(&grid, square + grid.stride));
        bool is_floor = grid_is_floor(&grid, square);
        bool is_spare = grid_can_spare(&grid, square);
        is_nook[square] =
            is_floor & is_spare & (open_sides <= 2) & !(marks[square] & NOT_FOR_HOARD);
    }
}

static Squares find_nooks(const Level *level)
{
    const Grid grid = level->grid;
    uint8_t *is_nook = NEW_ARRAY(level->scratch, uint8_t, grid.size);
    // With the rule of movement a constant in each, the compiler tests many squares at once.
    if (grid.has_no_diagonal_steps) {
        flag_nooks(grid, true, level->marks, is_nook);
    } else {
        flag_nooks(grid, false, level->marks, is_nook);
    }
    return level_keep_spots(level, squares_flagged(level->scratch, is_nook, grid.size), SPOT_LOOT);
}

// The farthest of a few from the way in, or NO_SQUARE.
static int draw_nook(Search *search)
{
    const int *distances = search->surveyor.distances;
    int best = NO_SQUARE;
    for (int i = 0; i < NOOKS_COMPARED && search->nooks.count; i++) {
        int nook = search->nooks.items[random_below(&search->random, (int)search->nooks.count)];
        if (level_is_free(search->surveyor.level, nook, NOT_FOR_HOARD) &&
            distances[nook] > distances[best]) {
            best = nook;
        }
    }
    return best;
}

static void add_hoard(Level *level, Hoard hoard)
{
    level->marks[hoard.square] |= MARK_TAKEN;
    PUSH(level->arena, level->hoards, hoard);
}

static bool find_vault(Search *search, int attempt, int largest, Hoard *hoard)
{
    if (attempt >= POCKETS_TRIED) {
        return !search->is_optional && find_niche(&search->surveyor, hoard->square, hoard);
    }
    return find_pocket(&search->surveyor, hoard->square, largest, hoard) &&
           (!search->is_optional ||
            (hoard->doorway.count == 1 && hoard->inside.count >= SMALLEST_OPTIONAL_VAULT));
}

static bool site_aside(Search *search)
{
    Surveyor *surveyor = &search->surveyor;
    int largest = min_int(LARGEST_SIDE_VAULT, search->open_squares / 4);
    Hoard hoard = {0};
    for (int i = 0; i < POCKETS_TRIED + NICHES_TRIED; i++) {
        hoard.square = draw_nook(search);
        if (hoard.square == NO_SQUARE) {
            continue;
        }
        if (!search->guarded || find_vault(search, i, largest, &hoard)) {
            seal_vault(surveyor->level, &hoard);
            add_hoard(surveyor->level, hoard);
            return true;
        }
    }
    return false;
}

static bool site_at_way_on(Search *search)
{
    Level *level = search->surveyor.level;
    int way_on = level->ports.items[WAY_ON].square;
    Hoard hoard = {0};
    if (search->guarded && !find_pocket(&search->surveyor, way_on, search->open_squares, &hoard)) {
        return false;
    }
    // In a level of a few passages, a hand-made room's ring may be all the floor there is.
    if (level_nearest_free(level, way_on, MARK_TAKEN) == NO_SQUARE) {
        return false;
    }
    seal_vault(level, &hoard);
    hoard.square = level_nearest_spot(level, way_on, SPOT_LOOT, MARK_TAKEN);
    add_hoard(level, hoard);
    return true;
}

static Outcome search_for_hoards(Level *level, bool is_optional)
{
    unsigned options = level->plan->treasure_options;
    int draws = level->quota ? level->quota->draws : MOST_HOARDS;
    // A quest has sited its hoard already.
    if (!(options & TREASURE_CONCENTRATED) || level->hoards.count || !draws) {
        return ACCEPTED;
    }
    Search search = {
        .surveyor = surveyor_start(level),
        .random = level_stream(level, "hoards"),
        .guarded = options & (TREASURE_HIDDEN | TREASURE_DOORED),
        .is_optional = is_optional,
        .open_squares = grid_count_open(&level->grid),
    };
    if (level->plan->shape.layout->hoard_at_way_on && level->has_heart) {
        if (site_at_way_on(&search)) {
            return ACCEPTED;
        }
        // A hand-made room may have broken the heart open, on every attempt.
        if (!level->plan->shape.room && !is_optional) {
            return RETRY_NO_VAULT;
        }
    }
    search.nooks = find_nooks(level);
    int most = min_int(min_int(MOST_HOARDS, draws), 1 + search.open_squares / SQUARES_PER_HOARD);
    for (int left = random_between(&search.random, 1, most); left > 0 && site_aside(&search);) {
        left--;
    }
    // A level that is all one passage has nowhere else for a vault than its end.
    return level->hoards.count || is_optional || site_at_way_on(&search) ? ACCEPTED
                                                                         : RETRY_NO_VAULT;
}

Outcome site_hoards(Level *level)
{
    return search_for_hoards(level, false);
}

Outcome site_hoards_that_suit(Level *level)
{
    return search_for_hoards(level, !level->plan->stocking.has_treasure_options);
}
