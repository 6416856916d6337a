// How a game's data is read. model/game.h has the other half of a game's interface, which the
// stages use. All of this is for the calling thread only.
#pragma once

#include "art/game_images.h"
#include "input/inheritance.h"
#include "model/game.h"
#include "model/level_plan.h"

typedef struct Assets Assets;

// What a style's file offers as an entry.
typedef struct {
    void *form; // the game's own
    int weight;
    Source source;
    Fields placement; // those of its line's fields that placement.h reads
} Candidate;

typedef LIST(Candidate) Candidates;

// A candidate that has been made fit for its style.
typedef struct {
    const Entity *entity;  // NULL if it cannot serve
    const char *objection; // and then why
    Slice identity;        // candidates with the same one make one entry
    Placement placement;   // the game's own idea of it, under what the candidate says
} Fitted;

// An exit on a hand-made map.
typedef struct {
    Placed placed;
    Source source;
} MapExit;

// A hand-made map that the pack ships a copy of, changed to lead to and from its chains.
typedef struct {
    const char *path;
    Slice original;
    LIST(MapExit) kept_exits; // those that the patch leaves alone
    const void *patch;        // the game's own
} PatchedMap;

typedef LIST(PatchedMap) PatchedMaps;

typedef enum { ARRIVAL_SAFE, ARRIVAL_BLOCKED, ARRIVAL_UNKNOWN } Arrival;

typedef struct {
    const char *folder;             // the map path that its levels lie under
    const Setting *const *settings; // by KeyId; NULL where a key is unset
    // The same of the chain whose surroundings it shares: itself, or one that it branches from.
    const Setting *const *root_settings;
} ChainPlace;

// The maps of a game that were there before the pack, and that its chains are joined to.
typedef struct {
    // Why the pack's levels cannot go under this path, or NULL.
    const char *(*objection_to_root)(const char *map_root);
    // These two plan the patches. `square` is where on the origin map the chain starts, or NULL.
    Junction *(*join_origin)(Assets *assets, const Setting *origin_map, const Point *square);
    Junction *(*join_final)(Assets *assets, const Setting *final_map, bool way_back);
    // False, with a warning, if that map or its exit is not there.
    bool (*find_entrance)(Assets *assets, const Setting *origin_map, Point square,
                          Entrance *entrance);
    // The next two are called only for a format that ships patches.
    PatchedMaps (*patched_maps)(const Assets *assets);
    // Once all of the map's junctions are linked.
    Slice (*patched_text)(Arena *arena, const PatchedMap *map);
    // What awaits a player on a square of the map at `path`. -1,-1 is its entry.
    Arrival (*arrival)(Assets *assets, const char *path, Point square);
    // The game's own properties for the maps of a chain that has been joined, such as their region.
    // NULL in a game that has none.
    Fields (*chain_properties)(Assets *assets, const ChainPlace *chain);
} World;

typedef struct {
    // Gives the assets their game and the styles that it brings.
    bool (*open)(Assets *assets);
    // Puts the game's own styles on the shelf. If it is NULL, they are the files that `open` names
    // or else the built-in ones. With it, the built-in ones that list entities are left out.
    bool (*stock)(Assets *assets);
    // Reads one of those styles, by its path in the game's folder.
    bool (*read_file)(Assets *assets, const char *path, Slice *content);
    const char *usual_format;
    const char *map_noun;                            // "a Crossfire map"
    bool (*is_map)(const char *path, Slice content); // NULL if no style can be a map
    // False after an error. It leaves `images` NULL for our own art. NULL if entities have tilings.
    bool (*load_images)(Assets *assets, const GameImages **images);

    // One line of a .style list. `holder` is the form of the entry that carries it, or NULL.
    void *(*typed_entry)(Assets *assets, Source source, Slice kind, Fields fields, void *holder);
    // A style in the form of a map.
    bool (*read_style_map)(Assets *assets, const char *file, Slice text, Candidates *candidates);
    // What is wrong with a candidate but can be mended is an error if `strict`, else a warning.
    Fitted (*fit)(Assets *assets, StyleKind kind, Candidate *candidate, bool strict);
    // The WALL_PIECES of a wall that has been fitted.
    const Entity **(*wall_pieces)(Assets *assets, const Candidate *candidate, const Entity *wall);
    // NULL, with an error, if there is none.
    const Entity *(*entity_named)(Assets *assets, Source source, const char *kind);
    // Makes an exit one that a level can be linked by, and that a player can stand on.
    Fitted (*fit_exit)(Arena *arena, const Entity *exit);
    // The game's own list of treasure with this name, or NULL. NULL asks for the usual one.
    // The function is NULL if the game has no such lists.
    const char *(*treasure_list)(const Assets *assets, const char *name);

    // These return NULL after an error. A room that cannot be pasted comes with the reason.
    const HandMap *(*read_room)(Assets *assets, const char *file, Slice text, Message *objection);
    const HandMap *(*read_level)(Assets *assets, const char *file, Slice text);

    const World *world;
} Reader;
