// Lakes, patches of grass and shores. A pool spreads from its centre to whichever square at its
// edge lies lowest, in a rough bowl that is steeper by walls and doors. A lake keeps to
// its hall. Where there is no hall, as in a maze, it takes walls and passages alike.
#include "stages/terrain/land.h"

#include "core/numbers.h"

enum { CENTRES_TRIED = 24, ROUGHNESS_WAVELENGTH = 4, SHORE_WAVELENGTH = 6 };
enum { EDGE_STEEPNESS = 3, RADIUS_OF_SMALL_HALL = 3 };

typedef enum { SPREAD_ANYWHERE, SPREAD_TO_WALLS, SPREAD_WITHIN_RIM } Spread;

typedef struct {
    int square;
    int64_t height;
} Brim;

typedef struct {
    Land *land;
    Form form;
    Point centre;
    Point stretch; // how much a step across, and a step down, count
    Noise roughness;
    Spread spread;
    LIST(Brim) brim;
    Squares met;
} Pool;

static int draw_centre(Land *land)
{
    int best = NO_SQUARE;
    for (int i = 0; i < CENTRES_TRIED && land->floor.count; i++) {
        int square = land->floor.items[random_below(&land->random, (int)land->floor.count)];
        if (land->elbowroom[square] > land->elbowroom[best] && !land->forms[square] &&
            land->grounds[square] == GROUND_FLOOR) {
            best = square;
        }
    }
    return best;
}

static int64_t height_at(const Pool *pool, int square)
{
    const Land *land = pool->land;
    Point at = grid_point(land->grid, square);
    int across = (at.x - pool->centre.x) * pool->stretch.x;
    int down = (at.y - pool->centre.y) * pool->stretch.y;
    int64_t rough = NOISE_RANGE / 2 + noise_at(pool->roughness, at);
    int64_t height = (across * across + down * down) * rough * rough;
    bool is_at_edge = pool->spread == SPREAD_TO_WALLS && land->elbowroom[square] == 1;
    return is_at_edge || land->leeway[square] <= 2 ? height * EDGE_STEEPNESS : height;
}

static bool may_enter(const Pool *pool, int square)
{
    const Land *land = pool->land;
    if (!form_blocks(land, pool->form)) {
        return land->grounds[square] == GROUND_FLOOR && !is_deep(land, square);
    }
    if (land->leeway[square] <= 1 || land->grounds[square] == GROUND_FIXED) {
        return false;
    }
    return pool->spread == SPREAD_ANYWHERE || land->elbowroom[square] > 1 ||
           (pool->spread == SPREAD_TO_WALLS && land->elbowroom[square] &&
            !land->is_cramped[square]);
}

static void add_to_brim(Pool *pool, int square)
{
    Land *land = pool->land;
    if (!land->is_met[square] && may_enter(pool, square)) {
        land->is_met[square] = true;
        PUSH(land->arena, pool->met, square);
        PUSH(land->arena, pool->brim, (Brim){square, height_at(pool, square)});
    }
}

static int take_lowest(Pool *pool)
{
    Brim *brim = pool->brim.items;
    size_t lowest = 0;
    for (size_t i = 1; i < pool->brim.count; i++) {
        lowest = brim[i].height < brim[lowest].height ? i : lowest;
    }
    int square = brim[lowest].square;
    brim[lowest] = brim[--pool->brim.count];
    return square;
}

static void spread(Pool pool, int centre, int size)
{
    Land *land = pool.land;
    pool.centre = grid_point(land->grid, centre);
    pool.stretch.x = random_between(&land->random, 3, 5);
    pool.stretch.y = random_between(&land->random, 4, 6);
    pool.roughness = noise_new(&land->random, ROUGHNESS_WAVELENGTH);
    add_to_brim(&pool, centre);
    // It flows over what is covered already, but not for ever.
    int wanted = land->covered + size;
    for (int steps = 3 * size; steps > 0 && pool.brim.count && land->covered < wanted; steps--) {
        int square = take_lowest(&pool);
        cover(land, square, pool.form);
        for (int side = 0; side < SIDES; side++) {
            add_to_brim(&pool, square + land->grid->steps[side]);
        }
    }
    forget_met(land, pool.met);
}

void spread_pool(Land *land, Form form, int centre, int size)
{
    spread((Pool){.land = land, .form = form}, centre, size);
}

// Most lakes leave their hall a rim to walk on, until there is no space for more of those.
void site_pool(Land *land, Form form, int size, bool is_pressed)
{
    Pool pool = {.land = land, .form = form};
    int centre = draw_centre(land);
    if (form == FORM_LAKE && land->has_halls) {
        int radius = land->elbowroom[centre];
        bool is_brimming = random_one_in(&land->random, 4) && radius > RADIUS_OF_SMALL_HALL;
        pool.spread = is_brimming || is_pressed ? SPREAD_TO_WALLS : SPREAD_WITHIN_RIM;
        size = min_int(size, (pool.spread == SPREAD_TO_WALLS ? 4 : 3) * radius * radius);
        size = radius >= RADIUS_OF_SMALL_HALL || is_pressed ? size : 0;
    }
    spread(pool, centre, size);
}

static bool is_bank(const Land *land, int square)
{
    bool is_beside = false;
    for (int i = 0; i < NEIGHBOURS; i++) {
        is_beside |= land->forms[square + land->grid->steps[i]] != FORM_NONE;
    }
    return is_beside && !land->forms[square];
}

// Where there is not enough for all the banks, the lowest stretches get it.
void line_shores(Land *land, int size)
{
    Noise height = noise_new(&land->random, SHORE_WAVELENGTH);
    LIST(Brim) banks = {0};
    int counts[NOISE_RANGE] = {0};
    for (size_t i = 0; i < land->floor.count; i++) {
        int square = land->floor.items[i];
        if (is_bank(land, square)) {
            Brim bank = {square, noise_at(height, grid_point(land->grid, square))};
            PUSH(land->arena, banks, bank);
            counts[bank.height]++;
        }
    }
    int tide = 0;
    for (; tide < NOISE_RANGE && size > 0; tide++) {
        size -= counts[tide];
    }
    for (size_t i = 0; i < banks.count; i++) {
        if (banks.items[i].height < tide) {
            cover(land, banks.items[i].square, FORM_SHORE);
        }
    }
}
