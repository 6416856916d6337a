// Rooms and corridors from a graph.
#include "tests/support/test.h"

#include "core/bounds.h"
#include "stages/layout/graph/methods.h"
#include "tests/support/graphs.h"

// Its doorways face each other across a notch, so their stubs must bend.
static const char HORSESHOE[] = "####     ####\n"
                                "#..#     #..#\n"
                                "#..D     D..#\n"
                                "#..#     #..#\n"
                                "#..#######..#\n"
                                "#...........#\n"
                                "#############\n";
static const char COMB[] = "#D#D#ddd#D#\n"
                           "#.........#\n"
                           "###########\n";
static const char UNMARKED_L[] = "#####    \n"
                                 "#...#    \n"
                                 "#...#    \n"
                                 "#...#####\n"
                                 "#.#.....#\n"
                                 "#.......#\n"
                                 "#########\n";
static const char BARE_FLOOR[] = "......\n"
                                 "..##..\n"
                                 "......\n"
                                 "......\n";
static const char CLOSET[] = "###\n"
                             "#.#\n"
                             "#D#\n";

static int capacity_of(const char *picture)
{
    RoomOutline outline = outline_of(test_arena, picture);
    return outline_capacity(test_arena, &outline);
}

static int count_links(const RoomGraph *graph, int room)
{
    int count = 0;
    for (int link = 0; link < graph->link_count; link++) {
        count += graph->links[link].one == room || graph->links[link].other == room;
    }
    return count;
}

static void make_hand_made(TestRooms *rooms, int room, Random *random)
{
    static const char *const PICTURES[] = {HORSESHOE, COMB, UNMARKED_L, BARE_FLOOR, CLOSET};
    RoomOutline *outlines = NEW_ARRAY(test_arena, RoomOutline, 2);
    for (int i = 0; i < 2; i++) {
        const char *picture = PICTURES[random_below(random, COUNT_OF(PICTURES))];
        if (capacity_of(picture) >= count_links(&rooms->graph, room)) {
            outlines[rooms->rooms[room].outline_count++] = outline_of(test_arena, picture);
        }
    }
    rooms->rooms[room].outlines = outlines;
}

// With rooms and necks of every sort.
static TestRooms random_rooms(Random *random, int count, int percent)
{
    GraphKind kind = (GraphKind)random_below(random, GRAPH_KINDS);
    Graph graph = random_planar_graph(test_arena, random, kind, count, percent);
    TestRooms rooms = plain_rooms(test_arena, &graph);
    rooms.graph.corridor_width = random_below(random, 5);
    for (int room = 0; room < count; room++) {
        rooms.rooms[room].least_side = random_between(random, 1, 8);
        rooms.rooms[room].most_side = rooms.rooms[room].least_side + random_below(random, 7);
        rooms.rooms[room].least_floor = random_below(random, 30);
        if (random_one_in(random, 3)) {
            make_hand_made(&rooms, room, random);
        }
    }
    for (int link = 0; link < graph.edge_count; link++) {
        rooms.links[link].neck_length = random_below(random, 5);
    }
    return rooms;
}

static void check_layout(const RoomGraph *graph, const GraphLayout *layout)
{
    const char *fault = layout_fault(test_arena, graph, layout);
    if (fault) {
        FAIL("%s", fault);
    }
}

static GraphLayout sound_layout(const RoomGraph *graph, Seed seed)
{
    GraphLayout layout;
    CHECK(lay_out_graph(test_arena, graph, &(Random){seed}, &layout));
    check_layout(graph, &layout);
    return layout;
}

TEST(a_room_takes_a_link_at_each_doorway_that_can_be_reached)
{
    assert_int_equal(capacity_of(HORSESHOE), 2);
    assert_int_equal(capacity_of(COMB), 4);
    assert_int_equal(capacity_of(CLOSET), 1);
    assert_int_equal(capacity_of("###\n#.#\n###\n"), 2);
    assert_int_equal(capacity_of("#####\n#...#\n#.D.#\n#...#\n#####\n"), 0);
}

TEST(random_planar_graphs_are_drawn_exactly)
{
    for (int i = 0; i < 120; i++) {
        trying("graph %d", i);
        Random random = {(Seed)i};
        TestRooms rooms = random_rooms(&random, 1 + i % 23, i % 4 * 25);
        sound_layout(&rooms.graph, (Seed)i);
    }
}

// Growing hides most of the cases that would go to it.
TEST(weaving_alone_draws_random_planar_graphs_exactly)
{
    for (int i = 0; i < 200; i++) {
        trying("graph %d", i);
        Random random = {(Seed)i};
        TestRooms rooms = random_rooms(&random, 1 + i % 19, i % 5 * 25);
        Commission job;
        Embedding embedding;
        CHECK(commission_start(&job, test_arena, &rooms.graph, &random));
        CHECK(graph_embed(test_arena, &job.graph, &embedding));
        Draft draft = weave_draft(&job, &embedding, (WeaveStyle){i % 2, i % 100});
        for (int round = 0; round <= i % 3; round++) {
            squeeze_draft(&job, &draft, round == 0 ? i : 0);
        }
        Box extent = draft_extent(&job, &draft);
        GraphLayout layout = {.width = box_width(extent) + 2, .height = box_height(extent) + 2};
        carve_draft(&job, &draft, test_arena, &layout);
        check_layout(&rooms.graph, &layout);
    }
}

static TestRooms rooms_with_a_few_loops(int seed, int count)
{
    Graph graph = random_planar_graph(test_arena, &(Random){(Seed)seed}, GRAPH_MESH, count, 12);
    return plain_rooms(test_arena, &graph);
}

TEST(a_usual_graph_gives_a_compact_level_with_short_corridors)
{
    enum { LEVELS = 40 };
    int full = 0;
    int links = 0;
    int short_links = 0;
    for (int i = 0; i < LEVELS; i++) {
        TestRooms rooms = rooms_with_a_few_loops(i, 25);
        GraphLayout layout = sound_layout(&rooms.graph, (Seed)i);
        full += layout_fill(&layout) >= 450;
        for (int link = 0; link < rooms.graph.link_count; link++, links++) {
            short_links += layout.links[link].length <= 5;
        }
        for (int room = 0; room < rooms.graph.room_count; room++) {
            assert_in_range(box_width(layout.rooms[room].box), 5, 9);
            assert_in_range(box_height(layout.rooms[room].box), 5, 9);
        }
    }
    assert_in_range(full, LEVELS / 2, LEVELS);
    assert_in_range(short_links, 4 * links / 5, links);
}

// The floor across the corridor, just past its neck.
static int width_past_neck(const GraphLayout *layout, const LaidLink *link)
{
    int across = layout->grid.steps[crossing_side(link->direction)];
    int square = link->squares[link->neck + 1];
    int width = 0;
    for (; grid_is_open(&layout->grid, square - across); square -= across) {
    }
    for (; grid_is_open(&layout->grid, square); square += across) {
        width++;
    }
    return width;
}

TEST(most_corridors_are_as_wide_as_was_asked)
{
    for (int width = 1; width <= 5; width++) {
        trying("width %d", width);
        TestRooms rooms = rooms_with_a_few_loops(width, 40);
        rooms.graph.corridor_width = width;
        GraphLayout layout = sound_layout(&rooms.graph, 1);
        int as_asked = 0;
        for (int i = 0; i < rooms.graph.link_count; i++) {
            const LaidLink *link = &layout.links[i];
            as_asked += (link->length > 1 ? width_past_neck(&layout, link) : 1) == width;
        }
        assert_in_range(as_asked, 2 * rooms.graph.link_count / 3, rooms.graph.link_count);
    }
}

TEST(rooms_of_every_size_keep_their_floor_in_one_piece_whatever_their_shape)
{
    TestRooms rooms = plain_rooms(test_arena, &(Graph){2, 1, &(GraphEdge){0, 1}});
    int shaped = 0;
    for (int i = 0; i < 400; i++) {
        trying("seed %d", i);
        rooms.rooms[0] = (GraphRoom){.least_side = 3, .most_side = 12};
        rooms.rooms[1] = (GraphRoom){.least_side = 3 + i % 40, .most_side = 10 + i % 40};
        GraphLayout layout = sound_layout(&rooms.graph, (Seed)i);
        shaped += !box_is_floor(&layout.grid, layout.rooms[1].box);
    }
    assert_in_range(shaped, 200, 380);
}

// A random walk with a wall round it. Some of that wall may be marked as doorways.
static RoomOutline random_outline(Random *random, bool has_doorways)
{
    enum { SIDE = 14 };
    uint8_t *squares = NEW_ARRAY(test_arena, uint8_t, SIDE * SIDE);
    Point at = {SIDE / 2, SIDE / 2};
    for (int stretch = 0; stretch < 12; stretch++) {
        int side = random_below(random, SIDES);
        for (int steps = random_between(random, 1, 6); steps > 0; steps--) {
            for (int near = 0; near < 9; near++) {
                uint8_t *square = &squares[(at.y + near / 3 - 1) * SIDE + at.x + near % 3 - 1];
                *square = near == 4 || *square == OUTLINE_FLOOR ? OUTLINE_FLOOR : OUTLINE_WALL;
            }
            at = point_toward(at, side, 1);
            at = (Point){clamp_int(at.x, 1, SIDE - 2), clamp_int(at.y, 1, SIDE - 2)};
        }
    }
    LIST(Box) doorways = {0};
    for (int i = 0; has_doorways && i < SIDE * SIDE; i++) {
        if (squares[i] == OUTLINE_WALL && random_one_in(random, 6)) {
            PUSH(test_arena, doorways, box_at((Point){i % SIDE, i / SIDE}));
        }
    }
    return (RoomOutline){SIDE, SIDE, squares, doorways.items, (int)doorways.count};
}

TEST(a_room_of_any_outline_takes_as_many_links_as_its_capacity)
{
    for (int i = 0; i < 60; i++) {
        trying("graph %d", i);
        RoomOutline outline = random_outline(&(Random){(Seed)i}, i % 4 > 0);
        int links = outline_capacity(test_arena, &outline);
        GraphEdge *edges = NEW_ARRAY(test_arena, GraphEdge, links);
        for (int link = 0; link < links; link++) {
            edges[link] = link % 2 ? (GraphEdge){0, link + 1} : (GraphEdge){link + 1, 0};
        }
        TestRooms rooms = plain_rooms(test_arena, &(Graph){links + 1, links, edges});
        rooms.rooms[0] = (GraphRoom){.outlines = &outline, .outline_count = 1};
        sound_layout(&rooms.graph, (Seed)i);
    }
}

TEST(a_room_may_have_a_link_to_every_other)
{
    static const int SPOKES[] = {8, 13, 16, 17, 40, 199};
    for (size_t i = 0; i < COUNT_OF(SPOKES); i++) {
        trying("%d spokes", SPOKES[i]);
        GraphEdge *edges = NEW_ARRAY(test_arena, GraphEdge, SPOKES[i]);
        for (int spoke = 0; spoke < SPOKES[i]; spoke++) {
            edges[spoke] = (GraphEdge){0, spoke + 1};
        }
        TestRooms rooms = plain_rooms(test_arena, &(Graph){SPOKES[i] + 1, SPOKES[i], edges});
        sound_layout(&rooms.graph, 1);
    }
}

TEST(a_level_bends_to_a_long_and_narrow_size)
{
    for (int i = 0; i < 10; i++) {
        trying("graph %d", i);
        TestRooms rooms = rooms_with_a_few_loops(i, 16);
        rooms.graph.width = 32;
        rooms.graph.height = i % 2 ? 150 : 0;
        assert_int_equal(sound_layout(&rooms.graph, 1).grid.width, 32);
    }
}

TEST(the_largest_and_densest_graphs_are_drawn)
{
    for (int kind = 0; kind < GRAPH_KINDS; kind++) {
        Graph graph = random_planar_graph(test_arena, &(Random){1}, (GraphKind)kind, 200, 100);
        TestRooms rooms = plain_rooms(test_arena, &graph);
        sound_layout(&rooms.graph, 1);
    }
}

TEST(a_size_that_is_too_small_names_one_that_fits)
{
    for (int i = 0; i < 20; i++) {
        trying("graph %d", i);
        TestRooms rooms = random_rooms(&(Random){(Seed)i}, 12, i * 3);
        rooms.graph.width = rooms.graph.height = MIN_SIDE + i / 2;
        GraphLayout refused;
        CHECK(!lay_out_graph(test_arena, &rooms.graph, &(Random){(Seed)i}, &refused));
        rooms.graph.width = refused.width + i % 2;
        rooms.graph.height = refused.height + i % 3;
        GraphLayout layout = sound_layout(&rooms.graph, (Seed)i);
        assert_int_equal(layout.grid.width, rooms.graph.width);
        assert_int_equal(layout.grid.height, rooms.graph.height);
    }
}

TEST(the_check_of_layouts_finds_a_breach_beside_a_neck_and_a_shut_corridor)
{
    TestRooms rooms = plain_rooms(test_arena, &(Graph){2, 1, &(GraphEdge){0, 1}});
    GraphLayout layout = sound_layout(&rooms.graph, 1);
    LaidLink link = layout.links[0];
    int neck = link.squares[link.neck];
    layout.grid.cells[neck + layout.grid.steps[crossing_side(link.direction)]] = CELL_FLOOR;
    assert_string_equal(layout_fault(test_arena, &rooms.graph, &layout), "a neck lacks a wall");
    layout.grid.cells[neck] = CELL_WALL;
    assert_string_equal(layout_fault(test_arena, &rooms.graph, &layout), "a corridor is broken");
}
