// Floors, joined walls and plain doors.
#include "stages/style/style.h"

#include "model/rooms.h"

static void spread_floor(const Level *level, const Entity **floors, int start, const Entity *floor,
                         int *waiting)
{
    const Grid *grid = &level->grid;
    int count = 0;
    waiting[count++] = start;
    floors[start] = floor;
    while (count) {
        int square = waiting[--count];
        for (int side = 0; side < SIDES; side++) {
            int next = square + grid->steps[side];
            if (grid_is_floor(grid, next) && !floors[next]) {
                floors[next] = floor;
                waiting[count++] = next;
            }
        }
    }
}

// A floor for each square of each room, and NULL under walls and doors.
static const Entity **draw_room_floors(const Level *level, Random *random)
{
    const Grid *grid = &level->grid;
    const Entity **floors = NEW_ARRAY(level->arena, const Entity *, grid->size);
    int *waiting = NEW_ARRAY(level->arena, int, grid->size);
    for (int square = 0; square < grid->size; square++) {
        if (grid_is_floor(grid, square) && !floors[square]) {
            spread_floor(level, floors, square,
                         style_draw(level->plan->styles.floor, random)->entity, waiting);
        }
    }
    return floors;
}

static bool is_floored_by_room(Rooms hand_made, Point at)
{
    for (size_t i = 0; i < hand_made.count; i++) {
        Box box = hand_made.items[i].box;
        const HandMadeRoom *room = hand_made.items[i].hand_made;
        if (box_contains(box, at)) {
            return room->has_floor[(at.y - box.top) * room->width + at.x - box.left];
        }
    }
    return false;
}

void place_floors(Level *level)
{
    const Grid *grid = &level->grid;
    if (!level->plan->styles.floor) {
        return;
    }
    Random random = level_stream(level, "floors");
    const Entity *main_floor = style_draw(level->plan->styles.floor, &random)->entity;
    const Entity **room_floors =
        level->plan->multiple_floors ? draw_room_floors(level, &random) : NULL;
    PlacedList *floors = &level->layers[LAYER_FLOOR];
    Rooms hand_made = hand_made_rooms(level);
    level_reserve(level, LAYER_FLOOR, grid->width * grid->height);
    Placed *next = floors->items;
    const Point size = {grid->width, grid->height}; // or each store would have them read again
    for (int y = 0; y < size.y; y++) {
        for (int x = 0; x < size.x; x++) {
            const Entity *own = room_floors ? room_floors[grid_square(grid, x, y)] : NULL;
            if (!hand_made.count || !is_floored_by_room(hand_made, (Point){x, y})) {
                *next++ = (Placed){own ? own : main_floor, {x, y}};
            }
        }
    }
    floors->count = (size_t)(next - floors->items);
}

static bool joins(const Grid *grid, int square)
{
    return (grid->cells[square] == CELL_WALL) | (grid->cells[square] == CELL_DOOR);
}

static uint8_t joined_sides(const Grid *grid, int square)
{
    return (uint8_t)(joins(grid, square - 1) << WEST | joins(grid, square + 1) << EAST |
                     joins(grid, square - grid->stride) << NORTH |
                     joins(grid, square + grid->stride) << SOUTH);
}

static const Entry *wall_at(const Level *level, int square)
{
    return level->walls[level->wall_classes ? level->wall_classes[square] - 1 : 0];
}

const Entity *wall_piece(const Level *level, int square)
{
    return wall_at(level, square)->pieces[joined_sides(&level->grid, square)];
}

bool is_in_horizontal_wall(const Grid *grid, int square)
{
    return !grid_is_floor(grid, square - 1) && !grid_is_floor(grid, square + 1);
}

static void place_plain_doors(Level *level)
{
    Grid *grid = &level->grid;
    const Styles *styles = &level->plan->styles;
    const Entity *horizontal = NULL;
    const Entity *vertical = NULL;
    if (styles->horizontal_doors) {
        // The same draw for both, so that styles which list their doors alike give a matching pair.
        Random random = level_stream(level, "doors");
        Random same = random;
        horizontal = style_draw(styles->horizontal_doors, &random)->entity;
        vertical = style_draw(styles->vertical_doors, &same)->entity;
    }
    const uint8_t *end = grid->cells + grid->size;
    for (uint8_t *door = grid->cells; (door = memchr(door, CELL_DOOR, (size_t)(end - door)));
         door++) {
        int square = (int)(door - grid->cells);
        if (level->marks[square] & MARK_BARRIER) {
            continue;
        }
        if (horizontal) {
            level_place(level, LAYER_DOOR,
                        is_in_horizontal_wall(grid, square) ? horizontal : vertical, square);
        } else {
            // Taken, so that monsters and chests stand where they would with doors.
            grid->cells[square] = CELL_FLOOR;
            level->marks[square] |= MARK_TAKEN;
        }
    }
}

// The level's wall style stands in for each class that the ornaments leave out.
static void draw_walls(Level *level)
{
    const Styles *styles = &level->plan->styles;
    Random random = level_stream(level, "walls");
    const Entry *plain = style_draw(styles->wall, &random);
    for (int i = 0; i < WALL_CLASSES; i++) {
        const Style *own =
            styles->ornaments ? styles->ornaments->rules[SITUATION_WALL1 + i].style : NULL;
        level->walls[i] = own ? style_draw(own, &random) : plain;
    }
}

static void leave_to_rooms(const Level *level, uint8_t *is_wall)
{
    Rooms rooms = hand_made_rooms(level);
    for (size_t i = 0; i < rooms.count; i++) {
        const HandMadeRoom *room = rooms.items[i].hand_made;
        int corner = grid_square(&level->grid, rooms.items[i].box.left, rooms.items[i].box.top);
        for (int own = 0; own < room->width * room->height; own++) {
            is_wall[corner + own / room->width * level->grid.stride + own % room->width] &=
                !room->has_wall[own];
        }
    }
}

static void place_walls(Level *level)
{
    const Grid grid = level->grid;
    uint8_t *sides = arena_alloc_raw(level->scratch, (size_t)grid.size);
    uint8_t *is_wall = NEW_ARRAY(level->scratch, uint8_t, grid.size);
    for (int square = grid.stride; square < grid.size - grid.stride; square++) {
        sides[square] = joined_sides(&grid, square);
        is_wall[square] = grid.cells[square] == CELL_WALL;
    }
    leave_to_rooms(level, is_wall);
    Squares squares = squares_flagged(level->scratch, is_wall, grid.size);
    level_reserve(level, LAYER_WALL, (int)squares.count);
    PlacedList *walls = &level->layers[LAYER_WALL];
    for (size_t i = 0; i < squares.count; i++) {
        int square = squares.items[i];
        walls->items[i] =
            (Placed){wall_at(level, square)->pieces[sides[square]], grid_point(&grid, square)};
    }
    walls->count = squares.count;
}

void place_walls_and_doors(Level *level)
{
    if (level->plan->styles.wall) {
        place_plain_doors(level);
        draw_walls(level);
        place_walls(level);
    }
}
