// The records that `install` keeps in a server's maps folder:
//
//   .dungeonpack/NAME/1/record.json    the pack's first install, and what it changed
//   .dungeonpack/NAME/1/replaced/...   the files that were there before
//   .dungeonpack/NAME/2.pending/...    an install or rollback that was cut short
//   .dungeonpack/.NAME.undone          the record of an undone install, until the user is told
#pragma once

#include "core/files.h"
#include "core/json.h"

#define RECORDS_FOLDER ".dungeonpack"
#define PENDING_ENDING ".pending"
#define UNDONE_ENDING ".undone"

// Paths are relative to the maps folder. A hash is NULL where there is no file.
typedef struct {
    const char *path;
    const char *before, *after;
} Change;

typedef struct {
    const char *folder; // of its record
    int number;
    bool pending;
    const char *name, *version, *digest;
    Strings files; // all of the pack's, changed or not
    Table file_set;
    LIST(Change) changes; // in the order made
    Table changes_by_path;
    Strings made_folders; // outermost first
} Install;

typedef struct {
    const char *maps;
    LIST(Install *) installs; // by the pack's name, then from the earliest
    Table undone;             // an Install, by the pack's name
} Installed;

bool installed_read(Log *log, const char *maps, Installed *installed);
Slice install_record_text(Arena *arena, const Install *install);
const char *install_backup_path(Arena *arena, const Install *install, const char *path);

// The latest install of a pack, or NULL.
const Install *installed_latest(const Installed *installed, const char *name);
// The latest install of the pack that has this file, or NULL.
const Install *installed_owner(const Installed *installed, const char *path);

// What would be at `path` had no pack been installed: the file there, or one that was kept.
// `original->path` is NULL if there would be none.
bool installed_read_original(Log *log, const Installed *installed, const char *path,
                             File *original);
