// What the formats for other engines say about a level and its objects, so that they all agree.
#pragma once

#include "model/level.h"
#include "model/tile_map.h"

// The level's scenery, in which whatever was placed as decor counts as decor, even coins.
TileMap level_tile_map(const Level *level);
// Which of the level's ways `exit` is, or WAYS if it belongs to a hand-made room.
WayKind exit_way(const Level *level, const Object *exit);
// "back", "on", "side", or "other" for WAYS.
const char *way_name(WayKind kind);
// The whole path of the map that an exit leads to, which may be its own.
const char *exit_target(const Level *level, const Object *exit);
// The list that the game draws more contents from, or NULL.
const char *treasure_list_of(const Object *object);
int treasure_rolls(const Object *object); // how often it draws
int quantity_of(const Object *object);
// Its own name, or else that of its archetype.
const char *name_of(const Object *object);
