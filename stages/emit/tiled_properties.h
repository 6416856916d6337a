// What a Tiled map says about a level and its objects. docs/tiled.md lists it all.
#pragma once

#include "stages/emit/tiled.h"

// Tiled counts objects from 1.
static inline int tiled_object_id(int thing_index)
{
    return thing_index + 1;
}

Properties level_properties(const Level *level);
// `ending` is that of the files which exits lead to.
Properties thing_properties(const Level *level, const TileMap *tiles, const Thing *thing,
                            const char *ending);
// The way from the folder of the map at this path up to the root: "../../".
const char *way_to_root(Arena *arena, const char *map_path);
