// A whole scene as one image.
#pragma once

#include "stages/art/sprites.h"

// With `side` pixels to a square, in the report's arena. `game` is NULL for our own art. False if
// one of the game's images is damaged.
bool scene_picture(Report *report, const GameImages *game, const Scene *scene, int side,
                   Image *picture);
