#include "core/temporary_file.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static const char *temporary_folder(void)
{
    const char *folder = secure_getenv("TMPDIR");
    return folder && *folder ? folder : P_tmpdir;
}

bool temporary_file_failed(Log *log)
{
    return log_errno(log, temporary_folder(), "write a temporary file");
}

// Not by tmpfile(), which takes no notice of TMPDIR.
Stream *temporary_file_open(Log *log)
{
    Stream *stream = stream_new(log->arena);
    char *path = text_format(log->arena, "%s/dungeonpack-XXXXXX", temporary_folder());
    int descriptor = mkostemp(path, O_CLOEXEC);
    if (descriptor < 0) {
        temporary_file_failed(log);
        return NULL;
    }
    unlink(path);
    stream->file = fdopen(descriptor, "w+b");
    if (!stream->file) {
        close(descriptor);
        arena_exhausted(log->arena);
    }
    return stream;
}
