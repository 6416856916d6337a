// A game's own images, by the names that its entities give as their look.
#pragma once

#include "core/table.h"

typedef struct {
    Slice png; // only its header has been looked at
    int width, height;
    const char *own_file; // in the game's folder, if it has one; a pack that uses it depends on it
} GameImage;

typedef struct {
    const char *game; // starts the names of their files in a pack
    const char *file; // that they were read from
    Table by_look;
} GameImages;

// NULL if there is none.
static inline const GameImage *game_image(const GameImages *images, Slice look)
{
    return table_get(&images->by_look, look);
}
