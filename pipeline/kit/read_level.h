// Reads a baked Tiled level back: for `verify`, for `file`, and to show a kit's pack.
//
// It goes by what an engine would. `walls` alone says where nobody can walk, and an object is what
// its properties say.
#pragma once

#include "kit/kit.h"

// A map in a pack, of any generator and game, for its proof. Its objects stand where their
// properties say, and it has no art. NULL after an error.
const HandMap *read_shipped_level(Log *log, File file);

// A map of this kit's, which a designer may have changed. Its objects stand where Tiled shows them,
// and it keeps each tile as it was drawn. NULL after an error.
const HandMap *read_kit_level(Log *log, Kit *kit, File file);
