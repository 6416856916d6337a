// The two ways in which a Tiled map gets its tiles: from a kit, or from sheets.
#pragma once

#include "stages/emit/tiled.h"

// Each gives the map its tile size and tile layers, and returns an object for each of
// the things, with nothing but its tile and place. NULL stands for one that needs no object.
TmxObject **draw_with_kit(TiledMap *map, const Scene *scene, const TileMap *tiles);
// It also gives it its tilesets, and adds their sheets to `sheets`.
TmxObject **draw_with_sheets(TiledMap *map, const GameImages *images, const TileMap *tiles,
                             bool names_decor, Sheets *sheets);

// Once the baker's objects are there: adds the team's, and then the tilesets that are in use.
void add_kit_objects(TiledMap *map, const KitTiles *kit, OwnObjects objects);
