#include "stages/flow/exit_room.h"

#include "core/boxes.h"

enum { LANDING_WIDTH = 5, LANDING_HEIGHT = 3, WALL = 1 };

RoomOutline exit_room_outline(const Level *level, const FlowSites *sites)
{
    const HandMadeRoom *sanctum = level->plan->quest.sanctum;
    if (!sanctum) {
        return chamber_outline(level->arena, LANDING_WIDTH + 2 * WALL, LANDING_HEIGHT + 2 * WALL);
    }
    int added = sites->has_landing ? 2 * (AISLE + WALL) : 0;
    return chamber_outline(level->arena, sanctum->width + added, sanctum->height + added);
}

void build_up_exit_room(Level *level, FlowSites *sites)
{
    Grid *grid = &level->grid;
    Box block = box_inset(sites->layout.rooms[sites->graph.exit].floor, AISLE);
    if (sites->has_landing) {
        grid_fill(grid, block, CELL_WALL);
        sites->landing = box_inset(block, WALL);
        grid_fill(grid, sites->landing, CELL_FLOOR);
        sites->landing_step = grid_square(grid, (block.left + block.right) / 2, block.top);
        grid->cells[sites->landing_step] = CELL_FLOOR;
        block = box_inset(sites->landing, AISLE);
    }
    if (level->plan->quest.sanctum) {
        level->sanctum_site = block;
        grid_fill(grid, block, CELL_WALL);
    }
}
