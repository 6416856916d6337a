// Finds what terrain must leave alone, and keeps count of what it covers.
#include "stages/terrain/land.h"

#include "core/boxes.h"
#include "core/numbers.h"
#include "model/rooms.h"

enum { FARTHEST = 15, ROCK_IN_EXTENT = 3 };

static void fix_box(Land *land, Box box)
{
    const Grid *grid = land->grid;
    box = box_clipped(box, grid_box(grid));
    for (int y = box.top; y <= box.bottom; y++) {
        for (int x = box.left; x <= box.right; x++) {
            land->grounds[grid_square(grid, x, y)] = GROUND_FIXED;
        }
    }
}

static void fix_round(Land *land, int square, int neighbours)
{
    land->grounds[square] = GROUND_FIXED;
    for (int i = 0; i < neighbours; i++) {
        land->grounds[square + land->grid->steps[i]] = GROUND_FIXED;
    }
}

// Whether a step from it leads where the repairs, which go from edge to edge within one room or
// passage, would not know to keep a way open.
static bool is_joint(const Land *land, int square)
{
    const Grid *grid = land->grid;
    bool found = false;
    bool may_be_pinched = !grid->has_no_diagonal_steps &&
                          !(grid_is_floor(grid, square - 1) && grid_is_floor(grid, square + 1));
    for (int across = -1; may_be_pinched && across <= 1; across += 2) {
        for (int down = -grid->stride; down <= grid->stride; down += 2 * grid->stride) {
            found |= grid_is_open(grid, square + across + down) &&
                     !grid_is_floor(grid, square + across) && !grid_is_floor(grid, square + down);
        }
    }
    for (int side = 0; land->rooms && side < SIDES; side++) {
        int next = square + grid->steps[side];
        found |= grid_is_open(grid, next) && land->rooms[next] != land->rooms[square];
    }
    return found;
}

// A door keeps its jambs and its thresholds. What is marked keeps all its neighbours, so that an
// exit is still a square that nobody must cross, and a hidden door still stands in a wall.
static void fix_squares(Land *land)
{
    const Grid *grid = land->grid;
    const uint8_t *marks = land->level->marks;
    for (int square = 0; square < grid->size; square++) {
        if (!grid_is_open(grid, square)) {
            continue;
        }
        if (marks[square] & ~MARK_CALM) {
            fix_round(land, square, NEIGHBOURS);
        } else if (grid->cells[square] == CELL_DOOR) {
            fix_round(land, square, SIDES);
        } else if (marks[square] || is_joint(land, square)) {
            fix_round(land, square, 0);
        }
    }
}

static void fix_buildings(Land *land)
{
    const Level *level = land->level;
    Rooms rooms = hand_made_rooms(level);
    for (size_t i = 0; i < rooms.count; i++) {
        fix_box(land, box_inset(rooms.items[i].box, -1));
    }
    for (size_t i = 0; i < level->motifs.count; i++) {
        Motif motif = level->motifs.items[i];
        bool is_monument = motif.situation == SITUATION_PYRAMID ||
                           motif.situation == SITUATION_FOUNTAIN ||
                           motif.situation == SITUATION_MANDALA;
        Images images = images_of(level, motif.box);
        for (int image = 0; is_monument && image < images.count; image++) {
            fix_box(land, images.boxes[image]);
        }
    }
}

// Water lies level, and a bridge has no steps.
static void fix_slopes(Land *land)
{
    const Grid *grid = land->grid;
    const int *heights = land->level->heights;
    for (int square = 0; heights && square < grid->size; square++) {
        for (int side = 0; grid_is_open(grid, square) && side < SIDES; side++) {
            int next = square + grid->steps[side];
            if (grid_is_open(grid, next) && heights[next] != heights[square]) {
                land->grounds[square] = GROUND_FIXED;
            }
        }
    }
}

// The border stands, and so do all walls where the ground has heights. A river may still run under
// them, so this comes after the leeway is measured.
static void fix_rock(Land *land)
{
    const Grid *grid = land->grid;
    for (int y = 0; y < grid->height; y++) {
        bool is_whole_row = land->level->heights || y == 0 || y == grid->height - 1;
        for (int x = 0; x < grid->width; x += is_whole_row ? 1 : grid->width - 1) {
            uint8_t *ground = &land->grounds[grid_square(grid, x, y)];
            *ground = *ground == GROUND_ROCK ? GROUND_FIXED : *ground;
        }
    }
}

// Lowers each of a row's counts to one more than that of the square above or below it.
static void follow_row(uint8_t *restrict row, const uint8_t *restrict beside, int width)
{
    for (int x = 0; x < width; x++) {
        uint8_t onward = (uint8_t)(beside[x] + 1);
        row[x] = onward < row[x] ? onward : row[x];
    }
}

static void follow_along_row(uint8_t *row, int width)
{
    for (int x = 0, near = row[-1]; x < width; x++) {
        near = min_int(near + 1, row[x]);
        row[x] = (uint8_t)near;
    }
    for (int x = width - 1, near = row[width]; x >= 0; x--) {
        near = min_int(near + 1, row[x]);
        row[x] = (uint8_t)near;
    }
}

// By square, the steps from edge to edge to the nearest whose ground is below `least`.
static uint8_t *measure_from(const Land *land, uint8_t least, uint8_t beyond_the_edge)
{
    const Grid grid = *land->grid;
    const uint8_t *restrict grounds = land->grounds;
    uint8_t *steps = arena_alloc_raw(land->arena, (size_t)grid.size);
    memset(steps, beyond_the_edge, (size_t)grid.size);
    for (int y = 0; y < grid.height; y++) {
        int first = grid_square(&grid, 0, y);
        for (int at = first; at < first + grid.width; at++) {
            steps[at] = grounds[at] < least ? 0 : FARTHEST;
        }
        follow_row(&steps[first], &steps[first - grid.stride], grid.width);
    }
    for (int y = grid.height; y-- > 0;) {
        int first = grid_square(&grid, 0, y);
        follow_row(&steps[first], &steps[first + grid.stride], grid.width);
        follow_along_row(&steps[first], grid.width);
    }
    return steps;
}

static bool *find_cramped(const Land *land)
{
    const int stride = land->grid->stride;
    const int size = land->grid->size;
    const uint8_t *room = land->elbowroom;
    bool *is_cramped = NEW_ARRAY(land->arena, bool, size);
    for (int at = stride + 1; at < size - stride - 1; at++) {
        // No more than 1 if none of them is.
        int round = room[at - stride - 1] | room[at - stride] | room[at - stride + 1] |
                    room[at - 1] | room[at + 1] | room[at + stride - 1] | room[at + stride] |
                    room[at + stride + 1];
        is_cramped[at] = (room[at] == 1) & (round <= 1);
    }
    return is_cramped;
}

static void take_stock(Land *land)
{
    Arena *arena = land->arena;
    const Grid *grid = land->grid;
    uint8_t *is_floor = arena_alloc_raw(arena, (size_t)grid->size);
    for (int square = 0; square < grid->size; square++) {
        is_floor[square] = land->grounds[square] == GROUND_FLOOR;
    }
    land->floor = squares_flagged(arena, is_floor, grid->size);
    size_t cramped = 0;
    for (size_t i = 0; i < land->floor.count; i++) {
        cramped += land->is_cramped[land->floor.items[i]];
        land->widest_hall = max_int(land->widest_hall, land->elbowroom[land->floor.items[i]]);
    }
    land->has_halls = 2 * cramped < land->floor.count;
}

// A small layout may lie in the middle of a large map, and no river should run round it unseen.
static Box find_extent(const Grid *grid)
{
    Box whole = grid_box(grid);
    return box_clipped(box_inset(without_wall_round(grid, whole), -ROCK_IN_EXTENT), whole);
}

Land survey_land(Level *level)
{
    Arena *arena = level->scratch;
    Grid *grid = &level->grid;
    Land land = {
        .level = level,
        .arena = arena,
        .grid = grid,
        .random = level_stream(level, "terrain"),
        .grounds = NEW_ARRAY(arena, uint8_t, grid->size),
        .forms = NEW_ARRAY(arena, uint8_t, grid->size),
        .bridges = NEW_ARRAY(arena, uint8_t, grid->size),
        .is_met = NEW_ARRAY(arena, bool, grid->size),
        // A layout that gives its own connections has promised them.
        .rooms = level->connections.count ? rooms_by_square(arena, level) : NULL,
        .open = grid_count_open(grid),
    };
    for (int square = 0; square < grid->size; square++) {
        uint8_t cell = grid->cells[square];
        land.grounds[square] = cell >= CELL_FLOOR  ? GROUND_FLOOR
                               : cell == CELL_WALL ? GROUND_ROCK
                                                   : GROUND_FIXED;
    }
    fix_squares(&land);
    fix_buildings(&land);
    fix_slopes(&land);
    land.elbowroom = measure_from(&land, GROUND_FLOOR, 0);
    land.leeway = measure_from(&land, GROUND_ROCK, FARTHEST);
    land.is_cramped = find_cramped(&land);
    fix_rock(&land);

    take_stock(&land);
    land.extent = find_extent(grid);
    return land;
}

void cover(Land *land, int square, Form form)
{
    bool blocks = form_blocks(land, form);
    if (land->forms[square] || land->grounds[square] < (blocks ? GROUND_ROCK : GROUND_FLOOR)) {
        return;
    }
    land->forms[square] = (uint8_t)form;
    land->grid->cells[square] = blocks ? CELL_DEEP : CELL_FLOOR;
    land->open += land->grounds[square] == GROUND_ROCK;
    land->covered++;
}

void uncover(Land *land, int square)
{
    bool is_rock = land->grounds[square] == GROUND_ROCK;
    land->forms[square] = FORM_NONE;
    land->grid->cells[square] = is_rock ? CELL_WALL : CELL_FLOOR;
    land->open -= is_rock;
    land->covered--;
}

void forget_met(Land *land, Squares met)
{
    for (size_t i = 0; i < met.count; i++) {
        land->is_met[met.items[i]] = false;
    }
}

int land_shortfall(const Land *land, int percent)
{
    return land->open * percent / 100 - land->covered;
}
