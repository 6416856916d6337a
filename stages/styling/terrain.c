// Floors, joined walls and plain doors.
#include "stages/styling/styling.h"

static void spread_floor(const Level *level, const Object **floors, int start, const Object *floor,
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
static const Object **draw_room_floors(const Level *level, Random *random)
{
    const Grid *grid = &level->grid;
    const Object **floors = NEW_ARRAY(level->arena, const Object *, grid->size);
    int *waiting = NEW_ARRAY(level->arena, int, grid->size);
    for (int square = 0; square < grid->size; square++) {
        if (grid_is_floor(grid, square) && !floors[square]) {
            spread_floor(level, floors, square,
                         style_draw(level->plan->styles.floor, random)->object, waiting);
        }
    }
    return floors;
}

static bool is_floored_by_room(const Level *level, Point at)
{
    const Room *room = level->plan->shape.room;
    return room && box_contains(level->room, at) &&
           room->has_floor[(at.y - level->room.top) * room->width + at.x - level->room.left];
}

void place_floors(Level *level)
{
    const Grid *grid = &level->grid;
    if (!level->plan->styles.floor) {
        return;
    }
    Random random = level_stream(level, "floors");
    const Object *main_floor = style_draw(level->plan->styles.floor, &random)->object;
    const Object **room_floors =
        level->plan->multiple_floors ? draw_room_floors(level, &random) : NULL;
    PlacedList *floors = &level->layers[LAYER_FLOOR];
    level_reserve(level, LAYER_FLOOR, grid->width * grid->height);
    for (int y = 0; y < grid->height; y++) {
        for (int x = 0; x < grid->width; x++) {
            const Object *own = room_floors ? room_floors[grid_square(grid, x, y)] : NULL;
            floors->items[floors->count] = (Placed){own ? own : main_floor, {x, y}};
            floors->count += !is_floored_by_room(level, (Point){x, y});
        }
    }
}

static bool joins(const Grid *grid, int square)
{
    return grid->cells[square] == CELL_WALL || grid->cells[square] == CELL_DOOR;
}

const Object *wall_piece(const Level *level, int square)
{
    const Grid *grid = &level->grid;
    int sides = 0;
    for (int side = 0; side < SIDES; side++) {
        sides |= joins(grid, square + grid->steps[side]) << side;
    }
    return level->walls[level->wall_classes ? level->wall_classes[square] - 1 : 0]->pieces[sides];
}

bool is_in_lying_wall(const Grid *grid, int square)
{
    return !grid_is_floor(grid, square - 1) && !grid_is_floor(grid, square + 1);
}

static void place_plain_doors(Level *level)
{
    Grid *grid = &level->grid;
    const Styles *styles = &level->plan->styles;
    const Object *horizontal = NULL;
    const Object *vertical = NULL;
    if (styles->horizontal_doors) {
        // The same draw for both, so that styles which list their doors alike give a matching pair.
        Random random = level_stream(level, "doors");
        Random same = random;
        horizontal = style_draw(styles->horizontal_doors, &random)->object;
        vertical = style_draw(styles->vertical_doors, &same)->object;
    }
    for (int square = 0; square < grid->size; square++) {
        if (grid->cells[square] != CELL_DOOR || level->marks[square] & MARK_BARRIER) {
            continue;
        }
        if (horizontal) {
            level_place(level, LAYER_DOOR, is_in_lying_wall(grid, square) ? horizontal : vertical,
                        square);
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

void place_walls_and_doors(Level *level)
{
    const Grid *grid = &level->grid;
    if (!level->plan->styles.wall) {
        return;
    }
    place_plain_doors(level);
    draw_walls(level);
    PlacedList *walls = &level->layers[LAYER_WALL];
    level_reserve(level, LAYER_WALL, grid->width * grid->height - grid_count_open(grid));
    for (int y = 0; y < grid->height; y++) {
        for (int x = 0; x < grid->width; x++) {
            if (grid_get(grid, x, y) == CELL_WALL) {
                walls->items[walls->count++] =
                    (Placed){wall_piece(level, grid_square(grid, x, y)), {x, y}};
            }
        }
    }
}
