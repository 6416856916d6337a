// The shapes of generated rooms.
//
//     ##...##   ##...##   ....###   .......   #.#.#.#   .......
//     ##...##   #.....#   ....###   .#.#.#.   .......   .......
//     .......   .......   .......   .......   .......   ..###..
//     .......   .......   .......   .......   .......   ..###..
//     ##...##   #.....#   .......   .#.#.#.   .......   .......
//     ##...##   ##...##   .......   .......   #.#.#.#   .......
//      cross     round       L      columns   alcoves   cloister
//
// A shape is a few blocks of wall in the room's box. It is drawn by its weight, and kept if it
// blocks no doorway and leaves enough floor. Every shape keeps the floor in one piece, from edge to
// edge of the box.
#include "stages/layout/graph/methods.h"

enum { MOST_BLOCKS = 64, WIDEST_CURVE = 31, TRIES = 5, CORNERS = 4 };

typedef struct {
    Box room;
    int width, height;
    Random *random;
    Box blocks[MOST_BLOCKS]; // no two overlap
    int count;
} Walling;

// Corner 0 is the top left one; 1 is added for the right, and 2 for the bottom.
static void add_at_corner(Walling *walling, int corner, Box block)
{
    Box room = walling->room;
    Point one = {corner & 1 ? room.right - block.left : room.left + block.left,
                 corner & 2 ? room.bottom - block.top : room.top + block.top};
    Point other = {corner & 1 ? room.right - block.right : room.left + block.right,
                   corner & 2 ? room.bottom - block.bottom : room.top + block.bottom};
    if (walling->count < MOST_BLOCKS) {
        walling->blocks[walling->count++] = box_between(one, other);
    }
}

static void add_at_each_corner(Walling *walling, Box block)
{
    for (int corner = 0; corner < CORNERS; corner++) {
        add_at_corner(walling, corner, block);
    }
}

static void shape_hall(Walling *walling)
{
    (void)walling;
}

static void shape_cross(Walling *walling)
{
    add_at_each_corner(walling, (Box){0, 0, walling->width / 3 - 1 - (walling->width % 6 == 3),
                                      walling->height / 3 - 1 - (walling->height % 6 == 3)});
}

static void shape_clipped(Walling *walling)
{
    add_at_each_corner(walling, (Box){0, 0, 0, 0});
}

// Each corner is a quarter circle, as large as the shorter side allows.
static void shape_round(Walling *walling)
{
    int diameter = min_int(min_int(walling->width, walling->height), WIDEST_CURVE);
    for (int y = 0; 2 * y < diameter - 3; y++) {
        int down = diameter - 1 - 2 * y; // from the middle, in half squares
        int cut = 0;
        for (int across = diameter - 1;
             across > 2 && across * across + down * down > diameter * (diameter - 1); across -= 2) {
            cut++;
        }
        if (cut > 0) {
            add_at_each_corner(walling, (Box){0, y, cut - 1, y});
        }
    }
}

static void shape_l(Walling *walling)
{
    int corner = random_below(walling->random, CORNERS);
    add_at_corner(walling, corner,
                  (Box){0, 0, (walling->width - 1) / 2 - 1, (walling->height - 1) / 2 - 1});
}

static void shape_t(Walling *walling)
{
    int corner = random_below(walling->random, CORNERS);
    bool upright = walling->width >= walling->height;
    Box block = upright ? (Box){0, 0, walling->width / 3 - 1, (walling->height - 1) / 2 - 1}
                        : (Box){0, 0, (walling->width - 1) / 2 - 1, walling->height / 3 - 1};
    block.right -= upright && walling->width % 6 == 3;
    block.bottom -= !upright && walling->height % 6 == 3;
    add_at_corner(walling, corner, block);
    add_at_corner(walling, corner ^ (upright ? 1 : 2), block);
}

// Two rows of single blocks along the longer sides, `inset` squares from the walls. They are laid
// from both ends, so that the rows are symmetric.
static void add_rows(Walling *walling, int inset)
{
    bool level = walling->width >= walling->height;
    int length = max_int(walling->width, walling->height);
    int pitch = max_int(2, length / 12);
    for (int along = inset; 2 * along < length - 2; along += pitch) {
        add_at_each_corner(walling, box_at(level ? (Point){along, inset} : (Point){inset, along}));
    }
    int middle = length / 2;
    if (length % 2 == 1 && (middle - inset) % pitch == 0) {
        Box block = box_at(level ? (Point){middle, inset} : (Point){inset, middle});
        add_at_corner(walling, 0, block);
        add_at_corner(walling, CORNERS - 1, block);
    }
}

static void shape_columns(Walling *walling)
{
    add_rows(walling, min_int(walling->width, walling->height) >= 9 ? 2 : 1);
}

static void shape_four_pillars(Walling *walling)
{
    add_at_each_corner(walling, box_at((Point){walling->width / 4, walling->height / 4}));
}

static void shape_alcoves(Walling *walling)
{
    add_rows(walling, 0);
}

static void shape_cloister(Walling *walling)
{
    int walk = min_int(walling->width, walling->height) / 3;
    walling->blocks[walling->count++] = box_inset(walling->room, walk);
}

typedef struct {
    void (*draw)(Walling *walling);
    int least_side, weight;
} RoomShape;

static const RoomShape SHAPES[] = {
    {shape_hall, 1, 3},         {shape_clipped, 5, 1}, {shape_cross, 5, 4},
    {shape_round, 6, 6},        {shape_l, 5, 4},       {shape_t, 6, 3},
    {shape_columns, 6, 2},      {shape_alcoves, 5, 3}, {shape_cloister, 7, 1},
    {shape_four_pillars, 6, 1},
};

static const RoomShape *draw_shape(Random *random, int shorter_side)
{
    int total = 0;
    for (size_t i = 0; i < COUNT_OF(SHAPES); i++) {
        total += SHAPES[i].least_side <= shorter_side ? SHAPES[i].weight : 0;
    }
    const RoomShape *shape = SHAPES;
    for (int left = random_below(random, total);; shape++) {
        left -= shape->least_side <= shorter_side ? shape->weight : 0;
        if (left < 0) {
            return shape;
        }
    }
}

// Whether a corridor comes in at the block, or a column would stand right before a doorway.
static bool blocks_doorway(const Grid *grid, Box room, Box block)
{
    for (int side = 0; side < SIDES; side++) {
        Box outside = box_beside(room, side, 1);
        Box shadow = box_extend(block, side, box_within(block, box_inset(room, 1)) ? 2 : 1);
        if (boxes_overlap(shadow, outside) && !box_is_wall(grid, box_edge(shadow, side, 1))) {
            return true;
        }
    }
    return false;
}

static bool walling_suits(const Grid *grid, const Walling *walling, int least_floor)
{
    int floor = walling->width * walling->height;
    for (int i = 0; i < walling->count; i++) {
        floor -= box_width(walling->blocks[i]) * box_height(walling->blocks[i]);
        if (blocks_doorway(grid, walling->room, walling->blocks[i])) {
            return false;
        }
    }
    return floor >= least_floor;
}

void shape_room(Grid *grid, Box box, int least_floor, Random *random)
{
    Walling walling = {box, box_width(box), box_height(box), random, {{0}}, 0};
    for (int try = 0; try < TRIES; try++) {
        walling.count = 0;
        draw_shape(random, min_int(walling.width, walling.height))->draw(&walling);
        if (walling_suits(grid, &walling, least_floor)) {
            for (int i = 0; i < walling.count; i++) {
                grid_fill(grid, walling.blocks[i], CELL_WALL);
            }
            return;
        }
    }
}
