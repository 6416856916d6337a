// libarchive's writer, set up to leave no time, owner or other trace of this machine.
#pragma once

#include "core/files.h"
#include "stages/pack/packing.h"

#include <archive.h>

// Where `arena` keeps a new writer, which is not yet opened. `files` are all that it will be given,
// or NULL if that is not known.
struct archive **own_archive_writer(Arena *arena, const Packing *packing, const Files *files);
// Frees it before the arena does.
void release_archive_writer(void *owned);
// Starts a member. libarchive's status.
int write_member_header(Arena *arena, struct archive *archive, const Packing *packing,
                        const char *path, size_t size);
