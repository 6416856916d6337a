// What has happened to a pack's files since they were installed, and what that means for undoing
// it.
#pragma once

#include "run/crossfire/deploy/site.h"

typedef enum {
    DRIFT_NONE,
    DRIFT_MISSING,
    DRIFT_EDITED,   // a level, or a patched map that still holds its patch
    DRIFT_REPLACED, // a patched map has given way to one without the patch, such as a newer one
    DRIFTS,
} Drift;

#define REMOVED_SINCE "has been removed since it was patched, and its original is not brought back"

// Of one of the install's files. It reports a file that cannot be read.
Drift drift_of(Site *site, const Install *install, const char *path);

// Whether the game's own map has been replaced or removed since this change, so that undoing it
// would bring an older one back.
bool is_overtaken(Site *site, const Install *install, const Change *change);
// Whether undoing `install` would lose nothing that someone has done since.
bool site_check_undo(Site *site, const Install *install);
// Whether the version before `install`, if there is one, would be whole once that is undone.
bool check_earlier_version(Site *site, const Install *install);
