// Crossfire as a game: the way into this folder for code that knows no game.
#pragma once

#include "input/reader.h"

extern const Reader CROSSFIRE_READER;
extern const Rules CROSSFIRE_RULES;
