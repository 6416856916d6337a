#include "core/safe_output.h"

#include "core/files.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_NAMES_TRIED = 1000 };

static void release_staging(void *owned)
{
    Staging *staging = owned;
    if (staging->is_open) {
        close(staging->descriptor);
    }
    if (staging->path) {
        remove_tree(staging->path);
    }
    staging->is_open = false;
    staging->path = NULL;
}

static const char *descriptor_path(const Staging *staging)
{
    return text_format(staging->report->arena, "/proc/self/fd/%d", staging->descriptor);
}

// A file without a name vanishes with the process, even one that is killed. Not every file system
// has them, and naming one later takes /proc.
static bool open_nameless(Staging *staging)
{
    const char *folder = path_folder(staging->report->arena, staging->destination);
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
    if (staging->is_folder) {
        if (mkdir(path, 0777) != 0) {
            return false;
        }
        staging->path = path;
    }
    int flags = staging->is_folder ? O_RDONLY | O_DIRECTORY : O_WRONLY | O_CREAT | O_EXCL;
    staging->descriptor = open(path, flags | O_CLOEXEC, 0666);
    staging->is_open = staging->descriptor >= 0;
    return staging->is_open;
}

static bool take_temporary_name(Staging *staging)
{
    Arena *arena = staging->report->arena;
    for (int number = 0; number < MOST_NAMES_TRIED; number++) {
        const char *name = text_format(arena, ".dungeonpack-%ld-%d.tmp", (long)getpid(), number);
        const char *path = path_join(arena, path_folder(arena, staging->destination), name);
        if (create(staging, path)) {
            staging->path = path;
            return true;
        }
        if (errno != EEXIST) {
            break;
        }
    }
    return report_errno(staging->report, staging->destination, "write");
}

static Staging *stage(Report *report, const char *destination, bool as_folder)
{
    Arena *arena = report->arena;
    Staging *staging = arena_own(arena, sizeof *staging, release_staging);
    *staging = (Staging){report, destination, NULL, STDOUT_FILENO, as_folder, false};
    if (text_equal(destination, "-") && !as_folder) {
        return staging;
    }
    struct stat status;
    if (stat(destination, &status) == 0 &&
        !(as_folder ? S_ISDIR(status.st_mode) : S_ISREG(status.st_mode))) {
        report_error(report, in_file(destination),
                     "cannot write: it is there already, and is not a %s",
                     as_folder ? "folder" : "plain file");
        return NULL;
    }
    return make_parent_folders(report, destination) &&
                   ((!as_folder && open_nameless(staging)) || take_temporary_name(staging))
               ? staging
               : NULL;
}

Staging *stage_file(Report *report, const char *destination)
{
    return stage(report, destination, false);
}

Staging *stage_folder(Report *report, const char *destination)
{
    return stage(report, destination, true);
}

bool staging_write(Staging *staging, Slice bytes)
{
    return staging_write_pieces(staging, &bytes, 1);
}

bool staging_write_pieces(Staging *staging, const Slice *pieces, size_t count)
{
    return write_pieces(staging->descriptor, pieces, count) ||
           report_errno(staging->report,
                        staging->is_open ? staging->destination : "standard output", "write");
}

bool staging_publish(Staging *staging)
{
    if (!staging->is_open) {
        return true;
    }
    const char *folder = path_folder(staging->report->arena, staging->destination);
    if ((staging->is_folder ? syncfs(staging->descriptor) : fsync(staging->descriptor)) != 0) {
        return report_errno(staging->report, staging->destination, "write");
    }
    if (!staging->path && !take_temporary_name(staging)) {
        return false;
    }
    // A folder with files in it cannot be renamed over. The two swap, and the old one is removed.
    if (rename(staging->path, staging->destination) != 0 &&
        !((errno == ENOTEMPTY || errno == EEXIST) &&
          renameat2(AT_FDCWD, staging->path, AT_FDCWD, staging->destination, RENAME_EXCHANGE) ==
              0)) {
        return report_errno(staging->report, staging->destination, "replace");
    }
    release_staging(staging);
    int parent = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (parent >= 0) {
        fsync(parent); // the new name is whole either way; this only hastens it to the disk
        close(parent);
    }
    return true;
}

bool replace_file(Report *report, const char *destination, Slice content)
{
    Staging *staging = stage_file(report, destination);
    return staging && staging_write(staging, content) && staging_publish(staging);
}
