// How a kit's entities look: which of the kit's tiles stands for one on a given square.
//
// A gid here is the kit's own number for a tile, the same in every map of a pack, with Tiled's
// flips in its top bits. tmx_cell(tilesets, gid) leads from it to the tile.
#pragma once

#include "core/files.h"
#include "core/random.h"
#include "tiled/document.h"

typedef struct {
    uint32_t gid;
    int weight_through; // of this variant and all before it
} Variant;
typedef LIST(Variant) Variants;

typedef enum {
    TILING_PLAIN,   // the tiles of one Class
    TILING_JOINED,  // an edge or a mixed set: each square's tile fits its neighbours
    TILING_CORNERS, // a corner set: tiles lie where four squares meet, half a square off the grid
} TilingKind;

// A shape has the bit 1 << TMX_TOP, 1 << TMX_TOP_RIGHT and so on for each neighbour that is of the
// same material. For a corner set, the four diagonal bits are the squares that meet.
enum { SHAPES = 1 << TMX_PLACES, SOLID_SHAPE = SHAPES - 1 };

typedef struct {
    TilingKind kind;
    // One for a plain tiling. Otherwise one for each shape, with the nearest where the set lacks
    // it.
    const Variants *shapes;
} Tiling;

// One of the shape's variants, which depends on `seed` and `at` alone. A plain tiling ignores
// `shape`. It is 0 only for a corner set's shape with no material.
uint32_t tiling_gid(const Tiling *tiling, unsigned shape, Seed seed, Point at);

// 0 if the cell has no tile, or its tileset is none of these.
uint32_t gid_of_cell(TmxTilesetUses tilesets, TmxCell cell);

// What was drawn in a room or a level and is no entity: tiles with no role, and the team's objects.
typedef struct {
    // Tile and object layers, from the bottom up, each with its name, opacity, tint and properties.
    // None is empty. Tile layers are `width` by `height` and hold the kit's gids. An object's
    // position is in pixels from the top left corner, and its `cell` is on one of the kit's
    // tilesets.
    TmxLayers layers;
    size_t under_walls; // how many of the layers lay below the walls
    int width, height;
    int tile_width, tile_height;
} Art;

typedef struct {
    const Art *art;
    Point at; // the square of its top left corner
} PlacedArt;
typedef LIST(PlacedArt) PlacedArts;

// The layer that shows the walls, where `walls` itself is transparent.
#define WALL_TILES_LAYER "wall tiles"

// All that a writer or a picture needs of a kit.
typedef struct {
    int tile_width, tile_height; // of a square, in pixels
    TmxTilesetUses tilesets;     // each with its fixed first gid, and its images' content
    Files named_files;           // by properties, each with its path in the kit
} KitTiles;
