// A scene in its kit's tiles. The Tiled writers and the pictures both draw from this.
#pragma once

#include "model/tile_map.h"

typedef struct {
    // From the bottom up. They always include `floor`, `decor` and `walls`.
    TmxLayers layers;
    // By thing: its tile and its place as an object, or NULL if a layer says all that there is.
    TmxObject **objects;
} KitDrawing;

KitDrawing kit_drawing(Arena *arena, const Scene *scene, const TileMap *tiles);

// An object of the team's, moved to where its art is placed.
TmxObject placed_art_object(const Scene *scene, PlacedArt placed, const TmxLayer *layer,
                            TmxObject object);
