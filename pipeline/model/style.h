// A style: a weighted set of entities, made fit for their role and never changed again.
#pragma once

#include "core/log.h"
#include "core/random.h"
#include "model/entity.h"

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
    STYLE_ROOM,     // maps to paste whole, not sets of entities
    STYLE_PATCH,    // a patchwork's templates
    STYLE_ORNAMENT, // rules for the ornament stage, each with a set of entities
    STYLE_QUEST,    // names and texts
    STYLE_INHERITANCE,
    STYLE_FLOW,
    STYLE_TERRAIN, // with its bridges
    STYLE_KINDS,
} StyleKind;

// What an entry of each kind of style is, as in "it cannot be a floor".
extern const char *const ENTRY_NOUNS[STYLE_KINDS];

// A wall's piece is chosen by the sum of the sides on which it has neighbours.
enum { WALL_PIECES = 16 };

typedef struct {
    const Entity *entity;
    const Entity **pieces; // of a wall or a bridge
    Placement placement;   // its entity's, under what the style's line says
    Source source;
    int weight;
    int weight_through; // of this entry and all before it
} Entry;

typedef struct Style {
    const char *name;    // its path in the styles folder
    LIST(Entry) entries; // never empty
    int total_weight;
    // The weights are cut into bands of 1 << band_bits. For each, the first entry that reaches it.
    int band_bits;
    int *band_starts;
    const struct Style *whole; // that it is a part of, for one level; or NULL
} Style;

// Makes a style whose entries are all there ready to be drawn from.
void style_index_weights(Arena *arena, Style *style);
const Entry *style_draw(const Style *style, Random *random);
// The entries that suit the difficulty: the style itself if all do, and NULL if none does.
const Style *style_at_difficulty(Arena *arena, const Style *style, int difficulty);
const Style *style_of_one(Arena *arena, const Style *style, const Entry *entry);
