// Numbers the tiles of a whole report, and makes a record of each sheet when it is first used.
#pragma once

#include "art/kit_picture.h"
#include "art/sprites.h"

enum { NO_TILE = 0 };

typedef struct {
    Log *log;
    const GameImages *game; // or NULL
    KitImages kit_images;
    Table first_tiles; // an int, by the sheet's name
    int tiles;         // numbered so far
    Buffer *records;   // where those of new sheets go
} Atlas;

// NO_TILE if there is nothing to draw. A damaged image is an error in the atlas's report.
int atlas_tile(Atlas *atlas, Sprite sprite);
// The same for a kit's tile, which is a sheet by itself.
int atlas_stamp(Atlas *atlas, const KitTiles *kit, Stamp stamp);
