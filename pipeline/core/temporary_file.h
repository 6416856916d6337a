// Files for what a command must put aside, in the folder that TMPDIR names, or else in /tmp.
#pragma once

#include "core/files.h"

// Open for writing and reading. It has no name, so it vanishes when it is closed. NULL after an
// error.
Stream *temporary_file_open(Log *log);
// Reports errno as the reason why one could not be written. Always false.
bool temporary_file_failed(Log *log);
