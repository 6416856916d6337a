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

static void spread_floor(Arena *arena, const HandMadeRoom *room, Point start, uint8_t *squares)
{
    const bool *is_obstacle = room_obstacles(arena, room);
    LIST(Point) waiting = {0};
    PUSH(arena, waiting, start);
    while (waiting.count) {
        Point at = waiting.items[--waiting.count];
        int square = at.y * room->width + at.x;
        if (room_cell(room, at) == CELL_FLOOR && !is_obstacle[square] &&
            squares[square] != OUTLINE_FLOOR) {
            squares[square] = OUTLINE_FLOOR;
            for (int side = 0; side < SIDES; side++) {
                PUSH(arena, waiting, step_to_side(at, side));
            }
        }
    }
}

static RoomOutline outline_of(Arena *arena, const HandMadeRoom *room)
{
    uint8_t *squares = NEW_ARRAY(arena, uint8_t, room->width * room->height);
    for (int i = 0; i < room->width * room->height; i++) {
        squares[i] = room->outline[i] == CELL_VOID ? OUTLINE_OUTSIDE : OUTLINE_WALL;
    }
    RoomEntrances entrances = room_entrances(arena, room);
    if (entrances.count) {
        RoomEntrance first = entrances.items[0];
        bool is_gap = room_cell(room, first.at) == CELL_FLOOR;
        spread_floor(arena, room,
                     is_gap ? first.at : step_to_side(first.at, opposite_side(first.side)),
                     squares);
    }
    return (RoomOutline){room->width, room->height, squares, room->doorways.items,
                         (int)room->doorways.count};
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
        template->doorways =
            min_int(template->doorways, outline_capacity(arena, &template->outlines[i]));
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
static bool seat_named_room(const Level *level, const Flow *graph, const RoomTemplate **chosen,
                            Random *random)
{
    const RoomTemplate *template = level->plan->shape.flow_room;
    int count = (int)graph->rooms.count;
    int first = random_below(random, count);
    for (int i = 0; i < 2 * count; i++) {
        int number = (first + i) % count;
        const FlowRoom *room = &graph->rooms.items[number];
        if (!room->template_names.count && suits(template, room) &&
            (!room->purpose || i >= count)) {
            chosen[number] = template;
            return true;
        }
    }
    return false;
}

bool choose_templates(const Level *level, const Flow *graph, const RoomTemplate **chosen)
{
    Random random = level_stream(level, "templates");
    if (level->plan->shape.flow_room && !seat_named_room(level, graph, chosen, &random)) {
        return false;
    }
    // The rooms with the least choice go first, so that no other takes what they must have.
    for (int choices = 1, most = 1; choices <= most; choices++) {
        for (int i = 0; i < (int)graph->rooms.count; i++) {
            const FlowRoom *room = &graph->rooms.items[i];
            int own = count_suited(room);
            most = max_int(most, own);
            if (own == choices && !chosen[i] && !(i == graph->exit && level->plan->quest.sanctum)) {
                chosen[i] = draw_template(graph, room, chosen, &random);
            }
        }
    }
    return true;
}
