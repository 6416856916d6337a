// The entities that show a level's heights in a flat game.
#include "stages/landscape/landscape.h"

// A level has few floors and few heights, so each variant is made once.
typedef struct {
    const Entity *base, *raised;
    int height;
} RaisedFloor;

typedef LIST(RaisedFloor) RaisedFloors;

static const Entity *floor_at(const Level *level, RaisedFloors *made, const Entity *base,
                              int height)
{
    for (size_t i = made->count; i-- > 0;) {
        if (made->items[i].base == base && made->items[i].height == height) {
            return made->items[i].raised;
        }
    }
    const Entity *raised =
        level_make(level, (Recipe){base, ROLE_FLOOR, .elevation = centimetres(height)});
    PUSH(level->arena, *made, (RaisedFloor){base, raised, height});
    return raised;
}

static void raise_floors(const Level *level, PlacedList list, RaisedFloors *made)
{
    for (Placed *placed = list.items; placed != LIST_END(list); placed++) {
        int height = level->heights[grid_square(&level->grid, placed->at.x, placed->at.y)];
        if (height && placed->entity->role == ROLE_FLOOR) {
            placed->entity = floor_at(level, made, placed->entity, height);
        }
    }
}

static void place_cliffs(Level *level)
{
    const Entity *rock = level->plan->game->props.cliff;
    const Entity *cliff =
        rock ? level_make(level, (Recipe){rock, ROLE_WALL, .name = "cliff"}) : NULL;
    PlacedList walls = level->layers[LAYER_WALL];
    for (Placed *wall = walls.items; cliff && wall != LIST_END(walls); wall++) {
        if (level->landscape->footings[grid_square(&level->grid, wall->at.x, wall->at.y)]) {
            wall->entity = cliff;
        }
    }
}

static void place_steps(Level *level)
{
    const Entity *base = level->plan->game->props.steps;
    for (int square = 0; base && square < level->grid.size; square++) {
        uint8_t footing = level->landscape->footings[square];
        if (footing && footing != FOOTING_CLIFF) {
            Recipe steps = {base, ROLE_DECOR, .name = "steps", .direction = footing};
            level_place(level, LAYER_ORNAMENT, level_make(level, steps), square);
        }
    }
}

void place_relief(Level *level)
{
    RaisedFloors made = {0};
    if (level->heights) {
        level->floors_have_heights = true;
        raise_floors(level, level->layers[LAYER_FLOOR], &made);
        raise_floors(level, level->layers[LAYER_ROOM], &made);
    }
    if (level->landscape) {
        place_cliffs(level);
        place_steps(level);
    }
}
