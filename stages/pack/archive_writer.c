#include "stages/pack/archive_writer.h"

#include "unpack/decompressor.h"

#include <archive_entry.h>
#include <errno.h>
#include <locale.h>
#include <stdlib.h>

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

static void release_locale(void *owned)
{
    if (*(locale_t *)owned) {
        freelocale(*(locale_t *)owned);
    }
}

// libarchive marks names as UTF-8 only while the thread's locale says that they are. On a system
// without this locale it gives 0, which uselocale() ignores, and names are stored as bare bytes.
static locale_t utf8_locale(Arena *arena)
{
    locale_t *locale = arena_own(arena, sizeof(locale_t), release_locale);
    errno = 0;
    *locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    if (!*locale && errno == ENOMEM) {
        arena_exhausted(arena);
    }
    return *locale;
}

// A pax writer looks at the locale once, here.
static int choose_pax(Arena *arena, struct archive *archive)
{
    locale_t utf8 = utf8_locale(arena);
    arena_need_headroom(arena);
    locale_t outer = uselocale(utf8);
    int status = archive_write_set_format_pax_restricted(archive) ||
                 archive_write_set_format_option(archive, "pax", "hdrcharset", "UTF-8");
    uselocale(outer);
    return status;
}

// A zip writer looks at it for each member, and would mark even a name that is not valid UTF-8.
static locale_t locale_for_zip_name(Arena *arena, const char *name)
{
    locale_t outer = uselocale(utf8_locale(arena));
    bool is_utf8 = mbstowcs(NULL, name, 0) != (size_t)-1;
    locale_t utf8 = uselocale(outer);
    return is_utf8 ? utf8 : outer;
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
                                             : choose_pax(arena, archive)) {
        return ARCHIVE_FATAL;
    }
    if (packing->kind == CONTAINER_TAR_ZST) {
        reserve_archive_error(arena, archive);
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
    arena_need_headroom(arena);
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
    bool needs_mark = packing->kind == CONTAINER_ZIP && !is_ascii(name);
    locale_t locale = needs_mark ? locale_for_zip_name(arena, name) : (locale_t)0;
    arena_need_headroom(arena);
    struct archive_entry *entry = archive_entry_new();
    if (!entry) {
        arena_exhausted(arena);
    }
    archive_entry_set_pathname(entry, name);
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_perm(entry, 0644);
    archive_entry_set_size(entry, (la_int64_t)size);
    archive_entry_set_mtime(entry, MEMBER_TIME, 0);
    locale_t outer = uselocale(locale);
    int status = archive_write_header(archive, entry);
    uselocale(outer);
    archive_entry_free(entry);
    // It warns of a name that is not UTF-8, and stores its bytes as they are.
    return status == ARCHIVE_WARN ? ARCHIVE_OK : status;
}
