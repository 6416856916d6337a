// Our own pictures of all that is neither floor nor wall.
#pragma once

#include "art/image.h"

// A Tiled map refers to these by number, so a new one goes last.
typedef enum {
    ICON_NOTHING, // transparent
    ICON_STAIRS_UP,
    ICON_STAIRS_DOWN,
    ICON_ARCH_BACK,
    ICON_ARCH_ON,
    ICON_DOOR_HORIZONTAL, // in a wall that runs from west to east
    ICON_DOOR_VERTICAL,
    ICON_LOCK_HORIZONTAL,
    ICON_LOCK_VERTICAL,
    ICON_GATE,
    ICON_SECRET, // laid over a wall
    ICON_SECRET_LOCK,
    ICON_KEY,
    ICON_CHEST,
    ICON_LOCKED_CHEST,
    ICON_TRAP,
    ICON_SIGN,
    ICON_MONSTER,
    ICON_UNDEAD,
    ICON_BUG,
    ICON_GENERATOR,
    ICON_CARRIER, // a monster with a key
    ICON_COINS,
    ICON_GEM,
    ICON_POTION,
    ICON_SCROLL,
    ICON_WEAPON,
    ICON_ARMOUR,
    ICON_FOOD,
    ICON_SACK,
    ICON_BONES,
    ICON_STAIN,
    ICON_WEB,
    ICON_RUBBLE,
    ICON_TREE,
    ICON_PLANT,
    ICON_TABLE,
    ICON_CHAIR,
    ICON_SHELF,
    ICON_MAT,
    ICON_PILLAR,
    ICON_GRAVE,
    ICON_FIRE,
    ICON_FOUNTAIN,
    ICON_POT,
    // The sheet of icons is as generator 1 released it, so each of these has a sheet of its own.
    ICON_LEVER,
    ICON_NORTHWARD, // these four are in the order of Direction
    ICON_EASTWARD,
    ICON_SOUTHWARD,
    ICON_WESTWARD,
    ICONS,
} Icon;

enum { ICONS_ON_SHEET = ICON_LEVER };

// Draws over all of `tile`.
void paint_icon(Arena *arena, Image *tile, Icon icon);
