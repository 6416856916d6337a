// The files of styles/, which tools/embed.sh turns into C at build time.
#pragma once

#include "core/files.h"

// Sorted by path, which is relative to the project's root.
extern const File EMBEDDED_FILES[];
extern const size_t EMBEDDED_FILE_COUNT;
