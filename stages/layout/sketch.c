#include "stages/layout/sketch.h"

#include "core/boxes.h"

// Whether `square` is floor with walls on two opposite sides and floor on the other two.
static bool is_bottleneck(const Grid *grid, int square)
{
    if (!grid_is_floor(grid, square)) {
        return false;
    }
    for (int across = WEST; across <= NORTH; across += 2) {
        int wall_step = grid->steps[across];
        int floor_step = grid->steps[NORTH - across];
        if (grid->cells[square + wall_step] == CELL_WALL &&
            grid->cells[square - wall_step] == CELL_WALL &&
            grid_is_floor(grid, square + floor_step) && grid_is_floor(grid, square - floor_step)) {
            return true;
        }
    }
    return false;
}

void sketch_try_door(Sketch *sketch, int square)
{
    Grid *grid = &sketch->grid;
    if (!is_bottleneck(grid, square) || grid->cells[square] == CELL_HEART) {
        return;
    }
    for (int i = 0; i < NEIGHBOURS; i++) {
        if (grid->cells[square + grid->steps[i]] == CELL_DOOR) {
            return;
        }
    }
    grid->cells[square] = CELL_DOOR;
}

void sketch_scatter_doors(Sketch *sketch, int percent_of_bottlenecks)
{
    for (int square = 0; square < sketch->grid.size; square++) {
        if (is_bottleneck(&sketch->grid, square) &&
            random_percent(sketch->random, percent_of_bottlenecks)) {
            sketch_try_door(sketch, square);
        }
    }
}

bool sketch_pierce(Sketch *sketch, int square)
{
    uint8_t *cell = &sketch->grid.cells[square];
    if (*cell != CELL_WALL) {
        return false;
    }
    *cell = CELL_FLOOR;
    sketch_try_door(sketch, square);
    if (*cell != CELL_DOOR) {
        *cell = CELL_WALL;
    }
    return *cell == CELL_DOOR;
}

void sketch_cross_wall(Sketch *sketch, int square, int side)
{
    Grid *grid = &sketch->grid;
    int along = grid->steps[side];
    int across = grid->steps[side == EAST ? SOUTH : EAST];
    if (!grid_is_floor(grid, square)) {
        return;
    }
    int first = square;
    while (grid_is_floor(grid, first - along)) {
        first -= along;
    }
    int length = 0;
    for (int at = first; grid_is_floor(grid, at); at += along, length++) {
        if (!grid_is_floor(grid, at - across) || !grid_is_floor(grid, at + across)) {
            return;
        }
    }
    if (grid->cells[first - along] != CELL_WALL ||
        grid->cells[first + length * along] != CELL_WALL) {
        return;
    }
    int door = random_below(sketch->random, length);
    for (int i = 0; i < length; i++) {
        grid->cells[first + i * along] = i == door ? CELL_DOOR : CELL_WALL;
    }
}

void sketch_cut_into_rooms(Sketch *sketch, Box strip)
{
    int width = strip.right - strip.left + 1;
    int height = strip.bottom - strip.top + 1;
    bool horizontal = width >= height;
    int length = horizontal ? width : height;
    int breadth = horizontal ? height : width;
    int shortest = max_int(3, min_int(breadth, length / 3));
    int longest = min_int(2 * shortest + 4, max_int(shortest, length - shortest - 1));
    for (int at = random_between(sketch->random, shortest, longest); at < length - 2;
         at += 1 + random_between(sketch->random, shortest, longest)) {
        int square = grid_square(&sketch->grid, strip.left + (horizontal ? at : 0),
                                 strip.top + (horizontal ? 0 : at));
        sketch_cross_wall(sketch, square, horizontal ? SOUTH : EAST);
    }
}

// The box that reaches as far right and down from a floor square as the floor does.
static Box reach_from(const Grid *grid, int corner)
{
    Box box = box_at(grid_point(grid, corner));
    for (int square = corner + 1; grid_is_floor(grid, square); square++) {
        box.right++;
    }
    for (int square = corner + grid->stride; grid_is_floor(grid, square); square += grid->stride) {
        box.bottom++;
    }
    return box;
}

// Whether the box has no wall in it, and no floor beside it.
static bool is_closed_room(const Grid *grid, Box box)
{
    for (int y = box.top; y <= box.bottom; y++) {
        if (memchr(&grid->cells[grid_square(grid, box.left, y)], CELL_WALL,
                   (size_t)box_width(box))) {
            return false;
        }
    }
    Box rim = box_inset(box, -1);
    uint8_t floors = 0;
    for (int x = rim.left; x <= rim.right; x++) {
        floors |= grid_get(grid, x, rim.top) >= CELL_FLOOR;
        floors |= grid_get(grid, x, rim.bottom) >= CELL_FLOOR;
    }
    for (int y = box.top; y <= box.bottom; y++) {
        floors |= grid_get(grid, rim.left, y) >= CELL_FLOOR;
        floors |= grid_get(grid, rim.right, y) >= CELL_FLOOR;
    }
    return !floors;
}

void sketch_find_rooms(Sketch *sketch)
{
    const Grid *grid = &sketch->grid;
    const uint8_t *cells = grid->cells;
    const int stride = grid->stride;
    const int size = grid->size;
    // Flagged with no branch, so that the compiler can test many squares at once.
    uint8_t *is_corner = NEW_ARRAY(sketch->arena, uint8_t, size);
    for (int square = stride; square < size; square++) {
        is_corner[square] = (cells[square] >= CELL_FLOOR) & (cells[square - 1] < CELL_FLOOR) &
                            (cells[square - stride] < CELL_FLOOR);
    }
    const uint8_t *end = is_corner + size;
    for (const uint8_t *at = is_corner; (at = memchr(at, 1, (size_t)(end - at))); at++) {
        Box box = reach_from(grid, (int)(at - is_corner));
        if (is_closed_room(grid, box)) {
            PUSH(sketch->arena, sketch->rooms, box);
        }
    }
}

void sketch_mark_room(Sketch *sketch, int x, int y, Cell cell)
{
    Grid *grid = &sketch->grid;
    Squares waiting = {0};
    PUSH(sketch->arena, waiting, grid_square(grid, x, y));
    grid_set(grid, x, y, cell);
    while (waiting.count) {
        int square = waiting.items[--waiting.count];
        for (int side = 0; side < SIDES; side++) {
            int next = square + grid->steps[side];
            if (grid->cells[next] == CELL_FLOOR) {
                grid->cells[next] = (uint8_t)cell;
                PUSH(sketch->arena, waiting, next);
            }
        }
    }
}

void forget_zones(Grid *grid)
{
    uint8_t *cells = grid->cells;
    for (int square = 0, size = grid->size; square < size; square++) {
        cells[square] = cells[square] < CELL_FLOOR ? cells[square] : CELL_FLOOR;
    }
}

void sketch_transpose(Sketch *sketch)
{
    Grid turned = grid_new(sketch->arena, sketch->grid.height, sketch->grid.width, CELL_WALL);
    for (int y = 0; y < turned.height; y++) {
        for (int x = 0; x < turned.width; x++) {
            grid_set(&turned, x, y, grid_get(&sketch->grid, y, x));
        }
    }
    sketch->grid = turned;
    for (size_t i = 0; i < sketch->rooms.count; i++) {
        Box room = sketch->rooms.items[i];
        sketch->rooms.items[i] = (Box){room.top, room.left, room.bottom, room.right};
    }
}
