// Reads the fields that say where an entity belongs, the same for a kit's tile and a style's line.
#pragma once

#include "core/log.h"
#include "model/entity.h"

// Whether it is `value`, `min_difficulty`, `max_difficulty`, `group`, `purpose` or `place`.
bool is_placement_key(const char *key);
// Lays those among `fields` over `placement`, and passes over the rest. False after an error.
bool read_placement(Log *log, Source source, Fields fields, Placement *placement);
