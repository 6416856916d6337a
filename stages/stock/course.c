#include "stages/stock/course.h"

#include "core/boxes.h"
#include "core/flood.h"
#include "stages/stock/stock.h"

#include <limits.h>
#include <stdlib.h>

static void walk_from_way_in(const Level *level, Course *course)
{
    Flood flood = flood_new(level->scratch, &level->grid);
    flood_run(&flood, &level->grid, level->ports.items[WAY_BACK].square);
    size_t bytes = (size_t)level->grid.size * sizeof(int);
    int *distances = memset(arena_alloc_raw(level->arena, bytes), UNREACHED, bytes);
    int *order = arena_alloc_raw(level->arena, bytes);
    size_t count = 0;
    for (size_t i = 0; i < flood.front_count; i++) {
        for (Front front = flood_front(&flood, i); front.bits; count++) {
            order[count] = front_take(&front);
            distances[order[count]] = front.distance;
        }
    }
    course->distances = distances;
    course->order = (Squares){order, count, count};
    course->in_play = course->pace = (Ranking){distances, course->order};
}

// A room that has spots of a kind offers no other square for that.
static void keep_to_spots(const Level *level, const Room *room, uint8_t *uses)
{
    const HandMadeRoom *own = room->hand_made;
    unsigned marked = 0;
    for (size_t i = 0; i < own->spots.count; i++) {
        marked |= 1U << own->spots.items[i].use;
    }
    int corner = grid_square(&level->grid, room->box.left, room->box.top);
    for (int i = 0; i < own->width * own->height; i++) {
        if (own->outline[i] != CELL_VOID) {
            uses[corner + i / own->width * level->grid.stride + i % own->width] = (uint8_t)~marked;
        }
    }
    for (size_t i = 0; i < own->spots.count; i++) {
        RoomSpot spot = own->spots.items[i];
        uses[spot_square(level, room, spot)] = (uint8_t)(1U << spot.use);
    }
}

static uint8_t *find_uses(const Level *level)
{
    static const uint8_t OF_PIECE[SPOT_KINDS] = {[SPOT_PROP] = 1 << FOR_DECOR,
                                                 [SPOT_MONSTER] = 1 << FOR_MONSTER,
                                                 [SPOT_LOOT] = 1 << FOR_TREASURE};
    size_t size = (size_t)level->grid.size;
    uint8_t *uses = memset(arena_alloc_raw(level->arena, size), UINT8_MAX, size);
    for (size_t square = 0; level->spots && square < size; square++) {
        uses[square] = OF_PIECE[level->spots[square]];
    }
    for (size_t i = 0; i < level->rooms.count; i++) {
        if (level->rooms.items[i].hand_made) {
            keep_to_spots(level, &level->rooms.items[i], uses);
        }
    }
    return uses;
}

void survey_course(Level *level)
{
    Rooms pasted = pasted_rooms(level);
    for (size_t i = 0; i < pasted.count; i++) {
        open_room_spots(level, &pasted.items[i]);
    }
    Course *course = level->course = NEW(level->arena, Course);
    course->moves = level->grid.has_no_diagonal_steps ? SIDES : NEIGHBOURS;
    course->room_at = rooms_by_square(level->arena, level);
    course->uses = find_uses(level);
    course->is_seen = NEW_ARRAY(level->arena, bool, level->grid.size);
    walk_from_way_in(level, course);
    measure_dead_ends(level, course);
}

Squares squares_round(const Level *level, int square, size_t most, Squares reused)
{
    bool *is_seen = level->course->is_seen;
    Squares found = {reused.items, 0, reused.capacity};
    PUSH(level->arena, found, square);
    is_seen[square] = true;
    for (size_t i = 0; i < found.count; i++) {
        for (int side = 0; side < SIDES && found.count < most; side++) {
            int next = found.items[i] + level->grid.steps[side];
            if (grid_is_floor(&level->grid, next) && !is_seen[next]) {
                is_seen[next] = true;
                PUSH(level->arena, found, next);
            }
        }
    }
    for (size_t i = 0; i < found.count; i++) {
        is_seen[found.items[i]] = false;
    }
    return found;
}

int room_middle(const Level *level, const Room *room)
{
    const Grid *grid = &level->grid;
    Box box = room->box;
    Box middle = box_middle(box);
    int best = grid_square(grid, middle.left, middle.top);
    int nearest = grid_is_floor(grid, best) ? 0 : INT_MAX;
    for (int y = box.top; y <= box.bottom && nearest; y++) {
        for (int x = box.left; x <= box.right; x++) {
            int away = abs(x - middle.left) + abs(y - middle.top);
            if (away < nearest && grid_get(grid, x, y) >= CELL_FLOOR) {
                nearest = away;
                best = grid_square(grid, x, y);
            }
        }
    }
    return best;
}
