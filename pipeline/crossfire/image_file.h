// The game's images. Crossfire 1.75 keeps them as PNG files joined end to end in `crossfire.0`, and
// later servers in a tar or loose.
#pragma once

#include "input/assets.h"

// `content` must outlive the result. NULL after an error.
const GameImages *game_images_parse(Log *log, const char *file, Slice content);
// Reads those of the assets' game, if there is one, and records that they were used.
bool load_game_images(Assets *assets, const GameImages **images);
