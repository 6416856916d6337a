// A level boiled down to one number for each thing about it that a reviewer cares for.
#pragma once

#include "core/random.h"
#include "model/scene.h"

typedef enum {
    ASPECT_WALLS, // where they are, and the map's size
    ASPECT_DOORS,
    ASPECT_LINKS,       // where the exits stand, and the maps that they lead to
    ASPECT_COORDINATES, // the squares that they lead to
    ASPECT_MONSTERS,
    ASPECT_LOOT,
    ASPECT_LOOKS, // everything else: floors, decor, the kind of wall, signs and the header
    ASPECTS,
} Aspect;

extern const char *const ASPECT_NAMES[ASPECTS];

typedef struct {
    Seed whole;
    uint64_t of[ASPECTS];
    bool is_guess; // it holds entities that only the game could tell apart
} Fingerprint;

Fingerprint fingerprint_level(Arena *arena, const Scene *scene, Fields properties);
