#include "stages/pack/parcel.h"

#include <archive_entry.h>

// Before 1980, so that a zip's local time stamps are the same in every time zone, and after 1970,
// which tar would warn about.
enum { MEMBER_TIME = 283996800 };
// A member's header, a possible pax header with its records, and the padding of each.
enum { TAR_OVERHEAD = 5 * 512 };
// Maps are so repetitive that a quarter of zlib's usual tables does better, and faster.
enum { DEFLATE_WINDOW_BITS = 15, DEFLATE_MEMORY_LEVEL = 6 };
enum { DEFLATED_STEP = 16 << 10, FLUSH_BYTES = 16 };

static void release_writer(void *owned)
{
    struct archive *archive = *(struct archive **)owned;
    if (archive) {
        // Else freeing it would finish the archive, through a callback whose data may be gone.
        archive_write_fail(archive);
        archive_write_free(archive);
    }
}

static int configure(Arena *arena, struct archive *archive, const Packing *packing)
{
    if (packing->kind == CONTAINER_ZIP) {
        return archive_write_set_format_zip(archive) ||
               archive_write_set_format_option(archive, "zip", "compression-level",
                                               text_format(arena, "%d", packing->compression));
    }
    // The same bytes as ustar, but for names that ustar cannot hold.
    if (archive_write_set_format_pax_restricted(archive)) {
        return ARCHIVE_FATAL;
    }
    if (packing->kind == CONTAINER_TAR_ZST) {
        return archive_write_add_filter_zstd(archive) ||
               archive_write_set_filter_option(
                   archive, "zstd", "compression-level",
                   text_format(arena, "%d", 2 * packing->compression + 1));
    }
    return ARCHIVE_OK;
}

struct archive *new_archive_writer(Arena *arena, const Packing *packing)
{
    struct archive **archive = arena_own(arena, sizeof(struct archive *), release_writer);
    *archive = archive_write_new();
    // With no blocks there is no padding, which would differ between a file and a pipe.
    if (!*archive || configure(arena, *archive, packing) ||
        archive_write_set_bytes_per_block(*archive, 0)) {
        arena_exhausted(arena);
    }
    return *archive;
}

int write_member_header(Arena *arena, struct archive *archive, const Packing *packing,
                        const char *path, size_t size)
{
    const char *name = path_join(arena, packing->root, path);
    struct archive_entry *entry = archive_entry_new();
    if (!entry) {
        arena_exhausted(arena);
    }
    archive_entry_set_pathname(entry, name);
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_perm(entry, 0644);
    archive_entry_set_size(entry, (la_int64_t)size);
    archive_entry_set_mtime(entry, MEMBER_TIME, 0);
    int status = archive_write_header(archive, entry);
    archive_entry_free(entry);
    // It warns of a name that is not ASCII, and stores its bytes as they are.
    return status == ARCHIVE_WARN ? ARCHIVE_OK : status;
}

static void *allocate_for_zlib(void *arena, uInt count, uInt size)
{
    return arena_alloc_raw(arena, (size_t)count * size);
}

static void leave_to_arena(void *arena, void *memory)
{
    (void)arena, (void)memory;
}

z_stream *new_deflater(Arena *arena, int compression)
{
    z_stream *stream = NEW(arena, z_stream);
    *stream = (z_stream){.zalloc = allocate_for_zlib, .zfree = leave_to_arena, .opaque = arena};
    if (deflateInit2(stream, compression, Z_DEFLATED, -DEFLATE_WINDOW_BITS, DEFLATE_MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK) {
        arena_exhausted(arena);
    }
    return stream;
}

// Takes a tar as libarchive writes it. Deflating it on the way saves a copy.
typedef struct {
    Parcel *parcel;
    Buffer encoded;
    z_stream *deflater; // NULL for a plain tar
    bool is_closing;
} Encoder;

static void deflate_into(Encoder *encoder, Slice bytes, int flush)
{
    z_stream *stream = encoder->deflater;
    stream->next_in = (const Bytef *)bytes.bytes;
    stream->avail_in = (uInt)bytes.length;
    do {
        stream->next_out = (Bytef *)buffer_reserve(&encoder->encoded, DEFLATED_STEP);
        stream->avail_out = DEFLATED_STEP;
        deflate(stream, flush);
        encoder->encoded.length += DEFLATED_STEP - stream->avail_out;
    } while (stream->avail_out == 0);
}

static la_ssize_t encode(struct archive *archive, void *context, const void *bytes, size_t length)
{
    (void)archive;
    Encoder *encoder = context;
    if (encoder->is_closing) {
        return (la_ssize_t)length;
    }
    if (encoder->deflater) {
        encoder->parcel->tar_length += length;
        encoder->parcel->tar_crc = (uint32_t)crc32_z(encoder->parcel->tar_crc, bytes, length);
        deflate_into(encoder, (Slice){bytes, length}, Z_NO_FLUSH);
    } else {
        buffer_add(&encoder->encoded, (Slice){bytes, length});
    }
    return (la_ssize_t)length;
}

// The members alone, without the blocks that end an archive.
static void encode_tar(Arena *arena, const Packing *packing, Parcel *parcel)
{
    const Files files = parcel->files;
    Encoder *encoder = NEW(arena, Encoder);
    *encoder = (Encoder){.parcel = parcel, .encoded = {.arena = arena}};
    size_t size = DEFLATED_STEP + FLUSH_BYTES;
    for (size_t i = 0; i < files.count; i++) {
        size += files.items[i].content.length + strlen(files.items[i].path) + TAR_OVERHEAD;
    }
    if (packing->kind == CONTAINER_TAR_GZ) {
        encoder->deflater = new_deflater(arena, packing->compression);
        size = deflateBound(encoder->deflater, size);
    }
    // All of it now: running out of memory inside libarchive's callback would leak.
    buffer_reserve(&encoder->encoded, size);
    struct archive *archive = new_archive_writer(arena, packing);
    bool written = archive_write_open(archive, encoder, NULL, encode, NULL) == ARCHIVE_OK;
    for (size_t i = 0; written && i < files.count; i++) {
        Slice content = files.items[i].content;
        written = write_member_header(arena, archive, packing, files.items[i].path,
                                      content.length) == ARCHIVE_OK &&
                  archive_write_data(archive, content.bytes, content.length) ==
                      (la_ssize_t)content.length &&
                  archive_write_finish_entry(archive) == ARCHIVE_OK;
    }
    encoder->is_closing = true;
    if (!written || archive_write_close(archive) != ARCHIVE_OK) {
        arena_exhausted(arena); // writing to memory cannot fail in any other way
    }
    if (encoder->deflater) {
        deflate_into(encoder, slice_of(""), Z_SYNC_FLUSH);
    }
    parcel->encoded = buffer_slice(&encoder->encoded);
}

void parcel_seal(Arena *arena, const Packing *packing, Parcel *parcel)
{
    parcel->hashes = NEW_ARRAY(arena, Hash, parcel->files.count);
    for (size_t i = 0; i < parcel->files.count; i++) {
        parcel->hashes[i] = hash_of(parcel->files.items[i].content);
    }
    bool is_tar = packing->kind == CONTAINER_TAR || packing->kind == CONTAINER_TAR_GZ;
    if (is_tar && parcel->files.count) {
        encode_tar(arena, packing, parcel);
    }
}
