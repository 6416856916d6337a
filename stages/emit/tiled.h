// A level as a Tiled map, which tmx.c and tmj.c each spell out in their own syntax.
#pragma once

#include "stages/emit/format.h"

#define TILED_VERSION "1.8"

typedef enum {
    PROPERTY_STRING,
    PROPERTY_FILE,
    PROPERTY_INT,
    PROPERTY_BOOL,
    PROPERTY_OBJECT
} PropertyType;

extern const char *const PROPERTY_TYPE_NAMES[];

typedef struct {
    const char *name;
    PropertyType type;
    const char *text; // of a string or a file
    int64_t number;   // of any other
} Property;

typedef LIST(Property) Properties;

typedef struct {
    int id;
    const char *name, *type;
    int gid;
    Rectangle area; // y is that of its bottom edge, as Tiled wants it for an object with a tile
    bool visible;
    Properties properties;
} TiledObject;

typedef struct {
    const char *name;
    int *gids; // row after row; NULL in a layer of objects
    LIST(TiledObject) objects;
} TiledLayer;

// Either one sheet cut into tiles, or a collection with a sheet for each tile.
typedef struct {
    const char *name;
    int first_gid;
    int tile_width, tile_height, tile_count;
    int columns; // 0 in a collection
    Sheets sheets;
} Tileset;

enum { TILED_LAYERS = 10 };

typedef struct {
    Arena *arena;
    int width, height;
    const char *images; // the way from the map's folder to that of the sheets
    Properties properties;
    LIST(Tileset) tilesets;
    TiledLayer layers[TILED_LAYERS]; // from the bottom up
    int next_object_id;
    size_t likely_size; // as text
} TiledMap;

// `ending` is ".tmx" or ".tmj". `spell` appends the map's text.
void write_tiled_level(const GameImages *images, const Level *level, const char *ending,
                       void (*spell)(Buffer *text, const TiledMap *map), Output *output);
// A .world: the levels from top to bottom, each with its side dungeon to its right.
void write_tiled_world(Arena *arena, const ChainOutline *chain, const char *ending, Files *files);

// The sheet's file, as seen from the map.
const char *tiled_image_path(const TiledMap *map, const Sheet *sheet);
// A property's number, or `true` or `false`, which both syntaxes write alike.
void add_property_number(Buffer *text, const Property *property);
