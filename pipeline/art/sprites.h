// The picture for each part of a scenery: the game's where there is one, else our own.
#pragma once

#include "art/sheet.h"
#include "model/tile_map.h"

typedef struct {
    const Sheet *sheet;  // NULL if there is nothing to draw
    size_t sheet_number; // among those that the artist has used
    int tile;
    Rectangle area; // where it goes, with TILE_SIDE pixels to a square
} Sprite;

// Chooses for one scenery, on one thread. `game` is only read, and NULL asks for our own art.
typedef struct Artist Artist;

Artist *artist_new(Arena *arena, const GameImages *game, const TileMap *tiles);
// The sheets of the sprites given out so far, in the order of their first use.
Sheets artist_sheets(const Artist *artist);

// These three fill their square exactly.
Sprite floor_sprite(Artist *artist, Point at);
Sprite terrain_sprite(Artist *artist, Point at);
Sprite wall_sprite(Artist *artist, Point at);
// For a picture, in place of terrain_sprite(): where wall_sprite() shows the water, this is the
// shore that shows round its edge.
Sprite sprite_under_wall(Artist *artist, Point at);
// The thing must be one of the scenery's own.
Sprite thing_sprite(Artist *artist, const Thing *thing);
