#include "core/archives.h"

#include "core/text.h"

#include <errno.h>

enum { LONGEST_ERROR = 200 };

static void release_archive(void *owned)
{
    archive_read_free(*(struct archive **)owned);
}

void reserve_archive_error(Arena *arena, struct archive *archive)
{
    archive_set_error(archive, 0, "%s", text_format(arena, "%*s", LONGEST_ERROR, ""));
    archive_clear_error(archive);
}

struct archive *new_archive_reader(Arena *arena)
{
    struct archive **archive = arena_own(arena, sizeof(struct archive *), release_archive);
    arena_need_headroom(arena);
    errno = 0;
    *archive = archive_read_new();
    // Opening would allocate the place for this, and crash if it could not.
    if (!*archive || errno == ENOMEM || archive_read_set_callback_data(*archive, NULL)) {
        arena_exhausted(arena);
    }
    reserve_archive_error(arena, *archive);
    return *archive;
}
