// Which of our own icons shows a thing.
#pragma once

#include "art/icons.h"
#include "core/table.h"
#include "model/tile_map.h"

// Starts zeroed, but for the arena.
typedef struct {
    Arena *arena;
    Table props; // the Icon that each archetype's name suggests
} IconMemory;

// The thing must be one of the scenery's own.
Icon icon_for(IconMemory *memory, const TileMap *tiles, const Thing *thing);
