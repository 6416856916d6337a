#include "stages/emit/facts.h"

#include "core/files.h"

TileMap level_tile_map(const Level *level)
{
    Scene scene = level_scene(level);
    TileMap tiles = tile_map_of(level->arena, &scene);
    for (size_t i = 0; i < tiles.things.count; i++) {
        Thing *thing = &tiles.things.items[i];
        if (thing->list == LAYER_DECOR && thing->role == ROLE_ITEM && thing->holder == NO_HOLDER) {
            thing->role = ROLE_DECOR;
        }
    }
    return tiles;
}

const PortPlan *port_of_exit(const Level *level, const Entity *exit)
{
    for (size_t i = 0; i < level->ports.count; i++) {
        if (port_exit(level, i) == exit) {
            return &level->plan->ports.items[i];
        }
    }
    return NULL;
}

const char *way_name(const PortPlan *port)
{
    return port ? WAY_NAMES[port->way] : "other";
}

const char *exit_target(const Level *level, const Entity *exit)
{
    const char *path = exit->target.map;
    return path ? path_resolve(level->arena, level->plan->path, path) : level->plan->path;
}
