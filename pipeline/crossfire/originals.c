#include "crossfire/originals.h"

#include "core/bounds.h"
#include "core/sha256.h"

#include <limits.h>
#include <unistd.h>

Original installed_original(const Installed *installed, const Install *install, const char *path,
                            const char *hash)
{
    Original original = {NULL, hash};
    for (; install && original.hash; install = installed_before(installed, install)) {
        const Change *change = install_change(install, path);
        if (change && text_equal(change->after, original.hash) && install_has(install, path)) {
            original = (Original){install, change->before};
        }
    }
    return original;
}

// Where to read what `keeper` replaced at `path`. A symbolic link is kept as it was, and so leads
// on from its old place.
static const char *kept_original(Arena *arena, const Installed *installed, const Install *keeper,
                                 const char *path)
{
    const char *backup = install_backup_path(arena, keeper, path);
    char target[PATH_MAX];
    ssize_t length = readlink(backup, target, sizeof target);
    if (length <= 0) {
        return backup;
    }
    const char *folder = path_folder(arena, path_join(arena, installed->maps, path));
    return path_join(arena, folder, text_copy(arena, (Slice){target, (size_t)length}));
}

static size_t count_exits_into(const Install *install, Slice map)
{
    size_t count = 0;
    for (Slice line; slice_line(&map, &line);) {
        bool is_destination = slice_is(slice_word(&line, " \t"), "slaying");
        Slice target = slice_trim(line);
        count += is_destination &&
                 memmem(target.bytes, target.length, "/level", strlen("/level")) &&
                 table_get(&install->file_set, slice_from(target, 1));
    }
    return count;
}

// Where to read the original of what the pack put at `path`, or NULL if there was none.
static const char *original_of_patch(Arena *arena, const Installed *installed, const Install *owner,
                                     const char *path)
{
    Original original =
        installed_original(installed, owner, path, installed_hash(installed, owner, path));
    return original.keeper && original.hash ? kept_original(arena, installed, original.keeper, path)
                                            : NULL;
}

bool holds_patch(Log *log, const Installed *installed, const Install *owner, const char *path,
                 Slice content)
{
    const char *original = original_of_patch(log->arena, installed, owner, path);
    Slice unpatched;
    return original && file_read(log, original, MAX_FILE_BYTES, &unpatched) &&
           count_exits_into(owner, content) > count_exits_into(owner, unpatched);
}

bool refuse_edited_patch(Log *log, const Installed *installed, const Install *owner,
                         const char *path)
{
    return log_error(log, in_file(path_join(log->arena, installed->maps, path)),
                     "was edited after %s %s patched it, and still holds that patch; make the "
                     "edit in a copy of the original, %s, and put the copy in its place",
                     owner->name, owner->version,
                     original_of_patch(log->arena, installed, owner, path));
}

bool installed_read_original(Log *log, const Installed *installed, const char *path, File *original)
{
    Arena *arena = log->arena;
    *original = (File){path_join(arena, installed->maps, path), {"", 0}};
    if (!is_file(original->path)) {
        log_input(log, original->path);
        original->path = NULL;
        return true;
    }
    if (!file_read(log, original->path, MAX_FILE_BYTES, &original->content)) {
        return false;
    }
    const Install *owner = installed_owner(installed, path);
    if (!owner) {
        return true;
    }
    Hash present = hash_of(original->content);
    Original kept =
        installed_original(installed, installed_latest(installed, owner->name), path, present.hex);
    if (!kept.keeper) {
        // A patched map that was then edited is no original: patching it again would stack them.
        size_t errors = log->errors;
        return holds_patch(log, installed, owner, path, original->content)
                   ? refuse_edited_patch(log, installed, owner, path)
                   : log->errors == errors;
    }
    original->path = kept.hash ? kept_original(arena, installed, kept.keeper, path) : NULL;
    return !kept.hash || file_read(log, original->path, MAX_FILE_BYTES, &original->content);
}
