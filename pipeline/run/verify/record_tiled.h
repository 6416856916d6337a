// Reads a pack's Tiled map back, and proves it under its own `moves`.
#pragma once

#include "run/map_record.h"

// The record is in the log's arena.
MapRecord record_tiled_map(Log *log, const char *map_path, File file);
