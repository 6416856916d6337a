// A landscape's surface in glTF: it has no crack, and its mountains cannot be crossed.
#include "tests/support/levels.h"

#include "core/boxes.h"
#include "core/groups.h"
#include "stages/emit/facts.h"
#include "stages/emit/gltf/ground.h"

#include <stdlib.h>

// The usual limit of a character in an engine is 45 degrees.
enum { WALKABLE_NORMAL = NORMAL_LENGTH * 707 / 1000 };

typedef struct {
    Position ends[2]; // the lesser first
    int sense, face;
} Edge;

typedef struct {
    LIST(Quad) faces;
    LIST(FaceKind) kinds;
    LIST(Edge) edges; // equal ones together
    Box box;          // in lengths
} Surveyed;

static int compare_edges(const void *one, const void *other)
{
    return memcmp(one, other, sizeof(Position[2]));
}

static void add_face(Arena *arena, Surveyed *surveyed, FaceKind kind, Quad quad)
{
    for (int i = 0; i < CORNERS - is_triangle(&quad); i++) {
        Position from = quad.corners[i].at;
        Position to = quad.corners[(i + 1) % CORNERS].at;
        int order = memcmp(&from, &to, sizeof from);
        CHECK(order != 0);
        int face = (int)surveyed->faces.count;
        PUSH(arena, surveyed->edges,
             order < 0 ? (Edge){{from, to}, 1, face} : (Edge){{to, from}, -1, face});
    }
    PUSH(arena, surveyed->faces, quad);
    PUSH(arena, surveyed->kinds, kind);
}

static Surveyed survey(const Level *level)
{
    TileMap tiles = level_tile_map_2(level);
    const Ground *ground = survey_ground(level, &tiles);
    Model model = model_of_ground(ground, &tiles);
    Box box = ground_box(ground);
    Surveyed surveyed = {.box = {box.left * SQUARE_LENGTH, box.top * SQUARE_LENGTH,
                                 (box.right + 1) * SQUARE_LENGTH,
                                 (box.bottom + 1) * SQUARE_LENGTH}};
    for (size_t i = 0; i < model.surfaces.count; i++) {
        const Surface *surface = model.surfaces.items[i];
        for (size_t j = 0; j < surface->quads.count + surface->triangles.count; j++) {
            Face face = j < surface->quads.count
                            ? surface->quads.items[j]
                            : surface->triangles.items[j - surface->quads.count];
            add_face(level->arena, &surveyed, surface->kind,
                     model.quad_of(model.builder, surface->kind, face));
        }
    }
    CHECK(surveyed.edges.items);
    qsort(surveyed.edges.items, surveyed.edges.count, sizeof(Edge), compare_edges);
    return surveyed;
}

static bool is_on_outline(const Surveyed *surveyed, Position at)
{
    return !box_contains(box_inset(surveyed->box, 1), (Point){at.x, at.z});
}

// The edges that are not met by their like the other way round, but for those of the outline.
static int count_cracks(const Surveyed *surveyed)
{
    int cracks = 0;
    int balance = 0;
    const Edge *end = surveyed->edges.items + surveyed->edges.count;
    for (const Edge *edge = surveyed->edges.items; edge < end; edge++) {
        balance += edge->sense;
        if (edge + 1 == end || compare_edges(edge, edge + 1)) {
            cracks += balance && !(is_on_outline(surveyed, edge->ends[0]) &&
                                   is_on_outline(surveyed, edge->ends[1]));
            balance = 0;
        }
    }
    return cracks;
}

static bool is_open_country(const Surveyed *surveyed, int face, int least_normal)
{
    FaceKind kind = surveyed->kinds.items[face];
    return kind != FACE_FLOOR && kind != FACE_STEPS &&
           quad_normal(&surveyed->faces.items[face]).y >= least_normal;
}

// A face of the valley, just outside the gateway.
static int face_before(const Surveyed *surveyed, const Level *level, PassEnd end)
{
    Point at = step_through(grid_point(&level->grid, end.square), end.side);
    Box plot = {at.x * SQUARE_LENGTH, at.y * SQUARE_LENGTH, (at.x + 1) * SQUARE_LENGTH,
                (at.y + 1) * SQUARE_LENGTH};
    for (int face = 0;; face++) {
        const Vertex *corners = surveyed->faces.items[face].corners;
        Point middle = {(corners[0].at.x + corners[1].at.x + corners[2].at.x) / 3,
                        (corners[0].at.z + corners[1].at.z + corners[2].at.z) / 3};
        if (box_contains(box_inset(plot, 1), middle)) {
            return face;
        }
    }
}

// Whether a walk from a valley that keeps off the level's floor gets onto a wall or to the other.
static bool has_way_round(const Surveyed *surveyed, const Level *level, int least_normal)
{
    Groups regions = {0};
    for (size_t face = 0; face < surveyed->faces.count; face++) {
        groups_add(level->arena, &regions);
    }
    for (const Edge *edge = surveyed->edges.items + 1;
         edge < surveyed->edges.items + surveyed->edges.count; edge++) {
        if (!compare_edges(edge, edge - 1) && is_open_country(surveyed, edge->face, least_normal) &&
            is_open_country(surveyed, edge[-1].face, least_normal)) {
            groups_join(&regions, edge->face, edge[-1].face);
        }
    }
    const Landscape *landscape = level->landscape;
    int valleys[2] = {-1, -2};
    for (int i = 0; i < landscape->end_count; i++) {
        int face = face_before(surveyed, level, landscape->ends[i]);
        CHECK(is_open_country(surveyed, face, WALKABLE_NORMAL));
        valleys[i] = groups_find(&regions, face);
    }
    bool has_one = valleys[0] == valleys[1];
    for (int face = 0; face < (int)surveyed->faces.count; face++) {
        int region = groups_find(&regions, face);
        has_one |= surveyed->kinds.items[face] == FACE_TOP &&
                   (region == valleys[0] || region == valleys[1]);
    }
    return has_one;
}

static void check_surfaces(const char *manifest)
{
    for (Sweep sweep = sweep_of(manifest); next_level(&sweep);) {
        Surveyed surveyed = survey(sweep.level);
        assert_int_equal(count_cracks(&surveyed), 0);
        CHECK(!has_way_round(&surveyed, sweep.level, WALKABLE_NORMAL));
    }
}

// `make soak` sets RANDOM_LEVELS.
TEST(the_surface_is_whole_and_the_level_is_the_only_pass)
{
    const char *wanted = getenv("RANDOM_LEVELS");
    const char *manifest = FORMAT(
        "generator 2\nlandscape yes\nterraces 2..16\norientation 0..6\nxsize 20..44\nysize 20..44\n"
        "layoutstyle onion maze spiral rogue snake warren digger wallcrawler crawl "
        "cave\nlayoutoptions1 0..127\n"
        "ornamentstyle none none aztec\nspecial_rooms 30\ndungeon_depth %s\n",
        wanted ? wanted : "24");
    check_surfaces(manifest);
}

TEST(so_it_is_where_a_flows_gateways_are_cut_in_3d_alone)
{
    check_surfaces(FORMAT("generator 2\nlandscape yes\nlayoutstyle cyclic\ndungeon_depth %d\n",
                          getenv("RANDOM_LEVELS") ? 300 : 6));
}

TEST(the_checks_find_a_missing_face_and_the_way_of_one_who_can_climb)
{
    Sweep sweep = sweep_of("generator 2\nlandscape yes\nlayoutstyle maze\n");
    CHECK(next_level(&sweep));
    Surveyed surveyed = survey(sweep.level);
    CHECK(has_way_round(&surveyed, sweep.level, NORMAL_LENGTH / 10));
    surveyed.edges.items[surveyed.edges.count / 2].sense = 0;
    assert_int_equal(count_cracks(&surveyed), 1);
}
