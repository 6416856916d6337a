#include "crossfire/landing.h"

enum {
    USE_FLOORED = 1 << 0,
    USE_BUSY = 1 << 1,    // an exit there would hide something, or be set off by it
    USE_BOUNCES = 1 << 2, // a teleporter sends on whoever arrives
    USE_ANY = 1 << 3,
    USE_UNKNOWN = 1 << 4, // holds an archetype that only the game knows
};

enum {
    TYPE_TRIGGER = 27,
    TYPE_PLAYER_MOVER = 40,
    TYPE_HANDLE = 93,
    TYPE_HOLE = 94,
    TYPE_TRAPDOOR = 95
};

static bool acts_on_its_square(const Object *object)
{
    switch (object->traits.type) {
    case TYPE_EXIT:
    case TYPE_SHOP_MAT:
    case TYPE_RUNE:
    case TYPE_TRAP:
    case TYPE_GATE:
    case TYPE_TIMED_GATE:
    case TYPE_TRIGGER:
    case TYPE_HANDLE:
        return true;
    default:
        return is_map_exit(object) ||
               (object_has(object, TRAIT_WIRED) && object_has(object, TRAIT_FIRES));
    }
}

static void survey_part(Landing *landing, const Object *object, int square, bool blocks)
{
    uint8_t *cell = &landing->grid.cells[square];
    uint8_t *uses = &landing->uses[square];
    int type = object->traits.type;
    // Without the game, an unknown archetype is taken for floor at the bottom and a wall above.
    bool is_floor = object_has(object, TRAIT_FLOOR) || (object->archetype->unknown && !*uses);
    blocks = blocks || (object->archetype->unknown && !is_floor && !is_map_exit(object));
    *uses |= object->archetype->unknown ? USE_UNKNOWN : 0;
    if (object_has(object, TRAIT_ALIVE) || (blocks && type == TYPE_DOOR)) {
        *cell = *cell == CELL_WALL ? CELL_WALL : CELL_DOOR;
    } else if (blocks) {
        *cell = CELL_WALL;
    }
    if (type == TYPE_TELEPORTER || type == TYPE_PLAYER_MOVER || type == TYPE_HOLE ||
        type == TYPE_TRAPDOOR) {
        *uses |= USE_BOUNCES;
    }
    *uses |= USE_ANY | (is_floor ? USE_FLOORED : 0) | (acts_on_its_square(object) ? USE_BUSY : 0);
}

Landing landing_survey(Arena *arena, const MapFile *map)
{
    Landing landing = {.arena = arena,
                       .grid = grid_new(arena, map->width, map->height, CELL_FLOOR),
                       .entry = map->entry};
    landing.uses = NEW_ARRAY(arena, uint8_t, landing.grid.size);
    for (size_t i = 0; i < map->objects.count; i++) {
        PlacedObject placed = map->objects.items[i];
        for (size_t part = 0; part < object_squares(placed.object); part++) {
            Point at = object_square(placed, part);
            bool blocks = part ? placed.object->archetype->tails.items[part - 1].blocks
                               : object_has(placed.object, TRAIT_BLOCKS);
            if (grid_contains(&landing.grid, at)) {
                survey_part(&landing, placed.object, grid_square(&landing.grid, at.x, at.y),
                            blocks);
            }
        }
    }
    return landing;
}

static bool can_arrive(const Landing *landing, int square)
{
    return grid_is_floor(&landing->grid, square) && !(landing->uses[square] & USE_BOUNCES);
}

bool landing_can_arrive(const Landing *landing, Point square)
{
    return grid_contains(&landing->grid, square) &&
           can_arrive(landing, grid_square(&landing->grid, square.x, square.y));
}

bool landing_is_in_doubt(const Landing *landing, Point square)
{
    return landing->uses[grid_square(&landing->grid, square.x, square.y)] & USE_UNKNOWN;
}

typedef LIST(int) Walk;

// The squares in order of their steps from `start`, so that none lies behind a wall.
static Walk walk_outward(const Landing *landing, Point start)
{
    const Grid *grid = &landing->grid;
    bool *seen = NEW_ARRAY(landing->arena, bool, grid->size);
    Walk walk = {0};
    PUSH(landing->arena, walk, grid_square(grid, start.x, start.y));
    seen[walk.items[0]] = true;
    for (size_t i = 0; i < walk.count; i++) {
        for (int side = 0; side < NEIGHBOURS; side++) {
            int next = walk.items[i] + grid->steps[side];
            if (grid_is_open(grid, next) && !seen[next]) {
                seen[next] = true;
                PUSH(landing->arena, walk, next);
            }
        }
    }
    return walk;
}

bool landing_near(const Landing *landing, Point square, Point *found)
{
    *found = square;
    if (landing_can_arrive(landing, square)) {
        return true;
    }
    Walk walk = grid_contains(&landing->grid, square) ? walk_outward(landing, square) : (Walk){0};
    for (size_t i = 0; i < walk.count; i++) {
        if (can_arrive(landing, walk.items[i]) && landing->uses[walk.items[i]] & USE_FLOORED) {
            *found = grid_point(&landing->grid, walk.items[i]);
            return true;
        }
    }
    // Failing that, as the crow flies. Bare squares are the void outside a building's walls, so any
    // floor goes before them.
    const int64_t bare_penalty = INT32_MAX;
    int64_t least = -1;
    for (int candidate = 0; candidate < landing->grid.size; candidate++) {
        if (!can_arrive(landing, candidate)) {
            continue;
        }
        Point at = grid_point(&landing->grid, candidate);
        int64_t dx = at.x - square.x;
        int64_t dy = at.y - square.y;
        int64_t cost =
            dx * dx + dy * dy + (landing->uses[candidate] & USE_FLOORED ? 0 : bare_penalty);
        if (least < 0 || cost < least) {
            least = cost;
            *found = at;
        }
    }
    return least >= 0;
}

static void order_free_squares(Landing *landing)
{
    Point start;
    if (!landing_near(landing, landing->entry, &start)) {
        return;
    }
    Walk walk = walk_outward(landing, start);
    for (size_t i = 0; i < walk.count; i++) {
        if (can_arrive(landing, walk.items[i]) && !(landing->uses[walk.items[i]] & USE_BUSY)) {
            PUSH(landing->arena, landing->by_nearness, walk.items[i]);
        }
    }
}

bool landing_claim(Landing *landing, Point *found)
{
    if (!landing->by_nearness.count) {
        order_free_squares(landing);
    }
    if (landing->claimed == landing->by_nearness.count) {
        return false;
    }
    *found = grid_point(&landing->grid, landing->by_nearness.items[landing->claimed++]);
    return true;
}
