// Fills the keys that a chain leaves unset from the exit that leads to it.
#pragma once

#include "stages/plan/plan.h"

// Does nothing unless the view says `inherit yes`. Returns the names of the keys that it filled.
Strings inherit_settings(Assets *assets, View *view);
