// Turns a draft into squares.
//
//     #######   #######     Rooms and the middle lines of corridors are cut first. Each corridor
//     #.....#####.....#     is then widened, lane by lane, wherever it would touch nothing but
//     #.....##........#     itself and the room that it leads to. Its neck (n) stays narrow. Last,
//     #.....n.........#     generated rooms take a shape that suits their doorways.
//     #.....##........#
//     #################
#include "stages/layout/graph/methods.h"

typedef struct {
    const Commission *job;
    const Draft *draft;
    Arena *arena;
    GraphLayout *layout;
    Point offset; // from the draft to the grid
    // By square, and only if corridors are wide: 1 more than the number of a room or, after all
    // rooms, of a link; or KEPT.
    int *owners;
} Carver;

enum { NOBODY = 0, KEPT = -1 };

typedef LIST(int) CarvedSquares;

static Box on_grid(const Carver *carver, Box box)
{
    return box_moved(box, carver->offset.x, carver->offset.y);
}

static void carve_room(const Carver *carver, int room)
{
    Plot plot = carver->draft->plots[room];
    Box box = on_grid(carver, plot.box);
    LaidRoom *laid = &carver->layout->rooms[room];
    *laid = (LaidRoom){box, box, 0};
    if (!plot.pose) {
        grid_fill(&carver->layout->grid, box, CELL_FLOOR);
        return;
    }
    const RoomOutline *outline = &carver->job->asked->rooms[room].outlines[plot.pose->outline];
    *laid = (LaidRoom){box, {box.right, box.bottom, box.left, box.top}, plot.pose->outline};
    for (int y = box.top; y <= box.bottom; y++) {
        for (int x = box.left; x <= box.right; x++) {
            if (outline_has_floor(outline, (Point){x - box.left, y - box.top})) {
                grid_set(&carver->layout->grid, x, y, CELL_FLOOR);
                laid->floor = box_round_both(laid->floor, (Box){x, y, x, y});
            }
        }
    }
}

static void carve_square(const Carver *carver, CarvedSquares *squares, Point at)
{
    Grid *grid = &carver->layout->grid;
    int square = grid_square(grid, at.x + carver->offset.x, at.y + carver->offset.y);
    grid->cells[square] = CELL_FLOOR;
    PUSH(carver->arena, *squares, square);
}

// Opens the way between a hand-made room's floor and its mouth at `end`.
static void carve_stub(const Carver *carver, CarvedSquares *squares, int room, Point end,
                       bool outward)
{
    Plot plot = carver->draft->plots[room];
    Point at = {end.x - plot.box.left, end.y - plot.box.top};
    for (size_t i = 0; plot.pose && i < plot.pose->mouths.count; i++) {
        const Mouth *mouth = &plot.pose->mouths.items[i];
        for (size_t step = 0; same_point(mouth->at, at) && step < mouth->stub.count; step++) {
            Point in = mouth->stub.items[outward ? step : mouth->stub.count - 1 - step];
            carve_square(carver, squares, (Point){plot.box.left + in.x, plot.box.top + in.y});
        }
    }
}

static void carve_link(const Carver *carver, int link)
{
    const Points *line = &carver->draft->lines[link];
    GraphEdge ends = carver->job->graph.edges[link];
    Point at = line->items[0];
    Point end = line->items[line->count - 1];
    CarvedSquares squares = {0};
    carve_stub(carver, &squares, ends.one, at, true);
    int neck = (int)squares.count;
    for (size_t i = 1; i < line->count; i++) {
        int side = side_toward(at, line->items[i]);
        while (!same_point(at, line->items[i])) {
            at = point_toward(at, side, 1);
            if (!same_point(at, end)) {
                carve_square(carver, &squares, at);
            }
        }
    }
    carve_stub(carver, &squares, ends.other, end, false);
    carver->layout->links[link] = (LaidLink){squares.items, (int)squares.count, neck,
                                             side_toward(line->items[0], line->items[1])};
}

static void own_box(const Carver *carver, Box box, int owner)
{
    for (int y = box.top; y <= box.bottom; y++) {
        for (int x = box.left; x <= box.right; x++) {
            carver->owners[grid_square(&carver->layout->grid, x, y)] = owner;
        }
    }
}

static int link_owner(const Carver *carver, int link)
{
    return carver->job->graph.vertex_count + link + 1;
}

static void note_owners(Carver *carver)
{
    const Commission *job = carver->job;
    carver->owners = NEW_ARRAY(job->arena, int, carver->layout->grid.size);
    for (int link = 0; link < job->graph.edge_count; link++) {
        const LaidLink *laid = &carver->layout->links[link];
        // The last square of the neck may be touched, though only at its corners.
        int last_of_neck = laid->neck + neck_length(job, link) - 1;
        for (int i = 0; i < laid->length; i++) {
            carver->owners[laid->squares[i]] = i < last_of_neck ? KEPT : link_owner(carver, link);
        }
    }
    for (int room = 0; room < job->graph.vertex_count; room++) {
        own_box(carver, carver->layout->rooms[room].box,
                carver->draft->plots[room].pose ? KEPT : room + 1);
    }
}

static bool try_lane(const Carver *carver, int link, Box lane)
{
    Grid *grid = &carver->layout->grid;
    int room = carver->job->graph.edges[link].other;
    Box around = box_inset(lane, -1);
    if (!box_within(around, grid_box(grid)) ||
        boxes_overlap(lane, carver->layout->rooms[room].box)) {
        return false;
    }
    for (int y = around.top; y <= around.bottom; y++) {
        for (int x = around.left; x <= around.right; x++) {
            int owner = carver->owners[grid_square(grid, x, y)];
            if (owner != NOBODY && owner != room + 1 && owner != link_owner(carver, link)) {
                return false;
            }
        }
    }
    grid_fill(grid, lane, CELL_FLOOR);
    own_box(carver, lane, link_owner(carver, link));
    return true;
}

// Adds lanes on either side in turn. Returns the stretch as wide as it became.
static Box widen_stretch(const Carver *carver, int link, Box stretch, int side)
{
    int across = crossing_side(side);
    for (int misses = 0;
         misses < 2 && box_depth(stretch, across) < carver->job->asked->corridor_width;
         across = opposite_side(across)) {
        bool fits = try_lane(carver, link, box_beside(stretch, across, 1));
        stretch = box_extend(stretch, across, fits);
        misses = fits ? 0 : misses + 1;
    }
    return stretch;
}

// Where two wide stretches meet, the outer corner is missing.
static void fill_corner(const Carver *carver, int link, Box level, Box upright)
{
    try_lane(carver, link, (Box){upright.left, level.top, upright.right, level.bottom});
}

static void widen_link(const Carver *carver, int link)
{
    const Points *line = &carver->draft->lines[link];
    bool ends_hand_made = carver->draft->plots[carver->job->graph.edges[link].other].pose != NULL;
    Box before = {0};
    for (size_t i = 1; i < line->count; i++) {
        int side = side_toward(line->items[i - 1], line->items[i]);
        Box stretch = on_grid(carver, box_between(line->items[i - 1], line->items[i]));
        if (i == 1) {
            stretch = box_extend(stretch, opposite_side(side), -1 - neck_length(carver->job, link));
        }
        if (i + 1 == line->count) {
            stretch = box_extend(stretch, side, ends_hand_made ? -2 : -1);
        }
        if (box_depth(stretch, side) <= 0) {
            return;
        }
        stretch = widen_stretch(carver, link, stretch, side);
        if (i > 1) {
            fill_corner(carver, link, side < NORTH ? stretch : before,
                        side < NORTH ? before : stretch);
        }
        before = stretch;
    }
}

void carve_draft(const Commission *job, const Draft *draft, Arena *arena, GraphLayout *layout)
{
    Box extent = draft_extent(job, draft);
    Point offset = {(layout->width - box_width(extent)) / 2 - extent.left,
                    (layout->height - box_height(extent)) / 2 - extent.top};
    Carver carver = {job, draft, arena, layout, offset, NULL};
    layout->grid = grid_new(arena, layout->width, layout->height, CELL_WALL);
    layout->rooms = NEW_ARRAY(arena, LaidRoom, job->graph.vertex_count);
    layout->links = NEW_ARRAY(arena, LaidLink, job->graph.edge_count);
    for (int room = 0; room < job->graph.vertex_count; room++) {
        carve_room(&carver, room);
    }
    for (int link = 0; link < job->graph.edge_count; link++) {
        carve_link(&carver, link);
    }
    if (job->asked->corridor_width > 1) {
        note_owners(&carver);
        for (int link = 0; link < job->graph.edge_count; link++) {
            widen_link(&carver, link);
        }
    }
    for (int room = 0; room < job->graph.vertex_count; room++) {
        if (!draft->plots[room].pose) {
            shape_room(&layout->grid, layout->rooms[room].box, job->asked->rooms[room].least_floor,
                       job->random);
        }
    }
}
