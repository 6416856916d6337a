// ###################   The level is a lattice of halls. From one of them a queue spreads: each
// #.....#..####.....#   hall opens each undecided side by chance. Where four open sides meet, the
// #.....#..####.....#   post between them goes, and rooms appear. If the queue runs dry with too
// #..#..#..####..####   little dug, a shut side on the frontier is opened after all, so no level is
// #..#...........####   nearly empty.
// #..#...........####
// ###################
#include "core/boxes.h"
#include "stages/layout/sketch.h"

enum { DOOR_PERCENT = 6, FEWEST_ACROSS = 3, FEWEST_HALLS = 7 };

// A hall's cell in the lattice says how far it has come.
enum { HALL_UNTOUCHED = CELL_WALL, HALL_QUEUED = CELL_DOOR, HALL_DECIDED = CELL_FLOOR };

typedef struct {
    Sketch *sketch;
    Grid halls;
    uint8_t *open_sides; // a bit for each
    uint8_t *lost_posts; // 1 where the post at a hall's bottom right is gone, and in no room yet
    Squares queue;
    Box reach;    // round the decided halls
    Squares shut; // the sides that were left shut, as hall * SIDES + side
} Lattice;

static void open_side(Lattice *lattice, int hall, int side)
{
    int next = hall + lattice->halls.steps[side];
    lattice->open_sides[hall] |= (uint8_t)(1U << side);
    lattice->open_sides[next] |= (uint8_t)(1U << opposite_side(side));
    if (lattice->halls.cells[next] == HALL_UNTOUCHED) {
        lattice->halls.cells[next] = HALL_QUEUED;
        PUSH(lattice->sketch->arena, lattice->queue, next);
    }
}

static void decide(Lattice *lattice, int hall, int openness)
{
    lattice->halls.cells[hall] = HALL_DECIDED;
    Point at = grid_point(&lattice->halls, hall);
    Box reach = lattice->reach;
    lattice->reach = (Box){min_int(reach.left, at.x), min_int(reach.top, at.y),
                           max_int(reach.right, at.x), max_int(reach.bottom, at.y)};
    for (int side = 0; side < SIDES; side++) {
        uint8_t next = lattice->halls.cells[hall + lattice->halls.steps[side]];
        if (next != HALL_UNTOUCHED && next != HALL_QUEUED) {
            continue;
        }
        if (random_percent(lattice->sketch->random, openness)) {
            open_side(lattice, hall, side);
        } else {
            PUSH(lattice->sketch->arena, lattice->shut, hall * SIDES + side);
        }
    }
}

// The ways in and on need the halls to reach over most of the level, however few there are.
static bool is_enough(const Lattice *lattice)
{
    const Grid *halls = &lattice->halls;
    int total = halls->width * halls->height;
    int may_stay_rock = total * shape_setting(lattice->sketch->shape, KEY_SPARSENESS) / 100;
    return (int)lattice->queue.count >= max_int(FEWEST_HALLS, total - may_stay_rock) &&
           3 * box_width(lattice->reach) >= 2 * halls->width &&
           3 * box_height(lattice->reach) >= 2 * halls->height;
}

static void spread(Lattice *lattice)
{
    Sketch *sketch = lattice->sketch;
    Grid *halls = &lattice->halls;
    int openness = shape_setting(sketch->shape, KEY_OPENNESS);
    int x = random_between(sketch->random, 1, halls->width - 2);
    int y = random_between(sketch->random, 1, halls->height - 2);
    PUSH(sketch->arena, lattice->queue, grid_square(halls, x, y));
    lattice->reach = box_at((Point){x, y});
    for (size_t done = 0; done < lattice->queue.count;) {
        decide(lattice, lattice->queue.items[done++], openness);
        while (done == lattice->queue.count && lattice->shut.count && !is_enough(lattice)) {
            int shut = squares_take(&lattice->shut, sketch->random);
            if (halls->cells[shut / SIDES + halls->steps[shut % SIDES]] == HALL_UNTOUCHED) {
                open_side(lattice, shut / SIDES, shut % SIDES);
            }
        }
    }
}

static bool is_open_toward(const Lattice *lattice, int hall, int side)
{
    return lattice->open_sides[hall] & 1U << side;
}

// The halls share out the squares that are left over, so they fill the sketch at any size.
static inline Box hall_floor(const Lattice *lattice, int hall)
{
    const Grid *halls = &lattice->halls;
    Point at = grid_point(halls, hall);
    int width = lattice->sketch->grid.width - 1;
    int height = lattice->sketch->grid.height - 1;
    return box_inset((Box){at.x * width / halls->width, at.y * height / halls->height,
                           (at.x + 1) * width / halls->width, (at.y + 1) * height / halls->height},
                     1);
}

static void dig_hall(Lattice *lattice, int hall)
{
    Grid *grid = &lattice->sketch->grid;
    const Grid *halls = &lattice->halls;
    Box box = hall_floor(lattice, hall);
    bool east = is_open_toward(lattice, hall, EAST);
    bool south = is_open_toward(lattice, hall, SOUTH);
    grid_fill(grid, box_extend(box, EAST, east), CELL_FLOOR);
    grid_fill(grid, box_extend(box, SOUTH, south), CELL_FLOOR);
    if (east && south && is_open_toward(lattice, hall + halls->steps[EAST], SOUTH) &&
        is_open_toward(lattice, hall + halls->steps[SOUTH], EAST)) {
        grid_set(grid, box.right + 1, box.bottom + 1, CELL_FLOOR);
        lattice->lost_posts[hall] = 1;
    }
}

// Takes the halls round a block of lost posts, as wide and then as deep as it goes from `first`.
static void take_room(Lattice *lattice, int first)
{
    uint8_t *lost = lattice->lost_posts;
    int stride = lattice->halls.stride;
    int across = 1;
    while (lost[first + across]) {
        across++;
    }
    int down = 1;
    while (!memchr(&lost[first + down * stride], 0, (size_t)across)) {
        down++;
    }
    // The posts on its rim go too, so that no other room shares a hall with it.
    for (int row = 0; row <= down; row++) {
        memset(&lost[first + row * stride - 1], 0, (size_t)across + 2);
    }
    Box from = hall_floor(lattice, first);
    Box to = hall_floor(lattice, first + down * stride + across);
    PUSH(lattice->sketch->arena, lattice->sketch->rooms,
         (Box){from.left, from.top, to.right, to.bottom});
}

static void find_rooms(Lattice *lattice)
{
    const uint8_t *end = lattice->lost_posts + lattice->halls.size;
    for (const uint8_t *at = lattice->lost_posts; (at = memchr(at, 1, (size_t)(end - at)));) {
        take_room(lattice, (int)(at - lattice->lost_posts));
    }
}

static void draw_crawl(Sketch *sketch)
{
    const Grid *grid = &sketch->grid;
    int pitch = min_int(shape_setting(sketch->shape, KEY_CORRIDOR_WIDTH) + 1,
                        (min_int(grid->width, grid->height) - 1) / FEWEST_ACROSS);
    Lattice lattice = {
        .sketch = sketch,
        .halls = grid_new(sketch->arena, (grid->width - 1) / pitch, (grid->height - 1) / pitch,
                          (Cell)HALL_UNTOUCHED),
    };
    lattice.open_sides = NEW_ARRAY(sketch->arena, uint8_t, lattice.halls.size);
    lattice.lost_posts = NEW_ARRAY(sketch->arena, uint8_t, lattice.halls.size);
    spread(&lattice);
    for (size_t i = 0; i < lattice.queue.count; i++) {
        dig_hall(&lattice, lattice.queue.items[i]);
    }
    find_rooms(&lattice);
    if (random_one_in(sketch->random, 4)) {
        sketch_scatter_doors(sketch, DOOR_PERCENT);
    }
}

static const LayoutSetting SETTINGS[] = {
    {KEY_CORRIDOR_WIDTH, 1, 3, false},
    {KEY_OPENNESS, 50, 50, false},
    {KEY_SPARSENESS, 30, 30, false},
};

const Layout CRAWL = {
    .name = "crawl",
    .draw = draw_crawl,
    .settings = SETTINGS,
    .setting_count = COUNT_OF(SETTINGS),
};
