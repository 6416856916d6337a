// Everything that a bake reads beside its manifest: the game or the built-in data, with a team's
// own styles and maps laid over it. It remembers what was used, for the pack to record.
//
// Files are loaded on first use, from one thread only. What is loaded never changes.
#pragma once

#include "core/files.h"
#include "core/sha256.h"
#include "crossfire/installed.h"
#include "crossfire/map_file.h"
#include "input/style.h"

// Where a manifest's `styles` and `maps` folders are.
typedef struct {
    const char *styles, *maps; // or NULL
    Source styles_source, maps_source;
    const Files *packed; // on a rebuild they are among these files, and the disk is not read
} TeamFolders;

typedef enum { FROM_BUILT_IN, FROM_GAME, FROM_TEAM } Provenance;

typedef struct {
    const char *name; // the lower-case path in the styles folder, without its ending
    const char *path; // as it is there
    Provenance provenance;
    Slice content; // empty until read, if it is the game's
    bool tried;
    const void *loaded;
    bool examined;       // for a flaw, if it is the game's
    const Message *flaw; // why it cannot be used at all, or NULL
} StyleFile;

typedef LIST(StyleFile *) StyleFiles;

typedef struct {
    const char *path; // in the game's folder
    Hash hash;
} GameFile;

typedef struct {
    Log *log;
    const char *game; // or NULL
    TeamFolders team;
    Catalog catalog;
    Table styles_by_name;
    StyleFiles styles;                // sorted by name
    Table families;                   // StyleFiles, by the name of their folder
    Strings style_names[STYLE_KINDS]; // what a manifest can ask for
    Table maps;
    // A pack may be installed in either folder of maps, and must not be patched over again.
    Installed game_installs, team_installs;
    Files team_files; // those used, under "styles/" and "maps/"
    LIST(GameFile) game_files;
} Assets;

bool assets_open(Log *log, const char *game, TeamFolders team, Assets *assets);

// Reads the file at `path` in the game's folder, as it was before any pack was installed there.
// `file->path` is NULL if there is none.
bool game_file_read(Log *log, const Assets *assets, const char *path, File *file);
// The same for a file that must exist, and records its hash.
bool assets_read_game_file(Assets *assets, const char *path, Slice *content);

// The hand-made map at a map path: the team's, else the game's. NULL if it is not at hand, or
// after an error.
const MapFile *assets_map(Assets *assets, const char *path);

// The text of a file that is built into the program. It must exist.
Slice embedded_file(const char *path);
