// The hand-made room, the exits, the sign by the entrance and the fountain.
#include "stages/style/style.h"

#include "model/rooms.h"

// A wall is left out where a passage has opened the grid. A door in a doorway is left out where
// none has, or where the passage has a door of its own.
static bool is_left_out(const HandMadeRoom *room, Placed placed, Cell cell)
{
    if (placed.entity->role == ROLE_DOOR && room_cell(room, placed.at) == CELL_WALL) {
        return cell == CELL_WALL || cell == CELL_DOOR;
    }
    return placed.entity->role == ROLE_WALL && cell >= CELL_DOOR;
}

static bool is_wired(const Entity *entity)
{
    bool has_wire = entity->wire != NULL;
    for (size_t i = 0; !has_wire && i < entity->contents.count; i++) {
        has_wire = is_wired(entity->contents.items[i]);
    }
    return has_wire;
}

// Returns whether any of them is wired.
static bool place_entities(Level *level, Room room, int wire_set)
{
    bool has_wires = false;
    for (size_t i = 0; i < room.hand_made->entities.count; i++) {
        Placed placed = room.hand_made->entities.items[i];
        Point at = {placed.at.x + room.box.left, placed.at.y + room.box.top};
        if (is_wired(placed.entity)) {
            has_wires = true;
            placed.entity = wire_set
                                ? level_make(level, (Recipe){placed.entity, .wire_set = wire_set})
                                : placed.entity;
        }
        if (!is_left_out(room.hand_made, placed, grid_get(&level->grid, at.x, at.y))) {
            PUSH(level->arena, level->layers[LAYER_ROOM], (Placed){placed.entity, at});
        }
    }
    return has_wires;
}

// The grid is void under a room that stands alone, so the level's walls have passed it over.
static void place_styled_walls(Level *level, Room room)
{
    const HandMadeRoom *own = room.hand_made;
    for (int i = 0; level->walls[0] && i < own->width * own->height; i++) {
        int square = grid_square(&level->grid, room.box.left + i % own->width,
                                 room.box.top + i / own->width);
        if (own->outline[i] == CELL_WALL && !own->has_wall[i] &&
            level->grid.cells[square] == CELL_VOID) {
            level_place(level, LAYER_ROOM, level->walls[0]->pieces[0], square);
        }
    }
}

void place_room(Level *level)
{
    Rooms rooms = hand_made_rooms(level);
    // Set 0 keeps its wires as they were drawn. A kit's are names, which a flow could have too.
    int wire_set = level->plan->game->kit ? 1 : 0;
    for (size_t i = 0; i < rooms.count; i++) {
        place_styled_walls(level, rooms.items[i]);
        wire_set += place_entities(level, rooms.items[i], wire_set);
    }
}

void place_exits(Level *level)
{
    for (size_t i = 0; i < level->ports.count; i++) {
        const PortPlan *port = &level->plan->ports.items[i];
        if (port->path) {
            Random random = random_stream(seed_with_number(level->seed, i), "exit");
            level_place_exit(level, i, LAYER_FIXTURE,
                             port->exit ? port->exit : style_draw(port->exits, &random)->entity);
        }
    }
}

void place_sign(Level *level)
{
    int square = level_nearest_free(level, level->ports.items[WAY_BACK].square, MARK_TAKEN);
    if (square == NO_SQUARE) {
        return;
    }
    // Taken even with no sign, so that leaving it out moves nothing.
    level->marks[square] |= MARK_TAKEN;
    if (!level->plan->sign) {
        return;
    }
    const char *message = text_format(
        level->arena, "This is %s.\nIt is a randomly generated map.\n", level_title(level));
    Recipe sign = {level->plan->game->props.sign, ROLE_SIGN, .message = message};
    level_place(level, LAYER_FIXTURE, level_make(level, sign), square);
}

// A potion in disguise, on a plain fountain that stays when it has been drunk.
void place_fountain(Level *level)
{
    const LevelPlan *plan = level->plan;
    if (!plan->styles.fountains) {
        return;
    }
    Squares floor = level_free_squares(level, MARK_TAKEN | MARK_CALM);
    floor = level_keep_spots(level, floor, SPOT_PROP);
    floor = floor.count ? floor : level_free_squares(level, MARK_TAKEN);
    if (!floor.count) {
        return;
    }
    Random random = level_stream(level, "fountain");
    int square = squares_take(&floor, &random);
    const Entity *basin = plan->game->props.fountain;
    Recipe water = {style_draw(plan->styles.fountains, &random)->entity, ROLE_ITEM,
                    .name = "fountain", .disguise = basin};
    level->marks[square] |= MARK_TAKEN;
    level_place(level, LAYER_FIXTURE, basin, square);
    level_place(level, LAYER_FIXTURE, level_make(level, water), square);
}
