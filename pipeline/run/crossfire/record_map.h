// Reads a pack's Crossfire map back, as the server would load it.
#pragma once

#include "run/map_record.h"

// Proves the map if it is a generated one. The record is in the log's arena.
MapRecord record_map(Log *log, const Assets *assets, const char *map_path, Slice text);
