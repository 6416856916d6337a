// A kit: a team's own game, as a folder of Tiled's tilesets and rooms. reader.h is its interface,
// and the files of this folder share what is here.
#pragma once

#include "input/assets.h"
#include "kit/roles.h"
#include "tiled/reader.h"

// The tiles of one Class, or a terrain set.
typedef struct {
    Entity entity;
    KitRole role;
    Source source; // of its `role` property
} KitEntity;
typedef LIST(KitEntity *) KitEntities;

typedef struct {
    const char *name; // its path within rooms/, without the ending
    const TmxMap *map;
} KitRoom;

// What one of the kit's tiles stands for.
typedef struct {
    const KitEntity *entity;  // NULL for art
    const TmxTerrainSet *set; // that it is a tile of, or NULL
    uint8_t shape;            // of a terrain set's tile, the places that have its material
    const Tiling *as_drawn;   // once a room has it
} TileUse;

typedef struct {
    Assets *assets;
    Strings paths; // of all its files
    Table files;   // the content of each that has been read
    Table shipped; // the paths of `tiles.named_files`
    size_t bytes_read;
    TmxCache cache;

    KitTiles tiles;
    uint32_t gid_limit;
    TileUse *uses;                // by gid
    const Tiling **fixed_tilings; // by gid, as far as levels that were read back have needed them
    Table by_name;                // KitEntity, by its name in lower case
    KitEntities by_role[KIT_ROLES];
    LIST(KitRoom) rooms;
} Kit;

static inline Kit *kit_of(const Assets *assets)
{
    return assets->data;
}

// Whether it is exported as a tile, and not as an object.
static inline bool is_ground(const Entity *entity)
{
    return entity->role == ROLE_FLOOR || entity->role == ROLE_WALL || entity->role == ROLE_TERRAIN;
}

// files.c

// Finds the kit's files, and reads its tilesets and its rooms' maps.
bool kit_read_files(Kit *kit);
// Reads a file once, and makes it part of the pack's source. False if it cannot be had.
bool kit_file(Kit *kit, const char *path, Slice *content);
// Has a file that a property names shipped beside the kit's images. False if it cannot be had.
bool kit_ship_file(Kit *kit, const char *path);
// The kit's gid for a tile, with its flips. A map may embed a copy of a tileset, so tilesets are
// matched by name. 0 if the kit has no such tile.
uint32_t kit_gid(const Kit *kit, TmxCell cell);

// entities.c

// Makes the entities of the kit's tiles and terrain sets.
bool kit_make_entities(Kit *kit);
// NULL, with an error, if there is none.
const KitEntity *kit_entity_named(const Kit *kit, Source source, Slice name);
// NULL for art.
static inline const KitEntity *kit_entity_at(const Kit *kit, uint32_t gid)
{
    return kit->uses[gid & ~TMX_FLIPS].entity;
}

// set_tiles.c

// Gives the tiles of each terrain set that is an entity the set's properties.
void kit_describe_set_tiles(Kit *kit);

// rooms.c

// NULL after errors.
const HandMap *kit_room(const Kit *kit, const TmxMap *map);
