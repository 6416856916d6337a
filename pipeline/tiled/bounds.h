// What the reader of Tiled's files refuses. Counts are for one file.
#pragma once

enum {
    TMX_MAX_FILE_BYTES = 256 << 20,
    TMX_MAX_ELEMENTS = 8000000, // with their attributes, or JSON values; squares do not count
    TMX_MAX_NESTING = 64,       // of elements, and of files that lead to files
    TMX_MAX_SIDE = 2048,        // of a map, in squares
    // Tile data inflates to 4 bytes a square, and is never let past that.
    TMX_MAX_DECOMPRESSED_BYTES = 64 << 20,
    TMX_MAX_SQUARES = TMX_MAX_DECOMPRESSED_BYTES / 4, // in all layers, and again in all chunks
    TMX_MAX_LAYERS = 256,                             // groups included
    TMX_MAX_TILESETS = 1024,
    TMX_MAX_TILES = 1 << 18, // in a tileset, whose ids lie below it too
    TMX_MAX_TERRAINS = 255,  // in a set
    TMX_MAX_OBJECTS = 500000,
    TMX_MAX_POINTS = 1000000,     // of polygons and polylines
    TMX_MAX_PROPERTIES = 2000000, // counting those that an object inherits beside its own
    TMX_MAX_IMAGE_SIDE = 32768,
    TMX_MAX_PROBABILITY = 1000000,
    TMX_MAX_PARALLAX = 1000,
    TMX_MAX_COORDINATE = 1000000000, // either side of 0
};
