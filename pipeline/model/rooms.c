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

// The search outward from each room in turn. Its marks are rooms' numbers, so none is ever wiped.
typedef struct {
    Level *level;
    int *room_at;      // by square; NO_ROOM outside the rooms, and on their walls
    int *reached_from; // by square, the last room whose search came there
    int *joined_to;    // by room, the last room that was connected to it
    Squares waiting;
} RoomSearch;

static int *new_room_numbers(Arena *arena, size_t count)
{
    int *numbers = NEW_ARRAY(arena, int, count);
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
        for (int x = box.left; x <= box.right; x++) {
            int square = grid_square(grid, x, y);
            bool is_barred = grid->cells[square] == CELL_WALL || grid->cells[square] == CELL_DEEP;
            room_at[square] = is_barred ? NO_ROOM : room;
        }
    }
}

int *rooms_by_square(const Level *level)
{
    int *room_at = new_room_numbers(level->arena, (size_t)level->grid.size);
    for (int room = 0; room < (int)level->rooms.count; room++) {
        number_squares(level, room, room_at);
    }
    return room_at;
}

static void look_round(RoomSearch *search, int room, int square)
{
    Level *level = search->level;
    for (int side = 0; side < SIDES; side++) {
        int next = square + level->grid.steps[side];
        int other = search->room_at[next];
        if (other > room && search->joined_to[other] != room) {
            search->joined_to[other] = room;
            PUSH(level->arena, level->connections, (Connection){.one = room, .other = other});
        } else if (other == NO_ROOM && grid_is_open(&level->grid, next) &&
                   search->reached_from[next] != room) {
            search->reached_from[next] = room;
            PUSH(level->arena, search->waiting, next);
        }
    }
}

static void search_from(RoomSearch *search, int room)
{
    const Grid *grid = &search->level->grid;
    Box box = search->level->rooms.items[room].box;
    for (int y = box.top; y <= box.bottom; y++) {
        // Nothing but the room itself lies beside the squares within its edge.
        int step = y == box.top || y == box.bottom ? 1 : max_int(1, box.right - box.left);
        for (int x = box.left; x <= box.right; x += step) {
            if (search->room_at[grid_square(grid, x, y)] == room) {
                look_round(search, room, grid_square(grid, x, y));
            }
        }
    }
    while (search->waiting.count) {
        look_round(search, room, search->waiting.items[--search->waiting.count]);
    }
}

void connect_rooms(Level *level)
{
    if (level->connections.count) {
        return;
    }
    RoomSearch search = {
        .level = level,
        .room_at = rooms_by_square(level),
        .reached_from = new_room_numbers(level->arena, (size_t)level->grid.size),
        .joined_to = new_room_numbers(level->arena, level->rooms.count),
    };
    for (int room = 0; room < (int)level->rooms.count; room++) {
        search_from(&search, room);
    }
}
