// A scene sorted the way other engines want it: a grid of floors, a grid of walls, and a list of
// all else. It goes by what entities do in the game, so it works on any map.
#pragma once

#include "core/table.h"
#include "model/scene.h"

enum { NO_HOLDER = -1 };

typedef struct {
    Placed placed; // what is held has its holder's square
    Role role;
    size_t list; // of the scene's, the one that it came from
    int holder;  // the index of the thing that it is directly in, or NO_HOLDER
    int end;     // what it holds, however deep, follows it up to this index
} Thing;

typedef struct {
    int width, height;
    Point entry;
    // Row after row, with NULL where there is none:
    const Entity **floors;   // the lowest; any other is a thing
    const Entity **terrains; // likewise; the grid itself is NULL if there is no terrain
    // What bars the square for good. Decor, and whatever covers many squares, is a thing too.
    const Entity **walls;
    LIST(Thing) things; // from the bottom up
    Table new_ids;      // for writers: the numbers of the objects that a team drew
} TileMap;

TileMap tile_map_of(Arena *arena, const Scene *scene);

static inline bool tile_map_contains(const TileMap *tiles, Point at)
{
    return at.x >= 0 && at.y >= 0 && at.x < tiles->width && at.y < tiles->height;
}

static inline int tile_map_square(const TileMap *tiles, Point at)
{
    return at.y * tiles->width + at.x;
}
