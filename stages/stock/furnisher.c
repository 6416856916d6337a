//   wall        corner      centre      any
//   .#####.     #.....#     .......     .......
//   .......     .......     .#.#.#.     ...#...
//   .......     .......     .......     ..##...
//   .......     .......     .#.#.#.     .......
//   .#####.     #.....#     .......     .......
#include "stages/stock/furnisher.h"

#include "core/boxes.h"
#include "core/numbers.h"
#include "stages/stock/course.h"

enum { MIDDLE_SQUARES = 13 };
enum { USUAL_CLUMP = 3, CLUMP_SPREAD = 4, WIDEST_SPACING = 3, SQUARES_PER_CLUMP = 70 };

// Whether the open squares round this one make one arc, and so stay joined without it. What
// another step has taken may block too, or need its neighbours.
static bool can_block(const Furnisher *furnisher, int square)
{
    const Level *level = furnisher->level;
    const int stride = level->grid.stride;
    const int ring[NEIGHBOURS] = {-stride, -stride + 1, 1,  stride + 1,
                                  stride,  stride - 1,  -1, -stride - 1};
    bool is_open[NEIGHBOURS];
    for (int i = 0; i < NEIGHBOURS; i++) {
        int next = square + ring[i];
        is_open[i] = grid_is_open(&level->grid, next) && furnisher->plots[next] != PLOT_BLOCKED;
        if (is_open[i] && furnisher->plots[next] != PLOT_FURNISHED &&
            !level_is_free(level, next, MARK_TAKEN)) {
            return false;
        }
    }
    int arcs = 0;
    for (int i = 0; i < NEIGHBOURS; i++) {
        arcs += is_open[i] && !is_open[(i + 1) % NEIGHBOURS];
    }
    return arcs <= 1;
}

static int square_of_part(const Grid *grid, const Entity *entity, int square, size_t part)
{
    Point offset = part_square(entity->parts, (Point){0, 0}, part);
    return square + offset.y * grid->stride + offset.x;
}

// Part by part, since each one that blocks narrows the way round the next.
static bool claim_plots(Furnisher *furnisher, const Entity *decor, int square)
{
    const Grid *grid = &furnisher->level->grid;
    for (size_t part = 0; part < entity_squares(decor); part++) {
        int own = square_of_part(grid, decor, square, part);
        bool blocks = part_blocks(decor, part);
        if (furnisher->plots[own] != PLOT_FREE || (blocks && !can_block(furnisher, own))) {
            while (part-- > 0) {
                furnisher->plots[square_of_part(grid, decor, square, part)] = PLOT_FREE;
            }
            return false;
        }
        furnisher->plots[own] = blocks ? PLOT_BLOCKED : PLOT_FURNISHED;
    }
    return true;
}

bool put_decor(Furnisher *furnisher, const Entity *decor, int square)
{
    Level *level = furnisher->level;
    bool is_in_the_way =
        entity_has(decor, ENTITY_GIVES_WAY | ENTITY_BLOCKS) || decor->role == ROLE_TRAP;
    unsigned unwanted = MARK_TAKEN | MARK_ORNAMENT | (is_in_the_way ? MARK_CALM | MARK_MONSTER : 0);
    if (!course_allows(level->course, square, FOR_DECOR) ||
        !level_has_room(level, decor, square, unwanted) || !claim_plots(furnisher, decor, square)) {
        return false;
    }
    level_mark_under(level, decor, square, MARK_TAKEN);
    level_place(level, LAYER_DECOR, decor, square);
    return true;
}

static bool has_wall(const Grid *grid, int square, int side)
{
    return grid->cells[square + grid->steps[side]] == CELL_WALL;
}

bool suits_standing(const Grid *grid, int square, Standing standing)
{
    bool is_beside = has_wall(grid, square, WEST) || has_wall(grid, square, EAST);
    bool is_above_or_below = has_wall(grid, square, NORTH) || has_wall(grid, square, SOUTH);
    switch (standing) {
    case AT_WALL:
        return is_beside || is_above_or_below;
    case AT_CORNER:
        return is_beside && is_above_or_below;
    case AT_CENTRE:
        return !is_beside && !is_above_or_below;
    default:
        return true;
    }
}

// The entry's `group`, or else a number from `fewest` to `most`.
static int draw_count(Furnisher *furnisher, const Entry *entry, int fewest, int most)
{
    const Placement *said = &entry->placement;
    return said->largest_group
               ? random_between(&furnisher->random, said->smallest_group, said->largest_group)
               : random_between(&furnisher->random, fewest, most);
}

void put_clump(Furnisher *furnisher, const Entry *entry, int square)
{
    const Level *level = furnisher->level;
    Standing standing = entry->placement.standing;
    int left = draw_count(furnisher, entry, 1, standing <= AT_WALL ? USUAL_CLUMP : 1);
    furnisher->round = squares_round(level, square, (size_t)left * CLUMP_SPREAD, furnisher->round);
    for (size_t i = 0; i < furnisher->round.count && left; i++) {
        int next = furnisher->round.items[i];
        left -= room_of(level, next) == room_of(level, square) &&
                suits_standing(&level->grid, next, standing) &&
                put_decor(furnisher, entry->entity, next);
    }
}

// The squares of the room's floor that a player meets first on walking in from one side of its box.
// They follow the wall of a round or rough room too.
static int first_floor(const Level *level, Box box, int side, int along)
{
    const Grid *grid = &level->grid;
    Box edge = box_edge(box, side, 1);
    int square = grid_square(grid, edge.left, edge.top) + along * grid->steps[crossing_side(side)];
    for (int depth = 1; depth < box_depth(box, side) && !grid_is_floor(grid, square); depth++) {
        square -= grid->steps[side];
    }
    return square;
}

// In the middle of the wall, and short of its corners.
static void put_run(Furnisher *furnisher, const Entry *entry, Box box, int side, int count)
{
    const Level *level = furnisher->level;
    int length = box_depth(box, crossing_side(side));
    int margin = max_int(length > 2, (length - count + 1) / 2);
    for (int along = margin; along < length - margin + (length == 2 * margin); along++) {
        int square = first_floor(level, box, side, along);
        if (has_wall(&level->grid, square, side)) {
            put_decor(furnisher, entry->entity, square);
        }
    }
}

// On the longer walls, or on the others if those are taken.
static void put_along_walls(Furnisher *furnisher, const Entry *entry, Box box)
{
    const PlacedList *decor = &furnisher->level->layers[LAYER_DECOR];
    const size_t before = decor->count;
    int count = entry->placement.purposes.count ? draw_count(furnisher, entry, 5, 12)
                                                : draw_count(furnisher, entry, 2, 4);
    int side = box_width(box) >= box_height(box) ? NORTH : WEST;
    for (int tries = 0; tries < 2 && decor->count < before + 2; tries++) {
        put_run(furnisher, entry, box, side, count);
        put_run(furnisher, entry, box, opposite_side(side), count);
        side = crossing_side(side);
    }
}

static void put_in_corners(Furnisher *furnisher, const Entry *entry, Box box)
{
    const Level *level = furnisher->level;
    enum { CORNERS = 4 };
    int left = draw_count(furnisher, entry, CORNERS, CORNERS);
    int first = random_below(&furnisher->random, CORNERS);
    for (int i = first; i < first + CORNERS && left; i++) {
        int square = first_floor(level, box, i & 2 ? SOUTH : NORTH, i & 1 ? box_width(box) - 1 : 0);
        left -= suits_standing(&level->grid, square, AT_CORNER) &&
                put_decor(furnisher, entry->entity, square);
    }
}

// Where piece `number` of a centred row of `count` stands, in a space of `length` squares. What
// cannot be shared between the two ends widens the aisle in the middle.
static int place_in_row(int number, int count, int length)
{
    int spacing = min_int(WIDEST_SPACING, (length + 1) / count);
    int spare = length - ((count - 1) * spacing + 1);
    return spare / 2 + number * spacing + (count % 2 == 0 && 2 * number >= count ? spare % 2 : 0);
}

// In the middle, or beside the lane that runs through it.
static void put_centrepiece(Furnisher *furnisher, const Entry *entry, const Room *room)
{
    const Level *level = furnisher->level;
    furnisher->round =
        squares_round(level, room_middle(level, room), MIDDLE_SQUARES, furnisher->round);
    for (size_t i = 0; i < furnisher->round.count && !furnisher->centrepiece; i++) {
        int square = furnisher->round.items[i];
        if (suits_standing(&level->grid, square, AT_CENTRE) && room_of(level, square) == room &&
            put_decor(furnisher, entry->entity, square)) {
            furnisher->centrepiece = square;
        }
    }
}

static void put_in_rows(Furnisher *furnisher, const Entry *entry, Box box)
{
    const Grid *grid = &furnisher->level->grid;
    Box inner = box_inset(box, 1);
    int width = box_width(inner);
    int height = box_height(inner);
    if (width < 1 || height < 1) {
        return;
    }
    int count = draw_count(furnisher, entry, 1, 1);
    bool is_wide = width >= height;
    int most_rows = (min_int(width, height) + 1) / 2;
    int rows = min_int(most_rows, count >= 4 ? 2 : 1);
    int in_row = min_int((max_int(width, height) + 1) / 2, count / rows);
    rows = min_int(most_rows, count / in_row);
    Point block = is_wide ? (Point){in_row, rows} : (Point){rows, in_row};
    for (int i = 0; i < rows * in_row; i++) {
        int square = grid_square(grid, inner.left + place_in_row(i % block.x, block.x, width),
                                 inner.top + place_in_row(i / block.x, block.y, height));
        if (suits_standing(grid, square, AT_CENTRE)) {
            put_decor(furnisher, entry->entity, square);
        }
    }
}

// Round the room's centrepiece, if the entry was made to go with it: chairs round a table.
static void put_loose(Furnisher *furnisher, const Entry *entry, const Room *room)
{
    const Grid *grid = &furnisher->level->grid;
    if (entry->placement.purposes.count && furnisher->centrepiece) {
        put_clump(furnisher, entry, furnisher->centrepiece);
        return;
    }
    Box box = room->box;
    for (int i = box_width(box) * box_height(box) / SQUARES_PER_CLUMP; i >= 0; i--) {
        int x = random_between(&furnisher->random, box.left, box.right);
        int y = random_between(&furnisher->random, box.top, box.bottom);
        if (grid_get(grid, x, y) >= CELL_FLOOR) {
            put_clump(furnisher, entry, grid_square(grid, x, y));
        }
    }
}

void put_set(Furnisher *furnisher, const Entry *entry, const Room *room)
{
    // A hand-made room's box takes in its walls.
    Box box = box_inset(room->box, room->hand_made != NULL);
    switch (entry->placement.standing) {
    case AT_WALL:
        put_along_walls(furnisher, entry, box);
        break;
    case AT_CORNER:
        put_in_corners(furnisher, entry, box);
        break;
    case AT_CENTRE:
        if (entry->placement.largest_group > 1) {
            put_in_rows(furnisher, entry, box);
        } else {
            put_centrepiece(furnisher, entry, room);
        }
        break;
    default:
        put_loose(furnisher, entry, room);
        break;
    }
}
