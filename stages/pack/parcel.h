// A few files on their way into a pack, hashed and encoded on a worker's thread so that the
// writer only has to write.
#pragma once

#include "core/files.h"
#include "core/sha256.h"

#include <archive.h>
#include <zlib.h>

typedef enum {
    CONTAINER_NONE, // the files are only looked at
    CONTAINER_TAR,
    CONTAINER_TAR_GZ,
    CONTAINER_TAR_ZST,
    CONTAINER_ZIP,
    CONTAINER_FOLDER,
} ContainerKind;

typedef struct {
    ContainerKind kind;
    int compression;  // zlib's level, 0 to 9
    const char *root; // "NAME-VERSION"
} Packing;

typedef struct {
    Files files;
    Hash *hashes;
    // For a tar or tar.gz: the files' part of the stream. Deflated parts stand alone and end on a
    // byte boundary, so that they can be joined into the single gzip member that all readers take.
    Slice encoded;
    uint32_t tar_crc;
    size_t tar_length;
} Parcel;

void parcel_seal(Arena *arena, const Packing *packing, Parcel *parcel);

// Shared with the container, which writes the pack's last members itself:

// A libarchive writer for this packing, not yet opened, which `arena` frees.
struct archive *new_archive_writer(Arena *arena, const Packing *packing);
// Starts a member with no time, owner or other trace of this machine. libarchive's status.
int write_member_header(Arena *arena, struct archive *archive, const Packing *packing,
                        const char *path, size_t size);
// A raw deflate stream whose memory is the arena's.
z_stream *new_deflater(Arena *arena, int compression);
