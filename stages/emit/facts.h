// What the formats for other engines say about a level and its objects, so that they all agree.
#pragma once

#include "model/level.h"
#include "model/tile_map.h"

// The level's scenery, in which whatever was placed as decor counts as decor, even coins.
TileMap level_tile_map(const Level *level);
// Generator 2's, in which whatever carries a player within the level is an exit to its own map.
TileMap level_tile_map_2(const Level *level);
// The thing's `role` in generator 2's files.
const char *role_of_object(const Thing *thing);

RoomFactsList level_room_facts(const Level *level);

// The port that `exit` stands on, or NULL if it belongs to a hand-made room.
const PortPlan *port_of_exit(const Level *level, const Entity *exit);
// "back", "on" or "side", or "other" for NULL.
const char *way_name(const PortPlan *port);
// The whole path of the map that an exit leads to, which may be its own.
const char *exit_target(const Level *level, const Entity *exit);
