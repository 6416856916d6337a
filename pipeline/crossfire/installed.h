// The records that `install` keeps in a server's maps folder:
//
//   .dungeonpack/NAME/1/record.json    the pack's first install, and what it changed
//   .dungeonpack/NAME/1/replaced/...   the files that were there before
//   .dungeonpack/NAME/2.pending/...    an install or rollback that was cut short
//   .dungeonpack/.NAME.undone          the record of an undone install, until the user is told
//   .dungeonpack/.kept/NAME/1/...      people's files that would otherwise go with a record
//
// A folded record stands for its install and all before it. It has originals/ for replaced/.
#pragma once

#include "core/files.h"
#include "core/json.h"

#define RECORDS_FOLDER ".dungeonpack"
#define REPLACED_FOLDER "replaced"
#define ORIGINALS_FOLDER "originals"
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
    bool pending, is_folded;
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
    Strings spent_folders;    // what a folded record has made needless, and is still there
} Installed;

bool installed_read(Log *log, const char *maps, Installed *installed);
Slice install_record_text(Arena *arena, const Install *install);
const char *install_backup_path(Arena *arena, const Install *install, const char *path);

// The latest install of a pack, or NULL.
const Install *installed_latest(const Installed *installed, const char *name);
// The latest install of the pack that has this file, or NULL.
const Install *installed_owner(const Installed *installed, const char *path);

// The same pack's install before this one, or NULL.
const Install *installed_before(const Installed *installed, const Install *install);
// Of the file that this install, or an earlier one, left at `path`. NULL if none of them wrote one.
const char *installed_hash(const Installed *installed, const Install *install, const char *path);
// Whether there was no file at `path` before the pack brought one, as with its levels.
bool is_made_by_pack(const Installed *installed, const Install *install, const char *path);

static inline const Change *install_change(const Install *install, const char *path)
{
    return table_get(&install->changes_by_path, slice_of(path));
}

static inline bool install_has(const Install *install, const char *path)
{
    return table_get(&install->file_set, slice_of(path)) != NULL;
}
