// A server's maps folder, locked for an install or a rollback.
//
// An install prepares everything in a staging folder, renames that to N.pending, makes its changes
// one rename at a time, and renames N.pending to N. A rollback renames N to N.pending and undoes
// the changes. So whichever is killed, and when, undoing what is pending gives a whole tree.
#pragma once

#include "input/installed.h"
#include "run/command.h"

typedef struct {
    Command *command;
    Report *report;
    const char *maps;
    const char *real_maps; // with no link in it
    const char *records, *staging;
    bool dry_run;
    bool found_staging; // of a command that was killed
    bool locked;
    int descriptor;
    Installed installed;
} Site;

// NULL after an error. Its arena unlocks it, and clears away what was staged and not used.
Site *site_open(Command *command, const char *maps);
const char *site_path(const Site *site, const char *path);
// The hash of the file at `path`, which is NULL if there is none. Refuses a path that something
// other than a file is in the way of, or that a link would lead out of the folder.
bool site_inspect(Site *site, const char *path, const char **hash);

// Carries out `install`, whose new files are in the staging folder's "new".
bool site_commit(Site *site, Install *install);
bool site_undo(Site *site, const Install *install);
// Undoes every install that is pending, and reads the records again.
bool site_recover(Site *site);

// Prints what an install changes, or with `undone`, what its rollback does.
bool print_changes(const Site *site, const Install *install, bool undone);
