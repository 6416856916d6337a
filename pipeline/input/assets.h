// Everything that a bake reads beside its manifest: the game or the built-in data, with a team's
// own styles and maps laid over it. It remembers what was used, for the pack to record.
//
// Files are loaded on first use, from one thread only. What is loaded never changes.
#pragma once

#include "core/files.h"
#include "core/sha256.h"
#include "input/reader.h"
#include "model/generator.h"

// Where a manifest's `styles`, `maps` and `kit` folders are.
typedef struct {
    const char *styles, *maps, *kit; // or NULL
    Source styles_source, maps_source, kit_source;
    const Files *packed; // on a rebuild they are among these files, and the disk is not read
} TeamFolders;

typedef enum { FROM_BUILT_IN, FROM_GAME, FROM_KIT, FROM_TEAM } Provenance;

typedef struct {
    const char *name; // the lower-case path in the styles folder, without its ending
    const char *path; // as it is there
    Provenance provenance;
    Slice content; // empty until read, if it is the game's
    // A game may offer a style that is no file of a styles folder:
    const char *label; // what messages call it, or NULL
    Candidates candidates;
    bool only_by_name; // so that it is never a default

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

struct Assets {
    // Given before they are opened:
    Log *log;
    const Generator *generator;
    const Reader *reader;
    const char *game_folder; // or NULL
    TeamFolders team;
    int moves; // or 0 for the game's own
    // From the reader:
    const Game *game;
    void *data;              // its own
    const char *game_styles; // their folder in the game's, or NULL where the built-in ones serve
    Strings lacks;           // what levels are built with and the game does not have

    Candidates bridges;    // for a terrain style that lists none
    Strings lacking_roles; // what a kit can do without, and does
    Table roleless_tiles;  // the Source of each, by its Class in lower case

    Table styles_by_name;
    StyleFiles styles;                // sorted by name
    Table families;                   // StyleFiles, by the name of their folder
    Strings style_names[STYLE_KINDS]; // what a manifest can ask for
    Table edits;                      // a HandMap by its path in the pack's source
    Table flows, room_templates;      // those that are loaded, by name
    Table heightmaps;                 // by their paths in the pack's source
    Files team_files;                 // those used, under "styles/", "maps/" and "kit/"
    LIST(GameFile) game_files;
};

bool assets_open(Assets *assets);

// Makes the file at `path` in the game's folder one that the pack depends on.
void assets_record_game_file(Assets *assets, const char *path, Slice content);

// False after an error. It leaves `images` NULL where the game has none to load.
bool assets_load_images(Assets *assets, const GameImages **images);

// The file at `path` among the generator's built-in ones, or NULL.
const File *built_in_file(const Assets *assets, const char *path);

// The text of a file that is built into the program. It must exist.
Slice embedded_file(const char *path);
