// What the game's own generator would put in the header of each of a chain's levels.
#pragma once

#include "input/assets.h"

// input/reader.h says what it does.
Fields chain_properties(Assets *assets, const ChainPlace *chain);
