// Writes beside a destination and then takes its place in one step, so that whatever goes wrong,
// the destination is either as it was or complete. What is left unfinished, the arena removes.
#pragma once

#include "core/report.h"

typedef struct {
    Report *report;
    const char *destination;
    const char *path; // its name meanwhile, which a file may not have yet
    int descriptor;   // of the file or folder
    bool is_folder;
    bool is_open; // not so for standard output, and once published
} Staging;

// "-" is standard output, which cannot be taken back. NULL after an error.
Staging *stage_file(Report *report, const char *destination);
Staging *stage_folder(Report *report, const char *destination);
bool staging_write(Staging *staging, Slice bytes);
bool staging_write_pieces(Staging *staging, const Slice *pieces, size_t count);
bool staging_publish(Staging *staging);

// All of the above, for a file that is at hand whole.
bool replace_file(Report *report, const char *destination, Slice content);
