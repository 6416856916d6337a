// ###################   A perfect maze is thinned from its dead ends, and some of those left dig on
// #.....#####.......#   until they make a loop. Each room then goes where it disturbs the least, or
// #.....#####.#####.#   over a twisty dead end, and every passage into it gets a door.
// #.....+.....#...#.#
// ###+#####.###...#.#   The maze's nodes lie on every second square. Rooms cover whole nodes, so a
// ###.#####...+...#.#   line of wall always surrounds them.
// ###.#############.#
// ###...............#
// ###################
#include "stages/layout/warren.h"

// Digs from a node to its neighbour, and returns that.
static int dig_on(Warren *warren, int node, int side)
{
    int step = warren->grid->steps[side];
    warren->grid->cells[node + step] = warren->grid->cells[node + 2 * step] = CELL_FLOOR;
    return node + 2 * step;
}

// A bit for each side on which there is a node, or only an undug one.
static unsigned sides_to_dig(const Warren *warren, int node, bool undug)
{
    unsigned sides = 0;
    for (int side = 0; side < SIDES; side++) {
        int next = node + 2 * warren->grid->steps[side];
        if (warren->is_node[next] && (!undug || !grid_is_open(warren->grid, next))) {
            sides |= 1U << side;
        }
    }
    return sides;
}

static int draw_heading(Warren *warren, unsigned sides, int heading)
{
    Sketch *sketch = warren->sketch;
    if (sides & 1U << heading &&
        !random_percent(sketch->random, shape_setting(sketch->shape, KEY_TWISTINESS))) {
        return heading;
    }
    int open[SIDES] = {0};
    int count = 0;
    for (int side = 0; side < SIDES; side++) {
        open[count] = side;
        count += sides & 1U << side ? 1 : 0;
    }
    return open[random_below(sketch->random, count)];
}

static void dig_maze(Warren *warren)
{
    Sketch *sketch = warren->sketch;
    int column = random_between(sketch->random, 0, warren->nodes.right);
    int row = random_between(sketch->random, 0, warren->nodes.bottom);
    Squares unfinished = {0};
    PUSH(sketch->arena, unfinished, node_square(warren, column, row));
    warren->grid->cells[unfinished.items[0]] = CELL_FLOOR;
    while (unfinished.count) {
        int node = squares_take(&unfinished, sketch->random);
        int heading = SIDES;
        int run = 0;
        for (unsigned sides; (sides = sides_to_dig(warren, node, true));) {
            // No straight run crosses more than half the level, if it can turn.
            unsigned turns = sides & ~(1U << heading);
            bool must_turn = turns && 2 * run >= box_depth(warren->nodes, heading);
            int next = draw_heading(warren, must_turn ? turns : sides, heading);
            run = next == heading ? run + 1 : 1;
            heading = next;
            PUSH(sketch->arena, unfinished, node);
            node = dig_on(warren, node, heading);
        }
    }
}

int only_opening(const Warren *warren, int node, int ignored)
{
    int found = SIDES;
    int count = 0;
    for (int side = 0; side < SIDES; side++) {
        if (side != ignored && grid_is_open(warren->grid, node + warren->grid->steps[side])) {
            found = side;
            count++;
        }
    }
    return count == 1 ? found : SIDES;
}

Squares find_dead_ends(Warren *warren)
{
    Squares found = {0};
    for (int row = 0; row <= warren->nodes.bottom; row++) {
        for (int column = 0; column <= warren->nodes.right; column++) {
            int node = node_square(warren, column, row);
            if (only_opening(warren, node, SIDES) != SIDES) {
                PUSH(warren->sketch->arena, found, node);
            }
        }
    }
    Squares shuffled = {0};
    while (found.count) {
        int node = squares_take(&found, warren->sketch->random);
        PUSH(warren->sketch->arena, shuffled, node);
    }
    return shuffled;
}

// A queue shortens every dead end by one node before it shortens any by two. Two opposite corners
// are spared, so the path between them survives and the warren always spans the level.
static void thin_out(Warren *warren)
{
    int total = box_width(warren->nodes) * box_height(warren->nodes);
    int to_fill = total * shape_setting(warren->sketch->shape, KEY_SPARSENESS) / 100;
    int first = node_square(warren, 0, 0);
    int last = node_square(warren, warren->nodes.right, warren->nodes.bottom);
    Squares queue = find_dead_ends(warren);
    for (size_t i = 0; to_fill > 0 && i < queue.count; i++) {
        int node = queue.items[i];
        if (node == first || node == last) {
            continue;
        }
        int step = warren->grid->steps[only_opening(warren, node, SIDES)];
        warren->grid->cells[node] = warren->grid->cells[node + step] = CELL_WALL;
        to_fill--;
        if (only_opening(warren, node + 2 * step, SIDES) != SIDES) {
            PUSH(warren->sketch->arena, queue, node + 2 * step);
        }
    }
}

static void dig_loops(Warren *warren)
{
    int loops = shape_setting(warren->sketch->shape, KEY_LOOPS);
    Squares ends = find_dead_ends(warren);
    for (size_t i = 0; i < ends.count; i++) {
        int node = ends.items[i];
        int back = only_opening(warren, node, SIDES);
        for (bool digging = back != SIDES && random_percent(warren->sketch->random, loops);
             digging;) {
            unsigned sides = sides_to_dig(warren, node, false) & ~(1U << back);
            int heading = draw_heading(warren, sides, opposite_side(back));
            digging = !grid_is_open(warren->grid, node + 2 * warren->grid->steps[heading]);
            node = dig_on(warren, node, heading);
            back = opposite_side(heading);
        }
    }
}

static void draw_warren(Sketch *sketch)
{
    Grid *grid = &sketch->grid;
    Warren warren = {
        .sketch = sketch,
        .grid = grid,
        .nodes = {0, 0, (grid->width - 3) / 2, (grid->height - 3) / 2},
        .origin = {2 - grid->width % 2, 2 - grid->height % 2},
        .is_node = NEW_ARRAY(sketch->arena, bool, grid->size),
    };
    for (int row = 0; row <= warren.nodes.bottom; row++) {
        for (int column = 0; column <= warren.nodes.right; column++) {
            warren.is_node[node_square(&warren, column, row)] = true;
        }
    }
    dig_maze(&warren);
    thin_out(&warren);
    dig_loops(&warren);
    place_warren_rooms(&warren);
    forget_zones(grid);
}

static const LayoutSetting SETTINGS[] = {
    {KEY_TWISTINESS, 40, 40, false}, {KEY_SPARSENESS, 55, 55, false},
    {KEY_LOOPS, 50, 50, false},      {KEY_ROOM_COUNT, 6, 8, true},
    {KEY_ROOM_SIZE, 7, 9, false},    {KEY_DEAD_END_ROOMS, 50, 50, false},
};

const Layout WARREN = {
    .name = "warren",
    .draw = draw_warren,
    .may_flip = true,
    .settings = SETTINGS,
    .setting_count = COUNT_OF(SETTINGS),
};
