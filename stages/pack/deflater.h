// A raw deflate stream, with the sum and the count that gzip keeps of what went in.
#pragma once

#include "core/text.h"

#include <zlib.h>

typedef struct {
    z_stream stream;
    Buffer output; // which the caller may empty
    uint32_t crc;
    size_t length;
    size_t since_restart; // of those bytes
} Deflater;

// Takes all its memory now, with room for the output of `most_input` bytes. It is fed from
// libarchive's callback, and running out of memory there would leak.
Deflater *deflater_new(Arena *arena, int compression, size_t most_input);
void deflater_add(Deflater *deflater, Slice bytes);
// What is added next will not refer to what came before, and starts on a byte boundary.
void deflater_restart(Deflater *deflater);
// Ends the output on a byte boundary, where another stream's can follow.
void deflater_pause(Deflater *deflater);
void deflater_finish(Deflater *deflater);
