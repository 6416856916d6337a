// What a Crossfire object does to a walking player, in the terms of effect.h.
#pragma once

#include "crossfire/object.h"
#include "stages/prove/effect.h"

// Only the types that are known to be harmless have no effect. Any other is a hazard at least.
Effect effect_of(Placed placed);

// Whether a player who stands on a key, a chest, an exit or a lever can use it.
Use use_of(const Object *object, bool is_under_floor);

// Most of a level is floor and wall, which can be told by this alone. It has no effect.
static inline bool is_scenery(const Object *object)
{
    int type = object->traits.type;
    return (type == 0 || type == TYPE_TERRAIN) && !object->inventory.count &&
           !object_has(object,
                       TRAIT_MONSTER | TRAIT_GENERATOR | TRAIT_ALIVE | TRAIT_STALLS | TRAIT_WIRED);
}

// Whether it keeps a player from what lies under it.
static inline bool is_cover(const Object *object)
{
    return object_has(object, TRAIT_FLOOR);
}
