// The objects that a team drew in its rooms and that are no entities: lights, triggers and the
// like.
//
// Every format numbers a level's objects alike: first its things, then these, and then its rooms.
#pragma once

#include "model/level.h"
#include "model/tile_map.h"

typedef struct {
    TmxObject object; // in its place on the level, and with its number there
    const TmxLayer *layer;
} OwnObject;

typedef LIST(OwnObject) OwnObjects;

// Tiled counts objects from 1.
static inline int tiled_object_id(int thing_index)
{
    return thing_index + 1;
}

// Fills in the tile map's `new_ids`, which the others here need.
void number_drawn_objects(const Level *level, TileMap *tiles);
OwnObjects level_own_objects(const Level *level, const TileMap *tiles);
// Properties of something that was drawn on this square, with each one of type object changed to
// that object's number in the level, or to 0 if the level lacks it.
TmxProperties renumbered(Arena *arena, const Level *level, const TileMap *tiles, Point drawn_at,
                         TmxProperties properties);

// For the formats that have no pixels: the same point in squares.
TmxPoint in_squares(const Level *level, TmxPoint pixels);
// "rectangle", "point", "tile" and so on.
const char *own_shape_name(const TmxObject *object);
// The points of a polygon or polyline in squares, as "0,0 2.5,1". NULL for any other shape.
const char *own_points(Arena *arena, const Level *level, const TmxObject *object);
