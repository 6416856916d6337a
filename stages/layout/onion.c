// ###############   Rooms within rooms, each with one door. The way in is in the outer layer
// #.............#   and the way on at the heart. The layers close round the centre, or lean on
// #.#####+#####.#   the bottom wall, or on the bottom and right walls.
// #.#.........#.#
// #.#.#######.#.#
// #.#.#.....+.#.#
// #.#.#######.#.#
// #.#.........#.#
// #.###########.#
// #.............#
// ###############
#include "stages/layout/sketch.h"

#include <stdlib.h>

enum {
    CENTRED = 1,
    DOORS_IN_LINE = 2,
    ON_BOTTOM = 4,
    IN_CORNER = 8,
    NO_OUTER_WALL = 16,
    IRREGULAR = 32,
    EMPTY_HALL = 64,
};

enum { LEAST_PITCH = 2, DOOR_CANDIDATES = 3 };

typedef struct {
    Sketch *sketch;
    int options;
    int layers;
    Box *walls; // walls[0] is the border
} Onion;

// How many of an axis's two ends the layers step in from.
static int free_ends(int options, bool vertical)
{
    return options & (vertical ? ON_BOTTOM | IN_CORNER : IN_CORNER) ? 1 : 2;
}

static int least_heart(const Shape *shape)
{
    return shape->doubled ? 1 : 3;
}

static Size least_sketch(const Shape *shape)
{
    int layers = shape->options1 & EMPTY_HALL ? 0 : shape->options2;
    int rest = 2 + least_heart(shape);
    return (Size){rest + free_ends(shape->options1, false) * layers * LEAST_PITCH,
                  rest + free_ends(shape->options1, true) * layers * LEAST_PITCH};
}

static const char *describe_options(Arena *arena, const Shape *shape)
{
    return shape->options2 ? text_format(arena, "an onion of %d layers", shape->options2) : NULL;
}

// How far the innermost wall may stand from the border.
static int depth_available(const Onion *onion, bool vertical)
{
    const Grid *grid = &onion->sketch->grid;
    int interior = (vertical ? grid->height : grid->width) - 2;
    return (interior - least_heart(onion->sketch->shape)) / free_ends(onion->options, vertical);
}

static int draw_options(Random *random)
{
    static const int POSITIONS[] = {CENTRED, CENTRED, ON_BOTTOM, IN_CORNER};
    int options = POSITIONS[random_below(random, COUNT_OF(POSITIONS))];
    options |= random_one_in(random, 4) ? DOORS_IN_LINE : 0;
    options |= random_one_in(random, 3) ? IRREGULAR : 0;
    return options;
}

static int draw_layer_count(const Onion *onion)
{
    int depth = min_int(depth_available(onion, false), depth_available(onion, true));
    int most = depth < 9 ? depth / LEAST_PITCH : depth / 3;
    return random_between(onion->sketch->random, min_int(most, max_int(2, most / 2)), most);
}

// The distance of each layer's wall from one side of the border.
static int *draw_depths(const Onion *onion, bool vertical)
{
    int available = depth_available(onion, vertical);
    int ends = free_ends(onion->options, vertical);
    int span = available * ends + least_heart(onion->sketch->shape) + 1;
    int pitch =
        clamp_int(span / (ends * onion->layers + 1), LEAST_PITCH, available / onion->layers);
    int *depths = NEW_ARRAY(onion->sketch->arena, int, onion->layers + 1);
    for (int layer = 1; layer <= onion->layers; layer++) {
        int step = pitch;
        if (onion->options & IRREGULAR) {
            int inner_layers = onion->layers - layer;
            int left = available - depths[layer - 1];
            int widest =
                min_int(2 * left / (inner_layers + 1) - 1, left - inner_layers * LEAST_PITCH);
            step = random_between(onion->sketch->random, LEAST_PITCH, widest);
        }
        depths[layer] = depths[layer - 1] + step;
    }
    return depths;
}

static bool has_side(const Onion *onion, int side)
{
    return side == WEST || side == NORTH || free_ends(onion->options, side == SOUTH) == 2;
}

static void build_walls(Onion *onion)
{
    Grid *grid = &onion->sketch->grid;
    const int *depths[SIDES];
    for (int side = 0; side < SIDES; side++) {
        depths[side] = has_side(onion, side)
                           ? draw_depths(onion, side >= NORTH)
                           : NEW_ARRAY(onion->sketch->arena, int, onion->layers + 1);
    }
    onion->walls = NEW_ARRAY(onion->sketch->arena, Box, onion->layers + 1);
    for (int layer = 0; layer <= onion->layers; layer++) {
        onion->walls[layer] =
            (Box){depths[WEST][layer], depths[NORTH][layer], grid->width - 1 - depths[EAST][layer],
                  grid->height - 1 - depths[SOUTH][layer]};
        Cell inside = layer == onion->layers ? CELL_HEART : CELL_FLOOR;
        grid_room(grid, onion->walls[layer], layer == 0 ? CELL_PORCH : inside);
    }
}

static int draw_side(const Onion *onion)
{
    int sides[SIDES];
    int count = 0;
    for (int side = 0; side < SIDES; side++) {
        if (has_side(onion, side)) {
            sides[count++] = side;
        }
    }
    return sides[random_below(onion->sketch->random, count)];
}

// The square on one side of `wall` that is level with `point`.
static Point on_side(Box wall, int side, Point point)
{
    if (side == WEST || side == EAST) {
        return (Point){side == WEST ? wall.left : wall.right, point.y};
    }
    return (Point){point.x, side == NORTH ? wall.top : wall.bottom};
}

static Point draw_point_within(Random *random, Box wall)
{
    int x = random_between(random, wall.left + 1, wall.right - 1);
    int y = random_between(random, wall.top + 1, wall.bottom - 1);
    return (Point){x, y};
}

// The best of a few, so that a player has to walk round each layer.
static Point draw_door_away_from(const Onion *onion, Box wall, Point last)
{
    Point best = last;
    int farthest = -1;
    for (int i = 0; i < DOOR_CANDIDATES; i++) {
        int side = draw_side(onion);
        Point door = on_side(wall, side, draw_point_within(onion->sketch->random, wall));
        int distance = abs(door.x - last.x) + abs(door.y - last.y);
        if (distance > farthest) {
            best = door;
            farthest = distance;
        }
    }
    return best;
}

static void open_doors(const Onion *onion)
{
    int side = draw_side(onion);
    Point door = draw_point_within(onion->sketch->random, onion->walls[onion->layers]);
    for (int layer = 1; layer <= onion->layers; layer++) {
        bool in_line = onion->options & DOORS_IN_LINE;
        door = in_line ? on_side(onion->walls[layer], side, door)
                       : draw_door_away_from(onion, onion->walls[layer], door);
        grid_set(&onion->sketch->grid, door.x, door.y, CELL_DOOR);
    }
}

static void cut_into_rooms(const Onion *onion)
{
    Sketch *sketch = onion->sketch;
    for (int layer = 1; layer <= onion->layers; layer++) {
        Box wall = onion->walls[layer];
        int walls = 2 + (wall.right - wall.left + wall.bottom - wall.top) / 12;
        for (int i = 0; i < walls; i++) {
            int side = draw_side(onion);
            Point root = on_side(wall, side, draw_point_within(sketch->random, wall));
            int outside = grid_square(&sketch->grid, root.x, root.y) + sketch->grid.steps[side];
            sketch_cross_wall(sketch, outside, side >= NORTH ? SOUTH : EAST);
        }
    }
}

static void draw_onion(Sketch *sketch)
{
    const Shape *shape = sketch->shape;
    Onion onion = {sketch, shape->options1 ? shape->options1 : draw_options(sketch->random),
                   shape->options2, NULL};
    sketch->no_outer_wall = onion.options & NO_OUTER_WALL;
    if (onion.options & EMPTY_HALL) {
        grid_room(&sketch->grid, grid_box(&sketch->grid), CELL_FLOOR);
        PUSH(sketch->arena, sketch->rooms, box_inset(grid_box(&sketch->grid), 1));
        return;
    }
    if (!onion.layers) {
        onion.layers = draw_layer_count(&onion);
    }
    build_walls(&onion);
    open_doors(&onion);
    if (random_one_in(sketch->random, 3)) {
        cut_into_rooms(&onion);
        sketch_find_rooms(sketch);
    } else {
        PUSH(sketch->arena, sketch->rooms, box_inset(onion.walls[onion.layers], 1));
    }
}

const Layout ONION = {
    .name = "onion",
    .draw = draw_onion,
    .most_options1 = 127,
    .least_sketch = least_sketch,
    .describe_options = describe_options,
    .hoard_at_way_on = true,
};
