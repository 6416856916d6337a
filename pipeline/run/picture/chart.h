// What a picture of a level points out: its route, its ways, and which key opens which lock.
#pragma once

#include "model/tile_map.h"
#include "run/level_source.h"
#include "stages/prove/prove.h"

enum { TIE_COLORS = 8 };

// As 0xRRGGBB. Black text can be read on each.
extern const uint32_t TIE_RGB[TIE_COLORS];

// What the keys and locks of one code have in common, or the levers and gates of one wire.
typedef struct {
    const char *label;      // a number on its level; or letters, which hold all through the chain
    int color;              // below TIE_COLORS
    bool has_key, has_lock; // on this level
    bool is_wire;
} Tie;

typedef struct {
    const Thing *thing;
    const Tie *tie;
    bool is_key;
    bool repeats; // the mark before it says the same of a square next to it, as in a wide doorway
} TieMark;

typedef struct {
    const char *label; // "IN", "ON", "SIDE", "FORK", or "END" where there is no way on
    Point at;
} WayMark;

// A room of the level's flow.
typedef struct {
    const char *name, *purpose; // the second may be ""
    Box box;
} NamedRoom;
typedef LIST(NamedRoom) NamedRooms;

// What the proof of a level adds to its chart.
typedef struct {
    const char *fault;  // NULL if the level is proven
    Points route;       // from the way in, which it includes; empty with a fault
    Strings deeds;      // on a flow's level, what the player does on the way, in sentences
    const Proof *proof; // or NULL if the walk is left empty or has outlived its level
} Walk;

typedef struct {
    Scene scene;
    TileMap tiles;
    Walk walk;
    NamedRooms rooms;
    LIST(WayMark) ways;
    LIST(TieMark) marks; // in the order of their things
} Chart;

// The letters given out so far in a chain, to codes whose key and lock are on different levels.
typedef struct {
    Arena *arena; // its own, which is reset for each chain
    const char *chain;
    Table ties;
} Lettering;

// Both work in the level's arena. The walk takes a proof, and may be left empty.
Walk walk_of(const SourcedLevel *level);
Chart chart_of(const SourcedLevel *level, Lettering *lettering, Walk walk);

// "crypt:4", or "crypt:4 side" for its side dungeon.
const char *level_label(Arena *arena, const json_t *line);
// None unless the level was laid out from a flow. They last as long as its line.
NamedRooms named_rooms(Arena *arena, const json_t *line);

// The level's part of its chain's solution: the walk's deeds, and then the steps of a quest.
Strings solution_steps(Arena *arena, const json_t *line, Walk walk);
bool step_names_square(const char *step, Point at);

// Whether the key or lock has no partner on this level.
static inline bool is_parted(const Tie *tie)
{
    return !tie->has_key || !tie->has_lock;
}
