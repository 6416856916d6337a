#include "model/rooms.h"

#include "core/boxes.h"
#include "core/numbers.h"

enum { NARROWEST_ROOM = 2 };

bool meets_hand_made_room(const Level *level, Box box)
{
    Rooms rooms = hand_made_rooms(level);
    for (size_t i = 0; i < rooms.count; i++) {
        if (boxes_overlap(box, box_inset(rooms.items[i].box, -1))) {
            return true;
        }
    }
    return false;
}

static bool is_room_sized(Box box)
{
    return min_int(box_width(box), box_height(box)) >= NARROWEST_ROOM;
}

void add_drawn_room(Level *level, Box box)
{
    if (is_room_sized(box)) {
        PUSH(level->arena, level->rooms, (Room){.box = box});
    }
}

// Stops once the box is too narrow for a room.
static Box shrink_to_floor(const Grid *grid, Box box)
{
    for (int side = 0; side < SIDES; side++) {
        while (is_room_sized(box) &&
               box_holds(grid, box_edge(box, side, 1), CELL_VOID, CELL_DOOR)) {
            box = box_extend(box, side, -1);
        }
    }
    return box;
}

void trim_rooms(Level *level)
{
    size_t kept = hand_made_rooms(level).count;
    for (size_t i = kept; i < level->rooms.count; i++) {
        Room room = level->rooms.items[i];
        room.box = shrink_to_floor(&level->grid, room.box);
        level->rooms.items[kept] = room;
        kept += is_room_sized(room.box);
    }
    level->rooms.count = kept;
    level->connections.count = 0;
}

// Of the parts of `box` on each side of `site`, which overlaps it. One square if none is a room.
static Box largest_part_outside(Box box, Box site)
{
    const int depths[SIDES] = {
        [WEST] = site.left - box.left,
        [EAST] = box.right - site.right,
        [NORTH] = site.top - box.top,
        [SOUTH] = box.bottom - site.bottom,
    };
    Box largest = box_at((Point){box.left, box.top});
    for (int side = 0; side < SIDES; side++) {
        Box part = box_edge(box, side, depths[side]);
        if (is_room_sized(part) &&
            box_width(part) * box_height(part) > box_width(largest) * box_height(largest)) {
            largest = part;
        }
    }
    return largest;
}

void add_hand_made_room(Level *level, const HandMadeRoom *hand_made, Box box)
{
    Box site = box_inset(box, -1);
    size_t place = hand_made_rooms(level).count;
    PUSH(level->arena, level->rooms, (Room){0});
    Room *rooms = level->rooms.items;
    for (size_t i = level->rooms.count - 1; i > place; i--) {
        rooms[i] = rooms[i - 1];
        if (boxes_overlap(rooms[i].box, site)) {
            rooms[i].box = largest_part_outside(rooms[i].box, site);
        }
    }
    rooms[place] = (Room){.box = box, .hand_made = hand_made};
    trim_rooms(level);
}

// Each room in turn looks out from its edge. A passage is numbered when a room first meets it.
typedef struct {
    Level *level;
    int *part_at;        // by square: a room's number, a passage's number above those, or NO_ROOM
    LIST(int) last_room; // by passage, the last room that met it
    int *joined_to;      // by room, the last room that was connected to it
    Squares waiting;
} RoomSearch;

static int *new_room_numbers(Arena *arena, size_t count)
{
    int *numbers = arena_alloc_raw(arena, count * sizeof(int));
    for (size_t i = 0; i < count; i++) {
        numbers[i] = NO_ROOM;
    }
    return numbers;
}

// The grid does not show where a hand-made room is open, so all its squares count.
static void number_squares(const Level *level, int room, int *room_at)
{
    const Grid *grid = &level->grid;
    Box box = level->rooms.items[room].box;
    for (int y = box.top; y <= box.bottom; y++) {
        const uint8_t *restrict cells = &grid->cells[grid_square(grid, 0, y)];
        int *restrict numbers = &room_at[grid_square(grid, 0, y)];
        for (int x = box.left; x <= box.right; x++) {
            numbers[x] = ((cells[x] == CELL_WALL) | (cells[x] == CELL_DEEP)) ? NO_ROOM : room;
        }
    }
}

int *rooms_by_square(Arena *arena, const Level *level)
{
    int *room_at = new_room_numbers(arena, (size_t)level->grid.size);
    for (int room = 0; room < (int)level->rooms.count; room++) {
        number_squares(level, room, room_at);
    }
    return room_at;
}

static void number_passage(RoomSearch *search, int start, int room)
{
    const Level *level = search->level;
    const Grid grid = level->grid;
    int *part_at = search->part_at;
    int passage = part_at[start] = (int)(level->rooms.count + search->last_room.count);
    PUSH(level->arena, search->last_room, room);
    PUSH(level->arena, search->waiting, start);
    while (search->waiting.count) {
        int square = search->waiting.items[--search->waiting.count];
        for (int side = 0; side < SIDES; side++) {
            int next = square + grid.steps[side];
            if (grid_is_open(&grid, next) & (part_at[next] == NO_ROOM)) {
                part_at[next] = passage;
                PUSH(level->arena, search->waiting, next);
            }
        }
    }
}

static void look_at(RoomSearch *search, int room, int square)
{
    Level *level = search->level;
    int other = search->part_at[square];
    if (other == NO_ROOM) {
        if (grid_is_open(&level->grid, square)) {
            number_passage(search, square, room);
        }
        return;
    }
    if (search->last_room.count && other >= (int)level->rooms.count) {
        int *last_room = &search->last_room.items[other - (int)level->rooms.count];
        other = *last_room;
        *last_room = room;
    }
    if (other < room && search->joined_to[other] != room) {
        search->joined_to[other] = room;
        PUSH(level->arena, level->connections, (Connection){.one = other, .other = room});
    }
}

static void look_out_from(RoomSearch *search, int room)
{
    const Grid *grid = &search->level->grid;
    for (int side = 0; side < SIDES; side++) {
        Box edge = box_edge(search->level->rooms.items[room].box, side, 1);
        int along = grid->steps[crossing_side(side)];
        int last = grid_square(grid, edge.right, edge.bottom);
        for (int square = grid_square(grid, edge.left, edge.top); square <= last; square += along) {
            if (search->part_at[square] == room) {
                look_at(search, room, square + grid->steps[side]);
            }
        }
    }
}

void connect_rooms(Level *level)
{
    if (level->connections.count) {
        return;
    }
    RoomSearch search = {
        .level = level,
        .part_at = rooms_by_square(level->scratch, level),
        .joined_to = new_room_numbers(level->arena, level->rooms.count),
    };
    for (int room = 0; room < (int)level->rooms.count; room++) {
        look_out_from(&search, room);
    }
}
