// A whole scene as one image.
#pragma once

#include "art/sprites.h"

// With `side` pixels to a square, in the log's arena. `game` is NULL for our own art. False if
// one of the game's images is damaged.
bool scene_picture(Log *log, const GameImages *game, const Scene *scene, int side, Image *picture);
