// The values of a kit's `role` property, and what each means to the stages and the prover.
#pragma once

#include "model/entity.h"

typedef enum {
    KIT_FLOOR,
    KIT_WALL,
    KIT_STAIRS_UP,
    KIT_STAIRS_DOWN,
    // A kit may lack these:
    KIT_DOOR,
    KIT_LOCKED_DOOR,
    KIT_KEY,
    KIT_CHEST,
    KIT_TRAP,
    KIT_SIGN,
    KIT_LEVER,
    KIT_GATE,
    KIT_ONEWAY,
    KIT_MONSTER,
    KIT_ITEM,
    KIT_DECOR,
    KIT_TERRAIN,
    KIT_BRIDGE,
    KIT_ROLES,
} KitRole;

typedef struct {
    const char *name;
    Role role;
    unsigned flags;
} RoleMeaning;

extern const RoleMeaning KIT_ROLE_MEANINGS[KIT_ROLES];

// Those of a kit's entity that has this role. Only a door can be `locked`.
unsigned flags_of_role(Role role, bool locked);
