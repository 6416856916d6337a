// Where an exit may lead. A bake and `verify` judge by these same rules.
//
// An objection ends a sentence that starts as link_text() does. It is NULL if all is well.
#pragma once

#include "input/assets.h"

typedef struct {
    Point at;
    const char *target; // a whole map path, or ""
    Point to;           // -1,-1 is the target's entry
    bool is_one_way, is_fixed;
    bool is_hand_made; // verify has found it in a hand-made room
} Link;

typedef LIST(Link) Links;

// A level as an exit that leads to it sees it.
typedef struct {
    const char *path;
    Point entry;
    Links links;
} LinkedLevel;

// `exit` is a map exit on the map at `map_path`.
Link link_of(Arena *arena, const char *map_path, Placed exit);
Links links_among(Arena *arena, const char *map_path, PlacedList entities);
// "at 3,4: the exit to /town 5,6"
const char *link_text(Arena *arena, Link link);

// What can be said against a level's exit without a look at any other map.
const char *objection_to_exit(const LinkedLevel *from, Link link);
// The proof of a level holds for a player who arrives on its entry or on one of its exits.
const char *objection_to_entering(const LinkedLevel *level, const char *from_path, Link link);

// For an exit to a map of the game's or the team's. One that is not at hand cannot be judged.
const char *objection_to_leaving(Assets *assets, Link link);

// Why a hand-made room cannot hold this entity, as a whole sentence, or NULL.
const char *objection_to_room_exit(Assets *assets, Placed placed);

#define NOBODY_CAN_STAND "arrives on a square where nobody can stand"
