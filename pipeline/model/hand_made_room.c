#include "model/hand_made_room.h"

const char *const SPOT_USE_NAMES[SPOT_USES] = {
    [FOR_MONSTER] = "monster", [FOR_TREASURE] = "treasure", [FOR_KEY] = "key",
    [FOR_LEVER] = "lever",     [FOR_EXIT] = "exit",         [FOR_DECOR] = "decor",
};

HandMadeRoom *new_hand_made_room(Arena *arena, const char *name, int width, int height)
{
    HandMadeRoom *room = NEW(arena, HandMadeRoom);
    *room = (HandMadeRoom){.name = name, .width = width, .height = height, .weight = 1};
    room->has_floor = NEW_ARRAY(arena, bool, width *height);
    room->has_wall = NEW_ARRAY(arena, bool, width *height);
    room->outline = NEW_ARRAY(arena, uint8_t, width * height);
    return room;
}

const bool *room_obstacles(Arena *arena, const HandMadeRoom *room)
{
    bool *is_obstacle = NEW_ARRAY(arena, bool, room->width * room->height);
    for (size_t i = 0; i < room->entities.count; i++) {
        Placed placed = room->entities.items[i];
        bool opens =
            placed.entity->role == ROLE_DOOR || entity_has(placed.entity, ENTITY_GIVES_WAY);
        for (size_t part = 0; !opens && part < entity_squares(placed.entity); part++) {
            Point at = placed_square(placed, part);
            is_obstacle[at.y * room->width + at.x] |=
                part_blocks(placed.entity, part) || entity_has(placed.entity, ENTITY_FIRES);
        }
    }
    return is_obstacle;
}

int doorway_at(const HandMadeRoom *room, Point at)
{
    for (size_t i = 0; i < room->doorways.count; i++) {
        if (box_contains(room->doorways.items[i], at)) {
            return (int)i;
        }
    }
    return -1;
}

static bool is_entrance(const HandMadeRoom *room, const bool *is_obstacle, Point at, int side)
{
    Point step = {(side == EAST) - (side == WEST), (side == SOUTH) - (side == NORTH)};
    Cell cell = room_cell(room, at);
    Point inside = cell == CELL_WALL ? (Point){at.x - step.x, at.y - step.y} : at;
    return room_cell(room, (Point){at.x + step.x, at.y + step.y}) == CELL_VOID &&
           room_cell(room, inside) == CELL_FLOOR && !is_obstacle[inside.y * room->width + inside.x];
}

RoomEntrances room_entrances(Arena *arena, const HandMadeRoom *room)
{
    const bool *is_obstacle = room_obstacles(arena, room);
    RoomEntrances entrances = {0};
    for (Point at = {0, 0}; at.y < room->height; at.y++) {
        for (at.x = 0; at.x < room->width; at.x++) {
            int doorway = doorway_at(room, at);
            for (int side = 0; side < SIDES && (doorway >= 0 || !room->doorways.count); side++) {
                if (is_entrance(room, is_obstacle, at, side)) {
                    PUSH(arena, entrances, (RoomEntrance){at, side, doorway});
                }
            }
        }
    }
    return entrances;
}

// None if there is a gap already. Otherwise the middle one, of the south wall if it can be.
static RoomEntrances one_opening(Arena *arena, const HandMadeRoom *room, RoomEntrances entrances)
{
    RoomEntrances southern = {0};
    for (size_t i = 0; i < entrances.count; i++) {
        if (room_cell(room, entrances.items[i].at) == CELL_FLOOR) {
            return (RoomEntrances){0};
        }
        if (entrances.items[i].side == SOUTH) {
            PUSH(arena, southern, entrances.items[i]);
        }
    }
    entrances = southern.count ? southern : entrances;
    return entrances.count ? (RoomEntrances){&entrances.items[entrances.count / 2], 1, 1}
                           : entrances;
}

const HandMadeRoom *freestanding_room(Arena *arena, const HandMadeRoom *room)
{
    if (room->is_entered_as_drawn) {
        return room;
    }
    RoomEntrances entrances = room_entrances(arena, room);
    entrances = room->doorways.count ? entrances : one_opening(arena, room, entrances);
    HandMadeRoom *opened = arena_copy(arena, room, sizeof *room);
    opened->outline = arena_copy(arena, room->outline, (size_t)room->width * (size_t)room->height);
    for (size_t i = 0; i < entrances.count; i++) {
        opened->outline[entrances.items[i].at.y * room->width + entrances.items[i].at.x] =
            CELL_FLOOR;
    }
    opened->entities = (PlacedList){0};
    for (size_t i = 0; i < room->entities.count; i++) {
        Placed placed = room->entities.items[i];
        if (placed.entity->role != ROLE_WALL ||
            room_cell(opened, placed.at) == room_cell(room, placed.at)) {
            PUSH(arena, opened->entities, placed);
        }
    }
    return opened;
}
