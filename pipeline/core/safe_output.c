#include "core/safe_output.h"

#include "core/files.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_NAMES_TRIED = 1000 };

static bool swap_with_target(const Staging *staging)
{
    return renameat2(AT_FDCWD, staging->path, AT_FDCWD, staging->target, RENAME_EXCHANGE) == 0;
}

static void release_staging(void *owned)
{
    Staging *staging = owned;
    if (staging->is_open) {
        close(staging->descriptor);
    }
    // An old folder that did not pass goes back to its place, and failing that is left alone.
    if (staging->path && (!staging->is_swapped || swap_with_target(staging))) {
        remove_tree(staging->path);
    }
    staging->is_open = false;
    staging->path = NULL;
}

static const char *descriptor_path(const Staging *staging)
{
    return text_format(staging->log->arena, "/proc/self/fd/%d", staging->descriptor);
}

// A file without a name vanishes with the process, even one that is killed. Not every file system
// has them, and naming one later takes /proc.
static bool open_nameless(Staging *staging)
{
    const char *folder = path_folder(staging->log->arena, staging->target);
    staging->descriptor = open(folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666);
    staging->is_open = staging->descriptor >= 0;
    if (staging->is_open && !is_file(descriptor_path(staging))) {
        release_staging(staging);
    }
    return staging->is_open;
}

// Makes the file or folder at `path`, or gives that name to the nameless file.
static bool create(Staging *staging, const char *path)
{
    if (staging->is_open) {
        return linkat(AT_FDCWD, descriptor_path(staging), AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
    }
    if (staging->may_delete) {
        if (mkdir(path, 0777) != 0) {
            return false;
        }
        staging->path = path;
    }
    int flags = staging->may_delete ? O_RDONLY | O_DIRECTORY : O_WRONLY | O_CREAT | O_EXCL;
    staging->descriptor = open(path, flags | O_CLOEXEC, 0666);
    staging->is_open = staging->descriptor >= 0;
    return staging->is_open;
}

static bool take_temporary_name(Staging *staging)
{
    Arena *arena = staging->log->arena;
    for (int number = 0; number < MOST_NAMES_TRIED; number++) {
        const char *name = text_format(arena, ".dungeonpack-%ld-%d.tmp", (long)getpid(), number);
        const char *path = path_join(arena, path_folder(arena, staging->target), name);
        if (create(staging, path)) {
            staging->path = path;
            return true;
        }
        if (errno != EEXIST) {
            break;
        }
    }
    return log_errno(staging->log, staging->destination, "write");
}

static bool check_spares_inputs(Staging *staging)
{
    Log *log = staging->log;
    struct stat target;
    if (!log->inputs || stat(staging->target, &target) != 0) {
        return true;
    }
    Arena *scratch = arena_child(log->arena);
    for (; staging->inputs_checked < log->inputs->count;
         staging->inputs_checked++, arena_reset(scratch)) {
        const char *input = log->inputs->items[staging->inputs_checked];
        input = text_equal(input, "-") ? "/dev/stdin" : input;
        struct stat status;
        if (stat(input, &status) != 0) {
            continue;
        }
        bool is_target = status.st_dev == target.st_dev && status.st_ino == target.st_ino;
        if (is_target || (staging->may_delete && lies_within(scratch, input, staging->target))) {
            return log_error(log, in_file(staging->destination),
                             "cannot write: that would replace the input %s; name another %s",
                             input, staging->may_delete ? "folder" : "file");
        }
    }
    return true;
}

static void close_descriptor(void *owned)
{
    const int *descriptor = owned;
    if (*descriptor >= 0) {
        close(*descriptor);
    }
}

// Another command may replace the folder in the middle of the check, which then sees parts of two.
// So a failure counts only if the folder is still the one that the check began with.
static bool check_old_folder(const Staging *staging, const char *folder)
{
    Arena *scratch = arena_child(staging->log->arena);
    bool passed = false;
    for (bool was_replaced = true; !passed && was_replaced; arena_reset(scratch)) {
        Log local = {.arena = scratch};
        // While it is held open, no other folder can be given its inode.
        int *held = arena_own(scratch, sizeof *held, close_descriptor);
        *held = open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
        passed = *held < 0 ? errno == ENOENT || log_errno(&local, staging->destination, "read")
                           : staging->may_delete(&local, folder, staging->destination);
        struct stat first;
        struct stat last;
        was_replaced =
            fstat(*held, &first) == 0 && stat(folder, &last) == 0 && first.st_ino != last.st_ino;
        if (!was_replaced) {
            log_merge(staging->log, &local);
        }
    }
    arena_free(scratch);
    return passed;
}

static bool check_replaceable(Staging *staging)
{
    return check_spares_inputs(staging) &&
           (!staging->may_delete || check_old_folder(staging, staging->target));
}

static bool find_target(Staging *staging)
{
    Log *log = staging->log;
    const char *destination = staging->destination;
    struct stat status;
    if (stat(destination, &status) != 0) {
        if (errno != ENOENT) {
            return log_errno(log, destination, "write");
        }
    } else if (!(staging->may_delete ? S_ISDIR(status.st_mode) : S_ISREG(status.st_mode))) {
        return log_error(log, in_file(destination),
                         "cannot write: it is there already, and is not a %s",
                         staging->may_delete ? "folder" : "plain file");
    }
    bool is_link = lstat(destination, &status) == 0 && S_ISLNK(status.st_mode);
    staging->target = is_link ? path_real(log->arena, destination) : destination;
    return true;
}

static Staging *stage(Log *log, const char *destination, FolderCheck *may_delete)
{
    Staging *staging = arena_own(log->arena, sizeof *staging, release_staging);
    *staging = (Staging){.log = log,
                         .destination = destination,
                         .target = destination,
                         .descriptor = STDOUT_FILENO,
                         .may_delete = may_delete};
    if (text_equal(destination, "-") && !may_delete) {
        return staging;
    }
    if (!*destination) {
        log_error(log, in_file("''"), "cannot write: the output's name is empty");
        return NULL;
    }
    // The folders come first, since a path such as new/../old leads nowhere without them.
    bool is_staged = make_parent_folders(log, destination) && find_target(staging) &&
                     check_replaceable(staging) && make_parent_folders(log, staging->target) &&
                     ((!may_delete && open_nameless(staging)) || take_temporary_name(staging));
    return is_staged ? staging : NULL;
}

Staging *stage_file(Log *log, const char *destination)
{
    return stage(log, destination, NULL);
}

Staging *stage_folder(Log *log, const char *destination, FolderCheck *may_delete)
{
    return stage(log, destination, may_delete);
}

bool staging_write(Staging *staging, Slice bytes)
{
    return staging_write_pieces(staging, &bytes, 1);
}

bool staging_write_pieces(Staging *staging, const Slice *pieces, size_t count)
{
    return write_pieces(staging->descriptor, pieces, count) ||
           log_errno(staging->log, staging->is_open ? staging->destination : "standard output",
                     "write");
}

// The checks run again, since more has been read, and the user may have been at work meanwhile.
static bool get_ready(Staging *staging)
{
    if ((staging->may_delete ? syncfs(staging->descriptor) : fsync(staging->descriptor)) != 0) {
        return log_errno(staging->log, staging->destination, "write");
    }
    return check_replaceable(staging) && (staging->path || take_temporary_name(staging));
}

// A folder with files in it cannot be renamed over, so the two swap. Only then is the old one out
// of an editor's reach, and so it is checked a last time before it is removed.
static bool swap_folders(Staging *staging)
{
    staging->is_swapped = swap_with_target(staging);
    if (!staging->is_swapped) {
        return log_errno(staging->log, staging->destination, "replace");
    }
    if (check_old_folder(staging, staging->path)) {
        staging->is_swapped = false;
        return true;
    }
    const char *old_folder = staging->path;
    release_staging(staging);
    if (exists(old_folder)) {
        log_note(staging->log, in_file(staging->destination),
                 "the old folder may not be back in its place; look in %s", old_folder);
    }
    return false;
}

static bool take_place(Staging *staging)
{
    const char *folder = path_folder(staging->log->arena, staging->target);
    if (rename(staging->path, staging->target) != 0) {
        if (!staging->may_delete || (errno != ENOTEMPTY && errno != EEXIST)) {
            return log_errno(staging->log, staging->destination, "replace");
        }
        if (!swap_folders(staging)) {
            return false;
        }
    }
    release_staging(staging);
    int parent = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (parent >= 0) {
        fsync(parent); // the new name is whole either way; this only hastens it to the disk
        close(parent);
    }
    return true;
}

bool staging_publish(Staging *staging)
{
    return !staging->is_open || (get_ready(staging) && take_place(staging));
}

bool replace_file(Log *log, const char *destination, Slice content)
{
    Staging *staging = stage_file(log, destination);
    return staging && staging_write(staging, content) && staging_publish(staging);
}

// An empty file, such as a script gets from mktemp, has nothing to lose.
static bool has_other_content(Arena *arena, const char *path, Slice content)
{
    Log unheard = {.arena = arena}; // a file that is longer, or cannot be read, is worth keeping
    Slice old;
    return exists(path) && (!file_read(&unheard, path, content.length, &old) ||
                            (old.length && (old.length != content.length ||
                                            memcmp(old.bytes, content.bytes, old.length) != 0)));
}

// A second link keeps the very file, and never takes a name that is in use. Where links are not to
// be had, the file is moved instead.
static bool keep_old_file(const Staging *staging)
{
    Log *log = staging->log;
    for (size_t number = 1;; number++) {
        const char *kept = text_format(log->arena, "%s.~%zu~", staging->target, number);
        if (link(staging->target, kept) == 0 ||
            (errno != EEXIST && !exists(kept) && rename(staging->target, kept) == 0)) {
            log_note(log, in_file(staging->destination),
                     "the file that was here differs, and is kept as %s", kept);
            return true;
        }
        if (errno != EEXIST) {
            return log_errno(log, staging->destination, "keep the old file");
        }
    }
}

bool replace_editable_file(Log *log, const char *destination, Slice content)
{
    Staging *staging = stage_file(log, destination);
    if (!staging || !staging_write(staging, content)) {
        return false;
    }
    return !staging->is_open ||
           (get_ready(staging) &&
            (!has_other_content(log->arena, staging->target, content) || keep_old_file(staging)) &&
            take_place(staging));
}
