// What a stage wants made of an entity: this key with that name, this chest with those contents.
// The game makes it (game.h), in whatever form plays right there.
#pragma once

#include "model/entity.h"

// A member that is zero leaves the base as it is.
typedef struct {
    const Entity *base;
    Role role; // what it is to serve as
    // Any of ENTITY_SEAL, ENTITY_SOLE_WAY, ENTITY_KEEPS_KEY, ENTITY_HIDDEN and ENTITY_NO_RETURN.
    unsigned flags;
    const char *name, *message, *lock;
    const char *wire; // any name, which a lever and its gates share
    int wire_set;     // parts its own wires, and those of its contents, from those of any other set
    Direction direction;
    const Entity *disguise; // what it is to look like
    const Target *target;
    Entities contents; // added to its own; a trap goes last
    Loot loot;
    int level;
    int elevation; // of a floor, in centimetres
    int64_t hit_points, threat;
} Recipe;
