#include "core/temporary_file.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static const char *temporary_folder(void)
{
    const char *folder = secure_getenv("TMPDIR");
    return folder && *folder ? folder : P_tmpdir;
}

bool temporary_file_failed(Report *report)
{
    return report_errno(report, temporary_folder(), "write a temporary file");
}

// Not by tmpfile(), which takes no notice of TMPDIR.
Stream *temporary_file_open(Report *report)
{
    Stream *stream = stream_new(report->arena);
    char *path = text_format(report->arena, "%s/dungeonpack-XXXXXX", temporary_folder());
    int descriptor = mkostemp(path, O_CLOEXEC);
    if (descriptor < 0) {
        temporary_file_failed(report);
        return NULL;
    }
    unlink(path);
    stream->file = fdopen(descriptor, "w+b");
    if (!stream->file) {
        close(descriptor);
        arena_exhausted(report->arena);
    }
    return stream;
}
