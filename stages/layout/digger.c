// ###################   A hall is dug in the middle. Then each wall that is open on one face gets
// #....#########...##   its turn at a room or corridor, which is dug if it fits. That makes a
// #....+...#####...##   starfish, with every path through the hall, so some rooms tunnel on to
// #....###+######+###   another arm. Corridors that came to nothing are filled in.
// ##+###.......+..###
// ##.###.......######
// ##...+.......+...##
// ##############...##
// ###################
#include "core/boxes.h"
#include "stages/layout/sketch.h"

enum { SHORTEST_CORRIDOR = 3, LONGEST_CORRIDOR = 8, LONGEST_TUNNEL = 7 };
enum { ROOM_OFF_ROOM_PERCENT = 30, ROOM_OFF_CORRIDOR_PERCENT = 75, DOOR_PERCENT = 70 };
// A tunnel between features fewer steps apart than this would save no walk.
enum { CLOSE_KIN = 4 };
// A sketch narrower than this has space for rooms of 2x2 only.
enum { CRAMPED_SKETCH = 14 };

typedef struct {
    Box box;
    int parent, depth; // in the tree of features; the hall is the first
    bool is_room;
} Feature;

// A wall square on a feature's rim.
typedef struct {
    Point at;
    int side, feature;
} Spot;

typedef struct {
    Sketch *sketch;
    int least_room, largest_room;
    LIST(Feature) features;
    LIST(Spot) spots;
    int *feature_at;
    Squares doorways;
} Digger;

static void add_feature(Digger *digger, Feature feature)
{
    Arena *arena = digger->sketch->arena;
    Grid *grid = &digger->sketch->grid;
    int number = (int)digger->features.count;
    PUSH(arena, digger->features, feature);
    if (feature.is_room) {
        PUSH(arena, digger->sketch->rooms, feature.box);
    }
    grid_fill(grid, feature.box, CELL_FLOOR);
    for (int y = feature.box.top; y <= feature.box.bottom; y++) {
        for (int x = feature.box.left; x <= feature.box.right; x++) {
            digger->feature_at[grid_square(grid, x, y)] = number;
        }
    }
    for (int side = 0; side < SIDES; side++) {
        // One spot for every few squares of wall is as many as could be used.
        Box wall = box_beside(feature.box, side, 1);
        int length = box_depth(wall, crossing_side(side));
        for (int i = random_below(digger->sketch->random, min_int(length, 3)); i < length; i += 3) {
            Point at = {wall.left + (side < NORTH ? 0 : i), wall.top + (side < NORTH ? i : 0)};
            PUSH(arena, digger->spots, (Spot){at, side, number});
        }
    }
}

static int draw_room_side(Digger *digger, int side)
{
    int space = box_depth(grid_box(&digger->sketch->grid), side);
    return random_between(digger->sketch->random, digger->least_room,
                          clamp_int(space / 3, digger->least_room, digger->largest_room));
}

static Box draw_room(Digger *digger, Spot spot)
{
    int along = crossing_side(spot.side);
    int depth = draw_room_side(digger, spot.side);
    int length = draw_room_side(digger, along);
    int before = random_below(digger->sketch->random, length);
    Box room = box_beside(box_at(spot.at), spot.side, depth);
    return box_extend(box_extend(room, along, length - 1 - before), opposite_side(along), before);
}

// The border cuts a feature short, so that the rock along it is used too.
static bool try_feature(Digger *digger, Spot spot, Box box, bool is_room)
{
    Grid *grid = &digger->sketch->grid;
    box = (Box){max_int(box.left, 1), max_int(box.top, 1), min_int(box.right, grid->width - 2),
                min_int(box.bottom, grid->height - 2)};
    bool large_enough = is_room ? min_int(box_width(box), box_height(box)) >= digger->least_room
                                : box_depth(box, spot.side) >= 2;
    if (!large_enough || !box_is_wall(grid, box_inset(box, -1))) {
        return false;
    }
    Feature parent = digger->features.items[spot.feature];
    int doorway = grid_square(grid, spot.at.x, spot.at.y);
    grid->cells[doorway] = CELL_FLOOR;
    digger->feature_at[doorway] = spot.feature;
    if (is_room || parent.is_room) {
        PUSH(digger->sketch->arena, digger->doorways, doorway);
    }
    add_feature(digger, (Feature){box, spot.feature, parent.depth + 1, is_room});
    return true;
}

static void dig_at(Digger *digger, Spot spot)
{
    Sketch *sketch = digger->sketch;
    Box ahead = box_beside(box_at(spot.at), spot.side, LONGEST_CORRIDOR);
    // Untouched rock is always entered, or the digging could die out with half the level left.
    bool is_frontier =
        box_is_wall(&sketch->grid, box_inset(ahead, -1)) || digger->features.count < CLOSE_KIN;
    if (!is_frontier &&
        random_percent(sketch->random, shape_setting(sketch->shape, KEY_SPARSENESS))) {
        return;
    }
    bool off_room = digger->features.items[spot.feature].is_room;
    if (random_percent(sketch->random,
                       off_room ? ROOM_OFF_ROOM_PERCENT : ROOM_OFF_CORRIDOR_PERCENT) &&
        (try_feature(digger, spot, draw_room(digger, spot), true) || !is_frontier)) {
        return;
    }
    int length = random_between(sketch->random, SHORTEST_CORRIDOR, LONGEST_CORRIDOR);
    if (digger->least_room < SHORTEST_CORRIDOR &&
        try_feature(digger, spot, draw_room(digger, spot), true)) {
        return;
    }
    if (try_feature(digger, spot, box_beside(box_at(spot.at), spot.side, length), false)) {
        // A room at its end has the first claim on the rock there.
        int number = (int)digger->features.count - 1;
        Box end = box_beside(digger->features.items[number].box, spot.side, 1);
        Spot onward = {{end.left, end.top}, spot.side, number};
        try_feature(digger, onward, draw_room(digger, onward), true);
    }
}

static Box draw_hall(Digger *digger)
{
    const Grid *grid = &digger->sketch->grid;
    int largest = digger->largest_room + 2;
    int width = clamp_int(grid->width / 4, digger->least_room, largest);
    int height = clamp_int(grid->height / 4, digger->least_room, largest);
    // In the smallest sketches it stands aside, to leave space for one more room.
    int left = min_int((grid->width - width) / 2, grid->width - 2 - width - digger->least_room);
    int top = min_int((grid->height - height) / 2, grid->height - 2 - height - digger->least_room);
    return (Box){left, top, left + width - 1, top + height - 1};
}

static bool are_close_kin(const Digger *digger, int one, int other)
{
    const Feature *features = digger->features.items;
    for (int steps = 1; steps < CLOSE_KIN && one != other; steps++) {
        if (features[one].depth > features[other].depth) {
            one = features[one].parent;
        } else {
            other = features[other].parent;
        }
    }
    return one == other;
}

// Digs straight on from a feature's rim, if that leads cleanly to a distant relation.
static bool try_tunnel(Digger *digger, int feature, int mouth, int side)
{
    Grid *grid = &digger->sketch->grid;
    int step = grid->steps[side];
    int aside = grid->steps[crossing_side(side)];
    int end = mouth;
    for (int length = 0; grid->cells[end] == CELL_WALL; end += step, length++) {
        if (length == LONGEST_TUNNEL || grid_is_open(grid, end - aside) ||
            grid_is_open(grid, end + aside)) {
            return false;
        }
    }
    if (end == mouth || !grid_is_open(grid, end) ||
        are_close_kin(digger, feature, digger->feature_at[end])) {
        return false;
    }
    for (int square = mouth; square != end; square += step) {
        grid->cells[square] = CELL_FLOOR;
        digger->feature_at[square] = feature;
    }
    PUSH(digger->sketch->arena, digger->doorways, mouth);
    return true;
}

static void dig_loop(Digger *digger, int feature)
{
    int first = random_below(digger->sketch->random, SIDES);
    for (int turn = 0; turn < SIDES; turn++) {
        int side = (first + turn) % SIDES;
        Box wall = box_beside(digger->features.items[feature].box, side, 1);
        for (int y = wall.top; y <= wall.bottom; y++) {
            for (int x = wall.left; x <= wall.right; x++) {
                if (try_tunnel(digger, feature, grid_square(&digger->sketch->grid, x, y), side)) {
                    return;
                }
            }
        }
    }
}

static void fill_dead_ends(Grid *grid)
{
    for (int start = 0; start < grid->size; start++) {
        for (int square = start; grid_is_open(grid, square);) {
            int ways = 0;
            int next = square;
            for (int side = 0; side < SIDES; side++) {
                if (grid_is_open(grid, square + grid->steps[side])) {
                    next = square + grid->steps[side];
                    ways++;
                }
            }
            if (ways != 1) {
                break;
            }
            grid->cells[square] = CELL_WALL;
            square = next;
        }
    }
}

static void draw_digger(Sketch *sketch)
{
    Grid *grid = &sketch->grid;
    Digger digger = {
        .sketch = sketch,
        .least_room = min_int(grid->width, grid->height) < CRAMPED_SKETCH ? 2 : 3,
        .largest_room = shape_setting(sketch->shape, KEY_ROOM_SIZE),
        .feature_at = NEW_ARRAY(sketch->arena, int, grid->size),
    };
    add_feature(&digger, (Feature){.box = draw_hall(&digger), .is_room = true});
    while (digger.spots.count) {
        Spot *drawn = &digger.spots.items[random_below(sketch->random, (int)digger.spots.count)];
        Spot spot = *drawn;
        *drawn = digger.spots.items[--digger.spots.count];
        dig_at(&digger, spot);
    }
    int loops = shape_setting(sketch->shape, KEY_LOOPS);
    for (size_t i = 1; i < digger.features.count; i++) {
        if (digger.features.items[i].is_room && random_percent(sketch->random, loops)) {
            dig_loop(&digger, (int)i);
        }
    }
    fill_dead_ends(grid);
    for (size_t i = 0; i < digger.doorways.count; i++) {
        if (random_percent(sketch->random, DOOR_PERCENT)) {
            sketch_try_door(sketch, digger.doorways.items[i]);
        }
    }
}

static const LayoutSetting SETTINGS[] = {
    {KEY_ROOM_SIZE, 7, 9, false},
    {KEY_SPARSENESS, 10, 10, false},
    {KEY_LOOPS, 35, 35, false},
};

const Layout DIGGER = {
    .name = "digger",
    .draw = draw_digger,
    .may_flip = true,
    .settings = SETTINGS,
    .setting_count = COUNT_OF(SETTINGS),
};
