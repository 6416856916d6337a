#include "stages/flow/templates.h"

#include "core/boxes.h"
#include "core/numbers.h"

enum { MARGIN = AISLE + 1 };

static bool is_on_edge(int width, int height, int square)
{
    int x = square % width;
    int y = square / width;
    return x == 0 || y == 0 || x == width - 1 || y == height - 1;
}

RoomOutline chamber_outline(Arena *arena, int width, int height)
{
    RoomOutline outline = {.width = width + 2 * MARGIN, .height = height + 2 * MARGIN};
    uint8_t *squares = NEW_ARRAY(arena, uint8_t, outline.width * outline.height);
    for (int i = 0; i < outline.width * outline.height; i++) {
        squares[i] = is_on_edge(outline.width, outline.height, i) ? OUTLINE_WALL : OUTLINE_FLOOR;
    }
    outline.squares = squares;
    return outline;
}

// What the room itself covers is void, as it is where the room stands in any other layout.
static const HandMadeRoom *set_in_chamber(Arena *arena, const HandMadeRoom *room)
{
    HandMadeRoom *chamber =
        new_hand_made_room(arena, room->name, room->width + 2 * MARGIN, room->height + 2 * MARGIN);
    chamber->properties = room->properties;
    for (int i = 0; i < chamber->width * chamber->height; i++) {
        chamber->outline[i] =
            is_on_edge(chamber->width, chamber->height, i) ? CELL_WALL : CELL_FLOOR;
    }
    for (int i = 0; i < room->width * room->height; i++) {
        int square = (i / room->width + MARGIN) * chamber->width + i % room->width + MARGIN;
        chamber->has_floor[square] = room->has_floor[i];
        chamber->outline[square] = CELL_VOID;
    }
    for (size_t i = 0; i < room->entities.count; i++) {
        Placed placed = room->entities.items[i];
        placed.at = (Point){placed.at.x + MARGIN, placed.at.y + MARGIN};
        PUSH(arena, chamber->entities, placed);
    }
    return chamber;
}

static Point step_to_side(Point from, int side)
{
    Box beside = box_beside(box_at(from), side, 1);
    return (Point){beside.left, beside.top};
}

static Point square_behind(const HandMadeRoom *room, RoomEntrance entrance)
{
    bool is_gap = room_cell(room, entrance.at) == CELL_FLOOR;
    return is_gap ? entrance.at : step_to_side(entrance.at, opposite_side(entrance.side));
}

// By square: the room's obstacles, and its own locks, gates and one-way squares. The flow's checker
// knows nothing of those, so nothing of the flow's may lie beyond them.
static const bool *find_barriers(Arena *arena, const HandMadeRoom *room)
{
    size_t size = (size_t)room->width * (size_t)room->height;
    bool *is_barrier = arena_copy(arena, room_obstacles(arena, room), size);
    for (size_t i = 0; i < room->entities.count; i++) {
        Placed placed = room->entities.items[i];
        Role role = placed.entity->role;
        is_barrier[placed.at.y * room->width + placed.at.x] |=
            (role == ROLE_DOOR && placed.entity->lock) || role == ROLE_GATE || role == ROLE_ONEWAY;
    }
    return is_barrier;
}

// An OutlineSquare for each square, with floor only where a player gets from this entrance.
static uint8_t *floor_behind(Arena *arena, const HandMadeRoom *room, const bool *is_barrier,
                             RoomEntrance entrance)
{
    uint8_t *squares = NEW_ARRAY(arena, uint8_t, room->width * room->height);
    for (int i = 0; i < room->width * room->height; i++) {
        squares[i] = room->outline[i] == CELL_VOID ? OUTLINE_OUTSIDE : OUTLINE_WALL;
    }
    Points waiting = {0};
    PUSH(arena, waiting, square_behind(room, entrance));
    while (waiting.count) {
        Point at = waiting.items[--waiting.count];
        int square = at.y * room->width + at.x;
        if (room_cell(room, at) == CELL_FLOOR && !is_barrier[square] &&
            squares[square] != OUTLINE_FLOOR) {
            squares[square] = OUTLINE_FLOOR;
            for (int side = 0; side < SIDES; side++) {
                PUSH(arena, waiting, step_to_side(at, side));
            }
        }
    }
    return squares;
}

static bool is_floor_at(const HandMadeRoom *room, const uint8_t *squares, Point at)
{
    return squares[at.y * room->width + at.x] == OUTLINE_FLOOR;
}

// The best part of a room to come in by has what opens the rest, and then the most entrances.
static size_t merit_of_part(const HandMadeRoom *room, RoomEntrances entrances,
                            const uint8_t *squares)
{
    size_t merit = 0;
    for (size_t i = 0; i < entrances.count; i++) {
        merit += is_floor_at(room, squares, square_behind(room, entrances.items[i]));
    }
    for (size_t i = 0; i < room->entities.count; i++) {
        Placed placed = room->entities.items[i];
        bool opens = placed.entity->role == ROLE_KEY || placed.entity->role == ROLE_LEVER;
        merit += opens && is_floor_at(room, squares, placed.at) ? entrances.count : 0;
    }
    return merit;
}

// It has no squares if no passage can join the room.
static RoomOutline outline_of(Arena *arena, const HandMadeRoom *room)
{
    const bool *is_barrier = find_barriers(arena, room);
    RoomEntrances entrances = room_entrances(arena, room);
    RoomOutline outline = {room->width, room->height, NULL, room->doorways.items,
                           (int)room->doorways.count};
    size_t best = 0;
    for (size_t i = 0; i < entrances.count; i++) {
        if (outline.squares &&
            is_floor_at(room, outline.squares, square_behind(room, entrances.items[i]))) {
            continue;
        }
        const uint8_t *squares = floor_behind(arena, room, is_barrier, entrances.items[i]);
        size_t merit = merit_of_part(room, entrances, squares);
        outline.squares = merit > best ? squares : outline.squares;
        best = merit > best ? merit : best;
    }
    return outline;
}

RoomTemplate *make_template(Arena *arena, const HandMadeRoom *room)
{
    RoomTemplate *template = NEW(arena, RoomTemplate);
    template->room = room;
    if (room->is_entered_as_drawn) {
        template->turns[template->turn_count++] = set_in_chamber(arena, room);
        template->outlines[0] = chamber_outline(arena, room->width, room->height);
    }
    for (int turn = 0; !room->is_entered_as_drawn && turn < MOST_TURNS; turn++) {
        if ((room->may_turn || turn % SIDES == 0) && (room->may_mirror || turn < SIDES)) {
            const HandMadeRoom *turned = turned_room(arena, room, turn % SIDES, turn >= SIDES);
            template->turns[template->turn_count] = turned;
            template->outlines[template->turn_count++] = outline_of(arena, turned);
        }
    }
    template->doorways = MOST_FLOW_LINKS;
    for (int i = 0; i < template->turn_count; i++) {
        const RoomOutline *outline = &template->outlines[i];
        template->doorways =
            min_int(template->doorways, outline->squares ? outline_capacity(arena, outline) : 0);
    }
    return template;
}

static bool suits(const RoomTemplate *template, const FlowRoom *room)
{
    return template->doorways >= (int)room->links.count;
}

static int count_suited(const FlowRoom *room)
{
    int count = 0;
    for (size_t i = 0; i < room->templates.count; i++) {
        count += suits(room->templates.items[i], room);
    }
    return count;
}

// By weight, among the least used.
static const RoomTemplate *draw_template(const Flow *graph, const FlowRoom *room,
                                         const RoomTemplate *const *chosen, Random *random)
{
    const RoomTemplate *drawn = NULL;
    int fewest_uses = room->may_be_generated ? 0 : MOST_FLOW_ROOMS;
    int total_weight = 0;
    for (size_t i = 0; i < room->templates.count; i++) {
        const RoomTemplate *template = room->templates.items[i];
        int uses = 0;
        for (size_t other = 0; other < graph->rooms.count; other++) {
            uses += chosen[other] == template;
        }
        if (uses <= fewest_uses && suits(template, room)) {
            int weight = max_int(1, template->room->weight);
            total_weight = weight + (uses < fewest_uses ? 0 : total_weight);
            fewest_uses = uses;
            drawn = random_below(random, total_weight) < weight ? template : drawn;
        }
    }
    return drawn;
}

// One that has no template of its own, and if possible no purpose.
static bool seat_named_room(const Level *level, const Flow *graph, int excepted,
                            const RoomTemplate **chosen, Random *random)
{
    const RoomTemplate *template = level->plan->shape.flow_room;
    int count = (int)graph->rooms.count;
    int first = random_below(random, count);
    for (int i = 0; i < 2 * count; i++) {
        int number = (first + i) % count;
        const FlowRoom *room = &graph->rooms.items[number];
        if (number != excepted && !room->template_names.count && suits(template, room) &&
            (!room->purpose || i >= count)) {
            chosen[number] = template;
            return true;
        }
    }
    return false;
}

bool choose_templates(const Level *level, const Flow *graph, int excepted,
                      const RoomTemplate **chosen)
{
    Random random = level_stream(level, "templates");
    if (level->plan->shape.flow_room && !seat_named_room(level, graph, excepted, chosen, &random)) {
        return false;
    }
    // The rooms with the least choice go first, so that no other takes what they must have.
    for (int choices = 1, most = 1; choices <= most; choices++) {
        for (int i = 0; i < (int)graph->rooms.count; i++) {
            const FlowRoom *room = &graph->rooms.items[i];
            int own = count_suited(room);
            most = max_int(most, own);
            if (own == choices && !chosen[i] && i != excepted) {
                chosen[i] = draw_template(graph, room, chosen, &random);
            }
        }
    }
    return true;
}
