// A style: a weighted set of objects, made fit for their role and never changed again.
#pragma once

#include "core/random.h"
#include "input/style_list.h"

typedef enum {
    STYLE_FLOOR,
    STYLE_WALL,
    STYLE_DOOR,
    STYLE_EXIT,
    STYLE_MONSTER,
    STYLE_DECOR,
    STYLE_CHEST,
    STYLE_TREASURE,
    STYLE_TRAP,
    STYLE_MISC,     // fountains, and the exits to side dungeons
    STYLE_ROOM,     // maps to paste whole, not sets of objects
    STYLE_PATCH,    // a patchwork's templates
    STYLE_ORNAMENT, // rules for Decorate, each with a set of objects
    STYLE_QUEST,    // names and texts
    STYLE_INHERITANCE,
    STYLE_KINDS,
} StyleKind;

// A wall's piece is chosen by the sum of the sides on which it has neighbours.
enum { WALL_PIECES = 16 };

typedef struct {
    const Object *object;
    const Object **pieces; // of a wall
    Source source;
    int weight;
    int weight_through; // of this entry and all before it
} Entry;

typedef struct {
    const char *name;    // its path in the styles folder
    LIST(Entry) entries; // never empty
    int total_weight;
    // The weights are cut into bands of 1 << band_bits. For each, the first entry that reaches it.
    int band_bits;
    int *band_starts;
} Style;

// An entry that cannot serve is an error if `strict`, and else left out with a warning.
// NULL after an error.
const Style *style_make(Log *log, const Catalog *catalog, StyleKind kind, const char *name,
                        const char *file, Candidates candidates, bool strict);

const Entry *style_draw(const Style *style, Random *random);

// Makes `object` an exit that a player can stand on. Returns why it cannot be one, or NULL.
const char *fit_exit(Arena *arena, Object *object);
