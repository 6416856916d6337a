// Reads Crossfire's objects as entities.
#pragma once

#include "crossfire/object.h"

// The fields that dungeonpack adds to objects, so that a shipped map says what they are for. The
// game ignores them.
#define HIDDEN_DOOR_FIELD "hidden_door"
#define SEAL_FIELD "quest_seal"
#define TERRAIN_FIELD "laid_terrain" // or a bridge over it
#define ONE_WAY_FIELD "one_way"
#define ON_CYCLE_FIELD "on_cycle"   // of a lock that a player can walk around by design
#define KEEPS_KEY_FIELD "keeps_key" // of a key that is an item
#define MECHANISM_FIELD "mechanism" // see mechanisms.h

// The object must outlive the entity.
const Entity *entity_of(Arena *arena, const Object *object);
// For an object that is finished and will be placed often: keeps its entity and its text in it.
const Entity *entity_for_entry(Arena *arena, Object *object);

static inline const Object *object_of(const Entity *entity)
{
    return entity->native;
}
