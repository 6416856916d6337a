// The bytes of an archive as they come out of its gzip or zstd layer, if it has one.
#pragma once

#include "core/archives.h"
#include "core/text.h"

typedef struct Decompressor Decompressor;

// Reads from a copy of the descriptor.
Decompressor *decompressor_open(Arena *arena, int descriptor);
// The next bytes, which last until the next call. None at the end, and after a fault.
Slice decompressor_next(Decompressor *decompressor);
// Copies the `count` bytes before the offset `end`, at most LONGEST_ZIP_HEADER of them. False
// unless `end` is within the bytes that were last given.
bool decompressor_look_back(const Decompressor *decompressor, uint64_t end, char *bytes,
                            size_t count);
// What is wrong with the layer, or NULL.
const char *decompressor_fault(const Decompressor *decompressor);

// Reads on to the end. False if that is more than `most` bytes away.
bool decompressor_finish(Decompressor *decompressor, uint64_t most);
// The length of what has been read, without the zeros at its end.
uint64_t decompressor_unpadded_length(const Decompressor *decompressor);
// Whether that ends in the record that closes a zip.
bool decompressor_ends_like_zip(const Decompressor *decompressor);
