// ###################   Corridors lie where the options say, and rooms line them. A block too deep
// #....#...#..#.....#   for one row of rooms gets a side passage, or rooms behind rooms. A corridor
// #....+...#..+.....#   that meets a mirror runs on through it, so those on the right and bottom
// ######...#..#######   walls become the great halls of a castle.
// #....#...+..#.....#
// #....#...#..+.....#
// ###+######..#######
// #.................#
// ###################
#include "core/boxes.h"
#include "stages/layout/sketch.h"

enum {
    CENTRE_VERTICAL = 1,
    CENTRE_HORIZONTAL = 2,
    ON_RIGHT = 4,
    ON_LEFT = 8,
    ON_BOTTOM = 16,
    ON_TOP = 32,
    ALL_CORRIDORS = 63,
};

enum { LEAST_ROOM = 3, MOST_PARALLEL = 3, ROOMS_PER_CLOSET = 6 };
// A room, a wall, the passage, a wall and a room.
enum { LEAST_FOR_PASSAGE = 2 * LEAST_ROOM + 3 };

// Which corridors cross one axis.
typedef struct {
    bool first, centre, last;
} Positions;

typedef struct {
    int low, high;
} Band;

// The corridors along one axis, and the blocks of rooms that they leave.
typedef struct {
    Band corridors[MOST_PARALLEL], blocks[2];
    int corridor_count, block_count;
} Axis;

typedef struct {
    Sketch *sketch;
    int room_size;
} Builder;

static Positions positions_of(int options, bool vertical)
{
    return vertical
               ? (Positions){options & ON_LEFT, options & CENTRE_VERTICAL, options & ON_RIGHT}
               : (Positions){options & ON_TOP, options & CENTRE_HORIZONTAL, options & ON_BOTTOM};
}

// The side that the corridors need with their walls, the border and rooms this deep. A centre
// corridor keeps its place, so both halves count as the fuller one.
static int side_needed(Positions at, int width, int room)
{
    if (at.centre) {
        return width + 2 * (2 + room + (at.first || at.last ? width + 1 : 0));
    }
    return 2 + room + (at.first + at.last) * (width + 1);
}

static Size sketch_needed(int options, bool doubled)
{
    int room = doubled ? 1 : 2;
    return (Size){side_needed(positions_of(options, true), 1, room),
                  side_needed(positions_of(options, false), 1, room)};
}

static Size least_sketch(const Shape *shape)
{
    return sketch_needed(shape->options1, shape->doubled);
}

static const char *describe_options(Arena *arena, const Shape *shape)
{
    return shape->options1
               ? text_format(arena, "the corridors of layoutoptions1 %d", shape->options1)
               : NULL;
}

// These fit every sketch. Under symmetry, a corridor along the mirror makes the better plan.
static int draw_options(Sketch *sketch)
{
    static const int VERTICAL[] = {CENTRE_VERTICAL, CENTRE_VERTICAL, ON_RIGHT, ON_LEFT};
    static const int HORIZONTAL[] = {CENTRE_HORIZONTAL, CENTRE_HORIZONTAL, ON_BOTTOM, ON_TOP};
    int vertical = VERTICAL[random_below(sketch->random, COUNT_OF(VERTICAL))];
    int horizontal = HORIZONTAL[random_below(sketch->random, COUNT_OF(HORIZONTAL))];
    vertical = sketch->shape->mirrors & MIRROR_LEFT_RIGHT ? ON_RIGHT : vertical;
    horizontal = sketch->shape->mirrors & MIRROR_TOP_BOTTOM ? ON_BOTTOM : horizontal;
    int along_the_length = sketch->grid.height > sketch->grid.width ? vertical : horizontal;
    return random_one_in(sketch->random, 2) ? along_the_length : vertical | horizontal;
}

static Axis plan_axis(const Shape *shape, Positions at, int side, bool mirrored)
{
    int width = shape_setting(shape, KEY_CORRIDOR_WIDTH);
    while (width > 1 && side_needed(at, width, LEAST_ROOM) > side) {
        width--;
    }
    Axis axis = {0};
    Band rest = {1, side - 2};
    if (at.first) {
        axis.corridors[axis.corridor_count++] = (Band){1, width};
        rest.low += width + 1;
    }
    if (at.last) {
        // Its image and the wall between them will more than double it.
        int own_width = mirrored ? (width + 1) / 2 : width;
        axis.corridors[axis.corridor_count++] = (Band){side - 1 - own_width, side - 2};
        rest.high -= own_width + 1;
    }
    if (at.centre) {
        int low = (side - width) / 2;
        axis.corridors[axis.corridor_count++] = (Band){low, low + width - 1};
        axis.blocks[axis.block_count++] = (Band){rest.low, low - 2};
        rest.low = low + width + 1;
    }
    axis.blocks[axis.block_count++] = rest;
    return axis;
}

// `fronts` has a bit for each side of a block that has floor all along the far face of its wall.
static void fill_block(Builder *builder, Box block, unsigned fronts);

// How deep the rooms off this front must go.
static int depth_served(Box block, unsigned fronts, int front)
{
    return box_depth(block, front) / (fronts & 1U << opposite_side(front) ? 2 : 1);
}

static int best_front(Box block, unsigned fronts)
{
    int best = SIDES;
    for (int side = 0; side < SIDES; side++) {
        if (fronts & 1U << side && (best == SIDES || depth_served(block, fronts, side) <
                                                         depth_served(block, fronts, best))) {
            best = side;
        }
    }
    return best;
}

static void add_room(Builder *builder, Box room, int front)
{
    Sketch *sketch = builder->sketch;
    Box wall = box_beside(room, front, 1);
    if (box_depth(wall, crossing_side(front)) > 2) {
        wall = box_extend(box_extend(wall, crossing_side(front), -1),
                          opposite_side(crossing_side(front)), -1);
    }
    int x = random_between(sketch->random, wall.left, wall.right);
    int y = random_between(sketch->random, wall.top, wall.bottom);
    grid_fill(&sketch->grid, room, CELL_FLOOR);
    grid_set(&sketch->grid, x, y, CELL_DOOR);
    PUSH(sketch->arena, sketch->rooms, room);
}

// A narrow passage from the front to the back, and through it if that is a front too.
static void cut_passage(Builder *builder, Box block, unsigned fronts, int front)
{
    int along = crossing_side(front);
    int back = opposite_side(front);
    int spare = box_depth(block, along) - 3;
    int least = min_int(spare / 2, max_int(LEAST_ROOM, spare * 2 / 5));
    int depth = random_between(builder->sketch->random, least, spare - least);
    Box first = box_edge(block, opposite_side(along), depth);
    Box passage = box_extend(box_beside(box_extend(first, along, 1), along, 1), front, 1);
    grid_fill(&builder->sketch->grid, box_extend(passage, back, fronts & 1U << back ? 1 : 0),
              CELL_FLOOR);
    fill_block(builder, first, fronts | 1U << along);
    fill_block(builder, box_edge(block, along, spare - depth), fronts | 1U << opposite_side(along));
}

// The depth of a first room off a length that must be divided. What it leaves can be a room too.
static int draw_room_depth(Builder *builder, int length)
{
    int most = min_int(builder->room_size, length - 1 - LEAST_ROOM);
    int least = min_int(most, max_int(LEAST_ROOM, builder->room_size / 2));
    return most < LEAST_ROOM ? length / 2 : random_between(builder->sketch->random, least, most);
}

static void fill_block(Builder *builder, Box block, unsigned fronts)
{
    int longest = max_int(builder->room_size, 4); // 4 squares cannot make two rooms
    for (;;) {
        int front = best_front(block, fronts);
        int along = crossing_side(front);
        int length = box_depth(block, along);
        if (depth_served(block, fronts, front) > 3 * longest / 2 && length >= LEAST_FOR_PASSAGE) {
            cut_passage(builder, block, fronts, front);
            return;
        }
        if (length > longest) {
            int depth = draw_room_depth(builder, length);
            fill_block(builder, box_edge(block, along, depth), fronts & 3U << (front & NORTH));
            block = box_extend(block, along, -depth - 1);
            fronts &= ~(1U << along);
        } else if (box_depth(block, front) > longest) {
            int depth = draw_room_depth(builder, box_depth(block, front));
            add_room(builder, box_edge(block, front, depth), front);
            block = box_extend(block, front, -depth - 1);
            // The room behind opens on the far corridor if there is one, else on this room.
            fronts &= fronts & 1U << opposite_side(front) ? ~(1U << front) : ~0U;
        } else {
            add_room(builder, block, front);
            return;
        }
    }
}

static void fill_blocks(Builder *builder, const Axis *columns, const Axis *rows)
{
    const Grid *grid = &builder->sketch->grid;
    for (int i = 0; i < columns->block_count * rows->block_count; i++) {
        Band across = columns->blocks[i % columns->block_count];
        Band down = rows->blocks[i / columns->block_count];
        Box block = {across.low, down.low, across.high, down.high};
        unsigned fronts = 0;
        for (int side = 0; side < SIDES; side++) {
            fronts |= box_within(box_extend(block, side, 2), grid_box(grid)) ? 1U << side : 0;
        }
        // Parallel corridors that nothing crosses need a passage between them.
        if (fronts == (1U << WEST | 1U << EAST) || fronts == (1U << NORTH | 1U << SOUTH)) {
            cut_passage(builder, block, fronts, best_front(block, fronts));
        } else {
            fill_block(builder, block, fronts);
        }
    }
}

static void fill_closets(Sketch *sketch, Cell cell)
{
    for (size_t i = 0; i < sketch->rooms.count; i += ROOMS_PER_CLOSET) {
        grid_fill(&sketch->grid, sketch->rooms.items[i], cell);
    }
}

// A few rooms are hidden meanwhile and so keep their one door, or no room could be a vault.
static void add_second_doors(Sketch *sketch)
{
    int loops = shape_setting(sketch->shape, KEY_LOOPS);
    fill_closets(sketch, CELL_VOID);
    for (size_t i = 0; i < sketch->rooms.count; i++) {
        if (!random_percent(sketch->random, loops)) {
            continue;
        }
        int first = random_below(sketch->random, SIDES);
        for (int turn = 0; turn < SIDES; turn++) {
            Box wall = box_beside(sketch->rooms.items[i], (first + turn) % SIDES, 1);
            int middle = grid_square(&sketch->grid, (wall.left + wall.right) / 2,
                                     (wall.top + wall.bottom) / 2);
            if (box_is_wall(&sketch->grid, wall) && sketch_pierce(sketch, middle)) {
                break;
            }
        }
    }
    fill_closets(sketch, CELL_FLOOR);
}

// Done before there are rooms, so all the floor along the border is corridor.
static void run_through_mirror(Sketch *sketch, int mirror, int side)
{
    Grid *grid = &sketch->grid;
    Box seam = box_edge(grid_box(grid), side, 1);
    for (int y = seam.top; sketch->shape->mirrors & mirror && y <= seam.bottom; y++) {
        for (int x = seam.left; x <= seam.right; x++) {
            int square = grid_square(grid, x, y);
            if (grid_is_floor(grid, square - grid->steps[side])) {
                grid->cells[square] = CELL_FLOOR;
                sketch->joined_mirrors |= mirror;
            }
        }
    }
}

static void draw_corridored(Sketch *sketch)
{
    const Shape *shape = sketch->shape;
    Grid *grid = &sketch->grid;
    int options = shape->options1 ? shape->options1 : draw_options(sketch);
    Axis columns = plan_axis(shape, positions_of(options, true), grid->width,
                             shape->mirrors & MIRROR_LEFT_RIGHT);
    Axis rows = plan_axis(shape, positions_of(options, false), grid->height,
                          shape->mirrors & MIRROR_TOP_BOTTOM);
    for (int i = 0; i < columns.corridor_count; i++) {
        Band band = columns.corridors[i];
        grid_fill(grid, (Box){band.low, 1, band.high, grid->height - 2}, CELL_FLOOR);
    }
    for (int i = 0; i < rows.corridor_count; i++) {
        Band band = rows.corridors[i];
        grid_fill(grid, (Box){1, band.low, grid->width - 2, band.high}, CELL_FLOOR);
    }
    run_through_mirror(sketch, MIRROR_LEFT_RIGHT, EAST);
    run_through_mirror(sketch, MIRROR_TOP_BOTTOM, SOUTH);
    Builder builder = {.sketch = sketch, .room_size = shape_setting(shape, KEY_ROOM_SIZE)};
    fill_blocks(&builder, &columns, &rows);
    add_second_doors(sketch);
}

static const LayoutSetting SETTINGS[] = {
    {KEY_CORRIDOR_WIDTH, 2, 3, false},
    {KEY_ROOM_SIZE, 7, 9, false},
    {KEY_LOOPS, 20, 20, false},
};

const Layout CORRIDORED = {
    .name = "corridored",
    .draw = draw_corridored,
    .most_options1 = ALL_CORRIDORS,
    .least_sketch = least_sketch,
    .describe_options = describe_options,
    .settings = SETTINGS,
    .setting_count = COUNT_OF(SETTINGS),
};
