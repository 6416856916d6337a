// A level from a flow. The flow gives one graph, the graph's rooms get their templates, and the
// graph layout draws them:
//
//     start -- hall                      #######   #######
//     hall -- vault                      #..<..#####.....#
//     hall -- end lock=red               #.........+..>..#
//
// Every square that the flow needs is then claimed, so that no later stage changes its rooms or its
// links. furnish.c puts the locks, keys and levers there.
#include "stages/flow/flow_layout.h"

#include "core/bounds.h"
#include "core/boxes.h"
#include "core/numbers.h"
#include "flow/expand.h"
#include "model/generator.h"
#include "stages/flow/exit_room.h"
#include "stages/flow/ways_back.h"

enum { DOOR_PERCENT = 30 };

// A cyclic level's, where neither room_count nor the map's size is set.
enum { FEWEST_USUAL_ROOMS = 10, MOST_USUAL_ROOMS = 18 };

// The least side at which a cyclic level is sure to fit.
enum { LEAST_CYCLIC_SIDE = 36 };

static GraphRoom room_to_draw(const Level *level, const FlowSites *sites, int number,
                              const RoomTemplate *template)
{
    Interval size = sites->graph.rooms.items[number].size;
    GraphRoom room = {.least_side = size.low, .most_side = size.high};
    if (number == built_up_room(level, sites)) {
        RoomOutline chamber = exit_room_outline(level, sites);
        room.outlines = arena_copy(level->arena, &chamber, sizeof chamber);
        room.outline_count = 1;
    } else if (template) {
        room.outlines = template->outlines;
        room.outline_count = template->turn_count;
    }
    return room;
}

static RoomGraph graph_to_draw(const Level *level, const FlowSites *sites,
                               const RoomTemplate *const *templates, RoomsInUse in_use)
{
    const Shape *shape = &level->plan->shape;
    const Flow *graph = &sites->graph;
    GraphRoom *rooms = NEW_ARRAY(level->arena, GraphRoom, graph->rooms.count);
    for (int i = 0; i < (int)graph->rooms.count; i++) {
        rooms[i] = room_to_draw(level, sites, i, templates[i]);
        rooms[i].least_floor = floor_needed(level, graph, in_use, i);
    }
    GraphLink *links = NEW_ARRAY(level->arena, GraphLink, graph->links.count);
    for (size_t i = 0; i < graph->links.count; i++) {
        const FlowLink *link = &graph->links.items[i];
        links[i] = (GraphLink){link->from, link->to, count_doors(link) + link->is_one_way};
    }
    return (RoomGraph){.rooms = rooms,
                       .links = links,
                       .room_count = (int)graph->rooms.count,
                       .link_count = (int)graph->links.count,
                       .corridor_width = shape_setting(shape, KEY_CORRIDOR_WIDTH),
                       .width = shape->width,
                       .height = shape->height,
                       .shortest_side = shape->layout == &CYCLIC
                                            ? level->plan->generator->defaults.shortest_side
                                            : 0};
}

// Gives back the floor that the layout was told is wall, since a player cannot walk to it.
static void restore_outline(Level *level, const HandMadeRoom *room, Box box)
{
    for (int i = 0; i < room->width * room->height; i++) {
        int square =
            grid_square(&level->grid, box.left + i % room->width, box.top + i / room->width);
        if (room->outline[i] == CELL_FLOOR && level->grid.cells[square] == CELL_WALL) {
            level->grid.cells[square] = CELL_FLOOR;
            level->marks[square] |= MARK_TAKEN;
        }
    }
}

// The hand-made rooms come first. Returns each room's place in the level's list.
static const int *list_rooms(Level *level, const FlowSites *sites)
{
    int *places = NEW_ARRAY(level->arena, int, sites->graph.rooms.count);
    for (int is_hand_made = 1; is_hand_made >= 0; is_hand_made--) {
        for (size_t i = 0; i < sites->graph.rooms.count; i++) {
            const FlowRoom *room = &sites->graph.rooms.items[i];
            const LaidRoom *laid = &sites->layout.rooms[i];
            if ((sites->hand_made[i] != NULL) == is_hand_made) {
                places[i] = (int)level->rooms.count;
                PUSH(level->arena, level->rooms,
                     (Room){.box = is_hand_made ? laid->box : laid->floor,
                            .hand_made = sites->hand_made[i],
                            .name = room->name,
                            .purpose = room->purpose});
            }
        }
    }
    return places;
}

// Some plain passages get a door of the level's style.
static void join_rooms(Level *level, const FlowSites *sites)
{
    const int *places = list_rooms(level, sites);
    Random random = level_stream(level, "plain doors");
    for (size_t i = 0; i < sites->graph.links.count; i++) {
        const FlowLink *link = &sites->graph.links.items[i];
        const int *neck = neck_of(sites, i);
        for (int door = 0; door < count_doors(link); door++) {
            level->grid.cells[neck[door]] = CELL_DOOR;
            level->marks[neck[door]] |= MARK_BARRIER;
        }
        if (!count_doors(link) && !link->is_one_way && random_percent(&random, DOOR_PERCENT)) {
            level->grid.cells[*neck] = CELL_DOOR;
        }
        PUSH(level->arena, level->connections,
             (Connection){.one = places[link->from],
                          .other = places[link->to],
                          .is_one_way = link->is_one_way,
                          .is_hidden = link->is_hidden,
                          .is_barred = link->barriers.count > 0});
    }
}

// What stands in a chamber is none of the grid's business.
static void adopt_grid(Level *level, FlowSites *sites, const RoomTemplate *const *templates)
{
    level->grid = sites->layout.grid;
    level->grid.has_no_diagonal_steps = level->plan->game->rules->moves == SIDES;
    level->marks = NEW_ARRAY(level->arena, uint8_t, level->grid.size);
    sites->hand_made = NEW_ARRAY(level->arena, const HandMadeRoom *, sites->graph.rooms.count);
    for (int i = 0; i < (int)sites->graph.rooms.count; i++) {
        const LaidRoom *laid = &sites->layout.rooms[i];
        if (i == built_up_room(level, sites)) {
            build_up_exit_room(level, sites);
        } else if (templates[i]) {
            sites->hand_made[i] = templates[i]->turns[laid->outline];
            if (templates[i]->room->is_entered_as_drawn) {
                grid_fill(&level->grid, box_inset(laid->floor, AISLE), CELL_VOID);
            }
        }
    }
}

// Where only the map's size says how many, an attempt may ask for fewer, and so fit where others
// did not.
static int rooms_wanted(const Level *level, Random *random)
{
    const Shape *shape = &level->plan->shape;
    int rooms = shape_setting(shape, KEY_ROOM_COUNT);
    if (shape->layout != &CYCLIC) {
        return is_endless(shape->flow) ? rooms : 0;
    }
    if (rooms) {
        return rooms;
    }
    int side = max_int(shape->width, shape->height);
    int area = shape->width && shape->height ? shape->width * shape->height : side * side;
    rooms = clamp_int(area / SQUARES_PER_ROOM, 1, MOST_FLOW_ROOMS);
    return random_between(random, (3 * rooms + 3) / 4, rooms);
}

static Outcome draw_flow(Level *level)
{
    Arena *arena = level->arena;
    Random random = level_stream(level, "flow");
    int wanted = rooms_wanted(level, &random);
    FlowSites *sites = NEW(arena, FlowSites);
    sites->graph = flow_expand(arena, level->plan->shape.flow, wanted, &random);
    WaysBack ways_back = plan_ways_back(level, &sites->graph);
    sites->has_landing = ways_back.has_landing;
    const RoomTemplate **templates =
        NEW_ARRAY(arena, const RoomTemplate *, sites->graph.rooms.count);
    if (!choose_templates(level, &sites->graph, built_up_room(level, sites), templates)) {
        return RETRY_NO_SITE;
    }
    RoomsInUse in_use = choose_rooms_in_use(level, &sites->graph, ways_back.return_exits);
    RoomGraph graph = graph_to_draw(level, sites, templates, in_use);
    random = level_stream(level, "layout");
    if (!lay_out_graph(arena, &graph, &random, &sites->layout)) {
        level->size_needed = (Point){sites->layout.width, sites->layout.height};
        return sites->layout.width ? RETRY_NO_SPACE : RETRY_NO_SITE;
    }
    adopt_grid(level, sites, templates);
    if (!choose_sites(level, sites, in_use)) {
        return RETRY_NO_WAYS;
    }
    for (size_t i = 0; i < sites->graph.rooms.count; i++) {
        if (sites->hand_made[i]) {
            restore_outline(level, sites->hand_made[i], sites->layout.rooms[i].box);
        }
    }
    join_rooms(level, sites);
    level->flow_sites = sites;
    return ACCEPTED;
}

static int draw_between(const ShapeRequest *request, KeyId key, int low, int high)
{
    Random random = random_stream(request->seed, KEYS[key].name);
    return random_between(&random, low, high);
}

// 0 where it is unset.
static int draw_side(const ShapeRequest *request, KeyId key)
{
    const Setting *side = request->settings[key];
    return side ? draw_between(request, key, side->low, side->high) : 0;
}

static void choose_flow_size(const ShapeRequest *request, Shape *shape)
{
    shape->width = draw_side(request, KEY_XSIZE);
    shape->height = draw_side(request, KEY_YSIZE);
    shape->room = request->room_is_sanctum ? NULL : request->room;
}

static void choose_cyclic_size(const ShapeRequest *request, Shape *shape)
{
    choose_flow_size(request, shape);
    if (!shape->width && !shape->height && !shape_setting(shape, KEY_ROOM_COUNT)) {
        shape_set(shape, KEY_ROOM_COUNT,
                  draw_between(request, KEY_ROOM_COUNT, FEWEST_USUAL_ROOMS, MOST_USUAL_ROOMS));
    }
}

// Whether a key asks for what a flow's level cannot have.
static bool asks_too_much(const Setting *const *set)
{
    static const struct {
        KeyId key;
        int most; // that it can have
    } LIMITS[] = {{KEY_EXPAND2X, 0}, {KEY_SPECIAL_ROOMS, 0}, {KEY_ORIENTATION, ORIENTATION_UP}};
    for (size_t i = 0; i < COUNT_OF(LIMITS); i++) {
        if (set[LIMITS[i].key] && set[LIMITS[i].key]->high > LIMITS[i].most) {
            return true;
        }
    }
    const Setting *symmetry = set[KEY_SYMMETRY];
    const Setting *treasure = set[KEY_TREASUREOPTIONS];
    const Setting *ornaments = set[KEY_ORNAMENTSTYLE];
    return (symmetry && (symmetry->low != 1 || symmetry->high != 1)) ||
           (treasure &&
            (treasure->low != treasure->high || treasure->low & TREASURE_CONCENTRATED)) ||
           (ornaments && !text_equal(ornaments->words.items[0], "none"));
}

// Where no layout is named, it steps aside for one that can do all that the keys ask.
static bool check_cyclic_keys(const ShapeRequest *request)
{
    const Setting *const *set = request->settings;
    const Setting *rooms = set[KEY_ROOM_COUNT];
    if (!set[KEY_LAYOUTSTYLE]) {
        int least = set[KEY_XSIZE] ? set[KEY_XSIZE]->low : MAX_SIDE;
        least = min_int(least, set[KEY_YSIZE] ? set[KEY_YSIZE]->low : MAX_SIDE);
        bool is_walled = !set[KEY_WALLSTYLE] || !strings_have(set[KEY_WALLSTYLE]->words, "none");
        return is_walled && !rooms && !asks_too_much(set) && !request->room &&
               least >= LEAST_CYCLIC_SIDE;
    }
    return !rooms || rooms->high <= MOST_FLOW_ROOMS ||
           log_error(request->log, rooms->source,
                     "room_count cannot be %d with layoutstyle cyclic: the limit is %d rooms",
                     rooms->high, MOST_FLOW_ROOMS);
}

static const LayoutSetting SETTINGS[] = {
    {KEY_CORRIDOR_WIDTH, 1, 1, false},
    {KEY_ROOM_COUNT, 0, 0, false},
};

const Layout FLOW_LAYOUT = {
    .name = "flow",
    .draw_level = draw_flow,
    .choose_size = choose_flow_size,
    .has_fixed_walls = true,
    .settings = SETTINGS,
    .setting_count = COUNT_OF(SETTINGS),
};

const Layout CYCLIC = {
    .name = "cyclic",
    .first_generator = 2,
    .flow = "cyclic",
    .draw_level = draw_flow,
    .check_keys = check_cyclic_keys,
    .choose_size = choose_cyclic_size,
    .has_fixed_walls = true,
    .settings = SETTINGS,
    .setting_count = COUNT_OF(SETTINGS),
};
