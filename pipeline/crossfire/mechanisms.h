// The objects that a designed level is worked by, and how to know them again on a shipped map.
// tests/game/test_mechanisms.py plays each in the real server.
//
//   lever        a lever, wired to its gates by a `connected` number
//   gate         a gate that heeds the lever's push and not its release, and so never shuts again
//   item's door  an inventory checker that blocks, and looks like a locked door
//   one-way      a mover that holds whoever steps on it, and pushes them on at once
//
// Each has MECHANISM_FIELD. Without that, or with fields that make it act in another way, it is
// only the object that it seems, and rules.c judges it.
#pragma once

#include "crossfire/object.h"
#include "model/recipe.h"

typedef enum {
    MECHANISM_NONE,
    MECHANISM_LEVER,
    MECHANISM_GATE,
    MECHANISM_ITEM_DOOR,
    MECHANISM_ONE_WAY,
} Mechanism;

void make_mechanism(Arena *arena, Object *object, Mechanism mechanism, const Recipe *recipe);
Mechanism mechanism_of(const Object *object);
// Of a one-way square.
Direction mechanism_direction(const Object *mover);

// Gives an object of a hand-made room, and all in it, the wires of that set.
void move_wires(Arena *arena, Object *object, int set);
