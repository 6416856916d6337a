// #################   The level is tiled with 3x3 templates, each turned at random. Every region of
// #...##.#####....#   floor then spreads into the rock at one pace, and where two meet that are not
// #.####...+...##.#   yet joined, the way between them is dug. So the joins are the shortest that
// #......####.###.#   there are, and no more than it takes.
// ##.###.#....#...#
// #..###...####...#
// #################
#include "core/boxes.h"
#include "stages/layout/sketch.h"

enum { DOOR_PERCENT = 4, SMALLEST_REGION = 3 };
enum { SWAP_AXES = 1, FLIP_COLUMNS = 2, FLIP_ROWS = 4, TURNS = 8 };
enum { NO_REGION = 0 };

typedef struct {
    Sketch *sketch;
    int *region_at;
    Squares leaders;    // for each region, one that it has been joined to, or itself
    Squares queue;      // all floor, then the rock in the order in which it is reached
    uint8_t *came_from; // for rock, the side toward its region's floor
} Quilt;

static const Template *draw_template(const Templates *templates, Random *random)
{
    int drawn = random_below(random, templates->items[templates->count - 1].weight_through);
    const Template *template = templates->items;
    while (template->weight_through <= drawn) {
        template += 1;
    }
    return template;
}

static void lay_patch(Sketch *sketch, int left, int top)
{
    Grid *grid = &sketch->grid;
    const Template *template = draw_template(sketch->shape->templates, sketch->random);
    int turn = template->fixed ? 0 : random_below(sketch->random, TURNS);
    for (int y = 0; y < min_int(TEMPLATE_SIDE, grid->height - 1 - top); y++) {
        for (int x = 0; x < min_int(TEMPLATE_SIDE, grid->width - 1 - left); x++) {
            int column = turn & FLIP_COLUMNS ? TEMPLATE_SIDE - 1 - x : x;
            int row = turn & FLIP_ROWS ? TEMPLATE_SIDE - 1 - y : y;
            bool is_wall =
                turn & SWAP_AXES ? template->is_wall[column][row] : template->is_wall[row][column];
            grid_set(grid, left + x, top + y, is_wall ? CELL_WALL : CELL_FLOOR);
        }
    }
}

// Queues the floor round `start` as a new region, or fills it in if it is smaller than `least`.
static void add_region(Quilt *quilt, int start, size_t least)
{
    Grid *grid = &quilt->sketch->grid;
    Squares *queue = &quilt->queue;
    int region = (int)quilt->leaders.count;
    size_t first = queue->count;
    queue->items[queue->count++] = start;
    quilt->region_at[start] = region;
    for (size_t i = first; i < queue->count; i++) {
        for (int side = 0; side < SIDES; side++) {
            int next = queue->items[i] + grid->steps[side];
            if (grid_is_floor(grid, next) && quilt->region_at[next] == NO_REGION) {
                quilt->region_at[next] = region;
                queue->items[queue->count++] = next;
            }
        }
    }
    if (queue->count - first >= least) {
        PUSH(quilt->sketch->arena, quilt->leaders, region);
        return;
    }
    while (queue->count > first) {
        int square = queue->items[--queue->count];
        grid->cells[square] = CELL_WALL;
        quilt->region_at[square] = NO_REGION;
    }
}

static void find_regions(Quilt *quilt)
{
    Grid *grid = &quilt->sketch->grid;
    for (int square = 0; square < grid->size; square++) {
        if (grid_is_floor(grid, square) && quilt->region_at[square] == NO_REGION) {
            add_region(quilt, square, SMALLEST_REGION);
        }
    }
    // Templates that are nearly all wall still make a level: tunnels from corner to corner.
    bool is_bare = (int)quilt->queue.count < grid->width * grid->height / 8;
    for (int corner = 0; is_bare && corner < 4; corner++) {
        int square =
            grid_square(grid, corner % 2 ? grid->width - 2 : 1, corner / 2 ? grid->height - 2 : 1);
        if (!grid_is_floor(grid, square)) {
            grid->cells[square] = CELL_FLOOR;
            add_region(quilt, square, 1);
        }
    }
}

static int leader_of(Quilt *quilt, int square)
{
    int *leaders = quilt->leaders.items;
    int region = quilt->region_at[square];
    while (leaders[region] != region) {
        leaders[region] = leaders[leaders[region]];
        region = leaders[region];
    }
    return region;
}

static void dig_back(Quilt *quilt, int square)
{
    Grid *grid = &quilt->sketch->grid;
    for (; !grid_is_floor(grid, square); square += grid->steps[quilt->came_from[square]]) {
        grid->cells[square] = CELL_FLOOR;
    }
}

static void join_regions(Quilt *quilt)
{
    Grid *grid = &quilt->sketch->grid;
    Squares *queue = &quilt->queue;
    size_t apart = quilt->leaders.count - 1;
    for (size_t i = 0; i < queue->count && apart > 1; i++) {
        int square = queue->items[i];
        for (int side = 0; side < SIDES; side++) {
            int next = square + grid->steps[side];
            if (grid->cells[next] == CELL_VOID ||
                quilt->region_at[next] == quilt->region_at[square]) {
                continue;
            }
            if (quilt->region_at[next] == NO_REGION) {
                quilt->region_at[next] = quilt->region_at[square];
                quilt->came_from[next] = (uint8_t)opposite_side(side);
                queue->items[queue->count++] = next;
            } else if (leader_of(quilt, next) != leader_of(quilt, square)) {
                int leader = leader_of(quilt, square);
                quilt->leaders.items[leader_of(quilt, next)] = leader;
                dig_back(quilt, square);
                dig_back(quilt, next);
                apart--;
            }
        }
    }
}

static void set_border(Grid *grid, Cell cell)
{
    for (int side = 0; side < SIDES; side++) {
        grid_fill(grid, box_edge(grid_box(grid), side, 1), cell);
    }
}

static void draw_patchwork(Sketch *sketch)
{
    Grid *grid = &sketch->grid;
    for (int top = 1; top < grid->height - 1; top += TEMPLATE_SIDE) {
        for (int left = 1; left < grid->width - 1; left += TEMPLATE_SIDE) {
            lay_patch(sketch, left, top);
        }
    }
    Quilt quilt = {
        .sketch = sketch,
        .region_at = NEW_ARRAY(sketch->arena, int, grid->size),
        .queue = {NEW_ARRAY(sketch->arena, int, grid->size), 0, (size_t)grid->size},
        .came_from = NEW_ARRAY(sketch->arena, uint8_t, grid->size),
    };
    PUSH(sketch->arena, quilt.leaders, NO_REGION);
    find_regions(&quilt);
    set_border(grid, CELL_VOID); // so that no join goes through it
    join_regions(&quilt);
    set_border(grid, CELL_WALL);
    sketch_scatter_doors(sketch, DOOR_PERCENT);
}

const Layout PATCHWORK = {
    .name = "patchwork",
    .draw = draw_patchwork,
    .uses_templates = true,
};
