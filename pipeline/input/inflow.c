#include "input/inflow.h"

#include <archive.h>
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>
#include <zlib.h>

enum { CHUNK = 128 << 10, ZIP_END_BYTES = 22 };

struct Inflow {
    // libarchive does not check a gzip stream's CRC, so zlib reads that layer.
    gzFile gzip;
    struct archive *zstd; // each of the two passes on what is not its own
    const char *fault;
    bool has_ended;
    uint64_t length, unpadded_length;
    char tail[ZIP_END_BYTES];
    char inflated[CHUNK];
};

static void release_archive(void *owned)
{
    archive_read_free(*(struct archive **)owned);
}

struct archive *new_archive_reader(Arena *arena)
{
    struct archive **archive = arena_own(arena, sizeof(struct archive *), release_archive);
    errno = 0;
    *archive = archive_read_new();
    // Opening would allocate the place for this, and crash if it could not.
    if (!*archive || errno == ENOMEM || archive_read_set_callback_data(*archive, NULL)) {
        arena_exhausted(arena);
    }
    return *archive;
}

static void release_inflow(void *owned)
{
    Inflow *inflow = owned;
    if (inflow->gzip) {
        gzclose(inflow->gzip);
    }
}

static la_ssize_t inflate_more(struct archive *archive, void *context, const void **bytes)
{
    (void)archive;
    Inflow *inflow = context;
    *bytes = inflow->inflated;
    int got = gzread(inflow->gzip, inflow->inflated, CHUNK);
    int status;
    gzerror(inflow->gzip, &status);
    if (status == Z_OK) {
        return got;
    }
    inflow->fault = status == Z_BUF_ERROR ? "it ends early"
                    : status == Z_ERRNO   ? "it cannot be read"
                                          : "its compressed data is corrupt";
    return -1;
}

static void take_status(Inflow *inflow, int status)
{
    inflow->has_ended = status != ARCHIVE_OK;
    if (status != ARCHIVE_OK && status != ARCHIVE_EOF && !inflow->fault) {
        const char *reason = archive_error_string(inflow->zstd);
        inflow->fault = reason ? reason : "it ends early";
    }
}

Inflow *inflow_open(Arena *arena, int descriptor)
{
    Inflow *inflow = arena_own(arena, sizeof *inflow, release_inflow);
    inflow->zstd = new_archive_reader(arena);
    int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    inflow->gzip = gzdopen(copy, "rb");
    if (!inflow->gzip) {
        close(copy);
        arena_exhausted(arena);
    }
    gzbuffer(inflow->gzip, CHUNK / 2);
    if (archive_read_support_format_raw(inflow->zstd) != ARCHIVE_OK) {
        arena_exhausted(arena);
    }
    archive_read_support_filter_zstd(inflow->zstd);
    struct archive_entry *entry;
    int status = archive_read_open(inflow->zstd, inflow, NULL, inflate_more, NULL);
    take_status(inflow,
                status == ARCHIVE_OK ? archive_read_next_header(inflow->zstd, &entry) : status);
    return inflow;
}

static void note_bytes(Inflow *inflow, Slice bytes)
{
    size_t unpadded = bytes.length;
    while (unpadded && !bytes.bytes[unpadded - 1]) {
        unpadded--;
    }
    inflow->unpadded_length = unpadded ? inflow->length + unpadded : inflow->unpadded_length;
    inflow->length += bytes.length;
    size_t added = bytes.length < ZIP_END_BYTES ? bytes.length : ZIP_END_BYTES;
    memmove(inflow->tail, inflow->tail + added, ZIP_END_BYTES - added);
    memcpy(inflow->tail + ZIP_END_BYTES - added, bytes.bytes + bytes.length - added, added);
}

Slice inflow_next(Inflow *inflow)
{
    const void *bytes = NULL;
    size_t length = 0;
    la_int64_t offset;
    if (!inflow->has_ended) {
        take_status(inflow, archive_read_data_block(inflow->zstd, &bytes, &length, &offset));
    }
    Slice next = inflow->has_ended ? slice_of("") : (Slice){bytes, length};
    note_bytes(inflow, next);
    return next;
}

const char *inflow_fault(const Inflow *inflow)
{
    return inflow->fault;
}

bool inflow_finish(Inflow *inflow, uint64_t most)
{
    for (uint64_t start = inflow->length; inflow_next(inflow).length;) {
        if (inflow->length - start > most) {
            return false;
        }
    }
    return true;
}

uint64_t inflow_unpadded_length(const Inflow *inflow)
{
    return inflow->unpadded_length;
}

bool inflow_ends_like_zip(const Inflow *inflow)
{
    return memcmp(inflow->tail, "PK\5\6", 4) == 0;
}
