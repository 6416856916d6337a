// A level as a Tiled map, which tmx.c and tmj.c each spell out in their own syntax.
#pragma once

#include "stages/emit/format.h"
#include "stages/emit/tiled_properties.h"

typedef struct TiledSubject TiledSubject;

// It is made of the same parts as a map that was read.
typedef struct {
    Arena *arena;
    const char *tiled_version; // or NULL
    int width, height, tile_width, tile_height;
    const char *images; // the way from the map's folder to where its images' paths start
    TmxProperties properties;
    TmxTilesetUses tilesets;
    TmxLayers layers; // from the bottom up
    int next_object_id;
    const TiledSubject *subject;
} TiledMap;

// What differs between the generators' maps.
typedef struct {
    const char *tiled_version;
    TileMap (*tile_map)(const Level *level);
    TmxProperties (*level_properties)(const Level *level);
    ThingProperties *thing_properties;
    bool names_decor; // each kind of decor has a tile of its own, which says what it is
    void (*finish)(TiledMap *map, const Level *level, const TileMap *tiles); // or NULL
} TiledContent;

extern const TiledContent TILED_CONTENT, TILED_CONTENT_2;

// `ending` is ".tmx" or ".tmj". `spell` appends the map's text.
typedef struct {
    const char *ending;
    void (*spell)(Buffer *text, const TiledMap *map);
} TiledSyntax;

void write_tiled_level(const TiledContent *content, const TiledSyntax *syntax,
                       const GameImages *images, const Level *level, Output *output);
// A .world: the levels from top to bottom, each with its side dungeon to its right.
void write_tiled_world(Arena *arena, const ChainOutline *chain, const char *ending, Files *files);

// Of an object on one of the map's layers. Those of the level's things take several times the
// memory of their text, so they are made only now, and last until the next call.
TmxProperties tiled_object_properties(const TiledMap *map, const TmxObject *object);
// The object layer of this name, which is put on top if the map has none yet.
TmxLayer *tiled_object_layer(TiledMap *map, const char *name);
// Adds a rectangle round some squares, with the next free id.
void tiled_add_box(TiledMap *map, TmxLayer *layer, Box box, const char *name, const char *type,
                   TmxProperties properties);
