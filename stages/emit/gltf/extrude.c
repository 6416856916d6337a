// A flat level in 3D. Only faces that can be seen are made, and neighbours in one plane are joined.
//
// Ornamented walls taper. A vertex moves by a rule that depends only on its corner of the grid and
// its height, so faces that would meet on upright walls still do.
#include "stages/emit/gltf/model.h"

#include "core/numbers.h"

enum { STEP = 3 * METRE / 2, CLASS_STEP = STEP / 2, LEAN = 8, LONGEST_LEANING_TOP = 32 };

typedef struct {
    const Grid *grid;  // for its numbering of squares
    uint16_t *heights; // 0 on floor, and outside the level
    bool leans;
    // These last only until the faces are found:
    Arena *arena;
    Surface **tops; // of a wall or a floor; NULL once it is made
    Surface **sides;
} Extrusion;

// A face's place is its top left square, and these are its details.
enum { TOP_WIDTH, TOP_DEPTH };
enum { SIDE_LENGTH, SIDE_FACING };

int extruded_height(const Level *level, Point at)
{
    int square = grid_square(&level->grid, at.x, at.y);
    if (!level->wall_heights || !level->wall_heights[square]) {
        return 2 * STEP;
    }
    return STEP * (level->wall_heights[square] + 1) +
           CLASS_STEP * (WALL_CLASSES - level->wall_classes[square]);
}

static void survey(Extrusion *extrusion, Model *model, const Level *level, const TileMap *tiles)
{
    const Entity *latest = NULL;
    Surface *top = NULL;
    Surface *side = NULL;
    for (Point at = {0, 0}; at.y < tiles->height; at.y++) {
        for (at.x = 0; at.x < tiles->width; at.x++) {
            Cover cover = cover_of(tiles, at);
            bool is_wall = cover.kind == FACE_TOP;
            if (!top || cover.entity != latest) {
                latest = cover.entity;
                top = model_surface(model, cover.kind, latest);
                side = is_wall ? model_surface(model, FACE_WALL, latest) : NULL;
            }
            int square = grid_square(extrusion->grid, at.x, at.y);
            extrusion->tops[square] = top;
            extrusion->sides[square] = side;
            extrusion->heights[square] = (uint16_t)(is_wall ? extruded_height(level, at) : 0);
        }
    }
}

static int sign_of(int number)
{
    return (number > 0) - (number < 0);
}

// A corner leans away from the lowest of its four squares, by one part in LEAN of its height above
// that square.
static inline Position position_of(const Extrusion *extrusion, Point corner, int height)
{
    Position at = {corner.x * SQUARE_LENGTH, height, corner.y * SQUARE_LENGTH};
    if (!extrusion->leans || !height) {
        return at;
    }
    const uint16_t *own = &extrusion->heights[grid_square(extrusion->grid, corner.x, corner.y)];
    const uint16_t *above = own - extrusion->grid->stride;
    const int round[CORNERS] = {above[-1], above[0], own[0], own[-1]};
    int lowest = min_int(min_int(round[0], round[1]), min_int(round[2], round[3]));
    int down_right = (round[2] > lowest) - (round[0] > lowest);
    int up_right = (round[1] > lowest) - (round[3] > lowest);
    at.x += sign_of(down_right + up_right) * (height - lowest) / LEAN;
    at.z += sign_of(down_right - up_right) * (height - lowest) / LEAN;
    return at;
}

// Whether the corners along one side of a box stay in a line at this height.
static bool is_straight(const Extrusion *extrusion, Box box, int side, int height)
{
    int length = side % 2 ? box.bottom - box.top + 1 : box.right - box.left + 1;
    if (!extrusion->leans || !height || length == 1) {
        return true;
    }
    Point corner = box_corner(box, side);
    Position first = position_of(extrusion, corner, height);
    for (int i = 0; i < length; i++) {
        corner = step_through(corner, (side + 1) % GATE_SIDES);
        Position next = position_of(extrusion, corner, height);
        if (side % 2 ? next.x != first.x : next.z != first.z) {
            return false;
        }
    }
    return true;
}

// Whether `box`, which has just gained the squares of `added`, can have one top.
static bool can_be_one_top(const Extrusion *extrusion, Box box, Box added)
{
    int first = grid_square(extrusion->grid, box.left, box.top);
    int height = extrusion->heights[first];
    for (int y = added.top; y <= added.bottom; y++) {
        for (int x = added.left; x <= added.right; x++) {
            int square = grid_square(extrusion->grid, x, y);
            if (extrusion->tops[square] != extrusion->tops[first] ||
                extrusion->heights[square] != height) {
                return false;
            }
        }
    }
    if (!extrusion->leans || !height) {
        return true;
    }
    bool can = max_int(box.right - box.left, box.bottom - box.top) < LONGEST_LEANING_TOP;
    for (int side = 0; can && side < GATE_SIDES; side++) {
        can = is_straight(extrusion, box, side, height);
    }
    return can;
}

// As wide and then as deep as it can be.
static void add_top(Extrusion *extrusion, Point at)
{
    Box box = {at.x, at.y, at.x, at.y};
    while (can_be_one_top(extrusion, (Box){at.x, at.y, box.right + 1, at.y},
                          (Box){box.right + 1, at.y, box.right + 1, at.y})) {
        box.right++;
    }
    while (can_be_one_top(extrusion, (Box){at.x, at.y, box.right, box.bottom + 1},
                          (Box){at.x, box.bottom + 1, box.right, box.bottom + 1})) {
        box.bottom++;
    }
    int first = grid_square(extrusion->grid, at.x, at.y);
    PUSH(extrusion->arena, extrusion->tops[first]->quads,
         (Face){first, {(uint16_t)(box.right - at.x + 1), (uint16_t)(box.bottom - at.y + 1)}});
    for (int y = box.top; y <= box.bottom; y++) {
        for (int x = box.left; x <= box.right; x++) {
            extrusion->tops[grid_square(extrusion->grid, x, y)] = NULL;
        }
    }
}

// Makes the face on one side of the wall at `at`, and of as many after it as are alike. Returns
// how many squares it covers.
static int add_side(Extrusion *extrusion, Point at, int side, int outward)
{
    const Grid *grid = extrusion->grid;
    const uint16_t *heights = extrusion->heights;
    int first = grid_square(grid, at.x, at.y);
    int along = side % 2 ? grid->stride : 1;
    int top = heights[first];
    int foot = heights[first + outward];
    Box box = {at.x, at.y, at.x, at.y};
    int length = 1;
    for (int next = first + along; heights[next] == top && heights[next + outward] == foot &&
                                   extrusion->sides[next] == extrusion->sides[first];
         next += along, length++) {
        Point last = grid_point(grid, next);
        Box pair = {box.right, box.bottom, last.x, last.y};
        if (!is_straight(extrusion, pair, side, top) || !is_straight(extrusion, pair, side, foot)) {
            break;
        }
        box = (Box){at.x, at.y, last.x, last.y};
    }
    PUSH(extrusion->arena, extrusion->sides[first]->quads,
         (Face){first, {(uint16_t)length, (uint16_t)side}});
    return length;
}

static void add_sides(Extrusion *extrusion, int side)
{
    const Grid *grid = extrusion->grid;
    Point step = step_through((Point){0, 0}, side);
    int outward = step.y * grid->stride + step.x;
    int lines = side % 2 ? grid->width : grid->height;
    int length = side % 2 ? grid->height : grid->width;
    for (int line = 0; line < lines; line++) {
        for (int i = 0; i < length;) {
            Point at = side % 2 ? (Point){line, i} : (Point){i, line};
            const uint16_t *height = &extrusion->heights[grid_square(grid, at.x, at.y)];
            i += *height > height[outward] ? add_side(extrusion, at, side, outward) : 1;
        }
    }
}

static Quad top_quad(const Extrusion *extrusion, Face face)
{
    Point at = grid_point(extrusion->grid, face.place);
    Box box = {at.x, at.y, at.x + face.details[TOP_WIDTH] - 1, at.y + face.details[TOP_DEPTH] - 1};
    Quad quad;
    for (int i = 0; i < CORNERS; i++) {
        Position corner =
            position_of(extrusion, box_corner(box, i), extrusion->heights[face.place]);
        quad.corners[i] = (Vertex){corner, corner.x, corner.z};
    }
    return flipped(quad);
}

static Quad side_quad(const Extrusion *extrusion, Face face)
{
    int side = face.details[SIDE_FACING];
    int more = face.details[SIDE_LENGTH] - 1;
    Point at = grid_point(extrusion->grid, face.place);
    Point beyond = step_through(at, side);
    Box box = {at.x, at.y, at.x + (side % 2 ? 0 : more), at.y + (side % 2 ? more : 0)};
    int top = extrusion->heights[face.place];
    int foot = extrusion->heights[grid_square(extrusion->grid, beyond.x, beyond.y)];
    Point left = box_corner(box, side + 1);
    Point right = box_corner(box, side);
    const Position low[] = {position_of(extrusion, left, foot),
                            position_of(extrusion, right, foot)};
    const Position high[] = {position_of(extrusion, left, top), position_of(extrusion, right, top)};
    return wall_quad(low, high, extrusion->leans);
}

static Quad quad_of(const void *extrusion, FaceKind kind, Face face)
{
    return kind == FACE_WALL ? side_quad(extrusion, face) : top_quad(extrusion, face);
}

Model extrude_level(const Level *level, const TileMap *tiles)
{
    const Grid *grid = &level->grid;
    Arena *scratch = arena_child(level->arena);
    Extrusion *extrusion = NEW(level->arena, Extrusion);
    Model model = {
        .arena = level->arena, .name = "level", .quad_of = quad_of, .builder = extrusion};
    *extrusion = (Extrusion){.grid = grid, .leans = level->wall_heights, .arena = level->arena};
    extrusion->heights = NEW_ARRAY(level->arena, uint16_t, grid->size);
    extrusion->tops = NEW_ARRAY(scratch, Surface *, grid->size);
    extrusion->sides = NEW_ARRAY(scratch, Surface *, grid->size);
    survey(extrusion, &model, level, tiles);
    for (int square = 0; square < grid->size; square++) {
        if (extrusion->tops[square]) {
            add_top(extrusion, grid_point(grid, square));
        }
    }
    for (int side = 0; side < GATE_SIDES; side++) {
        add_sides(extrusion, side);
    }
    arena_free(scratch);
    return model;
}
