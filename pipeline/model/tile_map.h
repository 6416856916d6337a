// A scene sorted the way other engines want it: a grid of floors, a grid of walls, and a list of
// all else. It goes by what objects do in the game, so it works on any map.
#pragma once

#include "model/scene.h"

typedef enum {
    ROLE_FLOOR,
    ROLE_WALL,
    ROLE_DECOR,
    ROLE_SIGN,
    ROLE_ITEM,
    ROLE_EXIT,
    ROLE_DOOR,
    ROLE_CHEST,
    ROLE_KEY,
    ROLE_TRAP,
    ROLE_MONSTER,
    ROLES,
} Role;

extern const char *const ROLE_NAMES[ROLES];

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
    const Object **floors; // the lowest; any other is a thing
    const Object **walls;  // what bars the square for good; one of many squares is a thing too
    LIST(Thing) things;    // from the bottom up
} TileMap;

Role role_of(const Object *object);
TileMap tile_map_of(Arena *arena, const Scene *scene);

// The squares that an object covers lie in this box.
Box placed_box(Placed placed);
bool is_hidden_door(const Object *object);
// The code that a door or chest is locked with, or that a key opens; else NULL.
const char *lock_code(const Object *object);
// What the pieces of one wall have in common: "stwall" of "stwall_2_1_1".
Slice wall_family(const Object *wall);

static inline bool tile_map_contains(const TileMap *tiles, Point at)
{
    return at.x >= 0 && at.y >= 0 && at.x < tiles->width && at.y < tiles->height;
}

static inline int tile_map_square(const TileMap *tiles, Point at)
{
    return at.y * tiles->width + at.x;
}
