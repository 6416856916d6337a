// Makes an entity's Tiling of a kit's tiles.
#pragma once

#include "kit/kit.h"

// Adds a tile to those that are drawn by their Probability. One of 0 is drawn only if all are.
typedef struct {
    Variants likely, unlikely;
} VariantDraft;

void draft_variant(Log *log, VariantDraft *draft, const TmxTilesetUse *use, int tile,
                   uint32_t flips);
const Tiling *plain_tiling(Arena *arena, const VariantDraft *draft);
// This tile and no other.
const Tiling *fixed_tiling(Arena *arena, uint32_t gid);

// A terrain set's, with this tile and no other for the shapes that it is a variant of.
const Tiling *preferring_tiling(Arena *arena, const Tiling *set, uint32_t gid);

// The places of a set's tile that have the material, which is the set's first terrain. False for a
// tile that is no shape of the material, such as a border between two other terrains.
bool terrain_shape(const TmxTileset *tileset, const TmxTerrainSet *set, const TmxTerrainTile *tile,
                   unsigned *shape);
// Warns of the shapes that the set lacks. NULL, with an error, if it has none at all.
const Tiling *terrain_tiling(Log *log, const TmxTilesetUse *use, const TmxTerrainSet *set);
// The shape that a tile has once it is flipped. Only the flips of a gid count.
unsigned flipped_shape(unsigned shape, uint32_t flips);
