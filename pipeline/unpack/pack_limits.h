// Tells a pack from an archive that inflates without end, while it is being read.
//
// The ratio of compression cannot: a sound pack of large, bare levels has any ratio at all. What no
// sound pack has is a huge member, a long stretch of one line, or a crowd of members that are no
// level's.
#pragma once

#include "core/text.h"

// What has been read of a pack so far. A zeroed one is ready.
typedef struct {
    size_t members, strays, folders_in_a_row;
    // The current member:
    const char *path;
    int64_t size;
    bool grows_with_pack, is_stray;
    uint64_t bytes_read, monotonous_bytes;
} PackTally;

// Each gives the limit that has been passed, as a message, or else NULL.
const char *limits_count_folder(PackTally *tally, Arena *arena);
// `path` must last until the next member. `size` is -1 if it is not known beforehand.
const char *limits_count_member(PackTally *tally, Arena *arena, const char *path, int64_t size);
// The next bytes of the member, or none at its end.
const char *limits_count_bytes(PackTally *tally, Arena *arena, Slice bytes);

const char *too_large_text(Arena *arena, const char *path);
