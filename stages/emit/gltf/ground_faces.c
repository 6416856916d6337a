// The faces of a landscape. Each plot has a top, and a skirt on each side where it is higher than
// its neighbour. A skirt has a vertex at the height of every plot round each of its two ends, so
// all edges meet vertex for vertex.
#include "stages/emit/gltf/ground.h"

#include "core/boxes.h"
#include "core/numbers.h"

#include <limits.h>
#include <stdlib.h>

enum { TREADS = 8, KERB = METRE / 4, LEAN = 8, CRAG_PEAK = METRE, MOST_PART_FACES = 6 * TREADS };
// So that a high, thin wall keeps a top.
enum { MOST_LEAN = SQUARE_LENGTH / 3 };
// A normal's height from which land is grass, as a part of NORMAL_LENGTH: a slope of about 35°.
enum { GRASS_PERCENT = 82, SNOW_SCATTER = 6 * METRE, TREE_LINE_BELOW_SNOW = 14 * METRE };

// A face's place is its plot, counted row after row. Its details are a part of the plot, which is
// the top or a side, and its number in that part.
enum { PART, NUMBER };
enum { TOP_PART = GATE_SIDES };

typedef struct {
    Quad faces[MOST_PART_FACES];
    int count;
} PartFaces;

// Anticlockwise, seen from the front.
static void add_quad(PartFaces *part, Position a, Position b, Position c, Position d)
{
    Quad quad = {{{a, 0, 0}, {b, 0, 0}, {c, 0, 0}, {d, 0, 0}}};
    part->faces[part->count++] = quad;
}

static void add_triangle(PartFaces *part, Position a, Position b, Position c)
{
    add_quad(part, a, b, c, a);
}

// The texture is laid on along the axis that the face is nearest to facing.
static Quad textured(Quad quad)
{
    Position normal = quad_normal(&quad);
    bool is_level = abs(normal.y) >= max_int(abs(normal.x), abs(normal.z));
    for (Vertex *vertex = quad.corners; vertex < quad.corners + CORNERS; vertex++) {
        Position at = vertex->at;
        int along = abs(normal.z) > abs(normal.x) ? (normal.z > 0 ? at.x : -at.x)
                                                  : (normal.x > 0 ? -at.z : at.z);
        *vertex = is_level ? (Vertex){at, at.x, at.z} : (Vertex){at, along, -at.y};
    }
    return quad;
}

static int sign_of(int number)
{
    return (number > 0) - (number < 0);
}

// Walls and cliffs taper: above the floor at a corner, the corner leans away from that floor.
static Position position_of(const Ground *ground, Point corner, int height)
{
    Position at = {corner.x * SQUARE_LENGTH, height, corner.y * SQUARE_LENGTH};
    Point away = {0, 0};
    int floor = INT_MIN;
    for (int i = 0; i < CORNERS; i++) {
        Point plot = plot_round(corner, i);
        if (plot_at(ground, plot) >= PLOT_FLOOR) {
            floor = max_int(floor, plot_height(ground, plot, i));
            away.x += plot.x < corner.x ? 1 : -1;
            away.y += plot.y < corner.y ? 1 : -1;
        }
    }
    if (floor != INT_MIN && height > floor) {
        int lean = min_int((height - floor) / LEAN, MOST_LEAN);
        at.x += sign_of(away.x) * lean;
        at.z += sign_of(away.y) * lean;
    }
    return at;
}

static Position plot_corner(const Ground *ground, Point at, int corner)
{
    corner %= CORNERS;
    return position_of(ground, box_corner(box_at(at), corner), plot_height(ground, at, corner));
}

static Position part_way(Position from, Position to, int part, int whole)
{
    return (Position){from.x + (to.x - from.x) * part / whole,
                      from.y + (to.y - from.y) * part / whole,
                      from.z + (to.z - from.z) * part / whole};
}

// The treads are cut into a ramp, and leave a kerb of it on each side. The plot's own edges thus
// stay straight. `feet` and `heads` are the ramp's left and right corners, looking up it.
static void add_steps(PartFaces *part, const Position feet[2], const Position heads[2])
{
    Position backs[2] = {feet[0], feet[1]};
    for (int tread = 1; tread <= TREADS; tread++) {
        Position noses[2];
        Position next[2];
        for (int side = 0; side < 2; side++) {
            Position foot = part_way(feet[side], feet[!side], KERB, SQUARE_LENGTH);
            Position head = part_way(heads[side], heads[!side], KERB, SQUARE_LENGTH);
            next[side] = tread == TREADS ? heads[side] : part_way(foot, head, tread, TREADS);
            noses[side] = part_way(foot, head, tread - 1, TREADS);
            noses[side].y = next[side].y;
        }
        add_quad(part, backs[0], backs[1], noses[1], noses[0]);
        add_quad(part, noses[0], noses[1], next[1], next[0]);
        add_triangle(part, backs[0], noses[0], next[0]);
        add_triangle(part, backs[1], next[1], noses[1]);
        if (tread > 1) {
            add_triangle(part, feet[0], backs[0], next[0]);
            add_triangle(part, feet[1], next[1], backs[1]);
        }
        memcpy(backs, next, sizeof backs);
    }
}

static void add_crag(PartFaces *part, const Ground *ground, Point at,
                     const Position corners[CORNERS])
{
    Position peak = part_way(part_way(corners[0], corners[2], 1, 2),
                             part_way(corners[1], corners[3], 1, 2), 1, 2);
    peak.y += CRAG_PEAK / 2 + roughness(ground, (Point){-at.x, at.y}, CRAG_PEAK);
    for (int i = 0; i < CORNERS; i++) {
        add_triangle(part, corners[(i + 1) % CORNERS], corners[i], peak);
    }
}

// It is folded along its more level diagonal.
static void add_land(PartFaces *part, const Position corners[CORNERS])
{
    int first = abs(corners[0].y - corners[2].y) > abs(corners[1].y - corners[3].y);
    add_triangle(part, corners[first], corners[first + 2], corners[first + 1]);
    add_triangle(part, corners[first], corners[(first + 3) % CORNERS], corners[first + 2]);
}

static void add_top(PartFaces *part, const Ground *ground, Point at)
{
    const Level *level = ground->level;
    Plot plot = plot_at(ground, at);
    int first =
        plot == PLOT_STEPS
            ? level->landscape->footings[grid_square(&level->grid, at.x, at.y)] - DIRECTION_NORTH
            : 0;
    Position corners[CORNERS];
    for (int i = 0; i < CORNERS; i++) {
        corners[i] = plot_corner(ground, at, first + i);
    }
    if (plot == PLOT_STEPS) {
        add_steps(part, (const Position[]){corners[3], corners[2]}, corners);
    } else if (plot == PLOT_CLIFF) {
        add_crag(part, ground, at, corners);
    } else if (plot == PLOT_LAND) {
        add_land(part, corners);
    } else {
        add_quad(part, corners[0], corners[3], corners[2], corners[1]);
    }
}

// One end of a skirt, which is climbed from `height` to `top`.
typedef struct {
    Point corner;
    int height, top;
} Post;

// To the next plot's height there. Returns where it then is.
static Position climb(const Ground *ground, Post *post)
{
    int next = post->top;
    for (int i = 0; i < CORNERS; i++) {
        int height = plot_height(ground, plot_round(post->corner, i), i);
        next = height > post->height ? min_int(next, height) : next;
    }
    post->height = next;
    return position_of(ground, post->corner, next);
}

static void add_skirt(PartFaces *part, const Ground *ground, Point at, int side)
{
    Point beyond = step_through(at, side);
    Post left = {box_corner(box_at(at), side + 1),
                 plot_height(ground, beyond, (side + 2) % CORNERS),
                 plot_height(ground, at, (side + 1) % CORNERS)};
    Post right = {box_corner(box_at(at), side), plot_height(ground, beyond, (side + 3) % CORNERS),
                  plot_height(ground, at, side)};
    while (left.height < left.top || right.height < right.top) {
        Position low_left = position_of(ground, left.corner, left.height);
        Position low_right = position_of(ground, right.corner, right.height);
        if (right.height == right.top) {
            add_triangle(part, low_left, low_right, climb(ground, &left));
        } else {
            add_quad(part, low_left, low_right, climb(ground, &right), climb(ground, &left));
        }
    }
}

static void make_part(PartFaces *part, const Ground *ground, Point at, int which)
{
    part->count = 0;
    if (which == TOP_PART) {
        add_top(part, ground, at);
    } else if (plot_at(ground, at) != PLOT_LAND) {
        add_skirt(part, ground, at, which);
    }
}

static Point plot_numbered(const Ground *ground, int place)
{
    Box box = ground_box(ground);
    return (Point){box.left + place % box_width(box), box.top + place / box_width(box)};
}

static Quad quad_of(const void *ground, FaceKind kind, Face face)
{
    (void)kind;
    PartFaces part;
    make_part(&part, ground, plot_numbered(ground, face.place), face.details[PART]);
    return textured(part.faces[face.details[NUMBER]]);
}

static FaceKind kind_of_land(const Ground *ground, Point at, const Quad *face)
{
    int height = (face->corners[0].at.y + face->corners[1].at.y + face->corners[2].at.y) / 3;
    int above_snow = height + roughness(ground, at, SNOW_SCATTER) - ground->land.snow_line;
    bool is_gentle = quad_normal(face).y >= NORMAL_LENGTH * GRASS_PERCENT / 100;
    return above_snow > 0                                    ? FACE_SNOW
           : is_gentle && above_snow < -TREE_LINE_BELOW_SNOW ? FACE_GRASS
                                                             : FACE_ROCK;
}

// A gateway's threshold is floor here, though it is wall in the flat formats.
static Cover floor_cover(const TileMap *tiles, Point at)
{
    Cover cover = cover_of(tiles, at);
    return cover.kind == FACE_TOP ? (Cover){FACE_FLOOR, tiles->floors[tile_map_square(tiles, at)]}
                                  : cover;
}

static Cover cover_of_face(const Ground *ground, const TileMap *tiles, Face face, const Quad *quad)
{
    Point at = plot_numbered(ground, face.place);
    switch (plot_at(ground, at)) {
    case PLOT_LAND:
        return (Cover){kind_of_land(ground, at, quad), NULL};
    case PLOT_CLIFF:
        return (Cover){FACE_CLIFF, NULL};
    case PLOT_STEPS:
        return (Cover){face.details[PART] == TOP_PART ? FACE_STEPS : FACE_CLIFF, NULL};
    case PLOT_MASONRY:
        return (Cover){face.details[PART] == TOP_PART ? FACE_TOP : FACE_WALL,
                       cover_of(tiles, at).entity};
    default:
        return face.details[PART] == TOP_PART ? floor_cover(tiles, at) : (Cover){FACE_CLIFF, NULL};
    }
}

Model model_of_ground(const Ground *ground, const TileMap *tiles)
{
    Model model = {
        .arena = ground->level->arena, .name = "landscape", .quad_of = quad_of, .builder = ground};
    Box box = ground_box(ground);
    PartFaces part;
    for (int place = 0; place < box_width(box) * box_height(box); place++) {
        for (int which = 0; which <= TOP_PART; which++) {
            make_part(&part, ground, plot_numbered(ground, place), which);
            for (int i = 0; i < part.count; i++) {
                Face face = {place, {(uint16_t)which, (uint16_t)i}};
                Cover cover = cover_of_face(ground, tiles, face, &part.faces[i]);
                Surface *surface = model_surface(&model, cover.kind, cover.entity);
                Faces *faces = is_triangle(&part.faces[i]) ? &surface->triangles : &surface->quads;
                PUSH(model.arena, *faces, face);
            }
        }
    }
    return model;
}
