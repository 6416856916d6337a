#include "unpack/pack_limits.h"

#include "core/bounds.h"
#include "crossfire/map_file.h"

enum {
    // Each level has a file in each format, and a chain may add some of its own.
    MOST_MEMBERS = 16 * MAX_PACK_LEVELS,
    MOST_STRAYS = 10000,
    // Less than any level takes in any format.
    SMALLEST_LEVEL_BYTES = 128,
    MOST_MONOTONOUS_BYTES = 4 << 20,
    // So many bytes are looked for again, to find the length of a repetition.
    OPENING_BYTES = 256,
};

const char *too_large_text(Arena *arena, const char *path)
{
    return text_format(arena, "%.*s is larger than the limit of %d MiB", QUOTED(slice_of(path)),
                       MAX_FILE_BYTES >> 20);
}

static const char *add_member(PackTally *tally, Arena *arena)
{
    return ++tally->members > MOST_MEMBERS
               ? text_format(arena, "has more than the limit of %d members", MOST_MEMBERS)
               : NULL;
}

const char *limits_count_folder(PackTally *tally, Arena *arena)
{
    return ++tally->folders_in_a_row > MOST_STRAYS
               ? text_format(arena, "has more than the limit of %d folders in a row", MOST_STRAYS)
               : add_member(tally, arena);
}

static bool is_in_a_packs_folder(const char *path)
{
    static const char *const FOLDERS[] = {"maps/", "tiled/", "gltf/", "source/"};
    for (size_t i = 0; i < COUNT_OF(FOLDERS); i++) {
        if (text_starts(path, FOLDERS[i])) {
            return true;
        }
    }
    return false;
}

const char *limits_count_member(PackTally *tally, Arena *arena, const char *path, int64_t size)
{
    *tally = (PackTally){
        .members = tally->members,
        .strays = tally->strays,
        .path = path,
        .size = size,
        .grows_with_pack = text_starts(path, "sql/") || text_equal(path, "levels.jsonl") ||
                           text_equal(path, "SHA256SUMS"),
        .is_stray = !is_in_a_packs_folder(path),
    };
    return size > MAX_FILE_BYTES && !tally->grows_with_pack ? too_large_text(arena, path)
                                                            : add_member(tally, arena);
}

// Whether the bytes are part of one line, or the same few lines over and over.
static bool is_monotonous(Slice bytes)
{
    if (bytes.length <= OPENING_BYTES || !memchr(bytes.bytes, '\n', bytes.length)) {
        return true;
    }
    const char *again = memmem(bytes.bytes + 1, bytes.length - 1, bytes.bytes, OPENING_BYTES);
    return again && memcmp(bytes.bytes, again, bytes.length - (size_t)(again - bytes.bytes)) == 0;
}

static const char *count_end(PackTally *tally, Arena *arena)
{
    tally->strays += tally->is_stray || tally->bytes_read < SMALLEST_LEVEL_BYTES;
    return tally->strays > MOST_STRAYS
               ? text_format(arena, "has more than the limit of %d members that are no level's",
                             MOST_STRAYS)
               : NULL;
}

const char *limits_count_bytes(PackTally *tally, Arena *arena, Slice bytes)
{
    if (!bytes.length) {
        return count_end(tally, arena);
    }
    if (!tally->bytes_read && text_starts(tally->path, "maps/")) {
        tally->is_stray = !looks_like_map(bytes);
    }
    tally->bytes_read += bytes.length;
    if (tally->size >= 0 && tally->bytes_read > (uint64_t)tally->size) {
        return text_format(arena, "is damaged: %.*s is larger than its header says",
                           QUOTED(slice_of(tally->path)));
    }
    if (!tally->grows_with_pack) {
        return tally->bytes_read > MAX_FILE_BYTES ? too_large_text(arena, tally->path) : NULL;
    }
    tally->monotonous_bytes = is_monotonous(bytes) ? tally->monotonous_bytes + bytes.length : 0;
    return tally->monotonous_bytes > MOST_MONOTONOUS_BYTES
               ? text_format(
                     arena,
                     "%.*s has a line that goes on, or lines that repeat, past the limit of %d MiB",
                     QUOTED(slice_of(tally->path)), MOST_MONOTONOUS_BYTES >> 20)
               : NULL;
}
