// Small kits for tests, written to the folder "kit".
#pragma once

#include "tests/support/levels.h"

// How a manifest that uses one starts.
#define WITH_KIT "generator 2\nkit kit\n"

// Tiled's XML for properties that are written as "threat:int=2 ai=ranged".
const char *kit_properties(const char *list);
const char *kit_tile(int id, const char *class_name, const char *properties);

// Draws kit/tiles.png, with 64 tiles of 16 pixels, and writes kit/tiles.tsx. Tiles 0 to 3 are
// stone, brick, up and down, with the roles that every kit needs. `more` is the rest of the XML.
void write_kit(const char *more);
// The same with an entity for each other role from tile 10 on, named as the role is. In a room's
// picture they are a door, b locked_door, c key, d chest, e trap, f sign, g lever, h gate,
// i oneway, j monster, k item, l decor. Tiles from m on have no role.
void write_full_kit(const char *more);

// Writes kit/rooms/NAME.tmx, from rows that each end in a line end: # is brick, . is stone, a blank
// is nothing, and the letters from a on are the tiles from 10 on, over stone.
void write_room(const char *name, const char *picture, const char *properties, const char *objects);
