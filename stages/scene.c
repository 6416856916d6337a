#include "stages/scene.h"

Scene scene_of_map(const MapFile *map)
{
    return (Scene){map->width, map->height, map->entry, &map->objects, 1};
}
