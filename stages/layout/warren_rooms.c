// Places a warren's rooms by score, and hangs their doors.
#include "stages/layout/warren.h"

// In nodes.
enum { LEAST_ROOM = 2, LARGEST_ROOM = 13, WINDOW = 6, LONGEST_TAIL = 6 };
// The places that cover one node, a room at the last of them, the rims and a row of zeros.
enum { TABLE_SIDE = 2 * LARGEST_ROOM + 3 };
// What a node costs a room that covers it, or has it on its rim.
enum { COVERED_PASSAGE = 3, COVERED_TAIL = -3, COVERED_ROOM = 100000 };
enum { RIM_PASSAGE = 1, RIM_ROOM = 6 };

// The grid's zones, borrowed. The tail is that of the dead end which a room is being fitted to.
enum { CELL_TAIL = CELL_PORCH, CELL_ROOM = CELL_HEART };

// The last nodes of a dead end.
typedef struct {
    int nodes[LONGEST_TAIL];
    int length, bends;
} Tail;

static Tail find_tail(const Warren *warren, int node)
{
    Tail tail = {0};
    int heading = only_opening(warren, node, SIDES);
    while (tail.length < LONGEST_TAIL && heading != SIDES &&
           warren->grid->cells[node] != CELL_ROOM) {
        tail.nodes[tail.length++] = node;
        node += 2 * warren->grid->steps[heading];
        int next = only_opening(warren, node, opposite_side(heading));
        tail.bends += next != heading && next != SIDES;
        heading = next;
    }
    return tail;
}

static void paint_tail(Warren *warren, const Tail *tail, uint8_t paint)
{
    for (int i = 0; i < tail->length; i++) {
        uint8_t *cell = &warren->grid->cells[tail->nodes[i]];
        *cell = *cell == CELL_ROOM ? CELL_ROOM : paint;
    }
}

// The twistiest last.
static Squares rank_dead_ends(Warren *warren)
{
    Squares by_bends[LONGEST_TAIL + 1] = {{0}};
    Squares ends = find_dead_ends(warren);
    for (size_t i = 0; i < ends.count; i++) {
        int bends = find_tail(warren, ends.items[i]).bends;
        PUSH(warren->sketch->arena, by_bends[bends], ends.items[i]);
    }
    ends.count = 0;
    for (int bends = 0; bends <= LONGEST_TAIL; bends++) {
        for (size_t i = 0; i < by_bends[bends].count; i++) {
            PUSH(warren->sketch->arena, ends, by_bends[bends].items[i]);
        }
    }
    return ends;
}

// Summed-area tables: each entry is the cost of all the window's nodes above and left of it.
typedef struct {
    int covered[TABLE_SIDE][TABLE_SIDE], rim[TABLE_SIDE][TABLE_SIDE];
} Costs;

static void tabulate(const Warren *warren, Box window, Costs *costs)
{
    static const int COVERED[] = {
        [CELL_FLOOR] = COVERED_PASSAGE, [CELL_TAIL] = COVERED_TAIL, [CELL_ROOM] = COVERED_ROOM};
    static const int RIM[] = {
        [CELL_FLOOR] = RIM_PASSAGE, [CELL_TAIL] = RIM_PASSAGE, [CELL_ROOM] = RIM_ROOM};
    memset(costs->covered[0], 0, sizeof costs->covered[0]);
    memset(costs->rim[0], 0, sizeof costs->rim[0]);
    for (int y = 1; y <= box_height(window); y++) {
        int covered = costs->covered[y][0] = 0;
        int rim = costs->rim[y][0] = 0;
        for (int x = 1; x <= box_width(window); x++) {
            Point at = {window.left + x - 1, window.top + y - 1};
            if (box_contains(warren->nodes, at)) {
                uint8_t cell = warren->grid->cells[node_square(warren, at.x, at.y)];
                covered += COVERED[cell];
                rim += RIM[cell];
            }
            costs->covered[y][x] = costs->covered[y - 1][x] + covered;
            costs->rim[y][x] = costs->rim[y - 1][x] + rim;
        }
    }
}

static int table_sum(int table[TABLE_SIDE][TABLE_SIDE], int x, int y, int width, int height)
{
    return table[y + height][x + width] - table[y][x + width] - table[y + height][x] + table[y][x];
}

// The cheapest room of this size with its first node in `corners`. It touches what is dug, and
// covers no other room.
static bool find_site(Warren *warren, Box corners, Size size, Box *site)
{
    corners = (Box){max_int(corners.left, 0), max_int(corners.top, 0),
                    min_int(corners.right, warren->nodes.right + 1 - size.width),
                    min_int(corners.bottom, warren->nodes.bottom + 1 - size.height)};
    Costs costs;
    Box window = {corners.left - 1, corners.top - 1, corners.right + size.width,
                  corners.bottom + size.height};
    tabulate(warren, window, &costs);
    int least = COVERED_ROOM / 2;
    int ties = 0;
    for (int y = 1; y <= box_height(corners); y++) {
        for (int x = 1; x <= box_width(corners); x++) {
            int inside = table_sum(costs.rim, x, y, size.width, size.height);
            int rim = table_sum(costs.rim, x - 1, y, size.width + 2, size.height) +
                      table_sum(costs.rim, x, y - 1, size.width, size.height + 2) - 2 * inside;
            int cost = rim + table_sum(costs.covered, x, y, size.width, size.height);
            if (cost > least || rim + inside == 0) {
                continue;
            }
            ties = cost < least ? 1 : ties + 1;
            least = cost;
            if (random_one_in(warren->sketch->random, ties)) {
                Point at = {window.left + x, window.top + y};
                *site = (Box){at.x, at.y, at.x + size.width - 1, at.y + size.height - 1};
            }
        }
    }
    return ties > 0;
}

static void dig_room(Warren *warren, Box site)
{
    Sketch *sketch = warren->sketch;
    Grid *grid = warren->grid;
    Point origin = warren->origin;
    Box room = {origin.x + 2 * site.left, origin.y + 2 * site.top, origin.x + 2 * site.right,
                origin.y + 2 * site.bottom};
    grid_fill(grid, room, (Cell)CELL_ROOM);
    PUSH(sketch->arena, sketch->rooms, room);
    Squares spots = {0};
    int doors = 0;
    for (int side = 0; side < SIDES; side++) {
        Box wall = box_beside(room, side, 1);
        for (int y = wall.top; y <= wall.bottom; y += 2) {
            for (int x = wall.left; x <= wall.right; x += 2) {
                int square = grid_square(grid, x, y);
                if (grid_is_open(grid, square)) {
                    grid->cells[square] = CELL_DOOR;
                    doors++;
                } else if (grid_is_open(grid, square + grid->steps[side])) {
                    PUSH(sketch->arena, spots, square);
                }
            }
        }
    }
    int wanted = 1 + random_percent(sketch->random, shape_setting(sketch->shape, KEY_LOOPS));
    for (; doors < wanted && spots.count; doors++) {
        grid->cells[squares_take(&spots, sketch->random)] = CELL_DOOR;
    }
}

// Tries smaller and smaller rooms, with their first node in `place`, or else covering it.
static bool place_room(Warren *warren, Box place, bool covering)
{
    Sketch *sketch = warren->sketch;
    int largest = (shape_setting(sketch->shape, KEY_ROOM_SIZE) + 1) / 2;
    int widest = clamp_int(box_width(warren->nodes) / 2, LEAST_ROOM, largest);
    int tallest = clamp_int(box_height(warren->nodes) / 2, LEAST_ROOM, largest);
    Size size;
    size.width = random_between(sketch->random, LEAST_ROOM, widest);
    size.height = random_between(sketch->random, LEAST_ROOM, tallest);
    size = (Size){clamp_int(size.height / 2 + 1, size.width, widest),
                  clamp_int(size.width / 2 + 1, size.height, tallest)};
    while (min_int(size.width, size.height) >= LEAST_ROOM) {
        Box corners = place;
        corners.left -= covering ? size.width - 1 : 0;
        corners.top -= covering ? size.height - 1 : 0;
        Box site = {0};
        if (find_site(warren, corners, size, &site)) {
            dig_room(warren, site);
            return true;
        }
        size = size.width > size.height ? (Size){size.width - 1, size.height}
                                        : (Size){size.width, size.height - 1};
    }
    return false;
}

static bool place_on_dead_end(Warren *warren, Squares *ends)
{
    while (ends->count) {
        int node = ends->items[--ends->count];
        Tail tail = find_tail(warren, node);
        if (!tail.length) {
            continue;
        }
        Point at = grid_point(warren->grid, node);
        at = (Point){(at.x - warren->origin.x) / 2, (at.y - warren->origin.y) / 2};
        paint_tail(warren, &tail, CELL_TAIL);
        bool placed = place_room(warren, box_at(at), true);
        paint_tail(warren, &tail, CELL_FLOOR);
        if (placed) {
            return true;
        }
    }
    return false;
}

// Scoring one window for a room keeps the work in step with the area. A full window is dropped.
void place_warren_rooms(Warren *warren)
{
    Sketch *sketch = warren->sketch;
    int width = box_width(warren->nodes);
    int height = box_height(warren->nodes);
    int across = (width + WINDOW - 1) / WINDOW;
    int down = (height + WINDOW - 1) / WINDOW;
    LIST(Box) windows = {0};
    for (int y = 0; y < down; y++) {
        for (int x = 0; x < across; x++) {
            PUSH(sketch->arena, windows,
                 (Box){x * width / across, y * height / down, (x + 1) * width / across - 1,
                       (y + 1) * height / down - 1});
        }
    }
    Squares ends = rank_dead_ends(warren);
    int on_dead_ends = shape_setting(sketch->shape, KEY_DEAD_END_ROOMS);
    for (int left = shape_setting(sketch->shape, KEY_ROOM_COUNT); left > 0; left--) {
        bool placed =
            random_percent(sketch->random, on_dead_ends) && place_on_dead_end(warren, &ends);
        while (!placed && windows.count) {
            Box *window = &windows.items[random_below(sketch->random, (int)windows.count)];
            placed = place_room(warren, *window, false);
            *window = placed ? *window : windows.items[--windows.count];
        }
        if (!placed) {
            return;
        }
    }
}
