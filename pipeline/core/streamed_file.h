// A file that is too large to hold. It is made again, piece by piece, whenever it is wanted.
#pragma once

#include "core/text.h"

// Takes a file's bytes in order. They last only as long as the call.
typedef struct {
    void (*take)(void *context, Slice bytes);
    void *context;
} Sink;

// Two ways to take them: into a Buffer, or only adding their number to a size_t.
static inline void add_to_buffer(void *buffer, Slice bytes)
{
    buffer_add(buffer, bytes);
}

static inline void count_bytes(void *total, Slice bytes)
{
    *(size_t *)total += bytes.length;
}

typedef struct {
    const char *path;
    size_t size;
    // Any thread may call it, so it allocates from `scratch` alone.
    void (*pour)(const void *source, Arena *scratch, Sink sink);
    const void *source;
} StreamedFile;

typedef LIST(StreamedFile) StreamedFiles;

static inline void pour_file(Arena *arena, const StreamedFile *file, Sink sink)
{
    Arena *scratch = arena_child(arena);
    file->pour(file->source, scratch, sink);
    arena_free(scratch);
}
