// The files that a server built since January 2021 reads. It has no fixed names for them, but walks
// its whole data folder: an installed one, or a checkout with arch/ beside maps/.
#pragma once

#include "core/files.h"

typedef enum {
    DATA_ARCHETYPES,
    DATA_TREASURE_LISTS,
    DATA_FACES,
    DATA_REGIONS,
    DATA_IMAGE,
    DATA_ARCHIVE, // a tar of any of the above
    DATA_KINDS,
} DataKind;

// DATA_KINDS for a file that the server does not read.
DataKind data_kind(const char *path);
// Their paths within `folder`, in the server's order, in which a later definition wins.
bool list_data_files(Log *log, const char *folder, Strings *paths);

// The members of a tar that are data. Only those of the `wanted` kinds, a bit for each, are read;
// the others come without content.
bool read_data_archive(Log *log, const char *file, unsigned wanted, Files *members);

// "NAME.NNN" for the image NAME.SET.NNN.png, or NULL if it is not named so.
const char *face_of_image(Arena *arena, const char *path, Slice *set);
