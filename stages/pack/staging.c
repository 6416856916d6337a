#include "stages/pack/staging.h"

#include "core/files.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_NAMES_TRIED = 1000 };

static void release_staging(void *owned)
{
    Staging *staging = owned;
    if (staging->path) {
        close(staging->descriptor);
        remove_tree(staging->path);
    }
    staging->path = NULL;
}

static int create(const char *path, bool as_folder)
{
    if (as_folder) {
        return mkdir(path, 0777) == 0 ? open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    }
    return open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

static Staging *stage(Report *report, const char *destination, bool as_folder)
{
    Arena *arena = report->arena;
    Staging *staging = arena_own(arena, sizeof *staging, release_staging);
    *staging = (Staging){report, destination, NULL, STDOUT_FILENO, as_folder};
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
    if (!make_parent_folders(report, destination)) {
        return NULL;
    }
    for (int number = 0; number < MOST_NAMES_TRIED; number++) {
        const char *name = text_format(arena, ".dungeonpack-%ld-%d.tmp", (long)getpid(), number);
        const char *path = path_join(arena, path_folder(arena, destination), name);
        staging->descriptor = create(path, as_folder);
        if (staging->descriptor >= 0) {
            staging->path = path;
            return staging;
        }
        if (errno != EEXIST) {
            break;
        }
    }
    report_errno(report, destination, "write");
    return NULL;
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
    return write_fully(staging->descriptor, bytes) ||
           report_errno(staging->report, staging->path ? staging->destination : "standard output",
                        "write");
}

bool staging_publish(Staging *staging)
{
    if (!staging->path) {
        return true;
    }
    const char *folder = path_folder(staging->report->arena, staging->destination);
    if ((staging->is_folder ? syncfs(staging->descriptor) : fsync(staging->descriptor)) != 0) {
        return report_errno(staging->report, staging->destination, "write");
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
