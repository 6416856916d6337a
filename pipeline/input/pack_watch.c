#include "input/pack_watch.h"

#include "core/bounds.h"
#include "input/map_file.h"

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

static const char *count_member(PackWatch *watch, Arena *arena)
{
    return ++watch->members > MOST_MEMBERS
               ? text_format(arena, "has more than the limit of %d members", MOST_MEMBERS)
               : NULL;
}

const char *watch_folder(PackWatch *watch, Arena *arena)
{
    return ++watch->folders_in_a_row > MOST_STRAYS
               ? text_format(arena, "has more than the limit of %d folders in a row", MOST_STRAYS)
               : count_member(watch, arena);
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

const char *watch_member(PackWatch *watch, Arena *arena, const char *path, int64_t size)
{
    *watch = (PackWatch){
        .members = watch->members,
        .strays = watch->strays,
        .path = path,
        .size = size,
        .grows_with_pack = text_starts(path, "sql/") || text_equal(path, "levels.jsonl") ||
                           text_equal(path, "SHA256SUMS"),
        .is_stray = !is_in_a_packs_folder(path),
    };
    return size > MAX_FILE_BYTES && !watch->grows_with_pack ? too_large_text(arena, path)
                                                            : count_member(watch, arena);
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

static const char *watch_end(PackWatch *watch, Arena *arena)
{
    watch->strays += watch->is_stray || watch->bytes_read < SMALLEST_LEVEL_BYTES;
    return watch->strays > MOST_STRAYS
               ? text_format(arena, "has more than the limit of %d members that are no level's",
                             MOST_STRAYS)
               : NULL;
}

const char *watch_bytes(PackWatch *watch, Arena *arena, Slice bytes)
{
    if (!bytes.length) {
        return watch_end(watch, arena);
    }
    if (!watch->bytes_read && text_starts(watch->path, "maps/")) {
        watch->is_stray = !looks_like_map(bytes);
    }
    watch->bytes_read += bytes.length;
    if (watch->size >= 0 && watch->bytes_read > (uint64_t)watch->size) {
        return text_format(arena, "is damaged: %.*s is larger than its header says",
                           QUOTED(slice_of(watch->path)));
    }
    if (!watch->grows_with_pack) {
        return watch->bytes_read > MAX_FILE_BYTES ? too_large_text(arena, watch->path) : NULL;
    }
    watch->monotonous_bytes = is_monotonous(bytes) ? watch->monotonous_bytes + bytes.length : 0;
    return watch->monotonous_bytes > MOST_MONOTONOUS_BYTES
               ? text_format(
                     arena,
                     "%.*s has a line that goes on, or lines that repeat, past the limit of %d MiB",
                     QUOTED(slice_of(watch->path)), MOST_MONOTONOUS_BYTES >> 20)
               : NULL;
}
