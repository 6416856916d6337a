// A few files on their way into a pack, hashed and encoded on a worker's thread so that the
// writer only has to write.
#pragma once

#include "core/files.h"
#include "core/sha256.h"
#include "core/streamed_file.h"
#include "stages/pack/packing.h"

typedef struct {
    Files files;
    StreamedFiles streamed;  // each stands in for the content of the file with its path
    RecurringPart recurring; // or zeroed
    Hash *hashes;
    // For a tar or tar.gz: the files' part of the stream, in pieces. A deflated part stands alone
    // and ends on a byte boundary, so that parts join into the one gzip member that all readers
    // take.
    LIST(Slice) encoded;
    uint32_t tar_crc;
    size_t tar_length;
} Parcel;

void parcel_seal(Arena *arena, const Packing *packing, Parcel *parcel);
// What stands in for this one of its files, or NULL.
const StreamedFile *parcel_streamed(const Parcel *parcel, size_t index);
