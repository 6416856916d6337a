// Pictures in a kit's own art.
#pragma once

#include "art/image.h"
#include "art/kit_layers.h"

#define UNTINTED INT64_C(0xffffffff)

// A tile as Tiled would draw it.
typedef struct {
    TmxCell cell;
    TmxColor tint;  // with its layer's opacity
    Rectangle area; // with TILE_SIDE pixels to a square
} Stamp;

typedef LIST(Stamp) Stamps;

// All that is seen but the baker's objects, from the bottom up.
Stamps ground_stamps(Arena *arena, const Scene *scene, const KitDrawing *drawing);
// Its cell has no tileset if the object has no tile.
Stamp object_stamp(const KitTiles *kit, const TmxObject *object);

// Each of a kit's images is decoded once. It starts zeroed, but for the log, whose arena it uses.
typedef struct {
    Log *log;
    Table by_path;
} KitImages;

// Flipped and tinted, in `arena`. False, with an error, if its image cannot be decoded.
bool stamp_image(Arena *arena, KitImages *images, Stamp stamp, Image *image);
// With `side` pixels to a square.
bool kit_picture(Arena *arena, KitImages *images, const Scene *scene, int side, Image *picture);
