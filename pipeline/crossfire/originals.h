// Sees through a folder's installs to the maps that they replaced.
#pragma once

#include "crossfire/installed.h"

typedef struct {
    const Install *keeper; // that has it among its backups; NULL if the file is no install's
    const char *hash;      // NULL if there was no file
} Original;

// Goes back from `install` for as long as the file with this hash is one that the pack put there.
Original installed_original(const Installed *installed, const Install *install, const char *path,
                            const char *hash);
// What would be at `path` had no pack been installed: the file there, or one that was kept.
// `original->path` is NULL if there would be none.
bool installed_read_original(Log *log, const Installed *installed, const char *path,
                             File *original);

// Whether this text of a map that `owner` patched still leads into the pack's levels.
bool holds_patch(Log *log, const Installed *installed, const Install *owner, const char *path,
                 Slice content);
// Returns false.
bool refuse_edited_patch(Log *log, const Installed *installed, const Install *owner,
                         const char *path);
