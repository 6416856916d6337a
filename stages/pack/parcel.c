#include "stages/pack/parcel.h"

#include "stages/pack/archive_writer.h"
#include "stages/pack/deflater.h"

// A member's header, a possible pax header with its records, and the padding of each.
enum { TAR_OVERHEAD = 5 * 512 };

// Takes a tar as libarchive writes it. The files' contents are never copied: they are deflated on
// the way, or else written from where they lie.
typedef struct {
    Parcel *parcel;
    Deflater *deflater; // NULL for a plain tar
    Buffer framing;     // of a plain tar: the headers and the padding
    size_t listed;      // of those bytes, how many are among the parcel's pieces
    bool is_dropping;   // content that is listed already, or the blocks that end the archive
} Encoder;

static la_ssize_t encode(struct archive *archive, void *context, const void *bytes, size_t length)
{
    (void)archive;
    Encoder *encoder = context;
    if (encoder->is_dropping) {
        return (la_ssize_t)length;
    }
    if (encoder->deflater) {
        deflater_add(encoder->deflater, (Slice){bytes, length});
    } else {
        buffer_add(&encoder->framing, (Slice){bytes, length});
    }
    return (la_ssize_t)length;
}

// It takes all its memory now: running out inside libarchive's callback would leak.
static Encoder *new_encoder(Arena *arena, const Packing *packing, Parcel *parcel)
{
    Encoder *encoder = NEW(arena, Encoder);
    *encoder = (Encoder){.parcel = parcel, .framing = {.arena = arena}};
    size_t framing = 0;
    size_t contents = 0;
    for (size_t i = 0; i < parcel->files.count; i++) {
        framing += strlen(packing->root) + strlen(parcel->files.items[i].path) + TAR_OVERHEAD;
        contents += parcel->files.items[i].content.length;
    }
    if (packing->kind == CONTAINER_TAR_GZ) {
        encoder->deflater = deflater_new(arena, packing->compression, framing + contents);
    } else {
        buffer_reserve(&encoder->framing, framing);
    }
    return encoder;
}

static void list_framing(Arena *arena, Encoder *encoder)
{
    PUSH(arena, encoder->parcel->encoded,
         slice_from(buffer_slice(&encoder->framing), encoder->listed));
    encoder->listed = encoder->framing.length;
}

static bool encode_content(Arena *arena, struct archive *archive, Encoder *encoder, Slice content)
{
    if (!encoder->deflater) {
        list_framing(arena, encoder);
        PUSH(arena, encoder->parcel->encoded, content);
        encoder->is_dropping = true;
    }
    la_ssize_t taken = archive_write_data(archive, content.bytes, content.length);
    encoder->is_dropping = false;
    return taken == (la_ssize_t)content.length && archive_write_finish_entry(archive) == ARCHIVE_OK;
}

// The members alone, without the blocks that end an archive.
static void encode_tar(Arena *arena, const Packing *packing, Parcel *parcel)
{
    const Files files = parcel->files;
    Encoder *encoder = new_encoder(arena, packing, parcel);
    struct archive **owned = own_archive_writer(arena, packing, &files);
    struct archive *archive = *owned;
    bool written = archive_write_open(archive, encoder, NULL, encode, NULL) == ARCHIVE_OK;
    for (size_t i = 0; written && i < files.count; i++) {
        Slice content = files.items[i].content;
        written = write_member_header(arena, archive, packing, files.items[i].path,
                                      content.length) == ARCHIVE_OK &&
                  encode_content(arena, archive, encoder, content);
    }
    encoder->is_dropping = true;
    if (!written || archive_write_close(archive) != ARCHIVE_OK) {
        arena_exhausted(arena); // writing to memory cannot fail in any other way
    }
    release_archive_writer(owned); // now, so that the writer's thread need not
    if (!encoder->deflater) {
        list_framing(arena, encoder);
        return;
    }
    deflater_pause(encoder->deflater);
    PUSH(arena, parcel->encoded, buffer_slice(&encoder->deflater->output));
    parcel->tar_crc = encoder->deflater->crc;
    parcel->tar_length = encoder->deflater->length;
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
