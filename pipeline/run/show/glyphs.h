// A level as one character a square.
#pragma once

#include "model/scene.h"

// A square with several things on it shows the one that comes last here.
typedef enum {
    GLYPH_FLOOR,
    GLYPH_TERRAIN,
    GLYPH_DEEP,
    GLYPH_BRIDGE,
    GLYPH_DECOR,
    GLYPH_SIGN,
    GLYPH_TRAP,
    GLYPH_WALL,
    GLYPH_DOOR,
    GLYPH_MONSTER,
    GLYPH_CHEST,
    GLYPH_LOCKED_CHEST,
    GLYPH_KEY,
    GLYPH_CARRIER,
    GLYPH_LEVER,
    GLYPH_ONE_WAY_NORTH, // in the order of Direction
    GLYPH_ONE_WAY_EAST,
    GLYPH_ONE_WAY_SOUTH,
    GLYPH_ONE_WAY_WEST,
    GLYPH_GATE,
    GLYPH_HIDDEN_DOOR,
    GLYPH_LOCKED_DOOR,
    GLYPH_HIDDEN_LOCK,
    GLYPH_WAY_ON,
    GLYPH_WAY_IN,
    GLYPHS,
} Glyph;

typedef struct {
    char character;
    const char *color; // the parameters of a terminal's escape sequence
    const char *meaning;
} GlyphLook;

extern const GlyphLook GLYPH_LOOKS[GLYPHS];

// Row after row.
uint8_t *scene_glyphs(Arena *arena, const Scene *scene);
