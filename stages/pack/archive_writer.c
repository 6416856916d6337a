#include "stages/pack/archive_writer.h"

#include <archive_entry.h>

// Before 1980, so that a zip's local time stamps are the same in every time zone, and after 1970,
// which tar would warn about.
enum { MEMBER_TIME = 283996800 };
enum { USTAR_NAME_LENGTH = 99 };

void release_archive_writer(void *owned)
{
    struct archive *archive = *(struct archive **)owned;
    if (archive) {
        // Else freeing it would finish the archive, through a callback whose data may be gone.
        archive_write_fail(archive);
        archive_write_free(archive);
    }
    *(struct archive **)owned = NULL;
}

static bool is_ascii(const char *text)
{
    while (*text && (unsigned char)*text < 0x80) {
        text++;
    }
    return !*text;
}

// libarchive starts a ustar and its members in half the time of a pax.
static bool suit_ustar(const Packing *packing, Files files)
{
    bool suit = is_ascii(packing->root);
    for (size_t i = 0; suit && i < files.count; i++) {
        const char *path = files.items[i].path;
        suit = is_ascii(path) && strlen(packing->root) + 1 + strlen(path) <= USTAR_NAME_LENGTH;
    }
    return suit;
}

static int configure(Arena *arena, struct archive *archive, const Packing *packing,
                     const Files *files)
{
    if (packing->kind == CONTAINER_ZIP) {
        return archive_write_set_format_zip(archive) ||
               archive_write_set_format_option(archive, "zip", "compression-level",
                                               text_format(arena, "%d", packing->compression));
    }
    // Restricted pax has the same bytes as ustar, but for names that ustar cannot hold.
    if (files && suit_ustar(packing, *files) ? archive_write_set_format_ustar(archive)
                                             : archive_write_set_format_pax_restricted(archive)) {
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

struct archive **own_archive_writer(Arena *arena, const Packing *packing, const Files *files)
{
    struct archive **archive = arena_own(arena, sizeof(struct archive *), release_archive_writer);
    *archive = archive_write_new();
    // With no blocks there is no padding, which would differ between a file and a pipe.
    if (!*archive || configure(arena, *archive, packing, files) ||
        archive_write_set_bytes_per_block(*archive, 0)) {
        arena_exhausted(arena);
    }
    return archive;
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
