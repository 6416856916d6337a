// A team's own game, read from the folder that a manifest's `kit` names.
#pragma once

#include "input/reader.h"

extern const Reader KIT_READER;
