#include "crossfire/data_files.h"

#include "core/archives.h"
#include "core/bounds.h"

#include <archive_entry.h>
#include <dirent.h>

enum { ARCHIVE_BLOCK = 1 << 16 };

DataKind data_kind(const char *path)
{
    static const char *const ENDINGS[DATA_KINDS] = {
        [DATA_ARCHETYPES] = ".arc",     [DATA_TREASURE_LISTS] = ".trs", [DATA_FACES] = ".face",
        [DATA_REGIONS] = "regions.reg", [DATA_IMAGE] = ".png",          [DATA_ARCHIVE] = ".tar",
    };
    DataKind kind = 0;
    while (kind < DATA_KINDS && !text_ends(path, ENDINGS[kind])) {
        kind++;
    }
    return kind;
}

static void close_folder(void *owned)
{
    DIR **folder = owned;
    if (*folder) {
        closedir(*folder);
        *folder = NULL;
    }
}

static bool is_passed_over(const char *name)
{
    return name[0] == '.' || text_equal(name, "dev") || text_equal(name, "trashbin");
}

// `prefix` is "" or ends in a slash.
static bool walk(Log *log, const char *root, const char *prefix, int depth, Strings *paths)
{
    Arena *arena = log->arena;
    const char *path = path_join(arena, root, prefix);
    if (depth > DEEPEST_FOLDER) {
        return log_error(log, in_file(path), "folders nest too deep; is a link circular?");
    }
    DIR **folder = arena_own(arena, sizeof(DIR *), close_folder);
    *folder = opendir(path);
    if (!*folder) {
        return log_errno(log, path, "read");
    }
    Strings files = {0};
    Strings folders = {0};
    for (const struct dirent *entry; (entry = readdir(*folder));) {
        // A checkout has some 20,000 files, too many to ask the kind of each.
        bool is_plain =
            entry->d_type == DT_REG ||
            (entry->d_type != DT_DIR && !is_folder(path_join(arena, path, entry->d_name)));
        Strings *list = is_plain ? &files : &folders;
        if (!is_passed_over(entry->d_name) &&
            (!is_plain || data_kind(entry->d_name) != DATA_KINDS)) {
            PUSH(arena, *list, text_format(arena, "%s%s", prefix, entry->d_name));
        }
    }
    close_folder(folder);
    strings_sort(&files);
    strings_sort(&folders);
    for (size_t i = 0; i < files.count; i++) {
        PUSH(arena, *paths, files.items[i]);
    }
    bool walked = true;
    for (size_t i = 0; walked && i < folders.count; i++) {
        walked = walk(log, root, text_format(arena, "%s/", folders.items[i]), depth + 1, paths);
    }
    return walked;
}

bool list_data_files(Log *log, const char *folder, Strings *paths)
{
    return walk(log, folder, "", 0, paths);
}

static bool read_member(Arena *arena, struct archive *archive, la_int64_t size, Slice *content)
{
    if (size < 0 || size > MAX_FILE_BYTES) {
        return false;
    }
    char *bytes = arena_alloc(arena, (size_t)size + 1, 1);
    *content = (Slice){bytes, (size_t)size};
    return archive_read_data(archive, bytes, (size_t)size) == size;
}

bool read_data_archive(Log *log, const char *file, unsigned wanted, Files *members)
{
    Arena *arena = log->arena;
    Stream *stream = stream_open(log, file);
    if (!stream) {
        return false;
    }
    struct archive *archive = new_archive_reader(arena);
    archive_read_support_format_tar(archive);

    int status = archive_read_open_fd(archive, fileno(stream->file), ARCHIVE_BLOCK);
    for (struct archive_entry *entry;
         status >= ARCHIVE_WARN &&
         (status = archive_read_next_header(archive, &entry)) >= ARCHIVE_WARN &&
         status != ARCHIVE_EOF;) {
        const char *name = archive_entry_pathname(entry);
        DataKind kind =
            name && archive_entry_filetype(entry) == AE_IFREG && path_name(name)[0] != '.'
                ? data_kind(name)
                : DATA_KINDS;
        if (kind >= DATA_ARCHIVE) {
            continue;
        }
        File member = {text_copy(arena, slice_of(name)), {NULL, 0}};
        status = wanted & 1U << kind &&
                         !read_member(arena, archive, archive_entry_size(entry), &member.content)
                     ? ARCHIVE_FATAL
                     : status;
        PUSH(arena, *members, member);
    }
    stream_close(stream);
    const char *cause = archive_error_string(archive);
    return status == ARCHIVE_EOF || log_error(log, in_file(file), "cannot be read as a tar: %s",
                                              cause ? cause : "a file in it is too large");
}

const char *face_of_image(Arena *arena, const char *path, Slice *set)
{
    const char *name = path_name(path);
    const char *number = memrchr(name, '.', strlen(name) - strlen(".png"));
    const char *before_set = number ? memrchr(name, '.', (size_t)(number - name)) : NULL;
    if (!before_set) {
        return NULL;
    }
    *set = (Slice){before_set + 1, (size_t)(number - before_set - 1)};
    Buffer face = {.arena = arena};
    buffer_add(&face, (Slice){name, (size_t)(before_set - name)});
    buffer_add(&face, (Slice){number, strlen(number) - strlen(".png")});
    return buffer_string(&face);
}
