// Crossfire's data folder, or the built-in facts that stand in for it, and the team's own maps.
#pragma once

#include "crossfire/map_file.h"
#include "crossfire/originals.h"
#include "input/assets.h"

typedef struct Patch Patch;

// What the assets of a Crossfire bake hold as their `data`.
typedef struct {
    Catalog catalog;
    // Servers built since January 2021 walk their folder for data, and have reset groups.
    bool is_after_2020;
    Strings data_files;   // that such a server reads, in its order
    Strings region_files; // that have yet to be read
    // A pack may be installed in either folder of maps, and must not be patched over again.
    Installed game_installs, team_installs;
    Table maps;            // a MapFile by its map path
    Table landings;        // see world.c
    LIST(Patch *) patches; // in the order in which the plan first names their maps
    Table patches_by_path;
} CrossfireData;

static inline CrossfireData *crossfire_data(const Assets *assets)
{
    return assets->data;
}

static inline const Catalog *catalog_of(const Assets *assets)
{
    return &crossfire_data(assets)->catalog;
}

bool crossfire_data_open(Assets *assets);

// Reads the file at `path` in the game's folder, as it was before any pack was installed there.
// `file->path` is NULL if there is none.
bool game_file_read(Log *log, const Assets *assets, const char *path, File *file);
// The same for a file that must exist, and records its hash.
bool read_recorded_game_file(Assets *assets, const char *path, Slice *content);

// The hand-made map at a map path: the team's, else the game's. NULL if it is not at hand, or
// after an error.
const MapFile *hand_made_map(Assets *assets, const char *path);
// The same, but it neither makes the map an input of the pack nor reports its mistakes. The map
// lasts as long as `arena`.
const MapFile *peek_at_map(const Assets *assets, Arena *arena, const char *path, bool *is_teams);

// Whether the map at this map path is a style: a palette to draw from, and not a place.
bool is_style_map(const char *map_path);
