// Drops the records of a pack's old installs, and loses nothing that is not the pack's own.
#pragma once

#include "run/crossfire/deploy/site.h"

// Folds all but the last `keep` - 1 installs into one record, whose rollback removes the pack.
bool bound_history(Site *site, const char *name, int keep);
// Saves the edited levels that this install and those before it replaced.
bool set_edits_aside(Site *site, const Install *install);
