// Reads a PNG of any kind as heights.
#pragma once

#include "core/files.h"
#include "model/landscape.h"

enum { LONGEST_HEIGHTMAP_SIDE = 32768 };

// NULL after an error, which is reported at `source`.
Heightmap *read_heightmap(Log *log, Source source, File file);
