// Tells the operator what a command has changed in the maps folder.
#pragma once

#include "run/crossfire/deploy/site.h"

typedef enum { ACTION_INSTALL, ACTION_ROLLBACK, ACTION_UNINSTALL } Action;

// The pack's install that is the latest once this one is undone, or NULL.
const Install *install_left(const Site *site, const Install *undone);
// A rollback makes the install's changes backwards.
bool print_changes(const Site *site, const Install *install, Action action);
// The maps that a running server may hold an old copy of, after these changes.
Strings maps_to_reset(Arena *arena, const Install *install);
// For a name that has no install here. It is no error if a command had been cut short.
dp_status report_not_installed(const Site *site, const char *name, Action action);
