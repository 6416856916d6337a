// Writes a level as a Crossfire map.
#pragma once

#include "model/generator.h"

extern const Format CROSSFIRE_FORMAT;

// The whole of what that format writes for a level.
Slice map_text(const Level *level);

// The fields of the level's header.
Fields header_fields(const Level *level);
