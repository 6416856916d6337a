// How far into the play of a flow's level each square lies.
#pragma once

#include "model/level.h"

// Sets the course's progress, once that is surveyed. It leaves any other level alone.
void trace_progress(Level *level);
