#include "kit/roles.h"

enum {
    SCENERY = ENTITY_INERT | ENTITY_FIXED,
    STAIRS = ENTITY_LEADS_AWAY | ENTITY_FIRES | ENTITY_FIXED,
    BARRIER = ENTITY_BLOCKS | ENTITY_FIXED,
    CREATURE = ENTITY_GIVES_WAY | ENTITY_ALIVE | ENTITY_ROAMS | ENTITY_CAN_CARRY,
};

const RoleMeaning KIT_ROLE_MEANINGS[KIT_ROLES] = {
    [KIT_FLOOR] = {"floor", ROLE_FLOOR, SCENERY | ENTITY_COVERS},
    [KIT_WALL] = {"wall", ROLE_WALL, SCENERY | ENTITY_BLOCKS},
    [KIT_STAIRS_UP] = {"stairs_up", ROLE_EXIT, STAIRS},
    [KIT_STAIRS_DOWN] = {"stairs_down", ROLE_EXIT, STAIRS},
    [KIT_DOOR] = {"door", ROLE_DOOR, BARRIER | ENTITY_GIVES_WAY},
    [KIT_LOCKED_DOOR] = {"locked_door", ROLE_DOOR, BARRIER | ENTITY_LOCKED},
    [KIT_KEY] = {"key", ROLE_KEY, 0},
    [KIT_CHEST] = {"chest", ROLE_CHEST, ENTITY_FIXED},
    [KIT_TRAP] = {"trap", ROLE_TRAP, ENTITY_FIXED},
    [KIT_SIGN] = {"sign", ROLE_SIGN, ENTITY_FIXED},
    [KIT_LEVER] = {"lever", ROLE_LEVER, ENTITY_FIXED},
    [KIT_GATE] = {"gate", ROLE_GATE, ENTITY_FIXED},
    [KIT_ONEWAY] = {"oneway", ROLE_ONEWAY, ENTITY_FIXED},
    [KIT_MONSTER] = {"monster", ROLE_MONSTER, CREATURE},
    [KIT_ITEM] = {"item", ROLE_ITEM, 0},
    [KIT_DECOR] = {"decor", ROLE_DECOR, SCENERY},
    [KIT_TERRAIN] = {"terrain", ROLE_TERRAIN, SCENERY},
    [KIT_BRIDGE] = {"bridge", ROLE_BRIDGE, SCENERY | ENTITY_BRIDGES},
};

unsigned flags_of_role(Role role, bool locked)
{
    for (const RoleMeaning *known = KIT_ROLE_MEANINGS; known < KIT_ROLE_MEANINGS + KIT_ROLES;
         known++) {
        if (known->role == role &&
            (role != ROLE_DOOR || locked == !!(known->flags & ENTITY_LOCKED))) {
            return known->flags;
        }
    }
    return 0;
}
