#include "stages/pack/earlier_pack.h"

#include "stages/pack/pack.h"

#include <sys/stat.h>

#define SUMS "SHA256SUMS"

typedef struct {
    Log *log;
    const char *folder, *label;
    Table hashes; // as SHA256SUMS gives them, by path
    Hash digest;  // that those hashes make
} EarlierPack;

static bool refuse(const EarlierPack *pack, const char *path, const char *why)
{
    return log_error(pack->log, in_file(pack->label),
                     "cannot replace the folder: it holds %s, which %s; name a new or empty "
                     "folder",
                     path, why);
}

static bool refuse_edit(const EarlierPack *pack, const char *path)
{
    return refuse(pack, path,
                  "has been edited (to keep an edited level in the pack, move it out and name it "
                  "with the key 'file')");
}

static bool read_sums(EarlierPack *pack)
{
    Arena *arena = pack->log->arena;
    const char *path = path_join(arena, pack->folder, SUMS);
    Slice sums;
    if (!is_file(path) || !is_file(path_join(arena, pack->folder, "levels.jsonl"))) {
        return true;
    }
    if (!file_read(pack->log, path, SIZE_MAX / 2, &sums)) {
        return false;
    }
    Hasher digest = hasher_start();
    for (Slice line; slice_line(&sums, &line);) {
        if (line.length <= HASH_LENGTH + 2 || memcmp(line.bytes + HASH_LENGTH, "  ", 2) != 0) {
            return refuse_edit(pack, SUMS);
        }
        Hash *hash = NEW(arena, Hash);
        memcpy(hash->hex, line.bytes, HASH_LENGTH);
        const char *name = text_copy(arena, slice_from(line, HASH_LENGTH + 2));
        table_put(arena, &pack->hashes, name, hash);
        add_to_digest(&digest, name, hash);
    }
    pack->digest = hasher_finish(&digest);
    return true;
}

// `reading` is for the file's content, which need not outlive the call.
static bool check_file(const EarlierPack *pack, Log *reading, const char *name)
{
    const Hash *hash = table_get(&pack->hashes, slice_of(name));
    const char *path = path_join(reading->arena, pack->folder, name);
    struct stat status;
    Slice content;
    if (lstat(path, &status) != 0) {
        return log_errno(reading, path, "read");
    }
    if (S_ISREG(status.st_mode) && pack->hashes.count && text_equal(name, SUMS)) {
        return true;
    }
    if (!S_ISREG(status.st_mode) || !hash) {
        return refuse(pack, name, "is not part of an earlier pack");
    }
    if (!file_read(reading, path, SIZE_MAX / 2, &content)) {
        return false;
    }
    if (!text_equal(hash->hex, hash_of(content).hex)) {
        return refuse_edit(pack, name);
    }
    // Sums that were made again after an edit fit the files, but not the summary's digest.
    return !text_equal(name, "pack.json") ||
           memmem(content.bytes, content.length, pack->digest.hex, HASH_LENGTH) ||
           refuse_edit(pack, SUMS);
}

bool holds_only_a_pack(Log *log, const char *folder, const char *label)
{
    EarlierPack pack = {.log = log, .folder = folder, .label = label};
    Strings names;
    bool passed = list_files(log, folder, LINKS_LISTED, &names) && read_sums(&pack);
    Arena *scratch = arena_child(log->arena);
    for (size_t i = 0; passed && i < names.count; i++, arena_reset(scratch)) {
        Log reading = {.arena = scratch};
        passed = check_file(&pack, &reading, names.items[i]);
        log_merge(log, &reading);
    }
    return passed;
}
