// Our own floors and walls. An archetype's name suggests the material and its colour.
#pragma once

#include "art/image.h"

enum { TILE_SIDE = 32, FLOOR_VARIANTS = 4, WALL_SHAPES = 47 };

// The neighbours that a wall joins. A corner counts only with both of the sides next to it.
enum {
    JOIN_WEST = 1 << 0,
    JOIN_EAST = 1 << 1,
    JOIN_NORTH = 1 << 2,
    JOIN_SOUTH = 1 << 3,
    JOIN_NORTH_WEST = 1 << 4,
    JOIN_NORTH_EAST = 1 << 5,
    JOIN_SOUTH_WEST = 1 << 6,
    JOIN_SOUTH_EAST = 1 << 7,
    JOIN_SETS = 1 << 8,
};

// Gives each set of joins the number of its shape, below WALL_SHAPES.
void number_wall_shapes(uint8_t shapes[JOIN_SETS]);
unsigned joins_of_shape(int shape);

// Soft patches from -reach to reach, which repeat from tile to tile.
int tiling_clouds(uint32_t salt, int x, int y, int reach);

// A material in full light and shade, worked out once for all of a wall's shapes.
typedef struct {
    Color color;
    int light[TILE_SIDE][TILE_SIDE]; // in percent, row after row
} WallTexture;

void make_wall_texture(const char *name, WallTexture *texture);

// Each fills an image of TILE_SIDE by TILE_SIDE.
void paint_floor(Image *tile, const char *name, int variant);
void paint_wall(Image *tile, const WallTexture *texture, int shape);
