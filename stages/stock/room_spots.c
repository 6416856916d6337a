// A room that stands in a ring of floor is void on the grid, and all taken. Its spots can be
// stocked only once the grid shows the way to them.
#include "stages/stock/course.h"

// By the room's own square, what a player with no key finds there.
static uint8_t *passable_cells(Arena *arena, const HandMadeRoom *room)
{
    size_t size = (size_t)room->width * (size_t)room->height;
    uint8_t *cells = arena_alloc_raw(arena, size);
    for (size_t i = 0; i < size; i++) {
        cells[i] = room->outline[i] == CELL_WALL ? CELL_VOID : CELL_FLOOR;
    }
    for (size_t i = 0; i < room->entities.count; i++) {
        Placed placed = room->entities.items[i];
        const Entity *entity = placed.entity;
        bool bars = entity_has(entity, ENTITY_LOCKED | ENTITY_FIRES) || entity->role == ROLE_GATE ||
                    entity->role == ROLE_ONEWAY;
        for (size_t part = 0; part < entity_squares(entity); part++) {
            Point at = placed_square(placed, part);
            if (bars || (part_blocks(entity, part) && !entity_has(entity, ENTITY_GIVES_WAY))) {
                cells[at.y * room->width + at.x] = CELL_VOID;
            }
        }
    }
    return cells;
}

// From the ring inward, so that what is locked or sealed off stays void.
static void open_from_ring(Level *level, const Room *room)
{
    Grid *grid = &level->grid;
    const uint8_t *cells = passable_cells(level->arena, room->hand_made);
    Box ring = box_inset(room->box, -1);
    Squares waiting = {0};
    for (int y = ring.top; y <= ring.bottom; y++) {
        for (int x = ring.left; x <= ring.right; x++) {
            if (grid_get(grid, x, y) >= CELL_FLOOR) {
                PUSH(level->arena, waiting, grid_square(grid, x, y));
            }
        }
    }
    while (waiting.count) {
        int square = waiting.items[--waiting.count];
        for (int side = 0; side < SIDES; side++) {
            int next = square + grid->steps[side];
            Point at = grid_point(grid, next);
            if (grid->cells[next] == CELL_VOID && box_contains(room->box, at) &&
                cells[(at.y - room->box.top) * room->hand_made->width + at.x - room->box.left]) {
                grid->cells[next] = CELL_FLOOR;
                PUSH(level->arena, waiting, next);
            }
        }
    }
}

void open_room_spots(Level *level, const Room *room)
{
    const HandMadeRoom *own = room->hand_made;
    if (!own->spots.count ||
        level->grid.cells[spot_square(level, room, own->spots.items[0])] != CELL_VOID) {
        return;
    }
    open_from_ring(level, room);
    for (size_t i = 0; i < own->spots.count; i++) {
        int square = spot_square(level, room, own->spots.items[i]);
        if (grid_is_floor(&level->grid, square)) {
            level->marks[square] &= (uint8_t)~MARK_TAKEN;
        }
    }
}
