#include "stages/pack/container.h"

#include "core/safe_output.h"
#include "stages/pack/archive_writer.h"
#include "stages/pack/deflater.h"
#include "stages/pack/earlier_pack.h"

enum { CHUNK = 64 << 10 };
// A chunk, and what zlib may still hold of those before.
enum { MOST_UNWRITTEN = 3 * CHUNK };

struct Container {
    Log *log;
    Arena *scratch;
    const Packing *packing;
    Staging *staging;
    struct archive *archive; // for whatever does not come encoded
    Deflater *deflater;      // for what that archive writes, which in a tar.gz follows all parcels
    uint32_t tar_crc;
    size_t tar_length;
    bool abandoned;
};

bool container_kind_for(Log *log, const char *destination, ContainerKind *kind)
{
    static const struct {
        const char *ending;
        ContainerKind kind;
    } ENDINGS[] = {
        {".tar.gz", CONTAINER_TAR_GZ},   {".tgz", CONTAINER_TAR_GZ}, {".tar", CONTAINER_TAR},
        {".tar.zst", CONTAINER_TAR_ZST}, {".zip", CONTAINER_ZIP},    {"/", CONTAINER_FOLDER},
    };
    const char *lower = text_lower(log->arena, slice_of(destination));
    *kind = text_equal(destination, "-") ? CONTAINER_TAR_GZ : CONTAINER_NONE;
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        *kind = text_ends(lower, ENDINGS[i].ending) ? ENDINGS[i].kind : *kind;
    }
    return *kind != CONTAINER_NONE ||
           log_error(log, in_file(destination),
                     "cannot tell what to write: end the name in .tar.gz, .tar, .tar.zst or "
                     ".zip, or in / for a folder");
}

static Staging *stage_pack_folder(Log *log, const char *destination)
{
    Slice folder = slice_of(destination);
    while (folder.length > 1 && folder.bytes[folder.length - 1] == '/') {
        folder.length--;
    }
    return stage_folder(log, text_copy(log->arena, folder), holds_only_a_pack);
}

static bool write_deflated(Container *container)
{
    Slice deflated = buffer_slice(&container->deflater->output);
    container->deflater->output.length = 0;
    return !deflated.length || staging_write(container->staging, deflated);
}

static bool write_archived(Container *container, Slice bytes)
{
    if (!container->deflater) {
        return staging_write(container->staging, bytes);
    }
    deflater_add(container->deflater, bytes);
    return write_deflated(container);
}

static la_ssize_t take_from_archive(struct archive *archive, void *context, const void *bytes,
                                    size_t length)
{
    (void)archive;
    Container *container = context;
    // libarchive is never told of a failure, since it leaks on its way out of one.
    container->abandoned =
        container->abandoned || !write_archived(container, (Slice){bytes, length});
    return (la_ssize_t)length;
}

// Only closing frees all of libarchive's memory. What it writes meanwhile is dropped.
static void abandon(void *owned)
{
    Container *container = *(Container **)owned;
    container->abandoned = true;
    archive_write_close(container->archive);
}

// A failed write has been reported already, with its true cause.
static bool archive_failed(Container *container)
{
    const char *reason = archive_error_string(container->archive);
    return !container->log->errors &&
           log_error(container->log, in_file(container->staging->destination), "cannot write: %s",
                     reason ? reason : "libarchive failed");
}

Container *container_open(Log *log, const Packing *packing, const char *destination)
{
    // No time, no name, and an unknown system.
    static const char GZIP_HEADER[] = {'\x1f', '\x8b', 8, 0, 0, 0, 0, 0, 0, '\xff'};
    Arena *arena = log->arena;
    Container *container = NEW(arena, Container);
    *container = (Container){.log = log, .scratch = arena_child(arena), .packing = packing};
    container->staging = packing->kind == CONTAINER_FOLDER ? stage_pack_folder(log, destination)
                                                           : stage_file(log, destination);
    if (!container->staging || packing->kind == CONTAINER_FOLDER) {
        return container->staging ? container : NULL;
    }
    if (packing->kind == CONTAINER_TAR_GZ) {
        container->deflater = deflater_new(arena, packing->compression, MOST_UNWRITTEN);
        if (!staging_write(container->staging, (Slice){GZIP_HEADER, sizeof GZIP_HEADER})) {
            return NULL;
        }
    }
    container->archive = *own_archive_writer(arena, packing, NULL);
    *(Container **)arena_own(arena, sizeof(Container *), abandon) = container;
    return archive_write_open(container->archive, container, NULL, take_from_archive, NULL) ==
                       ARCHIVE_OK ||
                   archive_failed(container)
               ? container
               : NULL;
}

static bool start_member(Container *container, const char *path, size_t size)
{
    return write_member_header(container->scratch, container->archive, container->packing, path,
                               size) == ARCHIVE_OK ||
           archive_failed(container);
}

static bool add_to_member(Container *container, Slice bytes)
{
    la_ssize_t taken = archive_write_data(container->archive, bytes.bytes, bytes.length);
    return (taken == (la_ssize_t)bytes.length && !container->abandoned) ||
           archive_failed(container);
}

static bool add_file(Container *container, File file)
{
    arena_reset(container->scratch);
    if (container->archive) {
        return start_member(container, file.path, file.content.length) &&
               add_to_member(container, file.content);
    }
    Log local = {.arena = container->scratch};
    bool written = file_create(&local, path_join(local.arena, container->staging->path, file.path),
                               file.content);
    log_merge(container->log, &local);
    return written;
}

// A member that is written piece by piece.
typedef struct {
    Container *container;
    Staging *file; // in a folder
    bool has_failed;
} LongMember;

static LongMember start_long_member(Container *container, const char *path, size_t size)
{
    Log *log = container->log;
    if (container->archive) {
        return (LongMember){container, NULL, !start_member(container, path, size)};
    }
    Staging *file = stage_file(log, path_join(log->arena, container->staging->path, path));
    return (LongMember){container, file, !file};
}

static void add_to_long_member(void *context, Slice bytes)
{
    LongMember *member = context;
    member->has_failed =
        member->has_failed || !(member->file ? staging_write(member->file, bytes)
                                             : add_to_member(member->container, bytes));
}

static bool finish_long_member(const LongMember *member)
{
    return !member->has_failed && (!member->file || staging_publish(member->file));
}

static bool add_streamed(Container *container, const StreamedFile *file)
{
    arena_reset(container->scratch);
    LongMember member = start_long_member(container, file->path, file->size);
    pour_file(container->scratch, file, (Sink){add_to_long_member, &member});
    return finish_long_member(&member);
}

static void count_in_gzip(Container *container, uint32_t crc, size_t length)
{
    container->tar_crc = (uint32_t)crc32_combine(container->tar_crc, crc, (z_off_t)length);
    container->tar_length += length;
}

bool container_add_parcel(Container *container, const Parcel *parcel)
{
    if (parcel->encoded.count) {
        count_in_gzip(container, parcel->tar_crc, parcel->tar_length);
        return staging_write_pieces(container->staging, parcel->encoded.items,
                                    parcel->encoded.count);
    }
    for (size_t i = 0; i < parcel->files.count; i++) {
        const StreamedFile *streamed = parcel_streamed(parcel, i);
        if (!(streamed ? add_streamed(container, streamed)
                       : add_file(container, parcel->files.items[i]))) {
            return false;
        }
    }
    // In a plain tar an encoded parcel may come next, so the last member is padded now.
    return container->packing->kind != CONTAINER_TAR || !parcel->files.count ||
           archive_write_finish_entry(container->archive) == ARCHIVE_OK ||
           archive_failed(container);
}

bool container_add_spool(Container *container, const char *path, FILE *spool, size_t size)
{
    LongMember member = start_long_member(container, path, size);
    while (size && !member.has_failed) {
        char bytes[CHUNK];
        Slice chunk = {bytes, fread(bytes, 1, size < CHUNK ? size : CHUNK, spool)};
        if (!chunk.length) {
            return log_errno(container->log, path, "read back its temporary file");
        }
        add_to_long_member(&member, chunk);
        size -= chunk.length;
    }
    return finish_long_member(&member);
}

static bool finish_gzip(Container *container)
{
    deflater_finish(container->deflater);
    count_in_gzip(container, container->deflater->crc, container->deflater->length);
    char trailer[8];
    for (int i = 0; i < 4; i++) {
        trailer[i] = (char)(container->tar_crc >> 8 * i & 0xff);
        trailer[4 + i] = (char)(container->tar_length >> 8 * i & 0xff);
    }
    return write_deflated(container) &&
           staging_write(container->staging, (Slice){trailer, sizeof trailer});
}

bool container_close(Container *container)
{
    if (container->archive &&
        (archive_write_close(container->archive) != ARCHIVE_OK || container->log->errors)) {
        return archive_failed(container);
    }
    return (!container->deflater || finish_gzip(container)) && staging_publish(container->staging);
}
