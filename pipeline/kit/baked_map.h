// What read_level.c and read_objects.c share while they read one baked map.
#pragma once

#include "kit/kit.h"

typedef struct {
    Log *log;
    const TmxMap *map;
    Kit *kit;         // NULL for a map that is only to be proven
    bool is_of_kit;   // whether or not that is at hand
    bool has_roles;   // generator 1 gave an object's role as its Class
    const char *path; // the map path that it was baked at, or ""
    HandMap *level;
    LIST(int) lines;
    Art *art;
    Points other_exits; // that are none of the level's ways
} BakedMap;

void baked_place(BakedMap *baked, const Entity *entity, Point at, Source source);
// The kit's gid for a tile of the map. 0 for none, and after an error.
uint32_t baked_gid(BakedMap *baked, TmxCell cell, Source source);
// Makes the entity look like this tile of the kit, wherever it stands.
void baked_give_tile(BakedMap *baked, Entity *entity, uint32_t gid);
// Of the properties NAME_x and NAME_y. False unless both are there.
bool baked_point(Log *log, TmxProperties properties, const char *name, Point *point);

// Reads the baker's objects of every layer. Returns those of the team's, by layer.
TmxLayer *baked_read_objects(BakedMap *baked);
