// The hand-made maps of a Crossfire server, as the world that chains are joined to.
#pragma once

#include "input/reader.h"

extern const World CROSSFIRE_WORLD;
