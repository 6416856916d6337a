#include "unpack/pack_reader.h"

#include "core/bounds.h"
#include "unpack/decompressor.h"
#include "unpack/pack_limits.h"
#include "unpack/zip_name.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK = 128 << 10, LONGEST_LINE = 64 << 10, LONGEST_PATH = 4096, TAR_END_BYTES = 1024 };
enum { MOST_PADDING = 1 << 20 };

struct PackReader {
    Log *log;
    Arena *scratch; // for the current member
    const char *path;
    bool failed;
    PackTally tally;
    // An archive:
    Stream *input;
    Decompressor *decompressor; // NULL for a zip that is read with seeks
    struct archive *archive;
    const char *root;
    // A folder:
    Strings files;
    size_t files_read;
    Stream *file;
    // The current member:
    const char *member;
    int64_t size; // -1 if not known beforehand
    bool is_unfinished;
    Hasher hasher;
    char lines[2 * LONGEST_LINE];
    Slice unread; // of `lines`
};

bool summary_has_crossfire_maps(const json_t *summary)
{
    // It is the first of the formats wherever it is one of them.
    return text_equal(json_string_value(json_array_get(json_object_get(summary, "formats"), 0)),
                      "crossfire");
}

bool is_tiled_format(const char *name)
{
    return text_equal(name, "tmx") || text_equal(name, "tmj");
}

const char *map_path_of_member(Arena *arena, const char *member)
{
    if (text_starts(member, "maps/")) {
        return member + strlen("maps");
    }
    const char *dot = strrchr(member, '.');
    const char *path = text_starts(member, "tiled/") ? member + strlen("tiled") : NULL;
    return path && dot && is_tiled_format(dot + 1)
               ? text_copy(arena, (Slice){path, (size_t)(dot - path)})
               : NULL;
}

bool starts_like_archive(Slice content)
{
    static const struct {
        size_t offset;
        const char *bytes;
    } MARKS[] = {{0, "\x1f\x8b"}, {0, "PK\x03\x04"}, {0, "\x28\xb5\x2f\xfd"}, {257, "ustar"}};
    for (size_t i = 0; i < COUNT_OF(MARKS); i++) {
        size_t length = strlen(MARKS[i].bytes);
        if (content.length >= MARKS[i].offset + length &&
            memcmp(content.bytes + MARKS[i].offset, MARKS[i].bytes, length) == 0) {
            return true;
        }
    }
    return false;
}

bool looks_like_pack(const char *path)
{
    char start[512];
    // A pipe can be read only once, and is taken for a manifest.
    int descriptor = is_file(path) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor < 0) {
        return is_folder(path);
    }
    ssize_t got = read(descriptor, start, sizeof start);
    close(descriptor);
    return got > 0 && starts_like_archive((Slice){start, (size_t)got});
}

static bool fail(PackReader *reader, const char *cause)
{
    reader->failed = true;
    return log_error(reader->log, in_file(reader->path), "%s", cause);
}

static bool fail_member(PackReader *reader, const char *problem)
{
    return fail(reader,
                text_format(reader->scratch, "%.*s %s", QUOTED(slice_of(reader->member)), problem));
}

// `excess` names the limit that has been passed, or is NULL.
static bool check_limit(PackReader *reader, const char *excess)
{
    return !excess || fail(reader, excess);
}

// The libraries blame their input for a failed allocation, so errno is cleared before they read.
static void check_memory(const PackReader *reader)
{
    if (errno == ENOMEM) {
        arena_exhausted(reader->log->arena);
    }
}

static bool fail_damaged(PackReader *reader)
{
    check_memory(reader);
    const char *reason = reader->decompressor ? decompressor_fault(reader->decompressor) : NULL;
    reason = reason ? reason : archive_error_string(reader->archive);
    return fail(reader, text_format(reader->scratch, "is damaged, or not a pack: %s",
                                    reason ? reason : "it ends early"));
}

static la_ssize_t take_decompressed(struct archive *archive, void *decompressor, const void **bytes)
{
    (void)archive;
    Slice next = decompressor_next(decompressor);
    *bytes = next.bytes;
    return decompressor_fault(decompressor) ? -1 : (la_ssize_t)next.length;
}

static bool is_zip_file(int descriptor)
{
    char start[4];
    return pread(descriptor, start, sizeof start, 0) == sizeof start &&
           memcmp(start, "PK\3\4", sizeof start) == 0;
}

static bool open_archive(PackReader *reader)
{
    int descriptor = fileno(reader->input->file);
    // A zip's true list of members is at its end, so a file is read with seeks where it can be.
    bool seeks = is_zip_file(descriptor);
    struct archive *archive = reader->archive = new_archive_reader(reader->log->arena);
    reader->decompressor = seeks ? NULL : decompressor_open(reader->log->arena, descriptor);
    check_memory(reader);
    if (seeks) {
        archive_read_support_format_zip_seekable(archive);
        return archive_read_open_fd(archive, descriptor, CHUNK) == ARCHIVE_OK ||
               fail_damaged(reader);
    }
    archive_read_support_format_tar(archive);
    archive_read_support_format_zip_streamable(archive);
    return archive_read_open(archive, reader->decompressor, NULL, take_decompressed, NULL) ==
               ARCHIVE_OK ||
           fail_damaged(reader);
}

static bool list_members(PackReader *reader)
{
    bool listed = list_files(reader->log, reader->path, LINKS_LISTED, &reader->files);
    for (size_t i = 0; i < reader->files.count; i++, arena_reset(reader->scratch)) {
        log_input(reader->log, path_join(reader->scratch, reader->path, reader->files.items[i]));
    }
    return listed;
}

PackReader *pack_reader_open(Log *log, const char *path)
{
    bool is_archive = text_equal(path, "-") || !is_folder(path);
    Stream *input = is_archive ? stream_open(log, path) : NULL;
    Arena *scratch = arena_child(log->arena);
    PackReader *reader = NEW(log->arena, PackReader);
    reader->log = log;
    reader->scratch = scratch;
    reader->path = path;
    reader->input = input;
    if (input) {
        open_archive(reader);
    }
    return (is_archive ? input != NULL : list_members(reader)) ? reader : NULL;
}

static bool next_in_folder(PackReader *reader)
{
    if (reader->files_read == reader->files.count) {
        return false;
    }
    reader->member = reader->files.items[reader->files_read++];
    const char *path = path_join(reader->scratch, reader->path, reader->member);
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        return fail_member(reader, "is not a plain file");
    }
    reader->size = status.st_size;
    reader->file = stream_new(reader->scratch);
    reader->file->file = fopen(path, "rbe");
    reader->failed = !reader->file->file;
    if (reader->failed) {
        check_memory(reader);
    }
    return !reader->failed || log_errno(reader->log, path, "read");
}

static bool is_zip(struct archive *archive)
{
    return (archive_format(archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_ZIP;
}

// libarchive stops at the last member, and minds neither what is missing after it nor what is
// added.
static bool check_end(PackReader *reader)
{
    struct archive *archive = reader->archive;
    Decompressor *decompressor = reader->decompressor;
    bool is_tar = !is_zip(archive);
    int64_t members_end = archive_read_header_position(archive);
    uint64_t zip_list = is_tar ? 0 : (uint64_t)reader->tally.members * LONGEST_PATH;
    if (!decompressor_finish(decompressor, MOST_PADDING + zip_list) ||
        (is_tar && decompressor_unpadded_length(decompressor) > (uint64_t)members_end)) {
        return fail(reader, "is damaged: data goes on after the end of the archive");
    }
    bool is_whole = is_tar ? archive_filter_bytes(archive, 0) - members_end >= TAR_END_BYTES
                           : decompressor_ends_like_zip(decompressor);
    return (is_whole && !decompressor_fault(decompressor)) || fail_damaged(reader);
}

// From the header that libarchive has just read. NULL if that cannot be read again.
static const char *stored_zip_name(PackReader *reader)
{
    char bytes[LONGEST_ZIP_HEADER];
    uint64_t end = (uint64_t)archive_filter_bytes(reader->archive, 0);
    size_t count = end < sizeof bytes ? (size_t)end : sizeof bytes;
    bool is_read = reader->decompressor
                       ? decompressor_look_back(reader->decompressor, end, bytes, count)
                       : pread(fileno(reader->input->file), bytes, count, (off_t)(end - count)) ==
                             (ssize_t)count;
    return is_read ? zip_member_name(reader->scratch, (Slice){bytes, count}) : NULL;
}

// NULL if it has none that can be read.
static const char *member_name(PackReader *reader, struct archive_entry *entry)
{
    // After a failed allocation the name may be cut short, or asking for it may end the process.
    check_memory(reader);
    const char *name = archive_entry_pathname(entry);
    if (!name && is_zip(reader->archive)) {
        archive_clear_error(reader->archive);
        name = stored_zip_name(reader);
        // libarchive tells a folder by its name, too.
        if (name && text_ends(name, "/")) {
            archive_entry_set_filetype(entry, AE_IFDIR);
        }
    }
    return name;
}

static bool next_in_archive(PackReader *reader)
{
    struct archive_entry *entry;
    do {
        arena_need_headroom(reader->scratch);
        errno = 0;
        int status = archive_read_next_header(reader->archive, &entry);
        if (status == ARCHIVE_EOF) {
            archive_clear_error(reader->archive);
            if (reader->decompressor) {
                check_end(reader);
            }
            return false;
        }
        bool has_header = status == ARCHIVE_OK || status == ARCHIVE_WARN;
        const char *name = has_header ? member_name(reader, entry) : NULL;
        if (!name) {
            fail_damaged(reader);
            return false;
        }
        reader->member = name;
    } while (archive_entry_filetype(entry) == AE_IFDIR && !archive_entry_size(entry) &&
             check_limit(reader, limits_count_folder(&reader->tally, reader->scratch)));
    if (reader->failed) {
        return false;
    }
    reader->size = archive_entry_size_is_set(entry) ? archive_entry_size(entry) : -1;
    if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry)) {
        return fail_member(reader, "is not a plain file");
    }
    const char *slash = strchr(reader->member, '/');
    if (!slash || !path_stays_inside(reader->member) || strlen(reader->member) > LONGEST_PATH) {
        return fail_member(reader, "lies outside the pack's folder");
    }
    Slice root = {reader->member, (size_t)(slash - reader->member)};
    reader->root = reader->root ? reader->root : text_copy(reader->log->arena, root);
    if (!slice_is(root, reader->root)) {
        return fail_member(reader, "lies outside the pack's folder");
    }
    reader->member = text_copy(reader->scratch, slice_of(slash + 1));
    return true;
}

// 0 at the member's end, and after an error.
static size_t read_some(void *context, char *bytes, size_t room)
{
    PackReader *reader = context;
    size_t got = 0;
    if (reader->failed || !reader->is_unfinished) {
        return 0;
    }
    if (reader->archive) {
        errno = 0;
        la_ssize_t status = archive_read_data(reader->archive, bytes, room);
        got = status >= 0 || fail_damaged(reader) ? (size_t)status : 0;
    } else {
        got = fread(bytes, 1, room, reader->file->file);
        got = !ferror(reader->file->file) || fail_member(reader, "cannot be read") ? got : 0;
    }
    reader->is_unfinished = got > 0;
    if (!reader->failed) {
        check_limit(reader,
                    limits_count_bytes(&reader->tally, reader->scratch, (Slice){bytes, got}));
    }
    return got;
}

bool pack_reader_next(PackReader *reader, const char **path)
{
    // libarchive would pass over the rest by inflating it too, but with no limit.
    while (reader->archive && read_some(reader, reader->lines, sizeof reader->lines)) {
    }
    arena_reset(reader->scratch);
    if (reader->failed || !(reader->archive ? next_in_archive(reader) : next_in_folder(reader))) {
        return false;
    }
    reader->is_unfinished = true;
    reader->hasher = hasher_start();
    reader->unread = (Slice){reader->lines, 0};
    *path = reader->member;
    return (path_stays_inside(*path) ||
            fail_member(reader, "has a name that no pack's file has")) &&
           check_limit(reader,
                       limits_count_member(&reader->tally, reader->scratch, *path, reader->size));
}

bool pack_reader_content(PackReader *reader, Arena *arena, Slice *content)
{
    return (read_within(arena, read_some, reader, reader->size, MAX_FILE_BYTES, content) ||
            fail(reader, too_large_text(arena, reader->member))) &&
           !reader->failed;
}

bool pack_reader_line(PackReader *reader, Slice *line)
{
    Slice *unread = &reader->unread;
    while (!reader->failed && !memchr(unread->bytes, '\n', unread->length)) {
        if (unread->length > LONGEST_LINE) {
            return fail_member(reader, text_format(reader->scratch,
                                                   "has a line longer than the limit of %d bytes",
                                                   LONGEST_LINE));
        }
        unread->bytes = memmove(reader->lines, unread->bytes, unread->length);
        char *end = reader->lines + unread->length;
        size_t got = read_some(reader, end, sizeof reader->lines - unread->length);
        if (!got) {
            break;
        }
        hasher_add(&reader->hasher, (Slice){end, got});
        unread->length += got;
    }
    return !reader->failed && slice_line(unread, line);
}

bool pack_reader_skim(PackReader *reader)
{
    for (size_t got; (got = read_some(reader, reader->lines, sizeof reader->lines));) {
        hasher_add(&reader->hasher, (Slice){reader->lines, got});
    }
    return !reader->failed;
}

Hash pack_reader_hash(PackReader *reader)
{
    return hasher_finish(&reader->hasher);
}
