#include "unpack/decompressor.h"

#include "unpack/zip_name.h"

#include <archive.h>
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>
#include <zlib.h>

enum { CHUNK = 128 << 10, ZIP_END_BYTES = 22 };

struct Decompressor {
    // libarchive does not check a gzip stream's CRC, so zlib reads that layer.
    gzFile gzip;
    struct archive *zstd; // each of the two passes on what is not its own
    const char *fault;
    bool has_ended;
    uint64_t length, unpadded_length;
    Slice latest;                     // what was last given out
    char earlier[LONGEST_ZIP_HEADER]; // what came just before that
    char inflated[CHUNK];
};

static void release_decompressor(void *owned)
{
    Decompressor *decompressor = owned;
    if (decompressor->gzip) {
        gzclose(decompressor->gzip);
    }
}

static la_ssize_t inflate_more(struct archive *archive, void *context, const void **bytes)
{
    (void)archive;
    Decompressor *decompressor = context;
    *bytes = decompressor->inflated;
    int got = gzread(decompressor->gzip, decompressor->inflated, CHUNK);
    int status;
    gzerror(decompressor->gzip, &status);
    if (status == Z_OK) {
        return got;
    }
    decompressor->fault = status == Z_BUF_ERROR ? "it ends early"
                          : status == Z_ERRNO   ? "it cannot be read"
                                                : "its compressed data is corrupt";
    return -1;
}

static void take_status(Decompressor *decompressor, int status)
{
    decompressor->has_ended = status != ARCHIVE_OK;
    if (status != ARCHIVE_OK && status != ARCHIVE_EOF && !decompressor->fault) {
        const char *reason = archive_error_string(decompressor->zstd);
        decompressor->fault = reason ? reason : "it ends early";
    }
}

Decompressor *decompressor_open(Arena *arena, int descriptor)
{
    Decompressor *decompressor = arena_own(arena, sizeof *decompressor, release_decompressor);
    decompressor->latest = slice_of("");
    decompressor->zstd = new_archive_reader(arena);
    int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    decompressor->gzip = gzdopen(copy, "rb");
    if (!decompressor->gzip) {
        close(copy);
        arena_exhausted(arena);
    }
    gzbuffer(decompressor->gzip, CHUNK / 2);
    if (archive_read_support_format_raw(decompressor->zstd) != ARCHIVE_OK) {
        arena_exhausted(arena);
    }
    archive_read_support_filter_zstd(decompressor->zstd);
    struct archive_entry *entry;
    int status = archive_read_open(decompressor->zstd, decompressor, NULL, inflate_more, NULL);
    arena_need_headroom(arena);
    take_status(decompressor, status == ARCHIVE_OK
                                  ? archive_read_next_header(decompressor->zstd, &entry)
                                  : status);
    return decompressor;
}

static void note_bytes(Decompressor *decompressor, Slice bytes)
{
    size_t unpadded = bytes.length;
    while (unpadded && !bytes.bytes[unpadded - 1]) {
        unpadded--;
    }
    decompressor->unpadded_length =
        unpadded ? decompressor->length + unpadded : decompressor->unpadded_length;
    decompressor->length += bytes.length;
    decompressor->latest = bytes;
}

// Copies the `count` bytes that end `distance` before the end of what has been given out. That
// place must be within the latest part.
static void recall(const Decompressor *decompressor, size_t distance, char *bytes, size_t count)
{
    size_t end = decompressor->latest.length - distance;
    size_t late = end < count ? end : count;
    memmove(bytes, decompressor->earlier + LONGEST_ZIP_HEADER - (count - late), count - late);
    memcpy(bytes + count - late, decompressor->latest.bytes + end - late, late);
}

Slice decompressor_next(Decompressor *decompressor)
{
    const void *bytes = NULL;
    size_t length = 0;
    la_int64_t offset;
    recall(decompressor, 0, decompressor->earlier, LONGEST_ZIP_HEADER);
    if (!decompressor->has_ended) {
        take_status(decompressor,
                    archive_read_data_block(decompressor->zstd, &bytes, &length, &offset));
    }
    Slice next = decompressor->has_ended ? slice_of("") : (Slice){bytes, length};
    note_bytes(decompressor, next);
    return next;
}

const char *decompressor_fault(const Decompressor *decompressor)
{
    return decompressor->fault;
}

bool decompressor_finish(Decompressor *decompressor, uint64_t most)
{
    for (uint64_t start = decompressor->length; decompressor_next(decompressor).length;) {
        if (decompressor->length - start > most) {
            return false;
        }
    }
    return true;
}

uint64_t decompressor_unpadded_length(const Decompressor *decompressor)
{
    return decompressor->unpadded_length;
}

bool decompressor_ends_like_zip(const Decompressor *decompressor)
{
    char record[ZIP_END_BYTES];
    recall(decompressor, 0, record, sizeof record);
    return memcmp(record, "PK\5\6", 4) == 0;
}

bool decompressor_look_back(const Decompressor *decompressor, uint64_t end, char *bytes,
                            size_t count)
{
    uint64_t distance = decompressor->length - end;
    if (distance > decompressor->latest.length) {
        return false;
    }
    recall(decompressor, (size_t)distance, bytes, count);
    return true;
}
