#include "stages/layout/adopt.h"

#include "core/files.h"
#include "core/flood.h"
#include "core/numbers.h"

static int square_on(const Grid *grid, Point at)
{
    return grid_square(grid, clamp_int(at.x, 0, grid->width - 1),
                       clamp_int(at.y, 0, grid->height - 1));
}

// Formats that build a level's shape read it from the grid.
static void trace_grid(Level *level, const HandMap *map)
{
    Grid *grid = &level->grid;
    *grid = grid_new(level->arena, map->scene.width, map->scene.height, CELL_FLOOR);
    grid->has_no_diagonal_steps = level->plan->game->rules->moves == SIDES;
    level->marks = NEW_ARRAY(level->arena, uint8_t, grid->size);
    for (size_t i = 0; i < map->entities.count; i++) {
        Placed placed = map->entities.items[i];
        const Entity *entity = placed.entity;
        if (entity_has(entity, ENTITY_BLOCKS) && entity->role != ROLE_MONSTER &&
            grid_contains(grid, placed.at)) {
            bool opens = entity->role == ROLE_DOOR || entity_has(entity, ENTITY_GIVES_WAY);
            grid_set(grid, placed.at.x, placed.at.y, opens ? CELL_DOOR : CELL_WALL);
        }
    }
}

static int farthest_floor(const Level *level)
{
    int farthest = level->ports.items[WAY_BACK].square;
    const int *distances = grid_distances(level->arena, &level->grid, farthest);
    for (int square = 0; square < level->grid.size; square++) {
        if (grid_is_floor(&level->grid, square) && distances[square] > distances[farthest]) {
            farthest = square;
        }
    }
    return farthest;
}

// A kit's map says where it ends, which holds as long as that is floor.
static int end_of(const Level *level, const HandMap *map)
{
    const Point *goal = map->scene.kit ? map->scene.goal : NULL;
    int square = goal ? square_on(&level->grid, *goal) : NO_SQUARE;
    return goal && grid_is_floor(&level->grid, square) ? square : farthest_floor(level);
}

// An exit that is no port's keeps its target, but for these two kinds.
static const Entity *adopt_exit(const Level *level, const Entity *exit)
{
    const LevelPlan *plan = level->plan;
    const Placed *way_back = plan->ports.items[WAY_BACK].drawn;
    Target target = exit->target;
    if (entity_has(exit, ENTITY_NO_RETURN)) {
        target = (Target){.map = plan->path,
                          .square = way_back ? way_back->at : plan->edit->scene.entry};
    } else if (target.map && target.map[0] != '/') {
        // The index and the other formats know a map by its whole path only.
        target.map = path_resolve(level->arena, plan->path, target.map);
    } else {
        return exit;
    }
    return level_make(level, (Recipe){exit, ROLE_EXIT, .target = &target});
}

static void adopt_entity(Level *level, const Placed *placed)
{
    const Entity *entity = placed->entity;
    for (size_t i = 0; i < level->ports.count; i++) {
        const PortPlan *port = &level->plan->ports.items[i];
        if (port->drawn == placed) {
            level->ports.items[i].square = square_on(&level->grid, placed->at);
            level_place_exit(level, i, LAYER_ROOM, port->exit);
            // The prover must see it where it was drawn, even if that is outside the map.
            level->layers[LAYER_ROOM].items[level->ports.items[i].index].at = placed->at;
            return;
        }
    }
    entity = entity_has(entity, ENTITY_LEADS_AWAY) ? adopt_exit(level, entity) : entity;
    PUSH(level->arena, level->layers[LAYER_ROOM], (Placed){entity, placed->at});
}

void adopt_hand_edit(Level *level)
{
    const HandMap *map = level->plan->edit;
    const PortPlan *ports = level->plan->ports.items;
    trace_grid(level, map);
    level->ports.items[WAY_BACK].square = square_on(&level->grid, map->scene.entry);
    for (size_t i = 0; i < map->entities.count; i++) {
        adopt_entity(level, &map->entities.items[i]);
    }
    if (!ports[WAY_BACK].drawn && ports[WAY_BACK].path) {
        Random random = level_stream(level, "way back");
        level_place_exit(level, WAY_BACK, LAYER_FIXTURE,
                         style_draw(ports[WAY_BACK].exits, &random)->entity);
    }
    if (!ports[WAY_ON].drawn) {
        level->ports.items[WAY_ON].square = end_of(level, map);
    }
}
