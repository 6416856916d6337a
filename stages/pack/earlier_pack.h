// Tells a folder that an earlier bake wrote from one that holds somebody's work.
#pragma once

#include "core/log.h"

// True if every file in `folder` is as a bake wrote it. Only content counts, since a checkout or a
// copy sets times at will. Errors name the folder as `label`.
bool holds_only_a_pack(Log *log, const char *folder, const char *label);
