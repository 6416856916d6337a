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

WayKind exit_way(const Level *level, const Object *exit)
{
    int kind = 0;
    while (kind < WAYS && level->ways[kind].exit != exit) {
        kind++;
    }
    return (WayKind)kind;
}

const char *way_name(WayKind kind)
{
    static const char *const NAMES[WAYS + 1] = {
        [WAY_BACK] = "back", [WAY_ON] = "on", [WAY_SIDE] = "side", [WAYS] = "other"};
    return NAMES[kind];
}

const char *exit_target(const Level *level, const Object *exit)
{
    const char *path = exit->traits.slaying;
    return path ? path_resolve(level->arena, level->plan->path, path) : level->plan->path;
}

const char *treasure_list_of(const Object *object)
{
    const char *list = object->traits.treasure_list;
    return text_equal(list, "none") ? NULL : list;
}

int treasure_rolls(const Object *object)
{
    if (!treasure_list_of(object)) {
        return 0;
    }
    return object->traits.type == TYPE_TREASURE && object->traits.hp > 0 ? object->traits.hp : 1;
}

int quantity_of(const Object *object)
{
    return object->traits.count > 0 ? object->traits.count : 1;
}

const char *name_of(const Object *object)
{
    return object->traits.name ? object->traits.name : object->archetype->name;
}
