#include "core/files.h"

#include "core/bounds.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdalign.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

enum { MOST_PIECES_AT_ONCE = 16, MOST_LINKS_FOLLOWED = 40 };
enum { READ_STEP = 64 << 10, FOLDERS_HELD_OPEN = 16 };

static void release_stream(void *owned)
{
    stream_close(owned);
}

Stream *stream_new(Arena *arena)
{
    return arena_own(arena, sizeof(Stream), release_stream);
}

bool stream_close(Stream *stream)
{
    FILE *file = stream->file;
    stream->file = NULL;
    return !file || file == stdin || fclose(file) == 0;
}

Stream *stream_open(Log *log, const char *path)
{
    log_input(log, path);
    Stream *stream = stream_new(log->arena);
    stream->file = text_equal(path, "-") ? stdin : fopen(path, "rbe");
    if (!stream->file) {
        log_errno(log, path, "read");
        return NULL;
    }
    return stream;
}

typedef struct {
    ReadSome *read;
    void *source;
    size_t limit, room; // `room` is for the next read
    Buffer bytes;
} Gathering;

static void gather(void *context)
{
    Gathering *gathering = context;
    Buffer *bytes = &gathering->bytes;
    for (size_t got = 1; got && bytes->length <= gathering->limit; gathering->room = 1) {
        char *end = buffer_reserve(bytes, gathering->room);
        got = gathering->read(gathering->source, end, bytes->capacity - bytes->length - 1);
        bytes->length += got;
    }
}

bool read_within(Arena *arena, ReadSome *read, void *source, int64_t size, size_t limit,
                 Slice *content)
{
    *content = slice_of("");
    if (size >= 0 && (uint64_t)size > limit) {
        return false;
    }
    Gathering gathering = {
        read, source, limit, size < 0 ? READ_STEP : (size_t)size + 1, {.arena = arena}};
    if (arena_guard(arena, gather, &gathering)) {
        *content = buffer_slice(&gathering.bytes);
        return content->length <= limit;
    }
    // Memory may end before the limit does. If more would not have helped, the limit is to blame.
    size_t length = gathering.bytes.length;
    for (size_t got = 1; got && length <= limit; length += got) {
        char dropped[READ_STEP];
        got = read(source, dropped, sizeof dropped);
    }
    if (length <= limit) {
        arena_exhausted(arena);
    }
    return false;
}

static size_t read_stream(void *file, char *bytes, size_t room)
{
    return feof(file) || ferror(file) ? 0 : fread(bytes, 1, room, file);
}

bool file_read(Log *log, const char *path, size_t limit, Slice *content)
{
    Stream *stream = stream_open(log, path);
    if (!stream) {
        return false;
    }
    struct stat status;
    bool sized = fstat(fileno(stream->file), &status) == 0 && S_ISREG(status.st_mode);
    if (stream->file != stdin) {
        (void)setvbuf(stream->file, NULL, _IONBF, 0); // it is read whole, so a buffer only costs
    }
    bool fits = read_within(log->arena, read_stream, stream->file, sized ? status.st_size : -1,
                            limit, content);
    bool whole = !ferror(stream->file) || log_errno(log, path, "read");
    stream_close(stream);
    return fits ? whole
                : log_error(log, in_file(path), "is larger than the limit of %zu MiB", limit >> 20);
}

bool write_fully(int descriptor, Slice bytes)
{
    while (bytes.length) {
        ssize_t written = write(descriptor, bytes.bytes, bytes.length);
        if (written < 0) {
            return false;
        }
        bytes = slice_from(bytes, (size_t)written);
    }
    return true;
}

bool write_pieces(int descriptor, const Slice *pieces, size_t count)
{
    while (count) {
        struct iovec batch[MOST_PIECES_AT_ONCE];
        size_t batched = 0;
        for (; batched < count && batched < COUNT_OF(batch); batched++) {
            // writev() only reads, whatever its type says.
            memcpy(&batch[batched].iov_base, &pieces[batched].bytes, sizeof(void *));
            batch[batched].iov_len = pieces[batched].length;
        }
        ssize_t written = writev(descriptor, batch, (int)batched);
        if (written < 0) {
            return false;
        }
        for (size_t left = (size_t)written; batched; batched--, pieces++, count--) {
            size_t done = left < pieces->length ? left : pieces->length;
            if (!write_fully(descriptor, slice_from(*pieces, done))) {
                return false;
            }
            left -= done;
        }
    }
    return true;
}

bool file_create(Log *log, const char *path, Slice content)
{
    const int flags = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;
    int descriptor = open(path, flags, 0666);
    if (descriptor < 0 && errno == ENOENT) {
        if (!make_parent_folders(log, path)) {
            return false;
        }
        descriptor = open(path, flags, 0666);
    }
    if (descriptor < 0) {
        return log_errno(log, path, "write");
    }
    bool written = write_fully(descriptor, content);
    if (close(descriptor) == 0 && written) {
        return true;
    }
    int cause = errno;
    unlink(path);
    errno = cause;
    return log_errno(log, path, "write");
}

bool exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0;
}

bool is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool is_same_file(const char *path, const char *other)
{
    struct stat first;
    struct stat second;
    return stat(path, &first) == 0 && stat(other, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool make_parent_folders(Log *log, const char *path)
{
    char *folder = text_copy(log->arena, slice_of(path));
    for (char *slash = strchr(folder, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (*folder && mkdir(folder, 0777) != 0 && errno != EEXIST) {
            return log_errno(log, folder, "make the folder");
        }
        *slash = '/';
    }
    return true;
}

static bool is_dot_entry(const char *name)
{
    return text_equal(name, ".") || text_equal(name, "..");
}

// Allocates nothing, since it also clears up after memory has run out.
static bool remove_entry(int parent, const char *name)
{
    if (unlinkat(parent, name, 0) == 0 || errno == ENOENT) {
        return true;
    }
    int cause = errno;
    int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (folder < 0) {
        errno = cause;
        return false;
    }
    alignas(struct dirent64) char entries[4 * sizeof(struct dirent64)];
    bool emptied = true;
    for (ssize_t got; emptied && (got = getdents64(folder, entries, sizeof entries)) > 0;) {
        for (ssize_t at = 0; emptied && at < got;) {
            const struct dirent64 *entry = (const struct dirent64 *)(entries + at);
            emptied = is_dot_entry(entry->d_name) || remove_entry(folder, entry->d_name);
            at += entry->d_reclen;
        }
    }
    close(folder);
    return emptied && unlinkat(parent, name, AT_REMOVEDIR) == 0;
}

bool remove_tree(const char *path)
{
    return remove_entry(AT_FDCWD, path);
}

static int remove_if_empty(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)walk;
    if (kind == FTW_DP) {
        rmdir(path);
    }
    return 0;
}

void remove_empty_folders(const char *path)
{
    nftw(path, remove_if_empty, FOLDERS_HELD_OPEN, FTW_DEPTH | FTW_PHYS);
}

typedef struct {
    DIR *folder;
} Listing;

static void close_listing(void *owned)
{
    Listing *listing = owned;
    if (listing->folder) {
        closedir(listing->folder);
    }
    listing->folder = NULL;
}

static bool read_names(Log *log, const char *folder, Strings *names)
{
    log_input(log, folder);
    Listing *listing = arena_own(log->arena, sizeof *listing, close_listing);
    listing->folder = opendir(folder);
    if (!listing->folder) {
        return log_errno(log, folder, "read the folder");
    }
    for (const struct dirent *entry; (entry = readdir(listing->folder));) {
        if (!is_dot_entry(entry->d_name)) {
            PUSH(log->arena, *names, text_copy(log->arena, slice_of(entry->d_name)));
        }
    }
    close_listing(listing);
    return true;
}

static bool list_folder(Log *log, const char *folder, size_t root_length, LinkRule links, int depth,
                        Strings *paths)
{
    Arena *arena = log->arena;
    if (depth > DEEPEST_FOLDER) {
        return log_error(log, in_file(folder), "folders nest too deep; is a link circular?");
    }
    Strings names = {0};
    if (!read_names(log, folder, &names)) {
        return false;
    }
    for (size_t i = 0; i < names.count; i++) {
        const char *path = text_format(arena, "%s/%s", folder, names.items[i]);
        struct stat status;
        bool known = (links == LINKS_FOLLOWED ? stat(path, &status) : lstat(path, &status)) == 0;
        if (!known || !S_ISDIR(status.st_mode)) {
            PUSH(arena, *paths, path + root_length + 1);
        } else if (!list_folder(log, path, root_length, links, depth + 1, paths)) {
            return false;
        }
    }
    return true;
}

bool list_files(Log *log, const char *root, LinkRule links, Strings *paths)
{
    *paths = (Strings){0};
    bool listed = list_folder(log, root, strlen(root), links, 0, paths);
    strings_sort(paths);
    return listed;
}

const char *path_join(Arena *arena, const char *folder, const char *path)
{
    if (path[0] == '/' || text_equal(folder, ".")) {
        return path;
    }
    return text_format(arena, "%s%s%s", folder, text_ends(folder, "/") ? "" : "/", path);
}

const char *path_folder(Arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash) {
        return ".";
    }
    return slash == path ? "/" : text_copy(arena, (Slice){path, (size_t)(slash - path)});
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_resolve(Arena *arena, const char *from, const char *target)
{
    Slice rest = slice_of(target[0] == '/' ? target : text_format(arena, "%s/../%s", from, target));
    Buffer path = {.arena = arena};
    for (Slice step; (step = slice_word(&rest, "/")).length;) {
        if (slice_is(step, "..")) {
            const char *slash = path.length ? memrchr(path.bytes, '/', path.length) : NULL;
            path.length = slash ? (size_t)(slash - path.bytes) : 0;
        } else if (!slice_is(step, ".")) {
            buffer_add_char(&path, '/');
            buffer_add(&path, step);
        }
    }
    return path.length ? buffer_string(&path) : "/";
}

// realpath() will not do, since it fails on what is yet to be written.
const char *path_real(Arena *arena, const char *path)
{
    char text[PATH_MAX];
    Slice rest = slice_of(path_join(arena, getcwd(text, sizeof text) ? text : "/", path));
    const char *reached = "/";
    int links = 0;
    for (Slice step; (step = slice_word(&rest, "/")).length;) {
        const char *next =
            path_resolve(arena, "/", path_join(arena, reached, text_copy(arena, step)));
        ssize_t length = links < MOST_LINKS_FOLLOWED ? readlink(next, text, sizeof text) : -1;
        if (length > 0) {
            links++;
            reached = text[0] == '/' ? "/" : reached;
            rest = slice_of(
                text_format(arena, "%.*s/%.*s", (int)length, text, (int)rest.length, rest.bytes));
        } else {
            reached = next;
        }
    }
    return reached;
}

bool lies_within(Arena *arena, const char *path, const char *folder)
{
    return text_starts(path_join(arena, path_real(arena, path), ""),
                       path_join(arena, path_real(arena, folder), ""));
}

bool path_stays_inside(const char *path)
{
    for (const char *c = path; *c; c++) {
        if ((unsigned char)*c < ' ' || *c == '\\') {
            return false;
        }
    }
    for (;;) {
        Slice step = {path, strcspn(path, "/")};
        if (!step.length || slice_is(step, ".") || slice_is(step, "..")) {
            return false;
        }
        if (!path[step.length]) {
            return true;
        }
        path += step.length + 1;
    }
}
