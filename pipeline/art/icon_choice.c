#include "art/icon_choice.h"

// An icon, and the parts of kinds' names that suggest it. The last of a list has none.
typedef struct {
    Icon icon;
    const char *words[10];
} Hint;

static const Hint MONSTER_HINTS[] = {
    {ICON_UNDEAD,
     {"skel", "skull", "zombie", "ghost", "wight", "lich", "vampire", "wraith", "spectre"}},
    {ICON_MONSTER, {"giant", "panther"}},
    {ICON_BUG, {"ant", "bee", "spider", "scorpion", "centipede", "xan"}},
    {ICON_MONSTER, {NULL}},
};

static const Hint EXIT_HINTS[] = {
    {ICON_STAIRS_UP, {"_up"}},
    {ICON_ARCH_ON, {"door"}},
    {ICON_STAIRS_DOWN, {"_do", "hole", "well", "sewer"}},
    {ICON_ARCH_ON, {NULL}},
};

static const Hint PROP_HINTS[] = {
    {ICON_COINS, {"coin", "nugget", "goldbar", "treasure", "wealth", "chalice"}},
    {ICON_GEM, {"gem", "ruby", "sapphire", "emerald", "pearl", "amethyst", "amulet"}},
    {ICON_POTION, {"potion", "bottle", "booze", "wine", "water"}},
    {ICON_SHELF, {"shelf", "dresser", "clock", "stove"}},
    {ICON_SCROLL, {"scroll", "book", "note"}},
    {ICON_ARMOUR, {"mail", "armour", "shield", "helmet", "cloak", "boots"}},
    {ICON_WEAPON, {"sword", "axe", "club", "dagger", "mace", "spear", "bow", "brand", "wand"}},
    {ICON_FOOD, {"food", "apple", "bread", "loaf", "cake", "chop", "roast", "onion", "potato"}},
    {ICON_BONES, {"bone", "skull", "corpse"}},
    {ICON_STAIN, {"blood", "ashes", "pentagram", "campfire_out"}},
    {ICON_WEB, {"web"}},
    {ICON_GRAVE, {"grave", "coffin", "monument", "altar"}},
    {ICON_RUBBLE, {"rubble", "rock", "ore", "stone", "salt", "sulphur", "ite", "gypsum"}},
    {ICON_TREE, {"tree"}},
    {ICON_PLANT, {"fern", "flower", "rose", "clover", "mushroom", "mint", "thorn"}},
    {ICON_TABLE, {"table", "desk", "bench", "bed"}},
    {ICON_CHAIR, {"chair"}},
    {ICON_MAT, {"mat", "rug", "carpet"}},
    {ICON_PILLAR, {"pillar", "statue", "lamppost"}},
    {ICON_FIRE, {"fire", "brazier", "torch"}},
    {ICON_NOTHING, {NULL}},
};

static Icon suggested_by(const Hint *hint, const char *name)
{
    for (; hint->words[0]; hint++) {
        for (size_t i = 0; i < COUNT_OF(hint->words) && hint->words[i]; i++) {
            if (strstr(name, hint->words[i])) {
                return hint->icon;
            }
        }
    }
    return hint->icon;
}

static bool is_wall_at(const TileMap *tiles, int x, int y)
{
    Point at = {x, y};
    return !tile_map_contains(tiles, at) || tiles->walls[tile_map_square(tiles, at)];
}

static Icon door_icon(const TileMap *tiles, Placed door)
{
    int x = door.at.x;
    int y = door.at.y;
    bool is_horizontal = is_wall_at(tiles, x - 1, y) + is_wall_at(tiles, x + 1, y) >=
                         is_wall_at(tiles, x, y - 1) + is_wall_at(tiles, x, y + 1);
    if (entity_has(door.entity, ENTITY_GATE)) {
        return ICON_GATE;
    }
    if (entity_has(door.entity, ENTITY_LOCKED)) {
        return is_horizontal ? ICON_LOCK_HORIZONTAL : ICON_LOCK_VERTICAL;
    }
    return is_horizontal ? ICON_DOOR_HORIZONTAL : ICON_DOOR_VERTICAL;
}

static Icon monster_icon(const TileMap *tiles, const Thing *monster)
{
    for (const Thing *held = monster + 1; held < tiles->things.items + monster->end; held++) {
        if (held->role == ROLE_KEY) {
            return ICON_CARRIER;
        }
    }
    const Entity *entity = monster->placed.entity;
    return entity_has(entity, ENTITY_ROAMS) ? suggested_by(MONSTER_HINTS, entity->kind)
                                            : ICON_GENERATOR;
}

// A level may have thousands of props, of a few kinds.
static Icon suggested_for_prop(IconMemory *memory, const char *name)
{
    Icon *icon = table_get(&memory->props, slice_of(name));
    if (!icon) {
        icon = NEW(memory->arena, Icon);
        *icon = suggested_by(PROP_HINTS, name);
        table_put(memory->arena, &memory->props, name, icon);
    }
    return *icon;
}

static Icon prop_icon(IconMemory *memory, const Thing *thing)
{
    const Entity *entity = thing->placed.entity;
    // Its look also tells of a potion that is disguised as a fountain.
    if (entity->look && text_starts(entity->look, "fountain")) {
        return ICON_FOUNTAIN;
    }
    Icon icon = suggested_for_prop(memory, entity->kind);
    if (icon != ICON_NOTHING) {
        return icon;
    }
    return thing->role == ROLE_ITEM ? ICON_SACK : thing->role == ROLE_FLOOR ? ICON_MAT : ICON_POT;
}

Icon icon_for(IconMemory *memory, const TileMap *tiles, const Thing *thing)
{
    const Entity *entity = thing->placed.entity;
    switch (thing->role) {
    case ROLE_EXIT: {
        Icon icon = suggested_by(EXIT_HINTS, entity->kind);
        bool is_way_in = same_point(thing->placed.at, tiles->entry);
        return icon == ICON_ARCH_ON && is_way_in ? ICON_ARCH_BACK : icon;
    }
    case ROLE_DOOR:
        return door_icon(tiles, thing->placed);
    case ROLE_CHEST:
        return entity->lock ? ICON_LOCKED_CHEST : ICON_CHEST;
    case ROLE_GATE:
        return ICON_GATE;
    case ROLE_LEVER:
        return ICON_LEVER;
    case ROLE_ONEWAY:
        return entity->direction ? (Icon)(ICON_NORTHWARD + entity->direction - DIRECTION_NORTH)
                                 : ICON_MAT;
    case ROLE_KEY:
        return ICON_KEY;
    case ROLE_TRAP:
        return ICON_TRAP;
    case ROLE_SIGN:
        return ICON_SIGN;
    case ROLE_MONSTER:
        return monster_icon(tiles, thing);
    default:
        return prop_icon(memory, thing);
    }
}
