// Files and paths. Failures are reported with the path and the system's reason.
#pragma once

#include "core/log.h"

#include <stdio.h>

// A file in memory.
typedef struct {
    const char *path;
    Slice content;
} File;

// A part of the content of the file with this path, which other files are likely to have too.
typedef struct {
    const char *path;
    size_t start, length;
} RecurringPart;

typedef LIST(File) Files;

// An open file that its arena closes, if nobody else does.
typedef struct {
    FILE *file;
} Stream;

Stream *stream_new(Arena *arena);
// For reading; "-" is standard input. NULL after an error.
Stream *stream_open(Log *log, const char *path);
bool stream_close(Stream *stream);

// Gives the number of bytes read, which is 0 at the end and after an error.
typedef size_t ReadSome(void *source, char *bytes, size_t room);
// Reads to the end. `size` is what to expect, or -1. False if there is more than `limit`.
bool read_within(Arena *arena, ReadSome *read, void *source, int64_t size, size_t limit,
                 Slice *content);
// Reads a whole file into the log's arena; "-" is standard input.
bool file_read(Log *log, const char *path, size_t limit, Slice *content);
// Writes a file that must not exist yet, making the folders above it. No part of it is left
// after a failure.
bool file_create(Log *log, const char *path, Slice content);
// False with errno set if not everything could be written.
bool write_fully(int descriptor, Slice bytes);
// The same for several pieces, in few system calls.
bool write_pieces(int descriptor, const Slice *pieces, size_t count);

bool exists(const char *path);
bool is_file(const char *path);
bool is_same_file(const char *path, const char *other);
bool is_folder(const char *path);
bool make_parent_folders(Log *log, const char *path);
// Removes a file, or a folder and all in it, following no link.
bool remove_tree(const char *path);
// Removes the folder, or else those within it, as far as they hold no file.
void remove_empty_folders(const char *path);

// The paths of all but folders under `root`, relative to it and sorted.
typedef enum { LINKS_FOLLOWED, LINKS_LISTED } LinkRule;
bool list_files(Log *log, const char *root, LinkRule links, Strings *paths);

const char *path_join(Arena *arena, const char *folder, const char *path); // absolute paths win
const char *path_folder(Arena *arena, const char *path);
const char *path_name(const char *path);
// Where `target` leads from the map at `from`, with "." and ".." worked out.
const char *path_resolve(Arena *arena, const char *from, const char *target);
// The absolute path with no symbolic link in it. Its end, or that of a link, need not exist.
const char *path_real(Arena *arena, const char *path);
// Whether `path` is `folder` or something within it, however the two are spelled.
bool lies_within(Arena *arena, const char *path, const char *folder);
// Relative, with no empty, "." or ".." step, no backslash and no control character.
bool path_stays_inside(const char *path);
