// ##################   The map is divided into sectors, and most sectors get a room. A random
// #.....######...###   walk joins the sectors into a winding tree, a few more corridors make
// #.....+...#.....##   loops, and doors go where corridors meet rooms.
// #.....###.+.....##
// ###+########...###
// ###.#########+####
// ##......#####.####
// ##......######...#
// ##################
#include "stages/layout/sketch.h"

enum { RECTANGULAR = 1, ROUND = 2 };
enum { ROOMLESS_PERCENT = 15, LOOP_PERCENT = 12, DOOR_PERCENT = 75 };
// A smaller sector has no space for a corridor to bend outside its room.
enum { ROOMY_SECTOR = 5 };

// Kept apart from the rooms' floor until the doors are in.
static const Cell CELL_CORRIDOR = CELL_PORCH;

typedef struct {
    Box space;    // between the lines that divide the sectors
    Point anchor; // where its corridors meet
    bool visited;
} Sector;

typedef struct {
    Sketch *sketch;
    int columns, rows;
    Sector *sectors;
} Floorplan;

// The ends of a room along one axis, and a place well inside it.
static int draw_extent(Random *random, int *low, int *high, bool cramped)
{
    int middle = (*low + *high) / 2;
    if (cramped) {
        *low = random_between(random, *low, max_int(*low, middle - 1));
        *high = random_between(random, middle + 1, *high);
        return middle;
    }
    int available = *high - *low + 1;
    int size = random_between(random, max_int(3, available / 2), available);
    *low += random_below(random, available - size + 1);
    *high = *low + size - 1;
    return random_between(random, *low + size / 3, *high - size / 3);
}

static void dig_round_room(Grid *grid, Box room)
{
    int64_t width = room.right - room.left + 1;
    int64_t height = room.bottom - room.top + 1;
    for (int y = room.top; y <= room.bottom; y++) {
        for (int x = room.left; x <= room.right; x++) {
            int64_t across = (2 * x - room.left - room.right) * height;
            int64_t down = (2 * y - room.top - room.bottom) * width;
            if (across * across + down * down <= width * width * height * height) {
                grid_set(grid, x, y, CELL_FLOOR);
            }
        }
    }
}

static void dig_room(Floorplan *plan, Sector *sector, bool cramped)
{
    Sketch *sketch = plan->sketch;
    Box room = sector->space;
    if (!cramped) {
        room.left += room.left > 1;
        room.top += room.top > 1;
        room.right -= room.right < sketch->grid.width - 2;
        room.bottom -= room.bottom < sketch->grid.height - 2;
    }
    sector->anchor.x = draw_extent(sketch->random, &room.left, &room.right, cramped);
    sector->anchor.y = draw_extent(sketch->random, &room.top, &room.bottom, cramped);
    int shape = sketch->shape->options1;
    if (plan->columns * plan->rows > 4 && random_percent(sketch->random, ROOMLESS_PERCENT)) {
        return;
    }
    if (shape == ROUND || (shape != RECTANGULAR && random_one_in(sketch->random, 3))) {
        dig_round_room(&sketch->grid, room);
    } else {
        grid_fill(&sketch->grid, room, CELL_FLOOR);
    }
    PUSH(sketch->arena, sketch->rooms, room);
}

static void dig_line(Grid *grid, Point from, Point to)
{
    for (int y = min_int(from.y, to.y); y <= max_int(from.y, to.y); y++) {
        for (int x = min_int(from.x, to.x); x <= max_int(from.x, to.x); x++) {
            if (grid_get(grid, x, y) == CELL_WALL) {
                grid_set(grid, x, y, CELL_CORRIDOR);
            }
        }
    }
}

// Joins two neighbouring sectors by a corridor that bends on the line between them.
static void dig_corridor(Floorplan *plan, int one, int other)
{
    const Sector *first = &plan->sectors[min_int(one, other)];
    const Sector *second = &plan->sectors[max_int(one, other)];
    Point leaving = first->anchor;
    Point entering = second->anchor;
    if (first->space.top == second->space.top) {
        leaving.x = entering.x = first->space.right + 1;
    } else {
        leaving.y = entering.y = first->space.bottom + 1;
    }
    dig_line(&plan->sketch->grid, first->anchor, leaving);
    dig_line(&plan->sketch->grid, leaving, entering);
    dig_line(&plan->sketch->grid, entering, second->anchor);
}

// A random neighbour that has, or has not, been visited. -1 if there is none.
static int draw_neighbour(Floorplan *plan, int sector, bool visited)
{
    int column = sector % plan->columns;
    int row = sector / plan->columns;
    const bool exists[SIDES] = {column > 0, column + 1 < plan->columns, row > 0,
                                row + 1 < plan->rows};
    const int steps[SIDES] = {-1, 1, -plan->columns, plan->columns};
    int found[SIDES];
    int count = 0;
    for (int side = 0; side < SIDES; side++) {
        if (exists[side] && plan->sectors[sector + steps[side]].visited == visited) {
            found[count++] = sector + steps[side];
        }
    }
    return count ? found[random_below(plan->sketch->random, count)] : -1;
}

static void join_sectors(Floorplan *plan)
{
    Random *random = plan->sketch->random;
    int count = plan->columns * plan->rows;
    int *trail = NEW_ARRAY(plan->sketch->arena, int, count);
    int length = 1;
    trail[0] = random_below(random, count);
    plan->sectors[trail[0]].visited = true;
    while (length) {
        int next = draw_neighbour(plan, trail[length - 1], false);
        if (next < 0) {
            length--;
            continue;
        }
        dig_corridor(plan, trail[length - 1], next);
        plan->sectors[next].visited = true;
        trail[length++] = next;
    }
    for (int sector = 0; count > 4 && sector < count; sector++) {
        if (random_percent(random, LOOP_PERCENT)) {
            dig_corridor(plan, sector, draw_neighbour(plan, sector, true));
        }
    }
}

static void hang_doors(Sketch *sketch)
{
    Grid *grid = &sketch->grid;
    Squares corridors = {0};
    for (int square = 0; square < grid->size; square++) {
        if (grid->cells[square] != CELL_CORRIDOR) {
            continue;
        }
        bool meets_room = false;
        for (int side = 0; side < SIDES; side++) {
            meets_room = meets_room || grid->cells[square + grid->steps[side]] == CELL_FLOOR;
        }
        if (meets_room && random_percent(sketch->random, DOOR_PERCENT)) {
            sketch_try_door(sketch, square);
        }
        if (grid->cells[square] != CELL_DOOR) {
            PUSH(sketch->arena, corridors, square);
        }
    }
    for (size_t i = 0; i < corridors.count; i++) {
        grid->cells[corridors.items[i]] = CELL_FLOOR;
    }
}

static void draw_rogue(Sketch *sketch)
{
    int width = sketch->grid.width - 1;
    int height = sketch->grid.height - 1;
    Floorplan plan = {.sketch = sketch};
    plan.columns = max_int(2, width / random_between(sketch->random, 9, 13));
    plan.rows = max_int(2, height / random_between(sketch->random, 8, 11));
    plan.sectors = NEW_ARRAY(sketch->arena, Sector, plan.columns * plan.rows);
    bool cramped = min_int(width / plan.columns, height / plan.rows) - 1 < ROOMY_SECTOR;
    for (int row = 0; row < plan.rows; row++) {
        for (int column = 0; column < plan.columns; column++) {
            Sector *sector = &plan.sectors[row * plan.columns + column];
            Box lines = {column * width / plan.columns, row * height / plan.rows,
                         (column + 1) * width / plan.columns, (row + 1) * height / plan.rows};
            sector->space = box_inset(lines, 1);
            dig_room(&plan, sector, cramped);
        }
    }
    join_sectors(&plan);
    hang_doors(sketch);
}

const Layout ROGUE = {.name = "rogue", .draw = draw_rogue, .most_options1 = ROUND};
