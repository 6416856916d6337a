// Mirrored copies meet at the sketch's right and bottom walls. On an odd side they share that
// wall and on an even side each has its own, so any size comes out exact.
#include "stages/layout/unfold.h"

#include "core/numbers.h"
#include "model/rooms.h"

enum { SQUARES_PER_OPENING = 16, MOST_OPENINGS = 4 };

static int copy_side(int side, bool mirrored)
{
    return mirrored ? (side + 1) / 2 : side;
}

static int sketch_side(int side, bool mirrored, bool doubled)
{
    return doubled ? copy_side(side, mirrored) / 2 + 1 : copy_side(side, mirrored);
}

Size sketch_size(const Shape *shape)
{
    return (Size){sketch_side(shape->width, shape->mirrors & MIRROR_LEFT_RIGHT, shape->doubled),
                  sketch_side(shape->height, shape->mirrors & MIRROR_TOP_BOTTOM, shape->doubled)};
}

// The length of a clean tunnel from a border square in to `wanted` floor, or 0.
static int tunnel_length(const Grid *grid, int square, int inward, int aside, Cell wanted)
{
    int length = 0;
    for (; grid->cells[square] == CELL_WALL; square += inward, length++) {
        if (grid_is_open(grid, square - aside) || grid_is_open(grid, square + aside)) {
            return 0;
        }
    }
    return grid->cells[square] == wanted ? length : 0;
}

// Digs out through the EAST or SOUTH wall, where the tunnel is shortest.
static bool open_seam(Sketch *sketch, int side)
{
    Grid *grid = &sketch->grid;
    bool has_porch = memchr(grid->cells, CELL_PORCH, (size_t)grid->size) != NULL;
    Cell wanted = has_porch ? CELL_PORCH : CELL_FLOOR;
    int inward = -grid->steps[side];
    int aside = grid->steps[side == EAST ? NORTH : WEST];
    int corner = grid_square(grid, grid->width - 1, grid->height - 1);
    int seam_length = (side == EAST ? grid->height : grid->width) - 2;
    Squares shortest = {0};
    int least = 0;
    for (int i = 1; i <= seam_length; i++) {
        int length = tunnel_length(grid, corner + i * aside, inward, aside, wanted);
        if (length && (!least || length < least)) {
            least = length;
            shortest.count = 0;
        }
        if (length && length == least) {
            PUSH(sketch->arena, shortest, corner + i * aside);
        }
    }
    int most = has_porch ? 1 : min_int(MOST_OPENINGS, 1 + seam_length / SQUARES_PER_OPENING);
    for (int left = random_between(sketch->random, 1, most); left > 0 && shortest.count; left--) {
        int mouth = squares_take(&shortest, sketch->random);
        for (int i = tunnel_length(grid, mouth, inward, aside, wanted); i-- > 0;) {
            grid->cells[mouth + i * inward] = CELL_FLOOR;
        }
    }
    return least > 0;
}

// For each square along one axis of the level, where in the sketch it comes from.
typedef struct {
    int source;
    bool is_repeat; // the second or third of the squares that one was doubled into
} Origin;

static Origin *trace_axis(Sketch *sketch, int side, int sketch_side, bool mirrored)
{
    bool flipped = !mirrored && sketch->shape->layout->may_flip && random_one_in(sketch->random, 2);
    int copy = copy_side(side, mirrored);
    Origin *origins = NEW_ARRAY(sketch->arena, Origin, side);
    for (int i = 0, previous = -1; i < copy; i++) {
        int source = i;
        if (sketch->shape->doubled) {
            // The border stays one square thick; an odd side widens the last corridor.
            source = i == copy - 1 ? sketch_side - 1 : min_int((i + 1) / 2, sketch_side - 2);
        }
        Origin origin = {source, source == previous};
        previous = source;
        if (!flipped) {
            origins[i] = origin;
        }
        if (flipped || mirrored) {
            origins[side - 1 - i] = origin;
        }
    }
    return origins;
}

static void copy_row(const uint8_t *source, const Origin *columns, uint8_t *cells, int width)
{
    for (int x = 0; x < width; x++) {
        cells[x] = source[columns[x].source];
    }
}

// A doubled door grows wider, but no deeper.
static void thin_doors(const uint8_t *source, const Origin *columns, Origin row, uint8_t *cells,
                       int width)
{
    for (int x = 0; x < width; x++) {
        if (cells[x] == CELL_DOOR) {
            const uint8_t *door = &source[columns[x].source];
            bool in_horizontal_wall = door[-1] < CELL_DOOR && door[1] < CELL_DOOR;
            bool is_repeat = in_horizontal_wall ? row.is_repeat : columns[x].is_repeat;
            cells[x] = is_repeat ? CELL_FLOOR : CELL_DOOR;
        }
    }
}

// Each border square becomes what lies inside it, so walls that met the border reach the edge.
static void remove_outer_wall(Grid *grid)
{
    for (int y = 0; y < grid->height; y++) {
        int step = y == 0 || y == grid->height - 1 ? 1 : grid->width - 1;
        for (int x = 0; x < grid->width; x += step) {
            Cell inner =
                grid_get(grid, clamp_int(x, 1, grid->width - 2), clamp_int(y, 1, grid->height - 2));
            grid_set(grid, x, y, inner == CELL_DOOR ? CELL_WALL : inner);
        }
    }
}

static uint8_t *unfold_generations(const Sketch *sketch, const Level *level, const Origin *columns,
                                   const Origin *rows)
{
    const Grid *grid = &level->grid;
    uint8_t *generations = NEW_ARRAY(level->arena, uint8_t, grid->size);
    for (int y = 0; y < grid->height; y++) {
        for (int x = 0; x < grid->width; x++) {
            int source = grid_square(&sketch->grid, columns[x].source, rows[y].source);
            generations[grid_square(grid, x, y)] = sketch->generations[source];
        }
    }
    return generations;
}

// The squares along one axis of the level's first copy that one of the sketch's became.
typedef struct {
    int first, last;
} Stretch;

// By the sketch's squares. Where the outer wall is removed, the squares beside it reach the edge.
static Stretch *find_stretches(const Sketch *sketch, const Origin *origins, int side, bool mirrored)
{
    Stretch *stretches = NEW_ARRAY(sketch->arena, Stretch, side);
    int copy = copy_side(side, mirrored);
    for (int i = 0; i < copy; i++) {
        int source = origins[sketch->no_outer_wall ? clamp_int(i, 1, side - 2) : i].source;
        stretches[source].last = i;
    }
    for (int i = copy; i-- > 0;) {
        int source = origins[sketch->no_outer_wall ? clamp_int(i, 1, side - 2) : i].source;
        stretches[source].first = i;
    }
    return stretches;
}

// In a flipped copy, `low` lies beyond `high`.
static Stretch join_stretches(Stretch low, Stretch high)
{
    return (Stretch){min_int(low.first, high.first), max_int(low.last, high.last)};
}

static void unfold_rooms(const Sketch *sketch, Level *level, const Origin *columns,
                         const Origin *rows)
{
    const Shape *shape = sketch->shape;
    bool left_right = shape->mirrors & MIRROR_LEFT_RIGHT;
    bool top_bottom = shape->mirrors & MIRROR_TOP_BOTTOM;
    const Stretch *across = find_stretches(sketch, columns, shape->width, left_right);
    const Stretch *down = find_stretches(sketch, rows, shape->height, top_bottom);
    for (size_t i = 0; i < sketch->rooms.count; i++) {
        Box drawn = sketch->rooms.items[i];
        Stretch x = join_stretches(across[drawn.left], across[drawn.right]);
        Stretch y = join_stretches(down[drawn.top], down[drawn.bottom]);
        Images images = images_of(level, (Box){x.first, y.first, x.last, y.last});
        for (int image = 0; image < images.count; image++) {
            add_drawn_room(level, images.boxes[image]);
        }
    }
}

bool unfold(Sketch *sketch, Level *level)
{
    Grid *grid = &level->grid;
    const Shape *shape = sketch->shape;
    bool left_right = shape->mirrors & MIRROR_LEFT_RIGHT;
    bool top_bottom = shape->mirrors & MIRROR_TOP_BOTTOM;
    int unjoined = shape->mirrors & ~sketch->joined_mirrors;
    if ((unjoined & MIRROR_LEFT_RIGHT && !open_seam(sketch, EAST)) ||
        (unjoined & MIRROR_TOP_BOTTOM && !open_seam(sketch, SOUTH))) {
        return false;
    }
    const Origin *columns = trace_axis(sketch, shape->width, sketch->grid.width, left_right);
    const Origin *rows = trace_axis(sketch, shape->height, sketch->grid.height, top_bottom);
    for (int y = 0; y < shape->height; y++) {
        const uint8_t *source = &sketch->grid.cells[grid_square(&sketch->grid, 0, rows[y].source)];
        uint8_t *cells = &grid->cells[grid_square(grid, 0, y)];
        copy_row(source, columns, cells, shape->width);
        if (shape->doubled) {
            thin_doors(source, columns, rows[y], cells, shape->width);
        }
    }
    if (sketch->generations) {
        level->generations = unfold_generations(sketch, level, columns, rows);
    }
    if (sketch->no_outer_wall) {
        remove_outer_wall(grid);
    }
    if (sketch->rooms.count) {
        unfold_rooms(sketch, level, columns, rows);
    }
    return true;
}
