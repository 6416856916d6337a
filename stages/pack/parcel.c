#include "stages/pack/parcel.h"

#include "stages/pack/archive_writer.h"
#include "stages/pack/deflate_memo.h"

// A member's header, a possible pax header with its records, and the padding of each.
enum { TAR_OVERHEAD = 5 * 512 };

// Takes a tar as libarchive writes it. The files' contents are never copied: they are deflated on
// the way, or else written from where they lie.
typedef struct {
    Parcel *parcel;
    Deflater *deflater; // NULL for a plain tar
    DeflateMemo *memo;
    Buffer framing;   // of a plain tar: the headers and the padding
    size_t listed;    // of those bytes, how many are among the parcel's pieces
    bool is_dropping; // content that is encoded already, or the blocks that end the archive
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

const StreamedFile *parcel_streamed(const Parcel *parcel, size_t index)
{
    for (size_t i = 0; i < parcel->streamed.count; i++) {
        if (text_equal(parcel->streamed.items[i].path, parcel->files.items[index].path)) {
            return &parcel->streamed.items[i];
        }
    }
    return NULL;
}

static size_t size_of(const Parcel *parcel, size_t index)
{
    const StreamedFile *streamed = parcel_streamed(parcel, index);
    return streamed ? streamed->size : parcel->files.items[index].content.length;
}

// It takes all its memory now: running out inside libarchive's callback would leak.
static Encoder *new_encoder(Arena *arena, const Packing *packing, Parcel *parcel)
{
    Encoder *encoder = NEW(arena, Encoder);
    *encoder = (Encoder){.parcel = parcel, .memo = packing->memo, .framing = {.arena = arena}};
    size_t framing = 0;
    size_t contents = 0;
    for (size_t i = 0; i < parcel->files.count; i++) {
        framing += strlen(packing->root) + strlen(parcel->files.items[i].path) + TAR_OVERHEAD;
        contents += size_of(parcel, i);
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

static void deflate_content(const Encoder *encoder, File file)
{
    RecurringPart part = encoder->parcel->recurring;
    part = text_equal(part.path, file.path) ? part : (RecurringPart){0};
    Slice rest = slice_from(file.content, part.start);
    deflater_add(encoder->deflater, (Slice){file.content.bytes, part.start});
    deflater_add_recurring(encoder->deflater, encoder->memo, (Slice){rest.bytes, part.length});
    deflater_add(encoder->deflater, slice_from(rest, part.length));
}

static bool encode_content(Arena *arena, struct archive *archive, Encoder *encoder, File file)
{
    const Slice content = file.content;
    if (encoder->deflater) {
        deflate_content(encoder, file);
    } else {
        list_framing(arena, encoder);
        PUSH(arena, encoder->parcel->encoded, content);
    }
    encoder->is_dropping = true;
    la_ssize_t taken = archive_write_data(archive, content.bytes, content.length);
    encoder->is_dropping = false;
    return taken == (la_ssize_t)content.length && archive_write_finish_entry(archive) == ARCHIVE_OK;
}

static void add_to_archive(void *archive, Slice bytes)
{
    archive_write_data(archive, bytes.bytes, bytes.length); // encode() takes all that it is given
}

static bool encode_streamed(Arena *arena, struct archive *archive, const StreamedFile *file)
{
    pour_file(arena, file, (Sink){add_to_archive, archive});
    return archive_write_finish_entry(archive) == ARCHIVE_OK;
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
        const StreamedFile *streamed = parcel_streamed(parcel, i);
        written = write_member_header(arena, archive, packing, files.items[i].path,
                                      size_of(parcel, i)) == ARCHIVE_OK &&
                  (streamed ? encode_streamed(arena, archive, streamed)
                            : encode_content(arena, archive, encoder, files.items[i]));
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

static void add_to_hash(void *hasher, Slice bytes)
{
    hasher_add(hasher, bytes);
}

static Hash hash_streamed(Arena *arena, const StreamedFile *file)
{
    Hasher hasher = hasher_start();
    pour_file(arena, file, (Sink){add_to_hash, &hasher});
    return hasher_finish(&hasher);
}

void parcel_seal(Arena *arena, const Packing *packing, Parcel *parcel)
{
    parcel->hashes = NEW_ARRAY(arena, Hash, parcel->files.count);
    for (size_t i = 0; i < parcel->files.count; i++) {
        const StreamedFile *streamed = parcel_streamed(parcel, i);
        parcel->hashes[i] =
            streamed ? hash_streamed(arena, streamed) : hash_of(parcel->files.items[i].content);
    }
    // A plain tar's pieces would have to hold a streamed file whole, so the container takes it.
    bool is_tar = (packing->kind == CONTAINER_TAR && !parcel->streamed.count) ||
                  packing->kind == CONTAINER_TAR_GZ;
    if (is_tar && parcel->files.count) {
        encode_tar(arena, packing, parcel);
    }
}
