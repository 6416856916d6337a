#include "tests/support/graphs.h"

#include "core/boxes.h"
#include "core/numbers.h"

typedef LIST(GraphEdge) Edges;

static Edges mesh_edges(Arena *arena, Random *random, int vertices)
{
    Edges edges = {0};
    int width = 1;
    while (width * width < vertices) {
        width++;
    }
    for (int vertex = 1; vertex < vertices; vertex++) {
        bool has_left = vertex % width > 0;
        if (has_left) {
            PUSH(arena, edges, (GraphEdge){vertex, vertex - 1});
        }
        if (vertex >= width) {
            PUSH(arena, edges, (GraphEdge){vertex - width, vertex});
        }
        if (has_left && vertex >= width && random_one_in(random, 3)) {
            PUSH(arena, edges, (GraphEdge){vertex, vertex - width - 1});
        }
    }
    return edges;
}

static Edges stacked_edges(Arena *arena, Random *random, int vertices)
{
    typedef struct {
        int a, b, c;
    } Triangle;
    LIST(Triangle) faces = {0};
    Edges edges = {0};
    for (int vertex = 1; vertex < min_int(vertices, 3); vertex++) {
        for (int earlier = 0; earlier < vertex; earlier++) {
            PUSH(arena, edges, (GraphEdge){earlier, vertex});
        }
    }
    PUSH(arena, faces, (Triangle){0, 1, 2});
    PUSH(arena, faces, (Triangle){0, 1, 2});
    for (int vertex = 3; vertex < vertices; vertex++) {
        Triangle *split = &faces.items[random_below(random, (int)faces.count)];
        Triangle face = *split;
        split->c = vertex;
        PUSH(arena, faces, (Triangle){face.b, face.c, vertex});
        PUSH(arena, faces, (Triangle){face.c, face.a, vertex});
        PUSH(arena, edges, (GraphEdge){face.a, vertex});
        PUSH(arena, edges, (GraphEdge){vertex, face.b});
        PUSH(arena, edges, (GraphEdge){face.c, vertex});
    }
    return edges;
}

Graph random_planar_graph(Arena *arena, Random *random, GraphKind kind, int vertices, int percent)
{
    Edges all = (kind == GRAPH_MESH ? mesh_edges : stacked_edges)(arena, random, vertices);
    Edges kept = {0};
    int *part = NEW_ARRAY(arena, int, vertices);
    for (int vertex = 0; vertex < vertices; vertex++) {
        part[vertex] = vertex;
    }
    while (all.count > 0) {
        GraphEdge *drawn = &all.items[random_below(random, (int)all.count)];
        GraphEdge edge = *drawn;
        *drawn = all.items[--all.count];
        int joined = part[edge.other];
        if (part[edge.one] == joined && !random_percent(random, percent)) {
            continue;
        }
        for (int vertex = 0; vertex < vertices; vertex++) {
            part[vertex] = part[vertex] == joined ? part[edge.one] : part[vertex];
        }
        PUSH(arena, kept, edge);
        if (percent > 0 && random_one_in(random, 40)) {
            PUSH(arena, kept, edge);
        }
    }
    return (Graph){vertices, (int)kept.count, kept.items};
}

TestRooms plain_rooms(Arena *arena, const Graph *graph)
{
    GraphRoom *rooms = NEW_ARRAY(arena, GraphRoom, graph->vertex_count);
    GraphLink *links = NEW_ARRAY(arena, GraphLink, graph->edge_count);
    for (int room = 0; room < graph->vertex_count; room++) {
        rooms[room] = (GraphRoom){.least_side = 5, .most_side = 9};
    }
    for (int link = 0; link < graph->edge_count; link++) {
        links[link] = (GraphLink){graph->edges[link].one, graph->edges[link].other, 1};
    }
    return (TestRooms){
        {rooms, links, graph->vertex_count, graph->edge_count, .corridor_width = 1}, rooms, links};
}

RoomOutline outline_of(Arena *arena, const char *picture)
{
    int width = (int)strcspn(picture, "\n");
    int height = (int)strlen(picture) / (width + 1);
    uint8_t *squares = NEW_ARRAY(arena, uint8_t, width * height);
    LIST(Box) doorways = {0};
    for (int y = 0; y < height; y++, picture++) {
        for (int x = 0; x < width; x++, picture++) {
            OutlineSquare solid = strchr("#D", *picture) ? OUTLINE_WALL : OUTLINE_FLOOR;
            squares[y * width + x] = (uint8_t)(*picture == ' ' ? OUTLINE_OUTSIDE : solid);
            if (strchr("Dd", *picture) && (x == 0 || picture[-1] != *picture)) {
                PUSH(arena, doorways, (Box){x, y, x + (int)strspn(picture, "Dd") - 1, y});
            }
        }
    }
    return (RoomOutline){width, height, squares, doorways.items, (int)doorways.count};
}

typedef struct {
    Arena *arena;
    const RoomGraph *graph;
    const GraphLayout *layout;
    const Grid *grid;
    int *regions; // by square: 1 more than a room's number or, after all rooms, a link's; or 0
} Survey;

static const RoomOutline *used_outline(const Survey *survey, int room)
{
    const GraphRoom *asked = &survey->graph->rooms[room];
    return asked->outline_count ? &asked->outlines[survey->layout->rooms[room].outline] : NULL;
}

static int count_floor(const Grid *grid, Box box)
{
    int count = 0;
    for (int y = box.top; y <= box.bottom; y++) {
        for (int x = box.left; x <= box.right; x++) {
            count += grid_get(grid, x, y) == CELL_FLOOR;
        }
    }
    return count;
}

static const char *box_fault(const Survey *survey, int room)
{
    LaidRoom laid = survey->layout->rooms[room];
    const GraphRoom *asked = &survey->graph->rooms[room];
    const RoomOutline *outline = used_outline(survey, room);
    if (!box_within(laid.box, box_inset(grid_box(survey->grid), 1)) ||
        !box_within(laid.floor, laid.box)) {
        return "a room is out of place";
    }
    for (int other = 0; other < room; other++) {
        if (boxes_overlap(box_inset(laid.box, -1), survey->layout->rooms[other].box)) {
            return "two rooms touch";
        }
    }
    for (int side = 0; side < SIDES; side++) {
        if (count_floor(survey->grid, box_edge(laid.floor, side, 1)) == 0) {
            return "a room's floor does not reach its rectangle";
        }
    }
    if (outline) {
        bool same =
            box_width(laid.box) == outline->width && box_height(laid.box) == outline->height;
        return same ? NULL : "a hand-made room has another size";
    }
    bool is_small = min_int(box_width(laid.box), box_height(laid.box)) < asked->least_side ||
                    count_floor(survey->grid, laid.box) < asked->least_floor;
    return is_small ? "a room is too small" : NULL;
}

static bool is_in_corridor(const Survey *survey, int room, int square)
{
    for (int link = 0; link < survey->graph->link_count; link++) {
        const LaidLink *laid = &survey->layout->links[link];
        GraphLink ends = survey->graph->links[link];
        for (int i = 0; (ends.one == room || ends.other == room) && i < laid->length; i++) {
            if (laid->squares[i] == square) {
                return true;
            }
        }
    }
    return false;
}

static const char *outline_fault(const Survey *survey, int room)
{
    const RoomOutline *outline = used_outline(survey, room);
    Box box = survey->layout->rooms[room].box;
    for (int i = 0; outline && i < outline->width * outline->height; i++) {
        Point at = {i % outline->width, i / outline->width};
        int square = grid_square(survey->grid, box.left + at.x, box.top + at.y);
        bool is_open = grid_is_open(survey->grid, square);
        bool in_doorway = false;
        for (int doorway = 0; doorway < outline->doorway_count; doorway++) {
            in_doorway = in_doorway || box_contains(outline->doorways[doorway], at);
        }
        if (outline->squares[i] == OUTLINE_FLOOR && !in_doorway) {
            if (!is_open) {
                return "a hand-made room has lost floor";
            }
        } else if (is_open && !is_in_corridor(survey, room, square)) {
            return "a hand-made room has a needless hole";
        } else if (is_open && outline->squares[i] == OUTLINE_WALL && outline->doorway_count > 0 &&
                   !in_doorway) {
            return "a corridor misses the doorways";
        }
    }
    return NULL;
}

// Gives `region` to the floor that four-way steps reach from `start`, within a box or outside all.
static void spread_region(const Survey *survey, int start, int region, int over)
{
    LIST(int) stack = {0};
    PUSH(survey->arena, stack, start);
    while (stack.count > 0) {
        int square = stack.items[--stack.count];
        if (survey->regions[square] == over && grid_is_open(survey->grid, square)) {
            survey->regions[square] = region;
            for (int side = 0; side < SIDES; side++) {
                PUSH(survey->arena, stack, square + survey->grid->steps[side]);
            }
        }
    }
}

static void find_regions(const Survey *survey)
{
    for (int room = 0; room < survey->graph->room_count; room++) {
        Box box = survey->layout->rooms[room].box;
        int start = NO_SQUARE;
        for (int y = box.top; y <= box.bottom; y++) {
            for (int x = box.left; x <= box.right; x++) {
                int square = grid_square(survey->grid, x, y);
                survey->regions[square] = -1 - room;
                start = grid_is_open(survey->grid, square) ? square : start;
            }
        }
        spread_region(survey, start, room + 1, -1 - room);
    }
    for (int link = 0; link < survey->graph->link_count; link++) {
        const LaidLink *laid = &survey->layout->links[link];
        spread_region(survey, laid->squares[laid->neck], survey->graph->room_count + link + 1, 0);
    }
}

static bool link_ends_in(const Survey *survey, int link_region, int room_region)
{
    int link = link_region - survey->graph->room_count - 1;
    return link >= 0 && (survey->graph->links[link].one == room_region - 1 ||
                         survey->graph->links[link].other == room_region - 1);
}

static const char *square_fault(const Survey *survey, int square)
{
    int region = survey->regions[square];
    if (region <= 0) {
        return "some floor belongs to no room or link";
    }
    for (int i = 0; i < NEIGHBOURS; i++) {
        int near = square + survey->grid->steps[i];
        int other = survey->regions[near];
        if (survey->grid->cells[near] == CELL_VOID) {
            return "the border is open";
        }
        if (grid_is_open(survey->grid, near) && other != region &&
            !link_ends_in(survey, region, other) && !link_ends_in(survey, other, region)) {
            return "a corridor touches what it must not";
        }
    }
    return NULL;
}

static bool is_beside(const Survey *survey, int square, int region, int neighbours)
{
    for (int i = 0; i < neighbours; i++) {
        int near = square + survey->grid->steps[i];
        if (survey->regions[near] == region) {
            return true;
        }
    }
    return false;
}

static const char *line_fault(const Survey *survey, int link)
{
    const LaidLink *laid = &survey->layout->links[link];
    GraphLink asked = survey->graph->links[link];
    if (!is_beside(survey, laid->squares[0], asked.one + 1, SIDES) ||
        !is_beside(survey, laid->squares[laid->length - 1], asked.other + 1, SIDES)) {
        return "a corridor does not reach its rooms";
    }
    for (int i = 0; i < laid->length; i++) {
        int step = i > 0 ? laid->squares[i] - laid->squares[i - 1] : 1;
        if (!grid_is_open(survey->grid, laid->squares[i]) ||
            (step * step != 1 && step != survey->grid->stride && step != -survey->grid->stride)) {
            return "a corridor is broken";
        }
    }
    return NULL;
}

static const char *neck_fault(const Survey *survey, int link)
{
    const LaidLink *laid = &survey->layout->links[link];
    const Grid *grid = survey->grid;
    int along = grid->steps[laid->direction];
    int across = grid->steps[crossing_side(laid->direction)];
    int region = survey->graph->room_count + link + 1;
    for (int i = 0; i < max_int(survey->graph->links[link].neck_length, 1); i++) {
        int square = laid->squares[laid->neck] + i * along;
        if (laid->neck + i >= laid->length || laid->squares[laid->neck + i] != square ||
            survey->regions[square] != region || !grid_is_open(grid, square - along) ||
            !grid_is_open(grid, square + along)) {
            return "a neck is not straight";
        }
        if (grid_is_open(grid, square + across) || grid_is_open(grid, square - across)) {
            return "a neck lacks a wall";
        }
    }
    return NULL;
}

// Necks start at the box of `one`, so no other square of the link may be beside that room.
static const char *bypass_fault(const Survey *survey, int square)
{
    int link = survey->regions[square] - survey->graph->room_count - 1;
    if (link < 0) {
        return NULL;
    }
    const LaidLink *laid = &survey->layout->links[link];
    bool is_bypass = square != laid->squares[laid->neck] &&
                     is_beside(survey, square, survey->graph->links[link].one + 1, NEIGHBOURS);
    return is_bypass ? "there is a way round a neck" : NULL;
}

const char *layout_fault(Arena *arena, const RoomGraph *graph, const GraphLayout *layout)
{
    Survey survey = {arena, graph, layout, &layout->grid, NEW_ARRAY(arena, int, layout->grid.size)};
    const char *fault = NULL;
    for (int room = 0; !fault && room < graph->room_count; room++) {
        fault = box_fault(&survey, room);
        fault = fault ? fault : outline_fault(&survey, room);
    }
    if (!fault) {
        find_regions(&survey);
    }
    for (int link = 0; !fault && link < graph->link_count; link++) {
        fault = line_fault(&survey, link);
        fault = fault ? fault : neck_fault(&survey, link);
    }
    for (int square = 0; !fault && square < layout->grid.size; square++) {
        if (grid_is_open(&layout->grid, square)) {
            fault = square_fault(&survey, square);
            fault = fault ? fault : bypass_fault(&survey, square);
        }
    }
    return fault;
}

int layout_fill(const GraphLayout *layout)
{
    int covered = 0;
    for (int y = 1; y < layout->height; y++) {
        for (int x = 1; x < layout->width; x++) {
            covered += count_floor(&layout->grid, (Box){x - 1, y - 1, x, y}) > 0;
        }
    }
    return 1000 * covered / ((layout->width - 1) * (layout->height - 1));
}
