// #####################   Crawlers walk over open floor and leave wall behind them, with babies
// #......#........#...#   that branch off in later generations. Early ones are long-lived and keep
// #......#..#..#..#...#   a wide gap; late ones fill in. A wall touches others only at its root,
// #..#####........#...#   so no floor is ever shut off. Some babies hop instead, and leave a row
// #..#.......###......#   of columns. Pyramids stand there from the start.
// #..#..##...###...####
// #......#...###......#
// #......#............#
// #####################
#include "core/boxes.h"
#include "stages/layout/sketch.h"

enum { SECOND_BABY_PERCENT = 50, SIDE_BABY_PERCENT = 60, AIMLESS_PERCENT = 50 };
enum { MOST_HOPS = 7, LONGEST_HOP = 5, PYRAMID_PLOT = 16, PYRAMID_SITES_TRIED = 4 };
// The border that each start from it serves, and the area for each start in the open.
enum { BORDER_PER_START = 45, AREA_PER_ISLAND = 900 };
enum { NO_AIM = SIDES };

typedef struct {
    int step, gap, lifetime;
} Breed;

// By generation. Later ones are like the last.
static const Breed BREEDS[] = {{8, 5, 12}, {6, 4, 10}, {5, 3, 10}, {4, 3, 8},
                               {4, 2, 8},  {3, 2, 8},  {3, 1, 8}};

typedef struct {
    Point at;
    int heading, aim, age;
} Crawler;

typedef LIST(Crawler) Crawlers;

typedef struct {
    Sketch *sketch;
    int least_gap, widest_gap;
    int generation, generations;
    Crawlers *unborn; // by generation
    Breed breed;      // of the generation that is alive
} Colony;

// How many rows ahead are open for the gap on both sides, up to as many as a step can use.
static int room_ahead(const Colony *colony, Point at, int heading)
{
    const Grid *grid = &colony->sketch->grid;
    int gap = colony->breed.gap;
    int along = crossing_side(heading);
    Box row = box_extend(box_extend(box_at(at), along, gap), opposite_side(along), gap);
    int rows = 0;
    while (rows < colony->breed.step + gap) {
        row = box_beside(row, heading, 1);
        if (!box_is_floor(grid, row)) {
            break;
        }
        rows++;
    }
    return rows;
}

// Builds on the square `distance` ahead, and moves there.
static void build_ahead(Colony *colony, Crawler *crawler, int distance)
{
    Grid *grid = &colony->sketch->grid;
    int square =
        grid_square(grid, crawler->at.x, crawler->at.y) + distance * grid->steps[crawler->heading];
    grid->cells[square] = CELL_WALL;
    colony->sketch->generations[square] = (uint8_t)colony->generation;
    crawler->at = grid_point(grid, square);
}

static void bear(Colony *colony, Point at, int heading, int percent)
{
    static const int DELAYS[] = {1, 1, 1, 2, 4};
    Random *random = colony->sketch->random;
    if (!random_percent(random, percent)) {
        return;
    }
    int generation = colony->generation + DELAYS[random_below(random, COUNT_OF(DELAYS))];
    int aim = random_percent(random, AIMLESS_PERCENT) ? NO_AIM : heading;
    if (generation < colony->generations) {
        PUSH(colony->sketch->arena, colony->unborn[generation], (Crawler){at, heading, aim, 0});
    }
}

// Back to its aim if it has left it, else either way: at random, or to where there is more room.
static int choose_turn(Colony *colony, const Crawler *crawler, bool blocked)
{
    int one = crossing_side(crawler->heading);
    int other = opposite_side(one);
    if (crawler->aim == one || crawler->aim == other) {
        return crawler->aim;
    }
    int lead = 0;
    if (blocked || random_one_in(colony->sketch->random, 2)) {
        lead = room_ahead(colony, crawler->at, one) - room_ahead(colony, crawler->at, other);
    }
    return lead > 0 || (lead == 0 && random_one_in(colony->sketch->random, 2)) ? one : other;
}

// False once it has died.
static bool crawl(Colony *colony, Crawler *crawler)
{
    Sketch *sketch = colony->sketch;
    int heading = crawler->heading;
    int length = room_ahead(colony, crawler->at, heading) - colony->breed.gap;
    // A stub of one square would only clutter the wall that it stood on.
    if (length < (crawler->age ? 1 : 2)) {
        if (!crawler->age) {
            return false;
        }
        crawler->heading = choose_turn(colony, crawler, true);
        return room_ahead(colony, crawler->at, crawler->heading) > colony->breed.gap + 1;
    }
    for (int i = 0; i < length; i++) {
        build_ahead(colony, crawler, 1);
    }
    if (random_percent(sketch->random, shape_setting(sketch->shape, KEY_TWISTINESS))) {
        crawler->heading = choose_turn(colony, crawler, false);
        bear(colony, crawler->at, opposite_side(crawler->heading), 100);
        bear(colony, crawler->at, heading, SECOND_BABY_PERCENT);
    } else {
        bear(colony, crawler->at, crossing_side(heading), SIDE_BABY_PERCENT);
        bear(colony, crawler->at, opposite_side(crossing_side(heading)), SIDE_BABY_PERCENT);
    }
    return ++crawler->age < colony->breed.lifetime;
}

static void hop(Colony *colony, Crawler jumper)
{
    int gap = max_int(colony->least_gap, min_int(colony->breed.gap, LONGEST_HOP - 1));
    for (int hops = 0; hops < MOST_HOPS; hops++) {
        Box landing =
            box_edge(box_beside(box_at(jumper.at), jumper.heading, gap + 1), jumper.heading, 1);
        if (!box_is_floor(&colony->sketch->grid, box_inset(landing, -gap))) {
            return;
        }
        build_ahead(colony, &jumper, gap + 1);
    }
}

static Point draw_point(Sketch *sketch, Box box)
{
    int x = random_between(sketch->random, box.left, box.right);
    return (Point){x, random_between(sketch->random, box.top, box.bottom)};
}

// These break up the dull walk round the edge.
static void start_from_border(Colony *colony, Crawlers *crawlers)
{
    Sketch *sketch = colony->sketch;
    Box whole = grid_box(&sketch->grid);
    for (int side = 0; side < SIDES; side++) {
        int starts = 1 + box_depth(whole, crossing_side(side)) / BORDER_PER_START;
        // The last generation is the last chance to fill what is left.
        starts *= colony->generation + 1 == colony->generations ? 4 : 1;
        for (int i = 0; i < starts; i++) {
            Point at = draw_point(sketch, box_edge(whole, side, 1));
            PUSH(sketch->arena, *crawlers,
                 (Crawler){at, opposite_side(side), opposite_side(side), 0});
        }
    }
}

// Pairs that set out back to back. They give a large level its skeleton, and every level loops.
static void start_in_the_open(Colony *colony, Crawlers *crawlers)
{
    Sketch *sketch = colony->sketch;
    Grid *grid = &sketch->grid;
    for (int i = grid->width * grid->height / AREA_PER_ISLAND; i > 0; i--) {
        Crawler first = {.at = draw_point(sketch, grid_box(grid)), .aim = NO_AIM, .age = 1};
        first.heading = random_below(sketch->random, SIDES);
        if (box_is_floor(grid, box_inset(box_at(first.at), -colony->breed.gap - 1))) {
            build_ahead(colony, &first, 0);
            PUSH(sketch->arena, *crawlers, first);
            first.heading = opposite_side(first.heading);
            PUSH(sketch->arena, *crawlers, first);
        }
    }
}

static void run_generation(Colony *colony)
{
    Sketch *sketch = colony->sketch;
    colony->breed = BREEDS[min_int(colony->generation, COUNT_OF(BREEDS) - 1)];
    colony->breed.gap = clamp_int(colony->breed.gap, colony->least_gap, colony->widest_gap);
    Crawlers born = colony->unborn[colony->generation];
    Crawlers live = {0};
    int columns = shape_setting(sketch->shape, KEY_COLUMNS);
    for (size_t i = 0; i < born.count; i++) {
        if (random_percent(sketch->random, columns)) {
            hop(colony, born.items[i]);
        } else {
            PUSH(sketch->arena, live, born.items[i]);
        }
    }
    start_in_the_open(colony, &live);
    start_from_border(colony, &live);
    while (live.count) {
        size_t survivors = 0;
        for (size_t i = 0; i < live.count; i++) {
            if (crawl(colony, &live.items[i])) {
                live.items[survivors++] = live.items[i];
            }
        }
        live.count = survivors;
    }
}

static void raise_pyramids(Colony *colony)
{
    Sketch *sketch = colony->sketch;
    Grid *grid = &sketch->grid;
    int percent = shape_setting(sketch->shape, KEY_PYRAMIDS);
    int largest = clamp_int(min_int(grid->width, grid->height) / 10, 1, 3);
    for (int plots = grid->width * grid->height / (PYRAMID_PLOT * PYRAMID_PLOT); plots > 0;
         plots--) {
        for (int tries = random_percent(sketch->random, percent) ? PYRAMID_SITES_TRIED : 0;
             tries > 0; tries--) {
            int radius = random_between(sketch->random, 1, largest);
            Box pyramid = box_inset(box_at(draw_point(sketch, grid_box(grid))), -radius);
            if (box_is_floor(grid, box_inset(pyramid, -colony->least_gap))) {
                grid_fill(grid, pyramid, CELL_WALL);
                break;
            }
        }
    }
}

static void draw_wall_crawler(Sketch *sketch)
{
    Grid *grid = &sketch->grid;
    int narrower = min_int(grid->width, grid->height);
    Colony colony = {
        .sketch = sketch,
        .least_gap = min_int(shape_setting(sketch->shape, KEY_CORRIDOR_WIDTH), (narrower - 3) / 2),
        .generations = shape_setting(sketch->shape, KEY_GENERATIONS),
    };
    colony.widest_gap = max_int(colony.least_gap, narrower / 6);
    colony.unborn = NEW_ARRAY(sketch->arena, Crawlers, colony.generations);
    sketch->generations = NEW_ARRAY(sketch->arena, uint8_t, grid->size);
    grid_room(grid, grid_box(grid), CELL_FLOOR);
    raise_pyramids(&colony);
    for (; colony.generation < colony.generations; colony.generation++) {
        run_generation(&colony);
    }
}

static const LayoutSetting SETTINGS[] = {
    {KEY_CORRIDOR_WIDTH, 2, 2, false}, {KEY_TWISTINESS, 30, 30, false},
    {KEY_GENERATIONS, 8, 12, false},   {KEY_COLUMNS, 10, 10, false},
    {KEY_PYRAMIDS, 25, 25, false},
};

const Layout WALL_CRAWLER = {
    .name = "wallcrawler",
    .draw = draw_wall_crawler,
    .settings = SETTINGS,
    .setting_count = COUNT_OF(SETTINGS),
};
