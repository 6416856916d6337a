#include "stages/layout/adopt.h"

#include "core/files.h"
#include "core/flood.h"
#include "core/numbers.h"
#include "stages/link/link.h"

static int square_on(const Grid *grid, Point at)
{
    return grid_square(grid, clamp_int(at.x, 0, grid->width - 1),
                       clamp_int(at.y, 0, grid->height - 1));
}

// Formats that build a level's shape read it from the grid.
static void trace_grid(Level *level, const MapFile *map)
{
    Grid *grid = &level->grid;
    *grid = grid_new(level->arena, map->width, map->height, CELL_FLOOR);
    level->marks = NEW_ARRAY(level->arena, uint8_t, grid->size);
    for (size_t i = 0; i < map->objects.count; i++) {
        Placed placed = map->objects.items[i];
        int type = placed.object->traits.type;
        if (!object_has(placed.object, TRAIT_BLOCKS) ||
            object_has(placed.object, TRAIT_MONSTER | TRAIT_GENERATOR) ||
            !grid_contains(grid, placed.at)) {
            continue;
        }
        bool opens = type == TYPE_DOOR || type == TYPE_LOCKED_DOOR || type == TYPE_GATE ||
                     object_has(placed.object, TRAIT_ALIVE);
        grid_set(grid, placed.at.x, placed.at.y, opens ? CELL_DOOR : CELL_WALL);
    }
}

static int farthest_floor(const Level *level)
{
    const int *distances = grid_distances(level->arena, &level->grid, level->ways[WAY_BACK].square);
    int farthest = level->ways[WAY_BACK].square;
    for (int square = 0; square < level->grid.size; square++) {
        if (grid_is_floor(&level->grid, square) && distances[square] > distances[farthest]) {
            farthest = square;
        }
    }
    return farthest;
}

static const Object *adopt_object(Level *level, const Placed *placed)
{
    const HandEdit *edit = level->plan->edit;
    for (int kind = 0; kind < WAYS; kind++) {
        if (edit->exits[kind] == placed) {
            Object *exit = object_derive(level->arena, placed->object);
            // A random exit's message holds parameters, which a plain exit would show the player.
            if (text_equal(exit->traits.slaying, "/!")) {
                object_unset(exit, "msg");
            }
            fit_exit(level->arena, exit);
            level->ways[kind] = (Way){square_on(&level->grid, placed->at), exit};
            return exit;
        }
    }
    if (is_map_exit(placed->object) && object_field(placed->object, ONE_WAY_FIELD)) {
        Object *exit = object_derive(level->arena, placed->object);
        point_exit(level->arena, exit, level->plan->path,
                   edit->exits[WAY_BACK] ? edit->exits[WAY_BACK]->at : edit->map->entry);
        return exit;
    }
    const char *target = placed->object->traits.slaying;
    if (is_map_exit(placed->object) && target && target[0] != '/') {
        // The index and the other formats know a map by its whole path only.
        Object *exit = object_derive(level->arena, placed->object);
        object_set(level->arena, exit, "slaying",
                   path_resolve(level->arena, level->plan->path, target));
        return exit;
    }
    return placed->object;
}

void adopt_hand_edit(Level *level)
{
    const LevelPlan *plan = level->plan;
    const MapFile *map = plan->edit->map;
    trace_grid(level, map);
    level->ways[WAY_BACK].square = square_on(&level->grid, map->entry);
    for (size_t i = 0; i < map->objects.count; i++) {
        const Object *object = adopt_object(level, &map->objects.items[i]);
        PUSH(level->arena, level->layers[LAYER_ROOM], (Placed){object, map->objects.items[i].at});
    }
    Way *back = &level->ways[WAY_BACK];
    if (!back->exit && plan->destinations[WAY_BACK].path) {
        Random random = level_stream(level, "way back");
        back->exit =
            object_derive(level->arena, style_draw(plan->styles.exits[WAY_BACK], &random)->object);
        level_place(level, LAYER_FIXTURE, back->exit, back->square);
    }
    if (!level->ways[WAY_ON].exit) {
        level->ways[WAY_ON].square = farthest_floor(level);
    }
}
