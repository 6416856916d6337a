#include "input/pack_reader.h"

#include "core/bounds.h"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum { CHUNK = 128 << 10, LONGEST_LINE = 64 << 10, LONGEST_PATH = 4096, TAR_END_BYTES = 1024 };
// Each level has a file in each format, and a chain may add some of its own.
enum { MOST_MEMBERS = 16 * MAX_PACK_LEVELS };

struct PackReader {
    Report *report;
    Arena *scratch; // for the current member
    const char *path;
    bool failed;
    size_t members;
    // An archive:
    Stream *input;
    gzFile gzip;
    struct archive *archive;
    const char *root;
    char inflated[CHUNK];
    // A folder:
    Strings files;
    Stream *file;
    // The current member:
    const char *member;
    int64_t size; // -1 if not known beforehand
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

static void release_reader(void *owned)
{
    PackReader *reader = owned;
    if (reader->archive) {
        archive_read_free(reader->archive);
    }
    if (reader->gzip) {
        gzclose(reader->gzip);
    }
}

static bool fail(PackReader *reader, const char *cause)
{
    reader->failed = true;
    return report_error(reader->report, in_file(reader->path), "%s", cause);
}

static bool fail_member(PackReader *reader, const char *problem)
{
    return fail(reader,
                text_format(reader->scratch, "%.*s %s", QUOTED(slice_of(reader->member)), problem));
}

static bool fail_damaged(PackReader *reader)
{
    const char *reason = archive_error_string(reader->archive);
    return fail(reader, text_format(reader->scratch, "is damaged, or not a pack: %s",
                                    reason ? reason : "it ends early"));
}

// libarchive does not check a gzip stream's CRC, so zlib reads that layer.
static la_ssize_t inflate_more(struct archive *archive, void *context, const void **bytes)
{
    PackReader *reader = context;
    *bytes = reader->inflated;
    int got = gzread(reader->gzip, reader->inflated, CHUNK);
    int status;
    gzerror(reader->gzip, &status);
    if (status == Z_OK) {
        return got;
    }
    archive_set_error(archive, -1, "%s",
                      status == Z_BUF_ERROR ? "it ends early" : "its compressed data is corrupt");
    return -1;
}

static bool open_archive(PackReader *reader)
{
    Arena *arena = reader->report->arena;
    int descriptor = fileno(reader->input->file);
    int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    reader->gzip = copy < 0 ? NULL : gzdopen(copy, "rb");
    reader->archive = archive_read_new();
    if (!reader->gzip || !reader->archive) {
        arena_exhausted(arena);
    }
    gzbuffer(reader->gzip, CHUNK / 2);
    archive_read_support_format_tar(reader->archive);
    archive_read_support_format_zip_seekable(reader->archive);
    archive_read_support_filter_zstd(reader->archive);
    // A zip's true list of members is at its end, so a file is read with seeks where it can be.
    if (gzdirect(reader->gzip) && lseek(descriptor, 0, SEEK_SET) == 0) {
        gzclose(reader->gzip);
        reader->gzip = NULL;
        return archive_read_open_fd(reader->archive, descriptor, CHUNK) == ARCHIVE_OK ||
               fail_damaged(reader);
    }
    archive_read_support_format_zip_streamable(reader->archive);
    return archive_read_open(reader->archive, reader, NULL, inflate_more, NULL) == ARCHIVE_OK ||
           fail_damaged(reader);
}

PackReader *pack_reader_open(Report *report, const char *path)
{
    bool is_archive = text_equal(path, "-") || !is_folder(path);
    Stream *input = is_archive ? stream_open(report, path) : NULL;
    Arena *scratch = arena_child(report->arena);
    PackReader *reader = arena_own(report->arena, sizeof *reader, release_reader);
    reader->report = report;
    reader->scratch = scratch;
    reader->path = path;
    reader->input = input;
    if (input) {
        open_archive(reader);
    }
    return (is_archive ? input != NULL : list_files(report, path, LINKS_LISTED, &reader->files))
               ? reader
               : NULL;
}

static bool next_in_folder(PackReader *reader)
{
    if (reader->members == reader->files.count) {
        return false;
    }
    reader->member = reader->files.items[reader->members];
    const char *path = path_join(reader->scratch, reader->path, reader->member);
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        return fail_member(reader, "is not a plain file");
    }
    reader->size = status.st_size;
    reader->file = stream_new(reader->scratch);
    reader->file->file = fopen(path, "rbe");
    reader->failed = !reader->file->file;
    return !reader->failed || report_errno(reader->report, path, "read");
}

// A tar that stops between two members looks whole to libarchive.
static bool check_end(PackReader *reader)
{
    struct archive *archive = reader->archive;
    bool is_tar = (archive_format(archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR;
    if (is_tar &&
        archive_filter_bytes(archive, 0) - archive_read_header_position(archive) < TAR_END_BYTES) {
        return fail(reader, "is damaged, or not a pack: it ends early");
    }
    // Tar pads its end a little. The gzip trailer is checked on the way through that.
    const void *padding;
    for (int chunks = 0; reader->gzip && !gzeof(reader->gzip); chunks++) {
        if (chunks > 8) {
            return fail(reader, "is damaged: data goes on after the end of the archive");
        }
        if (inflate_more(archive, reader, &padding) < 0) {
            return fail_damaged(reader);
        }
    }
    return true;
}

static bool next_in_archive(PackReader *reader)
{
    struct archive_entry *entry;
    do {
        int status = archive_read_next_header(reader->archive, &entry);
        if (status == ARCHIVE_EOF) {
            check_end(reader);
            return false;
        }
        if ((status != ARCHIVE_OK && status != ARCHIVE_WARN) || !archive_entry_pathname(entry)) {
            return fail_damaged(reader);
        }
    } while (archive_entry_filetype(entry) == AE_IFDIR && ++reader->members < MOST_MEMBERS);
    reader->member = archive_entry_pathname(entry);
    reader->size = archive_entry_size_is_set(entry) ? archive_entry_size(entry) : -1;
    if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry)) {
        return fail_member(reader, "is not a plain file");
    }
    const char *slash = strchr(reader->member, '/');
    if (!slash || !path_stays_inside(reader->member) || strlen(reader->member) > LONGEST_PATH) {
        return fail_member(reader, "lies outside the pack's folder");
    }
    Slice root = {reader->member, (size_t)(slash - reader->member)};
    reader->root = reader->root ? reader->root : text_copy(reader->report->arena, root);
    if (!slice_is(root, reader->root)) {
        return fail_member(reader, "lies outside the pack's folder");
    }
    reader->member = text_copy(reader->scratch, slice_of(slash + 1));
    return true;
}

bool pack_reader_next(PackReader *reader, const char **path)
{
    arena_reset(reader->scratch);
    if (reader->failed || !(reader->archive ? next_in_archive(reader) : next_in_folder(reader))) {
        return false;
    }
    if (++reader->members > MOST_MEMBERS) {
        return fail(reader, text_format(reader->scratch, "has more than the limit of %d members",
                                        MOST_MEMBERS));
    }
    reader->hasher = hasher_start();
    reader->unread = (Slice){reader->lines, 0};
    *path = reader->member;
    return path_stays_inside(*path) || fail_member(reader, "has a name that no pack's file has");
}

// 0 at the member's end, and after an error.
static size_t read_some(PackReader *reader, char *bytes, size_t room)
{
    if (reader->archive) {
        la_ssize_t got = archive_read_data(reader->archive, bytes, room);
        return got >= 0 || fail_damaged(reader) ? (size_t)got : 0;
    }
    size_t got = fread(bytes, 1, room, reader->file->file);
    return !ferror(reader->file->file) || fail_member(reader, "cannot be read") ? got : 0;
}

bool pack_reader_content(PackReader *reader, Arena *arena, Slice *content)
{
    Buffer bytes = {.arena = arena};
    size_t room = reader->size < 0 ? CHUNK : (size_t)reader->size + 1;
    for (size_t got = 1; got && room <= MAX_FILE_BYTES + 1 && bytes.length <= MAX_FILE_BYTES;) {
        char *end = buffer_reserve(&bytes, bytes.length < room ? room - bytes.length : CHUNK);
        got = read_some(reader, end, bytes.capacity - bytes.length - 1);
        bytes.length += got;
    }
    *content = buffer_slice(&bytes);
    if (room > MAX_FILE_BYTES + 1 || bytes.length > MAX_FILE_BYTES) {
        return fail_member(
            reader, text_format(arena, "is larger than the limit of %d MiB", MAX_FILE_BYTES >> 20));
    }
    return !reader->failed;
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
