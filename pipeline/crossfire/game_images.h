// The game's images, which it keeps as PNG files joined end to end in `crossfire.0`.
#pragma once

#include "input/assets.h"

typedef struct {
    Slice png; // only its header has been looked at
    int width, height;
} GameImage;

typedef struct {
    const char *file;
    Table by_face;
} GameImages;

// `content` must outlive the result. NULL after an error.
const GameImages *game_images_parse(Log *log, const char *file, Slice content);
// Reads those of the assets' game, and records that they were used. NULL after an error.
const GameImages *game_images_load(Assets *assets);
// NULL if there is none for this face.
const GameImage *game_image(const GameImages *images, Slice face);
