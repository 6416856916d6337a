// A server's maps folder, locked for a command that changes it.
//
// An install prepares everything in a staging folder, renames that to N.pending, makes its changes
// one rename at a time, and renames N.pending to N. A rollback renames N to N.pending and undoes
// the changes. So whichever is killed, and when, undoing what is pending gives a whole tree.
//
// Undoing ends by renaming the record to .NAME.undone. That file goes only once a rollback has
// printed its result, so a rollback that is run again does not go back a second version.
#pragma once

#include "crossfire/originals.h"
#include "run/command.h"

typedef struct {
    Command *command;
    Log *log;
    const char *maps;
    const char *real_maps; // with no link in it
    const char *records, *staging;
    bool dry_run;
    bool found_leftovers; // of a command that was killed
    bool needs_tidying;
    int descriptor;
    Installed installed;
} Site;

// NULL after an error. Its arena unlocks it, and tidies it.
Site *site_open(Command *command, const char *maps, bool dry_run);
const char *site_path(const Site *site, const char *path);
// The hash of the file at `path`, which is NULL if there is none. Refuses a path that something
// other than a file is in the way of, or that a link would lead out of the folder.
bool site_inspect(Site *site, const char *path, const char **hash);

// Carries out `install`, whose new files are in the staging folder's "new".
bool site_commit(Site *site, Install *install);
// Renames, and has the disk hold all that was done before and the new name.
bool site_move_record(Site *site, const char *from, const char *to);
// Links one of the install's backups into a folder that outlasts its record, with a warning.
bool site_set_aside(Site *site, const Install *install, const char *path, const char *reason);

bool site_undo(Site *site, const Install *install);
// Undoes every install that is pending, and reads the records again.
dp_status site_recover(Site *site);
// Clears away what was staged and not used, and the folders of records that are gone.
void site_tidy(Site *site);
// Removes the pack's .NAME.undone, after which a rollback goes on to the install before.
bool site_forget_undone(Site *site, const char *name);
