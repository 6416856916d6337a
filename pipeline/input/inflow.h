// The bytes of an archive as they come out of its gzip or zstd layer, if it has one.
#pragma once

#include "core/text.h"

typedef struct Inflow Inflow;

// One of libarchive's, which the arena frees.
struct archive *new_archive_reader(Arena *arena);

// Reads from a copy of the descriptor.
Inflow *inflow_open(Arena *arena, int descriptor);
// The next bytes, which last until the next call. None at the end, and after a fault.
Slice inflow_next(Inflow *inflow);
// What is wrong with the layer, or NULL.
const char *inflow_fault(const Inflow *inflow);

// Reads on to the end. False if that is more than `most` bytes away.
bool inflow_finish(Inflow *inflow, uint64_t most);
// The length of what has been read, without the zeros at its end.
uint64_t inflow_unpadded_length(const Inflow *inflow);
// Whether that ends in the record that closes a zip.
bool inflow_ends_like_zip(const Inflow *inflow);
