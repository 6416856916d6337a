// How every command writes a file or folder, so that nothing of the user's is lost.
//
// The output is staged beside its destination and then takes its place in one step, so the
// destination is either as it was or complete. What is left unfinished, the arena removes.
// A destination that is a symbolic link stands for its target. One that is or holds an input, as
// the report has recorded them, is refused.
#pragma once

#include "core/log.h"

// Whether all that is in `folder` may be deleted. If not, it reports why, as an error in `label`.
typedef bool FolderCheck(Log *log, const char *folder, const char *label);

typedef struct {
    Log *log;
    const char *destination; // as the user named it
    const char *target;      // the same, or where that link leads
    const char *path;        // the output's name meanwhile, which a file may not have yet
    int descriptor;          // of the file or folder
    FolderCheck *may_delete; // NULL for a file
    size_t inputs_checked;   // of those that the log has recorded
    bool is_open;            // not so for standard output, and once published
    bool is_swapped;         // `path` is the old folder, which has yet to pass its last check
} Staging;

// "-" is standard output, which cannot be taken back. NULL after an error.
Staging *stage_file(Log *log, const char *destination);
// A folder that is there already must pass `may_delete`, both at once and when it is replaced.
Staging *stage_folder(Log *log, const char *destination, FolderCheck *may_delete);
bool staging_write(Staging *staging, Slice bytes);
bool staging_write_pieces(Staging *staging, const Slice *pieces, size_t count);
bool staging_publish(Staging *staging);

// All of the above, for a file that is at hand whole.
bool replace_file(Log *log, const char *destination, Slice content);
// The same for a file that people go on to edit. An old one with other content is kept beside it
// as NAME.~1~, or under the next number that is free, and a note says so.
bool replace_editable_file(Log *log, const char *destination, Slice content);
