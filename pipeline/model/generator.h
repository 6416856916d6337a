// A generator is everything that decides what a manifest gives. Once released, it never changes.
// run/generators.c has the table. No stage asks which row it serves.
#pragma once

#include "model/level.h"

typedef struct Format Format;

// One of these is set.
typedef struct {
    Outcome (*try_to)(Level *level); // a step that may give the attempt up
    void (*run)(Level *level);
} Step;

// Styles that go together. Each is a list of names, of which the first that is at hand serves.
typedef struct {
    const char *names[STYLE_KINDS];
    const char *const *layouts; // in place of the generator's own list, or NULL
} Look;

// What keys come to where a manifest leaves them unset.
typedef struct {
    const char *const *layouts; // to draw from; NULL ends the list
    int longest_side;
    int decor_percent;           // of the floor
    int random_room_percent;     // of the map, the most that a room may take unless it is asked for
    bool insists_on_named_rooms; // one that cannot be placed is an error, and not left out
    bool has_steady_treasure;    // no level is drawn sparse or rich
    bool takes_after_origin;     // a chain's maps get what the game's own would, such as a region
    int shortest_side;
    int mirrored_percent; // of levels, or 0 for every symmetry alike
    // A chain draws one; a look with no walls ends the list. With NULL each style is drawn by
    // itself, and each level draws its floor, wall and door.
    const Look *looks;
    const char *const *landscape_layouts; // in place of any other list, on a landscape
    const char *const *side_layouts; // with NULL, side dungeons are the guide's halls and mines
    int terrain_chance;              // percent of the levels whose layout is unset
} Defaults;

// NULL, or a step with neither function, ends each list.
struct Generator {
    int number;
    const Step *steps; // from a level's plan to what the prover is given
    Defaults defaults;
    // The embedded folders that hold its built-in styles. A later one's files replace an earlier's.
    const char *const *style_folders;
    // Its version of each writer. A level's files are packed in this order.
    const Format *const *formats;
    // Which files in a folder of styles are none. An unset style is drawn among the rest.
    bool (*is_leftover)(Arena *arena, const char *path);
    int figure_count;     // how many of the figures its levels have, from the first
    bool reads_placement; // or else a style's `group` and the like are fields of the game's
};
